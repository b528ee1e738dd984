import { fieldCharacter, type Token } from "../view/token.js";

/** Drops the settled text that the named kinds of field show. Their codes stay, and so does whatever is pending. */
export function dropFieldResults(
  tokens: readonly Token[],
  names: readonly string[],
  note: (hidden: string) => void,
): readonly Token[] {
  const open: { code: string; isShown: boolean }[] = [];
  return tokens.filter((each) => {
    const type = fieldCharacter(each);
    if (type === "begin") open.push({ code: "", isShown: false });
    else if (type === "end") open.pop();
    const field = open.at(-1);
    if (!field) return true;
    if (type === "separate") field.isShown = true;
    if (each.kind !== "text") return true;
    if (!field.isShown) field.code += each.text;
    const name = field.code.trim().split(/\s/)[0]?.toUpperCase() ?? "";
    const isDropped = field.isShown && each.revisions.length === 0 && names.includes(name);
    if (isDropped) note(each.text);
    return !isDropped;
  });
}
