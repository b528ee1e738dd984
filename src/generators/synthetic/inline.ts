import fc from "fast-check";
import {
  asDeleted,
  bookmarked,
  controlled,
  seldom,
  signature,
  some,
  stamp,
  weighted,
  type Xml,
  xml,
} from "./markup.js";

/** What the story at hand may hold. */
export interface Setting {
  /** Notes and comments are anchored only in the body's own text. */
  readonly anchors: boolean;
  /** The blocks of a text box, where one may stand. */
  readonly box?: Xml | undefined;
}

const words = fc.constantFrom(
  ..."the Supplier shall pay|within thirty days| of notice |Fees &amp; costs|&#x201C;Goods&#8221;|a&lt;b|net\u00a0price|cafe\u0301 |\u{1d400}nnex|契約| ".split(
    "|",
  ),
);
const text = weighted(
  [8, xml`<w:t xml:space="preserve">${some(words, 1, 3)}</w:t>`],
  [1, xml`<w:t>${fc.constantFrom("Term", "<![CDATA[R&D]]>", "")}</w:t>`],
);
const glyph = fc.constantFrom(
  ...["tab", "tab", "br", "cr", "noBreakHyphen", "softHyphen", "lastRenderedPageBreak"].map((name) => `<w:${name}/>`),
  '<w:br w:type="page"/>',
  '<w:br w:type="textWrapping"/>',
  '<w:sym w:font="Wingdings" w:char="F0FC"/>',
);

export const look: Xml = fc.constantFrom(
  "",
  "<w:b/>",
  '<w:b w:val="true"/><w:i w:val="0"/>',
  '<w:i w:val="on"/><w:color w:val="c00000"/>',
  '<w:sz w:val="20"/><w:u w:val="double"/>',
);
export const formerLook: Xml = xml`<w:rPrChange ${stamp}><w:rPr>${look}</w:rPr></w:rPrChange>`;
const runProperties = seldom(2, xml`<w:rPr>${look}${seldom(6, formerLook)}</w:rPr>`);

export const run: Xml = weighted(
  [6, xml`<w:r>${runProperties}${text}</w:r>`],
  [4, xml`<w:r>${runProperties}${some(weighted([3, text], [2, glyph]), 2, 4)}</w:r>`],
  [1, xml`<w:r>${runProperties}</w:r>`],
);

const [begin, separate, end] = ["begin", "separate", "end"].map((type) => `<w:fldChar w:fldCharType="${type}"/>`) as [
  string,
  string,
  string,
];
const code = '<w:instrText xml:space="preserve"> DOCPROPERTY Party </w:instrText>';
const fieldAround = (result: Xml): Xml =>
  xml`<w:r>${begin}</w:r><w:r>${code}</w:r><w:r>${separate}</w:r>${result}<w:r>${end}</w:r>`;
const field = weighted(
  [3, fieldAround(run)],
  [1, fieldAround(xml`${run}${fieldAround(run)}`)],
  [1, xml`<w:r>${begin}${code}${separate}</w:r>${run}<w:r>${end}${text}</w:r>`],
  [1, xml`<w:r>${begin}</w:r><w:r>${code}</w:r><w:r>${end}</w:r>`],
);
const reference = fc.constantFrom('<w:footnoteReference w:id="{Footnote}"/>', '<w:endnoteReference w:id="{Endnote}"/>');
const shape = '<w:pict><v:rect id="Shape{id}" style="width:12pt;height:12pt"/></w:pict>';
const equation = "<m:oMath><m:r><m:t>x+1</m:t></m:r></m:oMath>";

/** What a revision can wrap. */
function runs({ anchors }: Setting): Xml {
  return weighted(
    [10, run],
    [1, field],
    [1, xml`<w:r>${seldom(2, text)}${shape}${seldom(2, text)}</w:r>`],
    anchors && [1, xml`<w:r>${seldom(3, text)}${reference}${seldom(3, text)}</w:r>`],
  );
}

function revised(setting: Setting): Xml {
  const content = some(runs(setting), 1, 2);
  const deleted = xml`<w:del ${stamp}>${content.map(asDeleted)}</w:del>`;
  const overruled = xml`<w:del w:id="{id}" w:author="Objector">${run.map(asDeleted)}</w:del>`;
  return weighted(
    [3, xml`<w:ins ${stamp}>${content}</w:ins>`],
    [3, deleted],
    [1, xml`<w:ins ${stamp}>${seldom(2, run)}${overruled}${seldom(2, run)}</w:ins>`],
    [1, xml`<w:ins ${stamp}>${bookmarked(content)}</w:ins>`],
  );
}

const moved = fc.tuple(signature, some(words, 1, 2), run).map(([by, content, between]) => {
  const half = (kind: string): string =>
    `<w:${kind}RangeStart w:id="{open}" ${by} w:name="move{move}"/><w:${kind} w:id="{id}" ${by}>` +
    `<w:r><w:t xml:space="preserve">${content}</w:t></w:r></w:${kind}><w:${kind}RangeEnd w:id="{close}"/>`;
  return half("moveFrom") + between + half("moveTo");
});

/** One piece of a paragraph, with containers nested up to `depth`. */
export function inline(setting: Setting, depth: number, inLink = false): Xml {
  const plain = weighted([7, runs(setting)], [3, revised(setting)]);
  if (depth === 0) return plain;
  const inner = some(inline(setting, depth - 1, inLink), 1, 2);
  const linked = some(inline({ anchors: false }, depth - 1, true), 1, 2);
  const { anchors, box } = setting;
  return weighted(
    [16, plain],
    [2, controlled(inner)],
    [2, bookmarked(seldom(2, inner))],
    [1, xml`<w:smartTag w:uri="urn:example:tags" w:element="term">${inner}</w:smartTag>`],
    [1, xml`<w:proofErr w:type="spellStart"/>${run}<w:proofErr w:type="spellEnd"/>`],
    !inLink && [2, xml`<w:hyperlink ${fc.constantFrom('w:anchor="_top"', 'r:id="link"')}>${linked}</w:hyperlink>`],
    !inLink && [1, xml`<w:fldSimple w:instr=" DOCPROPERTY Party ">${run}</w:fldSimple>`],
    !inLink && depth > 1 && [1, fc.oneof(moved, fc.constant(equation))],
    anchors && [
      1,
      xml`<w:commentRangeStart w:id="{Comment}"/>${inner}<w:commentRangeEnd w:id="{same}"/><w:r><w:commentReference w:id="{close}"/></w:r>`,
    ],
    box !== undefined && [
      1,
      xml`<w:r><w:pict><v:shape id="Box{id}" style="width:200pt;height:120pt"><v:textbox><w:txbxContent>${box}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>`,
    ],
  );
}
