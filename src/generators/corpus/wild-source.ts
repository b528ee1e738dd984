import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../base/system/input-error.js";
import type { WildDocument } from "./wild-lock.js";

/** Where documents come from. `placesOf` lists a document's possible paths or URLs, one for each layout. */
export type Source = { kind: "folder" | "web"; name: string; placesOf: (document: WildDocument) => string[] };

type Layout = (document: WildDocument) => string[];

const upstream: Layout = ({ repository, commit, path }) => [...repository.split("/"), commit, ...path.split("/")];
const mirrorLayouts: Layout[] = [({ file }) => [file], ({ file }) => ["wild", file], upstream];

export function sourceOf(mirror: string | undefined): Source {
  if (mirror === undefined) return web("https://raw.githubusercontent.com", [upstream]);
  if (/^https?:\/\//i.test(mirror) && URL.canParse(mirror)) return web(mirror, mirrorLayouts);
  const folder = folderAt(mirror);
  if (!folder) throw new InputError(`The mirror "${mirror}" is neither a folder nor an http(s) URL. Check --mirror.`);
  return {
    kind: "folder",
    name: folder,
    placesOf: (document) => mirrorLayouts.map((layout) => join(folder, ...layout(document))),
  };
}

function web(address: string, layouts: Layout[]): Source {
  const { origin, pathname, search, username, password } = new URL(address);
  if (username || password) {
    throw new InputError(`The mirror ${origin} has a login in its URL, which is not supported. Use a folder instead.`);
  }
  const name = origin + pathname.replace(/\/+$/, "");
  return {
    kind: "web",
    name,
    placesOf: (document) =>
      layouts.map((layout) => `${name}/${layout(document).map(encodeURIComponent).join("/")}${search}`),
  };
}

function folderAt(mirror: string): string | undefined {
  try {
    const path = mirror.startsWith("file:") ? fileURLToPath(mirror) : mirror;
    return statSync(path).isDirectory() ? resolve(path) : undefined;
  } catch {
    return undefined;
  }
}
