// Reads task files for one command. It finds out about each vault once, and lets ids hold across a vault's notes.

import { absolutePath } from "../../store/paths.ts";
import { readCached, readIfAble } from "../../store/read.ts";
import { DIALECTS } from "../../tasks/dialects/index.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { hasUnboxedWork } from "../../tasks/ready/standing.ts";
import type { ParseOptions, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { memoized } from "../../text/memo.ts";
import { checkInBounds, isInBounds } from "../bounds.ts";
import { openDocument, vaultOf } from "../documents.ts";
import { isTodoFile } from "../project.ts";
import { lookAround, type Surroundings } from "../surroundings.ts";
import type { Workspace } from "../workspace.ts";
import { planAt, searchVault } from "./discovery.ts";

/** A task with the file that it is in. */
export interface FoundTask extends TaskFile {
  readonly task: Task;
}

export interface UnreadableFile {
  readonly path: string;
  readonly error: TaskError;
}

export interface FileReader {
  readonly around: Surroundings;
  /** A missing file reads as the empty text. */
  read(path: string, options?: ParseOptions): TaskFile;
  /** For a file that a search came across. `undefined` if it is missing, or is no task file after all. */
  readIfTasks(path: string): TaskFile | UnreadableFile | undefined;
  /** The document of the file at an absolute path, with dependencies that can name tasks in its vault's other notes. */
  inItsVault(path: string, document: TaskDocument, options?: ParseOptions): TaskDocument;
  /** The task that has `id` on its line, in another note of the same vault as the file at `path`. */
  inOtherNote(path: string, id: string): FoundTask | undefined;
}

// These two only spare files a parse. Each matches all that the grammar would read so, and some more.
const MAY_BE_BOX = /\[(?:.\P{ASCII}*)?\]/u;
const MAY_BE_ID = /(?:🆔|\bid:)[^\w\n-]{0,40}([\w-]+)/giu;

function showsWork(doc: TaskDocument): boolean {
  return doc.tasks.length > 0 || (DIALECTS[doc.dialect].mayLackBoxes && hasUnboxedWork(doc));
}

export function createFileReader(workspace: Workspace): FileReader {
  const around = lookAround(workspace);

  function textAt(path: string): string | undefined {
    checkInBounds(workspace, path);
    return readCached(workspace, path)?.text;
  }

  function open(path: string, text: string, options: ParseOptions = {}): TaskFile {
    const file = absolutePath(workspace.cwd, path);
    return {
      path: file,
      document: inItsVault(file, openDocument(workspace, path, text, options, around), options),
    };
  }

  const readIfTasks = memoized((path): TaskFile | UnreadableFile | undefined => {
    try {
      const text = isInBounds(workspace, path) ? textAt(path) : undefined;
      if (text === undefined) return undefined;
      const place = planAt(around, path)?.place;
      // A file with such a name is a task file even before it has a task.
      const isNamedSo =
        isTodoFile(path) || place?.endsWith("*.md") === false || path === around.currentPlanAt(around.cwd);
      const file = isNamedSo || place || MAY_BE_BOX.test(text) ? open(path, text) : undefined;
      return isNamedSo || (file && showsWork(file.document)) ? file : undefined;
    } catch (error) {
      if (error instanceof TaskError) return { path, error };
      throw error;
    }
  });

  /** For a vault's folder, the notes that may have each id. */
  const idsIn = memoized((folder) => {
    const mentions = notesOf(folder).flatMap((path) =>
      [...(readIfAble(path)?.text ?? "").matchAll(MAY_BE_ID)].map(([, id]) => ({ id, path })),
    );
    return groupBy(mentions, ({ id }) => id);
  });

  function notesOf(folder: string): string[] {
    try {
      return searchVault(around, folder);
    } catch (error) {
      // In a vault that is too large to search, each note can still be read by itself.
      if (error instanceof TaskError) return [];
      throw error;
    }
  }

  function inOtherNote(path: string, id: string): FoundTask | undefined {
    const vault = vaultOf(around, path);
    const holders = ((vault && idsIn(vault.folder).get(id)) ?? []).flatMap((note) => {
      const file = around.realPath(note.path) === around.realPath(path) ? undefined : readIfTasks(note.path);
      if (!file || "error" in file) return [];
      const tasks = file.document.tasks.filter((task) => writtenId(file.document, task) === id);
      return tasks.map((task) => ({ ...file, task }));
    });
    // To the Tasks plugin, an id that several tasks have blocks until all of them are finished.
    return holders.find(({ task }) => !isFinished(task.status)) ?? holders[0];
  }

  function inItsVault(path: string, document: TaskDocument, options: ParseOptions = {}): TaskDocument {
    if (options.inVault === false || !vaultOf(around, path)) return document;
    return document.withOtherNotes(memoized((id) => inOtherNote(path, id)?.task));
  }

  return {
    around,
    read: (path, options) => open(path, textAt(absolutePath(workspace.cwd, path)) ?? "", options),
    readIfTasks,
    inItsVault,
    inOtherNote,
  };
}

/** The id on a task's line. It differs from `task.id` if another task of the file has it too. */
export function writtenId({ source }: TaskDocument, { spans }: Task): string | undefined {
  return spans.id && /[\w-]+(?=[^\w-]*$)/.exec(source.slice(spans.id.start, spans.id.end))?.[0];
}
