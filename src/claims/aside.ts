// Work on another branch that someone has set aside, with `release --force` or by reopening a failure. A stored claim keeps a
// digest of the task as each branch had it then, so the task counts again once that branch changes it.
import { pairForClaims } from "../merge/may-be.ts";
import { laterSelf, versionOf, wordsAbove } from "../merge/versions.ts";
import { digest } from "../store/state-folders.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { wholeNotesOf } from "../tasks/view/whole-notes.ts";
import { groupBy } from "../text/group.ts";
import type { BoxElsewhere, OtherCopy } from "./git/copies.ts";
import { claimedTask } from "./marks.ts";
import type { ClaimRecord } from "./records.ts";

type BranchText = Pick<OtherCopy, "branch" | "isRemote" | "text">;

export interface SetAside {
  /** The record that has set aside our `task` in `copy`. One that is removed there has no `theirId`. */
  covers(task: Task, copy: BranchText, theirId: string | undefined): ClaimRecord | undefined;
}

/** `fix` for `origin/fix`, so that a push changes nothing. */
export const localName = ({ branch, isRemote }: Omit<BranchText, "text">): string =>
  isRemote ? branch.slice(branch.indexOf("/") + 1) : branch;

/** `[!]  Test` for `[!] T004 Test`. A branch that renumbers its plan has done nothing with the task. */
export const lineWithoutLabel = (view: View, entry: Entry): string =>
  view.lineOf(entry).text.replace(entry.label ?? "", "");

function digestOf(doc: TaskDocument, copy: BranchText, theirId: string | undefined): string {
  const view = theirId === undefined ? undefined : versionOf(doc, copy.text);
  const entry = view?.entries.byId.get(theirId ?? "");
  if (!view || !entry) return digest(JSON.stringify([localName(copy), "removed"]));
  // A failure that was reopened is the same one wherever a merge brings it. Other work must not pass for a twin's.
  const isFailed = view.dialect.statusOf(view.lineOf(entry)) === "failed";
  const place = isFailed ? [] : [localName(copy), wordsAbove(view, entry)];
  return digest(JSON.stringify([...place, lineWithoutLabel(view, entry), ...wholeNotesOf(view, entry)]));
}

/** Whether another task of `copy` has the same line. Of a removed one, that is not known. */
function hasTwin(doc: TaskDocument, copy: BranchText, theirId = ""): boolean {
  const view = versionOf(doc, copy.text);
  const entry = view?.entries.byId.get(theirId);
  if (!view || !entry) return true;
  const line = lineWithoutLabel(view, entry);
  return view.entries.all.some((each) => each !== entry && lineWithoutLabel(view, each) === line);
}

export function setAsideBy(doc: TaskDocument, records: readonly ClaimRecord[]): SetAside {
  const byDigest = groupBy(
    records.flatMap((record) => (record.setsAside ?? []).map((key) => ({ key, record }))),
    ({ key }) => key,
  );
  return {
    covers(task, copy, theirId) {
      const found = byDigest.size > 0 ? byDigest.get(digestOf(doc, copy, theirId)) : undefined;
      // Twins have one digest, so the record has to say which of them was meant.
      return found?.find(({ record }) => {
        const meant = claimedTask(doc, record);
        if (meant && [meant.task, ...meant.alternatives].some(({ id }) => id === task.id)) return true;
        return !meant?.isSure && !hasTwin(doc, copy, theirId);
      })?.record;
    },
  };
}

const subtasksOf = ({ children }: Entry): Entry[] => children.flatMap((each) => [each, ...subtasksOf(each)]);

/** The digests of all that `copies` have made of a task, new subtasks included, or only of their failures. `boxes` are the task's. */
export function digestsOf(
  doc: TaskDocument,
  task: Task,
  copies: readonly OtherCopy[],
  boxes: readonly BoxElsewhere[],
  onlyFailures: boolean,
): string[] {
  const ofBoxes = boxes
    .filter(({ status }) => !onlyFailures || status === "failed")
    .map(({ copy, theirId }) => digestOf(doc, copy, theirId));
  // A failure that has been merged here is no box elsewhere, and neither is a question.
  const others = copies.flatMap((copy) => {
    if (onlyFailures && !copy.text.includes("[!]")) return [];
    const view = versionOf(doc, copy.text);
    const pair = laterSelf(doc, task.id, doc.source, copy.text, pairForClaims);
    if (!view || !pair || pair.isOverwritten) return [];
    const counts = !onlyFailures || view.dialect.statusOf(view.lineOf(pair.now)) === "failed";
    const added = onlyFailures ? [] : subtasksOf(pair.now).filter(({ id }) => !doc.get(id));
    return counts ? [pair.now, ...added].map(({ id }) => digestOf(doc, copy, id)) : [];
  });
  return [...new Set([...ofBoxes, ...others])];
}
