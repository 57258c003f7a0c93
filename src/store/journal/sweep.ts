// A change trims its own file's journal. This trims all the others, for files that are never changed again.
import { rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { StoreContext } from "../context.ts";
import { ignoringFailure } from "../failure.ts";
import { namesIn } from "../folders.ts";
import { readIfAble } from "../read.ts";
import { holdersFolder, stateFolders, unfinishedFolder } from "../state-folders.ts";
import { journalStamp, readJournal, writeJournal } from "./file.ts";
import { journalOf } from "./load.ts";
import { chainFrom, firstKept, isExpired } from "./retention.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Whether `path` has been left alone for so long that no writer can be in the middle of making it. */
function isAbandoned(path: string): boolean {
  return Date.now() - statSync(path).mtimeMs > DAY_MS;
}

/**
 * This holds no lock, so it does nothing if a writer changes the journal meanwhile. That writer trims the journal
 * too.
 */
function trimJournal(file: string, now: Date): void {
  const stamp = journalStamp(file);
  const isUnchanged = (): boolean => journalStamp(file) === stamp;
  const content = readJournal(file);
  const times = content?.lines.flatMap((line) => ("time" in line ? line.time : [])) ?? [];
  if (!content || times.length === 0) {
    if (isAbandoned(file)) rmSync(file);
    return;
  }
  if (!times.some((time) => isExpired(time, now))) return;
  const { chain } = journalOf(content.lines, readIfAble(content.path)?.text);
  const from = firstKept(chain, now);
  if (from < chain.length)
    writeJournal(file, content.path, () => chainFrom(chain, from), { isWanted: isUnchanged });
  else if (isUnchanged()) rmSync(file);
}

/** For the folder of a file's claims, of one holder, or of unfinished changes. Their files are kept as long as changes are. */
function removeExpired(folder: string, now: Date): void {
  for (const file of namesIn(folder).map((name) => join(folder, name))) {
    if (isExpired(statSync(file).mtimeMs, now)) rmSync(file);
  }
  if (namesIn(folder).length === 0 && isAbandoned(folder)) rmdirSync(folder);
}

/** A todo.txt's id file stays: it holds no text, and ids must last as long as their tasks. */
function sweepFolder(folder: string, now: Date): void {
  const names = namesIn(folder);
  if (names.length === 0 && isAbandoned(folder)) rmdirSync(folder);
  for (const name of names) {
    const file = join(folder, name);
    ignoringFailure(() => {
      if (name.endsWith(".jsonl")) trimJournal(file, now);
      else if (name.endsWith(".claims")) removeExpired(file, now);
      else if (name.endsWith(".tmp") && isAbandoned(file)) rmSync(file);
    });
  }
}

/**
 * Sweeps each state folder at most once a day. At any other call, this costs one `stat` for each. A failure is
 * ignored: it must neither fail the caller's change nor stop the sweep of other files.
 */
export function sweepJournals(context: StoreContext): void {
  const now = context.now();
  for (const stateFolder of stateFolders(context.env)) {
    ignoringFailure(() => {
      // The marker's modification time is that of the last sweep.
      const marker = join(stateFolder, "swept");
      const last = statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Math.abs(now.getTime() - last) < DAY_MS) return;
      writeFileSync(marker, "", { mode: 0o600 });
      utimesSync(marker, now, now);
      for (const name of namesIn(stateFolder).filter((one) => /^[0-9a-f]{24}$/.test(one))) {
        ignoringFailure(() => sweepFolder(join(stateFolder, name), now));
      }
      ignoringFailure(() => removeExpired(unfinishedFolder(stateFolder), now));
      const holders = holdersFolder(stateFolder);
      for (const name of namesIn(holders)) ignoringFailure(() => removeExpired(join(holders, name), now));
    });
  }
}
