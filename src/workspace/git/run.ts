// Runs git.
import { spawnSync } from "node:child_process";
import { TaskError } from "../../text/error.ts";

export interface Ran {
  /** 128 or more for an error. */
  readonly status: number;
  readonly output: string;
  readonly complaint: string;
}

export function runGit(cwd: string, args: readonly string[]): Ran {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) {
    const reason = `Cannot run git in ${cwd}: ${error.message}. Install git, or put it on PATH.`;
    throw new TaskError("git", reason, { cause: error });
  }
  return { status: status ?? 255, output: stdout.replace(/\n$/, ""), complaint: stderr.trim() };
}
