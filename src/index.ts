export type { DeclaredCapabilities as Capabilities } from "./base/protocol/capabilities.js";
export type { Address, Edit } from "./base/protocol/edits.js";
export type { Answer, EngineModule } from "./base/protocol/engine-module.js";
export type { ApplyRequest, ResolveRequest } from "./base/protocol/requests.js";
export { type AuditOptions, type AuditResult, audit } from "./workflows/audit/audit.js";
export { type CheckOptions, type CheckResult, check } from "./workflows/check/library.js";
export { type ReplayOptions, type ReplayResult, replay } from "./workflows/check/replay.js";
