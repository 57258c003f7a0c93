// Start here. Takes tasks out of one document and puts them into another: `arrive.ts` writes them there, and `checks.ts`
// refuses unless everything in both reads as it did.
import { TaskError } from "../../text/error.ts";
import { someNames } from "../../text/plain.ts";
import { draftOf } from "../document.ts";
import { archiveRounds, finishedWork } from "../edit/archive.ts";
import type { Draft, TaskRef } from "../edit/draft.ts";
import { isMentioned } from "../edit/labelling.ts";
import { isInCompleteLane, namesBoardArchive } from "../edit/lanes.ts";
import { type Move, refuseNewDeadlock } from "../edit/move.ts";
import { parentAt, slotFor } from "../edit/place.ts";
import { removeTasks } from "../edit/remove.ts";
import { isFinished } from "../line/status.ts";
import { findEntry } from "../names/lookup.ts";
import { mentions } from "../names/mention.ts";
import { soleSignsOfProgress } from "../plan/unboxed.ts";
import type { Change, Place, Task } from "../types.ts";
import { type Entry, subtree } from "../view/entries.ts";
import { bringTasks } from "./arrive.ts";
import { checkTransfer, type TwoDocuments } from "./checks.ts";
import { bringDefinitions } from "./definitions.ts";

export interface Transfer {
  readonly left: Change;
  /** Its `moved` are the tasks that came, without their subtasks. */
  readonly arrived: Change;
  /** Each task that has moved, subtasks too: as it was, and as it is now. */
  readonly moved: ReadonlyMap<Task, Task>;
  /** The same for every task of both documents. */
  readonly selves: ReadonlyMap<Task, Task>;
}

interface TransferPlan {
  readonly entries: readonly Entry[];
  readonly rounds: readonly Move[][];
  /** The task of the target that they go under. */
  readonly parent?: Entry | undefined;
}

/** Prose in a plan refers to tasks by their labels, and is not rewritten. */
function warnOfOldLabels(from: Draft, entries: readonly Entry[]): void {
  const labels = entries
    .flatMap(subtree)
    .flatMap(({ label }) => (label && isMentioned(from.view, label) ? label : []));
  if (labels.length > 0)
    from.warnings.push(`The text still mentions ${someNames(labels, 8)}, which it no longer has.`);
}

function transfer(documents: TwoDocuments, plan: (from: Draft, to: Draft) => TransferPlan): Transfer {
  const [source, target] = [draftOf(documents.from), draftOf(documents.to)];
  const [from, to] = [source.draft, target.draft];
  const { entries, rounds, parent } = plan(from, to);
  const refs = bringTasks(from, to, rounds, parent);
  const tops = entries.map(({ index }) => refs.get(index) as TaskRef);
  for (const [at, ref] of tops.entries()) {
    refuseNewDeadlock(to, ref, from.base, entries[at] as Entry);
    to.record("moved", ref);
  }
  if (tops.length > 0) bringDefinitions(from, to, entries, tops.at(-1) as TaskRef, documents.sharesFolder);
  removeTasks(
    from,
    entries.map(({ index }) => index),
    true,
  );
  warnOfOldLabels(from, entries);
  const [left, arrived] = [source.close(), target.close(tops[0])];

  const taskIn = ({ document }: Change, draft: Draft, ref: TaskRef): Task =>
    document.tasks[draft.entry(ref).index] as Task;
  const moved = new Map(
    [...refs].map(([old, ref]) => [documents.from.tasks[old] as Task, taskIn(arrived, to, ref)]),
  );
  const selves = new Map([
    ...documents.from.tasks.map((task, ref) => [task, moved.get(task) ?? taskIn(left, from, ref)] as const),
    ...documents.to.tasks.map((task, ref) => [task, taskIn(arrived, to, ref)] as const),
  ]);
  const after = { ...documents, from: left.document, to: arrived.document };
  checkTransfer(documents, after, { selves, moved, parent: parent && documents.to.tasks[parent.index] });
  return { left: { ...left, removed: [] }, arrived, moved, selves };
}

/** Moves the task `id` with all that is under it. `place` is in the target, and by default where a new task would go. */
export function transferTask(documents: TwoDocuments, id: string, place: Place): Transfer {
  return transfer(documents, (from, to) => {
    const entry = from.entry(from.find(id));
    if (namesBoardArchive(to, place))
      throw new TaskError("invalid-place", "A board's archive holds no live cards. Choose a lane.");
    const [slot, parent] = [slotFor(to, place), parentAt(to, place)];
    if (!parent && isInCompleteLane(to, slot) && !isFinished(from.status(entry)))
      throw new TaskError(
        "invalid-place",
        "That lane is for finished cards. Finish the task first, or choose another lane.",
      );
    const keepsStyle = to.view.structure.items.length === 0;
    return {
      entries: [entry],
      parent,
      rounds: [[{ lists: [{ refs: [entry.index] }], keepsStyle, findSlot: () => slot }]],
    };
  });
}

/** Those of `finished` that a dependency ties to a task that stays, or to another that is tied so. */
function tiedTasks({ base }: Draft, finished: readonly Entry[], sharesIds: boolean): Set<Entry> {
  const tops = new Map(finished.flatMap((top) => subtree(top).map((entry) => [entry, top])));
  // A task that stays in any case counts as `undefined`.
  const ties = new Map<Entry | undefined, (Entry | undefined)[]>();
  function tie(one: Entry | undefined, other: Entry | undefined): void {
    if (!ties.get(one)?.push(other)) ties.set(one, [other]);
  }
  for (const entry of base.entries.dependents)
    for (const name of base.lineOf(entry).dependsOn) {
      const needed = findEntry(base.entries, name);
      if (!needed || (sharesIds && base.lineOf(needed).values.id === name)) continue;
      tie(tops.get(entry), tops.get(needed));
      tie(tops.get(needed), tops.get(entry));
    }
  const staying = new Set<Entry | undefined>([undefined]);
  for (const each of staying) for (const other of ties.get(each) ?? []) staying.add(other);
  return new Set(finished.filter((entry) => staying.has(entry)));
}

/** Moves the finished top-level tasks, each with its headings. One stays if its going would cut a dependency. */
export function transferFinished(documents: TwoDocuments): Transfer {
  return transfer(documents, (from, to) => {
    if (to.view.laneLayout)
      throw new TaskError(
        "invalid-place",
        "A board would show the tasks as live cards. Archive them in another file.",
      );
    const all = finishedWork(from);
    const signs = soleSignsOfProgress(from.base, all);
    if (signs.size > 0)
      from.warnings.push(
        `Not archived, because their headings would look unfinished without them: ${mentions([...signs].map(from.named))}. Mark those headings done first, as with ✅.`,
      );
    const finished = all.filter((entry) => !signs.has(entry));
    const tied = tiedTasks(from, finished, documents.sharesIds);
    if (tied.size > 0)
      from.warnings.push(
        `Not archived, because dependencies tie them to tasks that stay: ${mentions([...tied].map(from.named))}.`,
      );
    const entries = finished.filter((entry) => !tied.has(entry));
    return { entries, rounds: entries.length > 0 ? archiveRounds(from.base, entries, to) : [] };
  });
}
