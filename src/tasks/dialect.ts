// Which dialect a file is written in.
import type { Entries } from "./entries.ts";
import type { Dialect, ParseOptions } from "./types.ts";

export const DIALECTS: readonly Dialect[] = ["pi", "obsidian", "kiro"];

/** A pi id anywhere means pi, since Obsidian Tasks cannot read past one anyway. */
export function dialectOf({ hasPiId, hasEmojiId }: Entries, { dialect, inVault }: ParseOptions): Dialect {
  return dialect ?? (!hasPiId && (hasEmojiId || inVault) ? "obsidian" : "pi");
}

/** The dialect that a file's path alone decides. */
export function dialectOfPath(path: string): Dialect | undefined {
  return /(?:^|[\\/])\.kiro[\\/]/.test(path) ? "kiro" : undefined;
}
