import { mkdirSync, readdirSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { lockSync } from "proper-lockfile";
import { onExit } from "signal-exit";
import { causeOf } from "./files.js";
import { InputError } from "./input-error.js";
import { ownerName, standingOfOwner } from "./owner.js";

const [lockName, ownerPrefix] = [".lock", ".lock-owner-"];
/** How long the lock of a process on another machine outlasts it. */
const staleSeconds = 20;

/** Runs `work` as the only writer of `folder`, or refuses at once. A folder that it made and left empty is removed. */
export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const release = take(resolve(folder), folder);
  const forget = onExit(release);
  try {
    return await work();
  } finally {
    forget();
    release();
  }
}

function take(folder: string, shown: string): () => void {
  const [lockfilePath, own] = [join(folder, lockName), join(folder, ownerPrefix + ownerName())];
  const inUse = new InputError(
    `Another laws command is writing in ${shown}. Wait for it to end, or name another folder. If it was killed on another machine, try again in ${staleSeconds} seconds.`,
  );
  try {
    const made = mkdirSync(folder, { recursive: true });
    const owners = readdirSync(folder).filter((name) => name.startsWith(ownerPrefix));
    for (const name of owners) {
      const standing = standingOfOwner(name.slice(ownerPrefix.length));
      // The library goes by the lock's age alone, which says nothing of a run that is suspended, or only just killed.
      if (standing === "alive") throw inUse;
      if (standing === "elsewhere") continue;
      // Of two that come to take over, only one can remove the owner's file.
      unlinkSync(join(folder, name));
      rmSync(lockfilePath, { recursive: true, force: true });
    }
    const unlock = lockSync(folder, { lockfilePath, stale: staleSeconds * 1000, onCompromised: () => {} });
    for (const name of owners) rmSync(join(folder, name), { force: true });
    writeFileSync(own, "");
    return () => {
      try {
        rmSync(own, { force: true });
        unlock();
        for (let each = folder; made && each.length >= made.length; each = dirname(each)) rmdirSync(each);
      } catch {
        // The folder has files, or is gone with its lock.
      }
    };
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (error === inUse || code === "ELOCKED" || (code === "ENOENT" && syscall === "unlink")) throw inUse;
    throw new InputError(`Cannot write in ${shown}: ${causeOf(error)}. Choose another place.`);
  }
}
