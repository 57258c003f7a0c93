// editTask: the edit is made by `doc.edit`, to the text that the tree stands for, and the tree then follows that text.
import type { ListItem, Root } from "mdast";
import type { VFile } from "vfile";
import { listItemsOf } from "../preserve/items.ts";
import { TreeMirror } from "../preserve/mirror/mirror.ts";
import { copyRepeatedNodes } from "../preserve/mirror/repeats.ts";
import { overlay, parse } from "../tasks/document.ts";
import { isFinished } from "../tasks/line/status.ts";
import type { Change, Fields, ParseOptions, Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { boxSplice, hasSecondBox } from "./checked.ts";
import { type MarkdownProcessor, parsedSources, syntaxOf } from "./pipeline.ts";
import { withPluginChanges } from "./stale-fields.ts";
import { createTaskFinder, setFileTasks, setTask } from "./task-data.ts";
import { withBoxFirst } from "./text-box.ts";
import { markForHtml } from "./to-html.ts";

/** A tree that remarkTasks has read. */
interface TaskTree {
  readonly tree: Root;
  readonly processor: MarkdownProcessor;
  readonly options: ParseOptions;
  document: TaskDocument;
  /** Made by the first edit, so that a pipeline that only reads does not pay for it. */
  mirror?: TreeMirror;
  /** The items that edits have made as the next instances of recurring tasks. */
  nextInstances?: WeakSet<ListItem>;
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

/** Puts each task of `document` on its item, and tells whether every task has one. */
function setTasks(mirror: TreeMirror, document: TaskDocument): boolean {
  const findTask = createTaskFinder(document);
  let found = 0;
  for (const [item, { line, column }] of mirror.places) {
    const task = findTask(line + 1, column + 1);
    setTask(item, task);
    if (!task) continue;
    markForHtml(item, task);
    found++;
  }
  return found === document.tasks.length;
}

/**
 * Puts the tasks of the mirror's text on the tree and the file. `known` is a document of that text, which saves a
 * parse. It was read as plain Markdown, so it is not used if it sees a task that the pipeline does not, as in math.
 */
function publish(file: VFile, state: TaskTree, mirror: TreeMirror, known: TaskDocument | undefined): void {
  const { parsed } = mirror;
  const document =
    known && setTasks(mirror, known) ? known : overlay(parsed.tree, parsed.source, state.options);
  if (document !== known) setTasks(mirror, document);
  state.document = document;
  setFileTasks(file, document);
  // The compiler starts from this text, so what the edit wrote is kept to the letter.
  parsedSources.set(state.tree, parsed).set(file, parsed);
}

/** `document`, unless it has lost tasks. Plain Markdown misses those that only an extension sees, as in MDX. */
const ifComplete = (document: TaskDocument, before: TaskDocument): TaskDocument | undefined =>
  document.tasks.length >= before.tasks.length ? document : undefined;

/** Takes in what plugins have done to the tree since the last edit. */
function catchUp(file: VFile, state: TaskTree, mirror: TreeMirror): void {
  const before = state.document;
  const printedAll = mirror.updateText();
  const { source } = mirror.parsed;
  if (printedAll) publish(file, state, mirror, undefined);
  else if (source !== before.source)
    publish(file, state, mirror, ifComplete(before.withSource(source), before));
}

/** The same, where plugins may have set `checked` on a box that is text. Those boxes are changed in the text. */
function catchUpWithBoxes(file: VFile, state: TaskTree, mirror: TreeMirror): void {
  const items = listItemsOf(state.tree);
  for (const item of items) item.children = withBoxFirst(item).children;
  const ticks = items.filter(hasSecondBox).map((item) => ({ item, checked: !!item.checked }));
  for (const { item } of ticks) item.checked = null;
  catchUp(file, state, mirror);
  const [first] = ticks;
  if (!first) return;

  const before = state.document;
  const splices = ticks.flatMap(({ item, checked }) => {
    const offset = item.data?.task?.position.start.offset;
    return offset === undefined ? [] : boxSplice(before.source, offset, checked);
  });
  const { document } = before.splice(splices);
  mirror.updateTree(document.source, { item: first.item, place: mirror.places.get(first.item) });
  publish(file, state, mirror, ifComplete(document, before));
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
    const { start, end } = task.position;
    const same = createTaskFinder(plain)(start.line, start.column);
    // Plain Markdown can take a closing tag for part of the task, and would put new lines after that.
    if (same && same.position.end.offset === end.offset) return [plain, plain.edit(same.id, fields)];
    const reason = `editTask cannot make this edit to the task on line ${start.line}, because plain Markdown reads its list differently from this pipeline. Put blank lines between the list and the tags around it, and indent it by less than four spaces.`;
    throw new TaskError("unsafe-edit", reason, { cause: error });
  }
}

function rememberInstances(state: TaskTree, { places }: TreeMirror, recurred: readonly Task[]): void {
  state.nextInstances ??= new WeakSet();
  const lines = recurred.map(({ position }) => position.start.line - 1);
  for (const [item, { line }] of lines.length > 0 ? places : [])
    if (lines.includes(line)) state.nextInstances.add(item);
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
  const seen = node?.data?.task;
  copyRepeatedNodes(state.tree);
  state.mirror ??= createMirror(file, state);
  const { mirror } = state;
  catchUpWithBoxes(file, state, mirror);

  if (!mirror.places.has(node)) {
    const reason =
      "editTask was given a node that is not a list item of the tree that remarkTasks read. If a plugin returns a copy of the tree, add remarkTasks after it.";
    throw new TaskError("not-found", reason);
  }
  const task = node.data?.task;
  if (!task) {
    const reason = "editTask was given a list item that is not a task. Pass one that has `data.task`.";
    throw new TaskError("not-found", reason);
  }

  // `visit` comes to each next instance too, and would finish one after another for ever. It asks only once for each.
  if (fields?.status && isFinished(fields.status) && state.nextInstances?.delete(node)) {
    const warning = `The task on line ${task.position.start.line} was left open, because this run made it as a next instance. To finish it too, call editTask once more.`;
    return { ...state.document.edit(task.id, { status: task.status }), warnings: [warning] };
  }

  const [document, change] = planEdit(state, task, seen ? withPluginChanges(fields, seen, task) : fields);
  const { line, column } = change.task.position.start;
  const place = change.removed.includes(change.task) ? undefined : { line: line - 1, column: column - 1 };
  mirror.updateTree(change.document.source, { item: node, place });
  publish(file, state, mirror, ifComplete(document, state.document) && change.document);
  rememberInstances(state, mirror, change.recurred);
  return change;
}
