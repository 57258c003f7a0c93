// A change to several files in their journals. Its records count only once they are confirmed, and its note stays until
// they all are. So the journals cannot disagree about whether it was made.
import { rmSync } from "node:fs";
import { announceChange } from "../commit.ts";
import type { StoreContext } from "../context.ts";
import { removeAtExit } from "../exit.ts";
import { flushInBackground } from "../flush.ts";
import type { ChangeRecord } from "../journal/file.ts";
import { loadJournal } from "../journal/load.ts";
import { startTogether } from "../journal/record.ts";
import { readIfAble } from "../read.ts";
import { inBatches } from "./batches.ts";
import { type ChangeNote, type NotedFile, textAfter } from "./unfinished.ts";

/** Records the change in each file's journal. The function that it gives confirms them all, and removes the note. */
export function announceTogether(
  context: StoreContext,
  files: readonly NotedFile[],
): (note: ChangeNote) => Promise<void> {
  const together = startTogether(context);
  const confirms = files.map((file, at) => {
    context.progress?.("Recording", at + 1, files.length);
    return announceChange(
      context,
      file.path,
      file.before,
      textAfter(file) ?? "",
      file.change,
      undefined,
      together,
    );
  });
  return async (note) => {
    for (const confirm of confirms) confirm(true);
    // Only a power cut can still need the note.
    const leaveAtExit = removeAtExit(note.file);
    await inBatches([...together.unflushed], flushInBackground);
    rmSync(note.file, { force: true });
    leaveAtExit();
  };
}

/** The record with this id in the journal of the file at `path`. */
export function recordIn(
  context: StoreContext,
  path: string,
  id: string | undefined,
): ChangeRecord | undefined {
  return loadJournal(context, path, readIfAble(path)?.text).chain.find((record) => record.id === id);
}

/** All files of the change that the file at `path` has `record` of, with that one first. */
export function filesOfChange(context: StoreContext, path: string, record: ChangeRecord): string[] {
  const [partner, ...more] = record.with ?? [];
  if (partner === undefined) return [path];
  return [...new Set([path, partner, ...more, ...(recordIn(context, partner, record.id)?.with ?? [])])];
}
