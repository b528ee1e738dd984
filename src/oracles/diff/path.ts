import type { Token } from "../view/token.js";
import type { Container } from "./difference.js";

const steps: Record<string, string> = { "w:tbl": "table", "w:tr": "row", "w:tc": "cell", "w:txbxContent": "text box" };

/** Names the place of a token, counting from 1 within each table, cell and text box. */
export function pathTo(tokens: readonly Token[], index: number): string[] {
  interface Level {
    readonly names: string[];
    readonly counts: Map<string, number>;
  }
  const levels: Level[] = [{ names: [], counts: new Map() }];
  const next = (name: string, advance: boolean): string => {
    const { counts } = levels.at(-1) as Level;
    const count = (counts.get(name) ?? 0) + 1;
    if (advance) counts.set(name, count);
    return `${name} ${count}`;
  };
  for (let at = 0; at <= index && at < tokens.length; at++) {
    const { kind, element } = tokens[at] as Token;
    const step = steps[element.name];
    if (kind === "mark" && at < index) next("paragraph", true);
    else if (step && kind === "open") {
      levels.push({
        names: step === "text box" ? [next("paragraph", false), step] : [next(step, true)],
        counts: new Map(),
      });
    } else if (step && kind === "close" && at < index) levels.pop();
  }
  const here = tokens[index];
  const inParagraph = here && (here.kind === "mark" || here.kind === "marker" || here.level !== "block");
  return [...levels.flatMap(({ names }) => names), ...(inParagraph ? [next("paragraph", false)] : [])];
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
