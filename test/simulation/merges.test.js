// The person and the oracle of simulation.test.js, with no git and no agents: a few edits on each side, and one merge.
// That is hundreds of times quicker than a story, so it reaches the rare pairs of edits.
import { expect, test } from "vitest";
import { merge } from "../../src/index.ts";
import { diceOf } from "./dice.js";
import { Fault, show } from "./fault.js";
import { createOracle, verifyMerge } from "./oracle.js";
import { KINDS } from "./outline.js";
import { EDITS, edited, firstDraft } from "./person.js";
import { alone, MINUTES, seeds, timeout } from "./seeds.js";

const MERGES = 1500;

/** If the result is wrong, `trace` says how. */
function mergeOf(seed) {
  const dice = diceOf(seed);
  const name = dice.pick(Object.keys(KINDS));
  const world = { oracle: createOracle(), touched: [], hasIds: name === "todo" && dice.oneIn(3) };
  const base = firstDraft(world, dice, KINDS[name], "Plan");
  const texts = { base, ours: base, theirs: base };
  const edits = [];
  for (const side of ["ours", "theirs"]) {
    for (let left = 1 + dice.below(5); left > 0; left--) {
      const edit = edited(world, dice, KINDS[name], texts[side], dice.pick(Object.keys(EDITS)));
      if (!edit) continue;
      texts[side] = edit.text;
      edits.push(`In ${side}, the person ${edit.told}`);
    }
  }

  const { clean, text } = merge(...Object.values(texts), name === "todo" ? {} : { dialect: name });
  const identify = (version) => world.oracle.identify(version);
  try {
    if (clean) verifyMerge(Object.values(texts).map(identify), identify(text));
    return { clean };
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    const files = show(Object.entries({ ...texts, [`merged as ${name}`]: text }));
    return { clean, trace: [`${alone(seed)} ${fault.message}`, ...edits, ...files].join("\n") };
  }
}

test("a clean merge keeps each task once, with its own status and notes", { timeout }, () => {
  const tally = { merges: 0, clean: 0 };
  const traces = [];
  for (const seed of seeds(MERGES)) {
    const { clean, trace } = mergeOf(seed);
    tally.merges++;
    if (clean) tally.clean++;
    if (trace) traces.push(trace);
  }
  if (MINUTES) console.log(tally);

  const shortest = traces.sort((a, b) => a.length - b.length).slice(0, 3);
  expect(traces.length, shortest.join("\n")).toBe(0);
  // The edits aim at the same tasks, so about half of the merges conflict.
  if (tally.merges >= MERGES) expect(tally.clean / tally.merges).toBeGreaterThan(0.3);
});
