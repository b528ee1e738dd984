import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../../../support/cli.js";
import { scratch, starterFolder } from "../../../support/files.js";
import { moody, small } from "../../../support/moody.js";
import { freePort, lacksRedis, rowsIn, startLaws, startRedis, startWorker, until } from "./support.js";

const alone = (flags, env = {}) => laws(["check", ...flags, "--out", join(scratch(), "run"), "--json"], { env }).json();

describe.skipIf(lacksRedis())("a queue", () => {
  it("gives the digest of the single run when one of two workers is killed midway, and leaves nothing behind", async () => {
    const { queue, ask } = await startRedis();
    const [victim, survivor] = await Promise.all([startWorker(queue), startWorker(queue)]);
    const out = join(scratch(), "run");
    const run = startLaws(["check", ...small(14), ...queue, "--out", out, "--json"]);
    const holders = () => ask("keys", "*:lock").split("\n").length;
    await until(() => rowsIn(out) >= 4 && holders() === 2);
    await victim.stop("SIGKILL");

    const { status, json } = await run.ended;
    expect([status, json().digest, rowsIn(out)]).toEqual([0, alone(small(14)).digest, 14]);
    await until(() => survivor.heard.stderr.includes("Left the run"));
    expect(ask("keys", "*")).toBe("");
    const stopped = await survivor.stop();
    expect([stopped.status, stopped.json()]).toMatchObject([0, { runs: 1, refused: 0 }]);
  });

  it("gets a lifecycle back from each worker that is stopped, and never gives it up", async () => {
    const { queue, ask } = await startRedis();
    const out = join(scratch(), "run");
    const run = startLaws(["check", ...small(1), ...moody, ...queue, "--out", out]);
    for (let stops = 0; stops < 4; stops++) {
      const worker = await startWorker([...queue, ...moody], { MOODS: "hangs" });
      await until(() => ask("keys", "*:lock") !== "");
      expect((await worker.stop()).status).toBe(0);
      expect(ask("keys", "*:lock")).toBe("");
    }
    await startWorker([...queue, ...moody]);
    expect([(await run.ended).status, existsSync(join(out, "quarantine.jsonl"))]).toEqual([0, false]);
  });

  it("carries documents and boundaries to a worker, and its findings back as cases that replay", async () => {
    const { queue, ask } = await startRedis();
    const home = scratch();
    const [source, boundaries, out] = ["lease.docx", "boundaries", "run"].map((name) => join(home, name));
    copyFileSync(join(starterFolder, "office-lease.docx"), source);
    const like = JSON.parse(readFileSync("boundaries/rsid.json", "utf8"));
    const rules = [{ rule: "drop-attribute", attributes: ["w:code"] }];
    const [a, b, other] = ['w:code="1"', "", 'w:w="9"'].map((more) => ({
      body: `<w:p/><w:sectPr><w:pgSz w:h="1" ${more}/></w:sectPr>`,
    }));
    const examples = { same: { a, b }, nearMiss: { a, b: other } };
    mkdirSync(boundaries);
    writeFileSync(join(boundaries, "paper.json"), JSON.stringify({ ...like, name: "paper", rules, examples }));
    const env = { MOODS: "signs pretends" };
    const flags = [...small(1).slice(2), "--corpus", source, "--boundaries", boundaries, ...moody];
    const expected = alone([...flags, "--no-shrink"], env);

    const run = startLaws(["check", ...flags, ...queue, "--out", out, "--json"], env);
    await until(() => ask("keys", "*:wait") !== "");
    rmSync(source);
    await startWorker([...queue, ...moody], env);
    const { status, json } = await run.ended;
    expect([status, json().digest]).toEqual([1, expected.digest]);
    expect(json().findings.map(({ law }) => law)).not.toContain("roundtrip");
    const [finding] = json().findings;
    expect(finding.size).toMatchObject({ rounds: 1, edits: 1 });
    expect(laws(["replay", join(out, finding.case), ...moody], { env }).status).toBe(1);
  });

  it("works over TLS, but not with a certificate that nobody vouches for", async () => {
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratch(), name));
    const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=queue -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
    const port = String(await freePort());
    await startRedis(
      "--tls-port",
      port,
      "--tls-cert-file",
      certificate,
      "--tls-key-file",
      key,
      "--tls-auth-clients",
      "no",
    );
    const queue = ["--queue", `rediss://127.0.0.1:${port}`];

    const wary = await startLaws(["worker", "--consumer", "none", ...queue]).ended;
    expect([wary.status, wary.stderr]).toEqual([2, expect.stringMatching(/Cannot reach the queue.*self.signed/)]);
    const env = { NODE_EXTRA_CA_CERTS: certificate };
    await startWorker(queue, env);
    const { status, json } = await startLaws(["check", ...small(2), ...queue, "--json"], env).ended;
    expect([status, json().digest]).toEqual([0, alone(small(2)).digest]);
  });

  it("is refused by a worker with another version of the engine, and goes on with the right one", async () => {
    const { queue } = await startRedis();
    const wrong = await startWorker([...queue, ...moody], { MOODY_VERSION: "2" });
    const out = join(scratch(), "run");
    const refused = await startLaws(["check", ...small(), ...moody, ...queue, "--out", out]).ended;
    expect([refused.status, rowsIn(out)]).toEqual([2, 0]);
    expect(refused.stderr).toContain("the run needs moody version 1, and the worker has moody version 2");

    await startWorker([...queue, ...moody]);
    expect((await startLaws(["check", "--resume", out, ...moody, ...queue]).ended).status).toBe(0);
    expect((await wrong.stop()).json().lifecycles).toBe(0);
  });

  it("puts into quarantine what a worker's machine could not play", async () => {
    const { queue } = await startRedis();
    await startWorker([...queue, ...moody], { MOODS: "fills-the-disk" });
    const out = join(scratch(), "run");
    const { status, json } = await startLaws(["check", ...small(), ...moody, ...queue, "--out", out, "--json"]).ended;
    expect([status, json().verdict, json().findings]).toEqual([2, "inconclusive", []]);
    expect(readFileSync(join(out, "quarantine.jsonl"), "utf8")).toContain("A worker could not play it");
  });

  it("ends a run that Redis has lost, and says how to go on", async () => {
    const { queue, ask } = await startRedis();
    const run = startLaws(["check", ...small(), ...queue]);
    await until(() => ask("keys", "*:wait") !== "");
    ask("flushall");
    expect(await run.ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/has lost the run.*--resume/) });
  });

  it("names a Redis that turns it away, without the password", async () => {
    const { port } = await startRedis("--requirepass", "right");
    for (const command of [
      ["worker", "--consumer", "none"],
      ["check", ...small()],
    ]) {
      const { status, stderr } = await startLaws([...command, "--queue", `redis://:s3cret@127.0.0.1:${port}`]).ended;
      expect([status, stderr]).toEqual([
        2,
        expect.stringContaining(`Cannot reach the queue redis://127.0.0.1:${port}`),
      ]);
      expect(stderr).not.toMatch(/s3cret|\n\s+at /);
    }
  });
});

it.each([
  [["worker"], "A worker needs a queue"],
  [["worker", "--queue", "localhost"], "not the address of a Redis"],
])("refuses laws %s", (args, message) => {
  expect(laws(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
