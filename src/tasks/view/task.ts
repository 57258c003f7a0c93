// Makes the plain, public Task out of an entry, and the Section out of a heading.

import { pointOn, rowAt, startOf } from "../../markdown/blocks.ts";
import { EMPTY_LIST, textStart } from "../../markdown/rows.ts";
import { type Heading, sectionEnds } from "../../markdown/structure.ts";
import type { Span } from "../../text/splice.ts";
import { fullDescriptionOf } from "../line/description.ts";
import { FIELD_NAMES } from "../line/fields.ts";
import { isStarred, type TaskLine } from "../line/line.ts";
import { isInOptionalSection } from "../plan/roles.ts";
import type { FieldName, Section, Task } from "../types.ts";
import type { Entry } from "./entries.ts";
import { dependencyNames, notesOf } from "./notes.ts";
import type { View } from "./view.ts";

function spansOf({ symbol, head, annotations }: TaskLine, at: number): Task["spans"] {
  const spans: Record<"status" | "description", Span> & Partial<Record<FieldName, Span>> = {
    status: { start: at + 1, end: at + 1 + symbol.length },
    description: { start: at + head.start, end: at + head.end },
  };
  for (const { field, start, end } of annotations) spans[field] ??= { start: at + start, end: at + end };
  return spans;
}

const OWN_KEYS = ["id", "label", "name", "description", "fullDescription", "status", "symbol", "optional"];
const PLACE_KEYS = ["tags", "notes", "section", "parent", "children", "depth", "position", "spans"];

/** A Task with every key and no values. Filling in a copy is much quicker than adding keys to each new task. */
const BLANK_TASK = {
  ...Object.fromEntries([...OWN_KEYS, ...FIELD_NAMES, ...PLACE_KEYS].map((key) => [key, undefined])),
} as Record<keyof Task, unknown>;

/** A starred task is optional, as is one in a plan's optional section, and all that is under those. */
export function isOptional(view: View, entry: Entry | undefined): boolean {
  if (entry === undefined) return false;
  const line = view.lineOf(entry);
  const hasStarredLabel = entry.label !== undefined && line.label?.isStarred;
  return (
    isStarred(line) || hasStarredLabel || isInOptionalSection(view, entry) || isOptional(view, entry.parent)
  );
}

export function taskOf(view: View, entry: Entry): Task {
  const { blocks } = view;
  const { item, children } = entry;
  const line = view.lineOf(entry);
  const { values } = line;
  const offset = startOf(blocks, item.line);
  const task = { ...BLANK_TASK };
  task.id = entry.id;
  task.label = entry.label;
  task.name = entry.name;
  task.description = line.description;
  task.fullDescription = fullDescriptionOf(view, entry);
  task.status = view.dialect.statusOf(line);
  task.symbol = line.symbol;
  task.optional = isOptional(view, entry);
  for (const { field } of line.annotations)
    if (field !== "id" && field !== "dependsOn") task[field] = values[field];
  task.due = values.due;
  task.dependsOn = dependencyNames(view, entry, line);
  task.tags = line.tags;
  task.notes = notesOf(view, entry);
  task.section = item.heading?.title;
  task.parent = entry.parent?.id;
  task.children = children.length > 0 ? children.map(({ id }) => id) : EMPTY_LIST;
  task.depth = entry.depth;
  task.position = { start: pointOn(blocks, item.line, item.opener.start), end: pointOn(blocks, item.last) };
  task.spans = spansOf(line, offset + item.opener.content);
  return task as Task;
}

export function sectionsOf({ blocks, structure }: View): Map<Heading | undefined, Section> {
  const ends = sectionEnds(blocks.rows, structure);
  const sections = new Map<Heading | undefined, Section>();
  for (const heading of structure.headings) {
    sections.set(heading, {
      title: heading.title,
      line: heading.line + 1,
      parent: sections.get(heading.parent),
      position: {
        start: pointOn(blocks, heading.line, textStart(rowAt(blocks, heading.line))),
        end: pointOn(blocks, ends.get(heading) ?? heading.last),
      },
    });
  }
  return sections;
}

/** The tasks of an earlier text, and how many of its first rows are still the same. */
export interface PreviousTasks {
  readonly tasks: readonly Task[];
  readonly rows: number;
}

/**
 * The Task of the earlier text, if it can be reused: it ends above the change, and its own id, its parent's and its
 * children's are the same.
 */
export function unchangedTask(
  { tasks, rows }: PreviousTasks,
  { index, item, id, label, name, parent, children }: Entry,
): Task | undefined {
  const task = item.last < rows ? tasks[index] : undefined;
  if (task?.position.end.line !== item.last + 1 || task.id !== id || task.parent !== parent?.id)
    return undefined;
  if (task.name !== name || task.label !== label || task.children.length !== children.length)
    return undefined;
  return children.every((child, at) => child.id === task.children[at]) ? task : undefined;
}
