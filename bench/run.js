// Runs every part of the benchmark, or those named: `npm run bench -- reading update`.
// Most limits are ratios between two measurements of the same run. The exit code is 1 if one is passed.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

const PARTS = [
  ...["reading", "editing", "processes", "fronts", "limits", "update", "files", "claims", "remote"],
  ...["preserve", "markdown", "site", "board", "todotxt", "pi-start"],
];

/** The median of each action, in milliseconds. They take turns, so that a busy machine slows all alike. */
async function timeInTurns(actions, runs) {
  globalThis.gc?.();
  const times = actions.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [at, action] of actions.entries()) {
      const start = performance.now();
      await action(run);
      times[at].push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[runs >> 1]);
}

const time = async (action, { runs = 5 } = {}) => (await timeInTurns([action], runs))[0];

function report(label, value, { against, baseline, limit, unit = "ms" } = {}) {
  const compared = against === undefined ? value : value / against;
  const ratio = against === undefined ? "" : `${compared.toPrecision(2)} x ${baseline}`;
  const isOver = compared > limit;
  if (isOver) process.exitCode = 1;
  const verdict = limit === undefined ? "" : ` (${isOver ? "OVER" : "within"} ${limit})`;
  console.log(
    `  ${label.padEnd(58)}${value.toFixed(value < 100 ? 2 : 0).padStart(8)} ${unit}  ${ratio}${verdict}`.trimEnd(),
  );
}

const state = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
process.env.XDG_STATE_HOME = state;
process.env.XDG_CACHE_HOME = join(state, "cache");
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
try {
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : PARTS) {
    console.log(`\n${part}`);
    await (await import(`./${part}.js`)).default({ time, timeInTurns, report });
  }
} finally {
  rmSync(state, { recursive: true, force: true });
}
