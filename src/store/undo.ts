// Takes back the last change to a file, or to any of several, and keeps what was done since.
import { existsSync, lstatSync } from "node:fs";
import { join, sep } from "node:path";
import { TaskError } from "../text/error.ts";
import { count, quote } from "../text/plain.ts";
import { applySplices, difference, type Splice } from "../text/splice.ts";
import { announceChange, commitChange, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import { isFolder, namesIn } from "./folders.ts";
import type { ChangeRecord } from "./journal/file.ts";
import { type HistoryEntry, hasNewChange, historyOf, lastUndo } from "./journal/history.ts";
import { journalledFiles, loadJournal, otherFilesChangedSince } from "./journal/load.ts";
import { textsAt, versionsAfter } from "./journal/versions.ts";
import type { LineConflict } from "./lines/arrange.ts";
import { type ReplayedText, type ReplayRules, revertChange } from "./lines/replay.ts";
import type { TrackedChange } from "./lines/track.ts";
import { relocate } from "./move.ts";
import { entryPath, realPath } from "./paths.ts";
import { type FileContent, readContent, readIfAble } from "./read.ts";
import { journalPath, stateFolders } from "./state-folders.ts";
import { exclusively } from "./transact.ts";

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
  /** Where the file came back from, if the change had moved it, as to a board's archive. */
  readonly movedFrom: string | undefined;
  /** What the caller should know, a sentence each. */
  readonly warnings: readonly string[];
}

/** What a format says of an undo's result. Any objection refuses it. */
export interface UndoVerdict {
  /** Each completes the sentence "after later edits, it would …". */
  readonly objections: readonly string[];
  readonly warnings: readonly string[];
}

/** All that undo knows of a file's format. */
export interface UndoFormat extends Omit<ReplayRules, "review">, Pick<StoreOptions, "lock"> {
  /** Only asked if the file has been edited since the change. */
  readonly judge?: (change: TrackedChange, result: ReplayedText) => UndoVerdict;
  /** Sees every undo before it is written, and throws to refuse it. */
  readonly check?: ((undo: Pick<Undone, "path" | "before" | "after" | "splices">) => void) | undefined;
}

interface UndoSettings extends Pick<StoreOptions, "session" | "dryRun"> {
  /**
   * What to take back in place of the session's last change. `last-undo` is a redo. With no session, anyone's is
   * usual.
   */
  readonly instead?: "anyone's" | "last-undo" | undefined;
  /** The project's folder. A new change to any file in it leaves nothing to redo. */
  readonly project?: string | undefined;
  /** The caller has named no file, and means the last change in the whole project. */
  readonly inProject?: boolean | undefined;
}

/** The change that is next to be taken back, and the file as it is now. */
interface LastChange {
  readonly path: string;
  readonly content: FileContent | undefined;
  readonly chain: readonly ChangeRecord[];
  readonly entry: HistoryEntry;
}

const SHOWN_REASONS = 5;

function lastChange(
  context: StoreContext,
  path: string,
  content: FileContent | undefined,
  { session, instead }: UndoSettings,
): LastChange | undefined {
  const { chain } = loadJournal(context, path, content?.text);
  const entry =
    instead === "last-undo"
      ? lastUndo(chain, context.now(), session)
      : historyOf(chain, context.now()).findLast(
          (one) => !one.undone && (!session || instead !== undefined || one.session === session),
        );
  return entry && { path, content, chain, entry };
}

/**
 * The files of a folder that may have a change to take back. A symbolic link is listed by its own path, not its
 * target's.
 */
export function changedIn(context: StoreContext, folder: string): string[] {
  const links = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((name) => existsSync(name) && realPath(name) !== name);
  return [...journalledFiles(context, folder), ...links];
}

/** The path that a file's journal is kept under. */
const journalledPath = (name: string): string => (existsSync(name) ? realPath(name) : entryPath(name));

/** The last change to any of some files, with the one of `names` that led to the file. */
function lastChangeAmong(
  context: StoreContext,
  names: readonly string[],
  settings: UndoSettings,
): (LastChange & { name: string }) | undefined {
  const folders = stateFolders(context.env);
  const changes = names.flatMap((name) => {
    const path = journalledPath(name);
    if (!folders.some((folder) => existsSync(journalPath(folder, path)))) return [];
    // One unreadable file must not block undo for all the others. If its change is the last, that undo is refused.
    const last = lastChange(context, path, readIfAble(path), settings);
    return last ? { ...last, name } : [];
  });
  return changes.sort((a, b) => a.entry.time.getTime() - b.entry.time.getTime()).at(-1);
}

