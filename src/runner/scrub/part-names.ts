import { posix } from "node:path";
import { partWords, wordSet } from "../../results/privacy/vocabulary.js";
import type { Redactor } from "./redactor.js";

const extensions = wordSet(`xml rels bin png jpg jpeg gif bmp tif tiff emf wmf svg wdp pdf odttf ttf
  doc docx docm xls xlsx xlsm ppt pptx vsdx htm html xhtml mht rtf txt`);

export function scrubExtension(redactor: Redactor, extension: string): string {
  if (extensions.has(extension.toLowerCase())) return extension;
  return redactor.hide("part name", extension, (ordinal) => `bin${ordinal}`, `extension ${extension.toLowerCase()}`);
}

function scrubSegment(redactor: Redactor, segment: string): string {
  if (/^(|\.|\.\.|_rels|\[content_types\]\.xml|\[trash\])$/i.test(segment)) return segment;
  if (/\.rels$/i.test(segment)) return scrubSegment(redactor, segment.slice(0, -5)) + segment.slice(-5);
  const extension = posix.extname(segment);
  const stem = segment.slice(0, segment.length - extension.length);
  const key = `stem ${decoded(stem).toLowerCase()}`;
  const isStandard = [...partWords].some((word) => key.replace(/\d{1,2}$/, "") === `stem ${word.toLowerCase()}`);
  const neutral = isStandard ? stem : redactor.hide("part name", stem, (ordinal) => `part${ordinal}`, key);
  return extension ? `${neutral}.${scrubExtension(redactor, extension.slice(1))}` : neutral;
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Each segment is renamed alone, so an entry's name and a relative path to it stay in step. */
export function scrubPath(redactor: Redactor, path: string): string {
  return path.replace(/[^/\\]+/g, (segment) => scrubSegment(redactor, segment));
}

const relationshipBases =
  /^http:\/\/(schemas\.openxmlformats\.org\/(officeDocument|package)\/2006|purl\.oclc\.org\/ooxml\/officeDocument|schemas\.microsoft\.com\/office\/20[012]\d(\/[01]\d)?)\/relationships(\/metadata)?$/;

export function scrubRelationshipType(redactor: Redactor, type: string): string {
  const cut = type.lastIndexOf("/");
  if (relationshipBases.test(type.slice(0, cut)) && partWords.has(type.slice(cut + 1))) return type;
  return redactor.hide("markup name", type, (ordinal) => `https://example.invalid/type${ordinal}`);
}

const plainTypes = wordSet(`application/xml text/xml text/html text/plain application/xhtml+xml application/rtf
  application/pdf application/msword application/octet-stream message/rfc822 image/png image/jpeg image/jpg image/gif
  image/bmp image/tiff image/x-emf image/x-wmf image/svg+xml image/vnd.ms-photo`);
const typeWords = wordSet(
  `${[...partWords].join(" ")} openxmlformats-officedocument openxmlformats-package ms-word ms-office ms-excel
  wordprocessingml drawingml spreadsheetml presentationml main template macroEnabled macroEnabledTemplate sheet
  presentation relationships`.toLowerCase(),
);

export function scrubContentType(redactor: Redactor, type: string): string {
  const lower = type.toLowerCase();
  const words = /^application\/vnd\.(.+?)(\+xml)?$/.exec(lower)?.[1]?.split(".");
  if (plainTypes.has(lower) || words?.every((word) => typeWords.has(word))) return type;
  const isXml = /[+/]xml$/.test(lower) && !lower.startsWith("image/");
  return redactor.hide("markup name", type, () => (isXml ? "application/xml" : "application/octet-stream"));
}
