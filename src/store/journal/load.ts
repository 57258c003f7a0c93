import { join } from "node:path";
import { TaskError } from "../../text/error.ts";
import type { CacheKind } from "../cache.ts";
import type { StoreContext } from "../context.ts";
import { ignoringFailure, statsOf } from "../failure.ts";
import { namesIn } from "../folders.ts";
import { revertChange } from "../lines/replay.ts";
import { journalFolder, journalPath, stateFolders, storedForFiles } from "../state-folders.ts";
import { interleave, relink } from "./combine.ts";
import { type ChangeRecord, type JournalLine, journalStamp, pathInJournal, readJournal } from "./file.ts";
import { firstKept } from "./retention.ts";
import { textsAt } from "./versions.ts";

export interface Journal {
  /** The changes that were made, oldest first. The first few may be too old to be taken back. */
  readonly chain: readonly ChangeRecord[];
  /** The text after the last of them. */
  readonly text: string;
}

/** The journal in one state folder. */
export interface StoredJournal extends Journal {
  /** The times of the records in the file whose changes were never made. */
  readonly abandoned: readonly number[];
  /** False if the file is missing or damaged, or ends in a change that its writer never confirmed. */
  readonly isAppendable: boolean;
  /** What the file system reported, if the file is there and cannot be read. */
  readonly failure?: unknown;
}

const NO_JOURNAL: StoredJournal = { chain: [], text: "", abandoned: [], isAppendable: false };

/** A loaded journal is valid while its file has the same stamp. */
const LOADED_JOURNAL: CacheKind<{ stamp: string | undefined; journal: StoredJournal }> = {
  name: "journal",
  // The first record is a copy of the file, which may have been far longer then.
  sizeOf: ({ journal }) => Math.max(journal.text.length, journal.chain[0]?.outside[0]?.text.length ?? 0),
};

/** Saves reading `file` again, which holds `journal` at this moment. */
export function keepJournal({ cache }: StoreContext, file: string, journal: StoredJournal): void {
  cache.set(LOADED_JOURNAL, file, { stamp: journalStamp(file), journal });
}

/** The chain that ends in `last`: empty if a link is missing. */
function chainTo(last: ChangeRecord | undefined, records: ReadonlyMap<string, ChangeRecord>): ChangeRecord[] {
  const chain: ChangeRecord[] = [];
  for (let record = last; record && chain.length < records.size; record = records.get(record.follows ?? "")) {
    chain.push(record);
    if (record.follows === undefined) return chain.reverse();
  }
  return [];
}

/**
 * Whether the last change of `chain`, whose writer died before confirming it, reached the file. It did if
 * reverting the change would alter the file's `text`. One file cannot tell that of a change to several, which has a summary.
 */
function wasMade(chain: readonly ChangeRecord[], text: string | undefined): boolean {
  const record = chain.at(-1);
  if (record?.summary !== undefined) return false;
  if (!record || record.removed || text === undefined) return text === undefined && record?.removed === true;
  const { before, after } = textsAt(chain, chain.length - 1);
  return text === after || revertChange({ before, splices: record.splices }, text).splices.length > 0;
}

/** What the lines of a journal say about a file that now holds `text`. */
export function journalOf(lines: readonly JournalLine[], text: string | undefined): StoredJournal {
  const records = new Map<string, ChangeRecord>();
  let confirmed: ChangeRecord | undefined;
  let pending: ChangeRecord | undefined;
  for (const line of lines) {
    if ("made" in line) {
      const made = records.get(line.made);
      // A writer that was suspended may confirm its change after others have built on it.
      if (!made || (made !== pending && chainTo(confirmed, records).includes(made))) continue;
      confirmed = made;
      pending = undefined;
    } else if ("dropped" in line) {
      if (pending?.id === line.dropped) pending = undefined;
    } else {
      records.set(line.id, line);
      pending = line;
    }
  }
  try {
    const withPending = chainTo(pending, records);
    const chain = wasMade(withPending, text) ? withPending : chainTo(confirmed, records);
    for (const { id } of chain) records.delete(id);
    return {
      chain,
      text: textsAt(chain, chain.length - 1).after,
      abandoned: [...records.values()].map(({ time }) => time),
      isAppendable: chain.length > 0 && !pending,
    };
  } catch {
    // Records that do not fit each other can undo nothing, and must not stand in the way of new changes.
    return NO_JOURNAL;
  }
}

