// Where this copy of the package is, for starting it and for the commands that it writes into other programs' settings.
import { fileURLToPath } from "node:url";
import { nodeProgram } from "./node-program.ts";

/** The absolute path of one of the package's own files. */
export function packageFile(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

/** The program and the script that run this very command line. */
export function ownProgram(): [node: string, script: string] {
  const isSource = import.meta.url.endsWith(".ts");
  return [nodeProgram(), packageFile(isSource ? "bin/remark-tasks.js" : "dist/cli/main.js")];
}
