import type { Capabilities } from "../../base/protocol/capabilities.js";
import {
  basicEditKinds,
  type Edit,
  type EditableStory,
  type EditKind,
  editableStories,
  editKinds,
} from "../../base/protocol/edits.js";
import type { ApplyRequest, Decision, Selector } from "../../base/protocol/requests.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import { selectorByIds, selectWhere } from "../../oracles/model/selection.js";
import type { Document, Reader } from "../../oracles/reader.js";
import { comparingStep } from "./comparing.js";
import { describeEdit } from "./describe-edit.js";
import { plainDocument, revisionIds, spots } from "./plain-document.js";
import { editsAt, misplaced, preparationFor, preparer, spotsFor } from "./sample-edits.js";
import type { Step, Trial } from "./step.js";

export async function stepsFor(capabilities: Capabilities, reader: Reader): Promise<Step[]> {
  const { verbs, edits } = capabilities;
  const stories = editableStories.filter((story) => capabilities.stories.includes(story));
  const full = edits.every((kind) => kind.endsWith("-row")) ? stories : stories.slice(0, 1);
  const open = async (redlined: boolean): Promise<Document> =>
    reader.read(await plainDocument(stories, full, redlined, edits));
  const [clean, redlined] = [await open(false), await open(true)];
  const saving: Step = {
    name: "save",
    expects: "result",
    trials: [
      { asked: "save the document", input: clean, request: { verb: "save" } },
      { asked: "save the document, with changes pending", input: redlined, request: { verb: "save" } },
    ],
    otherwise: "take save out of verbs",
  };
  const prepared = await preparedInputs(edits, stories[0] ?? "body", reader);
  return [
    ...(verbs.includes("save") ? [saving] : []),
    ...(verbs.includes("apply") ? editingSteps({ ...capabilities, stories }, clean, prepared, full.length > 1) : []),
    ...(verbs.includes("resolve") ? resolvingSteps(capabilities, redlined) : []),
    ...(verbs.includes("compare") ? [await comparingStep(reader, clean, stories[0] ?? "body")] : []),
  ];
}

/** The reference engine puts in the comment, link or the like that an edit is about, where the story can hold it. */
async function preparedInputs(
  kinds: readonly EditKind[],
  story: EditableStory,
  reader: Reader,
): Promise<Map<EditKind, Document>> {
  const plain = reader.read(await plainDocument([story], [story], false, kinds));
  const inputs = new Map<EditKind, Document>();
  for (const kind of kinds) {
    const preparation = preparationFor(kind);
    if (!preparation) continue;
    const [edit] = editsAt(plain.view, story, preparation, spots.plain);
    const request = { mode: "direct", author: preparer, date: "2024-01-15T09:00:00Z" } as const;
    const reply = await referenceEngine.apply(plain.bytes, { verb: "apply", ...request, edits: [edit] });
    if (reply.status === "ok") inputs.set(kind, reader.read(reply.output));
  }
  return inputs;
}

