// One attempt at a change to several files. All that is likely to fail comes first: temporary files, journals and the note.
// Only then are the files renamed into place.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { groupBy } from "../../text/group.ts";
import { announceChange, type StoreOptions } from "../commit.ts";
import type { StoreContext } from "../context.ts";
import { flushFolder, flushInBackground } from "../flush.ts";
import { type ConfirmChange, type NewChange, startTogether } from "../journal/record.ts";
import { catchLateSave, mergeLateSave } from "../late-save.ts";
import { type LineSyntax, PLAIN_LINES } from "../lines/outline.ts";
import type { FileContent } from "../read.ts";
import { removeRivalTemporaries, reserveTemporary, type Staged, stage, swap } from "../replace.ts";
import { carryOut } from "./finish.ts";
import { decide, type NotedFile, writeNote } from "./unfinished.ts";

/** One file's part in a change. A content that is `undefined` is no file. */
export interface FileWrite {
  /** A real path. */
  readonly path: string;
  readonly old: FileContent | undefined;
  readonly next: FileContent | undefined;
  readonly change: NewChange;
}

export interface SharedChange {
  readonly id: string;
  readonly summary: string;
  readonly mayStand: () => boolean;
}

type StagedWrite = FileWrite & Staged;

/** A disk flushes many files in little more time than one. Each is open meanwhile. */
const FLUSHED_AT_ONCE = 64;

/** No work is still running when this ends, even if some has failed. */
async function inBatches<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
  for (let first = 0; first < items.length; first += FLUSHED_AT_ONCE) {
    const results = await Promise.allSettled(items.slice(first, first + FLUSHED_AT_ONCE).map(work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

/** 1 for a file that is made or gains lines, -1 for one that is removed or loses lines, and else 0. */
function growthOf({ old, next, change }: FileWrite): number {
  if (!old || !next) return old ? -1 : 1;
  const breaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
  const gains = change.splices.map(
    ({ start, end, text }) => breaks(text) - breaks(old.text.slice(start, end)),
  );
  return Math.sign(gains.reduce((sum, gain) => sum + gain, 0));
}

/** Records the change in each file's journal, and adds to `confirms` as it goes. */
async function announceAll(
  context: StoreContext,
  writes: readonly FileWrite[],
  { id, summary }: SharedChange,
  confirms: ConfirmChange[],
): Promise<void> {
  const paths = writes.map(({ path }) => path);
  const together = startTogether(context);
  for (const [at, { path, old, next, change }] of writes.entries()) {
    const record = { ...change, id, summary, with: at === 0 ? paths.slice(1) : paths.slice(0, 1) };
    confirms.push(announceChange(context, path, old?.text, next?.text ?? "", record, undefined, together));
    context.progress?.("Recording", at + 1, writes.length);
  }
  await inBatches([...together.unflushed], flushInBackground);
}

/** False if the file has someone else's text, and not ours. */
async function putInPlace(write: StagedWrite, syntax: LineSyntax): Promise<boolean> {
  const { path, old, next } = write;
  const { made, late } = await catchLateSave(path, () => swap(write, old?.bytes, !next));
  return made && (!late || !old || late.text === old.text || (await mergeLateSave(syntax, path, old, late)));
}

function noted({ path, old, change }: FileWrite): NotedFile {
  return { path, before: old?.text, splices: change.splices, removed: change.removed };
}

/** Renames the files of each round, and flushes their folders before the next. It adds to `done` as it goes. */
async function renameAll(
  rounds: readonly (readonly StagedWrite[])[],
  syntax: LineSyntax,
  done: FileWrite[],
): Promise<boolean> {
  for (const round of rounds) {
    for (const write of round) {
      if (!(await putInPlace(write, syntax))) return false;
      done.push(write);
    }
    for (const folder of new Set(round.map(({ path }) => dirname(path)))) flushFolder(folder);
  }
  return true;
}

/** False means that no file has changed, and the change must be planned again. The locks must be held. */
export async function commitTogether(
  context: StoreContext,
  writes: readonly FileWrite[],
  shared: SharedChange,
  { syntax = PLAIN_LINES }: StoreOptions,
): Promise<boolean> {
  const changing = writes.filter(({ old, next }) => old?.text !== next?.text);
  const staged = changing.map((write) => ({ ...write, ...reserveTemporary(write.path) }));
  // Text is written at its new place before it leaves the old one.
  const byGrowth = groupBy(staged, growthOf);
  const rounds = [1, 0, -1].map((growth) => byGrowth.get(growth) ?? []);
  // A page that moves keeps its mode.
  const like = staged.find(({ next }) => !next)?.path;
  const confirms: ConfirmChange[] = [];
  /** It stays unknown if the change can be neither made nor taken back. The files then tell the journals' next reader. */
  let isMade: boolean | undefined = false;
  try {
    let written = 0;
    await inBatches(staged, async (write) => {
      await stage(write, write.next?.bytes, { like });
      context.progress?.("Writing", ++written, staged.length);
    });
    removeRivalTemporaries(staged);
    await announceAll(context, writes, shared, confirms);
    const note = writeNote(context.env, shared.id, {
      summary: shared.summary,
      files: rounds.flat().map(noted),
    });

    const done: FileWrite[] = [];
    let stands = false;
    isMade = undefined;
    try {
      stands = (await renameAll(rounds, syntax, done)) && shared.mayStand();
    } finally {
      // If the note is no longer ours, another writer took us for dead, and finishes the change.
      const back = stands ? undefined : decide(note, "back");
      if (back) await carryOut(back, done.map(noted));
      else rmSync(note.file, { force: true });
      isMade = !back;
    }
    return isMade;
  } finally {
    for (const write of staged) write.discard();
    if (isMade !== undefined) for (const confirm of confirms) confirm(isMade);
  }
}
