// One attempt at a change: splices become bytes, the journal hears of them, and the file is replaced.

import { TaskError } from "../text/error.ts";
import { EMPTY, spliceContent } from "./content.ts";
import type { StoreContext } from "./context.ts";
import { cannot } from "./failure.ts";
import { type Draft, losesText, recordChange, type Settle } from "./journal.ts";
import { journalPath } from "./journal-file.ts";
import { catchLateSave } from "./late-save.ts";
import type { Lock } from "./lock.ts";
import { type Content, keepContent, readContent } from "./read.ts";
import { replace } from "./replace.ts";
import { replay } from "./replay.ts";
import { splicesBetween, versionOf } from "./steps.ts";

export interface StoreOptions {
  /** Who makes the change. Undo can be held to one session's changes. */
  session?: string | undefined;
  /** Works the change out, and neither locks nor writes. */
  dryRun?: boolean | undefined;
  /** In place of the default lock. It is given the path as the caller spelled it. */
  lock?: Lock | undefined;
  /**
   * Lets a change that loses no text go ahead when the journal cannot be written, and is told so.
   * Without it, every change is then refused.
   */
  onWarning?: ((warning: string) => void) | undefined;
}

/** As `recordChange`, but says what a failure means for the change. */
export function journal(
  context: StoreContext,
  path: string,
  before: string | undefined,
  after: string,
  draft: Draft,
  options: StoreOptions,
): Settle {
  try {
    return recordChange(context, path, before, after, draft);
  } catch (cause) {
    const problem = `${cannot("write", journalPath(context.env, path), cause).message} XDG_STATE_HOME chooses where the undo journal is kept.`;
    const { onWarning } = options;
    if (onWarning && !draft.undoes && !losesText(before ?? "", draft)) {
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
  { result, ...draft }: Draft & { result?: string | undefined },
  options: StoreOptions,
): Promise<boolean> {
  const base = old ?? EMPTY;
  const next = spliceContent(path, base, draft.splices, result);
  if (options.dryRun || (!draft.removed && next.bytes.equals(base.bytes))) return true;
  const record = { ...draft, session: options.session, created: old ? undefined : true } as const;
  const announce = (): Settle => journal(context, path, old?.text, next.text, record, options);
  const bytes = draft.removed ? undefined : next.bytes;
  const { made, late } = await catchLateSave(path, () => replace(path, old?.bytes, bytes, announce));
  if (made) keepContent(context, path, next);
  return late && late.text !== base.text ? rescue(path, base, late) : made;
}
