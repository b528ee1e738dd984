import { Command } from "commander";
import { readInput } from "../base/system/files.js";
import { AdapterProcess } from "../engines/adapters/adapter-process.js";
import { chooseEngine } from "../engines/adapters/choose.js";
import { engineOver } from "../engines/engine.js";
import { referenceEngine } from "../engines/reference/reference.js";
import { readDocument } from "../oracles/read-file.js";
import { policyNamed } from "../workflows/audit/policy/schema.js";
import { limitsOf } from "../workflows/check/run-options.js";
import { Editor } from "../workflows/editing/editor.js";
import { Folder } from "../workflows/editing/folder.js";
import { settingsFrom } from "./config.js";
import { checkingTools } from "./mcp/checking.js";
import { readingTools } from "./mcp/reading.js";
import { serveTools } from "./mcp/server.js";
import { writingTools } from "./mcp/writing.js";
import { jsonOption, repeatable, withEngineOptions } from "./options.js";

interface Flags {
  readonly folder?: string;
  readonly author?: string;
  readonly policy?: string;
  readonly allowResolve?: string[];
  readonly allowResolveAll?: boolean;
}

export const mcpCommand = withEngineOptions(new Command("mcp"), "none, and the tools only check")
  .description("serve an agent tools to check, read and edit Word files, over MCP on standard input and output")
  .option("--folder <dir>", "the only folder that the tools can reach (default: the current one)")
  .option("--author <name>", "the name that every new change and comment carries (default: Agent)")
  .option("--policy <guard|file>", "the policy of the audit")
  .addOption(repeatable("--allow-resolve <author>", "permit accepting or rejecting this author's changes"))
  .option("--allow-resolve-all", "permit that for every author")
  .addOption(jsonOption())
  .action(
    async ({ folder: root = ".", author, policy, allowResolve = [], allowResolveAll = false, ...flags }: Flags) => {
      // The agent could have written a config file.
      const settings = settingsFrom(flags, false);
      const folder = new Folder(root);
      policyNamed(policy, false);
      const launch = chooseEngine(settings);
      const adapter = launch && new AdapterProcess(launch, limitsOf(settings));
      try {
        const engine = adapter ? engineOver(await adapter.hello(), (...call) => adapter.ask(...call)) : referenceEngine;
        const editor = new Editor(engine, (name) => readInput(folder.pathOf(name)));
        const hasEngine = (settings.engine ?? settings.engineCommand) !== undefined;
        await serveTools([...(hasEngine ? [...readingTools, ...writingTools] : []), ...checkingTools], {
          folder,
          editor,
          author,
          policy,
          mayResolve: (name) => allowResolveAll || allowResolve.includes(name),
          open: (name) => readDocument(folder.pathOf(name), editor.reader),
        });
      } finally {
        await adapter?.close();
      }
    },
  );
