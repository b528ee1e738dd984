import { InputError } from "./input-error.js";

/** Loads optional dependencies, or says how to get them. */
export async function requirePackages<Loaded>(
  purpose: string,
  names: string,
  load: () => Promise<Loaded>,
): Promise<Loaded> {
  try {
    return await load();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(`${purpose} needs optional packages that are missing. Run: npm install ${names}`);
  }
}