function nothingToUndo(path: string, { session, instead }: UndoSettings): TaskError {
  if (instead === "last-undo")
    return new TaskError(
      "nothing-to-undo",
      `Nothing to redo: since your last change to ${path}, no undo of yours has changed its text.`,
    );
  const whose = session && !instead ? "by this session " : "";
  const others = whose ? " On the command line, --any takes back another's change." : "";
  return new TaskError(
    "nothing-to-undo",
    `Nothing to undo: no change ${whose}to ${path} is left in the journal. Edits by hand are not recorded.${others}`,
  );
}

function refusal(path: string, { instead }: UndoSettings, reason: string): TaskError {
  const verb = instead === "last-undo" ? "redo" : "undo";
  return new TaskError("undo-conflict", `Cannot ${verb} the last change to ${path}: ${reason}`);
}

function withList(opening: string, reasons: readonly string[]): string {
  const shown = reasons.slice(0, SHOWN_REASONS);
  if (reasons.length > shown.length) shown.push(`and ${count(reasons.length - shown.length, "more line")}`);
  return `${opening} ${shown.join("; ")}. Make the correction as a new edit.`;
}

/** The project's other files that may have been changed since `last` was. */
function changedSince(context: StoreContext, last: LastChange, { project }: UndoSettings): string[] {
  if (project === undefined) return [];
  const inside = join(realPath(project), sep);
  return otherFilesChangedSince(context, last.path, last.entry.time).filter((file) =>
    file.startsWith(inside),
  );
}

/** If the project's last change was to a file that someone has deleted since, no older one is taken back in its place. */
function refusePassingOver(context: StoreContext, last: LastChange, settings: UndoSettings): void {
  for (const file of changedSince(context, last, settings).filter((each) => !existsSync(each))) {
    const later = lastChange(context, file, undefined, settings);
    const record = later?.chain.at(-1);
    if (!later || later.entry.time <= last.entry.time || record?.removed || record?.movedTo) continue;
    throw refusal(
      file,
      settings,
      `the file is gone. Put it back first, or name ${last.path} to go on with its last change.`,
    );
  }
}

/** Whether the caller has changed one of the files `names`, or another file of the project, since the undo `last`. */
function hasMovedOn(
  context: StoreContext,
  last: LastChange,
  settings: UndoSettings,
  names: readonly string[],
): boolean {
  return [...names.map(journalledPath), ...changedSince(context, last, settings)].some((file) =>
    hasNewChange(loadJournal(context, file, readIfAble(file)?.text).chain, settings.session, last.entry.time),
  );
}

function describeConflict({ line, text }: LineConflict): string {
  return line ? `line ${line}, ${quote(text)}` : `${quote(text)}, whose place is gone or no longer certain`;
}

/** The splices that take back the change at `index`, on the file as it is now. Throws if that is refused. */
function planUndo(
  { path, content, chain }: LastChange,
  index: number,
  settings: UndoSettings,
  format: UndoFormat,
): Pick<Undone, "splices" | "warnings"> {
  let warnings: readonly string[] = [];
  const review: ReplayRules["review"] = (change, result) => {
    const verdict = format.judge?.(change, result);
    if (verdict?.objections.length)
      throw refusal(path, settings, withList("after later edits, it would", verdict.objections));
    warnings = verdict?.warnings ?? [];
  };
  const today = content?.text ?? "";
  const { before, after } = textsAt(chain, index);
  const change = { before, splices: chain[index]?.splices ?? [] };
  const between = versionsAfter(chain, index, after, today);
  const { splices, conflicts } = revertChange(change, today, { ...format, review }, between);
  if (conflicts.length > 0)
    throw refusal(path, settings, withList("later edits overlap it at", conflicts.map(describeConflict)));
  return { splices, warnings };
}

