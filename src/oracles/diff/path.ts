import { memoized } from "../view/memoized.js";
import type { Token } from "../view/token.js";
import type { Container } from "./difference.js";

const steps: Record<string, string> = { "w:tbl": "table", "w:tr": "row", "w:tc": "cell", "w:txbxContent": "text box" };

/** A table, row, cell or text box, and how many of each thing it has had so far. */
interface Level {
  readonly path: readonly string[];
  readonly counts: Map<string, number>;
}

/** For each token, the container that it lies in and the number of the paragraph that is open there. */
const placesIn = memoized((tokens: readonly Token[]): { paths: (readonly string[])[]; paragraphs: Int32Array } => {
  const [paths, paragraphs] = [new Array<readonly string[]>(tokens.length), new Int32Array(tokens.length)];
  const levels: Level[] = [{ path: [], counts: new Map() }];
  const next = (name: string): number => ((levels.at(-1) as Level).counts.get(name) ?? 0) + 1;
  for (const [at, { kind, element }] of tokens.entries()) {
    const step = steps[element.name];
    const { path, counts } = levels.at(-1) as Level;
    if (step && kind === "open") {
      const names = step === "text box" ? [`paragraph ${next("paragraph")}`, step] : [`${step} ${next(step)}`];
      counts.set(step, next(step));
      levels.push({ path: [...path, ...names], counts: new Map() });
    }
    paths[at] = (levels.at(-1) as Level).path;
    paragraphs[at] = next("paragraph");
    if (kind === "mark") counts.set("paragraph", next("paragraph"));
    else if (step && kind === "close") levels.pop();
  }
  return { paths, paragraphs };
});

/** Names the place of a token, counting from 1 within each table, cell and text box. */
export function pathTo(tokens: readonly Token[], index: number): string[] {
  const here = tokens[index];
  if (!here) return [];
  const { paths, paragraphs } = placesIn(tokens);
  const inParagraph = here.kind === "mark" || here.kind === "marker" || here.level !== "block";
  return [...(paths[index] ?? []), ...(inParagraph ? [`paragraph ${paragraphs[index]}`] : [])];
}

const containers: Readonly<Record<string, Container>> = {
  "w:tbl": "table",
  "w:txbxContent": "text-box",
  "w:hyperlink": "link",
  "w:sdt": "control",
};

export function containerOf(tokens: readonly Token[], index: number): Container | undefined {
  for (let at = Math.min(index, tokens.length) - 1, depth = 0; at >= 0; at--) {
    const { kind, element } = tokens[at] as Token;
    if (kind === "close") depth++;
    else if (kind === "open" && depth > 0) depth--;
    else if (kind === "open" && containers[element.name]) return containers[element.name];
  }
  return undefined;
}
