// Finds and removes what a process that was killed has left in the temporary folder.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../../base/hash.js";
import { ownerName, standingOfOwner } from "../../base/system/owner.js";
import { killAll, markedWith } from "./process-tree.js";

const kinds = ["laws-adapter", "laws-grading", "work"] as const;
export type ScratchKind = (typeof kinds)[number];

const ownerFile = new RegExp(`^\\.((?:${kinds.join("|")})-\\w{6})\\.owner-([\\w-]+)$`);

/** It stands beside the folder, where an engine or an agent neither sees nor removes it. */
export function ownerFileOf(folder: string): string {
  return join(dirname(folder), `.${basename(folder)}.owner-${ownerName()}`);
}

/** The name of a variable that every descendant inherits. By it, one that has left its group and its parent is known. */
export function markOf(folder: string): string {
  return `SCRATCH_${sha256(folder).slice(0, 24)}`;
}

export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A file that an engine holds open is no reason to lose a verdict.
  }
}

export function clearAway(folder: string, owner: string): void {
  removeFolder(folder);
  if (!lstatSync(folder, { throwIfNoEntry: false })) removeFolder(owner);
}

/** Only what this user's own processes left, and only once they are known to be dead. */
export function sweep(temporary: string): void {
  for (const name of readdirSync(temporary)) {
    const [, folderName, owner = ""] = ownerFile.exec(name) ?? [];
    if (!folderName || standingOfOwner(owner) !== "dead") continue;
    const [folder, file] = [join(temporary, folderName), join(temporary, name)];
    if (lstatSync(file, { throwIfNoEntry: false })?.uid !== (process.getuid?.() ?? 0)) continue;
    killAll(markedWith(markOf(folder)));
    clearAway(folder, file);
  }
}
