import { dataFilesIn, readDataFile } from "../../base/system/data-file.js";
import { InputError } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";
import { type Boundary, boundarySchema } from "./schema.js";

/** The folders for what any word processor's save changes, and Word's besides. No engine under test gets them. */
export const savedByWord: readonly string[] = [shipped("boundaries", "audit"), shipped("boundaries", "word")];

/** The built-in boundaries, then those of each folder. */
export function loadBoundaries(folders: readonly string[] = []): Boundary[] {
  const loaded = new Map<string, { file: string; boundary: Boundary }>();
  for (const file of [shipped("boundaries"), ...folders].flatMap(dataFilesIn)) {
    const boundary = readDataFile(file, boundarySchema, "docs/guides/boundaries.md");
    const earlier = loaded.get(boundary.name);
    if (earlier && JSON.stringify(earlier.boundary) !== JSON.stringify(boundary)) {
      throw new InputError(`${file} reuses the name "${boundary.name}" of ${earlier.file}. Give it a name of its own.`);
    }
    loaded.set(boundary.name, { file, boundary });
  }
  return [...loaded.values()].map(({ boundary }) => boundary);
}
