// The commands that all three formats have.
import type { Flags } from "./flags.ts";
import type { Outcome } from "./output.ts";
import type { Target } from "./target.ts";

export interface Format {
  /** The flags that it takes beyond the general ones, where it does not take them all. */
  readonly flags?: readonly string[];
  list(path: string, flags: Flags): Promise<void>;
  add(path: string, text: string | undefined, flags: Flags): Promise<Outcome>;
  done(path: string, name: string, flags: Flags): Promise<Outcome>;
  remove(path: string, name: string, flags: Flags): Promise<Outcome>;
}

export async function loadFormat({ format }: Target): Promise<Format> {
  if (format === "board") return (await import("./board.ts")).board;
  return format === "todotxt" ? (await import("./todotxt.ts")).todoTxt : (await import("./tree.ts")).tree;
}
