// Brings a change that stopped halfway to an end: for the next writer after a kill, or for its own writer if it cannot go on.
import { existsSync, rmSync } from "node:fs";
import { messageOf, TaskError } from "../../text/error.ts";
import { count, printable, someNames } from "../../text/plain.ts";
import { applySplices } from "../../text/splice.ts";
import { folderLocks } from "../lock.ts";
import { hasBytes } from "../read.ts";
import { replace } from "../replace.ts";
import { type ChangeNote, decide, goesBack, type NotedFile } from "./unfinished.ts";

/** `undefined` is no file. */
interface FileStep {
  readonly path: string;
  readonly from: Buffer | undefined;
  readonly to: Buffer | undefined;
}

/** The way back is in the reverse order, so that there too text reaches its place before it leaves the other. */
function stepsOf(note: ChangeNote, files: readonly NotedFile[]): FileStep[] {
  const steps = files.map(({ path, before, splices, removed }) => ({
    path,
    from: before === undefined ? undefined : Buffer.from(before),
    to: removed ? undefined : Buffer.from(applySplices(before ?? "", splices)),
  }));
  return goesBack(note) ? steps.map(({ path, from, to }) => ({ path, from: to, to: from })).reverse() : steps;
}

const edited = (paths: readonly string[]): Error =>
  new Error(`${someNames(paths, 10)} ${paths.length > 1 ? "have" : "has"} been edited since.`);

function stuck({ file, files, summary }: ChangeNote, cause: unknown): TaskError {
  const names = someNames(
    files.map(({ path }) => path),
    10,
  );
  return new TaskError(
    "unfinished-change",
    `An earlier change (${printable(summary)}) stopped halfway, and cannot be settled: ${messageOf(cause)} Check ${names} by hand, since some text may be in two of them. Then delete ${file}, which has their earlier texts.`,
    { cause },
  );
}

/** Takes those of `files` that are not there yet the way that the note says, and removes the note. Their locks must be held. */
export async function carryOut(note: ChangeNote, files: readonly NotedFile[]): Promise<void> {
  const steps = stepsOf(note, files);
  const like = steps.find(({ to }) => !to)?.path;
  for (const { path, from, to } of steps) {
    // While we were suspended, another writer may have done it all.
    if (!existsSync(note.file)) return;
    const isThere = hasBytes(path, to) || (await replace(path, from, to, { like }));
    if (!isThere) throw stuck(note, edited([path]));
  }
  rmSync(note.file, { force: true });
}

/** Gives what to tell the caller: nothing if the note's writer was alive, and has ended the change itself. */
export async function finishChange(found: ChangeNote): Promise<string[]> {
  const { files, summary } = found;
  async function underLocks(): Promise<string[]> {
    if (!existsSync(found.file)) return [];
    const isKnown = ({ path, from, to }: FileStep): boolean => hasBytes(path, from) || hasBytes(path, to);
    const others = stepsOf(found, files).filter((step) => !isKnown(step));
    if (others.length > 0) throw edited(others.map(({ path }) => path));
    const note = decide(found, "on");
    if (!note) return [];
    await carryOut(note, files);
    const outcome = goesBack(note) ? "taken back" : "finished";
    return [
      `An earlier change to ${count(files.length, "file")} had stopped halfway, and is now ${outcome}: ${printable(summary)}.`,
    ];
  }
  const paths = files.map(({ path }) => path);
  return folderLocks(paths, underLocks).catch((error: unknown) => {
    const saysEnough = error instanceof TaskError && ["locked", "unfinished-change"].includes(error.code);
    throw saysEnough ? error : stuck(found, error);
  });
}
