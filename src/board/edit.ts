// The rules of the board. Each function gives the splices that change one todo's text, or refuses.
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";
import { clip, printable, quote } from "../text/plain.ts";
import { applySplices, composeSplices, type Splice, tighten } from "../text/splice.ts";
import { appendBody, replaceBody } from "./body.ts";
import { shownId } from "./ids.ts";
import { type JsonMemberValue, removeJsonMember, setJsonMember } from "./json.ts";
import { frontMatterOf, isClosed, type TodoFrontMatter } from "./todo.ts";
import type { Claimant, NewTodo, Todo, TodoFields } from "./types.ts";

const CLAIM_KEY = "assigned_to_session";
/** The session comes from the file, so a refusal must not repeat it at any length. */
const LONGEST_SESSION = 120;

/** A todo with the text that it was read from. */
export interface TodoSource {
  readonly todo: Todo;
  readonly text: string;
  /** The name by which a refusal refers to the file. */
  readonly path: string;
}

/** A file that we cannot read may mean anything, so it is never written to. */
function requireFrontMatter({ todo, text, path }: TodoSource): TodoFrontMatter {
  const front = frontMatterOf(text);
  if (typeof front !== "string") return front;
  throw new TaskError(
    "broken-front-matter",
    `${shownId(todo.id)} was not changed. ${front} Correct ${path} by hand, then try again.`,
  );
}

/** The given fields of the front matter, trimmed. A field that is unknown or cannot be written is refused. */
function checkedFields({ title, tags, status, body: _body, ...rest }: TodoFields): Omit<TodoFields, "body"> {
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

/** Sets each member, or removes it for `undefined`. They are changed one at a time, because neighbours share a comma. */
function changeMembers(
  source: TodoSource,
  changes: readonly (readonly [string, JsonMemberValue | undefined])[],
): Splice[] {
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
    if (value !== undefined) apply(setJsonMember(text, start, key, value));
    // After a git merge a key can be there twice, and every copy must go.
    else while (apply(removeJsonMember(text, start, key)));
  }
  return tighten(source.text, splices);
}

/** The text of a new todo, byte for byte as the other programs write it. */
export function newTodoText(id: string, fields: NewTodo, now: Date): string {
  const { title, tags = [], status = "open" } = checkedFields({ ...fields, title: fields.title ?? "" });
  const text = `${JSON.stringify({ id, title, tags, status, created_at: now.toISOString() }, null, 2)}\n`;
  return applySplices(text, replaceBody(text, frontMatterOf(text) as TodoFrontMatter, fields.body ?? ""));
}

/** An update that leaves the todo closed also ends its claim. */
export function updateTodo(source: TodoSource, fields: TodoFields): Splice[] {
  const { todo, text } = source;
  const given = checkedFields(fields);
  const changes: [string, JsonMemberValue | undefined][] = (["title", "tags", "status"] as const)
    .filter((key) => given[key] !== undefined && JSON.stringify(given[key]) !== JSON.stringify(todo[key]))
    .map((key) => [key, given[key]]);
  if (todo.assignedTo && isClosed(given.status ?? todo.status)) changes.push([CLAIM_KEY, undefined]);
  const body = fields.body === undefined ? [] : replaceBody(text, requireFrontMatter(source), fields.body);
  return [...changeMembers(source, changes), ...body];
}

export function appendToTodo(source: TodoSource, addition: string): Splice[] {
  requireFrontMatter(source);
  return appendBody(source.text, addition);
}

/** Refuses if another session holds the todo. `verb` tells the caller what `force` would do, as in "release it". */
export function respectClaim(todo: Todo, { session, force }: Claimant, verb: string): void {
  if (force || !todo.assignedTo || todo.assignedTo === session) return;
  const holder = printable(clip(todo.assignedTo, LONGEST_SESSION));
  throw new TaskError(
    "claimed",
    `${shownId(todo.id)} is claimed by session ${holder}. Leave it to that session, or use force to ${verb}.`,
  );
}

export function claimTodo(source: TodoSource, claimant: Claimant): Splice[] {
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
  return changeMembers(source, todo.assignedTo === claimant.session ? [] : [[CLAIM_KEY, claimant.session]]);
}

export function releaseTodo(source: TodoSource, claimant: Claimant): Splice[] {
  respectClaim(source.todo, claimant, "release it");
  return changeMembers(source, source.todo.assignedTo ? [[CLAIM_KEY, undefined]] : []);
}
