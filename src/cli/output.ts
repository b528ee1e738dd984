import { printable, printableJson } from "../base/text.js";

export const exitCodes = { yes: 0, no: 1, noVerdict: 2 } as const;
export const exitCodeOf = { held: exitCodes.yes, violated: exitCodes.no, inconclusive: exitCodes.noVerdict };

/** With `--json`, standard output is the value and nothing else. */
export function finish(json: boolean | undefined, value: object, lines: readonly string[], exitCode: number): void {
  process.stdout.write(
    json ? `${printableJson({ formatVersion: 1, ...value })}\n` : `${lines.map(printable).join("\n")}\n`,
  );
  process.exitCode = exitCode;
}

export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}
