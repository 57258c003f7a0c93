// The command by which an agent starts remark-tasks. It is never `npx`: the name is not ours on npm, so that could
// run a stranger's package.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { ownProgram } from "../program.ts";
import type { SearchStart } from "../project.ts";

const COMMAND = "remark-tasks";
const DEPENDENCY = "node_modules/remark-tasks/dist/cli/main.js";

/** An agent that is started in a subfolder starts its servers and hooks there. Node finds a package from any of them. */
const DEPENDENCY_FROM_ANYWHERE = ["node", "-e", "import('remark-tasks/cli')", COMMAND];

/** The package may be in a folder of any name. JSON and TOML double the backslashes of a Windows path. */
const OUR_SCRIPT = /[\\/](?:dist[\\/]+cli[\\/]+main|bin[\\/]+remark-tasks)\.js\b/;

/** Each as `shellWord` writes it. */
const TWO_SHELL_WORDS = /^((?:[^\s"'\\]|"[^"]*"|'[^']*'|\\')+) ((?:[^\s"'\\]|"[^"]*"|'[^']*'|\\')+)$/;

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

/** The same for an agent's settings. `rootVariable` is what the agent expands to the project's root, if it has that. */
export function wordsFrom({ words }: Launcher, rootVariable?: string): readonly string[] {
  if (!words.includes(DEPENDENCY)) return words;
  return rootVariable ? ["node", `${rootVariable}/${DEPENDENCY}`] : DEPENDENCY_FROM_ANYWHERE;
}

/** Whether some run of setup may have written these words, or this line for a shell, to start us. */
export function isLauncher(command: readonly string[] | string): boolean {
  const line = typeof command === "string" ? command : shellLine(command);
  if ([COMMAND, shellLine(DEPENDENCY_FROM_ANYWHERE)].includes(line)) return true;
  const [, program = "", script = ""] = TWO_SHELL_WORDS.exec(line) ?? [];
  return /node[^\\/]*$/.test(program) && OUR_SCRIPT.test(script);
}

/** Whether a text may start us, in any way. Other tools have a `prime --hook` too. */
export function mentionsLauncher(text: string): boolean {
  return text.includes(COMMAND) || OUR_SCRIPT.test(text);
}

/** Every shell knows double quotes, Windows' too, so those are used where they are enough. */
function shellWord(word: string): string {
  if (/^[\w./:=@+-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
