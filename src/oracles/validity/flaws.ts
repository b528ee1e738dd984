import type { XmlElement } from "../package/nodes.js";
import type { DefectRule, Flaw } from "./defects.js";

/** `weight` adds to the defect's extent. A text stands for what the copies of one defect share, and counts once. */
export type Report = (rule: DefectRule, subject: string, message: string, weight?: number | string) => void;

/** Gathers the flaws of one part, each kind once, with the place where it first shows. */
export class Flaws {
  readonly found: Flaw[] = [];
  /** From the root to the element that is being looked at. */
  readonly trail: XmlElement[] = [];
  readonly flawed = new Set<XmlElement | undefined>();
  count = 0;
  private readonly kinds = new Map<string, { extent: number }>();
  private readonly copies = new Set<string>();

  readonly report: Report = (rule, subject, message, weight = 1) => {
    this.count++;
    this.flawed.add(this.trail.at(-1));
    const kind = `${rule} ${subject}`;
    if (!this.kinds.has(kind)) {
      const trail = [...this.trail];
      const flaw = { rule, subject, message, extent: 0, place: () => placeOf(trail) };
      this.found.push(flaw);
      this.kinds.set(kind, flaw);
    }
    const flaw = this.kinds.get(kind) as { extent: number };
    if (typeof weight === "number") flaw.extent += weight;
    else if (!this.copies.has(`${kind} ${weight}`)) flaw.extent++;
    this.copies.add(`${kind} ${weight}`);
  };
}

const counted: Readonly<Record<string, string>> = {
  "w:tbl": "table",
  "w:tr": "row",
  "w:tc": "cell",
  "w:p": "paragraph",
  "w:footnote": "footnote",
  "w:endnote": "endnote",
  "w:comment": "comment",
  "w:style": "style",
  "w:abstractNum": "list definition",
  "w:num": "list",
  "w:lvl": "level",
};

/** As in `table 1 › row 2 › cell 1 › paragraph 1`. Each is counted among its like, looking through controls. */
function placeOf(trail: readonly XmlElement[]): string[] {
  const place: string[] = [];
  let holder = trail[0] as XmlElement;
  for (const element of trail.slice(1)) {
    const label = counted[element.name];
    if (element.name === "w:txbxContent") place.push("text box");
    else if (!label) continue;
    else if (label === "style") place.push(`style ${element.attributes["w:styleId"]}`);
    else place.push(`${label} ${likeOf(holder, element.name).indexOf(element) + 1}`);
    holder = element;
  }
  return place;
}

function likeOf({ children }: XmlElement, name: string): XmlElement[] {
  return children.flatMap((child) => {
    const isSeparator = /note$/.test(child.name) && (child.attributes["w:type"] ?? "normal") !== "normal";
    if (child.name === name) return isSeparator ? [] : [child];
    return child.name in counted ? [] : likeOf(child, name);
  });
}

/** The place of the first element for which `isIt` holds. */
export function placeWhere(root: XmlElement | undefined, isIt: (element: XmlElement) => boolean): string[] {
  const trail: XmlElement[] = [];
  const search = (element: XmlElement): boolean => {
    trail.push(element);
    if (isIt(element) || element.children.some(search)) return true;
    trail.pop();
    return false;
  };
  return root && search(root) ? placeOf(trail) : [];
}
