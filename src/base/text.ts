/** Text from a document or a file name, made unable to move the cursor, recolour or reorder a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON that is as safe to print as `printable` text, and parses to the same value. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).split("\n").map(printable).join("\n");
}

export function number(value: number): string {
  return value.toLocaleString("en-US");
}

export function counted(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  return whole < 3600
    ? `${Math.floor(whole / 60)} min ${whole % 60} s`
    : `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

function isFigure(cell: string | number | undefined): boolean {
  return typeof cell === "number" || /^([\d.]+%|–)$/.test(cell ?? "");
}

/** Columns of numbers are set to the right. The first row is the heading. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? number(cell) : printable(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    isFigure(rows[1]?.[column]) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

/** `label  a 3, b 2`, wrapped under the first item. */
export function tally(label: string, counts: Readonly<Record<string, number>>): string[] {
  const lines: string[] = [];
  for (const [name, value] of Object.entries(counts)) {
    const item = `${printable(name)} ${number(value)}`;
    const last = lines.pop();
    if (last === undefined) lines.push(label.padEnd(12) + item);
    else if (last.length + item.length < 98) lines.push(`${last}, ${item}`);
    else lines.push(`${last},`, " ".repeat(12) + item);
  }
  return lines;
}

export function clipped(text: string, room: number): string {
  return text.length > room ? `${text.slice(0, room - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function percent(part: number, whole: number): string {
  return `${(whole > 0 ? (100 * part) / whole : 0).toFixed(1)}%`;
}

/** Prose that someone wrapped by hand, for a line of a report. */
export function inOneLine(text: string): string {
  return text.trim().replace(/\s*[\r\n]\s*/g, " ");
}
