// The public form of a row: values without their signs, and offsets into the whole text.
import type { ParsedTask, TagToken } from "../../grammar/todo-txt.js";
import type { Span } from "../text/splice.ts";
import { priorityLetter, type TodoTxtRow } from "./row.ts";
import type { TodoTxtTag, TodoTxtTask } from "./types.ts";

/** `row` is a task, stands at `index` among the rows, and starts at `offset`. */
export function todoTxtTaskOf(row: TodoTxtRow, index: number, offset: number): TodoTxtTask {
  const task = row.task as ParsedTask;
  const { doneMark, completed, created, priorityTag, text } = task;
  const spanOf = ({ start, end }: Span): Span => ({ start: offset + start, end: offset + end });
  const words: TagToken[] = priorityTag
    ? [...task.tags, { type: "metadata", key: "pri", ...priorityTag }]
    : task.tags;
  const tags = words.map((tag): TodoTxtTag => ({ ...tag, ...spanOf(tag) }));
  const names = (type: TodoTxtTag["type"]): string[] => [
    ...new Set(tags.filter((tag) => tag.type === type).map((tag) => tag.value)),
  ];
  // A done task with no text ends at its date of completion.
  const lastPart = priorityTag ?? (text.value ? text : completed) ?? text;
  const whole = { start: task.indent, end: lastPart.end };
  const letter = priorityLetter(task);
  const priority = letter ? (task.priority ?? priorityTag) : undefined;
  return {
    id: row.id,
    text: text.value,
    done: doneMark !== undefined,
    priority: letter?.toUpperCase(),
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
      ...(doneMark && { done: spanOf(doneMark) }),
      ...(completed && { completed: spanOf(completed) }),
      ...(priority && { priority: spanOf(priority) }),
      ...(created && { created: spanOf(created) }),
    },
  };
}
