import { counted, number, table } from "../../base/text.js";
import type { RoundTrip } from "../../runner/play/round-trip.js";

export interface Funnel {
  readonly verdict: "held" | "violated" | "inconclusive";
  /** Each stage counts those of the stage before that passed it. `loads` is null without LibreOffice. */
  readonly funnel: Record<"documents" | "opened" | "saved" | "sameView" | "valid", number> & { loads: number | null };
  /** The engine said no, or threw: the user would know. */
  readonly loud: { readonly refused: number; readonly failed: number };
  /** The engine said ok, and the file is not what it was. One file can be damaged in several ways. */
  readonly silent: Record<"damaged" | "changed" | "invalid" | "unloaded", number>;
  readonly unread: number;
  /** Every document that did not pass all stages. */
  readonly documents: readonly RoundTrip[];
}

export function funnelOf(trips: readonly RoundTrip[], hasConsumer: boolean): Funnel {
  const having = (...fields: (keyof RoundTrip)[]): number =>
    trips.filter((trip) => fields.some((field) => field in trip)).length;
  const passing = (...fields: (keyof RoundTrip)[]): number => trips.length - having("unread", ...fields);
  const damaged = having("changed", "invalid", "unloaded");
  const saved = passing("refused", "failed");
  const loads = passing("refused", "failed", "changed", "invalid", "unloaded", "excused");
  return {
    verdict: damaged + having("failed") > 0 ? "violated" : saved > 0 ? "held" : "inconclusive",
    funnel: {
      documents: passing(),
      opened: passing("refused"),
      saved,
      sameView: passing("refused", "failed", "changed"),
      valid: passing("refused", "failed", "changed", "invalid"),
      loads: hasConsumer ? loads : null,
    },
    loud: { refused: having("refused"), failed: having("failed") },
    silent: { damaged, changed: having("changed"), invalid: having("invalid"), unloaded: having("unloaded") },
    unread: having("unread"),
    documents: trips.filter((trip) => Object.keys(trip).length > 1),
  };
}

const shown = 30;

export function funnelReport({ verdict, funnel, loud, silent, unread, documents }: Funnel, engine: string): string[] {
  const problems = documents.flatMap(({ file, ...stages }) =>
    Object.entries(stages).map(([stage, why]) => `${file}: ${stage}: ${why.split("\n")[0]}`),
  );
  return [
    ...problems.slice(0, shown),
    ...(problems.length > shown ? [`… and ${number(problems.length - shown)} more, which --json gives`] : []),
    "",
    ...table([
      ["stage", "documents"],
      ["given", funnel.documents],
      ["opened", funnel.opened],
      ["saved", funnel.saved],
      ["same view", funnel.sameView],
      ["valid", funnel.valid],
      ["loads", funnel.loads ?? "not tried"],
    ]),
    "",
    `Loud: ${number(loud.refused)} refused, ${number(loud.failed)} failed.`,
    `Silent: ${number(silent.damaged)} damaged (${number(silent.changed)} changed, ${number(silent.invalid)} invalid, ${number(silent.unloaded)} not loaded).`,
    ...(unread > 0 ? [`${counted(unread, "file")} could not be read by docx-laws, and went to no engine.`] : []),
    `${verdict.toUpperCase()}: ${engine}`,
  ];
}
