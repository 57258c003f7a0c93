// Takes back the last change to a file, or to any file of a folder, and keeps what was done since.

import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { TaskError } from "../text/error.ts";
import { count, quote } from "../text/plain.ts";
import { applySplices, difference, type Splice } from "../text/splice.ts";
import { announceChange, commit, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import { isFolder, namesIn } from "./folders.ts";
import type { ChangeRecord } from "./journal/file.ts";
import { type HistoryEntry, historyOf } from "./journal/history.ts";
import { journalledFiles, loadJournal } from "./journal/load.ts";
import { stepsAfter, textsAt } from "./journal/versions.ts";
import { type Conflict, type Outcome, type Rules, revert, type Triangle } from "./lines/replay.ts";
import { relocate } from "./move.ts";
import { realPath } from "./paths.ts";
import { type Content, readContent, readIfAble } from "./read.ts";
import { exclusively } from "./transact.ts";

type UndoSettings = Pick<StoreOptions, "session" | "dryRun">;

export interface Undone {
  /** The file that changed. */
  readonly path: string;
  /** The change that was taken back. */
  readonly entry: HistoryEntry;
  /** The text before the undo: empty if the undo brought the file back. */
  readonly before: string;
  /** The text after the undo: empty if the undo removed the file. */
  readonly after: string;
  /** From `before` to `after`: none if someone had taken the change back by hand. */
  readonly splices: readonly Splice[];
  /** The change had created the file, which is gone again. */
  readonly removed: boolean;
  /** Where the file came back from, if the change had moved it. */
  readonly movedFrom: string | undefined;
  /** What the caller should know, a sentence each. */
  readonly warnings: readonly string[];
}

/** What a format says to an undo. Any objection refuses it. */
export interface Verdict {
  /** Each completes "it would …". */
  readonly objections: readonly string[];
  readonly warnings: readonly string[];
}

export interface UndoRules extends Pick<Rules, "needed"> {
  judge(shape: Triangle, outcome: Outcome): Verdict;
}

/** What undo needs to know of a file's format. */
export interface UndoFormat extends Pick<StoreOptions, "lock"> {
  readonly rules?: UndoRules | undefined;
}

interface Found {
  readonly path: string;
  readonly content: Content | undefined;
  readonly chain: readonly ChangeRecord[];
  readonly entry: HistoryEntry;
}

const SHOWN_CONFLICTS = 5;

function lastChange(
  context: StoreContext,
  path: string,
  content: Content | undefined,
  session: string | undefined,
): Found | undefined {
  const { chain } = loadJournal(context, path, content?.text);
  const entry = historyOf(chain, context.now()).findLast(
    (one) => !one.undone && (!session || one.session === session),
  );
  return entry && { path, content, chain, entry };
}

function nothingToUndo(path: string, session: string | undefined): TaskError {
  const whose = session ? "by this session " : "";
  return new TaskError(
    "nothing-to-undo",
    `Nothing to undo: no change ${whose}to ${path} is left in the journal. Edits by hand are not recorded.`,
  );
}

function refusal(path: string, reason: string): TaskError {
  return new TaskError("undo-conflict", `Cannot undo the last change to ${path}: ${reason}`);
}

function refusalAt(path: string, lead: string, lines: readonly string[]): TaskError {
  const shown = lines.slice(0, SHOWN_CONFLICTS);
  if (lines.length > shown.length) shown.push(`and ${count(lines.length - shown.length, "more line")}`);
  return refusal(path, `${lead} ${shown.join("; ")}. Make the correction as a new edit.`);
}

function overlap(path: string, conflicts: readonly Conflict[]): TaskError {
  const lines = conflicts.map(({ line, text }) => {
    return line ? `line ${line}, ${quote(text)}` : `${quote(text)}, whose place is gone or no longer certain`;
  });
  return refusalAt(path, "later edits overlap it at", lines);
}

/** Turns a format's objections into a refusal, and collects its warnings. */
function enforce(path: string, { needed, judge }: UndoRules, warnings: string[]): Rules {
  const review: Rules["review"] = (shape, outcome) => {
    const verdict = judge(shape, outcome);
    if (verdict.objections.length > 0)
      throw refusalAt(path, "after later edits, it would", verdict.objections);
    for (const warning of verdict.warnings) warnings.push(warning);
  };
  return { needed, review };
}

function moveBack(
  context: StoreContext,
  { path, entry }: Found,
  movedFrom: string,
  text: string,
  options: UndoSettings,
): Undone {
  const after = readContent(movedFrom)?.text ?? text;
  const splices = difference("", after);
  const change = { splices, session: options.session, created: true, undoes: entry.id } as const;
  if (!options.dryRun)
    relocate(movedFrom, path, () => announceChange(context, path, undefined, after, change, options));
  return { path, entry, before: "", after, splices, removed: false, movedFrom, warnings: [] };
}

async function takeBack(
  context: StoreContext,
  found: Found,
  options: UndoSettings,
  format?: UndoRules,
): Promise<Undone | undefined> {
  const { path, content, chain, entry } = found;
  const index = chain.findIndex((record) => record.id === entry.id);
  const { splices: made = [], movedTo } = chain[index] ?? {};
  const { before: original, after: outcome } = textsAt(chain, index);
  if (movedTo && content) {
    throw refusal(path, `a file of that name is there again. The one that was moved is ${movedTo}.`);
  }
  // A relative link that was moved points at nothing, so only `lstat` sees it.
  if (movedTo && lstatSync(movedTo, { throwIfNoEntry: false }))
    return moveBack(context, found, movedTo, original, options);
  if (!content && entry.kind === "edit") throw refusal(path, "the file is gone. Put it back first.");

  const before = content?.text ?? "";
  const later = stepsAfter(chain, index, outcome, before);
  const warnings: string[] = [];
  const rules = format && enforce(path, format, warnings);
  const { splices, conflicts } = revert({ before: original, splices: made }, before, later, rules);
  if (conflicts.length > 0) throw overlap(path, conflicts);
  const after = applySplices(before, splices);
  const removed = entry.kind === "create" && after === "";
  const change = { splices, removed: removed || undefined, undoes: entry.id };
  if (after !== before || (removed && content)) {
    if (!(await commit(context, path, content, change, options))) return undefined;
  } else if (!options.dryRun) {
    // Only the journal changes, so that the next undo reaches the change before this one.
    announceChange(
      context,
      path,
      content?.text,
      after,
      { ...change, session: options.session },
      options,
    )(true);
  }
  return { path, entry, before, after, splices, removed, movedFrom: undefined, warnings };
}

/** The last change in a folder, with the name that its file has there. */
function lastInFolder(
  context: StoreContext,
  folder: string,
  session: string | undefined,
): (Found & { name: string }) | undefined {
  const links = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((name) => existsSync(name) && realPath(name) !== name);
  const files = [
    ...journalledFiles(context, folder).map((path) => ({ name: path, path })),
    ...links.map((name) => ({ name, path: realPath(name) })),
  ];
  const changes = files.flatMap(({ name, path }) => {
    // One unreadable file must not block undo for its whole folder. It is refused if its turn comes.
    const found = lastChange(context, path, readIfAble(path), session);
    return found ? { ...found, name } : [];
  });
  return changes.sort((a, b) => a.entry.time.getTime() - b.entry.time.getTime()).at(-1);
}

/**
 * Takes back the last change to the file at `path`, or in the folder at `path`: that of `options.session`,
 * else anyone's. Each call goes one change further back.
 */
export async function undoLastChange(
  context: StoreContext,
  path: string,
  options: UndoSettings = {},
  formatOf: (file: string) => UndoFormat = () => ({}),
): Promise<Undone> {
  const real = realPath(path);
  const inFolder = isFolder(real) ? lastInFolder(context, real, options.session) : undefined;
  if (isFolder(real) && !inFolder) throw nothingToUndo(path, options.session);
  let tried: string | undefined;
  const name = inFolder?.name ?? path;
  const { lock, rules } = formatOf(name);
  const outcome = await exclusively(context, name, { ...options, lock }, async () => {
    const file = inFolder?.path ?? real;
    const found = lastChange(context, file, readContent(file), options.session);
    // One call must never go on to a second change.
    if (tried && found?.entry.id !== tried)
      throw refusal(file, "an editor saved it at the same moment. Check the file.");
    tried = found?.entry.id;
    if (inFolder && found?.entry.id !== inFolder.entry.id) return "overtaken";
    if (!found) throw nothingToUndo(path, options.session);
    return takeBack(context, found, options, rules);
  });
  return outcome === "overtaken" ? undoLastChange(context, path, options, formatOf) : outcome;
}
