// What a status writes into a line: its symbol, and the dates that come and go with it.
import { TaskError } from "../../text/error.ts";
import type { DialectRules } from "../dialects/rules.ts";
import type { ValueChanges } from "../line/fields.ts";
import type { LineChanges } from "../line/rewrite.ts";
import type { Status } from "../types.ts";
import type { Draft } from "./draft.ts";
import { LineIndex } from "./line-index.ts";

/** How many tasks are looked at to find the file's usual symbol. That is enough to tell a habit from a slip. */
const SYMBOL_SAMPLE = 25;

function statusesToCopy(draft: Draft): LineIndex {
  return new LineIndex(draft.view.entries.all, (entry) =>
    draft.dialect.mayCopySymbol(draft.lineOf(entry).symbol) ? [draft.status(entry)] : [],
  );
}

/** The file's own spelling of a status, where it has several. */
function symbolFor(draft: Draft, status: Status): string {
  const { dialect } = draft;
  const usual = dialect.symbols[status];
  if (status !== "done" && status !== "in-progress") return usual;
  const counts = new Map([[usual, 0]]);
  for (const entry of draft.indexBy(statusesToCopy).find(status, SYMBOL_SAMPLE)) {
    const { symbol } = draft.lineOf(entry);
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  }
  return [...counts].reduce((best, other) => (other[1] > best[1] ? other : best))[0];
}

/** In some dialects, only the stamp tells a status from another with the same box. */
export function needsStamp(dialect: DialectRules, symbol: string, status: Status): boolean {
  return dialect.statusOf({ symbol, values: {} }) !== status;
}

/**
 * `values` with the changes that take a line to `status`: its symbol, and its ✅ or ❌ date. With `plain`, a date is
 * added only if the dialect cannot tell the status without it.
 */
export function withStatus(draft: Draft, status: Status, plain: boolean, values: ValueChanges): LineChanges {
  const symbol = symbolFor(draft, status);
  const stamp = (name: "done" | "cancelled"): string | null => {
    const given = values[name];
    if (name === status && needsStamp(draft.dialect, symbol, status)) return given ?? draft.today;
    if (given !== undefined) return given;
    return status === name && !plain ? draft.today : null;
  };
  const [done, cancelled] = [stamp("done"), stamp("cancelled")];
  const { declaredBoxes, statusOf } = draft.dialect;
  if (declaredBoxes && (declaredBoxes.get(symbol) === false || statusOf({ symbol, values: {} }) !== status)) {
    const reason = `In this vault's Tasks settings, [${symbol}] does not mean ${status}, and no other box does. Give the task another status, with a note that says why.`;
    throw new TaskError("invalid-argument", reason);
  }
  return { symbol, values: { ...values, done, cancelled } };
}
