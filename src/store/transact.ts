// The one way in which a file's text changes: in turn, locked, journalled, and redone if an editor came between.
import { TaskError } from "../text/error.ts";
import { checkSize } from "../text/limits.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { cannot } from "./failure.ts";
import { type Draft, losesText, recordChange } from "./journal.ts";
import { journalPath } from "./journal-file.ts";
import { folderLock, inTurn, type Lock, pause } from "./lock.ts";
import { realPath } from "./paths.ts";
import { type Content, keepContent, readContent } from "./read.ts";
import { replace } from "./replace.ts";

export interface Plan {
  readonly splices: readonly Splice[];
  /** Kept in the journal with the change, and shown by `history`. */
  readonly tags?: readonly string[] | undefined;
}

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

const ATTEMPTS = 40;

/** Runs `work` in turn and under the lock, with the real path, until it gives something. */
export async function exclusively<Result>(
  path: string,
  { dryRun, lock }: StoreOptions,
  work: (real: string) => Promise<Result | undefined>,
): Promise<Result> {
  const real = realPath(path);
  const persist = async (): Promise<Result> => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const result = await work(real);
      if (result !== undefined) return result;
      await pause();
    }
    throw new TaskError("locked", `Another program keeps changing ${path}. Try again when it has finished.`);
  };
  return inTurn(real, () => (dryRun ? persist() : lock ? lock(path, persist) : folderLock(real, persist)));
}

/** As `recordChange`, but says what a failure means for the change. */
export function journal(
  path: string,
  before: string | undefined,
  after: string,
  draft: Draft,
  options: StoreOptions,
): () => void {
  try {
    return recordChange(path, before, after, draft);
  } catch (cause) {
    const problem = `${cannot("write", journalPath(path), cause).message} XDG_STATE_HOME chooses where the undo journal is kept.`;
    const { onWarning } = options;
    if (onWarning && !draft.undoes && !losesText(before ?? "", draft)) {
      return () => onWarning(`This change cannot be undone. ${problem}`);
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

/** Makes a change to a file that held `old`, and gives false if it no longer does. The lock must be held. */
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
  let confirm = (): void => {};
  const made = await replace(path, old?.bytes, draft.removed ? undefined : next.bytes, () => {
    confirm = journal(path, old?.text, next.text, record, options);
  });
  if (!made) return false;
  confirm();
  keepContent(path, next);
  return true;
}

/**
 * Changes the file at `path` as `plan` says, and gives the plan back. `plan` gets the text on disk now
 * (`undefined` if there is no file), and runs again if that changes before the write. It must not itself
 * wait for another change to the same file.
 */
export function transact<Planned extends Plan>(
  path: string,
  plan: (text: string | undefined) => Planned | Promise<Planned>,
  options: StoreOptions = {},
): Promise<Planned> {
  return exclusively(path, options, async (real) => {
    const old = readContent(real);
    const planned = await plan(old?.text);
    const { splices, tags } = planned;
    return (await commit(real, old, { splices, tags }, options)) ? planned : undefined;
  });
}
