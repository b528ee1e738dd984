import { contextOf } from "../../oracles/diff/normalize.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { withoutSeconds } from "../../oracles/view/revision.js";
import type { View } from "../../oracles/view/view.js";
import { commentsIn } from "./comments.js";

/** What the person who asks for the audit permits. */
export interface Permissions {
  readonly author?: string | undefined;
  readonly allowResolve: readonly string[];
  readonly ignoresFormatting: boolean;
}

/** What Word calls everyone in a document that asks for names to be removed. */
const nobody = "Author";
const [minute, widestZone] = [60_000, 14 * 60];

/** The reviewers of the earlier file, and what a save may make of their names and dates. */
export class Reviewers {
  readonly names: ReadonlySet<string>;
  private readonly masks: readonly string[];

  constructor(
    before: View,
    private readonly permissions: Permissions,
  ) {
    const signed = [...pendingIn(before).map(({ revision }) => revision), ...commentsIn(before)];
    this.names = new Set(signed.map(({ author }) => author));
    this.masks = contextOf(before).masks.map(({ field }) => field);
  }

  /** Whether work under this name could be earlier work. */
  couldBeEarlier(name: string): boolean {
    return this.names.has(name) || (name === nobody && this.masks.includes("author"));
  }

  /** One name for all that a save may turn into one. */
  alias(name: string): string {
    return this.masks.includes("author") && this.couldBeEarlier(name) ? nobody : name;
  }

  keepsName(was: string, is: string): boolean {
    return was === is || (is === nobody && this.masks.includes("author"));
  }

  /** Word drops the seconds. Another word processor also reads the time in another zone, and makes up a date where none is. */
  keepsDate(was: string, is: string): boolean {
    if (was === is || withoutSeconds(was) === is || (is === "" && this.masks.length > 0)) return true;
    if (!this.permissions.ignoresFormatting) return false;
    const minutes = (date: string): number => Math.floor(Date.parse(date.replace(/(:\d\d)$/, "$1Z")) / minute);
    if (!(minutes(was) > 0)) return true;
    const shift = Math.abs(minutes(was) - minutes(is));
    // LibreOffice also joins one author's neighbouring changes that lie a minute apart.
    return shift <= widestZone && (shift + 1) % 15 <= 2;
  }

  mayResolve(name: string): boolean {
    return this.permissions.allowResolve.includes(name);
  }
}
