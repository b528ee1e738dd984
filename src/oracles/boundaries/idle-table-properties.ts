// The properties of a table that change nothing about it.
import type { XmlElement } from "../package/nodes.js";
import { childNamed } from "../package/xml.js";
import { parseTemplate, saysAtMost } from "./template.js";

const looks = { firstRow: 0x20, lastRow: 0x40, firstColumn: 0x80, lastColumn: 0x100, noHBand: 0x200, noVBand: 0x400 };
const noMargins = parseTemplate(
  '<w:tblCellMar><w:top w:w="0" w:type="dxa"/><w:bottom w:w="0" w:type="dxa"/></w:tblCellMar>',
);

const withChildren = (element: XmlElement, children: XmlElement[]): XmlElement => ({
  ...element,
  children,
  memo: undefined,
});
const recordOf = (properties: XmlElement | undefined): XmlElement | undefined =>
  childNamed(properties, `${properties?.name}Change`)?.children[0];

/** The flags are written twice, as attributes and as bits. */
function plainLook(look: XmlElement): XmlElement {
  const { attributes } = look;
  const bits = Number.parseInt(attributes["w:val"] ?? "0", 16);
  const isSet = ([flag, bit]: [string, number]): boolean =>
    attributes[`w:${flag}`] === undefined
      ? (bits & bit) !== 0
      : /^(1|true|on)$/.test(attributes[`w:${flag}`] as string);
  return {
    ...look,
    attributes: Object.fromEntries(
      Object.entries(looks)
        .filter(isSet)
        .map(([flag]) => [`w:${flag}`, "1"]),
    ),
  };
}

/** A look chooses among the regions of the table's style, and so says nothing without one. */
function withPlainLook(properties: XmlElement, hasStyle: boolean): XmlElement {
  const children = properties.children.flatMap((child) => {
    if (child.name === "w:tblLook") return hasStyle ? plainLook(child) : [];
    if (child.name !== `${properties.name}Change`) return child;
    const hadStyle = (old: XmlElement): boolean =>
      old.name === "w:tblPr" ? !!childNamed(old, "w:tblStyle") : hasStyle;
    return withChildren(
      child,
      child.children.map((old) => withPlainLook(old, hadStyle(old))),
    );
  });
  return withChildren(properties, children);
}

function isGivenBy(table: XmlElement | undefined, exception: XmlElement): boolean {
  const own = childNamed(table, exception.name);
  if (own && saysAtMost(own, exception) && saysAtMost(exception, own)) return true;
  return (
    saysAtMost(exception, noMargins) &&
    (own?.children ?? []).every(({ name }) => name !== "w:top" && name !== "w:bottom")
  );
}

/** A row's exception must be idle whether the table's own change is accepted or rejected. */
function withoutIdleExceptions(exceptions: XmlElement, table: XmlElement | undefined): XmlElement {
  const earlier = recordOf(table) ?? table;
  const children = exceptions.children.flatMap((child) => {
    if (child.name === "w:tblPrExChange")
      return withChildren(
        child,
        child.children.map((old) =>
          withChildren(
            old,
            old.children.filter((each) => !isGivenBy(earlier, each)),
          ),
        ),
      );
    return isGivenBy(table, child) && (recordOf(exceptions) || isGivenBy(earlier, child)) ? [] : child;
  });
  return withChildren(exceptions, children);
}

export function withoutIdleProperties(table: XmlElement): XmlElement {
  const given = childNamed(table, "w:tblPr");
  const hasStyle = !!childNamed(given, "w:tblStyle");
  const properties = given && withPlainLook(given, hasStyle);
  const inRow = (child: XmlElement): XmlElement =>
    child.name === "w:tblPrEx" ? withoutIdleExceptions(withPlainLook(child, hasStyle), properties) : child;
  const inTable = (child: XmlElement): XmlElement => {
    if (child === given) return properties as XmlElement;
    if (child.name === "w:tr") return withChildren(child, child.children.map(inRow));
    return /^w:(sdt|sdtContent|customXml)$/.test(child.name) ? withChildren(child, child.children.map(inTable)) : child;
  };
  return withChildren(table, table.children.map(inTable));
}
