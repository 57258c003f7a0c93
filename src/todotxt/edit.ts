// One write to a todo.txt: the operations, and then the repairs and the sorting that come with every change.
import { checkTextSize } from "../text/limits.ts";
import { count, quote } from "../text/plain.ts";
import { applySplices, difference, type Splice } from "../text/splice.ts";
import { arrangeTodoTxt } from "./arrange.ts";
import { idMemoryAfter } from "./ids.ts";
import { TodoTxtDraft } from "./operations.ts";
import { TodoTxtSnapshot } from "./snapshot.ts";
import type { TodoTxtOperation } from "./types.ts";
import { checkTodoTxtIsWritable } from "./writable.ts";

interface TodoTxtEditResult {
  readonly snapshot: TodoTxtSnapshot;
  readonly splices: readonly Splice[];
  /** The repairs to lines that no operation changed. */
  readonly repairs: readonly Splice[];
  /** The id of the task that the last operation acted on. */
  readonly subject: string | undefined;
  /** The indexes that the removed rows had. */
  readonly removed: readonly number[];
  /** The ids of the next instances. */
  readonly recurred: readonly string[];
  readonly warnings: readonly string[];
}

/** Repairs every line that needs it. Those that no operation had changed are reported. */
function repairRows(draft: TodoTxtDraft, old: TodoTxtSnapshot): { splices: Splice[]; warnings: string[] } {
  const splices: Splice[] = [];
  const lines: string[] = [];
  for (const index of new Set([...draft.irregular, ...draft.changed])) {
    const row = draft.rows[index];
    if (!row) continue;
    const text = draft.repairedText(index);
    if (text === row.text) continue;
    if (!draft.changed.has(index)) {
      splices.push(...difference(row.text, text, old.offsetOf(index)));
      lines.push(text);
    }
    draft.rewrite(index, text);
  }
  const [example] = lines;
  if (example === undefined) return { splices, warnings: [] };
  const what = `${count(lines.length, "line")} with a lowercase priority or an undated x`;
  return { splices, warnings: [`Repaired ${what}, such as ${quote(example)}.`] };
}

/** A delete takes one line, so the caller is told if lines that were indented under it remain. */
function orphanWarnings(
  draft: TodoTxtDraft,
  { rows }: TodoTxtSnapshot,
  removed: readonly number[],
): string[] {
  const parent = removed.find((index) => {
    const [row, below] = [rows[index], rows[index + 1]];
    const isDeeper =
      below?.sortKey === "attached" && (below.task?.indent ?? Infinity) > (row?.task?.indent ?? 0);
    return isDeeper && draft.rows[index + 1] !== undefined;
  });
  const row = rows[parent ?? -1];
  return row ? [`The indented lines under ${quote(row.text.trim())} were kept.`] : [];
}

/** Operations that change nothing bring no repairs and no sorting either. */
export function editTodoTxt(
  old: TodoTxtSnapshot,
  operations: readonly TodoTxtOperation[],
  today: string,
): TodoTxtEditResult {
  checkTodoTxtIsWritable(old.source, old.rows);
  const draft = new TodoTxtDraft(old, today);
  const subject = operations.map((operation) => draft.perform(operation)).at(-1);
  if (draft.changed.size === 0) {
    return { snapshot: old, splices: [], repairs: [], subject, removed: [], recurred: [], warnings: [] };
  }
  const repairs = repairRows(draft, old);

  const changed = [...draft.changed];
  const removed = changed.filter((index) => index < old.rows.length && !draft.rows[index]);
  const { rows, splices } = arrangeTodoTxt(old, draft);
  const source = applySplices(old.source, splices);
  checkTextSize(source);
  const ids = idMemoryAfter(old.ids, {
    before: old.rows,
    after: rows,
    replaced: changed.flatMap((index) => old.rows[index] ?? []),
    written: changed.flatMap((index) => draft.rows[index] ?? []),
  });
  return {
    snapshot: splices.length > 0 ? new TodoTxtSnapshot(source, rows, ids) : old,
    splices,
    repairs: repairs.splices,
    subject,
    removed,
    recurred: draft.recurred,
    warnings: [...draft.warnings, ...orphanWarnings(draft, old, removed), ...repairs.warnings],
  };
}
