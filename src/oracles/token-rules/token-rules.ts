import { rulesNamed } from "../boundaries/rules.js";
import type { Boundary, RuleOf, ScopeAuthors } from "../boundaries/schema.js";
import type { Trace } from "../boundaries/trace.js";
import { childNamed } from "../package/xml.js";
import { type Element, isOn, keyOfAll, named, valueNamed, without } from "../view/element.js";
import { listLevelsOf, tidiedListFormat } from "../view/list-levels.js";
import { type Revision, revision } from "../view/revision.js";
import { type Format, fieldCharacter, noFormat, type Token, withSlot } from "../view/token.js";
import type { Context, Part, TableStyles, TokenRules } from "../view/view.js";
import { partWithRole, type StyleSheet, type View } from "../view/view.js";
import { dropFieldResults } from "./field-results.js";
import { type StylesInForce, styleSheetOf, withoutInheritedFonts } from "./inherited-fonts.js";
import { withoutInherited } from "./inherited-properties.js";
import { masked, toTheMinute } from "./stamps.js";

export class BoundaryTokenRules implements TokenRules {
  private readonly fonts: string | undefined;
  private readonly fields: string | undefined;
  private readonly inherited: string | undefined;
  private readonly indents: string | undefined;
  private readonly seconds: string | undefined;
  private readonly masks: RuleOf<"mask-revisions">[];
  private readonly results: RuleOf<"drop-field-results">[];
  private readonly drops: RuleOf<"drop-run-properties">[];

  constructor(
    private readonly boundaries: readonly Boundary[],
    private readonly scopeAuthors: ScopeAuthors,
  ) {
    this.fonts = rulesNamed(boundaries, "drop-inherited-fonts")[0]?.boundary.name;
    this.fields = rulesNamed(boundaries, "lower-simple-fields")[0]?.boundary.name;
    this.inherited = rulesNamed(boundaries, "drop-inherited-properties")[0]?.boundary.name;
    this.indents = rulesNamed(boundaries, "drop-list-indents")[0]?.boundary.name;
    this.seconds = rulesNamed(boundaries, "drop-seconds")[0]?.boundary.name;
    this.masks = rulesNamed(boundaries, "mask-revisions");
    this.results = rulesNamed(boundaries, "drop-field-results");
    this.drops = rulesNamed(boundaries, "drop-run-properties").filter(
      ({ boundary: { scope } }) => scope === "everywhere" || scopeAuthors[scope] !== undefined,
    );
  }

  scopedTo(authors: ScopeAuthors): TokenRules {
    return new BoundaryTokenRules(this.boundaries, authors);
  }

  contextOf(view: View): Context {
    const styles = partWithRole(view, "styles");
    const settings = partWithRole(view, "settings")?.stories[0]?.tokens[0]?.element;
    const masks = this.masks.filter(
      ({ whenSetting }) => childNamed(settings, whenSetting) && isOn(settings?.children, whenSetting),
    );
    const inheritance =
      this.inherited || this.indents ? { styles, numbering: partWithRole(view, "numbering") } : undefined;
    return { rules: this, sheet: styles && styleSheetOf(styles), inheritance, masks };
  }

  apply(
    original: readonly Token[],
    isText: boolean,
    { sheet, inheritance, masks }: Context,
    trace: Trace,
    tables: TableStyles = [],
  ): readonly Token[] {
    let tokens = original;
    if (isText && this.fonts && sheet) tokens = dropInheritedFonts(tokens, sheet, tables, noter(trace, this.fonts));
    if (isText && this.inherited)
      tokens = dropInherited(tokens, inheritance?.styles, tables, noter(trace, this.inherited));
    if (isText && this.indents) {
      const [lists, note] = [listLevelsOf(inheritance?.numbering), noter(trace, this.indents)];
      tokens = tokens.map((each) =>
        mapProperties(each, "pPr", (properties) => tidiedListFormat(properties, lists), note),
      );
    }
    if (this.seconds) {
      const note = noter(trace, this.seconds);
      tokens = tokens.map((each) => toTheMinute(each, note));
    }
    if (isText && this.fields) tokens = plainFieldCodes(tokens, noter(trace, this.fields));
    for (const { fields, boundary } of isText ? this.results : [])
      tokens = dropFieldResults(tokens, fields, noter(trace, boundary.name));
    for (const drop of isText ? this.drops : []) {
      const { scope, name } = drop.boundary;
      tokens = dropRunProperties(
        tokens,
        drop,
        scope === "everywhere" ? undefined : this.scopeAuthors[scope],
        noter(trace, name),
      );
    }
    for (const { field, boundary } of masks)
      tokens = tokens.map((each) => masked(each, field, noter(trace, boundary.name)));
    return tokens;
  }
}

export function tablesAfter({ kind, element: of, format }: Token, tables: TableStyles): TableStyles {
  if (of.name !== "w:tbl") return tables;
  return kind === "open" ? [...tables, valueNamed(format.tblPr, "w:tblStyle")] : tables.slice(0, -1);
}

type Note = (hidden: string) => void;

function noter(trace: Trace, boundary: string): Note {
  return (hidden) => trace.note(boundary, hidden);
}

