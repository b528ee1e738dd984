// A real redline as a task: make its pending changes again, on the document that rejecting them gives.
import { sha256 } from "../../../base/hash.js";
import { referenceEngine } from "../../../engines/reference/reference.js";
import { loadBoundaries } from "../../../oracles/boundaries/load.js";
import { Unreadable } from "../../../oracles/package/unreadable.js";
import { Reader } from "../../../oracles/reader.js";
import { isDeletion } from "../../../oracles/view/revision.js";
import { type Token, textOf } from "../../../oracles/view/token.js";
import { judgeEpisode } from "../../audit/episode.js";
import { formatText } from "../../audit/formats.js";
import { type Spot, whereIs } from "../../audit/places.js";
import type { Proposed } from "../../audit/proposed.js";
import { placeText } from "../../audit/sentences.js";
import { bullets } from "./plan.js";
import { briefOf, type Task } from "./task.js";

const reader = new Reader(loadBoundaries());

/** The last words before a spot, as they read with the pending deletions gone. */
function wordsBefore({ story: { tokens }, at }: Spot): string {
  let text = "";
  for (let back = at - 1; back > 0 && tokens[back]?.kind !== "mark" && text.length < 60; back--) {
    const token = tokens[back] as Token;
    if (!token.revisions.some(isDeletion)) text = textOf(token) + text;
  }
  return text.length > 60 ? `…${text.slice(-60)}` : text;
}

function requestFor({ change, spots }: Proposed): string {
  const pointOf = (spot: Spot | undefined): string => {
    const lead = spot && wordsBefore(spot);
    return `${placeText(spot ? whereIs(spot) : change)}${lead ? `, after “${lead}”` : ""}`;
  };
  const isMoved =
    (kind: string) =>
    ({ story, at }: Spot) =>
      story.tokens[at]?.revisions.some((each) => each.kind === kind);
  const { kind, deleted, inserted, about, formats = [] } = change;
  const what = {
    insertion: `insert “${inserted}”`,
    deletion: `delete “${deleted}”`,
    replacement: `replace “${deleted}” with “${inserted}”`,
    move: `move “${inserted}” to ${pointOf(spots.find(isMoved("moveTo")))}`,
    formatting: `give ${about.replaceAll("¶", "") ? `“${about}”` : "the paragraph, table or section"} this format: ${formats.map(({ property, to }) => formatText(property, to)).join(", ")}`,
    structure: "change the shape of the table, equation or content control",
    comment: `comment “${inserted}”`,
  }[kind];
  return `At ${pointOf(spots.find(isMoved("moveFrom")) ?? spots[0])}: ${what}.`.replaceAll("\n", "↵");
}

/** A text says why the file gives no task. */
export async function taskFromRedline(id: string, redline: Uint8Array): Promise<Task | string> {
  try {
    const original = reader.read(redline);
    if (original.revisionMarkup.length === 0) return "it has no pending change";
    const reply = await referenceEngine.resolve(redline, {
      verb: "resolve",
      decision: "reject",
      select: { all: true },
    });
    if (reply.status !== "ok") return reply.reason;
    const before = reader.read(reply.output);
    const { proposed, problems } = judgeEpisode(before, original, { allowResolve: [], ignoresFormatting: false });
    if (problems.some(({ topic }) => topic !== "authorship"))
      return "its changes cannot be told from what rejecting them leaves";
    const changes = proposed.filter(({ change }) => change.kind !== "comment");
    if (changes.length === 0) return "it proposes nothing";
    const conditions = [
      {
        level: "must",
        description: "Accepting gives the reviewers' text",
        sameAs: { file: "reference.docx", once: "accepted", ignore: "formatting" },
      },
    ];
    const gates = { formatVersion: 1, input: { sha256: sha256(before.bytes) }, conditions };
    const request = `Please make these changes. Paragraphs are counted with the new ones in, and ¶ ends one.\n\n${bullets(changes.map(requestFor))}`;
    return {
      id,
      inputs: { "input.docx": before.bytes, "brief.md": briefOf(request) },
      key: { "gates.json": Buffer.from(`${JSON.stringify(gates, null, 2)}\n`), "reference.docx": redline },
    };
  } catch (error) {
    if (error instanceof Unreadable) return error.message;
    throw error;
  }
}
