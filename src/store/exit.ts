// Removes this process's locks and temporary files when a signal or `process.exit` ends it in the middle of a change.
import { lstatSync, rmdirSync, unlinkSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onExit } from "signal-exit";
import { ignoringFailure } from "./failure.ts";

const USUAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const leftovers = new Set<string>();
let stopListening: (() => void) | undefined;

/**
 * Node ignores SIGXFSZ, so that a write past a size limit is an ordinary error. The library's exit hook would
 * make it fatal again, unless it has another listener.
 */
function outliveSizeLimit(): void {}

/**
 * Puts the listeners that `add` adds in front of all others. The library ends the process if its listener is the only
 * one, and a program's own `once` listener would be gone by then.
 */
function inFront<Result>(add: () => Result): Result {
  const earlier = new Set(USUAL_SIGNALS.flatMap((signal) => process.listeners(signal)));
  const result = add();
  for (const signal of USUAL_SIGNALS)
    for (const listener of process.listeners(signal).filter((each) => !earlier.has(each)))
      process.prependListener(signal, listener).removeListener(signal, listener);
  return result;
}

function removeLeftovers(): void {
  for (const path of leftovers)
    ignoringFailure(() => (lstatSync(path).isDirectory() ? rmdirSync : unlinkSync)(path));
}

function listen(): () => void {
  // Pi evaluates this module anew for each session, so an earlier listener is known only by its name.
  if (!process.listeners("SIGXFSZ").some(({ name }) => name === outliveSizeLimit.name))
    process.on("SIGXFSZ", outliveSizeLimit);
  return inFront(() => onExit(removeLeftovers));
}

/** Until the function that it gives is called. */
export function removeAtExit(path: string): () => void {
  stopListening ??= listen();
  leftovers.add(path);
  return () => leftovers.delete(path);
}

/** A signal that is listened for has to wait until the running code pauses. Before long work, that is given up. */
export async function letSignalsEndAtOnce(): Promise<void> {
  // One that has come already would be lost. Node looks for signals once a turn, and may have looked in this one.
  await nextTurn();
  await nextTurn();
  stopListening?.();
  stopListening = undefined;
}
