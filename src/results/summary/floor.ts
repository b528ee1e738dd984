import { existsSync } from "node:fs";
import type { z } from "zod";
import { readDataFile } from "../../base/system/data-file.js";
import { shipped } from "../../base/system/locations.js";
import { percent } from "../../base/text.js";
import type { Floor, Summary, tally } from "./format.js";
import { floorSchema } from "./format.js";

export const floorPath = shipped("reports", "floor.json");

/** The controls' figures from the run of the scoreboard. */
export function floorOf(): Floor | undefined {
  return existsSync(floorPath) ? readDataFile(floorPath, floorSchema, "docs/concepts/verdicts.md") : undefined;
}

export const floorCaption =
  "The floor is the share of rounds that held for engines that do nothing right. See docs/concepts/verdicts.md.";

export function heldShare({ held, violated }: z.infer<typeof tally> = { held: 0, violated: 0 }): string {
  return held + violated > 0 ? percent(held, held + violated) : "–";
}

/** An engine's share of rounds that held, and then each control's. */
export function besideFloor({ laws, floor }: Summary): { headings: string[]; cellsOf: (law: string) => string[] } {
  const controls = Object.entries(floor?.controls ?? {});
  return {
    headings: ["share held", ...controls.map(([name]) => `floor: ${name.replace("control-", "")}`)],
    cellsOf: (law) => [heldShare(laws[law]), ...controls.map(([, figures]) => heldShare(figures[law]))],
  };
}
