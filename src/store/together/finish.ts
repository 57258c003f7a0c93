// Brings a change that stopped halfway to an end: for the next writer after a kill, or for its own writer if it cannot go on.
import { existsSync, rmSync } from "node:fs";
import { messageOf, TaskError } from "../../text/error.ts";
import { someNames } from "../../text/plain.ts";
import type { StoreContext } from "../context.ts";
import { folderLocks } from "../lock.ts";
import { hasBytes } from "../read.ts";
import { replace } from "../replace.ts";
import { announceTogether, recordIn } from "./journals.ts";
import { type ChangeNote, decide, goesBack, type NotedFile, noteInWords, textAfter } from "./unfinished.ts";

/** `undefined` is no file. */
interface FileStep {
  readonly path: string;
  readonly from: Buffer | undefined;
  readonly to: Buffer | undefined;
}

/** The way back is in the reverse order, so that there too text reaches its place before it leaves the other. */
function stepsOf(note: ChangeNote, files: readonly NotedFile[]): FileStep[] {
  const bytesOf = (text: string | undefined): Buffer | undefined =>
    text === undefined ? undefined : Buffer.from(text);
  const steps = files.map((file) => ({
    path: file.path,
    from: bytesOf(file.before),
    to: bytesOf(textAfter(file)),
  }));
  return goesBack(note) ? steps.map(({ path, from, to }) => ({ path, from: to, to: from })).reverse() : steps;
}

const edited = (paths: readonly string[]): Error =>
  new Error(`${someNames(paths, 10)} ${paths.length > 1 ? "have" : "has"} been edited since.`);

function stuck(note: ChangeNote, cause: unknown): TaskError {
  const { file, files } = note;
  const names = someNames(
    files.map(({ path }) => path),
    10,
  );
  return new TaskError(
    "unfinished-change",
    `An earlier change (${noteInWords(note)}) stopped halfway, and cannot be settled: ${messageOf(cause)} Check ${names} by hand, since some text may be in two of them. Then delete ${file}, which has their earlier texts.`,
    { cause },
  );
}

/** Takes those of `files` that are not there yet the way that the note says. Their locks must be held. */
async function carryOut(note: ChangeNote, files: readonly NotedFile[]): Promise<void> {
  const steps = stepsOf(note, files);
  const like = steps.find(({ from, to }) => from && !to)?.path;
  for (const { path, from, to } of steps) {
    // While we were suspended, another writer may have done it all.
    if (!existsSync(note.file)) return;
    const isThere = hasBytes(path, to) || (await replace(path, from, to, { like }));
    if (!isThere) throw stuck(note, edited([path]));
  }
}

/** For a note that goes back. The journals need not be told, since they never had a confirmation. */
export async function putBack(note: ChangeNote, files: readonly NotedFile[]): Promise<void> {
  await carryOut(note, files);
  rmSync(note.file, { force: true });
}

async function goOn(context: StoreContext, note: ChangeNote): Promise<void> {
  await carryOut(note, note.files);
  if (!existsSync(note.file)) return;
  const unconfirmed = note.files.filter(({ path, change }) => !recordIn(context, path, change.id));
  await announceTogether(context, unconfirmed)(note);
}

/** Gives what to tell the caller: nothing if the note's writer was alive, and has ended the change itself. */
export async function finishChange(context: StoreContext, found: ChangeNote): Promise<string[]> {
  const { files } = found;
  async function underLocks(): Promise<string[]> {
    if (!existsSync(found.file)) return [];
    const isKnown = ({ path, from, to }: FileStep): boolean => hasBytes(path, from) || hasBytes(path, to);
    const others = stepsOf(found, files).filter((step) => !isKnown(step));
    if (others.length > 0) throw edited(others.map(({ path }) => path));
    const note = decide(found, "on");
    if (!note) return [];
    await (goesBack(note) ? putBack(note, files) : goOn(context, note));
    const outcome = goesBack(note) ? "taken back" : "finished";
    return [`An earlier change had stopped halfway, and is now ${outcome} (${noteInWords(note)}).`];
  }
  const paths = files.map(({ path }) => path);
  return folderLocks(paths, underLocks).catch((error: unknown) => {
    const saysEnough = error instanceof TaskError && ["locked", "unfinished-change"].includes(error.code);
    throw saysEnough ? error : stuck(found, error);
  });
}
