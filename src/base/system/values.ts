// Numbers and times as a flag or a config file gives them.
import { z } from "zod";

const millisecondsIn = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export function numberThat(expected: string, test: (value: number) => boolean): z.ZodType<number> {
  const error = `expected ${expected}`;
  return z
    .union(
      [
        z.number(),
        z
          .string()
          .regex(/^\d*\.?\d+$/, error)
          .transform(Number),
      ],
      { error },
    )
    .refine(test, error);
}

export function wholeNumber(least: number, most: number): z.ZodType<number> {
  return numberThat(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );
}

export const duration = z
  .string()
  .regex(/^(?=.*[1-9])\d*\.?\d+(ms|s|m|h)$/, "expected a time such as 90s, 10m or 2h")
  .transform(
    (time) => Number.parseFloat(time) * millisecondsIn[time.replace(/[\d.]/g, "") as keyof typeof millisecondsIn],
  );
