// Takes back one change to one file, and keeps what was done since. `undo.ts` chooses the change.

import { lstatSync } from "node:fs";
import { TaskError } from "../text/error.ts";
import { count, quote } from "../text/plain.ts";
import { applySplices, difference } from "../text/splice.ts";
import { announceChange, commitChange, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import type { ChangeRecord } from "./journal/file.ts";
import type { NewChange } from "./journal/record.ts";
import { textsAt, versionsAfter } from "./journal/versions.ts";
import type { LineConflict } from "./lines/arrange.ts";
import { type ReplayedText, type ReplayRules, revertChange } from "./lines/replay.ts";
import type { TrackedChange } from "./lines/track.ts";
import { relocate } from "./move.ts";
import { type FileContent, readContent } from "./read.ts";
import type { PlannedFiles } from "./together/transact.ts";
import type { HistoryEntry, Undone } from "./types.ts";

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

export interface UndoSettings extends Pick<StoreOptions, "session" | "dryRun" | "onFinished"> {
  /**
   * What to take back in place of the session's last change. `last-undo` is a redo. With no session, anyone's is
   * usual.
   */
  readonly instead?: "anyone's" | "last-undo" | undefined;
  /** The project's folder. A new change to any file in it leaves nothing to redo. */
  readonly project?: string | undefined;
  /** The caller has named no file, and means the last change in the whole project. */
  readonly inProject?: boolean | undefined;
  /** For a change to several files, gives what has to be written along with their undo. */
  readonly alongWith?: (files: readonly Undone[]) => Pick<PlannedFiles, "begin" | "mayStand" | "abandon">;
}

/** The change that is next to be taken back, and the file as it is now. */
export interface LastChange<Content = Pick<FileContent, "text">> {
  readonly path: string;
  readonly content: Content | undefined;
  readonly chain: readonly ChangeRecord[];
  readonly entry: HistoryEntry;
}

const SHOWN_REASONS = 5;

/** The place of the change's record in its chain. */
export const indexOf = ({ chain, entry }: LastChange): number => chain.findIndex(({ id }) => id === entry.id);

export function refusal(path: string, { instead }: UndoSettings, reason: string): TaskError {
  const verb = instead === "last-undo" ? "redo" : "undo";
  return new TaskError("undo-conflict", `Cannot ${verb} the last change to ${path}: ${reason}`);
}

function withList(opening: string, reasons: readonly string[]): string {
  const shown = reasons.slice(0, SHOWN_REASONS);
  if (reasons.length > shown.length) shown.push(`and ${count(reasons.length - shown.length, "more line")}`);
  return `${opening} ${shown.join("; ")}. Make the correction as a new edit.`;
}

function describeConflict({ line, text }: LineConflict): string {
  return line ? `line ${line}, ${quote(text)}` : `${quote(text)}, whose place is gone or no longer certain`;
}

/** The splices that take back the change at `index`, on the file as it is now. Throws if that is refused. */
function revertingSplices(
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
  return { path, entry, before: "", after, splices, removed: false, movedFrom, warnings: [], others: [] };
}

/** What an undo of `last` would do, and the change that does it. Throws if that is refused. */
export function planUndo(
  last: LastChange,
  settings: UndoSettings,
  format: UndoFormat,
): { undone: Undone; change: NewChange } {
  const { path, content, chain, entry } = last;
  const index = indexOf(last);
  if (!content && entry.kind === "edit" && !chain[index]?.removed)
    throw refusal(path, settings, "the file is gone. Put it back first.");

  const { splices, warnings } = revertingSplices(last, index, settings, format);
  const before = content?.text ?? "";
  const after = applySplices(before, splices);
  format.check?.({ path, before, after, splices });
  const removed = entry.kind === "create" && after === "";
  return {
    undone: { path, entry, before, after, splices, removed, movedFrom: undefined, warnings, others: [] },
    change: {
      splices,
      removed: removed || undefined,
      [settings.instead === "last-undo" ? "redoes" : "undoes"]: entry.id,
    },
  };
}

/** The lock must be held. `undefined` means that an editor saved the file meanwhile, and the undo must be planned again. */
export async function takeBack(
  context: StoreContext,
  last: LastChange<FileContent>,
  settings: UndoSettings,
  format: UndoFormat,
): Promise<Undone | undefined> {
  const { path, content, chain } = last;
  const movedTo = chain[indexOf(last)]?.movedTo;
  if (movedTo && content) {
    throw refusal(
      path,
      settings,
      `a file of that name is there again. The one that was moved is ${movedTo}.`,
    );
  }
  // A relative link that was moved points at nothing, so only `lstat` sees it.
  if (movedTo && lstatSync(movedTo, { throwIfNoEntry: false })) {
    return moveBack(context, last, movedTo, textsAt(chain, indexOf(last)).before, settings);
  }
  const { undone, change } = planUndo(last, settings, format);
  const { before, after, removed } = undone;
  if (after !== before || (removed && content)) {
    const made = await commitChange(context, path, content, change, { ...settings, syntax: format.syntax });
    if (!made) return undefined;
  } else if (!settings.dryRun) {
    // Someone took the change back by hand. Only the journal changes, so that the next undo goes one further back.
    announceChange(context, path, content?.text, after, { ...change, session: settings.session })(true);
  }
  return undone;
}
