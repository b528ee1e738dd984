import { duration, number, printable } from "../base/text.js";

const barWidth = 24;

/** A bar on a terminal, and a plain line now and then elsewhere. */
export class Progress {
  private readonly started = performance.now();
  /** The estimate leaves out the time before the first item, which is mostly start-up. */
  private first: { at: number; done: number } | undefined;
  private lastShown = this.started;

  constructor(
    private readonly unit: string,
    private readonly timeLimitMs: number = Infinity,
    private readonly stream: NodeJS.WriteStream = process.stderr,
  ) {}

  update(done: number, total: number | undefined, remark: string): void {
    const now = performance.now();
    this.first ??= { at: now, done };
    if (now - this.lastShown < (this.stream.isTTY ? 100 : 10_000) && done !== total) return;
    this.lastShown = now;

    const elapsed = now - this.started;
    const perItem = done > this.first.done ? (now - this.first.at) / (done - this.first.done) : Infinity;
    const left =
      done === total
        ? 0
        : Math.min(total === undefined ? Infinity : (total - done) * perItem, Math.max(0, this.timeLimitMs - elapsed));
    const pieces = [
      `${number(done)}${total === undefined ? "" : `/${number(total)}`} ${this.unit}`,
      remark,
      left > 0 && left < Infinity && `about ${duration(left / 1000)} left`,
    ];
    const line = printable(pieces.filter(Boolean).join(", "));
    if (!this.stream.isTTY) {
      this.stream.write(`${line}\n`);
      return;
    }
    const filled = Math.round(barWidth * Math.min(1, Math.max(done / (total ?? Infinity), elapsed / this.timeLimitMs)));
    const bar = `${"█".repeat(filled)}${"░".repeat(barWidth - filled)} ${line}`;
    this.stream.write(`\r\u001b[K${bar.slice(0, (this.stream.columns || 80) - 1)}`);
  }

  end(): void {
    if (this.stream.isTTY) this.stream.write("\r\u001b[K");
  }
}
