// The rules of the board: each gives the splices that change one todo's text, or refuses.
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";
import { quote } from "../text/plain.ts";
import { applySplices, composeSplices, type Splice, tighten } from "../text/splice.ts";
import { appendBody, replaceBody } from "./body.ts";
import { shownId } from "./ids.ts";
import { removeMember, setMember, type Value } from "./json.ts";
import { heldBy } from "./lines.ts";
import { type FrontMatter, frontMatterOf, isClosed } from "./todo.ts";
import type { Claimant, NewTodo, Todo, TodoFields } from "./types.ts";

const CLAIM = "assigned_to_session";

/** A todo with the text that it was read from. */
export interface Source {
  readonly todo: Todo;
  readonly text: string;
  /** What refusals call its file. */
  readonly path: string;
}

/** A file that we cannot read may mean anything, so it is never written to. */
function requireFrontMatter({ todo, text, path }: Source): FrontMatter {
  const front = frontMatterOf(text);
  if (typeof front !== "string") return front;
  throw new TaskError(
    "broken-front-matter",
    `${shownId(todo.id)} was not changed. ${front} Correct ${path} by hand, then try again.`,
  );
}

/** The given fields of the front matter, made fit to write. */
function checked({ title, tags, status, body: _body, ...rest }: TodoFields): Omit<TodoFields, "body"> {
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    throw new TaskError(
      "invalid-argument",
      `A todo has no field ${quote(unknown)}. Give title, status, tags or body.`,
    );
  }
  if (tags !== undefined && !Array.isArray(tags)) {
    throw new TaskError("invalid-argument", "tags must be an array of strings.");
  }
  return {
    title: title === undefined ? undefined : oneLine(title, "title", "Put the rest in the body."),
    tags: tags?.map((tag) => oneLine(tag, "tag")),
    status: status === undefined ? undefined : oneLine(status, "status"),
  };
}

/** Sets each member, or removes it for `undefined`. One at a time, because neighbours share a comma. */
function changeMembers(source: Source, changes: readonly (readonly [string, Value | undefined])[]): Splice[] {
  const { start } = requireFrontMatter(source);
  let { text } = source;
  let splices: Splice[] = [];
  const apply = (splice: Splice | undefined): boolean => {
    if (!splice) return false;
    splices = composeSplices(splices, text, [splice]);
    text = applySplices(text, [splice]);
    return true;
  };
  for (const [key, value] of changes) {
    if (value !== undefined) apply(setMember(text, start, key, value));
    // A key can be there twice, after a merge.
    else while (apply(removeMember(text, start, key)));
  }
  return tighten(source.text, splices);
}

/** The text of a new todo, byte for byte as the other programs write it. */
export function newTodoText(id: string, fields: NewTodo, now: Date): string {
  const { title, tags = [], status = "open" } = checked({ ...fields, title: fields.title ?? "" });
  const text = `${JSON.stringify({ id, title, tags, status, created_at: now.toISOString() }, null, 2)}\n`;
  return applySplices(text, replaceBody(text, frontMatterOf(text) as FrontMatter, fields.body ?? ""));
}

/** An update that leaves the todo closed also ends its claim. */
export function updateTodo(source: Source, fields: TodoFields): Splice[] {
  const { todo, text } = source;
  const given = checked(fields);
  const changes: [string, Value | undefined][] = (["title", "tags", "status"] as const)
    .filter((key) => given[key] !== undefined && JSON.stringify(given[key]) !== JSON.stringify(todo[key]))
    .map((key) => [key, given[key]]);
  if (todo.assignedTo && isClosed(given.status ?? todo.status)) changes.push([CLAIM, undefined]);
  const body = fields.body === undefined ? [] : replaceBody(text, requireFrontMatter(source), fields.body);
  return [...changeMembers(source, changes), ...body];
}

export function appendToTodo(source: Source, addition: string): Splice[] {
  requireFrontMatter(source);
  return appendBody(source.text, addition);
}

/** `verb` says what `force` would do. */
export function respectClaim(todo: Todo, { session, force }: Claimant, verb: string): void {
  if (force || !todo.assignedTo || todo.assignedTo === session) return;
  throw new TaskError(
    "claimed",
    `${shownId(todo.id)} is ${heldBy(todo.assignedTo)}. Leave it to that session, or use force to ${verb}.`,
  );
}

export function claimTodo(source: Source, claimant: Claimant): Splice[] {
  const { todo } = source;
  if (!claimant.session) {
    throw new TaskError("invalid-argument", "A claim needs a session. Give the session option.");
  }
  if (todo.closed) {
    throw new TaskError(
      "closed",
      `${shownId(todo.id)} is closed (status ${quote(todo.status)}). To claim it, first update its status to open.`,
    );
  }
  respectClaim(todo, claimant, "take it over");
  return changeMembers(source, todo.assignedTo === claimant.session ? [] : [[CLAIM, claimant.session]]);
}

export function releaseTodo(source: Source, claimant: Claimant): Splice[] {
  respectClaim(source.todo, claimant, "release it");
  return changeMembers(source, source.todo.assignedTo ? [[CLAIM, undefined]] : []);
}
