// Moves a whole file, as a change that undo can take back.

import { existsSync, renameSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { TaskError } from "../text/error.ts";
import { announceChange, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import { cannot } from "./failure.ts";
import { flushFolder, makeFolder } from "./flush.ts";
import type { ConfirmChange } from "./journal/record.ts";
import { entryPath } from "./paths.ts";
import { readContent } from "./read.ts";
import { checkWritable } from "./replace.ts";
import { exclusively } from "./transact.ts";

interface MovePlan {
  /** Where the file goes; `undefined` leaves it. A missing folder is made, and nothing is overwritten. */
  readonly to: string | undefined;
}

/** Renames a file. A rename takes along whatever an editor saved a moment ago, so no comparison is needed first. */
export function relocate(from: string, to: string, announce: () => ConfirmChange): void {
  if (existsSync(to)) {
    throw new TaskError(
      "unwritable",
      `Cannot move ${from} to ${to}, which exists. Move that file away first.`,
    );
  }
  let confirm: ConfirmChange | undefined;
  try {
    checkWritable(dirname(from));
    makeFolder(dirname(to));
    confirm = announce();
    renameSync(from, to);
    // The new name is flushed first, so that a power cut never leaves the file without a name.
    flushFolder(dirname(to));
    flushFolder(dirname(from));
    confirm(true);
  } catch (error) {
    confirm?.(false);
    throw cannot("write", to, error);
  }
}

/** As `transact`, for a plan that moves the file. A symbolic link is moved itself. */
export function moveFile<Planned extends MovePlan>(
  context: StoreContext,
  path: string,
  plan: (text: string | undefined) => Planned | Promise<Planned>,
  options: StoreOptions = {},
): Promise<Planned> {
  return exclusively(context, path, options, async () => {
    const from = entryPath(path);
    const text = readContent(from)?.text;
    const planned = await plan(text);
    if (planned.to === undefined) return planned;
    if (text === undefined)
      throw new TaskError("not-found", `There is no file ${path} to move. Check the path.`);
    if (options.dryRun) return planned;
    if (readContent(from)?.text !== text) return undefined;
    const movedTo = resolve(planned.to);
    const splices = [{ start: 0, end: text.length, text: "" }];
    const change = { splices, session: options.session, removed: true, movedTo } as const;
    relocate(from, movedTo, () => announceChange(context, from, text, "", change, options.onWarning));
    return planned;
  });
}
