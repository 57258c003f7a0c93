// Start here: the list of dialects, and the choice of one for a file. `rules.ts` says what a dialect decides.
// Code outside this folder asks those rules what to do, and never which dialect it has.

import type { Blocks } from "../../markdown/blocks.ts";
import { TaskError } from "../../text/error.ts";
import { kanbanDialect } from "./kanban.ts";
import { obsidianDialect } from "./obsidian.ts";
import { piDialect } from "./pi.ts";
import { PLAN_DIALECTS } from "./plans.ts";
import type { DialectClues, DialectRules, Disk, VaultSettings } from "./rules.ts";

/** Where two recognise a file, the earlier has it. */
export const DIALECTS = {
  pi: piDialect,
  kanban: kanbanDialect,
  obsidian: obsidianDialect,
  ...PLAN_DIALECTS,
} as const satisfies Record<string, DialectRules>;

export type Dialect = keyof typeof DIALECTS;

/** What a file's place says about it. `read` and `update` set all of these. */
export interface DialectOptions extends VaultSettings {
  /** By default, the text decides. */
  dialect?: Dialect | undefined;
  /** The file lies in an Obsidian vault, so its dialect is `obsidian`, or `kanban` if it is a board. */
  inVault?: boolean | undefined;
}

const NAMES = Object.keys(DIALECTS) as readonly Dialect[];

export function checkDialect(name: Dialect | undefined): void {
  if (name === undefined || NAMES.includes(name)) return;
  throw new TaskError("invalid-argument", `${name} is not a dialect. Use one of: ${NAMES.join(", ")}.`);
}

/** The dialect that a file's place decides. Without `disk`, only its path can. */
export function dialectOfPath(path: string, disk?: Disk): Dialect | undefined {
  const withSlashes = path.includes("\\") ? path.replaceAll("\\", "/") : path;
  return NAMES.find((name) => DIALECTS[name].ownsPath?.(withSlashes, disk));
}

/** The dialect that is known before any task is read: the one that was asked for, or one that owns the file. */
export function settledDialect(
  blocks: Blocks,
  { dialect, inVault = false }: DialectOptions,
): Dialect | undefined {
  return dialect ?? NAMES.find((name) => DIALECTS[name].ownsFile?.(blocks, inVault));
}

/** For any other file, the dialect that its tasks are written in. */
export function dialectOfTasks(clues: DialectClues): Dialect {
  return NAMES.find((name) => DIALECTS[name].fitsTasks?.(clues)) ?? "pi";
}
