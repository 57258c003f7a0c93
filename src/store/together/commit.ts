// One attempt at a change to several files. All that is likely to fail comes first: temporary files, journals and the note.
// Only then are the files renamed into place.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { groupBy } from "../../text/group.ts";
import type { StoreOptions } from "../commit.ts";
import type { StoreContext } from "../context.ts";
import { flushFolder } from "../flush.ts";
import type { NewChange } from "../journal/record.ts";
import { catchLateSave, mergeLateSave } from "../late-save.ts";
import { type LineSyntax, PLAIN_LINES } from "../lines/outline.ts";
import type { FileContent } from "../read.ts";
import { removeRivalTemporaries, reserveTemporary, type Staged, stage, swap } from "../replace.ts";
import { inBatches } from "./batches.ts";
import { putBack } from "./finish.ts";
import { announceTogether } from "./journals.ts";
import { type ChangeNote, decide, type NotedFile, writeNote } from "./unfinished.ts";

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

/** 1 for a file that is made or gains lines, -1 for one that is removed or loses lines, and else 0. */
function growthOf({ old, next, change }: FileWrite): number {
  if (!old || !next) return old ? -1 : 1;
  const breaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
  const gains = change.splices.map(
    ({ start, end, text }) => breaks(text) - breaks(old.text.slice(start, end)),
  );
  return Math.sign(gains.reduce((sum, gain) => sum + gain, 0));
}

const isChanged = ({ old, next }: FileWrite): boolean => old?.text !== next?.text;

/** Each file as the note and its journal have it. */
function noted(writes: readonly FileWrite[], { id, summary }: SharedChange): NotedFile[] {
  // If an undo finds a file reversed by hand already, a redo has nothing to do there.
  const parts = new Set(writes.filter((write) => isChanged(write) || !write.change.undoes));
  const [first, ...others] = [...parts].map(({ path }) => path);
  return writes.map((write) => {
    const { path, old, change } = write;
    const partners = !parts.has(write) || !first ? [] : path === first ? others : [first];
    return {
      path,
      before: old?.text,
      change: { ...change, id, summary, ...(partners.length > 0 && { with: partners }) },
    };
  });
}

/** False if the file has someone else's text, and not ours. */
async function putInPlace(write: StagedWrite, syntax: LineSyntax): Promise<boolean> {
  const { path, old, next } = write;
  const { made, late } = await catchLateSave(path, () => swap(write, old?.bytes, !next));
  return made && (!late || !old || late.text === old.text || (await mergeLateSave(syntax, path, old, late)));
}

/** Renames the files of each round, and flushes their folders before the next. It adds to `done` as it goes. */
async function renameAll(
  rounds: readonly (readonly StagedWrite[])[],
  syntax: LineSyntax,
  done: Set<string>,
): Promise<boolean> {
  for (const round of rounds) {
    for (const write of round) {
      if (!(await putInPlace(write, syntax))) return false;
      done.add(write.path);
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
  // Text is written at its new place before it leaves the old one.
  const ordered = writes
    .map((write) => ({ ...write, growth: growthOf(write) }))
    .sort((a, b) => b.growth - a.growth);
  const files = noted(ordered, shared);
  const staged = ordered.filter(isChanged).map((write) => ({ ...write, ...reserveTemporary(write.path) }));
  const rounds = [...groupBy(staged, ({ growth }) => growth).values()];
  // A page that moves keeps its mode.
  const like = staged.find(({ next }) => !next)?.path;
  try {
    let written = 0;
    await inBatches(staged, async (write) => {
      await stage(write, write.next?.bytes, { like });
      context.progress?.("Writing", ++written, staged.length);
    });
    removeRivalTemporaries(staged);
    const confirm = announceTogether(context, files);
    const note = writeNote(context.env, shared.id, { summary: shared.summary, files });

    const done = new Set<string>();
    let stands = false;
    let back: ChangeNote | undefined;
    try {
      stands = (await renameAll(rounds, syntax, done)) && shared.mayStand();
    } finally {
      back = stands ? undefined : decide(note, "back");
      if (back)
        await putBack(
          back,
          files.filter(({ path }) => done.has(path)),
        );
    }
    // If the note is no longer ours, another writer took us for dead, and has finished the change.
    if (stands && existsSync(note.file)) await confirm(note);
    return !back;
  } finally {
    for (const write of staged) write.discard();
  }
}
