// One attempt at a change: splices become bytes, the journal hears of them, and the file is replaced.

import { TaskError } from "../text/error.ts";
import { EMPTY, spliceContent } from "./content.ts";
import type { StoreContext } from "./context.ts";
import { type ConfirmChange, losesText, type NewChange, recordChange } from "./journal/record.ts";
import { catchLateSave } from "./late-save.ts";
import { splicesBetween, versionOf } from "./lines/follow.ts";
import { replay } from "./lines/replay.ts";
import type { FileLock } from "./lock.ts";
import { type Content, keepContent, readContent } from "./read.ts";
import { replace } from "./replace.ts";

export interface StoreOptions {
  /** Who makes the change. Undo can be held to one session's changes. */
  session?: string | undefined;
  /** Works the change out, and neither locks nor writes. */
  dryRun?: boolean | undefined;
  /** In place of the default lock. It is given the path as the caller spelled it. */
  lock?: FileLock | undefined;
  /**
   * Lets a change that loses no text go ahead when the journal cannot be written, and is told so.
   * Without it, every change is then refused.
   */
  onWarning?: ((warning: string) => void) | undefined;
}

/** Tells the journal of a change that is about to be made. If that fails, the change is refused or warned of. */
export function announceChange(
  context: StoreContext,
  path: string,
  before: string | undefined,
  after: string,
  change: NewChange,
  options: StoreOptions,
): ConfirmChange {
  try {
    return recordChange(context, path, before, after, change);
  } catch (cause) {
    const problem = (cause as Error).message;
    const { onWarning } = options;
    if (onWarning && !change.undoes && !losesText(before ?? "", change)) {
      return (made) => made && onWarning(`This change cannot be undone. ${problem}`);
    }
    throw new TaskError(
      "unwritable",
      `${path} was not changed, because the change could not be undone. ${problem}`,
      { cause },
    );
  }
}

/**
 * Brings an editor's late save, from `old` to `late`, into the file. Where it collides with our change the
 * editor wins, and this gives false so that our change is made again on top of it.
 */
async function rescue(path: string, old: Content, late: Content): Promise<boolean> {
  const save = { before: old.text, splices: splicesBetween(versionOf(old.text), versionOf(late.text)) };
  for (;;) {
    const now = readContent(path);
    const { splices, conflicts } = replay(save, now?.text ?? "");
    const next = now && conflicts.length === 0 ? spliceContent(path, now, splices) : late;
    const outcome = await catchLateSave(path, () => replace(path, now?.bytes, next.bytes));
    if (!outcome.made) continue;
    const kept = !(now && outcome.late) || (await rescue(path, now, outcome.late));
    return kept && next !== late;
  }
}

/** Makes a change to a file that held `old`. False means that it must be planned again. The lock must be held. */
export async function commit(
  context: StoreContext,
  path: string,
  old: Content | undefined,
  { result, ...change }: NewChange & { result?: string | undefined },
  options: StoreOptions,
): Promise<boolean> {
  const base = old ?? EMPTY;
  const next = spliceContent(path, base, change.splices, result);
  if (options.dryRun || (!change.removed && next.bytes.equals(base.bytes))) return true;
  const record = { ...change, session: options.session, created: old ? undefined : true } as const;
  const announce = (): ConfirmChange => announceChange(context, path, old?.text, next.text, record, options);
  const bytes = change.removed ? undefined : next.bytes;
  const { made, late } = await catchLateSave(path, () => replace(path, old?.bytes, bytes, announce));
  if (made) keepContent(context, path, next);
  return late && late.text !== base.text ? rescue(path, base, late) : made;
}
