// Removes this process's locks and temporary files when a signal or `process.exit` ends it in the middle of a change.
import { lstatSync, rmdirSync, unlinkSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onExit } from "signal-exit";
import { ignoringFailure } from "./failure.ts";

const USUAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const leftovers = new Set<string>();
let stopListening: (() => void) | undefined;

/**
 * Node ignores SIGXFSZ, so that a write past a size limit is an ordinary error. signal-exit would
 * make the signal fatal again, unless the signal has another listener, such as this one.
 */
function ignoreFileSizeSignal(): void {}

/**
 * Makes the signal listeners that `add` adds run first. signal-exit ends the process if it finds no other listener.
 * If it ran after a program's `process.once("SIGINT", …)`, it would find none, and cut that program's shutdown short.
 */
function withListenersFirst<Result>(add: () => Result): Result {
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
  if (!process.listeners("SIGXFSZ").some(({ name }) => name === ignoreFileSizeSignal.name))
    process.on("SIGXFSZ", ignoreFileSizeSignal);
  return withListenersFirst(() => onExit(removeLeftovers));
}

/** Has `path` removed if the process ends. Gives the function that cancels this. */
export function removeAtExit(path: string): () => void {
  stopListening ??= listen();
  leftovers.add(path);
  return () => leftovers.delete(path);
}

/**
 * Stops listening for signals. With a listener, Ctrl-C has to wait until the running code pauses, which in a long edit
 * takes seconds. The keeper then removes the lock in our place.
 */
export async function letSignalsEndAtOnce(): Promise<void> {
  // A signal that has come already must be handled first. Node looks for signals once in each turn of its event loop,
  // and may have looked in this turn, so two turns are needed.
  await nextTurn();
  await nextTurn();
  stopListening?.();
  stopListening = undefined;
}
