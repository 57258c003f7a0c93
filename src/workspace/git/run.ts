// Runs git, for the setup and for the merge driver.
import { spawnSync } from "node:child_process";
import { TaskError } from "../../text/error.ts";
import type { Workspace } from "../workspace.ts";

interface GitResult {
  /** 128 or more for an error. */
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Throws only if git cannot be started. */
export function runGit(
  { cwd, env }: Pick<Workspace, "cwd" | "env">,
  args: readonly string[],
  input?: string,
): GitResult {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) {
    const reason = `Cannot run git in ${cwd}: ${error.message}. Install git, or put it on PATH.`;
    throw new TaskError("git", reason, { cause: error });
  }
  return { status: status ?? 255, stdout: stdout.replace(/\n$/, ""), stderr: stderr.trim() };
}
