import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";
import { shippedNames } from "../../engines/adapters/manifest.js";

export const languages = ["typescript", "python"] as const;
export type Language = (typeof languages)[number];

/** Writes a working adapter into a new folder of that name. Returns its files, the entry first. */
export function writeTemplate(name: string, language: Language): string[] {
  if (!/^[a-z0-9][\w.-]*$/i.test(name))
    throw new InputError(`"${name}" cannot name an adapter. Use letters, digits and hyphens.`);
  if (["reference", ...shippedNames()].includes(name))
    throw new InputError(`An engine that comes with docx-laws is called "${name}". Choose another name.`);
  const source = shipped("adapters", "templates", language);
  const own = readdirSync(source).filter((file) => /\.(ts|py)$/.test(file));
  const shared = language === "python" ? ["laws_addresses.py", "laws_protocol.py"] : [];
  const files = [...own.sort().map((file) => join(source, file)), ...shared.map((file) => shipped("adapters", file))];
  const taken = files.map((file) => join(name, basename(file))).find((path) => existsSync(path));
  if (taken) throw new InputError(`${taken} exists already. Choose another name.`);
  return files.map((file) => {
    const path = join(name, basename(file));
    writeAtomically(path, readFileSync(file, "utf8").replace('"my-engine"', `"${name}"`));
    return path;
  });
}
