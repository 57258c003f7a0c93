// The tool's nine actions: what each asks of the board, what the model reads, and the `details` that others read.
import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import { todoId } from "../../board/ids.ts";
import { boardCounts, boardPage, todoFacts, todoLabel } from "../../board/lines.ts";
import { selectTodos } from "../../board/order.ts";
import { parseTodo } from "../../board/todo.ts";
import type { NewTodo, Todo, TodoFields } from "../../board/types.ts";
import { unifiedDiff } from "../../text/diff.ts";
import { clip, printable } from "../../text/plain.ts";
import type { Board, BoardChange } from "../../workspace/board/board.ts";
import { todoPath } from "../../workspace/board/folder.ts";
import type { Reply } from "../format.ts";
import { drawRow } from "./draw.ts";
import type { Action } from "./format.ts";

/** Pi's convention for a tool's output is 50 KB, and the host does not enforce it. */
const LONGEST_BODY = 45_000;

export interface Request extends TodoFields {
  action: Action;
  id?: string;
  force?: boolean;
  offset?: number;
}

/** With the keys of the file, as the extension that this one replaces gives them. */
function recordOf({ id, title, tags, status, createdAt, assignedTo, problem }: Todo): object {
  const optional = { ...(assignedTo && { assigned_to_session: assignedTo }), ...(problem && { problem }) };
  return { id, title, tags, status, created_at: createdAt, ...optional };
}

function detailsOf(action: Action, todo: Todo, body = todo.body): object {
  return { action, todo: { ...recordOf(todo), body } };
}

/** The facts and the body, to follow a line that names the todo. */
function inFull(todo: Todo, path: string, session: string): string[] {
  const body = todo.body.trimEnd();
  const cut = `The body goes on, so do not replace it from this text. Read ${path} for all of it.`;
  return [
    ...todoFacts(todo, session),
    `File: ${printable(path)}`,
    ...(body === "" ? [] : ["", clip(body, LONGEST_BODY)]),
    ...(body.length > LONGEST_BODY ? ["", cut] : []),
  ];
}

async function list(board: Board, session: string, request: Request): Promise<Reply> {
  const { action, status, tags, offset } = request;
  const all = await board.list();
  const hidesClosed = action === "list" && status === undefined;
  const todos = selectTodos(all, request).filter((todo) => !(hidesClosed && todo.closed));
  const matching = status || tags ? ` ${todos.length || "None"} matching.` : "";
  const hidden = hidesClosed && all.some((todo) => todo.closed) ? " list-all shows the closed ones." : "";
  const page = boardPage(todos, `Board: ${boardCounts(all)}.${matching}${hidden}`, session, offset);
  return {
    text: page.text,
    details: { action, todos: todos.map(recordOf), currentSessionId: session },
    lines: [page.head, ...page.rows.map((row) => drawRow(row, session)), ...page.foot],
  };
}

async function get(board: Board, session: string, id: string): Promise<Reply> {
  const { todo, path, archived } = await board.get(id);
  const head = `${todoLabel(todo)}${archived ? " is in the archive." : ""}`;
  return { text: [head, ...inFull(todo, path, session)].join("\n"), details: detailsOf("get", todo) };
}

type Changing = Exclude<Action, "list" | "list-all" | "get">;

function perform(board: Board, action: Changing, request: Request): Promise<BoardChange> {
  const { id = "", title, status, tags, body, force } = request;
  if (action === "create") return board.create({ title, status, tags, body } as NewTodo);
  // The queue that Pi's edit and write tools use.
  return withFileMutationQueue(todoPath(board.folder, todoId(id)), () => {
    if (action === "update") return board.update(id, { title, status, tags, body });
    return action === "append" ? board.append(id, body ?? "") : board[action](id, { force });
  });
}

function acknowledge(action: Changing, change: BoardChange, session: string): string {
  const { todo, before, splices, movedTo = "" } = change;
  const label = todoLabel(todo);
  if (action === "create") return `Created ${label}.`;
  if (action === "delete") return `Deleted ${label}. Its file is now ${printable(movedTo)}.`;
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

export async function call(board: Board, session: string, request: Request): Promise<Reply> {
  const { action } = request;
  if (action === "list" || action === "list-all") return list(board, session, request);
  if (action === "get") return get(board, session, request.id ?? "");
  const change = await perform(board, action, request);
  const { todo, path } = change;
  const said = [acknowledge(action, change, session), ...change.warnings.map((text) => `Warning: ${text}`)];
  return {
    // Whoever claims a todo is about to work on it, and is spared a `get`.
    text: [...said, ...(action === "claim" ? inFull(todo, path, session) : [])].join("\n"),
    details: detailsOf(action, todo, action === "append" ? undefined : request.body),
    diff: unifiedDiff(change.before, change.splices),
  };
}
