import type { Reviewer } from "../reviewers.js";
import { numbering, styles } from "./definitions.js";
import { rsidTable } from "./dialects.js";
import { noteMark, noteStyle } from "./references.js";
import { section } from "./sections.js";
import { blocks, p, run, val } from "./text.js";

export interface Draft {
  body: string;
  /** The last section's properties. */
  section?: string;
  headers?: string[];
  footers?: string[];
  footnotes?: string[];
  endnotes?: string[];
  comments?: [Required<Reviewer>, string][];
  /** The settings that the schema puts before the default tab stop. */
  settings?: string;
  saveIds?: boolean;
  strict?: boolean;
  /** As Word 2007 writes it, with no later namespace declared. */
  early?: boolean;
  mainPart?: string;
  /** Given, it makes a document as later Words write it, with their namespaces. */
  more?: More;
}

/** A part that is written as it is given. */
export interface RawPart {
  name: string;
  /** The part that leads to it: by default the main one, and for the package itself the empty name. */
  from?: string;
  relationship: string;
  contentType: string;
  content: string | Uint8Array;
}

export interface More {
  latentStyles?: string;
  styles?: string;
  /** Picture bullets and abstract lists, and then the lists that use them. */
  lists?: [pictures: string, abstract: string, concrete: string];
  /** The settings that the schema puts last. */
  settings?: string;
  background?: string;
  parts?: RawPart[];
}

export interface Part {
  /** The last word of both its content type and its relationship type. */
  kind: string;
  file: string;
  root: string;
  content: string;
}

function part(kind: string, content: string): Part {
  return { kind, file: `${kind}.xml`, root: kind, content };
}

function marginals(kind: "header" | "footer", texts: string[] = []): Part[] {
  const [root, style] = kind === "header" ? ["hdr", "Header"] : ["ftr", "Footer"];
  return texts.map((text, index) => ({
    kind,
    file: `${kind}${index + 1}.xml`,
    root,
    content: blocks(text, val("pStyle", style)),
  }));
}

function notes(kind: "footnote" | "endnote", texts?: string[]): Part[] {
  if (!texts) return [];
  const separators = ["separator", "continuationSeparator"].map(
    (type, index) => `<w:${kind} w:type="${type}" w:id="${index - 1}">${p("", run(`<w:${type}/>`))}</w:${kind}>`,
  );
  const bodies = texts.map((text, index) => {
    const content = text.startsWith("<w:p>") ? text : p(noteStyle[kind], noteMark[kind], " ", text);
    return `<w:${kind} w:id="${index + 1}">${content}</w:${kind}>`;
  });
  return [part(`${kind}s`, [...separators, ...bodies].join(""))];
}

function comments(entries: Draft["comments"]): Part[] {
  if (!entries) return [];
  const reference = run("<w:annotationRef/>", val("rStyle", "CommentReference"));
  const bodies = entries.map(([{ author, date }, text], index) => {
    const attributes = `w:id="{id:comment${index + 1}}" w:author="${author}" w:date="${date}"`;
    const content = text.startsWith("<w:p ") ? text : p(val("pStyle", "CommentText"), reference, text);
    return `<w:comment ${attributes}>${content}</w:comment>`;
  });
  return [part("comments", bodies.join(""))];
}

function settings(draft: Draft): string {
  const separators = (kind: string): string => `<w:${kind}Pr><w:${kind} w:id="-1"/><w:${kind} w:id="0"/></w:${kind}Pr>`;
  return [
    draft.settings,
    val("defaultTabStop", 720),
    `${draft.body}${draft.section}`.includes('w:type="even"') ? "<w:evenAndOddHeaders/>" : "",
    draft.footnotes && separators("footnote"),
    draft.endnotes && separators("endnote"),
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    draft.saveIds ? rsidTable : "",
    draft.more?.settings,
  ].join("");
}

export function mainPart(draft: Draft): Part {
  const content = `${draft.more?.background ?? ""}<w:body>${draft.body}${draft.section ?? section()}</w:body>`;
  return { kind: "document.main", file: draft.mainPart ?? "document.xml", root: "document", content };
}

export function supportingParts(draft: Draft): Part[] {
  const { latentStyles = "", styles: moreStyles = "", lists = [] } = draft.more ?? {};
  const [pictures = "", abstract = "", concrete = ""] = lists;
  return [
    part("styles", styles.replace("</w:docDefaults>", `$&${latentStyles}`) + moreStyles),
    part("numbering", pictures + numbering.replace("<w:num ", `${abstract}$&`) + concrete),
    part("settings", settings(draft)),
    ...marginals("header", draft.headers),
    ...marginals("footer", draft.footers),
    ...notes("footnote", draft.footnotes),
    ...notes("endnote", draft.endnotes),
    ...comments(draft.comments),
  ];
}
