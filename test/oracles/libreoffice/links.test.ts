import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { findLibreOffice, type Installation } from "../../../src/base/system/find-libreoffice.js";
import { loadCold } from "../../../src/oracles/libreoffice/cold-load.js";
import { type Load, WarmOffice } from "../../../src/oracles/libreoffice/warm-office.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { withLinkedImage } from "./packages.js";

const installation = findLibreOffice() as Installation;

async function loadsWarm(installation: Installation, bytes: Uint8Array): Promise<Load> {
  const office = new WarmOffice(installation);
  onTestFinished(() => office.close());
  return office.load(bytes);
}

describe.skipIf(lacksLibreOffice())("a linked image", () => {
  it.each(Object.entries({ warm: loadsWarm, cold: loadCold }))("is not fetched by a %s load", async (_, loads) => {
    const requests: unknown[] = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(404).end();
    });
    onTestFinished(() => void server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;

    expect(await loads(installation, await withLinkedImage(`http://127.0.0.1:${port}/logo.png`))).toMatchObject({
      loaded: true,
    });
    expect(requests).toEqual([]);
  });
});
