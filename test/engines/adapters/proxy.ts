// A module in front of `laws serve`. PROXY is `respell`, or the verb whose outputs get one letter changed.
import { AdapterProcess } from "../../../dist/engines/adapters/adapter-process.js";
import { launchOfCommand } from "../../../dist/engines/adapters/choose.js";
import { defaultLimits } from "../../../dist/engines/adapters/launch.js";
import { editPart, rezip } from "../../support/files.js";
import { respellEveryWay } from "../../support/respell.js";

const served = new AdapterProcess(launchOfCommand("laws serve"), defaultLimits);
const misspell = (xml) => xml.replace(/(<w:t(?: [^>]*)?>[^<&]*?)e/, "$1a");

/** Outputs come back as inputs, and the encoding and the prefixes cannot be respelled twice. */
function usuallySpelled(bytes) {
  const decoded = (content) => (content[0] === 0xff ? content.toString("utf16le").slice(1) : content.toString());
  const usual = (xml) =>
    xml.replace(/encoding="UTF-16"/, 'encoding="UTF-8"').replace(/(<\/?|\s|xmlns:)([wr])x(?=[:=])/g, "$1$2");
  return rezip(bytes, (entries) =>
    [...entries].map(([name, content]) => [name, /\.(xml|rels)$/.test(name) ? usual(decoded(content)) : content]),
  );
}

async function forward(input, request, revised = undefined) {
  const reply = await served.ask(input, request, revised);
  if (reply.status !== "ok") return reply;
  if (process.env.PROXY === "respell") return respellEveryWay(await usuallySpelled(reply.output));
  return process.env.PROXY === request.verb ? editPart(reply.output, misspell) : reply;
}

const compare = (input, revised, request) => forward(input, { ...request, verb: "compare" }, revised);

export default { hello: () => served.hello(), save: forward, apply: forward, resolve: forward, compare };
