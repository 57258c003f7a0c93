// todo.txt's five actions: from arguments to an operation, and from the change to an answer.
import { localDay } from "../../tasks/line/dates.ts";
import { looseId } from "../../tasks/names/loose.ts";
import { twinWarning } from "../../tasks/names/mention.ts";
import { pickTask } from "../../tasks/names/naming.ts";
import { quote } from "../../text/plain.ts";
import { selectTodoTxt } from "../../todotxt/select.ts";
import type {
  TodoTxtChange,
  TodoTxtDocument,
  TodoTxtFields,
  TodoTxtOperation,
  TodoTxtTask,
} from "../../todotxt/types.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "../../workspace/todotxt.ts";
import { type Answer, type AnswerLine, type FileCall, warningLine } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { spellTodoTxtDays } from "../days.ts";
import { CLEAR } from "../definition.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";
import { isOnlyAnId } from "../stale-id.ts";
import { LONGEST_TODO_TXT_LINE, todoTxtCounts, todoTxtLine, todoTxtVerb } from "./lines.ts";

/** `details` is saved with every call, so a huge list must not go into it whole. */
const MOST_DETAILS = 500;

/** What a model is given of a list at a time, leaving room for a line above and below. */
const PAGE = PAGE_LIMIT - 200;

interface TodoTxtArguments {
  readonly action?: string;
  readonly id?: string;
  readonly text?: string;
  readonly priority?: string;
  readonly done?: boolean;
  readonly offset?: number;
  readonly status?: string;
  readonly ready?: boolean;
  readonly typed?: boolean;
}

/** What a front that follows the file's history needs to know about a change. */
export interface TodoTxtAnswer extends Answer {
  readonly made?: TodoTxtChange;
}

function detailsOf(task: TodoTxtTask): object {
  const { id, text, done, priority, created, completed, projects, contexts, metadata, line } = task;
  return { id, text, done, priority, created, completed, projects, contexts, metadata, line };
}

function listDetails(tasks: readonly TodoTxtTask[], offset = 0): object {
  return { tasks: tasks.slice(offset, offset + MOST_DETAILS).map(detailsOf), count: tasks.length };
}

function taskLine(task: TodoTxtTask, longest: number, verb = ""): AnswerLine {
  return { kind: "todotxt", task, verb, text: verb + todoTxtLine(task, longest) };
}

/** A priority may be given as it stands in the file: `(A)`. */
const letterOf = (priority: string | undefined): string | undefined =>
  priority?.trim().replace(/^\((.)\)$/, "$1");

function findLine(
  doc: TodoTxtDocument,
  call: FileCall,
  { action, id = "", done }: TodoTxtArguments,
): TodoTxtTask {
  if (isOnlyAnId(call, id)) return doc.require(looseId(id));
  const exact = doc.get(id);
  if (exact?.id === id) return exact;
  const willBeDone = done ?? (action === "complete" || undefined);
  return pickTask(doc.tasks, id, {
    textsOf: ({ text }) => [text],
    describe: (task) => todoTxtLine(task, LONGEST_TODO_TXT_LINE),
    prefers: willBeDone === undefined ? undefined : (task) => task.done !== willBeDone,
    wholeWords: action === "delete",
  });
}

function matching(doc: TodoTxtDocument, call: FileCall, args: TodoTxtArguments): TodoTxtTask[] {
  const { id, text: query, priority, status, ready } = args;
  if (id !== undefined) return [findLine(doc, call, { id })];
  // A task is open or done. No task has any other status.
  if (status !== undefined && status !== "open" && status !== "done") return [];
  const done = status === undefined ? args.done : status === "done";
  return selectTodoTxt(doc, { query, priority: letterOf(priority), done, ready });
}

async function list(call: FileCall, args: TodoTxtArguments): Promise<Answer> {
  const { workspace, path, name, reader } = call;
  const doc = await readTodoTxtFile(workspace, path);
  const tasks = matching(doc, call, args);
  const matches = tasks.length < doc.tasks.length ? ` Matching: ${tasks.length}.` : "";
  const head = `${name}: ${todoTxtCounts(doc.tasks)}.${matches}`;
  if (reader === "person") {
    const lines = tasks.map((task) => taskLine(task, Infinity));
    return { data: { file: path, count: tasks.length, tasks }, lines: [head, ...lines] };
  }
  const { id, offset = 0 } = args;
  const longest = id ? PAGE - 10 : LONGEST_TODO_TXT_LINE;
  const shown = rowsWithin(fromOffset(tasks, offset, "task"), (task) => todoTxtLine(task, longest), PAGE);
  const lines = shown.map((task) => taskLine(task, longest));
  const foot = nextPageHint(offset + shown.length, tasks.length);
  return { data: listDetails(tasks, offset), lines: [head, ...lines, ...foot] };
}

