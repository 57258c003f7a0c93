// Carries out operations on the rows of a text, and then the tidying that comes with every write.
import { TaskError } from "../text/error.ts";
import { lineEnding } from "../text/lines.ts";
import { count, quote } from "../text/plain.ts";
import { difference, type Splice } from "../text/splice.ts";
import { endLines, sortedOrder, splicesFor } from "./arrange.ts";
import { candidates, type Identities, reclaim } from "./ids.ts";
import { editedLine, newLine, repair } from "./rewrite.ts";
import { type Row, readRow } from "./row.ts";
import type { TodoTxtOperation } from "./types.ts";

/** With more operations than this, an index of the ids is quicker than a search for each. */
const FEW = 8;

export interface State extends Identities {
  readonly source: string;
  readonly rows: readonly Row[];
}

export interface Outcome extends Identities {
  readonly rows: readonly Row[];
  readonly splices: readonly Splice[];
  readonly repairs: readonly Splice[];
  /** The id of the task that the last operation acted on. */
  readonly subject: string | undefined;
  /** Indexes of the old rows. */
  readonly removed: readonly number[];
  readonly warnings: readonly string[];
}

/** The rows at their old indexes, with a hole for each that was removed, and the new ones last. */
type Slots = (Row | undefined)[];

/** The index of the row with this id: exactly, else ignoring case if only one matches. -1 if there is none. */
export function indexOfId(rows: Readonly<Slots>, id: unknown): number {
  if (typeof id !== "string" || id === "") return -1;
  const exact = rows.findIndex((row) => row?.id === id);
  if (exact !== -1) return exact;
  const isAlike = (row: Row | undefined): boolean => row?.id.toLowerCase() === id.toLowerCase();
  return rows.filter(isAlike).length === 1 ? rows.findIndex(isAlike) : -1;
}

export function notFound(id: unknown): TaskError {
  return new TaskError(
    "not-found",
    `No task has the id ${quote(String(id))}: its line may have been removed or reworded. List the tasks for their current ids.`,
  );
}

function perform(state: State, operations: readonly TodoTxtOperation[], today: string) {
  const slots: Slots = [...state.rows];
  const places = operations.length > FEW ? new Map(state.rows.map((row, at) => [row.id, at])) : undefined;
  places?.delete("");
  const isFree = (id: string): boolean =>
    !(places ? places.has(id) : [state.rows, slots].some((rows) => rows.some((row) => row?.id === id))) &&
    !state.claims.some((claim) => claim.id === id);
  const touched = new Set<number>();
  let subject: string | undefined;

  function add(text: string): void {
    const row = readRow(text, "");
    const ids = candidates(row.handle);
    do subject = ids.next().value;
    while (!isFree(subject));
    places?.set(subject, slots.length);
    touched.add(slots.push({ ...row, id: subject }) - 1);
  }

  function change(id: string, rewrite: (text: string) => string | undefined): void {
    const at = places?.get(id) ?? indexOfId(slots, id);
    const row = slots[at];
    if (!row) throw notFound(id);
    subject = row.id;
    const text = rewrite(row.text);
    if (text === row.text) return;
    slots[at] = text === undefined ? undefined : { ...readRow(text, row.ending), id: row.id };
    touched.add(at);
  }

  for (const operation of operations) {
    if (operation.type === "add") add(newLine(operation.fields, today));
    else if (operation.type === "remove") change(operation.id, () => undefined);
    else if (operation.type === "edit")
      change(operation.id, (text) => editedLine(text, operation.fields, today));
    else throw new TaskError("invalid-argument", "The type of an operation must be add, edit or remove.");
  }
  return { slots, touched, subject };
}

/** Repairs in place, and gives the indexes. A file that is no text is refused. */
function repairAll(slots: Slots, today: string): number[] {
  const repaired: number[] = [];
  for (let at = 0; at < slots.length; at++) {
    const row = slots[at];
    if (!row?.flaw) continue;
    if (row.flaw === "binary") {
      const reason = `Line ${at + 1} holds a NUL character, so this is not UTF-8 text. Save it as UTF-8 and try again.`;
      throw new TaskError("not-utf8", reason);
    }
    slots[at] = { ...readRow(repair(row.text, today), row.ending), id: row.id };
    repaired.push(at);
  }
  return repaired;
}

function warningsOf(before: readonly Row[], slots: Slots, removed: number[], repaired: number[]): string[] {
  const orphaning = removed.filter((at) => {
    const [row, below] = [before[at], slots[at + 1]];
    return below?.role === "indented" && (below.task?.indent ?? 0) > (row?.task?.indent ?? 0);
  });
  const [orphan, first] = [before[orphaning[0] ?? -1], slots[repaired[0] ?? -1]];
  return [
    orphan && `The indented lines under ${quote(orphan.text.trim())} were kept.`,
    first &&
      `Repaired ${count(repaired.length, "line")} with a lowercase priority or an undated x, such as ${quote(first.text)}.`,
  ].filter((warning) => warning !== undefined);
}

/** `starts` holds the offset of each row. Operations that change nothing bring no tidying either. */
export function edit(
  state: State,
  starts: Uint32Array,
  operations: readonly TodoTxtOperation[],
  today: string,
): Outcome {
  const before = state.rows;
  const { slots, touched, subject } = perform(state, operations, today);
  if (touched.size === 0) return { ...state, splices: [], repairs: [], subject, removed: [], warnings: [] };
  const removed = [...touched].filter((at) => at < before.length && !slots[at]);
  const repaired = repairAll(slots, today);

  const order = sortedOrder(slots);
  const rows = order.map((at) => slots[at] as Row);
  // After an add the file ends in a newline, because other programs append without looking.
  const open = slots.length === before.length && slots.at(-1)?.ending === "";
  endLines(rows, lineEnding(state.source), open);

  const changed = [...new Set([...touched, ...repaired])];
  const [gone, made] = [changed.flatMap((at) => before[at] ?? []), changed.flatMap((at) => slots[at] ?? [])];
  return {
    ...reclaim(state, { before, after: rows, gone, made }),
    rows,
    splices: splicesFor(before, starts, rows, order),
    repairs: repaired
      .filter((at) => !touched.has(at))
      .flatMap((at) => difference(before[at]?.text ?? "", slots[at]?.text ?? "", starts[at])),
    subject,
    removed,
    warnings: warningsOf(before, slots, removed, repaired),
  };
}
