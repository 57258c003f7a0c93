// When each holder of claims last called, and what it has yet to be told. A holder has a folder of empty files whose
// times say so. Renewing all of its claims is therefore one write, which needs no lock.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ignoringFailure } from "../../store/failure.ts";
import { namesIn } from "../../store/folders.ts";
import { readIfAble } from "../../store/read.ts";
import { holderFolder, stateFolders, writeState } from "../../store/state-folders.ts";
import { printable } from "../../text/plain.ts";
import { holderOf, leaseOf } from "../caller.ts";
import type { Workspace, WriteOptions } from "../workspace.ts";

/** The lease of a caller that stays running, and how often it renews that. */
export const RUNNING_LEASE_MS = 30_000;
export const RENEWAL_MS = 5000;

/** See `awaitRenewal`. */
const AWAITED = "awaited";

export function filesOf({ env }: Workspace, holder: string): string[] {
  return stateFolders(env)
    .map((stateFolder) => holderFolder(stateFolder, holder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}

export function writeFor(
  workspace: Workspace,
  holder: string,
  name: string,
  text = "",
  time = workspace.now(),
): void {
  writeState(workspace.env, (stateFolder) => {
    const folder = holderFolder(stateFolder, holder);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    utimesSync(join(folder, name), time, time);
  });
}

/** A process that stays running has a file of its own, so that it can leave while others of its name go on. */
function ownFileName({ caller }: Workspace): string {
  return caller.staysRunning ? `${process.pid}.seen` : "call.seen";
}

function latestTime(workspace: Workspace, holder: string, ending: string): number {
  const files = filesOf(workspace, holder).filter((file) => file.endsWith(ending));
  return Math.max(
    0,
    ...files.map((file) => Math.round(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)),
  );
}

/** In milliseconds since 1970, and 0 for a holder that has left. */
export const lastSeen = (workspace: Workspace, holder: string): number =>
  latestTime(workspace, holder, ".seen");

/** The time until which `awaitRenewal` keeps a holder's claims, or 0. */
export const awaitedUntil = (workspace: Workspace, holder: string): number =>
  latestTime(workspace, holder, AWAITED);

/**
 * A resumed session's server may not learn whose it is before the first task call, which can come long after its short
 * leases have run out. So until a running process renews them, the caller's claims last as a command line's do.
 */
export function awaitRenewal(workspace: Workspace): void {
  const { id } = holderOf(workspace);
  const until = new Date(workspace.now().getTime() + leaseOf(workspace.caller));
  if (filesOf(workspace, id).length > 0) ignoringFailure(() => writeFor(workspace, id, AWAITED, "", until));
}

/** For a caller that is making a claim. It throws if no state folder can be written. */
export function markPresent(workspace: Workspace): void {
  writeFor(workspace, holderOf(workspace).id, ownFileName(workspace));
}

/** Starts the lease of each of the caller's claims anew. For a caller that never made one, it writes nothing. */
export function renewClaims(workspace: Workspace): void {
  ignoringFailure(() => {
    const files = filesOf(workspace, holderOf(workspace).id);
    if (files.length > 0) markPresent(workspace);
    for (const file of files) if (workspace.caller.staysRunning && file.endsWith(AWAITED)) rmSync(file);
  });
}

/** Renews the caller's claims until the function that it gives is called. With `leaves`, they then expire at once. */
export function keepRenewing(workspace: Workspace): (leaves: boolean) => void {
  const { id } = holderOf(workspace);
  const timer = setInterval(() => renewClaims(workspace), RENEWAL_MS).unref();
  renewClaims(workspace);
  return (leaves) => {
    clearInterval(timer);
    if (!leaves) return;
    // This ends the wait that a hook may have begun since the last renewal.
    renewClaims(workspace);
    const own = filesOf(workspace, id).filter((file) => basename(file) === ownFileName(workspace));
    // The file stays under another name, to show a resumed session that it has claims to renew.
    for (const file of own) ignoringFailure(() => renameSync(file, join(dirname(file), "left")));
  };
}

/** Leaves a sentence for a holder's next call. */
export function notifyHolder(workspace: Workspace, holder: string, text: string): void {
  const name = `${workspace.now().getTime()}-${randomBytes(4).toString("hex")}.notice`;
  ignoringFailure(() => writeFor(workspace, holder, name, text));
}

/** What others have done to the caller's claims. Each notice is given once. */
export function collectNotices(workspace: Workspace): string[] {
  const { id } = holderOf(workspace);
  const files = filesOf(workspace, id);
  const names = new Set(files.map((file) => basename(file)));
  return files.flatMap((file) => {
    const told = `${basename(file)}.told`;
    const text = file.endsWith(".notice") && !names.has(told) && readIfAble(file)?.text;
    if (!text) return [];
    // A sandbox can read the usual state folder, but not remove a file from it.
    ignoringFailure(() => writeFor(workspace, id, told));
    return printable(text);
  });
}

/** For a program's call: its result, with the caller's notices before its own warnings. */
export function withLostClaims<Result extends { readonly warnings: readonly string[] }>(
  workspace: Workspace,
  result: Result,
  { dryRun }: WriteOptions,
): Result {
  const notices = dryRun ? [] : collectNotices(workspace);
  return notices.length > 0 ? { ...result, warnings: [...notices, ...result.warnings] } : result;
}
