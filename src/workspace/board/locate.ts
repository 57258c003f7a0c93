// Finds the board's folder. Pi calls this at start-up, so it imports nothing heavy.
import { resolve } from "node:path";

/** What PI_TODO_PATH says, if anything. */
export function chosenBoard(): string | undefined {
  return process.env.PI_TODO_PATH?.trim() || undefined;
}

/** Exactly where the other programs look, so no folder above is searched. It may not exist yet. */
export function findBoard(cwd: string): string {
  return resolve(cwd, chosenBoard() ?? ".pi/todos");
}