/** A person may give several ids. */
function idsNamed(doc: TodoTxtDocument, call: FileCall, args: TodoTxtArguments): string[] {
  const words = [...new Set(args.id?.split(/[\s,]+/).filter(Boolean))];
  const areIds =
    call.reader === "person" && words.length > 1 && words.every((word) => doc.get(word)?.id === word);
  return areIds ? words : [findLine(doc, call, args).id];
}

/** Checks the arguments, and gives what makes the operations once the file has been read. */
function planFor(call: FileCall, args: TodoTxtArguments): (doc: TodoTxtDocument) => TodoTxtOperation[] {
  const { action, id, text, priority, done, typed } = args;
  // A person may type a priority in front, as for todo.sh. Any other start, `x ` too, is text.
  const wording = typed && /^\([A-Z]\) /.test(text ?? "") ? { raw: text } : { text };
  const fields: TodoTxtFields = {
    ...wording,
    priority: priority === CLEAR ? null : letterOf(priority),
    done,
  };
  if (action === "create") {
    if (id) throw invalidArgument("create takes no id: it makes one. To change a task, use update.");
    if (text === undefined)
      throw invalidArgument("create needs text: the description, with its tags inline.");
    return () => [{ type: "add", fields }];
  }
  if (id === undefined) throw invalidArgument(`${action} needs an id. Use list to see the ids.`);
  if (action === "delete")
    return (doc) => idsNamed(doc, call, args).map((each) => ({ type: "remove", id: each }));
  if (action === "complete") fields.done = done ?? true;
  if (Object.values(fields).every((value) => value === undefined)) {
    throw invalidArgument(
      `There is nothing to change: null and "" mean that a field is not given. Give text, priority (the string "${CLEAR}" clears it) or done.`,
    );
  }
  return (doc) => idsNamed(doc, call, args).map((each) => ({ type: "edit", id: each, fields }));
}

/** Where a model has probably meant something else than it said. */
function hintsFor({ action, text, done }: TodoTxtArguments, { task, splices }: TodoTxtChange): string[] {
  if (action === "complete" && done === false && splices.length === 0) {
    return ["done: false reopens. To complete a task, leave done out."];
  }
  const mark = action !== "delete" && text !== undefined && /^\([A-Z]\) /.exec(task?.text ?? "")?.[0];
  return mark
    ? [`${mark}is part of the text. To rank the task, give priority and leave it out of text.`]
    : [];
}

function warningsOfTwin({ operations, document, task }: TodoTxtChange): string[] {
  if (operations[0]?.type !== "add" || !task) return [];
  const twin = document.tasks.find(
    (other) => other.id !== task.id && !other.done && other.text === task.text,
  );
  return twin ? [twinWarning(`${twin.id} ${quote(twin.text)}`)] : [];
}

/** The tasks that the operations were on, as they are now or last were. */
function subjectsOf({ operations, document, removed, task }: TodoTxtChange): TodoTxtTask[] {
  if (removed.length > 0) return [...removed];
  return operations.map((each) => (each.type === "add" ? (task as TodoTxtTask) : document.require(each.id)));
}

export async function todoTxtCommand(call: FileCall): Promise<TodoTxtAnswer> {
  const { workspace, path, reader, dryRun } = call;
  const args: TodoTxtArguments = call.args;
  if (args.action === "list") return list(call, args);

  const { text, notices } =
    args.typed && args.text
      ? await spellTodoTxtDays(args.text, localDay(workspace.now()))
      : { text: args.text, notices: [] };
  const plan = planFor(call, { ...args, text });
  const made = await updateTodoTxtFile(workspace, path, (doc) => doc.apply(plan(doc)), { dryRun });
  const { source, splices, document, recurred } = made;
  const warnings = [...made.warnings, ...warningsOfTwin(made)];
  const [task, named] = [made.task as TodoTxtTask, subjectsOf(made)];
  const isForModel = reader === "model";
  const longest = isForModel ? LONGEST_TODO_TXT_LINE : Infinity;
  return {
    data: isForModel
      ? { task: detailsOf(task), ...listDetails(document.sorted) }
      : { task, ...(named.length > 1 && { named }), recurred, warnings },
    lines: [
      ...named.map((each) => taskLine(each, longest, `${todoTxtVerb(made)} `)),
      ...recurred.map((next) => taskLine(next, longest, "Next: ")),
      ...notices,
      ...[...warnings, ...(isForModel ? hintsFor(args, made) : [])].map(warningLine),
    ],
    change: { path, source, splices },
    made,
  };
}
