import { basename } from "node:path";

/** The program to run a script with. In Pi's single-file build, `process.execPath` is Pi itself, and runs no script. */
export function nodeProgram(): string {
  return basename(process.execPath).startsWith("node") ? process.execPath : "node";
}
