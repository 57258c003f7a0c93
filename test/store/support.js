// Small edits by text, for tests of a store that knows nothing about tasks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { historyOf } from "../../src/store/journal/history.ts";
import { loadJournal } from "../../src/store/journal/load.ts";
import * as moves from "../../src/store/move.ts";
import { readIfAble } from "../../src/store/read.ts";
import * as state from "../../src/store/state-folders.ts";
import * as transactions from "../../src/store/transact.ts";
import { undoLastChange } from "../../src/store/undo.ts";
import { difference } from "../../src/text/splice.ts";
import { MARKDOWN_LINES } from "../../src/workspace/line-syntax.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { tempFolder } from "../support/folder.js";

/** The store's functions below all work in this one. */
export const workspace = createWorkspace({ cwd: process.cwd() });

export const transact = (...rest) => transactions.transact(workspace, ...rest);
export const moveFile = (...rest) => moves.moveFile(workspace, ...rest);
export const history = async (path) =>
  historyOf(loadJournal(workspace, path, readIfAble(path)?.text).chain, new Date());
export const journalPath = (path) => state.journalPath(state.stateFolders(workspace.env)[0], path);
export const undo = (path, { lock, ...options } = {}) =>
  undoLastChange(workspace, path, options, () => ({ lock, syntax: MARKDOWN_LINES }));

export const text = (path) => readFileSync(path, "utf8");

/** The path of a TODO.md alone in a new folder. With no content it does not exist. */
export const tempFile = (content) =>
  join(tempFolder(content === undefined ? {} : { "TODO.md": content }), "TODO.md");

export const appending =
  (line) =>
  (old = "") => ({ splices: [{ start: old.length, end: old.length, text: line }] });

export const append = (path, line, options) => transact(path, appending(line), options);

/** Replaces the first `from` with `to`. */
export function substitute(path, from, to, options) {
  return transact(path, (old) => ({ splices: difference(from, to, old.indexOf(from)) }), options);
}

export const refusal = (code, message = /./) => ({
  name: "TaskError",
  code,
  message: expect.stringMatching(message),
});
