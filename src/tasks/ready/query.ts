// Selects the tasks that match a filter, in one document or in several.
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import { quote } from "../../text/plain.ts";
import { requireDay } from "../line/dates.ts";
import { PRIORITIES } from "../line/fields.ts";
import { isFinished, STATUSES } from "../line/status.ts";
import { listTitles, matchTitles } from "../names/titles.ts";
import type { Priority, Section, Status, Task, TaskDocument } from "../types.ts";
import { childrenOf, descendantsOf } from "../view/family.ts";
import { isBlocked, isOverdue, isReady, withInherited } from "./readiness.ts";
import { type SelectedTask, sortTasks, TASK_SORTS, type TaskSort } from "./sorting.ts";

/** Every condition that is given must hold. */
export interface Filter {
  /** The children of this task. `null` is the top level. */
  parent?: string | null;
  /** With `parent`: everything under it. */
  includeSubtasks?: boolean;
  /** One status, or any of several. */
  status?: Status | readonly Status[];
  /** Open, in progress or failed. */
  unfinished?: boolean;
  /** Unfinished, and waiting for a dependency or for its turn in a plan. `whyBlocked` gives the reason. */
  blocked?: boolean;
  /** Unfinished, and due before today. */
  overdue?: boolean;
  /** Due on this day, as `YYYY-MM-DD`, or before it. With `ready`, a date that is inherited counts too. */
  dueBy?: string;
  /** With `ready`, a priority that is inherited counts too. */
  priority?: Priority;
  /** With or without its `#`, in any case. `home` also finds `#home/garden`. */
  tag?: string;
  /** A heading's title, its start, or the title without its number. Its subsections count too. */
  section?: string;
  /** Words that must all occur in the description or the notes. Case and accents do not count. */
  query?: string;
  /** Only what can be started now. With `parent`, at any depth under it. */
  ready?: boolean;
  /** With `ready`: whether or not it is a task's turn in its plan. Written dependencies still count. */
  anyOrder?: boolean;
  /** By default, file order, or with `ready` the most urgent first. Tasks with no due date come last. */
  sort?: TaskSort;
}

export type TaskTest = (doc: TaskDocument, task: Task) => boolean;

/** A task with the status and the notes that other copies of its file give it. */
type TaskAsSeen = (doc: TaskDocument, task: Task) => Task;

function scope(doc: TaskDocument, { parent, includeSubtasks, ready }: Filter): readonly Task[] {
  const deep = includeSubtasks || ready;
  if (parent === undefined) return doc.tasks;
  if (parent === null) return deep ? doc.tasks : doc.tasks.filter((task) => task.depth === 0);
  return (deep ? descendantsOf : childrenOf)(doc, doc.require(parent));
}

/**
 * The sections that `section` names, and those in them. A name that matches none is refused, because an empty list
 * would look as if there were no work.
 */
function sectionsFor(docs: readonly TaskDocument[], section: string): Set<Section | undefined> {
  const all = docs.flatMap(({ sections }) => sections);
  const found = new Set<Section | undefined>(docs.flatMap(({ sections }) => matchTitles(sections, section)));
  for (const inner of all) if (inner.parent && found.has(inner.parent)) found.add(inner);
  if (found.size > 0) return found;
  const wayOut =
    all.length > 0 ? `Choose from: ${listTitles(all)}.` : "The file has no headings, so leave it out.";
  throw new TaskError("not-found", `There is no section ${quote(section)}. ${wayOut}`);
}

function hasTag({ tags }: Task, tag: string): boolean {
  const wanted = `#${tag.trim().replace(/^#/, "")}/`.normalize().toLowerCase();
  return tags.some((each) => `${each}/`.normalize().toLowerCase().startsWith(wanted));
}

function mentionsAll(task: Task, words: readonly string[]): boolean {
  const text = foldText([task.description, ...task.notes].join("\n"));
  return words.every((word) => text.includes(word));
}

function matching(
  doc: TaskDocument,
  filter: Filter,
  sections: ReadonlySet<Section | undefined> | undefined,
  countsAsReady: TaskTest,
  asSeen: TaskAsSeen,
): Task[] {
  const { status, unfinished, blocked, overdue, dueBy, priority, tag, query = "", ready } = filter;
  const statuses = status === undefined ? undefined : [status].flat();
  const words = foldText(query).split(" ").filter(Boolean);
  const { today } = doc;
  const inheriting = (task: Task): Task => (ready ? withInherited(doc, task) : task);
  const hereOrThere = (task: Task, test: (each: Task) => boolean): boolean =>
    test(task) || test(asSeen(doc, task));
  return scope(doc, filter).filter(
    (task) =>
      (statuses === undefined || hereOrThere(task, ({ status }) => statuses.includes(status))) &&
      (!unfinished || hereOrThere(task, ({ status }) => !isFinished(status))) &&
      (!overdue || isOverdue(inheriting(task), today)) &&
      (dueBy === undefined || (inheriting(task).due ?? "never") <= dueBy) &&
      (priority === undefined || (inheriting(task).priority ?? "normal") === priority) &&
      (tag === undefined || hasTag(task, tag)) &&
      (sections === undefined || sections.has(doc.sectionOf(task))) &&
      (words.length === 0 || hereOrThere(task, (each) => mentionsAll(each, words))) &&
      (!blocked || isBlocked(doc, task)) &&
      (!ready || countsAsReady(doc, task)),
  );
}

function requireOneOf(choices: readonly string[], value: string | undefined, name: string): void {
  if (value === undefined || choices.includes(value)) return;
  const reason = `${name} cannot be ${quote(String(value))}. Use one of: ${choices.join(", ")}.`;
  throw new TaskError("invalid-argument", reason);
}

/**
 * The tasks that match in any of `docs`. A section or a parent need be in only one of them. `countsAsReady` and `asSeen`
 * are for a caller who knows more than the documents do.
 */
export function selectAcross(
  docs: readonly TaskDocument[],
  filter: Filter = {},
  countsAsReady: TaskTest = (doc, task) => isReady(doc, task, filter.anyOrder),
  asSeen: TaskAsSeen = (_, task) => task,
): SelectedTask[] {
  const { parent, section, dueBy, ready = false, sort } = filter;
  if (dueBy !== undefined) requireDay(dueBy, "dueBy");
  requireOneOf(TASK_SORTS, sort, "sort");
  requireOneOf(PRIORITIES, filter.priority, "priority");
  for (const status of [filter.status].flat()) requireOneOf(STATUSES, status, "status");
  const sections = section === undefined ? undefined : sectionsFor(docs, section);
  const withParent = typeof parent === "string" ? docs.filter((doc) => doc.get(parent)) : [];
  const selected = (withParent.length > 0 ? withParent : docs).flatMap((document) =>
    matching(document, filter, sections, countsAsReady, asSeen).map((task) => ({ document, task })),
  );
  return sort || ready ? sortTasks(selected, sort ?? "urgency", ready) : selected;
}

/** The tasks of one document that match. */
export function selectTasks(doc: TaskDocument, filter: Filter = {}): Task[] {
  return selectAcross([doc], filter).map(({ task }) => task);
}
