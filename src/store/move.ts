// Moves a whole file, as a change that undo can take back.

import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { TaskError } from "../text/error.ts";
import { journal, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import { cannot } from "./failure.ts";
import type { Settle } from "./journal.ts";
import { entryPath } from "./paths.ts";
import { readContent } from "./read.ts";
import { checkWritable } from "./replace.ts";
import { exclusively } from "./transact.ts";

export interface MovePlan {
  /** Where the file goes; `undefined` leaves it. A missing folder is made, and nothing is overwritten. */
  readonly to: string | undefined;
  readonly tags?: readonly string[] | undefined;
}

/** A rename takes along whatever an editor saved a moment ago, so there is nothing to compare. */
export function relocate(from: string, to: string, announce: () => Settle): void {
  if (existsSync(to)) {
    throw new TaskError(
      "unwritable",
      `Cannot move ${from} to ${to}, which exists. Move that file away first.`,
    );
  }
  let settle: Settle | undefined;
  try {
    checkWritable(dirname(from));
    mkdirSync(dirname(to), { recursive: true });
    settle = announce();
    renameSync(from, to);
    settle(true);
  } catch (error) {
    settle?.(false);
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
    const draft = { splices, tags: planned.tags, session: options.session, removed: true, movedTo } as const;
    relocate(from, movedTo, () => journal(context, from, text, "", draft, options));
    return planned;
  });
}
