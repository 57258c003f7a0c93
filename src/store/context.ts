// What the store needs from its surroundings. A workspace has all of it, and is handed in as the context.
import type { FileCache } from "./cache.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface StoreContext {
  readonly env: Environment;
  now(): Date;
  /**
   * Wraps each change to a file, once, so it need not be re-entrant. Pi hands in its `withFileMutationQueue`.
   * A dry run does not use it.
   */
  queue<Result>(path: string, work: () => Promise<Result>): Promise<Result>;
  /** Open documents, decoded bytes, loaded journals and a board's parsed todos. */
  readonly cache: FileCache;
}
