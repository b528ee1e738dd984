import { Command } from "commander";
import { z } from "zod";
import { InputError } from "../base/system/input-error.js";
import { numberThat } from "../base/system/values.js";
import { splitCommand } from "../engines/adapters/command-line.js";
import { runLoop } from "../workflows/bench/runners/tool-loop.js";
import { flagsFrom } from "./config.js";
import { jsonOption, repeatable } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

const price = numberThat("dollars for a million tokens", (value) => value >= 0).optional();
const flagsSchema = z.object({
  endpoint: z.url("expected an address such as https://example.com/v1"),
  model: z.string(),
  server: z.string().min(1),
  serverEnv: z.array(z.string()).default([]),
  keyVariable: z.string().default("OPENAI_API_KEY"),
  inputPrice: price,
  outputPrice: price,
  json: z.boolean().optional(),
});

export const agentCommand = new Command("agent")
  .description("the built-in arm: a model with the tools of one MCP server, which does the brief in the current folder")
  .requiredOption("--endpoint <url>", "an OpenAI-compatible API")
  .requiredOption("--model <name>", "the model to ask for")
  .requiredOption("--server <command>", "an MCP server on standard input and output")
  .addOption(repeatable("--server-env <name>", "a variable of the environment to pass on to the server"))
  .option("--key-variable <name>", "the variable that holds the API key (default: OPENAI_API_KEY)")
  .option("--input-price <dollars>", "for a million tokens read")
  .option("--output-price <dollars>", "for a million tokens written")
  .addOption(jsonOption())
  .action(async (given: object) => {
    const { endpoint, model, server, serverEnv, keyVariable, inputPrice, outputPrice, json } = flagsFrom(
      flagsSchema,
      given,
    );
    if ((inputPrice === undefined) !== (outputPrice === undefined))
      throw new InputError("Only one price is given. Give --input-price and --output-price, or neither.");
    const { env } = process;
    const usage = await runLoop({
      folder: process.cwd(),
      endpoint,
      model,
      key: env[keyVariable],
      server: splitCommand(server),
      serverEnv: Object.fromEntries(
        ["LAWS_CACHE", ...serverEnv].flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])),
      ),
      turns: Number(env.AGENT_MAX_TURNS ?? 50),
      spend: Number(env.AGENT_MAX_SPEND ?? Number.POSITIVE_INFINITY),
      prices: inputPrice === undefined ? undefined : [inputPrice, outputPrice as number],
      record: (event) => remark(JSON.stringify(event)),
    });
    finish(
      json,
      usage,
      [JSON.stringify(usage)],
      usage.outage ? exitCodes.noVerdict : usage.limit ? exitCodes.no : exitCodes.yes,
    );
  });
