// No file system changes several files in one step. So while a writer renames them one by one, a note in the state folder
// has all that they held and should hold. A note that outlives its writer is an unfinished change: see `finish.ts`.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { printable } from "../../text/plain.ts";
import { applySplices } from "../../text/splice.ts";
import type { Environment } from "../context.ts";
import { ignoringFailure, isMissing } from "../failure.ts";
import { flushFolder, makeFolder } from "../flush.ts";
import { namesIn } from "../folders.ts";
import type { NewChange } from "../journal/record.ts";
import { stateFolders, unfinishedFolder, writeState } from "../state-folders.ts";

export interface NotedFile {
  /** A real path. */
  readonly path: string;
  /** Absent if the change creates the file. */
  readonly before?: string | undefined;
  /** As the file's journal records it. */
  readonly change: NewChange;
}

/** `undefined` if the change removes the file. */
export function textAfter({ before = "", change }: NotedFile): string | undefined {
  return change.removed ? undefined : applySplices(before, change.splices);
}

export interface ChangeNote {
  /** Where the note is stored. */
  readonly file: string;
  readonly summary: string;
  /** In the order in which they are written. */
  readonly files: readonly NotedFile[];
}

/** Ends an attempt at a change, so that its locks are given up while `note` is dealt with. */
export class UnfinishedChange extends Error {
  readonly note: ChangeNote;

  constructor(note: ChangeNote) {
    super(note.summary);
    this.note = note;
  }
}

export function writeNote(env: Environment, id: string, content: Omit<ChangeNote, "file">): ChangeNote {
  return writeState(env, (stateFolder) => {
    const file = join(unfinishedFolder(stateFolder), `${id}.json`);
    makeFolder(dirname(file), 0o700);
    try {
      writeFileSync(file, JSON.stringify(content), { mode: 0o600, flush: true });
    } catch (error) {
      rmSync(file, { force: true });
      throw error;
    }
    flushFolder(dirname(file));
    return { ...content, file };
  });
}

/** A note that is cut short is passed over: no file is touched before its note is whole. */
export function unfinishedChanges(env: Environment): ChangeNote[] {
  const folders = stateFolders(env).map(unfinishedFolder);
  return folders
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .flatMap((file) => ignoringFailure(() => ({ ...JSON.parse(readFileSync(file, "utf8")), file })) ?? [])
    .filter(({ files }) => Array.isArray(files));
}

/** `path` is a real path. */
export function stopAtUnfinished(notes: readonly ChangeNote[], path: string): void {
  const note = notes.find(({ files }) => files.some((each) => each.path === path));
  if (note) throw new UnfinishedChange(note);
}

/** What the change does, as `log` says it. */
export function noteInWords({ summary, files: [first] }: ChangeNote): string {
  return printable(
    `${first?.change.undoes ? "took back: " : first?.change.redoes ? "put back: " : ""}${summary}`,
  );
}

export const goesBack = ({ file }: ChangeNote): boolean => file.endsWith(".back.json");

/**
 * Settles which way a change goes, in the note's name. A writer that was only suspended may want to take its change
 * back while another finishes it, and only one of two renames succeeds. Gives `undefined` to the other.
 */
export function decide(note: ChangeNote, way: "on" | "back"): ChangeNote | undefined {
  const file = note.file.replace(/(?<=[\\/]\w+)\.json$/, `.${way}.json`);
  try {
    renameSync(note.file, file);
    return { ...note, file };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
