// A list for a model to read: never past 8,000 characters, and always saying what it left out.

import { ancestorsOf } from "../../tasks/family.ts";
import { mention } from "../../tasks/mention.ts";
import { type Filter, selectTasks } from "../../tasks/query.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { clip, count, printable } from "../../text/plain.ts";
import type { AnswerLine } from "../answer.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";
import { messageLines } from "./messages.ts";
import { countsText, isFlat, type ListRow, listRowsOf, rowLine, rowText, taskRow } from "./rows.ts";

/** Kept free for the two lines that say what was left out. */
export const FOOT_ROOM = 200;
const LONGEST_NAME = 240;

export interface TaskPage {
  readonly head: string;
  readonly rows: readonly ListRow[];
  readonly foot: readonly string[];
  /** Those that have a row. */
  readonly tasks: readonly Task[];
  /** How many match, on all pages. */
  readonly count: number;
}

/** The first rows that fit in `room` characters, and how many tasks they cover. */
function fitRows(rows: Iterable<ListRow>, room: number): { rows: ListRow[]; covered: number } {
  const fit = rowsWithin(rows, rowText, room);
  if (fit.at(-1)?.kind === "section") fit.pop();
  const tasks = fit.flatMap((row) =>
    row.kind === "section" ? [] : row.kind === "task" ? row.task : row.tasks,
  );
  return { rows: fit, covered: tasks.length };
}

/** The rows of `tasks` that fit beside `others` in one answer, and a line about those that do not. */
export function fittingRows(
  doc: TaskDocument,
  tasks: readonly Task[],
  others: readonly string[],
): AnswerLine[] {
  const top = tasks[0]?.depth ?? 0;
  const all = tasks.map((task) => taskRow(doc, task, Math.max(0, task.depth - top)));
  const { rows } = fitRows(all, PAGE_LIMIT - FOOT_ROOM - others.join("\n").length);
  const left = tasks.length - rows.length;
  return [...rows.map(rowLine), ...(left > 0 ? [`${left} more not shown: see task_list.`] : [])];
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

function headline(doc: TaskDocument, filter: Filter, matches: number, name: string): string {
  const all = `${clip(printable(name), LONGEST_NAME)}: ${countsText(doc.tasks)}.`;
  const under = filter.parent ? ` under ${mention(doc.require(filter.parent))}` : "";
  if (filter.ready)
    return `${all} ${matches || "None"} ready${under}${matches > 1 ? ", most urgent first" : ""}.`;
  const narrowed = isFlat(filter) || filter.section !== undefined || filter.parent !== undefined;
  return narrowed ? `${all} ${matches || "None"} matching${under}.` : all;
}

/** `name` is the file's. `offset` counts the tasks that match, folded ones too. */
export function listPage(doc: TaskDocument, filter: Filter, name: string, offset = 0): TaskPage {
  const matching = selectTasks(doc, filter);
  const rest = fromOffset(matching, offset, "task");
  const head = headline(doc, filter, matching.length, name);
  const messages = messageLines(doc);
  const room = PAGE_LIMIT - FOOT_ROOM - [head, ...messages].join("\n").length;
  let { rows, covered } = fitRows(listRowsOf(doc, rest, filter), room);
  if (covered < rest.length && filter.status === undefined) {
    ({ rows, covered } = fitRows(listRowsOf(doc, foldRuns(doc, rest, isFlat(filter)), filter), room));
  }

  const tasks = rows.flatMap((row) => (row.kind === "task" ? row.task : []));
  const folded = covered - tasks.length;
  const foot = [
    folded > 0 && `${count(folded, "finished task")} folded: list them with status "x" or "-".`,
    ...nextPageHint(offset + covered, matching.length),
    ...messages,
  ].filter((line) => line !== false);
  return { head, rows, foot, tasks, count: matching.length };
}
