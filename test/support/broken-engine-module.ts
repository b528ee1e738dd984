// For --engine: the broken engine whose fault LAWS_BROKEN_ENGINE names.
import { brokenEngines } from "./broken-engines.js";

export default { ...brokenEngines[process.env.LAWS_BROKEN_ENGINE], name: "broken" };
