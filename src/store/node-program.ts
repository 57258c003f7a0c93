import { basename } from "node:path";

/** The Node that runs a script for us. Pi also comes as one compiled program, which cannot. */
export function nodeProgram(): string {
  return basename(process.execPath).startsWith("node") ? process.execPath : "node";
}
