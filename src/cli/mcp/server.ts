import { once } from "node:events";
import { InputError, messageOf } from "../../base/system/input-error.js";
import { ownVersion } from "../../base/system/locations.js";
import { requirePackages } from "../../base/system/optional.js";
import type { Context, Tool } from "./tool.js";

/** Serves on standard input and output until the input closes. Calls are answered one at a time, since each may read what the last wrote. */
export async function serveTools(tools: readonly Tool[], context: Context): Promise<void> {
  const [{ McpServer }, { StdioServerTransport }] = await requirePackages("laws mcp", "@modelcontextprotocol/sdk", () =>
    Promise.all([
      import("@modelcontextprotocol/sdk/server/mcp.js"),
      import("@modelcontextprotocol/sdk/server/stdio.js"),
    ]),
  );
  const server = new McpServer({ name: "docx-laws", version: ownVersion() });
  let last: Promise<unknown> = Promise.resolve();
  for (const { name, description, input, writes, run } of tools) {
    server.registerTool(
      name,
      { description, inputSchema: input, annotations: { readOnlyHint: !writes } },
      (given: unknown) => {
        const answer = last
          .then(() => run(given as never, context))
          .then((lines) => ({ content: [{ type: "text" as const, text: lines.join("\n") }] }))
          .catch((error: unknown) => {
            const text = error instanceof InputError ? error.message : `The tool failed: ${messageOf(error)}`;
            return { content: [{ type: "text" as const, text }], isError: true };
          });
        last = answer;
        return answer;
      },
    );
  }
  await server.connect(new StdioServerTransport());
  await once(process.stdin, "end");
  await new Promise(setImmediate);
  await last;
}
