// Tries a command before it is written into another program's settings, where a failure would show only much later.
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import type { Environment } from "../store/context.ts";
import { TaskError } from "../text/error.ts";
import type { SearchStart } from "../workspace/project.ts";

/** Long enough for a clone with no build to compile its source. */
const PATIENCE_MS = 60_000;

/** The folders on PATH, without those that a package manager puts there only for as long as it runs us. */
export function lastingPath({ PATH = "", BERRY_BIN_FOLDER }: Environment): string[] {
  return PATH.split(delimiter).filter(
    (folder) => folder !== BERRY_BIN_FOLDER && !/node_modules[\\/]\.bin[\\/]?$/.test(folder),
  );
}

/** Refuses unless `words` start remark-tasks in `cwd`, for a program that no package manager has started. */
export function tryCommand({ cwd, env }: SearchStart, [program = "", ...args]: readonly string[]): void {
  const { error, stdout, stderr } = spawnSync(program, [...args, "--version"], {
    cwd,
    // Through NODE_OPTIONS, Yarn lets Node read packages that are inside its archives.
    env: { ...env, PATH: lastingPath(env).join(delimiter), NODE_OPTIONS: undefined },
    encoding: "utf8",
    // Codex's sandbox forbids the call by which Node ends a pipe to a child.
    stdio: ["ignore", "pipe", "pipe"],
    timeout: PATIENCE_MS,
  });
  if (!error && /^\d+\.\d+\.\d+/.test(stdout)) return;
  const said = error?.message ?? (/^\w*Error\b.*/m.exec(stderr) ?? /\S.*/.exec(stderr))?.[0];
  throw new TaskError(
    "invalid-argument",
    `Nothing was set up, because ${program} did not start remark-tasks (${said ?? "it printed no version"}). Install remark-tasks as its README says, and try again.`,
  );
}
