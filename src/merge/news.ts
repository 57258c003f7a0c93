// Says what another copy of a file has since a common base, beside the boxes that `compare.ts` reports: its notes, what
// it has reopened, and its new tasks.
import type { Status } from "../tasks/line/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { wholeNotesOf } from "../tasks/view/whole-notes.ts";
import { sidesOf } from "./compare.ts";
import { pairForClaims } from "./may-be.ts";
import { differOnlyInProgress } from "./task-pairs.ts";
import { pairsBetween, versionOf, wordsAbove } from "./versions.ts";

/** One of our tasks, whose status or notes the other copy has changed. */
export interface ChangedTask {
  readonly id: string;
  readonly theirId: string;
  readonly isSure: boolean;
  /** Another of our tasks may as well be the one that is meant. */
  readonly hasRivals: boolean;
  readonly status: Status;
  readonly baseStatus: Status | undefined;
  readonly notes: readonly string[];
  readonly baseNotes: readonly string[];
}

export interface CopyNews {
  /** The copy's text, or one side of it if it has conflict markers. */
  readonly text: string;
  readonly changed: readonly ChangedTask[];
  /** The ids that its new tasks have there. */
  readonly added: readonly string[];
}

const statusIn = (view: View, entry: Entry): Status => view.dialect.statusOf(view.lineOf(entry));

function newsBetween(ours: View, base: View, theirs: View): Omit<CopyNews, "text"> {
  const changed: ChangedTask[] = [];
  const hasOnlyTicks = differOnlyInProgress(base, theirs);
  const oldThere = new Set<Entry>();
  for (const old of base.entries.all) {
    const twin = hasOnlyTicks && (theirs.entries.all[old.index] as Entry);
    if (twin && theirs.lineOf(twin).text === base.lineOf(old).text) continue;
    const there = pairForClaims(base, theirs, old);
    if (!there || there.isOverwritten) continue;
    oldThere.add(there.now);
    const [status, baseStatus] = [statusIn(theirs, there.now), statusIn(base, old)];
    const [notes, baseNotes] = [wholeNotesOf(theirs, there.now), wholeNotesOf(base, old)];
    const here =
      (status !== baseStatus || notes.join("\0") !== baseNotes.join("\0")) && pairForClaims(base, ours, old);
    if (!here || here.isOverwritten) continue;
    const isSure = here.isSure && there.isSure;
    const hasRivals = here.alternatives.length > 0;
    for (const { id } of [here.now, ...here.alternatives])
      changed.push({ id, theirId: there.now.id, isSure, hasRivals, status, baseStatus, notes, baseNotes });
  }

  const added: string[] = [];
  for (const other of hasOnlyTicks ? [] : theirs.entries.all.filter((entry) => !oldThere.has(entry))) {
    // We have it too after a squash merge, or if git does not track the file.
    const pair = pairsBetween(theirs, ours)(other);
    const isOurs =
      pair &&
      !pair.isOverwritten &&
      (base.entries.all.length === 0 ||
        (pair.isSure &&
          (other.id === pair.now.id || wordsAbove(theirs, other) === wordsAbove(ours, pair.now))));
    if (!isOurs) added.push(other.id);
    else {
      const now = { status: statusIn(theirs, other), notes: wholeNotesOf(theirs, other) };
      changed.push({
        id: pair.now.id,
        theirId: other.id,
        isSure: pair.isSure,
        hasRivals: pair.alternatives.length > 0,
        ...now,
        baseStatus: undefined,
        baseNotes: [],
      });
    }
  }
  return { changed, added };
}

export function newsInCopy(document: TaskDocument, baseText: string, theirText: string): CopyNews[] {
  return sidesOf(theirText).flatMap((text) => {
    const base = versionOf(document, baseText);
    const theirs = versionOf(document, text, base);
    return base && theirs ? { text, ...newsBetween(viewOf(document), base, theirs) } : [];
  });
}
