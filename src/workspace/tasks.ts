// Tasks on disk: joins the task view to the store. Pi and the CLI both call this.

import { basename } from "node:path";
import { isTodoId } from "../board/ids.ts";
import { realPath } from "../store/paths.ts";
import { readText } from "../store/read.ts";
import { transact } from "../store/transact.ts";
import { type Undone, type UndoOptions, type UndoRules, undo as undoLines } from "../store/undo.ts";
import { NEW_FILE_HEADING } from "../tasks/edit/sections.ts";
import type { Change, ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { difference } from "../text/splice.ts";
import { advance, documentOf } from "./documents.ts";
import { createSpecs, discardSpecs } from "./specs.ts";
import { describeStart, startIn, startTag } from "./starts.ts";
import { judge } from "./undo-check.ts";
import { needed } from "./undo-frame.ts";

export type { Undone, UndoOptions } from "../store/undo.ts";
export { readSpec, specPath } from "./specs.ts";
export { describeStart, type Start, startedBy } from "./starts.ts";

export interface UpdateOptions extends ParseOptions {
  /** Who makes the change. `undo` can be held to one session's changes. */
  session?: string | undefined;
  /** Gives the Change, and writes nothing. */
  dryRun?: boolean | undefined;
}

/** The tasks of a file as it is now. A missing file reads as the empty text, and is not created. */
export async function read(path: string, options: ParseOptions = {}): Promise<TaskDocument> {
  return documentOf(path, (await readText(realPath(path))) ?? "", options);
}

function startWarnings(path: string, document: TaskDocument, change: Change, session?: string): string[] {
  return change.alreadyStarted.flatMap(({ id }) => {
    const task = document.get(id);
    const start = task && startIn(path, document.source, task);
    return start ? `${id} was ${describeStart(start, session)}.` : [];
  });
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled. `edit` runs again if an editor saves
 * the file meanwhile, so it should do nothing but make its Change.
 */
export async function update<Made extends Change>(
  path: string,
  edit: (document: TaskDocument) => Made | Promise<Made>,
  options: UpdateOptions = {},
): Promise<Made> {
  const { session, dryRun } = options;
  const specs: string[] = [];
  const warnings: string[] = [];
  const plan = async (text = "") => {
    discardSpecs(specs);
    const document = documentOf(path, text, options);
    const change = await edit(document);
    if (typeof change?.source !== "string") {
      throw new TaskError(
        "invalid-argument",
        "The edit gave no Change. Return the result of doc.add, doc.edit or the like.",
      );
    }
    if (change.source !== text) {
      throw new TaskError(
        "stale-change",
        `The change was made to another text than ${path} now holds. Make it from the document that update passes in; doc.apply makes several edits at once.`,
      );
    }
    warnings.splice(0, Infinity, ...startWarnings(path, document, change, session));
    // Specs come first: a crash then leaves a spare file, and never a link to none.
    if (!dryRun) createSpecs(path, change.specified, specs);
    const tags = change.started.map(startTag);
    return { splices: change.splices, result: change.document.source, tags, document, change };
  };
  try {
    const onWarning = (warning: string): number => warnings.push(warning);
    const { document, change } = await transact(path, plan, { session, dryRun, onWarning });
    if (!dryRun) advance(path, document, change.document);
    return warnings.length === 0 ? change : { ...change, warnings: [...change.warnings, ...warnings] };
  } catch (error) {
    discardSpecs(specs);
    throw error;
  }
}

/** A todo.txt and a board's todos are no markdown task files. */
function undoRules(file: string): UndoRules | undefined {
  return /\.txt$/i.test(file) || isTodoId(basename(file, ".md")) ? undefined : { needed, judge };
}

/**
 * Takes back the last change to the file at `path`, or in the folder at `path`: that of `options.session`,
 * else anyone's. It refuses if that would harm a task that was added or changed since.
 */
export function undo(path: string, options: UndoOptions = {}): Promise<Undone> {
  return undoLines(path, options, undoRules);
}

/** Starts a task file if there is none, and says whether it did. */
export async function create(path: string, { session, dryRun }: UpdateOptions = {}): Promise<boolean> {
  // A file that exists needs no lock, so it can be opened in a read-only folder.
  if ((await readText(path)) !== undefined) return false;
  const plan = (text: string | undefined) => ({
    splices: text === undefined ? difference("", `${NEW_FILE_HEADING}\n\n`) : [],
  });
  // Nobody needs to hear that an empty list cannot be undone.
  const { splices } = await transact(path, plan, { session, dryRun, onWarning: () => {} });
  return splices.length > 0;
}
