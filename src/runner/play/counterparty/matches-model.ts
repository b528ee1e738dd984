import type { ApplyRequest } from "../../../base/protocol/requests.js";
import { normalize } from "../../../oracles/diff/normalize.js";
import { policyOf } from "../../../oracles/model/policy.js";
import { perform } from "../../../oracles/model/predict.js";
import { inScope } from "../../../oracles/token-rules/scope.js";
import type { Revision } from "../../../oracles/view/revision.js";
import { textSections } from "../../../oracles/view/sections.js";
import { hasRevisions, type View } from "../../../oracles/view/view.js";
import { coveredBy, firstUnlike, wordingOf } from "../../../oracles/view/wording.js";

/**
 * Whether the counterparty's edit is the model's: the same wording, the same content marked, and the same format on
 * what it typed. Its save may rewrite all else. This is counted, and never a finding.
 */
export function matchesModel(before: View, request: ApplyRequest, after: View): boolean {
  const isNew = ({ author, date }: Revision): boolean => author === request.author && date === request.date;
  const traitsOf = (view: View): string[] => {
    const scoped = inScope(view, { "counterparty-text": request.author });
    const formats = [...textSections(scoped).values()]
      .flatMap(({ story }) => (hasRevisions(story) ? normalize(story, scoped).tokens : []))
      .filter(({ kind, revisions }) => kind === "text" && revisions.some((each) => each.kind === "ins" && isNew(each)))
      .map(({ format }) => format.key);
    return [...wordingOf(view), ...coveredBy(view, isNew), ...new Set(formats)];
  };
  return !firstUnlike(traitsOf(perform(before, request, policyOf())), traitsOf(after));
}
