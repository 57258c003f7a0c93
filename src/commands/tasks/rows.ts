// A list of tasks as rows of data, which the tools, the pane and the command line each draw in their own way.

import { nearDay } from "../../tasks/line/dates.ts";
import { isFinished, STATUSES, SYMBOLS } from "../../tasks/line/status.ts";
import { mention, nameAndText } from "../../tasks/names/mention.ts";
import { fullTitle, isFileTitle } from "../../tasks/names/titles.ts";
import { briefClaimText, type Claim, claimText } from "../../tasks/ready/claim.ts";
import type { OfferFilter } from "../../tasks/ready/offers.ts";
import type { Filter } from "../../tasks/ready/query.ts";
import { isOverdue, startsLater, whyBlocked, withInherited } from "../../tasks/ready/readiness.ts";
import { isClosedByHeading, isPersons, unboxedBefore } from "../../tasks/ready/standing.ts";
import type { Section, Task, TaskDocument } from "../../tasks/types.ts";
import { childrenOf, type Progress, parentOf, progressOf } from "../../tasks/view/family.ts";
import { clip, count, printable, quote } from "../../text/plain.ts";

const LONGEST_DESCRIPTION = 200;
const NAMED_BLOCKERS = 3;

export interface ListFilter extends OfferFilter {
  /** Only what the caller holds. A `person` also holds the boxes that have no claim. */
  readonly mine?: "named" | "person" | undefined;
}

/** Something to know about a task, such as `1/3` or `blocked by Ab3x9Z`. */
export interface RowMark {
  readonly kind:
    | "progress"
    | "priority"
    | "date"
    | "overdue"
    | "blocked"
    | "order"
    | "claim"
    | "more"
    | "place";
  readonly text: string;
  /** For a date, as a person at a terminal reads it: `due in 3 days`. */
  readonly near?: string | undefined;
  /** For a claim, in a pane that is too narrow for `text`. */
  readonly brief?: string;
  /** For what blocks a task, on a card of the kanban. Cards show no ids, so it has descriptions in their place. */
  readonly onCard?: string | undefined;
}

export interface TaskRow {
  readonly kind: "task";
  readonly task: Task;
  /** How far to indent, which is not the task's own depth in a part of the tree. */
  readonly depth: number;
  /** Of its direct subtasks. */
  readonly progress: Progress;
  readonly marks: readonly RowMark[];
  /** What stands before the task's name to say which file it is in, such as `002-pay:`. */
  readonly prefix?: string | undefined;
}

/** It opens the rows of one file among several. */
interface FileRow {
  readonly kind: "file";
  readonly name: string;
  readonly progress: Progress;
  readonly counts: string;
  /** The tasks that it stands for, if the file is finished and they have no rows. */
  readonly tasks: readonly Task[];
}

export type ListRow =
  | TaskRow
  | FileRow
  | { readonly kind: "section"; readonly title: string }
  | { readonly kind: "folded"; readonly depth: number; readonly tasks: readonly Task[] };

/** "Under" its parent, else "in" its section. The title of the whole file, such as "TODO", tells nothing. */
export function placeOf(doc: TaskDocument, task: Task): string | undefined {
  const parent = parentOf(doc, task);
  if (parent) return `under ${mention(parent)}`;
  const section = doc.sectionOf(task);
  if (!section || isFileTitle(doc.sections, section)) return undefined;
  // A title such as "Tests" says little where every phase has one.
  const repeats =
    section.parent && doc.sections.some((other) => other !== section && other.title === section.title);
  return `in ${repeats ? `"${clip(printable(fullTitle(doc.sections, section)), LONGEST_DESCRIPTION)}"` : quote(section.title)}`;
}

type PossibleMark = Omit<RowMark, "text"> & { readonly text: string | false | undefined };

function blockedMark(task: Task, dependencies: readonly Task[], placed: boolean): PossibleMark {
  if (dependencies.length === 0) return { kind: "blocked", text: undefined };
  const [named, more] = [dependencies.slice(0, NAMED_BLOCKERS), dependencies.length - NAMED_BLOCKERS];
  const by = (nameOf: (blocker: Task) => string): string =>
    `blocked by ${named.map(nameOf).join(" ")}${more > 0 ? ` and ${more} more` : ""}`;
  return {
    kind: "blocked",
    // In a tree, the row of the ancestor names what a subtask inherits.
    text: !placed && task.dependsOn.length === 0 ? "blocked" : by(({ name }) => name),
    onCard: by(({ name, label, description }) => (name === label ? name : quote(description))),
  };
}

