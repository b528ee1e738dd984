/** A frame of docx-laws, of Node, or of the loader that runs a TypeScript adapter. */
const notTheEngines = /^\s+at .*(dist[\\/]engines[\\/]adapters[\\/]|\(node:| node:|node_modules[\\/]tsx[\\/])/;

/** What an engine wrote to standard error, less the frames of a stack trace that are not its own. */
export function engineLines(stderr: string): string[] {
  return stderr
    .replace(/^ +File ".*laws_protocol\.py".*\n( {4}.*\n)*/gm, "")
    .trimEnd()
    .split(/\r?\n/)
    .filter((line) => !notTheEngines.test(line));
}

const most = 8;

/** Python gives the innermost frame last, and JavaScript and .NET give it first. */
export function lastLines(stderr: string): string[] {
  const lines = engineLines(stderr);
  const isFrame = (line = ""): boolean => /^\s+at /.test(line);
  const trace = lines.findLastIndex((line, at) => !isFrame(line) && isFrame(lines[at + 1]));
  const from = trace < 0 ? lines.length - most : Math.min(trace, lines.length - most);
  return lines.slice(Math.max(0, from)).slice(0, most);
}
