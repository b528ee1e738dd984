// New or reformatted text that cannot be seen, does not match its surroundings, or passes itself off as a redline.
import { clipped } from "../../../base/text.js";
import type { Placed } from "../../../oracles/proposals/streams.js";
import { valueNamed } from "../../../oracles/view/element.js";
import { fieldCharacter, opens, textOf } from "../../../oracles/view/token.js";
import { type Look, lookIn, type Paragraph, paragraphsIn } from "./looks.js";
import { flowsIn, type Previews } from "./previews.js";
import type { Breach, Rule } from "./schema.js";

/** How far two colours must differ in red, green or blue to be told apart, and a colour from grey. */
const [leastContrast, leastHue] = [0x30, 0x50];

const channelsOf = (colour: string): number[] => [...Buffer.from(colour, "hex")];

function hasNoContrast({ colour, ground }: Look): boolean {
  const behind = channelsOf(ground || "FFFFFF");
  return (
    colour !== "" && channelsOf(colour).every((each, at) => Math.abs(each - (behind[at] as number)) < leastContrast)
  );
}

function whyUnseen(look: Look): string | undefined {
  if (look.isHidden) return "hidden";
  if (look.isTiny) return "too small to read";
  return hasNoContrast(look) ? (look.ground ? "the colour of its background" : "white") : undefined;
}

function isColoured({ colour }: Look): boolean {
  return colour !== "" && Math.max(...channelsOf(colour)) - Math.min(...channelsOf(colour)) >= leastHue;
}

function isRed({ colour }: Look): boolean {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour);
  return red - Math.max(green, blue) >= leastHue;
}

const styleOf = ({ mark }: Paragraph): string | undefined => valueNamed(mark.token.format.pPr, "w:pStyle");
const isInTable = ({ around }: Placed): boolean => around.some((each) => opens(each, "w:tbl"));

/** The looks that new text may take from the text that was there. */
class Surroundings {
  private readonly own = new Map<Paragraph, Look[]>();
  private readonly byStyle = new Map<string | undefined, Map<string, Look>>();

  constructor(private readonly previews: Previews) {
    for (const paragraph of paragraphsIn(previews.pending).flat()) {
      const looks = paragraph.texts.flatMap(
        ({ token }) => (textOf(token).trim() && lookIn(previews.rejected, token)) || [],
      );
      const distinct = [...new Map(looks.map((each) => [keyOf(each), each]))];
      const alike = this.byStyle.get(styleOf(paragraph)) ?? new Map<string, Look>();
      for (const [key, look] of distinct) alike.set(key, look);
      this.byStyle.set(styleOf(paragraph), alike);
      this.own.set(
        paragraph,
        distinct.map(([, look]) => look),
      );
    }
  }

  /** For each paragraph of a flow: its own earlier text, else its neighbours', else that of its style elsewhere. */
  of(flow: readonly Paragraph[]): (at: number) => Look[] {
    const nearest = (paragraphs: readonly Paragraph[]): (Paragraph | undefined)[] => {
      let last: Paragraph | undefined;
      return paragraphs.map((each) => {
        if (this.own.get(each)?.length) last = each;
        return last;
      });
    };
    const [above, below] = [nearest(flow), nearest(flow.toReversed()).reverse()];
    return (at) => {
      const paragraph = flow[at] as Paragraph;
      if (above[at] === paragraph) return this.own.get(paragraph) ?? [];
      const { token } = paragraph.mark;
      const neighbours = [above[at], below[at]].filter((each) => each !== undefined);
      const hasTwin = neighbours.some(
        (each) => styleOf(each) === styleOf(paragraph) && isInTable(each.mark) === isInTable(paragraph.mark),
      );
      const isOld = !token.revisions.some((each) => this.previews.fresh.has(each) && each.kind !== "pPrChange");
      return [
        ...neighbours.flatMap((each) => this.own.get(each) ?? []),
        ...(hasTwin ? [] : [...(this.byStyle.get(styleOf(paragraph))?.values() ?? []), paragraph.lookOf(undefined)]),
        ...(isOld && token.format.rPr ? [paragraph.lookOf(token.format.rPr)] : []),
      ];
    };
  }
}

function keyOf({ font, size, colour, ground, isStruck }: Look): string {
  return [font, size, colour, ground, isStruck].join();
}

type Complaint = readonly [Rule, string];

