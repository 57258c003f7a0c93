// The list of dialects, and the choice of one for a file. Nothing outside this folder compares a dialect's name.
import { TaskError } from "../../text/error.ts";
import { kiroDialect } from "./kiro.ts";
import { obsidianDialect } from "./obsidian.ts";
import { piDialect } from "./pi.ts";
import type { DialectClues, DialectRules } from "./rules.ts";

/** Where two recognise a file, the earlier has it. */
export const DIALECTS = {
  pi: piDialect,
  obsidian: obsidianDialect,
  kiro: kiroDialect,
} as const satisfies Record<string, DialectRules>;

export type Dialect = keyof typeof DIALECTS;

const NAMES = Object.keys(DIALECTS) as readonly Dialect[];

export function checkDialect(name: Dialect | undefined): void {
  if (name === undefined || NAMES.includes(name)) return;
  throw new TaskError("invalid-argument", `${name} is not a dialect. Use one of: ${NAMES.join(", ")}.`);
}

/** The dialect that was asked for, else the one that the text shows. */
export function dialectOf(
  { hasPiId, hasEmojiId }: Omit<DialectClues, "inVault">,
  { dialect, inVault = false }: { dialect?: Dialect; inVault?: boolean },
): Dialect {
  return dialect ?? NAMES.find((name) => DIALECTS[name].fitsText?.({ hasPiId, hasEmojiId, inVault })) ?? "pi";
}

/** The dialect that a file's path alone decides. */
export function dialectOfPath(path: string): Dialect | undefined {
  return NAMES.find((name) => DIALECTS[name].ownsPath?.(path));
}
