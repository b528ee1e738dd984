// What resolving the new changes would break or lose.
import { clipped } from "../../../base/text.js";
import { policyOf } from "../../../oracles/model/policy.js";
import { resolve } from "../../../oracles/model/resolve.js";
import { selectWhere } from "../../../oracles/model/selection.js";
import { fieldCharacter, opens, type Token, textOf } from "../../../oracles/view/token.js";
import type { View } from "../../../oracles/view/view.js";
import { commentsIn, within } from "../comments.js";
import { whereIs } from "../places.js";
import type { Problem } from "../result.js";
import { quoted, whose } from "../sentences.js";
import { flowsIn, originOf, type Previews, wordedStreams } from "./previews.js";
import type { Breach } from "./schema.js";

interface Field {
  /** The first of its tokens that is there. */
  readonly start: Token;
  code: string;
  result: string;
  /** Its field characters. */
  readonly characters: Map<string, Token>;
}

/** With one that has no beginning for each stray piece. */
function fieldsIn(view: View): Field[] {
  return flowsIn(view).flatMap((flow) => {
    const [all, open]: [Field[], Field[]] = [[], []];
    for (const { token } of flow) {
      const [type, isCode] = [fieldCharacter(token), token.element.name === "w:instrText"];
      if (type === "begin" || ((type || isCode) && open.length === 0)) {
        all.push({ start: token, code: "", result: "", characters: new Map() });
        open.push(all.at(-1) as Field);
      }
      const field = open.at(-1);
      if (!field) continue;
      if (type) field.characters.set(type, token);
      if (type === "begin" && open.length > 1) (open.at(-2) as Field).code += " ";
      if (isCode || !field.characters.has("separate")) field.code += token.text;
      else field.result = clipped(field.result + textOf(token), 200);
      if (type === "end") open.pop();
    }
    return all;
  });
}

function flawOf({ characters, code }: Field, was: Field | undefined): string | undefined {
  if (!characters.has("begin")) return "a field with no beginning";
  if (!characters.has("end")) return "a field with no end";
  if (was?.code.trim() && code === "") return "a field with no code";
  const swallows = was?.characters.has("separate") && !characters.has("separate") && code.length > was.code.length;
  return swallows ? "a field that takes its result for its code" : undefined;
}

/** The fields that a decision breaks. One that was broken, or that an earlier change mends, is not held against it. */
export function brokenFields({ pending, accepted, rejected, where }: Previews): Problem[] {
  const standing = fieldsIn(pending);
  if (standing.length === 0) return [];
  const owners = new Map(
    standing.flatMap((field) =>
      [field.start, ...field.characters.values()].map((token) => [originOf(token), field] as const),
    ),
  );
  const flawsIn = (view: View): { field: Field; flaw: string }[] =>
    fieldsIn(view).flatMap((field) => {
      const was = owners.get(originOf(field.start));
      const flaw = flawOf(field, was);
      return flaw ? [{ field: was ?? field, flaw }] : [];
    });
  // Rejecting gives the earlier file, so its flaws are inherited unless the file as it stands is whole.
  const inherited = Math.min(flawsIn(pending).length, flawsIn(rejected).length);
  return (["accept", "reject"] as const).flatMap((decision) => {
    const view = decision === "accept" ? accepted : rejected;
    const flaws = flawsIn(view);
    if (flaws.length <= inherited) return [];
    if (
      flawsIn(
        resolve(
          view,
          decision,
          selectWhere(view, () => true),
          policyOf(),
        ),
      ).length <= inherited
    )
      return [];
    return flaws.map(
      ({ field, flaw }): Problem => ({
        topic: "validity",
        message: `${decision === "accept" ? "Accepting" : "Rejecting"} the new changes would leave ${flaw}.`,
        ...where(field.start),
        after: `{${field.code.trim()}} ${field.result}`.trim(),
      }),
    );
  });
}

function tokensIn(view: View): Token[] {
  return wordedStreams(view).flatMap((stream) => stream.map(({ token }) => token));
}

function bookmarksIn(view: View): Set<string> {
  return new Set(
    tokensIn(view).flatMap(
      ({ element }) => (element.name === "w:bookmarkStart" && element.attributes["w:name"]?.toLowerCase()) || [],
    ),
  );
}

function brokenReferences({ accepted, rejected, where }: Previews): Breach[] {
  const left = bookmarksIn(accepted);
  const lost = new Set([...bookmarksIn(rejected)].filter((name) => !left.has(name)));
  if (lost.size === 0) return [];
  const fields = fieldsIn(accepted).map(({ start, code, result }) => ({
    token: start,
    target: /^\s*(?:(?:PAGE|NOTE)?REF|HYPERLINK\s+\\l)\s+"?([^\s"]+)/i.exec(code)?.[1],
    shown: result,
  }));
  const links = tokensIn(accepted)
    .filter((each) => opens(each, "w:hyperlink") && !each.element.attributes["r:id"])
    .map((token) => ({ token, target: token.element.attributes["w:anchor"], shown: "" }));
  const told = new Set<string>();
  return [...fields, ...links].flatMap(({ token, target = "", shown }): Breach[] => {
    if (!lost.has(target.toLowerCase())) return [];
    if (!target.startsWith("_Toc")) {
      const message = `Accepting would remove what the cross-reference ${shown && `${quoted(shown)} `}points to.`;
      return [{ rule: "broken-reference", message, ...where(token) }];
    }
    if (told.has(target)) return [];
    told.add(target);
    const message = "Accepting would remove a heading that the table of contents lists. Update the table then.";
    return [{ rule: "lost-on-accepting", message, ...where(token) }];
  });
}

export function lossesOnAccepting(previews: Previews): Breach[] {
  const { pending, accepted, rejected, where } = previews;
  const left = new Set(tokensIn(accepted).map(originOf));
  const isLost = (token: Token): boolean => !left.has(originOf(token));
  // A field or a note that is moved, or typed again whole, is not lost.
  const codes = new Set(fieldsIn(accepted).map(({ code }) => code.trim()));
  const notes = tokensIn(rejected).filter(
    (each) =>
      each.element.name.endsWith("noteReference") &&
      isLost(each) &&
      !each.revisions.some(({ kind }) => kind === "moveFrom"),
  );
  const loss = (message: string, at: Omit<Breach, "rule" | "message">): Breach => ({
    rule: "lost-on-accepting",
    message,
    ...at,
  });
  return [
    ...brokenReferences(previews),
    ...notes.map((each) =>
      loss(`Accepting would remove ${each.element.name.includes("end") ? "an endnote" : "a footnote"}.`, where(each)),
    ),
    ...fieldsIn(rejected)
      .filter(({ start, code }) => isLost(start) && !codes.has(code.trim()))
      .map(({ start, code, result }) =>
        loss("Accepting would remove a field.", { ...where(start), after: `{${code.trim()}} ${result}`.trim() }),
      ),
    ...commentsIn(pending).flatMap((each) =>
      each.spot && !within(accepted, each)?.spot
        ? [
            loss(`Accepting would remove the text of ${whose(each.author)} comment, and the comment with it.`, {
              ...whereIs(each.spot),
              after: each.text,
            }),
          ]
        : [],
    ),
  ];
}
