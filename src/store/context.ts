// What the store needs from its surroundings. A workspace has all of it, and is handed in as the context.
import type { FileCache } from "./cache.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface StoreContext {
  readonly env: Environment;
  now(): Date;
  /**
   * Makes our changes take turns with those of the host's own tools: Pi hands in its `withFileMutationQueue`.
   * It is called once for each change, never from within itself, and not for a dry run.
   */
  queue<Result>(path: string, work: () => Promise<Result>): Promise<Result>;
  /** Open documents, decoded bytes, loaded journals and a board's parsed todos. */
  readonly cache: FileCache;
  /** Is told how far work on many files has come, such as "Writing", 120 and 2000. */
  readonly progress?: ((doing: string, done: number, total: number) => void) | undefined;
}
