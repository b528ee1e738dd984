import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";

/** The one folder that an agent may work in. It can replace only the files that it wrote itself. */
export class Folder {
  private readonly root: string;
  private readonly written = new Set<string>();

  constructor(path: string) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`${path} is no folder. Name one with --folder.`);
    this.root = realpathSync(path);
  }

  /** With links followed, so that none leads out. */
  pathOf(name: string): string {
    const real = (path: string): string =>
      existsSync(path) || path === dirname(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));
    const path = real(resolve(this.root, name));
    const inside = relative(this.root, path);
    if (inside.split(sep)[0] === ".." || isAbsolute(inside))
      throw new InputError(`${name} lies outside the folder. Name a file in it.`);
    return path;
  }

  write(name: string, content: Uint8Array): void {
    const path = this.pathOf(name);
    if (!/\.docx$/i.test(path)) throw new InputError(`${name} does not end in .docx. Give the output such a name.`);
    if (lstatSync(path, { throwIfNoEntry: false }) && !this.written.has(path))
      throw new InputError(`${name} was there before, and is never overwritten. Give the output another name.`);
    writeAtomically(path, content);
    this.written.add(path);
  }
}
