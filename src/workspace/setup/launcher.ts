// The command by which an agent starts remark-tasks. It is never `npx`: the name is not ours on npm, so that could
// run a stranger's package.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { ownProgram } from "../program.ts";
import type { SearchStart } from "../project.ts";

const COMMAND = "remark-tasks";
const DEPENDENCY = "node_modules/remark-tasks/dist/cli/main.js";

export interface Launcher {
  /** The program and its first arguments, as they work in the project's root. */
  readonly words: readonly string[];
  /** It has absolute paths. */
  readonly isForThisMachine: boolean;
}

/** npm and npx put a `.bin` folder on PATH only for as long as they run. */
function isOnPath({ env }: SearchStart): boolean {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.some(
    (folder) => !/node_modules[\\/]\.bin[\\/]?$/.test(folder) && existsSync(join(folder, COMMAND)),
  );
}

export function findLauncher(start: SearchStart, root: string): Launcher {
  if (existsSync(join(root, DEPENDENCY))) return { words: ["node", DEPENDENCY], isForThisMachine: false };
  return isOnPath(start)
    ? { words: [COMMAND], isForThisMachine: false }
    : { words: ownProgram(), isForThisMachine: true };
}

/** For an agent that has a variable for the project's root. */
export function wordsFrom({ words }: Launcher, rootVariable: string | undefined): string[] {
  return words.map((word) => (rootVariable && word === DEPENDENCY ? `${rootVariable}/${word}` : word));
}

function shellWord(word: string): string {
  if (/^[\w./:=@+-]+$/.test(word)) return word;
  // Only the dependency's path has a variable in it, which must be expanded.
  return word.endsWith(`/${DEPENDENCY}`) && word.startsWith("$")
    ? `"${word}"`
    : `'${word.replaceAll("'", "'\\''")}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
