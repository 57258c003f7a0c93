// The commands that all three formats have.
import type { Undone } from "../store/undo.ts";
import type { UndoOptions } from "../workspace/index.ts";
import type { Flags } from "./flags.ts";
import type { Outcome } from "./output.ts";
import type { Target } from "./target.ts";

export type FormatCommand = Exclude<keyof Format, "flags">;

export interface Format {
  /** The flags that each command takes beyond the general ones. Absent where it takes them all. */
  readonly flags?: Readonly<Partial<Record<FormatCommand, readonly string[]>>>;
  list(path: string, flags: Flags): Promise<void>;
  add(path: string, text: string | undefined, flags: Flags): Promise<Outcome>;
  done(path: string, name: string, flags: Flags): Promise<Outcome>;
  remove(path: string, name: string, flags: Flags): Promise<Outcome>;
  undo(path: string, options: UndoOptions): Promise<Undone>;
}

export async function loadFormat({ format }: Target): Promise<Format> {
  if (format === "board") return (await import("./board.ts")).board;
  return format === "todotxt" ? (await import("./todotxt.ts")).todoTxt : (await import("./tree.ts")).tree;
}
