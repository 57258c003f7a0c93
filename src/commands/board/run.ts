// The board's nine actions: what each needs, what it asks of the board, and its answer.
import { isTodoId, todoId } from "../../board/ids.ts";
import { selectTodos } from "../../board/order.ts";
import { isClosed, parseTodo } from "../../board/todo.ts";
import type { NewTodo, Todo, TodoFields } from "../../board/types.ts";
import { pickTask } from "../../tasks/names/naming.ts";
import { TaskError } from "../../text/error.ts";
import { clip, printable } from "../../text/plain.ts";
import { type Board, type BoardChange, boardAt } from "../../workspace/board/board.ts";
import { type Answer, type AnswerLine, type FileCall, warningLine } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { type BOARD_ACTIONS, CLEAR } from "../definition.ts";
import { fileName } from "../file-name.ts";
import {
  type BoardRow,
  boardCounts,
  boardPage,
  boardRows,
  boardRowText,
  todoFacts,
  todoLabel,
  todoParts,
} from "./lines.ts";

type BoardAction = (typeof BOARD_ACTIONS)[number];

/** A tool's output should stay within 50 KB, and no host enforces that. */
const LONGEST_BODY = 45_000;

interface BoardArguments extends TodoFields {
  action: BoardAction;
  id?: string;
  force?: boolean;
  offset?: number;
}

const FIELDS = ["title", "status", "tags", "body"] as const;

/** The fields that each action writes. One that only reads is not here, since a spare field can do it no harm. */
const WRITES: Readonly<Partial<Record<BoardAction, readonly string[]>>> = {
  create: FIELDS,
  update: FIELDS,
  append: ["body"],
  delete: [],
  claim: [],
  release: [],
};

function checkArguments(args: BoardArguments): void {
  const { action } = args;
  const needed = action === "create" ? "title" : action.startsWith("list") ? undefined : "id";
  if (needed && !(needed in args))
    throw invalidArgument(`${needed} is required for ${action}. Give one, and try again.`);
  const given = FIELDS.filter((name) => name in args);
  const spare = given.filter((name) => !(WRITES[action] ?? FIELDS).includes(name));
  if (spare.length > 0) {
    throw invalidArgument(
      `${action} does not take ${spare.join(" or ")}, so nothing was done. Leave that out; update is the action that sets fields.`,
    );
  }
  if (action === "update" && given.length === 0) {
    throw invalidArgument(
      `There is nothing to change: give title, status, tags or body. null and "" mean that a field is not given; to clear tags or body, give the string "${CLEAR}".`,
    );
  }
}

