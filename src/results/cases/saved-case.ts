import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { requestSchema } from "../../base/protocol/requests.js";
import { type Sketch, sketchSchema } from "../excerpts/schema.js";
import { idPattern } from "../log/log-format.js";

/** The part of `case.json` that every version has, and that a report needs. */
const toldSchema = z.object({
  request: requestSchema,
  played: z.array(z.object({ requests: z.array(requestSchema) })),
  program: z.object({ rounds: z.array(z.object({ author: z.string() })) }),
  violation: z.object({ during: z.string() }),
});
export type Told = z.infer<typeof toldSchema>;

/** A finding's case in a run. The log is enough for a report, so a file that is missing or damaged is done without. */
export class SavedCase {
  constructor(
    private readonly run: string,
    private readonly id: string,
  ) {}

  told(): Told | undefined {
    return this.data("case.json", toldSchema);
  }

  sketch(): Sketch | undefined {
    return this.data("sketch.json", sketchSchema);
  }

  bytes(name: string): Buffer | undefined {
    const path = join(this.run, "cases", this.id, name);
    // A run may come from a stranger. Neither an id in its log nor a link may lead out of it.
    return idPattern.test(this.id) && lstatSync(path, { throwIfNoEntry: false })?.isFile()
      ? readFileSync(path)
      : undefined;
  }

  private data<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
    try {
      return schema.safeParse(JSON.parse(this.bytes(name)?.toString() ?? "null")).data;
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      throw error;
    }
  }
}
