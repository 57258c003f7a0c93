// One attempt at a change: splices become bytes, the journal hears of them, and the file is replaced.
import { TaskError } from "../text/error.ts";
import { checkSize } from "../text/limits.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { replay } from "./carry.ts";
import { cannot } from "./failure.ts";
import { type Draft, losesText, recordChange, type Settle } from "./journal.ts";
import { journalPath } from "./journal-file.ts";
import { catchLateSave } from "./late-save.ts";
import type { Lock } from "./lock.ts";
import { type Content, keepContent, readContent } from "./read.ts";
import { replace } from "./replace.ts";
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
  path: string,
  before: string | undefined,
  after: string,
  draft: Draft,
  options: StoreOptions,
): Settle {
  try {
    return recordChange(path, before, after, draft);
  } catch (cause) {
    const problem = `${cannot("write", journalPath(path), cause).message} XDG_STATE_HOME chooses where the undo journal is kept.`;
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

/** Encodes only the new text, and copies the bytes of the rest. */
function spliced(path: string, old: Content, splices: readonly Splice[]): Content {
  const text = applySplices(old.text, splices);
  const parts: Buffer[] = [];
  let [done, byte] = [0, 0];
  for (const splice of splices) {
    const [kept, dropped] = [old.text.slice(done, splice.start), old.text.slice(splice.start, splice.end)];
    const splitsPair = [splice.start, splice.end].some((at) => (old.text.codePointAt(at - 1) ?? 0) > 0xffff);
    if (splitsPair || /\p{Cs}/u.test(splice.text)) {
      throw new TaskError(
        "invalid-text",
        `The change would put half of a character into ${path}. Give whole characters.`,
      );
    }
    const length = Buffer.byteLength(kept);
    parts.push(old.bytes.subarray(byte, byte + length), Buffer.from(splice.text));
    byte += length + Buffer.byteLength(dropped);
    done = splice.end;
  }
  const bytes = Buffer.concat([...parts, old.bytes.subarray(byte)]);
  checkSize(bytes.length, `With this change, ${path}`);
  return { bytes, text };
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
    const next = now && conflicts.length === 0 ? spliced(path, now, splices) : late;
    const outcome = await catchLateSave(path, () => replace(path, now?.bytes, next.bytes));
    if (!outcome.made) continue;
    const kept = !(now && outcome.late) || (await rescue(path, now, outcome.late));
    return kept && next !== late;
  }
}

/** Makes a change to a file that held `old`. False means that it must be planned again. The lock must be held. */
export async function commit(
  path: string,
  old: Content | undefined,
  draft: Draft,
  options: StoreOptions,
): Promise<boolean> {
  const base = old ?? { bytes: Buffer.alloc(0), text: "" };
  const next = spliced(path, base, draft.splices);
  if (options.dryRun || (!draft.removed && next.bytes.equals(base.bytes))) return true;
  const record = { ...draft, session: options.session, created: old ? undefined : true } as const;
  const announce = (): Settle => journal(path, old?.text, next.text, record, options);
  const bytes = draft.removed ? undefined : next.bytes;
  const { made, late } = await catchLateSave(path, () => replace(path, old?.bytes, bytes, announce));
  if (made) keepContent(path, next);
  return late && late.text !== base.text ? rescue(path, base, late) : made;
}
