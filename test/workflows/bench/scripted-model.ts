// Stands in for a model on loopback. It knows each task's solution, and says nothing of how well any model does.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { definitions, planOf } from "../../../src/workflows/bench/tasks/tasks.js";

/** The tool calls that solve a task through `laws mcp`, with the looking around that a model would do. */
export function callsFor(prompt, seed) {
  const { solution } = definitions.map(({ id }) => planOf(id, seed)).find(({ brief }) => prompt.includes(brief));
  if (!solution)
    return [
      ["find", { file: "input.docx", phrase: "written notice" }],
      ["decline", { reason: "There are several notice periods." }],
    ];
  const steps = solution.map((step, at) => [
    step.edits ? "edit" : "resolve",
    { file: at === 0 ? "input.docx" : "output.docx", output: "output.docx", ...step },
  ]);
  return [
    ["outline", { file: "input.docx" }],
    ["revisions", { file: "input.docx" }],
    ["find", { file: "input.docx", phrase: "days" }],
    ["read", { file: "input.docx", from: "p3", count: 10 }],
    ...steps,
    ["audit", { before: "input.docx", after: "output.docx" }],
  ];
}

/** `script` gives the calls for a prompt, or a status to fail with. A token is taken to be four characters. */
export async function scriptedModel(script) {
  const keys = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { messages } = JSON.parse(body);
    keys.push(request.headers.authorization);
    const calls = script(messages.find(({ role }) => role === "user").content);
    response.setHeader("content-type", "application/json");
    if (typeof calls === "number")
      return response.writeHead(calls).end(JSON.stringify({ error: { message: `Refused ${keys.at(-1)}` } }));
    const turn = messages.filter(({ role }) => role === "assistant").length;
    const [name, given] = calls[turn] ?? [];
    const tool_calls = name && [
      { id: `call${turn}`, type: "function", function: { name, arguments: JSON.stringify(given) } },
    ];
    const choice = {
      index: 0,
      message: { role: "assistant", content: name ? null : "Done.", tool_calls },
      finish_reason: name ? "tool_calls" : "stop",
    };
    response.end(
      JSON.stringify({
        choices: [choice],
        usage: { prompt_tokens: Math.ceil(body.length / 4), completion_tokens: 20 },
      }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { endpoint: `http://127.0.0.1:${server.address().port}/v1`, keys, close: () => server.close() };
}