/** The journal in `file`, of a file that now holds `text`. */
export function loadStoredJournal(
  context: StoreContext,
  file: string,
  text: string | undefined,
): StoredJournal {
  const stamp = journalStamp(file);
  if (stamp === undefined) return NO_JOURNAL;
  const known = context.cache.get(LOADED_JOURNAL, file);
  if (known?.stamp === stamp) return known.journal;
  try {
    const journal = journalOf(readJournal(file)?.lines ?? [], text);
    // An unconfirmed change is judged by the file's text, which can change while the journal does not.
    if (journal.isAppendable) context.cache.set(LOADED_JOURNAL, file, { stamp, journal });
    return journal;
  } catch (failure) {
    if (failure instanceof TaskError) throw failure;
    return { ...NO_JOURNAL, failure };
  }
}

/** Whether the last records of `chain` are the same changes as `records`. */
export function endsWithChanges(chain: readonly ChangeRecord[], records: readonly ChangeRecord[]): boolean {
  const offset = chain.length - records.length;
  return records.every(({ id }, index) => chain[offset + index]?.id === id);
}

/** All that the state folders know of the file whose real path is `path`, and which now holds `text`. */
export function loadJournal(context: StoreContext, path: string, text: string | undefined): Journal {
  const journals = stateFolders(context.env)
    .map((folder) => loadStoredJournal(context, journalPath(folder, path), text))
    .filter(({ chain }) => chain.length > 0);
  const [one = NO_JOURNAL, other] = journals;
  if (!other) return one;

  const records = interleave(one.chain, other.chain);
  const kept = records.slice(firstKept(records, context.now()));
  // A writer copies all that it can read into its own journal, so the journal that was written last is usually complete.
  const complete = journals.find(({ chain }) => endsWithChanges(chain, kept));
  if (complete) return complete;
  const chain = relink(kept, [one.chain, other.chain]);
  return { chain, text: textsAt(chain, chain.length - 1).after };
}

/** Every file that has a journal, whether or not it still exists. */
export function allJournalledFiles({ env }: StoreContext): string[] {
  return [...new Set(storedForFiles(env, ".jsonl").flatMap((file) => pathInJournal(file) ?? []))];
}

/** The files of `folder` that have a journal, whether or not they still exist. */
export function journalledFiles({ env }: StoreContext, folder: string): string[] {
  const files = stateFolders(env).flatMap((stateFolder) => {
    const journals = journalFolder(stateFolder, folder);
    return namesIn(journals).flatMap((name) => (name.endsWith(".jsonl") ? join(journals, name) : []));
  });
  return [...new Set(files.flatMap((file) => pathInJournal(file) ?? []))];
}

/** A file system may round a modification time down by this much. */
const TIME_STEP_MS = 2000;

/** The files, in any folder, whose journals may have been written since `time`. The file `own` is left out. */
export function otherFilesChangedSince({ env }: StoreContext, own: string, time: Date): string[] {
  const known = stateFolders(env).map((stateFolder) => journalPath(stateFolder, own));
  const hasChanged = (file: string): boolean =>
    (statsOf(file)?.mtimeMs ?? 0) >= time.getTime() - TIME_STEP_MS;
  const files = storedForFiles(env, ".jsonl").filter((file) => !known.includes(file) && hasChanged(file));
  // Another project's journal may be in a newer format.
  return files.flatMap((file) => ignoringFailure(() => readJournal(file)?.path) ?? []);
}
