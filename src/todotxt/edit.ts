// Carries out operations on the rows of a text, and then the tidying that comes with every write.
import { TaskError } from "../text/error.ts";
import { lineEnding } from "../text/lines.ts";
import { count, quote } from "../text/plain.ts";
import { difference, type Splice } from "../text/splice.ts";
import { type Changes, sortedPieces, splicesFor, withEndings } from "./arrange.ts";
import { candidates, type Identities, reclaim } from "./ids.ts";
import { editedLine, newLine, repair } from "./rewrite.ts";
import { INDENTED, needsRepair, type Row, readRow } from "./row.ts";
import { assemble, indexOfExact, indexOfId, type Table } from "./table.ts";
import type { TodoTxtOperation } from "./types.ts";

export interface State extends Identities {
  readonly source: string;
  readonly table: Table;
}

export interface Outcome extends Identities {
  readonly table: Table;
  readonly splices: readonly Splice[];
  readonly repairs: readonly Splice[];
  /** The id of the task that the last operation acted on. */
  readonly subject: string | undefined;
  /** Indexes of the old rows. */
  readonly removed: readonly number[];
  readonly warnings: readonly string[];
}

export function notFound(id: unknown): TaskError {
  return new TaskError(
    "not-found",
    `No task has the id ${quote(String(id))}: its line may have been removed or reworded. List the tasks for their current ids.`,
  );
}

function perform({ table, claims }: State, operations: readonly TodoTxtOperation[], today: string) {
  const changes = new Map<number, Row | undefined>();
  const added = new Map<string, number>();
  const isTaken = (id: string): boolean =>
    added.has(id) || indexOfExact(table, id) !== -1 || claims.some((claim) => claim.id === id);

  function add(text: string): string {
    const row = readRow(text, "");
    const ids = candidates(row.handle);
    let id = ids.next().value;
    while (isTaken(id)) id = ids.next().value;
    const index = table.rows.length + added.size;
    added.set(id, index);
    changes.set(index, { ...row, id });
    return id;
  }

  function change(id: string, rewrite: (text: string) => string | undefined): string {
    const index = added.get(id) ?? indexOfId(table, id);
    const row = changes.has(index) ? changes.get(index) : table.rows[index];
    if (!row) throw notFound(id);
    const text = rewrite(row.text);
    if (text !== row.text) changes.set(index, text === undefined ? text : readRow(text, row.ending, row.id));
    return row.id;
  }

  const subjects = operations.map((operation) => {
    if (operation.type === "add") return add(newLine(operation.fields, today));
    if (operation.type === "remove") return change(operation.id, () => undefined);
    if (operation.type === "edit")
      return change(operation.id, (text) => editedLine(text, operation.fields, today));
    throw new TaskError("invalid-argument", "The type of an operation must be add, edit or remove.");
  });
  return { changes, added: added.size, subject: subjects.at(-1) };
}

function orphanWarning({ rows }: Table, changes: Changes, removed: readonly number[]): string[] {
  const parent = removed.find((index) => {
    const [row, below] = [rows[index], rows[index + 1]];
    const stays = !changes.has(index + 1) || changes.get(index + 1) !== undefined;
    return stays && below?.key === INDENTED && (below.task?.indent ?? Infinity) > (row?.task?.indent ?? 0);
  });
  const row = rows[parent ?? -1];
  return row ? [`The indented lines under ${quote(row.text.trim())} were kept.`] : [];
}

function repairWarning([first, ...rest]: readonly Row[]): string[] {
  if (!first) return [];
  const lines = count(rest.length + 1, "line");
  return [`Repaired ${lines} with a lowercase priority or an undated x, such as ${quote(first.text)}.`];
}

/** UTF-16 with no byte order mark decodes as UTF-8, and a line added to it would wreck it. */
function checkIsText({ source, table }: State): void {
  if (!source.includes("\0")) return;
  const line = table.rows.findIndex((row) => row.text.includes("\0")) + 1;
  const reason = `Line ${line} holds a NUL character. Remove it, or save the file as UTF-8, and try again.`;
  throw new TaskError("not-utf8", reason);
}

/** Operations that change nothing bring no tidying either. */
export function edit(state: State, operations: readonly TodoTxtOperation[], today: string): Outcome {
  checkIsText(state);
  const { source, table: old } = state;
  const { changes, added, subject } = perform(state, operations, today);
  if (changes.size === 0) return { ...state, splices: [], repairs: [], subject, removed: [], warnings: [] };

  const others = old.lapses.filter((index) => !changes.has(index));
  for (const index of others) changes.set(index, old.rows[index]);
  for (const [index, row] of changes) {
    if (row && needsRepair(row)) changes.set(index, readRow(repair(row.text, today), row.ending, row.id));
  }
  const repaired = others.map((index) => changes.get(index) as Row);

  // After an add the file ends in a newline, because other programs append without looking.
  const removed = [...changes.keys()].filter((index) => index < old.rows.length && !changes.get(index));
  const open = added === 0 && old.rows.at(-1)?.ending === "" && !removed.includes(old.rows.length - 1);
  const sorted = sortedPieces(old, changes, old.rows.length + added);
  const pieces = withEndings(old, sorted, lineEnding(source), open);
  const table = assemble(old, pieces);

  const gone = [...changes.keys()].flatMap((index) => old.rows[index] ?? []);
  const made = [...changes.values()].filter((row) => row !== undefined);
  return {
    ...reclaim(state, { before: old, after: table, gone, made }),
    table,
    splices: splicesFor(old, pieces),
    repairs: others.flatMap((index, at) =>
      difference(old.rows[index]?.text ?? "", repaired[at]?.text ?? "", old.starts[index]),
    ),
    subject,
    removed,
    warnings: [...orphanWarning(old, changes, removed), ...repairWarning(repaired)],
  };
}
