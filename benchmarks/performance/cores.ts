import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { medianMilliseconds } from "./timing.js";

const busywork = `
  const rows = Array.from({ length: 2000 }, (_, at) => ({ at, text: "clause " + at }));
  for (let turn = 0; turn < 2000; turn++) JSON.parse(JSON.stringify(rows));`;

/** What a second thread gains on this machine when the two have nothing in common. Hyperthreads give well under 2. */
export async function bestSpeedUp(): Promise<number> {
  const timeOf = (threads: number): Promise<number> =>
    medianMilliseconds(() =>
      Promise.all(Array.from({ length: threads }, () => once(new Worker(busywork, { eval: true }), "exit"))),
    );
  return (2 * (await timeOf(1))) / (await timeOf(2));
}
