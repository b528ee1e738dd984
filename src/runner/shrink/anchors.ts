import { addressesOf, mapAddresses } from "../../base/protocol/edit-fields.js";
import type { Address, Edit } from "../../base/protocol/edits.js";
import type { Request } from "../../base/protocol/requests.js";
import type { Node } from "../../engines/ooxml/node.js";
import { wordNames } from "../../engines/ooxml/vocabulary.js";
import { glyphsOf } from "../../engines/reference/address.js";
import { resolveRequest } from "../../generators/programs/place-resolutions.js";
import { groupsIn } from "../../oracles/model/pending.js";
import { selectedBy } from "../../oracles/model/selection.js";
import type { View } from "../../oracles/view/view.js";
import { addressAt, suited } from "../play/eligible.js";
import { relocated, selectorKind } from "../play/relocate.js";
import { editsIn, mapEdits, mapRequests, requestsOf, type Scenario } from "../play/scenario.js";
import type { EditablePackage } from "./editable-package.js";

const blockContainers = wordNames("body tbl tr tc sdt sdtContent customXml");

function paragraphsOf(story: Node): Node[] {
  return story.descendants(({ name }) => blockContainers.has(name)).filter(({ name }) => name === "w:p");
}

function boxesOf(root: Node): Node[] {
  return root
    .descendants((node) => node.name !== "w:txbxContent" && !node.tag.endsWith(":Fallback"))
    .filter(({ name }) => name === "w:txbxContent");
}

interface Anchor {
  readonly at: Address;
  readonly root: Node;
  readonly story: Node;
  readonly paragraph: Node;
}

/** Holds the requests of a scenario to the nodes that they are about, while the document shrinks around them. */
export class Anchors {
  /** For each node with text of an anchored paragraph, the offset that each of its characters had at first. */
  readonly offsets = new Map<Node, readonly number[]>();
  private readonly anchors = new Map<Edit, readonly Anchor[]>();
  private readonly selecting = new Set<Request>();

  /** What is aimed at the work of an earlier step gets no anchor. It is found by its text when it is played. */
  constructor(
    private readonly editable: EditablePackage,
    private readonly scenario: Scenario,
    view: View,
  ) {
    for (const edit of editsIn(requestsOf(scenario))) {
      const found = relocated(view, edit);
      const anchors = found ? addressesOf(found).flatMap((at) => this.anchorAt(at) ?? []) : [];
      if (anchors.length === addressesOf(edit).length) this.anchors.set(edit, anchors);
    }
    const first = requestsOf(scenario)[0];
    if (first?.verb === "resolve" && selectedBy(view, first.select).size > 0) this.selecting.add(first);
  }

  /** The paragraphs that the edits are made in, and those that they need to follow. */
  get targets(): { own: Node[]; following: Node[] } {
    const all = [...this.anchors].flatMap(([edit, anchors]) => anchors.map((anchor) => [edit, anchor] as const));
    const following = all.flatMap(([{ kind }, { story, paragraph }]) => {
      if (!["join-paragraphs", "delete-paragraph", "move-paragraph"].includes(kind)) return [];
      const paragraphs = paragraphsOf(story);
      return paragraphs[paragraphs.indexOf(paragraph) + 1] ?? [];
    });
    return { own: all.map(([, { paragraph }]) => paragraph), following };
  }

  /** Whether a character of a node lies in the range of an edit. */
  isInRange(node: Node, index: number): boolean {
    const offset = this.offsets.get(node)?.[index] ?? -1;
    const holders = node.ancestors();
    return [...this.anchors.values()]
      .flat()
      .some(({ at, paragraph }) => at.start <= offset && offset < at.end && holders.includes(paragraph));
  }

  /** The scenario for the draft as it now stands, which `source` and `view` are made from. */
  scenarioOn(source: Uint8Array, view: View): Scenario | undefined {
    let isWhole = true;
    const lost = (): undefined => {
      isWhole = false;
    };
    const selected = mapRequests({ ...this.scenario, source }, (request) => {
      if (request.verb !== "resolve" || !this.selecting.has(request)) return request;
      const { decision, select } = request;
      const selection = selectedBy(view, select);
      const groups = groupsIn(view).filter((group) => group.some(({ revision }) => selection.has(revision)));
      if (groups.length === 0 && !("all" in select)) return lost();
      return resolveRequest(view, { decision, by: selectorKind(select) }, groups);
    });
    const scenario = mapEdits(selected, (edit) => {
      const addresses = this.anchors.get(edit)?.map((anchor) => this.addressOf(anchor, view));
      if (!addresses) return edit;
      if (addresses.includes(undefined)) return lost();
      return suited(
        view,
        mapAddresses(edit, () => addresses.shift() as Address),
      );
    });
    return isWhole ? scenario : undefined;
  }

  private anchorAt(at: Address): Anchor | undefined {
    const root = this.editable.root.children.find(({ tag }) => tag === at.part)?.elements[0];
    if (!root) return undefined;
    const whole = at.note ? root.elements.find((note) => note.get("id") === at.note) : root;
    const story = at.box === undefined ? whole : boxesOf(root)[at.box];
    const paragraph = story && paragraphsOf(story)[at.paragraph];
    if (!paragraph) return undefined;
    let offset = 0;
    for (const { node, characters } of glyphsOf(paragraph))
      this.offsets.set(
        node,
        characters.map(() => offset++),
      );
    return { at, root, story, paragraph };
  }

  private addressOf({ at, root, story, paragraph }: Anchor, view: View): Address | undefined {
    if (!this.editable.holds(paragraph)) return undefined;
    const left = glyphsOf(paragraph).flatMap(({ node }) => this.offsets.get(node) ?? []);
    const [start = 0, end = 0] = [at.start, at.end].map((edge) => left.filter((offset) => offset < edge).length);
    const box = at.box === undefined ? undefined : boxesOf(root).indexOf(story);
    return addressAt(view, { ...at, box, paragraph: paragraphsOf(story).indexOf(paragraph), start, end });
  }
}