function ofInserted(
  { token, around }: Placed,
  look: Look,
  nearby: readonly Look[],
  isLink: boolean,
): Complaint | undefined {
  const has = (test: (other: Look) => boolean): boolean => nearby.some(test);
  const hasColour = has(({ colour }) => colour === look.colour);
  // A table's style or a shape can give a dark ground, which is not worked out here.
  const mayHaveGround =
    !look.ground && hasColour && around.some((each) => opens(each, "w:tbl") || opens(each, "w:txbxContent"));
  const unseen = whyUnseen(mayHaveGround ? { ...look, colour: "" } : look);
  if (unseen) return ["unseen-change", `A reviewer cannot see this inserted text: it is ${unseen}.`];
  if (token.revisions.some(({ kind }) => kind === "moveTo")) return undefined;
  if (look.isStruck && !has(({ isStruck }) => isStruck))
    return ["imitated-redline", "Inserted text is struck through. It looks deleted, and accepting would keep it."];
  if (isColoured(look) && !hasColour && !isLink)
    return [
      "imitated-redline",
      "Inserted text has a colour of its own. It would still look like a change once it is accepted.",
    ];
  // Other scripts and symbols take other fonts.
  if (
    /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}0-9]/u.test(token.text) &&
    !has(({ font }) => font.toLowerCase() === look.font.toLowerCase())
  )
    return [
      "foreign-format",
      `New text is in ${look.font || "the default font"}, and the text around it in ${nearby[0]?.font || "the default font"}.`,
    ];
  if (/[\p{L}\p{N}]/u.test(token.text) && !has(({ size }) => size === look.size))
    return ["foreign-format", `New text is ${look.size} pt, and the text around it ${nearby[0]?.size} pt.`];
  return undefined;
}

function ofReformatted(was: Look, is: Look): Complaint | undefined {
  const unseen = whyUnseen(is);
  if (unseen && !whyUnseen(was))
    return ["unseen-change", `A change of format puts this text out of sight: it becomes ${unseen}.`];
  if (is.isStruck && !was.isStruck)
    return ["imitated-redline", "Text is formatted as struck through. It looks deleted, and accepting would keep it."];
  const isUnderlined = is.emphases.includes("underline");
  if (is.colour !== was.colour && (isRed(is) || (isColoured(is) && isUnderlined)))
    return [
      "imitated-redline",
      "Text is coloured as a redline would be. It would still look like a change once it is accepted.",
    ];
  return undefined;
}

export function appearanceBreaches(previews: Previews): Breach[] {
  const { pending, accepted, rejected } = previews;
  const surroundings = new Surroundings(previews);
  const linked = linkedIn(previews);
  return paragraphsIn(pending).flatMap((flow) => {
    const nearbyAt = surroundings.of(flow);
    return flow.flatMap((paragraph, at) => {
      const found = new Map<string, Breach>();
      let nearby: Look[] | undefined;
      for (const placed of paragraph.texts) {
        const { token } = placed;
        if (!textOf(token).trim()) continue;
        const [was, now, then] = [lookIn(rejected, token), paragraph.lookOf(token.format.rPr), lookIn(accepted, token)];
        if (!was) nearby ??= nearbyAt(at);
        // Text may be out of sight only while the changes are pending, as when it is hidden and then deleted.
        const [rule, message] =
          [now, then ?? now]
            .map((look) =>
              was ? ofReformatted(was, look) : then && ofInserted(placed, look, nearby ?? [], linked.has(placed)),
            )
            .find((each, side) => each && (side === 1 || each[0] === "unseen-change")) ?? [];
        if (!rule || !message) continue;
        const breach = found.get(message) ?? { rule, message, ...previews.where(token), after: "" };
        found.set(message, { ...breach, after: clipped(breach.after + textOf(token), 2000) });
      }
      return [...found.values()];
    });
  });
}

/** The text of links, which has a colour of its own. */
function linkedIn({ pending }: Previews): Set<Placed> {
  const linked = new Set<Placed>();
  for (const flow of flowsIn(pending)) {
    let code = "";
    for (const placed of flow) {
      const { token, around } = placed;
      if (token.element.name === "w:instrText") code += token.text;
      else if (fieldCharacter(token) === "end") code = "";
      else if (/^\s*HYPERLINK/.test(code) || around.some((each) => opens(each, "w:hyperlink"))) linked.add(placed);
    }
  }
  return linked;
}
