// Runs git.
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { TaskError } from "../../text/error.ts";
import type { CallContext } from "../holder.ts";

type GitStart = Pick<CallContext, "cwd" | "env">;

interface GitResult {
  /** 128 or more for an error. */
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/**
 * Node ends a child's input by shutting a socket down. Codex's sandbox on Linux forbids that, so git would wait for
 * ever, and the sandbox may allow no temporary file either. `head` ends the input after the number of bytes in `$0`.
 */
const THROUGH_HEAD = 'PATH="$PATH:/usr/bin:/bin" head -c "$0" | git "$@"';

/** A shell's exit code for a program that it cannot find. */
const NOT_FOUND = 127;

/** The status is `null` if git did not run to its end. */
function spawnGit({ cwd, env }: GitStart, args: readonly string[], input?: string): SpawnSyncReturns<Buffer> {
  const options = { cwd, env, input, maxBuffer: Infinity };
  if (!input) return spawnSync("git", args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  if (process.platform !== "linux") return spawnSync("git", args, options);
  const result = spawnSync("/bin/sh", ["-c", THROUGH_HEAD, `${Buffer.byteLength(input)}`, ...args], options);
  return result.status === NOT_FOUND ? { ...result, status: null, error: new Error("not found") } : result;
}

/** Throws only if git cannot be started. */
export function runGit(start: GitStart, args: readonly string[], input?: string): GitResult {
  const { error, status, stdout, stderr } = spawnGit(start, args, input);
  if (error && status === null) {
    const reason = `Cannot run git in ${start.cwd}: ${error.message}. Install git, or put it on PATH.`;
    throw new TaskError("git", reason, { cause: error });
  }
  return { status: status ?? 255, stdout: String(stdout).replace(/\n$/, ""), stderr: String(stderr).trim() };
}

interface GitReply {
  /** As much as git printed, also if it then gave up. */
  readonly stdout: Buffer;
  /** Why git gave up, if it did. */
  readonly refusal: string | undefined;
}

/**
 * For a question that nobody asked for, so git must do nothing else: not write, not start the monitor that the
 * repository's settings name, and not fetch what a partial clone lacks. `undefined` if git is missing.
 */
export function replyOfGit(
  { cwd, env }: GitStart,
  args: readonly string[],
  input?: string,
): GitReply | undefined {
  const quiet = { ...env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
  const { status, stdout, stderr } = spawnGit(
    { cwd, env: quiet },
    ["-c", "core.fsmonitor=false", ...args],
    input,
  );
  if (status === null) return undefined;
  const reason = /^fatal: (.*)/m.exec(String(stderr))?.[1] ?? `it exited with ${status}`;
  return { stdout, refusal: status < 128 ? undefined : reason };
}

/** As `replyOfGit`, and `undefined` also if git refuses. */
export function askGit(start: GitStart, args: readonly string[], input?: string): Buffer | undefined {
  const reply = replyOfGit(start, args, input);
  return reply?.refusal === undefined ? reply?.stdout : undefined;
}
