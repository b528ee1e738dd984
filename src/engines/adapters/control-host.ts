// The child process that runs a control or the manual's example: control-host.js NAME
import { carelessEngine } from "../careless.js";
import { controls } from "../controls.js";
import { serve } from "./serve.js";
import { servedModule } from "./served-module.js";

const [name = ""] = process.argv.slice(2);
await serve(servedModule(name, async () => ({ ...(controls.get(name) ?? carelessEngine) })));
