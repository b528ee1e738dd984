import { Command } from "commander";
import { serve } from "../engines/adapters/serve.js";
import { servedReference } from "../engines/adapters/served-reference.js";

export const serveCommand = new Command("serve")
  .description("speak the adapter protocol as the reference engine, on standard input and output")
  .option("--json", "changes nothing: each reply is one JSON value already")
  .action(() => serve(servedReference));