function editingSteps(
  { edits, modes, stories, batch, dates }: Capabilities,
  plain: Document,
  prepared: ReadonlyMap<EditKind, Document>,
  isFull: boolean,
): Step[] {
  const kinds = editKinds.filter((kind) => edits.includes(kind) && (!preparationFor(kind) || prepared.has(kind)));
  const inputFor = (kind: EditKind): Document => prepared.get(kind) ?? plain;
  const [home, ...otherStories] = stories;
  const usualMode = modes.includes("tracked") ? "tracked" : modes[0];
  // One kind serves for the steps that are about something else.
  const usual = ["replace-text" as const, ...kinds].find((kind) => kinds.includes(kind));
  if (!home || !usualMode || !usual) return [];

  const trial = (list: Edit[], mode: ApplyRequest["mode"] = usualMode): Trial => ({
    asked: list.map(describeEdit).join(", and "),
    input: inputFor((list[0] as Edit).kind),
    request: { verb: "apply", mode, author: "Cleo Park", date: "2025-03-04T10:30:00Z", edits: list },
  });
  const formsOf = (kind: EditKind): Edit[] =>
    spotsFor(kind).flatMap((spot) => editsAt(inputFor(kind).view, home, kind, spot));
  const step = (name: string, trials: Trial[], otherwise: string, expects: Step["expects"] = "result"): Step => ({
    name,
    expects,
    trials,
    otherwise,
  });

  const steps = [...new Set(modes)].flatMap((mode) =>
    kinds.map((kind) =>
      step(
        `${kind}, ${mode}`,
        formsOf(kind).map((edit) => trial([edit], mode)),
        `take ${kind} out of edits${modes.length > 1 ? `, or ${mode} out of modes` : ""}`,
      ),
    ),
  );
  const impossible = (edit: Edit): Step => step("impossible edit", [trial([misplaced(edit)])], "", "refusal");
  // The later kinds need more room than the other stories and a batch have here.
  if (!basicEditKinds.includes(usual)) return [...steps, impossible(formsOf(usual)[0] as Edit)];

  const [one, other] = (usual.endsWith("-row") ? [spots.firstRow, spots.lastRow] : [spots.plain, spots.afterEmoji]).map(
    (spot) => editsAt(plain.view, home, usual, spot)[0],
  ) as [Edit, Edit];
  for (const story of otherStories) {
    if ((story === "comment" || story === "text-box") && !/-(text|run)$/.test(usual)) continue;
    const [edit] = editsAt(plain.view, story, usual, isFull ? spotsFor(usual)[0] : spots.short);
    steps.push(step(`story ${story}`, [trial([edit])], `take ${story} out of stories`));
  }
  if (dates && usualMode === "tracked")
    steps.push(step("dates", [trial([one])], "declare dates: false", "dated-result"));
  if (batch) {
    const noBatch = "declare batch: false";
    steps.push(step("batch", [trial([one, other])], noBatch));
    steps.push(step("batch, half impossible", [trial([one, misplaced(other)])], noBatch, "refusal"));
  }
  return [...steps, impossible(one)];
}

function resolvingSteps({ selectors, resolveUnit }: Capabilities, input: Document): Step[] {
  const { replaced, replacing, lone } = revisionIds;
  const byIds = (...ids: string[]): [string, Selector] => [
    `the revision${ids.length > 1 ? "s" : ""} with w:id ${ids.join(" and ")}`,
    selectorByIds(
      input.view,
      selectWhere(input.view, ({ id = "" }) => ids.includes(id)),
    ),
  ];
  const trial = (decision: Decision, [what, select]: [string, Selector]): Trial => ({
    asked: `${decision} ${what}`,
    input,
    request: { verb: "resolve", decision, select },
  });
  const selections: Record<Capabilities["selectors"][number], [string, Selector][]> = {
    all: [["everything", { all: true }]],
    authors: [["Ann's changes, and leave Bob's", { authors: ["Ann"] }]],
    revisions: [byIds(lone), byIds(replaced, replacing)],
  };
  const steps = [...new Set(selectors)].flatMap((selector) =>
    (["accept", "reject"] as const).map(
      (decision): Step => ({
        name: `${decision} ${selector}`,
        expects: "result",
        trials: selections[selector].map((selection) => trial(decision, selection)),
        otherwise: `take ${selector} out of selectors`,
      }),
    ),
  );
  if (!selectors.includes("revisions")) return steps;

  if (resolveUnit === "revision") {
    const trials = [trial("accept", byIds(replacing))];
    steps.push({
      name: "half a replacement",
      expects: "result",
      trials,
      otherwise: 'declare resolveUnit: "replacement"',
    });
  }
  const part = input.view.parts[0]?.name ?? "";
  const revisions = [{ id: "999", kind: "ins", author: "Nobody", story: "body", part, text: "words that are nowhere" }];
  const unknown = trial("accept", ["a revision that is not there", { revisions }]);
  return [...steps, { name: "impossible selection", expects: "refusal", trials: [unknown], otherwise: "" }];
}
