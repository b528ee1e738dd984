import { spoiling } from "../support/broken-engines.js";
import { by, p } from "../support/build.js";
import { applying } from "../support/requests.js";
import { caseOf, roundOf, writeRun } from "./support.js";

export const script = "<script>document.title='run'</script>";
export const image = '"><img src=x onerror=alert(1)>';
export const file = "\u001b[2J\u001b]0;owned\u0007\u009b\u202e```|<b>.docx";
const inXml = (text) => text.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** A run whose text, authors, file name, engine and errors are all markup or control codes. */
export async function writeHostileRun(run) {
  const document = p(`${inXml(script)} net `, by(inXml(image)).ins("fee"));
  const engine = spoiling("apply", (xml) => xml.replace(" net ", " "));
  const edit = { kind: "insert-text", at: [0, 0], attach: "next", text: script };
  const found = await caseOf(engine, document, (view) => ({ ...applying(view, edit), author: script }));
  const noise = `\u0000\u001b[31m]]>\ufffe\ud800 \`\`\`\n\`\`\`\`\n${script}`;
  const crash = { finding: "totality-1", law: "totality", signature: "save: boom", actual: noise, stderr: noise };
  const corpus = { documents: 1, digest: "0", starterOnly: false, refused: [{ file, reason: script }] };
  return writeRun(run, [found, roundOf([crash])], { file, corpus, engine: { name: `\`${script}`, version: "\n# 1" } });
}
