import type { Capabilities } from "../../base/protocol/capabilities.js";
import { mapPayloads } from "../../base/protocol/edit-fields.js";
import type { Edit } from "../../base/protocol/edits.js";
import type { ResolveRequest } from "../../base/protocol/requests.js";
import type { Identity } from "../../engines/engine.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { selectedBy, selectorByIds, selectorFor } from "../../oracles/model/selection.js";
import type { View } from "../../oracles/view/view.js";

// An engine is sent only what it declares. Programs are drawn without regard to that, and are masked here.

/** The reference engine did not compare when generator version 2 was released, and those runs must come out the same. */
export function capabilitiesUnder({ generator }: { generator?: number | undefined }, engine: Identity): Capabilities {
  const { name, capabilities } = engine;
  if (generator !== 2 || name !== "reference") return capabilities;
  return { ...capabilities, verbs: capabilities.verbs.filter((verb) => verb !== "compare") };
}

export function declaresEdit({ verbs, edits, stories, properties }: Capabilities, edit: Edit): boolean {
  const takesFields = properties || withoutProperties(edit) === edit;
  return verbs.includes("apply") && edits.includes(edit.kind) && stories.includes(edit.at.story) && takesFields;
}

function withoutProperties(edit: Edit): Edit {
  const fields = Object.entries(edit).filter(([name]) => !name.endsWith("Properties"));
  return fields.length < Object.keys(edit).length ? (Object.fromEntries(fields) as Edit) : edit;
}

/** The edit with a payload that the engine takes literally. */
export function withLiteralText({ habits, properties }: Capabilities, edit: Edit): Edit {
  const literal = (text: string): string => {
    const latin = habits.includes("latin-payloads") ? text.replace(/[^\p{Script=Latin}\P{L}]/gu, "") : text;
    const plain = habits.includes("plain-payloads") ? latin.replace(/[\t\n]/g, " ") : latin;
    return habits.includes("markdown-payloads") ? plain.replace(/[*_#[\]\\`~]/g, "") : plain;
  };
  return mapPayloads(properties ? edit : withoutProperties(edit), literal);
}

/** The same selection in a selector that the engine declares, if there is one. */
export function inDeclaredSelector(
  { verbs, selectors, habits }: Capabilities,
  view: View,
  request: ResolveRequest,
): ResolveRequest | undefined {
  if (!verbs.includes("resolve")) return undefined;
  const isDeclared = (select: ResolveRequest["select"]): boolean => selectors.some((name) => name in select);
  if (isDeclared(request.select)) return request;
  const selection = selectedBy(view, request.select);
  if (selection.size === 0) return undefined;
  const isEverything = selection.size === pendingIn(view).length && !habits.includes("accept-all-removes-comments");
  const select = [
    selectorFor(view, selection),
    selectorByIds(view, selection),
    ...(isEverything ? [{ all: true } as const] : []),
  ].find(isDeclared);
  return select && { ...request, select };
}
