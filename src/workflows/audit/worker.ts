// Audits one pair of files in a worker thread. The main thread owns its LibreOffice.
import type { MessagePort } from "node:worker_threads";
import { workerData } from "piscina";
import type { Office, OfficeRequest } from "../../oracles/consumer/consumer.js";
import type { Load } from "../../oracles/libreoffice/warm-office.js";
import { askOn } from "../../runner/play/relay.js";
import { type Audited, Auditor, type AuditSettings } from "./auditor.js";
import type { Pairing } from "./pairing.js";

let line: MessagePort;
let auditor: Auditor | undefined;
const load = (how: keyof Office) => (bytes: Uint8Array) =>
  askOn<OfficeRequest, Load>(line, { how, bytes: new Uint8Array(bytes) });

export default function auditPair({
  pairing,
  office,
}: {
  pairing: Pairing;
  office: MessagePort | string;
}): Promise<Audited> {
  if (typeof office !== "string") line = office;
  auditor ??= new Auditor(
    workerData as AuditSettings,
    typeof office === "string" ? office : { warm: load("warm"), cold: load("cold") },
  );
  return auditor.audit(pairing, false);
}
