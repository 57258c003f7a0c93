// When each holder of claims last called, and what it has yet to be told. A holder has a folder of empty files whose
// times say so. Renewing all of its claims is therefore one write, which needs no lock.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ignoringFailure } from "../store/failure.ts";
import { namesIn } from "../store/folders.ts";
import { readIfAble } from "../store/read.ts";
import { holderFolder, stateFolders, writeState } from "../store/state-folders.ts";
import { printable } from "../text/plain.ts";
import { type CallContext, holderOf, leaseOf } from "./holder.ts";

/** The lease of a caller that stays running, and how often it renews that. */
export const RUNNING_LEASE_MS = 30_000;
export const RENEWAL_MS = 5000;

/** See `awaitRenewal`. */
const AWAITED = "awaited";

export function filesOf({ env }: CallContext, holder: string): string[] {
  return stateFolders(env)
    .map((stateFolder) => holderFolder(stateFolder, holder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}

export function writeFor(
  context: CallContext,
  holder: string,
  name: string,
  text = "",
  time = context.now(),
): void {
  writeState(context.env, (stateFolder) => {
    const folder = holderFolder(stateFolder, holder);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    utimesSync(join(folder, name), time, time);
  });
}

/** A process that stays running has a file of its own, so that it can leave while others of its name go on. */
function ownFileName({ caller }: CallContext): string {
  return caller.staysRunning ? `${process.pid}.seen` : "call.seen";
}

function latestTime(context: CallContext, holder: string, ending: string): number {
  const files = filesOf(context, holder).filter((file) => file.endsWith(ending));
  return Math.max(
    0,
    ...files.map((file) => Math.round(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)),
  );
}

/** In milliseconds since 1970, and 0 for a holder that has left. */
export const lastSeen = (context: CallContext, holder: string): number =>
  latestTime(context, holder, ".seen");

/** The time until which `awaitRenewal` keeps a holder's claims, or 0. */
export const awaitedUntil = (context: CallContext, holder: string): number =>
  latestTime(context, holder, AWAITED);

/**
 * A resumed session's server may not learn whose it is before the first task call, which can come long after its short
 * leases have run out. So until a running process renews them, the caller's claims last as a command line's do.
 */
export function awaitRenewal(context: CallContext): void {
  const { id } = holderOf(context);
  const until = new Date(context.now().getTime() + leaseOf(context.caller));
  if (filesOf(context, id).length > 0) ignoringFailure(() => writeFor(context, id, AWAITED, "", until));
}

/** For a caller that is making a claim. It throws if no state folder can be written. */
export function markPresent(context: CallContext): void {
  writeFor(context, holderOf(context).id, ownFileName(context));
}

/** Starts the lease of each of the caller's claims anew. For a caller that never made one, it writes nothing. */
export function renewClaims(context: CallContext): void {
  ignoringFailure(() => {
    const files = filesOf(context, holderOf(context).id);
    if (files.length > 0) markPresent(context);
    for (const file of files) if (context.caller.staysRunning && file.endsWith(AWAITED)) rmSync(file);
  });
}

/**
 * Renews the caller's claims, and then runs `afterwards`, until the function that it gives is called. With `leaves`, they
 * then expire at once.
 */
export function keepRenewing(
  context: CallContext,
  afterwards: (context: CallContext) => void,
): (leaves: boolean) => void {
  const { id } = holderOf(context);
  const timer = setInterval(() => {
    renewClaims(context);
    afterwards(context);
  }, RENEWAL_MS).unref();
  renewClaims(context);
  return (leaves) => {
    clearInterval(timer);
    afterwards(context);
    if (!leaves) return;
    // This ends the wait that a hook may have begun since the last renewal.
    renewClaims(context);
    const own = filesOf(context, id).filter((file) => basename(file) === ownFileName(context));
    // The file stays under another name, to show a resumed session that it has claims to renew.
    for (const file of own) ignoringFailure(() => renameSync(file, join(dirname(file), "left")));
  };
}

/** Leaves a sentence for a holder's next call. */
export function notifyHolder(context: CallContext, holder: string, text: string): void {
  const name = `${context.now().getTime()}-${randomBytes(4).toString("hex")}.notice`;
  ignoringFailure(() => writeFor(context, holder, name, text));
}

/** What others have done to the caller's claims. Each notice is given once. */
export function collectNotices(context: CallContext): string[] {
  const { id } = holderOf(context);
  const files = filesOf(context, id);
  const names = new Set(files.map((file) => basename(file)));
  return files.flatMap((file) => {
    const told = `${basename(file)}.told`;
    const text = file.endsWith(".notice") && !names.has(told) && readIfAble(file)?.text;
    if (!text) return [];
    // A sandbox can read the usual state folder, but not remove a file from it.
    ignoringFailure(() => writeFor(context, id, told));
    return printable(text);
  });
}

/** For a program's call: its result, with the caller's notices before its own warnings. */
export function withLostClaims<Result extends { readonly warnings: readonly string[] }>(
  context: CallContext,
  result: Result,
  { dryRun }: { readonly dryRun?: boolean | undefined },
): Result {
  const notices = dryRun ? [] : collectNotices(context);
  return notices.length > 0 ? { ...result, warnings: [...notices, ...result.warnings] } : result;
}
