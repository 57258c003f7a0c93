// What a board's lock says about its owner. The other programs read it too, and pass over the field that we add.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { errorCode, ignoringFailure } from "../../store/failure.ts";
import { clip, printable } from "../../text/plain.ts";

const OWNER_VERSION = 1;

/** Anyone may have written a lock, so no field is sure to be there or to have its usual type. */
interface LockFields {
  readonly pid?: unknown;
  readonly session?: unknown;
  readonly remark_tasks?: { readonly version?: unknown; readonly machine?: unknown } | null;
}

/**
 * A name that processes share only if they see the same process ids. On Linux the host's name is not enough: a
 * container can have that of its host, and every machine's first namespace has the same number.
 */
function thisMachine(): string | undefined {
  return ignoringFailure(() => {
    const parts = [process.platform, hostname()];
    if (process.platform === "linux") {
      parts.push(readFileSync("/proc/sys/kernel/random/boot_id", "utf8"), readlinkSync("/proc/self/ns/pid"));
    }
    return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 16);
  });
}

/** What this process writes into the lock of the todo `id`. */
export function lockContent(id: string, sessionFile: string | undefined): string {
  const machine = thisMachine();
  const usual = { id, pid: process.pid, session: sessionFile, created_at: new Date() };
  return JSON.stringify({ ...usual, remark_tasks: machine && { version: OWNER_VERSION, machine } }, null, 2);
}

function fieldsOf(content: string): LockFields {
  // A lock is empty for a moment after it is made, and stays so if its owner dies then.
  return Object(ignoringFailure(() => JSON.parse(content)));
}

export function describeOwner(content: string): string {
  const { session, pid } = fieldsOf(content);
  const names = [
    typeof session === "string" && session && `session ${session}`,
    typeof pid === "number" && `process ${pid}`,
  ];
  return clip(printable(names.filter(Boolean).join(", ")), 400) || "an unknown program";
}

/** True only when it is certain: our own code made the lock on this machine, and its process is gone. */
export function isOwnerDead(content: string): boolean {
  const { pid, remark_tasks: ours } = fieldsOf(content);
  const machine = ours?.version === OWNER_VERSION ? thisMachine() : undefined;
  if (!machine || ours?.machine !== machine || typeof pid !== "number" || pid <= 0) return false;
  try {
    // Signal 0 is never sent. It only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
