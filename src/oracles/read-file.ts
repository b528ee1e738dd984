import { readInput } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { Unreadable } from "./package/unreadable.js";
import type { Document, Reader } from "./reader.js";

export function unreadableInput(path: string, error: Unreadable): InputError {
  return new InputError(`Cannot read ${path}: ${error.message.replace(/\.$/, "")}. ${wayOutOf(error)}.`);
}

function wayOutOf({ rule, isPackage, message }: Unreadable): string {
  if (/XML Document|RTF file|old \.doc file/.test(message))
    return `Open it in Word, and save it as "Word Document (.docx)"`;
  if (rule === "too-large") return "Give a smaller file. The limits are in docs/reference/documents.md#limits";
  return isPackage
    ? "Get a sound copy, or repair it in a word processor"
    : "Give a .docx file that is whole, and saved without a password";
}

export function readDocument(path: string, reader: Reader): Document {
  try {
    return reader.read(readInput(path));
  } catch (error) {
    throw error instanceof Unreadable ? unreadableInput(path, error) : error;
  }
}
