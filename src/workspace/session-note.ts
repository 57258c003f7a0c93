// An agent tells its session-start hook which session it runs. It does not tell its MCP server, and Gemini CLI does not
// tell its shell either. One process starts them all, so the hook leaves a note under that process's id.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Environment } from "../store/context.ts";
import { readIfAble } from "../store/read.ts";
import { holderFolder, stateFolders } from "../store/state-folders.ts";

export const NOTE_VERSION = 1;
export const NOTE_FILE = "session.json";

interface NotedSession {
  readonly agent: string;
  readonly id: string;
}

/** Containers can share a state folder, and have the same process ids. */
export function processName(pid: number): string {
  const namespace = statSync("/proc/self/ns/pid", { throwIfNoEntry: false })?.ino;
  return `process ${pid} in ${namespace} on ${hostname()}`;
}

/** The session that the process `pid` began last. A note from before `since` may be of an earlier process with that id. */
export function announcedSession(env: Environment, pid: number, since: number): NotedSession | undefined {
  try {
    const note = stateFolders(env)
      .map((folder) => readIfAble(join(holderFolder(folder, processName(pid)), NOTE_FILE)))
      .find(Boolean);
    const { version, agent, id, time } = JSON.parse(note?.text ?? "{}");
    return version === NOTE_VERSION && time >= since ? { agent, id } : undefined;
  } catch {
    // It is just being written.
    return undefined;
  }
}

/** A process, its parent, and its age as `[[days-]hours:]minutes:seconds`. */
const PS_LINE = /^ *(\d+) +(\d+) +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)$/gm;

/** `ps` gives whole seconds. */
const AGE_STEP_MS = 1000;

/** The session of the nearest process above this one that is `agent`. With no `ps`, as on Windows, there is none. */
export function sessionAbove(env: Environment, agent: string): NotedSession | undefined {
  const now = Date.now();
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "etime="], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
  const rows = [...(stdout ?? "").matchAll(PS_LINE)].map((match) =>
    match.slice(1).map((n) => Number(n ?? 0)),
  );
  const rowOf = (wanted: number): number[] | undefined => rows.find(([pid]) => pid === wanted && pid > 0);
  for (let row = rowOf(process.ppid); row; ) {
    const [pid = 0, parent = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = row;
    const age = (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
    const session = announcedSession(env, pid, now - age - AGE_STEP_MS);
    if (session?.agent === agent) return session;
    row = rowOf(parent);
  }
  return undefined;
}
