// Chooses the change that an undo or a redo takes back: the caller's last one to a file, or to any of several.

import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { TaskError } from "../text/error.ts";
import type { StoreContext } from "./context.ts";
import { isFolder, namesIn } from "./folders.ts";
import { hasNewChange, historyOf, lastUndo } from "./journal/history.ts";
import { journalledFiles, loadJournal, otherFilesChangedSince } from "./journal/load.ts";
import { entryPath, isUnder, realPath } from "./paths.ts";
import { type FileContent, readContent, readIfAble } from "./read.ts";
import { journalPath, stateFolders } from "./state-folders.ts";
import {
  indexOf,
  type LastChange,
  refusal,
  takeBack,
  type UndoFormat,
  type UndoSettings,
} from "./take-back.ts";
import { takeBackTogether } from "./together/undo.ts";
import {
  type ChangeNote,
  goesBack,
  noteInWords,
  UnfinishedChange,
  unfinishedChanges,
} from "./together/unfinished.ts";
import { exclusively, untilMade } from "./transact.ts";
import type { Undone } from "./types.ts";

function lastChange(
  context: StoreContext,
  path: string,
  content: FileContent | undefined,
  { session, instead }: UndoSettings,
): LastChange<FileContent> | undefined {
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

/** A change to one of the files `names` that has stopped halfway. It is the last one, but not yet in their journals. */
function unfinishedAmong(
  context: StoreContext,
  names: readonly string[],
  { project, inProject }: UndoSettings,
): ChangeNote | undefined {
  const isMeant = (path: string): boolean =>
    inProject && project
      ? isUnder(realPath(project), path)
      : names.some((name) => journalledPath(name) === path);
  return unfinishedChanges(context.env).find(({ files }) => files.some(({ path }) => isMeant(path)));
}

/** `names` are the files to look at. `undefined` means that another writer came between. */
async function undoOnce(
  context: StoreContext,
  path: string,
  names: readonly string[],
  settings: UndoSettings,
  formatOf: (file: string) => UndoFormat,
): Promise<Undone | undefined> {
  const real = realPath(path);
  const hasOthers = !isFolder(real) && names.length > 1;
  const isSearch = isFolder(real) || hasOthers;
  const found = isSearch ? lastChangeAmong(context, names, settings) : undefined;
  if (isSearch && !found) {
    throw nothingToUndo(hasOthers ? `${path} or any other file of the project` : path, settings);
  }
  const [name, file] = [found?.name ?? path, found?.path ?? real];
  const format = formatOf(name);

  let tried: string | undefined;
  const result = await exclusively(context, name, { ...settings, lock: format.lock }, async () => {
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
    // The locks of several files are taken in order, so this one is given up first.
    return last.chain[indexOf(last)]?.with ? last : takeBack(context, last, settings, format);
  });
  if (result === "overtaken") return undefined;
  return "chain" in result ? takeBackTogether(context, result, settings, formatOf) : result;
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
  let met: ChangeNote | undefined;
  let isEnough = false;
  function onFinished(notice: string): void {
    // To repeat an undo that was killed must not take back two changes.
    isEnough ||= !met || goesBack(met) || met.files.some(({ change }) => change.undoes);
    settings.onFinished?.(notice);
  }
  return untilMade(context, path, { onFinished }, async () => {
    if (isEnough)
      throw new TaskError("unfinished-change", "Nothing else was done. Look at the files before you go on.");
    const names = [...others, ...(isFolder(real) ? changedIn(context, real) : [path])];
    met = unfinishedAmong(context, names, settings);
    if (!met) return undoOnce(context, path, names, settings, formatOf);
    if (!settings.dryRun) throw new UnfinishedChange(met);
    const reason = `An earlier change has stopped halfway (${noteInWords(met)}). Run undo in a terminal, with no --dry-run, to settle it.`;
    throw new TaskError("unfinished-change", reason);
  });
}
