// The command by which an agent starts remark-tasks. It is never `npx`: the name is not ours on npm, so that could
// run a stranger's package.

import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { repositoryAt, sharedPath } from "../../claims/git/repository.ts";
import { ownProgram } from "../../store/own-program.ts";
import { realPath, withSlashes } from "../../store/paths.ts";
import { BARE_WORD, shellLine } from "../../text/shell.ts";
import type { SearchStart } from "../../workspace/project.ts";
import { lastingPath, tryCommand } from "../trial.ts";

const COMMAND = "remark-tasks";
const DEPENDENCY = "node_modules/remark-tasks/dist/cli/main.js";

/**
 * Starts the project's dependency, as Node finds it from the folder that is given next, which may be a subfolder. A
 * worktree outside the checkout has no node_modules, so it uses the main worktree's. With no install the server fails,
 * but a hook must not. To read the same in sh, cmd and PowerShell, this has none of " $ ` \ ! %.
 */
const FIND_DEPENDENCY = [
  "node",
  "-e",
  [
    "const [, cwd, command] = process.argv, find = (from) => require.resolve('remark-tasks/cli', { paths: [from] });",
    "let cli; try { cli = find(cwd) } catch { try {",
    "cli = find(child_process.execSync('git rev-parse --path-format=absolute --git-common-dir', { cwd, stdio: ['ignore', 'pipe', 'ignore'] }).toString().trim())",
    "} catch { console.error('remark-tasks is not installed. Install the packages of this project, as with npm install.');",
    "process.exit(command === 'mcp' ? 1 : 0) } } require(cli)",
  ].join(" "),
];

/** What version 0.2.0 wrote for the dependency. */
const EARLIER_DEPENDENCY = ["node", "-e", "import('remark-tasks/cli')", COMMAND];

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

/** On Windows, npm's command is a batch file, which an agent cannot start as a server. */
function isOnPath({ env }: SearchStart): boolean {
  const file = process.platform === "win32" ? `${COMMAND}.exe` : COMMAND;
  return lastingPath(env).some((folder) => isAbsolute(folder) && existsSync(join(folder, file)));
}

/** PowerShell takes a line that starts with a quote for a string, so a node whose path needs quotes goes by its name. */
function absoluteWords(): string[] {
  const [node = "", script = ""] = ownProgram().map(withSlashes);
  return [BARE_WORD.test(node) ? node : "node", script];
}

export function findLauncher(start: SearchStart, root: string): Launcher {
  const own = join(realPath(root), DEPENDENCY);
  const inMainWorktree = sharedPath(repositoryAt(realPath(root)), own);
  if (existsSync(own) || existsSync(inMainWorktree))
    return { words: ["node", DEPENDENCY], isForThisMachine: false };
  return isOnPath(start)
    ? { words: [COMMAND], isForThisMachine: false }
    : { words: absoluteWords(), isForThisMachine: true };
}

/** The same for an agent's settings. `root` is what the agent expands to the project's root, if it has that. */
export function wordsFrom({ words }: Launcher, root = "."): readonly string[] {
  return words.includes(DEPENDENCY) ? [...FIND_DEPENDENCY, root] : words;
}

/** For the skill. It is committed, so it must hold in every worktree. */
export function howToType({ words }: Launcher): string {
  if (words.length === 1) return "It is on PATH.";
  const how = `In the project's root, \`${COMMAND}\` stands for \`${shellLine(words)}\`.`;
  const fromWorktree = `node "$(git rev-parse --git-common-dir)/../${DEPENDENCY}"`;
  return words.includes(DEPENDENCY)
    ? `${how} In a git worktree, which may have no node_modules, it stands for \`${fromWorktree}\`.`
    : how;
}

/** Refuses a launcher that does not run. */
export function tryLauncher({ env }: SearchStart, root: string, launcher: Launcher): void {
  tryCommand({ cwd: root, env }, wordsFrom(launcher));
}

/** Whether some run of setup may have written these words, or this line for a shell, to start us. */
export function isLauncher(command: readonly string[] | string): boolean {
  const line = typeof command === "string" ? command : shellLine(command);
  if ([COMMAND, shellLine(EARLIER_DEPENDENCY)].includes(line)) return true;
  if (line.replace(/ \S+$/, "") === shellLine(FIND_DEPENDENCY)) return true;
  const [, program = "", script = ""] = TWO_SHELL_WORDS.exec(line) ?? [];
  return /node[^\\/]*$/.test(program) && OUR_SCRIPT.test(script);
}

/** Whether a text may start us, in any way. Other tools have a `prime --hook` too. */
export function mentionsLauncher(text: string): boolean {
  return text.includes(COMMAND) || OUR_SCRIPT.test(text);
}
