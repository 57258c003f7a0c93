// A markdown task file on disk: joins the task view to the store.
import { resolve } from "node:path";
import { realPath } from "../store/paths.ts";
import { readCached } from "../store/read.ts";
import { transact } from "../store/transact.ts";
import { NEW_FILE_HEADING } from "../tasks/edit/sections.ts";
import type { Change, ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { difference } from "../text/splice.ts";
import { keepEdited, openDocument } from "./documents.ts";
import { createFileReader } from "./files/reader.ts";
import { MARKDOWN_LINES } from "./line-syntax.ts";
import { createSpecs, discardSpecs } from "./specs.ts";
import { describeStart, startTag, whoStarted } from "./starts.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

/** The tasks of a file as it is now. A missing file reads as the empty text, and is not created. */
export async function readTasks(
  workspace: Workspace,
  path: string,
  options: ParseOptions = {},
): Promise<TaskDocument> {
  return createFileReader(workspace).read(path, options).document;
}

/** For each task that the change would start but that is in progress already, who started it. */
function startWarnings(workspace: Workspace, path: string, document: TaskDocument, change: Change): string[] {
  return change.alreadyStarted.flatMap(({ id, name }) => {
    const task = document.get(id);
    const start = task && whoStarted(workspace, path, document.source, task);
    return start ? `${name} was ${describeStart(workspace, start)}.` : [];
  });
}

/** Refuses what `edit` gave, unless it is a Change to `text`. The store checks that it leads to its own document. */
function checkChange(change: Change | undefined, text: string, path: string): void {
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
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled. `edit` runs again if an editor saves
 * the file meanwhile, so it should do nothing but make its Change.
 */
export async function updateTasks<Made extends Change>(
  workspace: Workspace,
  path: string,
  edit: (document: TaskDocument) => Made | Promise<Made>,
  options: ParseOptions & WriteOptions = {},
): Promise<Made> {
  const file = resolve(workspace.cwd, path);
  const { session } = workspace.caller;
  const { dryRun } = options;
  const specs: string[] = [];
  const warnings: string[] = [];
  const plan = async (text = "") => {
    // An earlier attempt may have made spec files for a change that this one no longer makes.
    discardSpecs(specs);
    const reader = createFileReader(workspace);
    const opened = openDocument(workspace, path, text, options, reader.around);
    const document = reader.inItsVault(file, opened, options);
    const change = await edit(document);
    checkChange(change, text, path);
    warnings.splice(0, Infinity, ...startWarnings(workspace, file, document, change));
    // Spec files are made first. A crash then leaves at worst a spare file, and never a link to a missing one.
    if (!dryRun) createSpecs(workspace, file, change.specified, specs);
    const tags = change.started.map(startTag);
    return { splices: change.splices, result: change.document.source, tags, opened, change };
  };
  try {
    const onWarning = (warning: string): number => warnings.push(warning);
    const { opened, change } = await transact(workspace, file, plan, {
      session,
      dryRun,
      onWarning,
      syntax: MARKDOWN_LINES,
    });
    if (!dryRun) keepEdited(workspace, file, opened, change.document);
    return warnings.length === 0 ? change : { ...change, warnings: [...change.warnings, ...warnings] };
  } catch (error) {
    discardSpecs(specs);
    throw error;
  }
}

/** Starts a task file if there is none, and says whether it did. */
export async function createTaskFile(
  workspace: Workspace,
  path: string,
  { dryRun }: WriteOptions = {},
): Promise<boolean> {
  const file = resolve(workspace.cwd, path);
  const { session } = workspace.caller;
  // A file that exists needs no lock, so it can be opened in a read-only folder.
  if (readCached(workspace, realPath(file))) return false;
  const plan = (text: string | undefined) => ({
    splices: text === undefined ? difference("", `${NEW_FILE_HEADING}\n\n`) : [],
  });
  // Nobody needs to hear that an empty list cannot be undone.
  const { splices } = await transact(workspace, file, plan, { session, dryRun, onWarning: () => {} });
  return splices.length > 0;
}
