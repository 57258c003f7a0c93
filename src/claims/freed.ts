// Whether someone has given back a task that a box, here or on another branch, still shows as dealt with.
import { pairForClaims } from "../merge/may-be.ts";
import { laterSelf, versionOf } from "../merge/versions.ts";
import type { StatusElsewhere } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { lazily } from "../text/memo.ts";
import { lineWithoutLabel, localName, type SetAside } from "./aside.ts";
import type { FileInGit, OtherCopy } from "./git/copies.ts";
import { commitThatWrote, commonAncestor, defaultBranchNames, ROUNDING_MS, textIn } from "./git/history.ts";
import type { ClaimRecord } from "./records.ts";

/** A task as some copy has it. That may be our own. */
export interface SeenBox {
  readonly copy: Pick<OtherCopy, "branch" | "isRemote" | "text" | "commit">;
  readonly theirId: string | undefined;
  readonly status: StatusElsewhere;
  readonly text: string;
}

/** Gives the branch from which the box was freed. `records` are the task's. */
export type FreedFinder = (task: Task, box: SeenBox, records: readonly ClaimRecord[]) => string | undefined;

export function freedFinder(
  doc: TaskDocument,
  { git, names, copies }: FileInGit,
  aside: SetAside,
): FreedFinder {
  const onDefaultBranch = lazily(() => {
    const usual = copies.length > 0 ? defaultBranchNames(git) : [];
    return copies.filter((copy) => copy.isDefault || usual.includes(copy.branch.replace(/^origin\//, "")));
  });

  /** The line of a box as the history of `commit` has it, if the box's branch has only renumbered it since. */
  function lineKnownTo(commit: string, { copy, theirId = "", text }: SeenBox): string {
    const view = versionOf(doc, copy.text);
    const entry = view?.entries.byId.get(theirId);
    if (!view || !entry?.label || !copy.commit) return text;
    const shared = textIn(git, commonAncestor(git, [copy.commit, commit]), names) ?? "";
    const [before, pair] = [
      versionOf(doc, shared),
      laterSelf(doc, theirId, copy.text, shared, pairForClaims),
    ];
    const isSame =
      before && pair?.isSure && lineWithoutLabel(before, pair.now) === lineWithoutLabel(view, entry);
    return isSame ? before.lineOf(pair.now).text : text;
  }

  /** A person may also clear a failed box by hand, once it is merged. Git's history then shows that it was there. */
  function reopening(task: Task, box: SeenBox): { branch: string; since: number } | undefined {
    for (const { branch, text, commit, base, baseText } of onDefaultBranch()) {
      if (!commit || branch === box.copy.branch) continue;
      const line = lineKnownTo(commit, box);
      const isInBase = baseText.includes(line);
      if (commit === base && !isInBase) continue;
      const pair = laterSelf(doc, task.id, doc.source, text, pairForClaims);
      const view = versionOf(doc, text);
      if (!pair?.isSure || view?.dialect.statusOf(view.lineOf(pair.now)) !== "open") continue;
      const had = commitThatWrote(git, base && !isInBase ? `${base}..${commit}` : commit, names, line);
      const failed =
        had && line === box.text && box.copy.commit && commitThatWrote(git, box.copy.commit, names, box.text);
      if (had && !(failed && failed.time > had.time)) return { branch, since: had.time + ROUNDING_MS };
    }
    return undefined;
  }

  return (task, box, records) => {
    function unlessRepeated(freeing: Pick<ClaimRecord, "branch" | "since"> | undefined): string | undefined {
      // A second try can end with the very same line.
      const isRepeated = ({ branch, status, since }: ClaimRecord): boolean =>
        (status === "failed" || branch === localName(box.copy)) &&
        status === box.status &&
        since > (freeing?.since ?? 0);
      return records.some(isRepeated) ? undefined : freeing?.branch;
    }
    const setAside = unlessRepeated(aside.covers(task, box.copy, box.theirId));
    return setAside ?? (box.status === "failed" ? unlessRepeated(reopening(task, box)) : undefined);
  };
}
