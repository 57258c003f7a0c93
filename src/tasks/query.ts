// Selects the tasks of a document that match a filter.
import { TaskError } from "../text/error.ts";
import { foldText } from "../text/fold.ts";
import { quote } from "../text/plain.ts";
import { childrenOf, descendantsOf } from "./family.ts";
import { readyAmong, withInherited } from "./readiness.ts";
import { listTitles, matchTitles } from "./titles.ts";
import type { Priority, Section, Status, Task, TaskDocument } from "./types.ts";

/** Every condition that is given must hold. */
export interface Filter {
  /** The children of this task. `null` is the top level. */
  parent?: string | null;
  /** With `parent`: everything under it. */
  includeSubtasks?: boolean;
  status?: Status;
  /** With `ready`, a priority that is inherited counts too. */
  priority?: Priority;
  /** A heading's title, its start, or the title without its number. Its subsections count too. */
  section?: string;
  /** Words that must all occur in the description or the notes. Case and accents do not count. */
  query?: string;
  /** Only what can be started now, most urgent first. With `parent`, at any depth under it. */
  ready?: boolean;
}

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
function sectionsFor(doc: TaskDocument, section: string): Set<Section | undefined> {
  const found = new Set<Section | undefined>(matchTitles(doc.sections, section));
  for (const inner of doc.sections) if (inner.parent && found.has(inner.parent)) found.add(inner);
  if (found.size > 0) return found;
  const wayOut =
    doc.sections.length > 0
      ? `Choose from: ${listTitles(doc.sections)}.`
      : "The file has no headings, so leave it out.";
  throw new TaskError("not-found", `There is no section ${quote(section)}. ${wayOut}`);
}

/** The tasks that match, in file order unless `ready` is asked for. */
export function selectTasks(doc: TaskDocument, filter: Filter = {}): Task[] {
  const { status, priority, section, query = "", ready } = filter;
  const sections = section === undefined ? undefined : sectionsFor(doc, section);
  const words = foldText(query).split(" ").filter(Boolean);
  const mentions = (task: Task): boolean => {
    const text = foldText([task.description, ...task.notes].join("\n"));
    return words.every((word) => text.includes(word));
  };
  const priorityOf = (task: Task): Priority => (ready ? withInherited(doc, task) : task).priority ?? "normal";
  const tasks = scope(doc, filter).filter(
    (task) =>
      (status === undefined || task.status === status) &&
      (priority === undefined || priorityOf(task) === priority) &&
      (sections === undefined || sections.has(doc.sectionOf(task))) &&
      (words.length === 0 || mentions(task)),
  );
  return ready ? readyAmong(doc, tasks) : tasks;
}
