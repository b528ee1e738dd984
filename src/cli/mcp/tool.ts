import { z } from "zod";
import type { Document } from "../../oracles/reader.js";
import type { Editor } from "../../workflows/editing/editor.js";
import type { Folder } from "../../workflows/editing/folder.js";

/** What was fixed at the server's start. No argument of a tool can change it. */
export interface Context {
  readonly folder: Folder;
  readonly editor: Editor;
  readonly author: string | undefined;
  readonly policy: string | undefined;
  readonly mayResolve: (author: string) => boolean;
  open(name: string): Document;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodObject;
  readonly writes?: true;
  /** The lines of its answer. */
  run(given: never, context: Context): string[] | Promise<string[]>;
}

export function tool<Input extends z.ZodObject>(
  definition: Omit<Tool, "input" | "run"> & {
    input: Input;
    run(given: z.output<Input>, context: Context): string[] | Promise<string[]>;
  },
): Tool {
  return definition;
}

export const file = z.string().describe("A .docx file in the folder");
export const output = z.string().describe("The file to write. It may be one that you wrote before, but never an input");
export const offset = z.number().int().min(0).default(0);
