import { Unreadable } from "../oracles/package/unreadable.js";
import type { Document, Reader } from "../oracles/reader.js";
import { readInput } from "../system/files.js";
import { InputError } from "../system/input-error.js";

export function unreadableInput(path: string, { message, isPackage }: Unreadable): InputError {
  const wayOut = isPackage
    ? "Get a sound copy, or repair it in a word processor"
    : "Give a .docx file that has no password";
  return new InputError(`Cannot read ${path}: ${message.replace(/\.$/, "")}. ${wayOut}.`);
}

export function readDocument(path: string, reader: Reader): Document {
  try {
    return reader.read(readInput(path));
  } catch (error) {
    throw error instanceof Unreadable ? unreadableInput(path, error) : error;
  }
}
