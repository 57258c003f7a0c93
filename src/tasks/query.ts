// Questions about a document: which tasks match, which are ready, and how far along it is.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { waitingOn } from "./dependencies.ts";
import { PRIORITIES } from "./fields.ts";
import { isFinished } from "./status.ts";
import { matchTitles, sectionOf } from "./titles.ts";
import type { Priority, Section, Status, Task, TaskDocument } from "./types.ts";

/** Every condition that is given must hold. */
export interface Filter {
  /** The children of this task. `null` is the top level. */
  parent?: string | null;
  /** With `parent`: everything under it. */
  includeSubtasks?: boolean;
  status?: Status;
  priority?: Priority;
  /** A heading's title, in any letter case. Its subsections count too. */
  section?: string;
  /** Words that must all occur in the description or the notes, in any letter case. */
  query?: string;
  /** Only what can be started now, most urgent first. With `parent`, at any depth under it. */
  ready?: boolean;
}

export interface Progress {
  /** Done or cancelled. */
  readonly finished: number;
  readonly total: number;
}

const NAMED_SECTIONS = 20;

/** Text as it is compared in a search. */
export const fold = (text: string): string => text.normalize("NFKC").toLowerCase().trim();

export function parentOf(doc: TaskDocument, task: Task): Task | undefined {
  return task.parent === undefined ? undefined : doc.get(task.parent);
}

/** The nearest first. */
export function ancestorsOf(doc: TaskDocument, task: Task): Task[] {
  const parent = parentOf(doc, task);
  return parent ? [parent, ...ancestorsOf(doc, parent)] : [];
}

export function childrenOf(doc: TaskDocument, task: Task): Task[] {
  return task.children.flatMap((id) => doc.get(id) ?? []);
}

/** In file order. */
export function descendantsOf(doc: TaskDocument, task: Task): Task[] {
  return childrenOf(doc, task).flatMap((child) => [child, ...descendantsOf(doc, child)]);
}

export function progressOf(tasks: readonly Task[]): Progress {
  return { finished: tasks.filter((task) => isFinished(task.status)).length, total: tasks.length };
}

/** What an unfinished task waits for: the unfinished dependencies of it and of its ancestors. */
export function blockersOf(doc: TaskDocument, task: Task): Task[] {
  return isFinished(task.status) ? [] : waitingOn(doc, task);
}

export function isOverdue(task: Task, today: string): boolean {
  return !isFinished(task.status) && task.due !== undefined && task.due < today;
}

export function startsLater(task: Task, today: string): boolean {
  return task.start !== undefined && task.start > today;
}

function isReady(doc: TaskDocument, task: Task, today: string): boolean {
  return (
    task.status === "open" &&
    !startsLater(task, today) &&
    childrenOf(doc, task).every((child) => isFinished(child.status)) &&
    !ancestorsOf(doc, task).some((ancestor) => isFinished(ancestor.status)) &&
    waitingOn(doc, task).length === 0
  );
}

/** By priority, then by due date with none last. Sorting is stable, so file order decides the rest. */
function byUrgency(a: Task, b: Task): number {
  const rank = (task: Task): number => PRIORITIES.indexOf(task.priority ?? "normal");
  const [first, second] = [a.due ?? "never", b.due ?? "never"];
  return rank(b) - rank(a) || Number(first > second) - Number(first < second);
}

function scope(doc: TaskDocument, { parent, includeSubtasks, ready }: Filter): readonly Task[] {
  const deep = includeSubtasks || ready;
  if (parent === undefined) return doc.tasks;
  if (parent === null) return deep ? doc.tasks : doc.tasks.filter((task) => task.depth === 0);
  return (deep ? descendantsOf : childrenOf)(doc, doc.require(parent));
}

/** The sections that `section` names, and those in them. None is refused, as an empty list would look like no work. */
function sectionsFor(doc: TaskDocument, section: string): Set<Section | undefined> {
  const found = new Set<Section | undefined>(matchTitles(doc.sections, section));
  for (const inner of doc.sections) if (inner.parent && found.has(inner.parent)) found.add(inner);
  if (found.size > 0) return found;
  const known = [...new Set(doc.sections.map(({ title }) => title))];
  const named =
    known.slice(0, NAMED_SECTIONS).map(quote).join(", ") + (known.length > NAMED_SECTIONS ? ", …" : "");
  const wayOut = known.length > 0 ? `Choose from: ${named}.` : "The file has no headings, so leave it out.";
  throw new TaskError("not-found", `There is no section ${quote(section)}. ${wayOut}`);
}

/** The tasks that match, in file order unless `ready` is asked for. */
export function selectTasks(doc: TaskDocument, filter: Filter = {}): Task[] {
  const { status, priority, section, query = "", ready } = filter;
  const { today } = doc;
  const sections = section === undefined ? undefined : sectionsFor(doc, section);
  const words = fold(query).split(/\s+/).filter(Boolean);
  const mentions = (task: Task): boolean => {
    const text = fold([task.description, ...task.notes].join("\n"));
    return words.every((word) => text.includes(word));
  };
  const tasks = scope(doc, filter).filter(
    (task) =>
      (status === undefined || task.status === status) &&
      (priority === undefined || (task.priority ?? "normal") === priority) &&
      (sections === undefined || sections.has(sectionOf(doc, task))) &&
      (words.length === 0 || mentions(task)) &&
      (!ready || isReady(doc, task, today)),
  );
  return ready ? tasks.sort(byUrgency) : tasks;
}
