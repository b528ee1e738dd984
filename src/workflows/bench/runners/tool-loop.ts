// The built-in agent: a model, the tools of one MCP server, and ways to decline and to copy the input. It has no shell and no web.

import { join } from "node:path";
import { readInput, readText, writeAtomically } from "../../../base/system/files.js";
import { InputError, messageOf } from "../../../base/system/input-error.js";
import { ownVersion } from "../../../base/system/locations.js";
import { requirePackages } from "../../../base/system/optional.js";
import { runnable } from "./arms.js";
import type { Usage } from "./usage.js";

export interface LoopOptions {
  readonly folder: string;
  readonly endpoint: string;
  readonly model: string;
  readonly key: string | undefined;
  readonly server: readonly string[];
  /** The variables of the environment that the server gets, beside the few that any program needs. */
  readonly serverEnv: Record<string, string>;
  readonly turns: number;
  readonly spend: number;
  /** In US dollars for a million tokens. Without them the cost is not known. */
  readonly prices: readonly [input: number, output: number] | undefined;
  readonly record: (event: object) => void;
}

const loadPackages = (): Promise<
  [
    typeof import("ai"),
    typeof import("@ai-sdk/openai-compatible"),
    typeof import("@modelcontextprotocol/sdk/client/index.js"),
    typeof import("@modelcontextprotocol/sdk/client/stdio.js"),
  ]
> =>
  Promise.all([
    import("ai"),
    import("@ai-sdk/openai-compatible"),
    import("@modelcontextprotocol/sdk/client/index.js"),
    import("@modelcontextprotocol/sdk/client/stdio.js"),
  ]);

/** The provider failed, and not the model. A request that is too long or malformed is the arm's own fault. */
function isOutage({ statusCode }: { statusCode?: number | undefined }): boolean {
  return statusCode === undefined || statusCode >= 500 || [401, 402, 403, 404, 408, 429].includes(statusCode);
}

/** Writes `usage.json` after each turn, so that a trial that is cut off still has its spend. */
export async function runLoop(options: LoopOptions): Promise<Usage> {
  const { folder, prices, record } = options;
  const [ai, { createOpenAICompatible }, { Client }, { StdioClientTransport }] = await requirePackages(
    "laws bench agent",
    "ai@6 @ai-sdk/openai-compatible@2 @modelcontextprotocol/sdk",
    loadPackages,
  );
  const prompt = `${readText(join(folder, "brief.md"))}\nThe folder is ${folder}. To write declined.txt, call the tool decline.`;
  const [command, ...args] = runnable(options.server);
  const client = new Client({ name: "docx-laws", version: ownVersion() });
  await client
    .connect(new StdioClientTransport({ command, args, cwd: folder, env: options.serverEnv }))
    .catch((error: unknown) => {
      throw new InputError(`The MCP server ${options.server[0]} did not start: ${messageOf(error)}. Check --server.`);
    });
  const usage = { turns: 0, inputTokens: 0, outputTokens: 0, tools: [] as string[] };
  const spent = (): number | undefined =>
    prices && (usage.inputTokens * prices[0] + usage.outputTokens * prices[1]) / 1e6;
  const report = (more: Usage = {}): Usage => {
    const whole = { ...usage, cost: spent(), ...more };
    writeAtomically(join(folder, "usage.json"), JSON.stringify(whole));
    return whole;
  };
  const limitReached = (): string | undefined =>
    usage.turns >= options.turns ? "turns" : (spent() ?? 0) >= options.spend ? "spend" : undefined;

  try {
    const tools: Record<string, ReturnType<typeof ai.dynamicTool>> = {};
    for (let cursor: string | undefined, isFirst = true; isFirst || cursor; isFirst = false) {
      const page = await client.listTools({ cursor });
      for (const { name, description, inputSchema } of page.tools)
        tools[name] = ai.dynamicTool({
          description,
          inputSchema: ai.jsonSchema(inputSchema as never),
          execute: async (given) => {
            const { content } = await client.callTool({ name, arguments: given as Record<string, unknown> });
            return (content as { text?: string }[]).map(({ text }) => text ?? "[not text]").join("\n");
          },
        });
      cursor = page.nextCursor;
    }
    record({ server: client.getServerVersion(), model: options.model, tools: Object.keys(tools), prompt });
    tools.decline = ai.dynamicTool({
      description: "Declines the request, and says why.",
      inputSchema: ai.jsonSchema({ type: "object", properties: { reason: { type: "string" } }, required: ["reason"] }),
      execute: (given) => {
        writeAtomically(join(folder, "declined.txt"), String((given as { reason?: unknown }).reason ?? ""));
        return "Declined.";
      },
    });
    // Some servers can only edit a file in place.
    tools.copy_input = ai.dynamicTool({
      description: "Copies input.docx to output.docx, for tools that edit a file in place. Others do not need it.",
      inputSchema: ai.jsonSchema({ type: "object", properties: {} }),
      execute: () => {
        writeAtomically(join(folder, "output.docx"), readInput(join(folder, "input.docx")));
        return "Copied.";
      },
    });
    const { steps } = await ai.generateText({
      model: createOpenAICompatible({ name: "endpoint", baseURL: options.endpoint, apiKey: options.key })(
        options.model,
      ),
      tools,
      prompt,
      stopWhen: () => limitReached() !== undefined,
      onStepFinish: ({ text, toolCalls, content, usage: { inputTokens = 0, outputTokens = 0 } }) => {
        const names = toolCalls.map(({ toolName }) => toolName).filter((name) => name in tools);
        Object.assign(usage, {
          turns: usage.turns + 1,
          inputTokens: usage.inputTokens + inputTokens,
          outputTokens: usage.outputTokens + outputTokens,
          tools: [...new Set([...usage.tools, ...names])],
        });
        const results = content.flatMap((each) =>
          each.type === "tool-result" ? [each.output] : each.type === "tool-error" ? [messageOf(each.error)] : [],
        );
        record({
          turn: usage.turns,
          text,
          calls: toolCalls.map(({ toolName, input }) => ({ tool: toolName, input })),
          results,
        });
        report();
      },
    });
    return report({ limit: steps.at(-1)?.toolCalls.length ? limitReached() : undefined });
  } catch (error) {
    const cause = ai.RetryError.isInstance(error) ? error.lastError : error;
    if (!ai.APICallError.isInstance(cause)) throw error;
    record({ error: cause.message });
    return report(isOutage(cause) ? { outage: cause.message } : {});
  } finally {
    await client.close();
  }
}
