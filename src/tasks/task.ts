// Makes the plain, public Task out of an entry, and the Section out of a heading.
import { rowAt, startOf } from "../markdown/blocks.ts";
import { NONE } from "../markdown/rows.ts";
import type { Heading } from "../markdown/structure.ts";
import type { Span } from "../text/splice.ts";
import { fullDescriptionOf } from "./description.ts";
import type { DialectRules } from "./dialects/rules.ts";
import type { Entry } from "./entries.ts";
import type { TaskLine } from "./line.ts";
import { notesOf } from "./notes.ts";
import type { FieldName, Section, Task } from "./types.ts";
import type { View } from "./view.ts";

function spansOf({ symbol, head, annotations }: TaskLine, at: number): Task["spans"] {
  const spans: Record<"status" | "description", Span> & Partial<Record<FieldName, Span>> = {
    status: { start: at + 1, end: at + 1 + symbol.length },
    description: { start: at + head.start, end: at + head.end },
  };
  for (const { field, start, end } of annotations) spans[field] ??= { start: at + start, end: at + end };
  return spans;
}

export function taskOf(view: View, entry: Entry, dialect: DialectRules): Task {
  const { blocks } = view;
  const { item, children } = entry;
  const line = view.lineOf(entry);
  const { values } = line;
  const offset = startOf(blocks, item.line);
  const lastLength = rowAt(blocks, item.last).text.length;
  return {
    ...(values as Record<FieldName, string | undefined>),
    id: entry.id,
    description: line.description,
    fullDescription: fullDescriptionOf(view, entry),
    status: dialect.statusOf(line),
    symbol: line.symbol,
    priority: values.priority as Task["priority"],
    onCompletion: values.onCompletion as Task["onCompletion"],
    dependsOn: line.dependsOn,
    tags: line.tags,
    notes: notesOf(view, entry),
    section: item.heading?.title,
    parent: entry.parent?.id,
    children: children.length > 0 ? children.map(({ id }) => id) : NONE,
    depth: entry.depth,
    position: {
      start: { line: item.line + 1, column: item.opener.start + 1, offset: offset + item.opener.start },
      end: { line: item.last + 1, column: lastLength + 1, offset: startOf(blocks, item.last) + lastLength },
    },
    spans: spansOf(line, offset + item.opener.content),
  };
}

export function sectionsOf({ structure }: View): Map<Heading | undefined, Section> {
  const sections = new Map<Heading | undefined, Section>();
  for (const heading of structure.headings) {
    sections.set(heading, {
      title: heading.title,
      line: heading.line + 1,
      parent: sections.get(heading.parent),
    });
  }
  return sections;
}

/** The tasks of an earlier text, and how many of its first rows are still the same. */
export interface Earlier {
  readonly tasks: readonly Task[];
  readonly rows: number;
}

/** The earlier task, if it ends above the change and no handle in it is different now. */
export function unchangedTask(
  { tasks, rows }: Earlier,
  { index, item, id, parent, children }: Entry,
): Task | undefined {
  const task = item.last < rows ? tasks[index] : undefined;
  if (task?.position.end.line !== item.last + 1 || task.id !== id || task.parent !== parent?.id)
    return undefined;
  return children.every((child, at) => child.id === task.children[at]) ? task : undefined;
}
