import type { Node } from "../../engines/ooxml/node.js";
import { Anchors } from "./anchors.js";
import { endsInParagraph, isHollow } from "./cuts.js";
import { EditablePackage } from "./editable-package.js";
import { dropMost } from "./partition.js";
import { References } from "./references.js";
import type { Search } from "./search.js";

/** The best case's document, open for cutting. Each cut is tidied into a valid document, and kept if the case holds. */
export class DocumentReducer {
  readonly editable: EditablePackage;
  readonly anchors: Anchors;
  readonly references: References;
  private readonly containers: Node[];
  private readonly stories: Node[];

  constructor(readonly search: Search) {
    const { scenario, context } = search;
    this.editable = new EditablePackage(scenario.source);
    this.anchors = new Anchors(this.editable, scenario, context.reader.read(scenario.source).view);
    this.references = new References(this.editable);
    const nodes = this.editable.root.descendants();
    this.containers = nodes.filter((node) => isHollow(node) === false);
    this.stories = nodes.filter(endsInParagraph);
  }

  async tryCut(cut: () => void): Promise<boolean> {
    const { editable, search } = this;
    search.checkTime();
    cut();
    this.tidy();
    const source = await editable.pack();
    const view = search.read(source)?.view;
    const scenario = view && this.anchors.scenarioOn(source, view);
    const isKept = scenario !== undefined && (await search.offer(scenario));
    if (isKept) editable.keep();
    else editable.undo();
    return isKept;
  }

  async cutMost<Item>(items: readonly Item[], cut: (items: readonly Item[]) => void): Promise<void> {
    await dropMost(items, (some) => this.tryCut(() => cut(some)));
  }

  /** Nodes that an earlier cut took along cost no try. */
  async removeMost(nodes: readonly Node[]): Promise<void> {
    const { editable } = this;
    const present = (some: readonly Node[]): Node[] => some.filter((node) => editable.holds(node));
    await dropMost(
      present(nodes),
      async (some) => present(some).length === 0 || this.tryCut(() => editable.remove(present(some))),
    );
  }

  private tidy(): void {
    const { editable } = this;
    for (let changed = true; changed; ) {
      const hollow = this.containers.filter((node) => editable.holds(node) && isHollow(node));
      editable.remove(hollow);
      changed = this.references.removeLoose() || hollow.length > 0;
    }
    for (const story of this.stories.filter((node) => editable.holds(node) && !endsInParagraph(node))) {
      const end = story.child("w:sectPr")?.index ?? story.children.length;
      editable.setChildren(story, story.children.toSpliced(end, 0, story.create("p")));
    }
  }
}
