// Which seeds to play: from SEED on, either RUNS times the usual number, or as many as fit in MINUTES.
import { runs } from "../support/documents.js";

export const MINUTES = Number(process.env.MINUTES ?? 0);

/** It leaves time to shorten the traces. */
export const timeout = (10 + MINUTES + runs(5).numRuns) * 60_000;

export function* seeds(usual) {
  const { seed, numRuns } = runs(usual);
  const end = Date.now() + MINUTES * 60_000;
  let played = 0;
  do yield seed + played++;
  while (MINUTES ? Date.now() < end : played < numRuns);
}

/** The variables that play one seed and no more. */
export const alone = (seed) => `SEED=${seed} RUNS=0`;
