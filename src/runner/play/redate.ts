import { decodeXml, encodeXml } from "../../base/decoding.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { unescaped } from "../../engines/ooxml/node.js";
import { filesOf, packed, unpacked, zipOf } from "../../engines/ooxml/zip.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { commentsOf } from "../../oracles/model/threads.js";
import { stampOfComment } from "../../oracles/model/untracked.js";
import { kindOfElement } from "../../oracles/view/revision.js";
import type { View } from "../../oracles/view/view.js";

const authoredTag =
  /<[\w.-]+:(\w+)\s(?:[^<>"']|"[^"]*"|'[^']*')*?([\w.-]+):author=("[^"]*"|'[^']*')(?:[^<>"']|"[^"]*"|'[^']*')*>/g;
const dateAttribute = /(:date(?:Utc)?=)("[^"]*"|'[^']*')/g;

/**
 * Gives the new revisions and comments of an engine that stamps its own clock the request's date. Otherwise two calls in one
 * second could not be told apart, and no run could be repeated. Nothing but those dates changes.
 */
export function redate(output: Uint8Array, before: View, { author, date }: ApplyRequest): Uint8Array {
  const stamps = [...pendingIn(before).map(({ revision }) => revision), ...commentsOf(before).map(stampOfComment)];
  const known = new Set(stamps.filter((each) => each.author === author).map((each) => Date.parse(each.date)));
  const redated = (tag: string, name: string, prefix: string, quotedAuthor: string): string => {
    const isStamped = name === "comment" || kindOfElement.has(`w:${name}`);
    if (!isStamped || unescaped(quotedAuthor.slice(1, -1)) !== author) return tag;
    const stamped = /:date=["']([^"']*)/.exec(tag)?.[1];
    if (known.has(Date.parse(stamped ?? ""))) return tag;
    const dated = tag.replace(dateAttribute, `$1"${date}"`);
    return stamped === undefined ? dated.replace(/\/?>$/, ` ${prefix}:date="${date}"$&`) : dated;
  };

  const files = filesOf(output);
  let changed = false;
  for (const [name, file] of files) {
    if (!/\.xml$/i.test(name) || /styles|theme|settings|fontTable/i.test(name)) continue;
    const text = textOf(unpacked(file));
    const result = text.includes(":author=") ? text.replace(authoredTag, redated) : text;
    if (result === text) continue;
    files.set(name, packed(encodeXml(result)));
    changed = true;
  }
  return changed ? zipOf(files) : output;
}

/** A part that cannot be decoded stays as it is, for the validity law to find. */
function textOf(bytes: Uint8Array): string {
  try {
    return decodeXml(bytes);
  } catch {
    return "";
  }
}
