import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { writeAtomically } from "../../../src/base/system/files.js";
import { InputError } from "../../../src/base/system/input-error.js";
import {
  type FetchOptions,
  type FetchProgress,
  type FetchResult,
  fetchWild,
} from "../../../src/generators/corpus/fetch.js";
import { fetchedWild } from "../../../src/generators/corpus/wild-cache.js";
import { readWildLock, type WildDocument } from "../../../src/generators/corpus/wild-lock.js";
import { sourceOf } from "../../../src/generators/corpus/wild-source.js";

const content = Buffer.from(Array.from({ length: 500 }, (_, index) => `Clause ${index}.`).join(" "));
const commit = "a".repeat(40);
const entry = (file: string): WildDocument => ({
  file,
  repository: "acme/forms",
  commit,
  path: `R&D #1/${file}`,
  sha256: createHash("sha256").update(content).digest("hex"),
  bytes: content.length,
  licence: "MIT",
});
const many = Array.from({ length: 40 }, (_, index) => entry(`${index}.docx`));

let root: string;
let into: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "fetch-"));
  into = join(root, "cache");
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function lockOf(documents: WildDocument[]): string {
  writeAtomically(join(root, "lock.json"), JSON.stringify({ formatVersion: 1, documents }));
  return join(root, "lock.json");
}

/** Every fetch here names a mirror, so none can reach the default host. */
function fetchFrom(mirror: string, documents = [entry("nda.docx")], options: FetchOptions = {}): Promise<FetchResult> {
  return fetchWild({ patience: { backoffMs: 1 }, into, ...options, lock: lockOf(documents), mirror });
}

type Handler = (request: IncomingMessage, response: ServerResponse, count: number) => unknown;

async function serve(handler: Handler): Promise<{ url: string; ranges: (string | undefined)[] }> {
  const ranges: (string | undefined)[] = [];
  const server = createServer((request, response) => handler(request, response, ranges.push(request.headers.range)));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, ranges };
}

function honourRange(request: IncomingMessage, response: ServerResponse): void {
  const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
  if (start >= content.length) response.writeHead(416).end();
  else if (start === 0) response.end(content);
  else
    response
      .writeHead(206, { "content-range": `bytes ${start}-${content.length - 1}/${content.length}` })
      .end(content.subarray(start));
}

function expectFetched(result: FetchResult): void {
  expect(result).toEqual({ folder: into, fetched: 1, present: 0, failed: [] });
  expect(readdirSync(into)).toEqual(["nda.docx"]);
  expect(readFileSync(join(into, "nda.docx"))).toEqual(content);
}

