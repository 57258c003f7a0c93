// The public form of a row: values without their signs, and offsets into the whole text.
import type { TagToken, TaskLine } from "../../grammar/todo-txt.js";
import type { Span } from "../text/splice.ts";
import { priorityOf, type Row } from "./row.ts";
import type { TodoTxtTag, TodoTxtTask } from "./types.ts";

/** `row` is a task, stands at `index` among the rows, and starts at `offset`. */
export function taskOf(row: Row, index: number, offset: number): TodoTxtTask {
  const task = row.task as TaskLine;
  const { cross, completed, created, kept, text } = task;
  const spanOf = ({ start, end }: Span): Span => ({ start: offset + start, end: offset + end });
  const words: TagToken[] = kept ? [...task.tags, { type: "metadata", key: "pri", ...kept }] : task.tags;
  const tags = words.map((tag): TodoTxtTag => ({ ...tag, ...spanOf(tag) }));
  const names = (type: TodoTxtTag["type"]): string[] => [
    ...new Set(tags.filter((tag) => tag.type === type).map((tag) => tag.value)),
  ];
  const whole = { start: task.indent, end: (kept ?? (text.value ? text : completed) ?? text).end };
  const priority = task.priority ?? kept;
  return {
    id: row.id,
    text: text.value,
    done: cross !== undefined,
    priority: priorityOf(task),
    created: created?.value,
    completed: completed?.value,
    projects: names("project"),
    contexts: names("context"),
    metadata: Object.fromEntries(tags.flatMap(({ key, value }) => (key ? [[key, value]] : []))),
    tags,
    raw: row.text.slice(whole.start, whole.end),
    line: index + 1,
    spans: {
      raw: spanOf(whole),
      text: spanOf(text),
      ...(cross && { done: spanOf(cross) }),
      ...(completed && { completed: spanOf(completed) }),
      ...(priority && { priority: spanOf(priority) }),
      ...(created && { created: spanOf(created) }),
    },
  };
}