/** `placed` is for a row that stands apart from its tree, and so says where it belongs. */
export function taskRow(doc: TaskDocument, task: Task, depth: number, placed = false): TaskRow {
  const progress = progressOf(childrenOf(doc, task));
  const { finished, total } = progress;
  const { today } = doc;
  const live = !isFinished(task.status);
  const late = isOverdue(task, today);
  const { dependencies, after } = whyBlocked(doc, task);
  const unboxed = live && !after && unboxedBefore(doc, task);
  const dated = (kind: RowMark["kind"], word: string, day: string | false | undefined): PossibleMark => {
    if (!live || !day) return { kind, text: undefined };
    const near = nearDay(day, today);
    return {
      kind,
      text: `${word} ${day}`,
      near: near === day ? undefined : `${word.replace("overdue", "due")} ${near}`,
    };
  };
  const marks: PossibleMark[] = [
    { kind: "progress", text: total > 0 && `${finished}/${total}` },
    { kind: "priority", text: live && task.priority },
    dated("date", "starts", startsLater(task, today) && task.start),
    dated("date", "scheduled", task.scheduled),
    late ? dated("overdue", "overdue", task.due) : dated("date", "due", task.due),
    blockedMark(task, dependencies, placed),
    { kind: "order", text: after && `after ${after.name}` },
    { kind: "order", text: unboxed && `after line ${unboxed.line + 1}` },
    { kind: "more", text: live && isClosedByHeading(doc, task) && "marked done above" },
    { kind: "more", text: live && isPersons(doc, task) && "for a person" },
    { kind: "more", text: task.optional && "optional" },
    { kind: "more", text: live && task.recurrence && "repeats" },
    { kind: "more", text: task.notes.length > 0 && count(task.notes.length, "note") },
    { kind: "more", text: task.spec && "spec" },
    { kind: "place", text: placed && placeOf(doc, task) },
  ];
  return {
    kind: "task",
    task,
    depth,
    progress,
    prefix: "",
    marks: marks.filter((mark): mark is RowMark => Boolean(mark.text)),
  };
}

export function withClaim(row: TaskRow, claim: Claim | undefined, now: Date): TaskRow {
  if (!claim) return row;
  const mark: RowMark = { kind: "claim", text: claimText(claim, now), brief: briefClaimText(claim, now) };
  return { ...row, marks: [mark, ...row.marks] };
}

/** Whether a filter picks tasks out of the tree, so that they are listed flat. */
export function isFlat(filter: ListFilter): boolean {
  const { status, priority, query, ready, unfinished, blocked, overdue, dueBy, tag, sort = "file" } = filter;
  return Boolean(
    status ||
      priority ||
      query ||
      ready ||
      unfinished ||
      blocked ||
      overdue ||
      dueBy ||
      tag ||
      filter.mine ||
      sort !== "file",
  );
}

/** A title such as "Release 2.0" says something once, above the list, and "TODO" not even there. */
function tellsNothing(doc: TaskDocument, section: Section): boolean {
  return (
    isFileTitle(doc.sections, section) && /^\W*(?:to-? ?dos?|tasks?)(?: list|\.md)?\W*$/i.test(section.title)
  );
}

/**
 * The rows of `tasks`, which are some of those that `filter` selects. An array stands for a folded run.
 * They are made on demand, because a page needs few of a large file's.
 */
export function* listRowsOf(
  doc: TaskDocument,
  tasks: Iterable<Task | Task[]>,
  filter: Filter,
): Generator<ListRow> {
  const flat = isFlat(filter);
  const top = filter.parent ? doc.require(filter.parent).depth + 1 : 0;
  let shown: Section | undefined;
  let first = true;
  for (const entry of tasks) {
    const [task, last] = Array.isArray(entry) ? [entry[0] as Task, entry.at(-1) as Task] : [entry, entry];
    const section = !flat && doc.sectionOf(task) === doc.sectionOf(last) ? doc.sectionOf(task) : undefined;
    if (!filter.parent && section && section !== shown && !tellsNothing(doc, section))
      yield { kind: "section", title: fullTitle(doc.sections, section) };
    shown = section;
    const depth = flat ? 0 : task.depth - top;
    if (Array.isArray(entry)) yield { kind: "folded", depth, tasks: entry };
    else {
      // Ready tasks are ordered by the dates and priority that they inherit too, so their rows show those.
      const withValues = filter.ready ? withInherited(doc, task) : task;
      const isApartFromParent = flat || (first && depth > 0);
      yield taskRow(doc, withValues, depth, isApartFromParent);
    }
    first = false;
  }
}

/** What a row calls its task, which is a name that any command takes, and the text that follows it. */
export function rowWords({ task, prefix = "" }: TaskRow): { name: string; text: string } {
  const { name, text } = nameAndText(task);
  return { name: printable(prefix) + name, text };
}

/** A row as one safe line of text. */
export function rowText(row: ListRow): string {
  if (row.kind === "section") return `# ${clip(printable(row.title), LONGEST_DESCRIPTION)}`;
  if (row.kind === "file") return `${clip(row.name, LONGEST_DESCRIPTION)}: ${row.counts}.`;
  const indent = "  ".repeat(row.depth);
  if (row.kind === "folded") {
    const sections = new Set(row.tasks.map((task) => task.section)).size;
    return `${indent}… ${row.tasks.length} finished${sections > 1 ? ` in ${sections} sections` : ""}`;
  }
  const { name, text } = rowWords(row);
  const marks = row.marks.length > 0 ? ` (${row.marks.map((mark) => mark.text).join(", ")})` : "";
  return `${indent}[${SYMBOLS[row.task.status]}] ${name} ${clip(printable(text), LONGEST_DESCRIPTION)}${marks}`;
}

export function rowLine(row: ListRow): { kind: "row"; row: ListRow; text: string } {
  return { kind: "row", row, text: rowText(row) };
}

/** "5 tasks: 3 open, 1 in progress, 1 done". */
export function countsText(tasks: readonly Task[]): string {
  const parts = STATUSES.flatMap((status) => {
    const amount = tasks.filter((task) => task.status === status).length;
    return amount > 0 ? `${amount} ${status.replace("-", " ")}` : [];
  });
  return tasks.length === 0 ? "no tasks" : `${count(tasks.length, "task")}: ${parts.join(", ")}`;
}
