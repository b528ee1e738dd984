// The child process that runs a control: control-host.js NAME
import { controls } from "../controls.js";
import { serve } from "./serve.js";
import { servedModule } from "./served-module.js";

const [name = ""] = process.argv.slice(2);
await serve(servedModule(name, async () => ({ ...controls.get(name) })));
