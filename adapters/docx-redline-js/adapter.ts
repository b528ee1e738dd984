import {
  type AuthorFilter,
  acceptTrackedChangesInOoxml,
  configureLogger,
  configureXmlProvider,
  ensureCommentsArtifactsInZip,
  parseOoxml,
  rejectTrackedChangesInOoxml,
} from "@ansonlai/docx-redline-js";
import { applyOperationToDocumentXml } from "@ansonlai/docx-redline-js/services/standalone-operation-runner.js";
import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import type { Answer, ApplyRequest, Capabilities, ResolveRequest } from "docx-laws";
import JSZip from "jszip";
import { Declined } from "../templates/typescript/helpers.ts";
import { operationFor } from "./operation.ts";
import { outOfReach, removesReference } from "./other-parts.ts";

// The engine works on XML strings and leaves the zip to its caller, so it has no save to test.

configureXmlProvider({ DOMParser, XMLSerializer });
configureLogger(console, { level: "silent" });

export const name = "docx-redline-js";
export const version = process.env.LAWS_ADAPTER_VERSION;
export const capabilities: Capabilities = {
  verbs: ["apply", "resolve"],
  // Markdown cannot say how a paragraph is aligned, and its tables are compared by position, not by row.
  edits: [
    "insert-text",
    "delete-text",
    "replace-text",
    "format-run",
    "split-paragraph",
    "join-paragraphs",
    "insert-paragraph",
    "delete-paragraph",
    "add-comment",
  ],
  modes: ["tracked", "direct"],
  stories: ["body"],
  selectors: ["all", "authors"],
  habits: ["markdown-payloads", "plain-payloads"],
};

export async function apply(input: Uint8Array, { edits: [edit], author, mode }: ApplyRequest): Promise<Answer> {
  const zip = await JSZip.loadAsync(input);
  const part = edit && zip.file(edit.at.part.replace(/^\//, ""));
  if (!part) return { status: "refused", reason: "the addressed part is not in the package" };
  try {
    const xml = await textOf(part);
    const operation = operationFor(parseOoxml(xml), edit, mode);
    const result = await applyOperationToDocumentXml(xml, operation, author, null, {
      generateRedlines: mode === "tracked",
    });
    if (result.error) return { status: "refused", reason: `${result.error.code}: ${result.error.message}` };
    if (!result.hasChanges) return { status: "refused", reason: "the engine reports that it changed nothing" };
    if (result.commentsXml) await ensureCommentsArtifactsInZip(zip, result.commentsXml);
    return await zip.file(part.name, result.documentXml).generateAsync({ type: "uint8array" });
  } catch (error) {
    if (error instanceof Declined) return { status: error.status, reason: error.message };
    throw error;
  }
}

export async function resolve(input: Uint8Array, request: ResolveRequest): Promise<Answer> {
  const { decision, select } = request;
  if ("revisions" in select) return { status: "unsupported", reason: "the engine selects only by author" };
  const filters: AuthorFilter[] =
    "all" in select ? [{ allAuthors: true }] : select.authors.map((author) => ({ author }));
  const resolvePart = decision === "accept" ? acceptTrackedChangesInOoxml : rejectTrackedChangesInOoxml;
  const zip = await JSZip.loadAsync(input);
  for (const part of zip.file(/\.xml$/)) {
    let xml = await textOf(part);
    if (!/:author\s*=|:tblGridChange/.test(xml)) continue;
    if (/(note|comment)Reference /.test(xml) && removesReference(parseOoxml(xml), request)) {
      return { status: "unsupported", reason: outOfReach };
    }
    for (const filter of filters) {
      const result = resolvePart(xml, filter);
      if (result.warnings.length > 0) return { status: "refused", reason: result.warnings.join(" ") };
      xml = result.oxml;
      if (result.hasChanges) zip.file(part.name, xml);
    }
  }
  return zip.generateAsync({ type: "uint8array" });
}

/** TextDecoder drops a byte order mark, which the XML parser would refuse. */
async function textOf(part: JSZip.JSZipObject): Promise<string> {
  return new TextDecoder().decode(await part.async("uint8array"));
}
