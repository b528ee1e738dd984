// How each piece of text looks, once styles, defaults and the theme have had their say.
import type { Placed } from "../../../oracles/proposals/streams.js";
import { type Element, isOn, named, valueNamed } from "../../../oracles/view/element.js";
import { memoized } from "../../../oracles/view/memoized.js";
import { opens, type Token, textOf } from "../../../oracles/view/token.js";
import type { View } from "../../../oracles/view/view.js";
import { paragraphFormatOf, runFormatsIn } from "../inherited.js";
import { flowsIn, originOf } from "./previews.js";
import { themeColour, themeFont } from "./theme.js";

export interface Look {
  readonly isHidden: boolean;
  /** Too small or too narrow to read. */
  readonly isTiny: boolean;
  readonly isStruck: boolean;
  readonly font: string;
  /** In points. */
  readonly size: number;
  /** As six digits. An automatic colour is empty, and so is a ground that nothing sets. */
  readonly colour: string;
  readonly ground: string;
  /** Such as `bold`. */
  readonly emphases: readonly string[];
}

export interface Paragraph {
  readonly mark: Placed;
  readonly texts: readonly Placed[];
  /** How a run with these properties would look in it. */
  lookOf(rPr: readonly Element[] | undefined): Look;
}

const highlights: Readonly<Record<string, string>> = {
  black: "000000",
  blue: "0000FF",
  cyan: "00FFFF",
  green: "00FF00",
  magenta: "FF00FF",
  red: "FF0000",
  yellow: "FFFF00",
  white: "FFFFFF",
  darkBlue: "000080",
  darkCyan: "008080",
  darkGreen: "008000",
  darkMagenta: "800080",
  darkRed: "800000",
  darkYellow: "808000",
  darkGray: "808080",
  lightGray: "C0C0C0",
};
const emphases = { "w:b": "bold", "w:i": "italics", "w:caps": "capitals", "w:smallCaps": "small capitals" };
/** In points, in per cent of a letter's width, and in twips between letters. */
const [tiniest, narrowest, tightest] = [5, 25, -60];

/** The theme's colour wins over the plain one beside it. An automatic one is undefined. */
function colourOf(view: View, plain = "", theme?: string, tint?: string, shade?: string): string | undefined {
  if (theme && theme !== "none") return themeColour(view, theme, tint, shade);
  return /^[\dA-F]{6}$/.test(plain) ? plain : undefined;
}

function fillOf(view: View, properties: readonly Element[] | undefined): string | undefined {
  const own = named(properties, "w:shd")?.attributes ?? {};
  if (own["w:val"] === "solid")
    return colourOf(view, own["w:color"], own["w:themeColor"], own["w:themeTint"], own["w:themeShade"]) ?? "000000";
  return colourOf(view, own["w:fill"], own["w:themeFill"], own["w:themeFillTint"], own["w:themeFillShade"]);
}

function lookOf(view: View, inForce: readonly Element[], ground: string): Look {
  const fonts = inForce.find(
    ({ name, attributes }) => name === "w:rFonts" && (attributes["w:ascii"] || attributes["w:asciiTheme"]),
  );
  const { "w:ascii": font = "", "w:asciiTheme": ofTheme } = fonts?.attributes ?? {};
  const ink = named(inForce, "w:color")?.attributes ?? {};
  // Embossed and engraved letters have a shadow, and show in any colour.
  const hasRelief = isOn(inForce, "w:emboss") || isOn(inForce, "w:imprint");
  const size = Number(valueNamed(inForce, isOn(inForce, "w:rtl") ? "w:szCs" : "w:sz") ?? 20) / 2;
  const script = valueNamed(inForce, "w:vertAlign") ?? "baseline";
  return {
    isHidden: isOn(inForce, "w:vanish") || named(named(inForce, "w14:textFill")?.children, "w14:noFill") !== undefined,
    isTiny:
      size <= tiniest ||
      Number.parseInt(valueNamed(inForce, "w:w") ?? "100", 10) <= narrowest ||
      Number(valueNamed(inForce, "w:spacing")) <= tightest,
    isStruck: isOn(inForce, "w:strike") || isOn(inForce, "w:dstrike"),
    font: ofTheme ? themeFont(view, ofTheme) : font,
    size,
    colour:
      (!hasRelief && colourOf(view, ink["w:val"], ink["w:themeColor"], ink["w:themeTint"], ink["w:themeShade"])) || "",
    ground: highlights[valueNamed(inForce, "w:highlight") ?? ""] ?? fillOf(view, inForce) ?? ground,
    emphases: [
      ...Object.entries(emphases).flatMap(([name, word]) => (isOn(inForce, name) ? word : [])),
      ...((valueNamed(inForce, "w:u") ?? "none") === "none" ? [] : ["underline"]),
      ...(script === "baseline" ? [] : [script]),
    ],
  };
}

function paragraphAt(view: View, mark: Placed, texts: Placed[]): Paragraph {
  const { token, around } = mark;
  const known = new Map<readonly Element[] | undefined, Look>();
  const formatOf = runFormatsIn(view, token, around);
  const holders = around.filter((each) => opens(each, "w:tc") || opens(each, "w:tbl")).reverse();
  const ground =
    [paragraphFormatOf(view, token), ...holders.map(({ format }) => format.tcPr ?? format.tblPr)]
      .map((each) => fillOf(view, each))
      .find(Boolean) ?? "";
  return {
    mark,
    texts,
    lookOf: (rPr) => known.get(rPr) ?? (known.set(rPr, lookOf(view, formatOf(rPr), ground)).get(rPr) as Look),
  };
}

/** The paragraphs of each flow. */
export const paragraphsIn = memoized((view: View): Paragraph[][] =>
  flowsIn(view).map((flow) => {
    const paragraphs: Paragraph[] = [];
    let texts: Placed[] = [];
    for (const placed of flow) {
      if (textOf(placed.token)) texts.push(placed);
      if (placed.token.kind !== "mark") continue;
      paragraphs.push(paragraphAt(view, placed, texts));
      texts = [];
    }
    return paragraphs;
  }),
);

const ownersIn = memoized(
  (view: View) =>
    new Map(
      paragraphsIn(view)
        .flat()
        .flatMap((paragraph) => paragraph.texts.map(({ token }) => [originOf(token), { paragraph, token }] as const)),
    ),
);

/** How a piece of text looks in one of the previews, if it is there. */
export function lookIn(view: View, token: Token): Look | undefined {
  const own = ownersIn(view).get(originOf(token));
  return own?.paragraph.lookOf(own.token.format.rPr);
}
