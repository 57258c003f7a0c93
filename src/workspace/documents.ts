// The document of a markdown file. Its place on disk decides the dialect, and the last document is reused.
import { dirname, join, resolve } from "node:path";
import type { CacheKind } from "../store/cache.ts";
import { isFolder } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { parse } from "../tasks/document.ts";
import type { ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { foldersUpFrom } from "./project.ts";
import { fixedDay } from "./today.ts";
import type { Workspace } from "./workspace.ts";

/** A document keeps the options that it was parsed with, so it is only reused for the same ones. */
const OPEN_DOCUMENT: CacheKind<{ options: ParseOptions; document: TaskDocument }> = {
  name: "tasks",
  sizeOf: ({ document }) => document.source.length,
};

export function parseOptionsFor(workspace: Workspace, path: string, given: ParseOptions): ParseOptions {
  const files = [...new Set([path, realPath(path)])];
  const folders = files.flatMap((file) => foldersUpFrom(dirname(file)));
  return {
    today: given.today ?? fixedDay(workspace),
    createId: given.createId,
    dialect: given.dialect ?? files.map(dialectOfPath).find(Boolean),
    inVault: given.inVault ?? folders.some((folder) => isFolder(join(folder, ".obsidian"))),
  };
}

/** The document of `text`, which was read from `path`. */
export function openDocument(
  workspace: Workspace,
  path: string,
  text: string,
  given: ParseOptions = {},
): TaskDocument {
  const file = resolve(workspace.cwd, path);
  const options = parseOptionsFor(workspace, file, given);
  const last = workspace.cache.get(OPEN_DOCUMENT, file);
  const names = Object.keys(options) as (keyof ParseOptions)[];
  const reusable = last && names.every((name) => last.options[name] === options[name]);
  try {
    const document = reusable ? last.document.withSource(text) : parse(text, options);
    workspace.cache.set(OPEN_DOCUMENT, file, { options, document });
    return document;
  } catch (cause) {
    throw cause instanceof TaskError
      ? new TaskError(cause.code, `${path}: ${cause.message}`, { cause })
      : cause;
  }
}

/** Notes that `before`, the open document of the absolute path `file`, has been edited into `after`. */
export function keepEdited(
  { cache }: Workspace,
  file: string,
  before: TaskDocument,
  after: TaskDocument,
): void {
  const last = cache.get(OPEN_DOCUMENT, file);
  if (last?.document === before) cache.set(OPEN_DOCUMENT, file, { ...last, document: after });
}