describe("fetching the wild corpus", () => {
  describe.each(["nda.docx", "wild/nda.docx", `acme/forms/${commit}/R&D #1/nda.docx`])("laid out as %s", (path) => {
    it("reads a folder", async () => {
      writeAtomically(join(root, "mirror", path), content);
      expectFetched(await fetchFrom(join(root, "mirror")));
    });

    it("reads a server", async () => {
      const { url } = await serve((request, response) =>
        decodeURIComponent(request.url ?? "") === `/base/${path}`
          ? response.end(content)
          : response.writeHead(404).end(),
      );
      expectFetched(await fetchFrom(`${url}/base/`));
    });
  });

  it("spells the default address from repository, commit and path", () => {
    expect(sourceOf(undefined).placesOf(entry("nda.docx"))).toEqual([
      `https://raw.githubusercontent.com/acme/forms/${commit}/R%26D%20%231/nda.docx`,
    ]);
  });

  it("skips sound files, replaces damaged ones and reports each", async () => {
    writeAtomically(join(into, "0.docx"), content);
    writeAtomically(join(into, "1.docx"), "damaged");
    const { url, ranges } = await serve(honourRange);
    const progress: FetchProgress[] = [];
    const result = await fetchFrom(url, many, { onProgress: (step) => progress.push(step) });
    expect(result).toMatchObject({ fetched: 39, present: 1, failed: [] });
    expect(ranges).toHaveLength(39);
    expect(readFileSync(join(into, "1.docx"))).toEqual(content);
    expect(progress.map(({ done }) => done)).toEqual(many.map((_, index) => index + 1));
  });

  it("downloads several files at once", async () => {
    const waiting: ServerResponse[] = [];
    const { url } = await serve((_, response) => {
      if (waiting.push(response) === 3) for (const held of waiting) held.end(content);
    });
    expect(await fetchFrom(url, many.slice(0, 3), { patience: { attempts: 1 } })).toMatchObject({ fetched: 3 });
  });

  it("retries a busy server", async () => {
    const { url } = await serve((_, response, count) => response.writeHead([503, 429][count - 1] ?? 200).end(content));
    expectFetched(await fetchFrom(url));
  });

  it("waits as long as a busy server asks", async () => {
    let isReady = false;
    const { url, ranges } = await serve((_, response, count) => {
      if (count === 1)
        setTimeout(() => {
          isReady = true;
        }, 500);
      response.writeHead(isReady ? 200 : 429, { "retry-after": "1" }).end(content);
    });
    expectFetched(await fetchFrom(url));
    expect(ranges).toHaveLength(2);
  });

  it.each([
    [403, "nda.docx: HTTP 403, access is denied"],
    [503, "nda.docx: HTTP 503"],
  ])("does not call a %i missing", async (code, reason) => {
    const { url } = await serve((_, response) => response.writeHead(code).end());
    expect((await fetchFrom(url)).failed).toEqual([{ file: "nda.docx", reason: `${url}/${reason}` }]);
  });

  it("goes through the proxy that HTTPS_PROXY names", async () => {
    const { url, ranges } = await serve(honourRange);
    const asked = new Set();
    const proxy = createServer().on("connect", (request, socket) => {
      asked.add(request.url);
      socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    });
    onTestFinished(() => void proxy.close());
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    for (const name of ["https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
    vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${proxy.address().port}`);
    await expect(fetchFrom(url.replace("http:", "https:"))).rejects.toThrow("Cannot reach");
    expect([[...asked], ranges]).toEqual([[new URL(url).host], []]);
  });

  it("continues a stalled download where it stopped", async () => {
    const { url, ranges } = await serve((request, response, count) =>
      count === 1 ? response.write(content.subarray(0, 1000)) : honourRange(request, response),
    );
    expectFetched(await fetchFrom(url, undefined, { patience: { backoffMs: 1, idleMs: 2_000 } }));
    expect(ranges).toEqual([undefined, "bytes=1000-"]);
  });

  it.each([
    ["a sound part", content.subarray(0, 1000), ["bytes=1000-"]],
    ["a damaged part", Buffer.alloc(1000), ["bytes=1000-", undefined]],
    ["an overlong part", Buffer.alloc(9000), ["bytes=9000-", undefined]],
  ])("recovers from %s of an earlier run", async (_, part, expected) => {
    writeAtomically(join(into, "nda.docx.part"), part);
    const { url, ranges } = await serve(honourRange);
    expectFetched(await fetchFrom(url));
    expect(ranges).toEqual(expected);
  });

  it("copes with a server that ignores ranges", async () => {
    writeAtomically(join(into, "nda.docx.part"), content.subarray(0, 1000));
    const { url, ranges } = await serve((_, response) => response.end(content));
    expectFetched(await fetchFrom(url));
    expect(ranges).toHaveLength(1);
  });

  it("lists files that are wrong, endless or absent, keeps none of them, and goes on", async () => {
    const { url } = await serve((request, response) => {
      if (request.url === "/nda.docx") response.end(content);
      else if (request.url === "/wrong.docx") response.end("something else");
      else if (request.url === "/endless.docx") response.write(Buffer.alloc(2 * content.length));
      else response.writeHead(404).end();
    });
    const result = await fetchFrom(url, ["wrong.docx", "endless.docx", "absent.docx", "nda.docx"].map(entry));
    expect(result.failed).toEqual([
      { file: "absent.docx", reason: expect.stringContaining("HTTP 404") },
      { file: "endless.docx", reason: expect.stringContaining("SHA-256") },
      { file: "wrong.docx", reason: expect.stringContaining("SHA-256") },
    ]);
    expect(readdirSync(into)).toEqual(["nda.docx"]);
  });

  it.each<[string, Handler]>([
    ["hangs up", (request) => request.socket.destroy()],
    ["never answers", () => {}],
  ])("gives up early on a server that %s", async (_, handler) => {
    const { url, ranges } = await serve(handler);
    const fetching = fetchFrom(url, many, { patience: { attempts: 2, backoffMs: 1, idleMs: 200 } });
    await expect(fetching).rejects.toThrow(InputError);
    await expect(fetching).rejects.toThrow(/Cannot reach http:\/\/127\.0\.0\.1.*--mirror/);
    expect(ranges.length).toBeLessThan(many.length);
  });

  it("stops when aborted", async () => {
    const controller = new AbortController();
    const { url, ranges } = await serve(() => controller.abort());
    await expect(fetchFrom(url, many, { signal: controller.signal })).rejects.toThrow("aborted");
    expect(ranges.length).toBeLessThan(many.length);
  });

  it("names a mirror that does not exist", async () => {
    await expect(fetchFrom(join(root, "absent"))).rejects.toThrow(/absent" is neither a folder nor/);
  });

  it("names a cache that cannot be written", async () => {
    writeAtomically(into, "a file");
    writeAtomically(join(root, "nda.docx"), content);
    await expect(fetchFrom(root)).rejects.toThrow(/Cannot write .*cache/);
  });
});

describe("a lock file", () => {
  it.each(["../nda.docx", "/nda.docx", "a/../../nda.docx", "..\\nda.docx", "C:nda.docx", "..", ""])(
    "cannot name the file %j",
    (file) => {
      expect(() => readWildLock(lockOf([{ ...entry("nda.docx"), file }]))).toThrow(/lock\.json .*documents\.0\.file/);
    },
  );

  it.each([{ path: "../nda.docx" }, { repository: "../.." }])("cannot leave the mirror by %j", (change) => {
    expect(() => readWildLock(lockOf([{ ...entry("nda.docx"), ...change }]))).toThrow(InputError);
  });

  it("cannot name a file twice", () => {
    expect(() => readWildLock(lockOf([entry("nda.docx"), entry("NDA.docx")]))).toThrow("same file name");
  });

  it("must be JSON", () => {
    writeAtomically(join(root, "lock.json"), "{");
    expect(() => readWildLock(join(root, "lock.json"))).toThrow(InputError);
  });
});

describe("the cache", () => {
  it("lists only locked documents that are present", () => {
    vi.stubEnv("LAWS_CACHE", root);
    const folder = join(root, "corpus", "wild");
    expect(fetchedWild()).toEqual({ folder, files: [], total: 379 });
    const [first, second] = readWildLock().documents.map(({ file }) => join(folder, file));
    for (const path of [`${first}`, `${second}.part`, join(folder, "stranger.docx")]) writeAtomically(path, content);
    expect(fetchedWild().files).toEqual([first]);
  });
});
