// Asks Word itself for each row of the table of its rules. Another adapter can be named instead, such as docx4j.
import { AdapterProcess } from "../dist/engines/adapters/adapter-process.js";
import { chooseEngine } from "../dist/engines/adapters/choose.js";
import { loadBoundaries, savedByWord } from "../src/oracles/boundaries/load.js";
import { Reader } from "../src/oracles/reader.js";
import { lines } from "./support/build.js";
import { bytesOf, decisionsOf, wordRules } from "./support/word-rules.js";

const reader = new Reader(loadBoundaries(savedByWord));
const [engine = "word"] = process.argv.slice(2);
let adapter: AdapterProcess | undefined;
try {
  adapter = new AdapterProcess(chooseEngine({ engine }), { timeoutMs: 120_000, memoryMb: 4096 });
  const { name, version } = await adapter.hello();
  let [asked, agreed] = [0, 0];
  for (const [title, rule] of Object.entries(wordRules)) {
    for (const decision of decisionsOf(rule)) {
      const select = { authors: ["Buyer"] };
      const given = await adapter.ask(await bytesOf(rule.before), { verb: "resolve", decision, select });
      // The expected result is saved too, so that both have what the program adds to a bare package.
      const expected = await adapter.ask(await bytesOf(rule[decision]), { verb: "save" });
      const failed = [given, expected].find(({ status }) => status !== "ok");
      const differences = failed
        ? [`${failed.status}: ${failed.reason}`]
        : lines(reader.read(expected.output).view, reader.read(given.output).view);
      asked++;
      if (differences.length === 0) agreed++;
      else console.log(`✗ ${title}, on ${decision}\n${differences.map((each) => `    ${each}`).join("\n")}`);
    }
  }
  console.log(`${name} ${version} gives the model's answer in ${agreed} of ${asked} cases.`);
  process.exitCode = agreed === asked ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  await adapter?.close();
}
