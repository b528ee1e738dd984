// What an agent says that it used. Only the time is measured by us.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readDataFile } from "../../../base/system/data-file.js";
import { InputError } from "../../../base/system/input-error.js";

const amount = z.number().nonnegative().optional();
export const usageSchema = z.object({
  turns: amount,
  inputTokens: amount,
  outputTokens: amount,
  cost: amount.describe("In US dollars"),
  tools: z.array(z.string()).optional().describe("The tools that it called"),
  limit: z.string().optional().describe("The limit at which it stopped"),
  outage: z.string().optional().describe("How the model's provider failed. The trial is then quarantined"),
});
export type Usage = z.infer<typeof usageSchema>;

const tokens = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_input_tokens: amount,
  cache_creation_input_tokens: amount,
});
/** The lines of Claude Code's and Codex's JSON output, by their documentation. */
const eventSchema = z.object({
  type: z.string(),
  subtype: z.string().optional(),
  num_turns: amount,
  total_cost_usd: amount,
  usage: tokens.optional(),
  message: z
    .object({ content: z.array(z.object({ type: z.string(), name: z.string().optional() })) })
    .optional()
    .catch(undefined),
  item: z.object({ type: z.string(), server: z.string().optional(), tool: z.string().optional() }).optional(),
});

function eventsIn(transcript: string): z.infer<typeof eventSchema>[] {
  return transcript.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? eventSchema.parse(JSON.parse(line)) : [];
    } catch {
      return [];
    }
  });
}

function usageIn(transcript: string): Usage {
  const events = eventsIn(transcript);
  const tools = events.flatMap(({ message, item }) => [
    ...(message?.content.flatMap(({ type, name }) => (type === "tool_use" && name) || []) ?? []),
    ...(item?.tool
      ? [`mcp__${item.server}__${item.tool}`]
      : item && /command_execution|web_search|file_change/.test(item.type)
        ? [item.type]
        : []),
  ]);
  const {
    usage,
    num_turns: turns,
    total_cost_usd: cost,
    subtype = "",
  } = events.findLast(({ type }) => type === "result" || type === "turn.completed") ?? {};
  return {
    turns,
    cost,
    inputTokens:
      usage && usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
    outputTokens: usage?.output_tokens,
    tools: tools.length > 0 ? [...new Set(tools)] : undefined,
    limit: subtype.startsWith("error_max_") ? subtype.slice("error_max_".length) : undefined,
  };
}

/** A text says what is wrong with `usage.json`. */
export function usageOf(folder: string, transcript: string): Usage | string {
  const path = join(folder, "usage.json");
  try {
    return existsSync(path) ? readDataFile(path, usageSchema, "docs/guides/bench.md") : usageIn(transcript);
  } catch (error) {
    if (error instanceof InputError) return error.message.replace(path, "usage.json");
    throw error;
  }
}
