// One attempt at a change: its splices become bytes, the journal is told of them, and the file is replaced.
import { messageOf, TaskError } from "../text/error.ts";
import type { Splice } from "../text/splice.ts";
import { EMPTY_CONTENT, spliceContent, splicesGive } from "./content.ts";
import type { StoreContext } from "./context.ts";
import {
  type ConfirmChange,
  losesText,
  type NewChange,
  recordChange,
  type Together,
} from "./journal/record.ts";
import { catchLateSave, mergeLateSave } from "./late-save.ts";
import { type LineSyntax, PLAIN_LINES } from "./lines/outline.ts";
import type { FileLock } from "./lock.ts";
import { type FileContent, keepContent } from "./read.ts";
import { replace } from "./replace.ts";

export interface StoreOptions {
  /** Who makes the change. Undo can be held to one session's changes. */
  session?: string | undefined;
  /** Works the change out, and neither locks nor writes. */
  dryRun?: boolean | undefined;
  /** Replaces the default lock, as a board's `<id>.lock` does. It gets the caller's path, with no link resolved. */
  lock?: FileLock | undefined;
  /** How to tell the file's lines apart, should an editor's save have to be merged with the change. */
  syntax?: LineSyntax | undefined;
  /**
   * When no journal can be written, every change is refused. With this callback, one that loses no text, such as a
   * tick, is made all the same, and the callback is told that it cannot be undone.
   */
  onWarning?: ((warning: string) => void) | undefined;
  /** Is told when a change to several files, whose writer was killed, had to be finished first. */
  onFinished?: ((notice: string) => void) | undefined;
}

/** Tells the journal of a change that is about to be made. If the journal cannot be written, see `onWarning`. */
export function announceChange(
  context: StoreContext,
  path: string,
  before: string | undefined,
  after: string,
  change: NewChange,
  onWarning?: StoreOptions["onWarning"],
  together?: Together,
): ConfirmChange {
  try {
    return recordChange(context, path, before, after, change, together);
  } catch (cause) {
    const problem = messageOf(cause);
    if (onWarning && !losesText(before ?? "", change)) {
      return (made) => made && onWarning(`This change cannot be undone. ${problem}`);
    }
    throw new TaskError(
      "unwritable",
      `${path} was not changed, because the change could not be undone. ${problem}`,
      { cause },
    );
  }
}

/** `result` is the text that the caller expects of the splices, if it has one. */
export function checkResultOf(path: string, text: string, splices: readonly Splice[], result?: string): void {
  if (result === undefined || splicesGive(text, splices, result)) return;
  throw new TaskError(
    "invalid-argument",
    `${path} was not changed, because the splices of the change do not give its document. Return a change as the document made it, without replacing parts of it.`,
  );
}

export interface ChangeToCommit extends NewChange {
  readonly result?: string | undefined;
  readonly mayStand?: (() => boolean) | undefined;
}

/**
 * Makes a change to a file that held `old`. False means that the change must be planned again. The lock must be
 * held.
 */
export async function commitChange(
  context: StoreContext,
  path: string,
  old: FileContent | undefined,
  { result, mayStand = () => true, ...change }: ChangeToCommit,
  { session, dryRun, syntax = PLAIN_LINES, onWarning }: StoreOptions,
): Promise<boolean> {
  const base = old ?? EMPTY_CONTENT;
  const spliced = spliceContent(path, base, change.splices);
  // The caller's string is the one that is kept: comparing a string with itself takes no time.
  const next = { bytes: spliced.bytes, text: result ?? spliced.text };
  const checkResult = (): void => checkResultOf(path, base.text, change.splices, result);
  if (dryRun) {
    checkResult();
    return true;
  }
  const record = { ...change, session, created: old ? undefined : true } as const;
  if (!change.removed && next.bytes.equals(base.bytes)) {
    checkResult();
    const stands = mayStand();
    if (stands && change.id) announceChange(context, path, old?.text, next.text, record, onWarning)(true);
    return stands;
  }
  let confirm: ConfirmChange | undefined;
  const announce = (): void => {
    confirm = announceChange(context, path, old?.text, next.text, record, onWarning);
  };
  const bytes = change.removed ? undefined : next.bytes;
  let isInFile = false;
  try {
    const { made, late } = await catchLateSave(path, () =>
      replace(path, old?.bytes, bytes, { check: checkResult, announce }),
    );
    isInFile = made;
    const stands = made && mayStand();
    if (stands) keepContent(context, path, next);
    else if (made) isInFile = !(await replace(path, bytes, old?.bytes));
    const survives = !late || late.text === base.text || (await mergeLateSave(syntax, path, base, late));
    return stands && survives;
  } finally {
    confirm?.(isInFile);
  }
}
