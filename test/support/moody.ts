import { join } from "node:path";
import { shipped } from "../../src/base/system/locations.js";
import { starterFolder } from "./files.js";

export const moody = ["--engine", shipped("test", "support", "moody-engine.mjs")];

/** Flags for a run that takes a second. */
export const small = (lifecycles = 2, seed = 1) => [
  ...["--corpus", join(starterFolder, "office-lease.docx"), "--edit", "insert-text", "--edit", "delete-text"],
  ...`--lifecycles ${lifecycles} --seed ${seed} --workers 1 --consumer none`.split(" "),
];
