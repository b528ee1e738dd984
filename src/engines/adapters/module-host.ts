// The child process that runs a JavaScript or TypeScript adapter: module-host.js FILE|PACKAGE [HOME]
import { realpathSync } from "node:fs";
import { register } from "node:module";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Redirection } from "./import-hooks.js";
import { type Fields, serve } from "./serve.js";
import { servedModule } from "./served-module.js";

const [target = "", home] = process.argv.slice(2);

function redirect(under: string, folder: string): void {
  const data: Redirection = { under, from: pathToFileURL(join(folder, "index.js")).href };
  register("./import-hooks.js", import.meta.url, { data });
}

async function load(): Promise<Fields> {
  if (/\.[cm]?ts$/.test(target)) {
    const [esm, commonJs] = await Promise.all([import("tsx/esm/api"), import("tsx/cjs/api")]);
    // A shipped adapter must not depend on the tsconfig.json of whatever folder it is run from.
    esm.register(home ? { tsconfig: false } : {});
    if (!home) commonJs.register();
  }
  if (home) redirect(pathToFileURL(dirname(dirname(realpathSync(target))) + sep).href, home);
  else if (!isAbsolute(target)) redirect(import.meta.url, resolve());
  try {
    return await import(isAbsolute(target) ? pathToFileURL(target).href : target);
  } catch (error) {
    console.error(error);
    throw new Error(`${target} cannot be loaded. Mend the error above`);
  }
}

await serve(servedModule(target, load));
// An engine may have left a timer or a thread running.
process.exit();
