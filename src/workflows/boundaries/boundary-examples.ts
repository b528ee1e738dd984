import { packInline } from "../../generators/corpus/inline.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import type { Difference } from "../../oracles/diff/difference.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { Reader } from "../../oracles/reader.js";

/**
 * What is wrong with a boundary's examples, in sentences. They are tried with all the others in force, so a
 * boundary that swallows another's near miss shows too.
 */
export async function exampleProblems(boundary: Boundary, all: readonly Boundary[]): Promise<string[]> {
  const { scope, examples } = boundary;
  const compare = async (
    { a, b }: Boundary["examples"]["same"],
    inForce: readonly Boundary[],
  ): Promise<Difference | undefined> => {
    const reader = new Reader(inForce, scope === "everywhere" ? {} : { [scope]: examples.scopeAuthor });
    return firstDifference(reader.read(await packInline(a)).view, reader.read(await packInline(b)).view, "exact");
  };
  try {
    const left = await compare(examples.same, all);
    const isNeeded = await compare(
      examples.same,
      all.filter((other) => other !== boundary),
    );
    const staysApart = await compare(examples.nearMiss, all);
    return [
      left && `its "same" pair still differs at ${left.path.join(" › ")}: ${left.a} against ${left.b}`,
      !isNeeded && 'its "same" pair is the same without it, and so shows nothing',
      !staysApart && 'its "nearMiss" pair is equated, so this boundary or another is too wide',
    ].filter((problem) => typeof problem === "string");
  } catch (error) {
    if (error instanceof Unreadable) return [`an example cannot be read: ${error.message}`];
    throw error;
  }
}
