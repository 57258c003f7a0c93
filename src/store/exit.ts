// Removes this process's locks and temporary files when a signal or `process.exit` ends it in the middle of a change.
import { lstatSync, rmdirSync, unlinkSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onExit } from "signal-exit";
import { ignoringFailure } from "./failure.ts";

const leftovers = new Set<string>();
let stopListening: (() => void) | undefined;

/**
 * Node ignores SIGXFSZ, so that a write past a size limit is an ordinary error. The library's exit hook would
 * make it fatal again, unless it has another listener.
 */
function outliveSizeLimit(): void {}

function listen(): () => void {
  // Pi evaluates this module anew for each session, so an earlier listener is known only by its name.
  if (!process.listeners("SIGXFSZ").some(({ name }) => name === outliveSizeLimit.name))
    process.on("SIGXFSZ", outliveSizeLimit);
  return onExit(() => {
    for (const path of leftovers)
      ignoringFailure(() => (lstatSync(path).isDirectory() ? rmdirSync : unlinkSync)(path));
  });
}

/** Until the function that it gives is called. */
export function removeAtExit(path: string): () => void {
  stopListening ??= listen();
  leftovers.add(path);
  return () => leftovers.delete(path);
}

/** A signal that is listened for has to wait until the running code pauses. Before long work, that is given up. */
export async function letSignalsEndAtOnce(): Promise<void> {
  // One that has come already would be lost.
  await nextTurn();
  stopListening?.();
  stopListening = undefined;
}