/** `recorded` is the text that the file had when it was moved. It may have been edited in its new place. */
function moveBack(
  context: StoreContext,
  { path, entry }: LastChange,
  movedFrom: string,
  recorded: string,
  { session, dryRun }: UndoSettings,
): Undone {
  const after = readContent(movedFrom)?.text ?? recorded;
  const splices = difference("", after);
  const change = { splices, session, created: true, undoes: entry.id } as const;
  if (!dryRun) relocate(movedFrom, path, () => announceChange(context, path, undefined, after, change));
  return { path, entry, before: "", after, splices, removed: false, movedFrom, warnings: [] };
}

/** `undefined` means that an editor saved the file meanwhile, and the undo must be planned again. */
async function takeBack(
  context: StoreContext,
  last: LastChange,
  settings: UndoSettings,
  format: UndoFormat,
): Promise<Undone | undefined> {
  const { path, content, chain, entry } = last;
  const index = chain.findIndex((record) => record.id === entry.id);
  const movedTo = chain[index]?.movedTo;
  if (movedTo && content) {
    throw refusal(
      path,
      settings,
      `a file of that name is there again. The one that was moved is ${movedTo}.`,
    );
  }
  // A relative link that was moved points at nothing, so only `lstat` sees it.
  if (movedTo && lstatSync(movedTo, { throwIfNoEntry: false })) {
    return moveBack(context, last, movedTo, textsAt(chain, index).before, settings);
  }
  if (!content && entry.kind === "edit" && !chain[index]?.removed)
    throw refusal(path, settings, "the file is gone. Put it back first.");

  const { splices, warnings } = planUndo(last, index, settings, format);
  const before = content?.text ?? "";
  const after = applySplices(before, splices);
  format.check?.({ path, before, after, splices });
  const removed = entry.kind === "create" && after === "";
  const change = {
    splices,
    removed: removed || undefined,
    [settings.instead === "last-undo" ? "redoes" : "undoes"]: entry.id,
  };
  if (after !== before || (removed && content)) {
    const made = await commitChange(context, path, content, change, { ...settings, syntax: format.syntax });
    if (!made) return undefined;
  } else if (!settings.dryRun) {
    // Someone took the change back by hand. Only the journal changes, so that the next undo goes one further back.
    announceChange(context, path, content?.text, after, { ...change, session: settings.session })(true);
  }
  return { path, entry, before, after, splices, removed, movedFrom: undefined, warnings };
}

/**
 * Takes back the last change to the file at `path`, in the folder at `path`, or to one of the files `others`.
 * Each call goes one change further back.
 */
export async function undoLastChange(
  context: StoreContext,
  path: string,
  settings: UndoSettings,
  formatOf: (file: string) => UndoFormat,
  others: readonly string[] = [],
): Promise<Undone> {
  const real = realPath(path);
  const isSearch = isFolder(real) || others.length > 0;
  const names = [...others, ...(isFolder(real) ? changedIn(context, real) : [path])];
  const found = isSearch ? lastChangeAmong(context, names, settings) : undefined;
  if (isSearch && !found) {
    throw nothingToUndo(others.length > 0 ? `${path} or any other file of the project` : path, settings);
  }
  const [name, file] = [found?.name ?? path, found?.path ?? real];
  const format = formatOf(name);

  let tried: string | undefined;
  const undone = await exclusively(context, name, { ...settings, lock: format.lock }, async () => {
    const last = lastChange(context, file, readContent(file), settings);
    // If an editor's save spoiled the first attempt, the second must not take back some older change.
    if (tried && last?.entry.id !== tried) {
      throw refusal(file, settings, "an editor saved it at the same moment. Check the file.");
    }
    tried = last?.entry.id;
    // The files were searched without a lock, so someone may have changed this file, or undone the change, since.
    if (found && last?.entry.id !== found.entry.id) return "overtaken";
    if (!last) throw nothingToUndo(path, settings);
    if (settings.instead === "last-undo" && hasMovedOn(context, last, settings, names)) {
      throw new TaskError(
        "nothing-to-undo",
        "Nothing to redo: you have changed another file since your last undo.",
      );
    }
    if (settings.inProject) refusePassingOver(context, last, settings);
    return takeBack(context, last, settings, format);
  });
  return undone === "overtaken" ? undoLastChange(context, path, settings, formatOf, others) : undone;
}