/** Rewrites a token's properties, and the old ones in its formatting change. */
function mapProperties(
  original: Token,
  slot: "rPr" | "pPr",
  change: (properties: readonly Element[]) => readonly Element[],
  note: Note,
): Token {
  let result = original;
  const current = original.format[slot];
  const changed = current && change(current);
  if (current && changed !== current) result = withSlot(result, slot, changed);
  if (original.revisions.length > 0) {
    const revisions = original.revisions.map((each): Revision => {
      const snapshot = each.kind === `${slot}Change` && each.snapshot ? change(each.snapshot) : each.snapshot;
      return snapshot === each.snapshot ? each : revision({ ...each, snapshot });
    });
    if (revisions.some((each, index) => each !== original.revisions[index])) result = { ...result, revisions };
  }
  if (result !== original) note(original.format.key);
  return result;
}

function dropInheritedFonts(
  tokens: readonly Token[],
  sheet: StyleSheet,
  around: TableStyles,
  note: Note,
): readonly Token[] {
  const hasFonts = ({ format, revisions }: Token): boolean => revisions.length > 0 || !!named(format.rPr, "w:rFonts");
  if (!tokens.some(hasFonts)) return tokens;
  return mapInStyles(tokens, around, (each, inForce) =>
    hasFonts(each) ? withOwnFonts(each, sheet, inForce, note) : each,
  );
}

function dropInherited(
  tokens: readonly Token[],
  styles: Part | undefined,
  around: TableStyles,
  note: Note,
): readonly Token[] {
  return mapInStyles(tokens, around, (each, inForce) =>
    (["pPr", "rPr"] as const).reduce(
      (result, slot) =>
        mapProperties(result, slot, (properties) => withoutInherited(properties, slot, styles, inForce), note),
      each,
    ),
  );
}

/** Rewrites each mark and each piece of a run, knowing the styles of its paragraph and its table. */
function mapInStyles(
  tokens: readonly Token[],
  around: TableStyles,
  change: (each: Token, inForce: StylesInForce) => Token,
): readonly Token[] {
  const tableAt: (string | undefined)[] = [];
  let tables = around;
  for (const each of tokens) {
    tables = tablesAfter(each, tables);
    tableAt.push(tables.at(-1));
  }
  // Backwards, because a paragraph's style is on its mark.
  const result = [...tokens];
  const outer: StylesInForce["paragraph"][] = [];
  let paragraph: StylesInForce["paragraph"];
  for (let at = tokens.length - 1; at >= 0; at--) {
    const each = tokens[at] as Token;
    if (each.kind === "mark") paragraph = valueNamed(each.format.pPr, "w:pStyle");
    else if (each.level === "run" && each.kind === "close") outer.push(paragraph);
    else if (each.level === "run" && each.kind === "open") paragraph = outer.pop();
    if (each.kind === "mark" || each.level === "run") result[at] = change(each, { paragraph, table: tableAt[at] });
  }
  return result;
}

/** What each format came to last. Thousands of runs share one. */
const knownFonts = new WeakMap<Format, StylesInForce & { sheet: StyleSheet; format: Format }>();

function withOwnFonts(original: Token, sheet: StyleSheet, inForce: StylesInForce, note: Note): Token {
  const known = original.revisions.length === 0 ? knownFonts.get(original.format) : undefined;
  if (known?.sheet === sheet && known.paragraph === inForce.paragraph && known.table === inForce.table) {
    if (known.format === original.format) return original;
    note(original.format.key);
    return { ...original, format: known.format };
  }
  const result = mapProperties(
    original,
    "rPr",
    (properties) => withoutInheritedFonts(properties, sheet, inForce),
    note,
  );
  knownFonts.set(original.format, { ...inForce, sheet, format: result.format });
  return result;
}

/** A lowered field's code may take its result's format or none, and needs no separator if it has no result. */
function plainFieldCodes(tokens: readonly Token[], note: Note): readonly Token[] {
  if (!tokens.some(fieldCharacter)) return tokens;
  const result: (Token | undefined)[] = [...tokens];
  const fields: { code: number[]; separator?: number; shown?: Token }[] = [];
  tokens.forEach((each, at) => {
    const type = fieldCharacter(each);
    if (type === "begin") fields.push({ code: [] });
    const field = fields.at(-1);
    if (!field || each.level !== "run") return;
    if (type || field.separator === undefined) field.code.push(at);
    else field.shown ??= each;
    if (type === "separate") field.separator = at;
    if (type !== "end") return;
    fields.pop();
    const shown = field.shown?.format.key;
    if (shown && field.code.every((index) => tokens[index]?.format.key === shown)) {
      for (const index of field.code) result[index] = { ...(tokens[index] as Token), format: noFormat };
      note(shown);
    }
    const separator = field.separator === at - 1 ? tokens[at - 1] : undefined;
    if (separator?.format.key === each.format.key && keyOfAll(separator.revisions) === keyOfAll(each.revisions))
      result[at - 1] = undefined;
  });
  return result.filter((each) => each !== undefined);
}

function dropRunProperties(
  tokens: readonly Token[],
  rule: RuleOf<"drop-run-properties">,
  author: string | undefined,
  note: Note,
): Token[] {
  const drop = (properties: readonly Element[]): readonly Element[] => {
    const kept = rule.properties ? without(properties, ...rule.properties) : [];
    return kept.length === properties.length ? properties : kept;
  };
  return tokens.map((each) => {
    const isTarget = {
      text: each.level === "run",
      marks: each.kind === "mark",
      "comment-references": each.element.name === "w:commentReference",
    }[rule.from];
    const inScope = author === undefined || each.revisions.some((one) => one.kind === "ins" && one.author === author);
    return isTarget && inScope ? mapProperties(each, "rPr", drop, note) : each;
  });
}
