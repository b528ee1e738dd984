import type { Node } from "../../engines/ooxml/node.js";
import { Anchors } from "./anchors.js";
import { endsInParagraph, isHollow } from "./cuts.js";
import { Draft } from "./draft.js";
import { dropMost } from "./partition.js";
import type { Search } from "./search.js";
import { Ties } from "./ties.js";

/** The best case's document, open for cutting. Each cut is tidied into a valid document, and kept if the case holds. */
export class Workbench {
  readonly draft: Draft;
  readonly anchors: Anchors;
  readonly ties: Ties;
  private readonly containers: Node[];
  private readonly stories: Node[];

  constructor(readonly search: Search) {
    const { scenario, players } = search;
    this.draft = new Draft(scenario.source);
    this.anchors = new Anchors(this.draft, scenario, players.reader.read(scenario.source).view);
    this.ties = new Ties(this.draft);
    const nodes = this.draft.root.descendants();
    this.containers = nodes.filter((node) => isHollow(node) === false);
    this.stories = nodes.filter(endsInParagraph);
  }

  async tryCut(cut: () => void): Promise<boolean> {
    const { draft, search } = this;
    search.checkTime();
    cut();
    this.tidy();
    const source = await draft.pack();
    const view = search.read(source)?.view;
    const scenario = view && this.anchors.scenarioOn(source, view);
    const isKept = scenario !== undefined && (await search.offer(scenario));
    if (isKept) draft.keep();
    else draft.undo();
    return isKept;
  }

  async cutMost<Item>(items: readonly Item[], cut: (items: readonly Item[]) => void): Promise<void> {
    await dropMost(items, (some) => this.tryCut(() => cut(some)));
  }

  /** Nodes that an earlier cut took along cost no try. */
  async removeMost(nodes: readonly Node[]): Promise<void> {
    const { draft } = this;
    const present = (some: readonly Node[]): Node[] => some.filter((node) => draft.holds(node));
    await dropMost(
      present(nodes),
      async (some) => present(some).length === 0 || this.tryCut(() => draft.remove(present(some))),
    );
  }

  private tidy(): void {
    const { draft } = this;
    for (let changed = true; changed; ) {
      const hollow = this.containers.filter((node) => draft.holds(node) && isHollow(node));
      draft.remove(hollow);
      changed = this.ties.removeLoose() || hollow.length > 0;
    }
    for (const story of this.stories.filter((node) => draft.holds(node) && !endsInParagraph(node))) {
      const end = story.child("w:sectPr")?.index ?? story.children.length;
      draft.setChildren(story, story.children.toSpliced(end, 0, story.create("p")));
    }
  }
}
