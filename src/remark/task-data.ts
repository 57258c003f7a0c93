// What is kept on a list item that is a task, and on its file.
import type { ListItem, Root } from "mdast";
import type { VFile } from "vfile";
import { listItemsOf } from "../preserve/items.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { markTextBox } from "./text-box.ts";

declare module "mdast" {
  interface ListItemData {
    /** Present on each list item that is a task. To change it, call `editTask`. */
    readonly task?: Task | undefined;
    /** Set if the parser left the task's box in its text, as GFM does with any box but `[ ]` and `[x]`. */
    readonly boxIsText?: boolean | undefined;
  }
}

declare module "vfile" {
  interface DataMap {
    /** Every task of the file, in file order. */
    readonly tasks: readonly Task[];
    /** The document that `tasks` are from, for `selectTasks` and the like. */
    readonly taskDocument: TaskDocument;
  }
}

/** Gives a function that finds the task that starts at a line and column of a document. Both count from 1. */
export function createTaskFinder({
  tasks,
}: TaskDocument): (line?: number, column?: number) => Task | undefined {
  const byLine = new Map<number | undefined, Task>();
  for (const task of tasks) byLine.set(task.position.start.line, task);
  return (line, column) => {
    const task = byLine.get(line);
    return task?.position.start.column === column ? task : undefined;
  };
}

/** Records the task that an item is, or that it no longer is one. */
export function setTask(item: ListItem, task: Task | undefined): void {
  if (item.data?.task === task) return;
  // A plugin that ran earlier may have set `checked` on a box that GFM cannot have read.
  const isGfmBox = typeof item.checked === "boolean" && /^[ \txX]$/.test(task?.symbol ?? "");
  const boxIsText = (task && !isGfmBox) || undefined;
  item.data = { ...item.data, task, boxIsText };
  if (task && boxIsText) markTextBox(item, task.symbol);
}

/** Plugins cannot set these two, as their types say. */
export function setFileTasks(file: VFile, document: TaskDocument): void {
  Object.assign(file.data, { tasks: document.tasks, taskDocument: document });
}

/** Puts each task on its item, in a tree that was parsed from the document's text. It gives those pairs. */
export function setParsedTasks(tree: Root, document: TaskDocument): [ListItem, Task][] {
  const findTask = createTaskFinder(document);
  return listItemsOf(tree).flatMap((item): [ListItem, Task][] => {
    const task = findTask(item.position?.start.line, item.position?.start.column);
    if (!task) return [];
    setTask(item, task);
    return [[item, task]];
  });
}
