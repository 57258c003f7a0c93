// A list for a model to read: never past 8,000 characters, and always saying what it left out.

import { mention } from "../../tasks/names/mention.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { clip, count } from "../../text/plain.ts";
import type { AnswerLine } from "../answer.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";
import { type ListedTask, type Listing, listingRows } from "./listing.ts";
import { problemLines } from "./messages.ts";
import { isFlat, type ListRow, rowLine, rowText, taskRow } from "./rows.ts";
import { tally } from "./shown-files.ts";

/** Kept free for the two lines that say what was left out. */
export const FOOT_ROOM = 200;
const LONGEST_NAME = 240;

export interface TaskPage {
  readonly head: string;
  readonly rows: readonly ListRow[];
  readonly foot: readonly string[];
  /** Those that have a row. */
  readonly found: readonly ListedTask[];
}

/** The first rows that fit in `room` characters, and how many tasks they cover. */
function fitRows(rows: Iterable<ListRow>, room: number): { rows: ListRow[]; covered: number } {
  const fit = rowsWithin(rows, rowText, room);
  const isHeading = (row?: ListRow): boolean =>
    row?.kind === "section" || (row?.kind === "file" && row.tasks.length === 0);
  while (isHeading(fit.at(-1))) fit.pop();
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

function headline({ shown, filter, found }: Listing): string {
  const all = `${clip(shown.title, LONGEST_NAME)}: ${tally(shown).counts}.`;
  const parent = filter.parent ? shown.files[0]?.document.require(filter.parent) : undefined;
  const under = parent ? ` under ${mention(parent)}` : "";
  const matches = found.length;
  if (filter.ready)
    return `${all} ${matches || "None"} ready${under}${matches > 1 ? ", most urgent first" : ""}.`;
  const narrowed = isFlat(filter) || filter.section !== undefined || filter.parent !== undefined;
  return narrowed ? `${all} ${matches || "None"} matching${under}.` : all;
}

/** `offset` counts the tasks that match, folded ones too. `remarks` are more lines for the foot. */
export function listPage(listing: Listing, offset = 0, remarks: readonly string[] = []): TaskPage {
  const rest = fromOffset(listing.found, offset, "task");
  const head = headline(listing);
  const messages = [...remarks, ...problemLines(listing.shown)];
  const room = PAGE_LIMIT - FOOT_ROOM - [head, ...messages].join("\n").length;
  const fit = (foldsRuns: boolean) =>
    fitRows(listingRows(listing, rest, { foldsRuns, namesFiles: true }), room);
  let { rows, covered } = fit(false);
  if (covered < rest.length && listing.filter.status === undefined) ({ rows, covered } = fit(true));

  const foldedAway = new Set(rows.flatMap((row) => ("tasks" in row ? row.tasks : [])));
  const found = rest.slice(0, covered).filter(({ task }) => !foldedAway.has(task));
  const folded = covered - found.length;
  const foot = [
    folded > 0 && `${count(folded, "finished task")} folded: list them with status "x" or "-".`,
    ...nextPageHint(offset + covered, listing.found.length),
    ...messages,
  ].filter((line) => line !== false);
  return { head, rows, foot, found };
}
