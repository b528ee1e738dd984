import { allOf, held, type Law, violated } from "./law.js";

/** An error message less its quoted text, paths and numbers, so that one exception is one finding. */
function gist(reason: string): string {
  return (reason.split("\n")[0] ?? "").replace(/(["'`]).*?\1|\S*[/\\]\S*|\d+/g, "…").slice(0, 80);
}

export const totality: Law = {
  id: "totality",
  statement: "The engine does not crash, throw or hang, and leaves its input alone.",
  check: ({ steps }) =>
    allOf(
      steps.map((step) => {
        const { reply, inputChanged } = step;
        if (reply.status === "error")
          return violated(step, { signature: gist(reply.reason), path: [], a: "a reply", b: reply.reason });
        return inputChanged && reply.status === "ok"
          ? violated(step, { signature: "input changed", path: [], a: "the input untouched", b: "other bytes" })
          : held;
      }),
      "the engine was not called",
    ),
};
