// The tasks of one or more files that match a filter, and their rows.

import { isFinished } from "../../tasks/line/status.ts";
import { notesByPlace } from "../../tasks/ready/claim.ts";
import { hasOpenQuestion } from "../../tasks/ready/troubles.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { ancestorsOf } from "../../tasks/view/family.ts";
import { count, printable } from "../../text/plain.ts";
import { selectInFiles } from "../../workspace/files/select.ts";
import {
  isFlat,
  type ListFilter,
  type ListRow,
  listRowsOf,
  type RowMark,
  type TaskRow,
  taskRow,
  withClaim,
} from "./rows.ts";
import { claimIn, type ShownFile, type ShownFiles, tally, withCopies } from "./shown-files.ts";

export interface ListedTask {
  readonly file: ShownFile;
  readonly task: Task;
}

export interface Listing {
  readonly shown: ShownFiles;
  readonly filter: ListFilter;
  readonly found: readonly ListedTask[];
}

interface RowChoices {
  /** Runs of finished tasks become one row each. */
  readonly foldsRuns?: boolean;
  /** In a tree too, each name says which file it is in. A flat list of several files always does. */
  readonly namesFiles?: boolean;
}

export function listingOf(shown: ShownFiles, filter: ListFilter): Listing {
  const isMine = ({ file, task }: ListedTask): boolean => {
    const claim = shown.claimOf(file.document, task);
    return claim
      ? claim.isMine && (claim.status === "in-progress" || task.status === "in-progress")
      : filter.mine === "person" && task.status === "in-progress";
  };
  // A task that our copy lacks cannot be taken or held here, and has no place in a part of our tree.
  const onlyOurs = filter.ready || filter.mine || filter.parent;
  const files = onlyOurs ? shown.files : shown.files.flatMap((file) => withCopies(shown, file));
  const found = selectInFiles(files, filter, shown.claimOf, shown.first).filter(
    ({ file, task }) => file.added?.tasks.has(task) ?? true,
  );
  return { shown, filter, found: filter.mine ? found.filter(isMine) : found };
}

/** The tasks in their order, cut wherever the file changes. */
export function stretchesOf(found: readonly ListedTask[]): { file: ShownFile; tasks: Task[] }[] {
  const stretches: { file: ShownFile; tasks: Task[] }[] = [];
  for (const { file, task } of found) {
    const last = stretches.at(-1);
    if (last?.file === file) last.tasks.push(task);
    else stretches.push({ file, tasks: [task] });
  }
  return stretches;
}

/** Gathers runs of finished tasks. One with unfinished work under it stays, to hold that work's place. */
function foldRuns(doc: TaskDocument, tasks: readonly Task[], flat: boolean): (Task | Task[])[] {
  const live = tasks.filter((task) => !isFinished(task.status));
  const kept = new Set(live.flatMap((task) => [task, ...ancestorsOf(doc, task)]).map((task) => task.id));
  const liveSections = new Set(live.map((task) => doc.sectionOf(task)));
  // A run may cross a heading only between sections that have no unfinished work.
  const continues = (first: Task, task: Task): boolean => {
    if (flat) return true;
    if (task.depth < first.depth) return false;
    const [from, to] = [doc.sectionOf(first), doc.sectionOf(task)];
    return from === to || (!liveSections.has(from) && !liveSections.has(to));
  };
  const entries: (Task | Task[])[] = [];
  for (const task of tasks) {
    const run = entries.at(-1);
    if (kept.has(task.id)) entries.push(task);
    else if (Array.isArray(run) && continues(run[0] as Task, task)) run.push(task);
    else entries.push([task]);
  }
  return entries;
}

/** A row with who holds its task, whether that has an open question, and what other copies have made of it. */
export function rowInCopies(shown: ShownFiles, file: ShownFile, row: TaskRow, prefix = ""): TaskRow {
  const { document, added } = file;
  const news = shown.claimOf.newsOf(document);
  const reopening = news.reopeningOf(row.task);
  const notes = notesByPlace(news.notesOf(row.task));
  const marks = [
    { kind: "claim", text: added && `added on ${added.copy.branch}` },
    { kind: "claim", text: reopening && `reopened on ${reopening.branch}` },
    { kind: "blocked", text: hasOpenQuestion(document, row.task, shown.claimOf) && "open question" },
    ...notes.map(([place, { length }]) => ({ kind: "more", text: `${count(length, "note")} ${place}` })),
  ].flatMap(({ kind, text }) => (text ? ({ kind, text: printable(text) } as RowMark) : []));
  return withClaim(
    { ...row, prefix, marks: [...marks, ...row.marks] },
    claimIn(shown, file, row.task),
    shown.now,
  );
}

/** The rows of `found`, which are some of the listing's tasks. In a tree of several files, a finished file is one row. */
export function* listingRows(
  { shown, filter }: Listing,
  found: readonly ListedTask[],
  { foldsRuns, namesFiles }: RowChoices = {},
): Generator<ListRow> {
  const flat = isFlat(filter);
  for (const { file, tasks } of stretchesOf(found)) {
    const { name, document, added } = file;
    if (shown.files.length > 1 && !flat && !added) {
      const { progress, counts } = tally(shown, [file]);
      const isFinishedHere = document.tasks.every(({ status }) => isFinished(status));
      const isFolded = isFinishedHere && progress.finished === progress.total && filter.section === undefined;
      yield { kind: "file", name, progress, counts, tasks: isFolded ? tasks : [] };
      if (isFolded) continue;
    }
    if (added) {
      yield* tasks.map((task) => rowInCopies(shown, file, taskRow(document, task, 0, true), file.prefix()));
      continue;
    }
    const prefix = flat || namesFiles ? file.prefix() : "";
    for (const row of listRowsOf(document, foldsRuns ? foldRuns(document, tasks, flat) : tasks, filter)) {
      yield row.kind === "task" ? rowInCopies(shown, file, row, prefix) : row;
    }
  }
}
