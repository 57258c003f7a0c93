// The keeper is a child process. While a large edit computes, no timer or signal handler of the writer can run. So the
// keeper touches the writer's locks, and removes them when the writer ends, however that happens.
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { ignoringFailure } from "./failure.ts";
import { nodeProgram } from "./node-program.ts";

export const HEARTBEAT_MS = 1000;

/** A lock's folder and its inode number. Another number there means that another writer has taken the lock over. */
export interface HeldLock {
  readonly folder: string;
  readonly inode: number;
}

/**
 * Each line of the keeper's input lists the locks that are held. The keeper has to outlive a signal to all Node
 * processes. While the writer is suspended, as by Ctrl-Z, its locks are left to go stale. It reads its input as a
 * file, because in Codex's sandbox `process.stdin` would end at once.
 */
const PROGRAM = `
  const { createReadStream, readFileSync, rmdirSync, statSync, utimesSync } = require("node:fs");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, () => {});
  const isSuspended = () => process.platform === "linux"
    ? readFileSync("/proc/${process.pid}/status", "utf8").includes("State:\\tT")
    : process.platform !== "win32" && require("node:child_process").execSync("ps -o stat= -p ${process.pid}").includes("T");
  let locks = [];
  const attempt = (action) => { try { return action(); } catch {} };
  const each = (action) => locks.forEach(({ folder, inode }) => attempt(() => statSync(folder).ino === inode && action(folder)));
  const touch = (folder) => attempt(isSuspended) || utimesSync(folder, new Date(), new Date());
  setInterval(each, ${HEARTBEAT_MS}, touch);
  require("node:readline").createInterface(createReadStream("", { fd: 0 }))
    .on("line", (line) => { locks = JSON.parse(line); })
    .on("close", () => { each(rmdirSync); process.exit(); });`;

const kept = new Set<readonly HeldLock[]>();
let keeper: ChildProcess | undefined;

function start(): ChildProcess | undefined {
  // The keeper shares our standard error, so a parent that waits for our output to end also waits for the locks to go.
  const child = spawn(nodeProgram(), ["-e", PROGRAM], {
    stdio: ["pipe", "ignore", "inherit"],
    // Nothing else, so that NODE_OPTIONS loads no code into it.
    env: { PATH: process.env.PATH },
    // Otherwise Ctrl-C would reach the keeper too, perhaps before it has set up its handlers.
    detached: true,
    windowsHide: true,
  });
  const forget = (): void => {
    if (keeper === child) keeper = undefined;
  };
  child.on("error", forget).on("exit", forget).unref();
  (child.stdin as Socket | null)?.on("error", forget).unref();
  return child.pid === undefined ? undefined : child;
}

const tell = (): unknown => keeper?.stdin?.write(`${JSON.stringify([...kept].flat())}\n`);

/** Gives the function that takes the locks back, or nothing if no process can be started here. */
export function handToKeeper(locks: readonly HeldLock[]): (() => void) | undefined {
  // A sandbox may forbid it.
  keeper ??= ignoringFailure(start);
  if (!keeper) return undefined;
  kept.add(locks);
  tell();
  return () => {
    kept.delete(locks);
    tell();
  };
}
