export { type AuditOptions, type AuditResult, audit } from "./audit/audit.js";
export { type CheckOptions, type CheckResult, check } from "./library.js";
export type { DeclaredCapabilities as Capabilities } from "./protocol/capabilities.js";
export type { Address, Edit } from "./protocol/edits.js";
export type { Answer, EngineModule } from "./protocol/engine-module.js";
export type { ApplyRequest, ResolveRequest } from "./protocol/requests.js";
