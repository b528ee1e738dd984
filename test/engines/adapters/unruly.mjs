// An adapter that saves by copying, and misbehaves as told: unruly.mjs HOW [PID_FILE]
// A document that starts with "calm" is always saved well.
import { spawn, spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [how, pidFile] = process.argv.slice(2);
const note = (pid) => pidFile && appendFileSync(pidFile, `${pid}\n`);
const say = (reply) => console.log(JSON.stringify(reply));
const hoard = [];
const take = (megabytes) => hoard.push(Buffer.alloc(megabytes * 2 ** 20, 1));
const descendant = (code, options) =>
  note(spawn(process.execPath, ["-e", `${code}; setInterval(() => {}, 1000)`], options).pid);
const save = ({ id, input, output }) => {
  copyFileSync(input, output);
  say({ id, status: "ok" });
};

const onHello = {
  "dies at once": () => {
    console.error("No module named engine");
    process.exit(1);
  },
  mute: () => {},
  banner: () => console.log("Engine 2.0 ready"),
  boasts: ({ id }) => say({ id, status: "ok", name: "unruly", version: "1", capabilities: { verbs: ["fly"] } }),
};

const onCall = {
  crashes: () => {
    console.error("about to fall");
    process.exit(3);
  },
  hangs: () => {
    descendant("", { detached: true, stdio: "inherit" });
    for (;;);
  },
  "eats memory": () => setInterval(() => hoard.length < 12 && take(50), 10),
  "feeds a child": () => descendant("globalThis.kept = Buffer.alloc(400 * 2 ** 20, 1)", { stdio: "ignore" }),
  leaks: (request) => {
    take(40);
    setTimeout(() => save(request), 150);
  },
  dawdles: (request) => setTimeout(() => setTimeout(() => save(request), 300), 300),
  lingers: (request) => {
    descendant("", { detached: true, stdio: "ignore" });
    process.on("SIGTERM", () => {});
    save(request);
  },
  "starts a daemon": (request) => {
    note(Number(spawnSync("sh", ["-c", "setsid sleep 300 >/dev/null 2>&1 & echo $!"], { encoding: "utf8" }).stdout));
    save(request);
  },
  "prints rubbish": () => console.log("Loading document..."),
  "prints a number": () => console.log(42),
  "prints without end": () => process.stdout.write("x".repeat(5 * 2 ** 20)),
  "prints blank lines": (request) => {
    console.log("\r\n");
    save(request);
  },
  "wrong id": () => say({ id: 0, status: "ok" }),
  "bad status": ({ id }) => say({ id, status: "done" }),
  "replies twice": ({ id }) => console.log(`${JSON.stringify({ id, status: "refused" })}\n`.repeat(2)),
  "changes its input": (request) => {
    copyFileSync(request.input, request.output);
    appendFileSync(request.input, "!");
    say({ id: request.id, status: "ok" });
  },
  "removes its input": ({ id, input }) => {
    rmSync(input);
    say({ id, status: "refused", reason: "gone" });
  },
  "writes no output": ({ id }) => say({ id, status: "ok" }),
  "writes a folder": ({ id, output }) => {
    mkdirSync(output);
    say({ id, status: "ok" });
  },
  "refuses after writing": ({ id, input, output }) => {
    writeFileSync(output, "half");
    say({ id, status: "refused", reason: `cannot open ${input}` });
  },
  refuses: ({ id }) => say({ id, status: "refused", reason: "not today" }),
};

note(process.pid);
const capabilities =
  how === "refuses"
    ? { verbs: ["save", "apply", "resolve"], edits: ["replace-text", "insert-text"] }
    : { verbs: ["save"] };
const hello = ({ id }) => say({ id, status: "ok", name: "unruly", version: "1", capabilities });
createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  if (request.verb === "hello") (onHello[how] ?? hello)(request);
  else (readFileSync(request.input, "latin1").startsWith("calm") ? save : onCall[how])(request);
});