/** The id of the todo that is named, by its id or by words of its title. */
async function findId(board: Board, { action, id: name = "", status }: BoardArguments): Promise<string> {
  if (isTodoId(name.toLowerCase().replace(/^#?(?:todo-)?/, ""))) return name;
  // Whether the todo is expected to be closed now, where the action says.
  const wasClosed = action === "claim" ? false : status === undefined ? undefined : !isClosed(status);
  try {
    return pickTask(await board.list(), name, {
      textsOf: ({ title }) => [title],
      describe: todoLabel,
      prefers: wasClosed === undefined ? undefined : ({ closed }) => closed === wasClosed,
      wholeWords: action === "delete",
    }).id;
  } catch (error) {
    // What may be a mistyped id is refused as one, with the form that ids have.
    if (error instanceof TaskError && error.code === "not-found" && /^#?todo-|[./]/i.test(name))
      return todoId(name);
    throw error;
  }
}

/** With the keys of the file, as the extension that this one replaces gives them. */
function recordOf({ id, title, tags, status, createdAt, assignedTo, problem }: Todo): object {
  const optional = { ...(assignedTo && { assigned_to_session: assignedTo }), ...(problem && { problem }) };
  return { id, title, tags, status, created_at: createdAt, ...optional };
}

function detailsOf(action: BoardAction, todo: Todo, body = todo.body): object {
  return { action, todo: { ...recordOf(todo), body } };
}

/** The facts and the body, to follow a line that names the todo. */
function inFull(todo: Todo, path: string, session: string | undefined): string[] {
  const body = todo.body.trimEnd();
  const cut = `The body goes on, so do not replace it from this text. Read ${path} for all of it.`;
  return [
    ...todoFacts(todo, session),
    `File: ${printable(path)}`,
    ...(body === "" ? [] : ["", clip(body, LONGEST_BODY)]),
    ...(body.length > LONGEST_BODY ? ["", cut] : []),
  ];
}

function boardLine(row: BoardRow, session: string | undefined): AnswerLine {
  const text = boardRowText(row, session);
  return typeof row === "string"
    ? { kind: "heading", text }
    : { kind: "todo", todo: row, parts: todoParts(row, session), text };
}

async function list(
  { workspace, path, reader }: FileCall,
  board: Board,
  args: BoardArguments,
): Promise<Answer> {
  const { session } = workspace.caller;
  const { action, status, tags, offset } = args;
  const all = await board.list();
  const hidesClosed = action === "list" && status === undefined;
  const todos = selectTodos(all, args).filter((todo) => !(hidesClosed && todo.closed));
  if (reader === "person") {
    const lines = boardRows(todos).map((row) => boardLine(row, session));
    return {
      data: { file: path, count: todos.length, tasks: todos },
      lines: lines.length > 0 ? lines : ["No todos."],
    };
  }
  const matching = status || tags ? ` ${todos.length || "None"} matching.` : "";
  const hidden = hidesClosed && all.some((todo) => todo.closed) ? " list-all shows the closed ones." : "";
  const head = `Board: ${boardCounts(all)}.${matching}${hidden}`;
  const page = boardPage(todos, head, session, offset);
  return {
    data: { action, todos: todos.map(recordOf), currentSessionId: session },
    lines: [head, ...page.rows.map((row) => boardLine(row, session)), ...page.foot],
  };
}

async function get(board: Board, session: string | undefined, id: string): Promise<Answer> {
  const { todo, path, archived } = await board.get(id);
  const head = `${todoLabel(todo)}${archived ? " is in the archive." : ""}`;
  return { data: detailsOf("get", todo), lines: [head, ...inFull(todo, path, session)] };
}

type ChangingAction = Exclude<BoardAction, "list" | "list-all" | "get">;

async function perform(board: Board, action: ChangingAction, args: BoardArguments): Promise<BoardChange> {
  const { title, status, tags, body, force } = args;
  if (action === "create") return board.create({ title, status, tags, body } as NewTodo);
  const id = await findId(board, args);
  if (action === "update") return board.update(id, { title, status, tags, body });
  return action === "append" ? board.append(id, body ?? "") : board[action](id, { force });
}

function acknowledge({ workspace }: FileCall, action: ChangingAction, change: BoardChange): string {
  const { session } = workspace.caller;
  const { todo, before, splices, movedTo = "" } = change;
  const label = todoLabel(todo);
  if (action === "create") return `Created ${label}.`;
  if (action === "delete") return `Deleted ${label}. Its file is now ${fileName(workspace, movedTo)}.`;
  if (splices.length === 0) {
    const why = {
      update: "has those values",
      append: "got no body to add",
      claim: "is yours",
      release: "is not claimed",
    };
    return `Nothing changed: ${label} ${why[action]}.`;
  }
  const old = parseTodo(todo.id, before);
  const holder = old.assignedTo === session ? undefined : old.assignedTo;
  const from = holder ? ` from session ${printable(holder)}` : "";
  if (action === "claim") return `Claimed ${label}${from}.`;
  if (action === "release") return `Released ${label}${from}.`;
  const status = old.status === todo.status ? "" : ` Its status is ${printable(todo.status)}.`;
  const claim = old.assignedTo === todo.assignedTo ? "" : ` Its claim is released${from}.`;
  return `${action === "append" ? "Appended to" : "Updated"} ${label}.${status}${claim}`;
}

export async function boardCommand(call: FileCall): Promise<Answer> {
  const { workspace, reader, dryRun } = call;
  const { session } = workspace.caller;
  const args = { ...call.args, ...(call.args.body === CLEAR && { body: "" }) } as BoardArguments;
  checkArguments(args);
  const board = boardAt(workspace, call.path, { dryRun });
  const { action } = args;
  if (action === "list" || action === "list-all") return list(call, board, args);
  if (action === "get") return get(board, session, await findId(board, args));

  const change = await perform(board, action, args);
  const { todo, path, before, splices, movedTo, warnings } = change;
  const details = detailsOf(action, todo, action === "append" ? undefined : args.body);
  return {
    data: reader === "model" ? details : { task: todo, movedTo, warnings },
    lines: [
      acknowledge(call, action, change),
      ...warnings.map((text) => warningLine(`Warning: ${text}`)),
      // Whoever claims a todo is about to work on it, and is spared a `get`.
      ...(action === "claim" ? inFull(todo, path, session) : []),
    ],
    // A deleted todo's file moves to the archive, which a diff shows as its lines going.
    change: {
      path,
      source: before,
      splices: movedTo ? [{ start: 0, end: before.length, text: "" }] : splices,
    },
  };
}
