// The document of a file: its place on disk decides the dialect, and the last one is reused.
import { dirname, join, resolve } from "node:path";
import { isFolder } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import { remember } from "../store/recent.ts";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { parse } from "../tasks/document.ts";
import type { ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { ancestors } from "./locate.ts";

/** A document keeps the options that it was parsed with, so it is only reused for the same ones. */
const recent = new Map<string, { options: ParseOptions; document: TaskDocument }>();

function optionsFor(path: string, { today, createId, dialect, inVault }: ParseOptions): ParseOptions {
  const files = [...new Set([resolve(path), realPath(path)])];
  const folders = files.flatMap((file) => ancestors(dirname(file)));
  return {
    today,
    createId,
    dialect: dialect ?? files.map(dialectOfPath).find(Boolean),
    inVault: inVault ?? folders.some((folder) => isFolder(join(folder, ".obsidian"))),
  };
}

/** The document of `text`, which was read from `path`. */
export function documentOf(path: string, text: string, given: ParseOptions): TaskDocument {
  const options = optionsFor(path, given);
  const last = recent.get(resolve(path));
  const names = Object.keys(options) as (keyof ParseOptions)[];
  const reusable = last && names.every((name) => last.options[name] === options[name]);
  try {
    const document = reusable ? last.document.withSource(text) : parse(text, options);
    remember(recent, resolve(path), { options, document });
    return document;
  } catch (cause) {
    throw cause instanceof TaskError
      ? new TaskError(cause.code, `${path}: ${cause.message}`, { cause })
      : cause;
  }
}

/** Notes that `before`, the last document of `path`, has been edited into `after`. */
export function advance(path: string, before: TaskDocument, after: TaskDocument): void {
  const last = recent.get(resolve(path));
  if (last?.document === before) last.document = after;
}
