// How the audit's cost grows with the number of comments and changes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packInline } from "../../dist/generators/corpus/inline.js";
import { type Cost, inScratch, laws } from "./command.js";
import type { Line } from "./measures.js";

const run = (text: string, tag = "t"): string => `<w:r><w:${tag} xml:space="preserve">${text}</w:${tag}></w:r>`;

function replacement(at: number, author: string): string {
  const stamp = (id: number): string => `w:id="${id}" w:author="${author}" w:date="2024-03-01T09:00:00Z"`;
  return `<w:del ${stamp(2 * at)}>${run("thirty", "delText")}</w:del><w:ins ${stamp(2 * at + 1)}>${run("sixty")}</w:ins>`;
}

function commented(at: number): string {
  return `<w:commentRangeStart w:id="${at}"/>${run("thirty")}<w:commentRangeEnd w:id="${at}"/><w:r><w:commentReference w:id="${at}"/></w:r>`;
}

/** What stands at each site, in the earlier file and in the later. */
const loads: Record<string, readonly [(at: number) => string, (at: number) => string]> = {
  comments: [commented, commented],
  "new changes": [() => run("thirty"), (at) => replacement(at, "Agent")],
  "accepted changes": [(at) => replacement(at, "Seller"), () => run("sixty")],
};

async function auditOf(load: string, count: number, isOneParagraph: boolean): Promise<Cost> {
  const indices = Array.from({ length: count }, (_, at) => at);
  const comments = indices.map(
    (at) => `<w:comment w:id="${at}" w:author="Seller"><w:p>${run(`Why ${at}?`)}</w:p></w:comment>`,
  );
  return inScratch(async (folder) => {
    const files = ["before.docx", "after.docx"].map((name) => join(folder, name));
    for (const [side, site] of (loads[load] ?? []).entries()) {
      const sentences = indices.map((at) => run(`Invoice ${at} is due in `) + site(at) + run(" days. "));
      const body = `<w:p>${sentences.join(isOneParagraph ? "" : "</w:p><w:p>")}</w:p>`;
      writeFileSync(
        files[side] as string,
        await packInline({ body, ...(load === "comments" && { comments: comments.join("") }) }),
      );
    }
    const cost = laws("audit", ...files, "--consumer", "none", "--policy", "guard", "--allow-resolve", "Seller");
    if (!cost.stdout.startsWith("✓"))
      throw new Error(`The audit of ${count} ${load} does not pass: ${cost.stdout.slice(0, 300)}`);
    return cost;
  });
}

export async function audit(): Promise<Line[]> {
  const lines: Line[] = [];
  const start = (await auditOf("new changes", 1, false)).ms;
  for (const load of Object.keys(loads)) {
    for (const isOneParagraph of [false, true]) {
      const [small, large] = [await auditOf(load, 800, isOneParagraph), await auditOf(load, 8000, isOneParagraph)];
      lines.push([
        `audit of 8,000 ${load} against 800, in ${isOneParagraph ? "one paragraph" : "many"}`,
        `${((large.ms - start) / (small.ms - start)).toFixed(1)}×, ${Math.round(large.peakMb)} MB`,
        "12×, 1,024 MB",
        `${Math.round(large.ms)} and ${Math.round(small.ms)} ms, less ${Math.round(start)} to start`,
      ]);
    }
  }
  return lines;
}
