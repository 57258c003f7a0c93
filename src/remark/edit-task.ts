// editTask: the edit is made by `doc.edit`, to the text that the tree stands for, and the tree then follows that text.
import type { ListItem, Root } from "mdast";
import type { VFile } from "vfile";
import { listItemsOf } from "../preserve/items.ts";
import { TreeMirror } from "../preserve/mirror/mirror.ts";
import { overlay, parse } from "../tasks/document.ts";
import type { Change, Fields, ParseOptions, Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { boxSplice, hasSecondBox } from "./checked.ts";
import { type MarkdownProcessor, parsedSources, syntaxOf } from "./pipeline.ts";
import { createTaskFinder, setTask } from "./task-data.ts";
import { markForHtml } from "./to-html.ts";

/** A tree that remarkTasks has read. */
interface TaskTree {
  readonly tree: Root;
  readonly processor: MarkdownProcessor;
  readonly options: ParseOptions;
  document: TaskDocument;
  /** Made by the first edit, so that a pipeline that only reads does not pay for it. */
  mirror?: TreeMirror;
}

const taskTrees = new WeakMap<VFile, TaskTree>();

export function allowEdits(file: VFile, taskTree: TaskTree): void {
  taskTrees.set(file, taskTree);
}

function createMirror(file: VFile, { tree, processor, document: { source } }: TaskTree): TreeMirror {
  const syntax = syntaxOf(processor, file);
  const parsed = parsedSources.get(tree) ?? parsedSources.get(file) ?? { source, tree: syntax.parse(source) };
  return new TreeMirror(tree, parsed, syntax);
}

const readAsPipeline = ({ options }: TaskTree, { parsed }: TreeMirror): TaskDocument =>
  overlay(parsed.tree, parsed.source, options);

/** Puts the tasks of `document`, which is the mirror's text, on the tree and the file. */
function publish(file: VFile, state: TaskTree, mirror: TreeMirror, document: TaskDocument): void {
  const findTask = createTaskFinder(document);
  for (const [item, { line, column }] of mirror.places) {
    const task = findTask(line + 1, column + 1);
    setTask(item, task);
    if (task) markForHtml(item, task);
  }
  state.document = document;
  Object.assign(file.data, { tasks: document.tasks, taskDocument: document });
  // The compiler starts from this text, so what the edit wrote is kept to the letter.
  parsedSources.set(state.tree, mirror.parsed).set(file, mirror.parsed);
}

/** Takes in what plugins have done to the tree since the last edit. */
function catchUp(file: VFile, state: TaskTree, mirror: TreeMirror): void {
  const before = state.document;
  const wasWhole = mirror.updateText();
  const { source } = mirror.parsed;
  if (!wasWhole && source === before.source) return;
  const reread = wasWhole ? undefined : before.withSource(source);
  // A document reads its changed lines as plain Markdown, and so can miss tasks that only an extension sees.
  const isComplete = reread && reread.tasks.length >= before.tasks.length;
  publish(file, state, mirror, isComplete ? reread : readAsPipeline(state, mirror));
}

/** The same, where plugins may have set `checked` on a box that is text. Those boxes are changed in the text. */
function catchUpWithBoxes(file: VFile, state: TaskTree, mirror: TreeMirror): void {
  const ticks = listItemsOf(state.tree)
    .filter(hasSecondBox)
    .map((item) => ({ item, checked: !!item.checked }));
  for (const { item } of ticks) item.checked = null;
  catchUp(file, state, mirror);
  const { source } = state.document;
  const splices = ticks.flatMap(({ item, checked }) => {
    const offset = item.data?.task?.position.start.offset;
    return offset === undefined ? [] : boxSplice(source, offset, checked);
  });
  if (!ticks[0]) return;
  const [{ item }, { document }] = [ticks[0], state.document.splice(splices)];
  mirror.updateTree(document.source, { item, place: mirror.places.get(item) });
  publish(file, state, mirror, document);
}

/**
 * The edit, and the document that it was made to. An edit is checked by reading the lines around it as plain Markdown.
 * If the pipeline reads those differently, as it does MDX, the check fails unless the whole text was read that way.
 */
function planEdit({ document, options }: TaskTree, task: Task, fields: Fields): [TaskDocument, Change<Task>] {
  try {
    return [document, document.edit(task.id, fields)];
  } catch (error) {
    if (!(error instanceof TaskError && error.code === "unsafe-edit")) throw error;
    const plain = parse(document.source, options);
    const same = createTaskFinder(plain)(task.position.start.line, task.position.start.column);
    // Plain Markdown can take a closing `:::` for part of the task, and would put new lines after that.
    if (!same || same.position.end.offset !== task.position.end.offset) throw error;
    return [plain, plain.edit(same.id, fields)];
  }
}

/**
 * Does to a task in a pipeline's tree what `doc.edit` does to one in a document, and gives the same Change.
 * `node` is the task's list item, and `file` one that remarkTasks has seen. A refusal is a TaskError.
 */
export function editTaskInTree(file: VFile, node: ListItem, fields: Fields): Change<Task> {
  const state = taskTrees.get(file);
  if (!state) {
    const reason =
      "editTask was given a file that remarkTasks has not read. Add remarkTasks before the plugin that calls editTask, and pass that plugin's file.";
    throw new TaskError("invalid-argument", reason);
  }
  state.mirror ??= createMirror(file, state);
  const { mirror } = state;
  catchUpWithBoxes(file, state, mirror);

  if (!mirror.places.has(node)) {
    const reason =
      "editTask was given a node that is not a list item of the tree that remarkTasks read. If a plugin returns a copy of the tree, add remarkTasks after it.";
    throw new TaskError("not-found", reason);
  }
  const task = node.data?.task;
  if (!task)
    throw new TaskError(
      "not-found",
      "editTask was given a list item that is not a task. Pass one that has `data.task`.",
    );

  const [document, change] = planEdit(state, task, fields);
  const missesTasks = document.tasks.length < state.document.tasks.length;
  const { line, column } = change.task.position.start;
  const place = change.removed.includes(change.task) ? undefined : { line: line - 1, column: column - 1 };
  mirror.updateTree(change.document.source, { item: node, place });
  publish(file, state, mirror, missesTasks ? readAsPipeline(state, mirror) : change.document);
  return change;
}
