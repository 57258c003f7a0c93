// Agents in three worktrees take, finish, fail, ask, note, add and die, while a person edits the task files, answers,
// reopens failures, and merges, rebases, squashes and rejects branches with real git. An oracle that shares no code with
// src knows which task each line is. Start reading at story.js. After each command and each merge of a file:
//
// - no status, note, question or answer is doubled, on a task that did not get it, or missing from one that did;
// - no task is lost or doubled, and no label is there twice;
// - no task has two live holders, or is given out when it is done;
// - `take` gives no task with an open question on it or above it, and brings every answer along;
// - work that was rejected and released, or failed and reopened, is ready in each worktree;
// - `finished` is not said with work left.
//
// A conflict or a refusal breaks no rule, so they are counted, and the stories must also get work done.
//
// The product sees only texts, and may be comparing any two versions. So nobody does a thing whose text is just what a
// simpler history would have left, even by several edits that lie far apart:
//
// - Words never pass from one task to another. That would read as no change, or as a move. Twins do share their words,
//   but none ever stands in a list where another has stood, so they cannot be swapped.
// - Twins with the same words get more or fewer, never both. One deleted here and one added there would read as a move.
// - A parent that a twin joins or leaves was there at the start, is no twin, and is never reworded or deleted. A new parent
//   can read as an old one reworded, and then its twin as the old one's.
// - A task with no id is not both reworded and moved, and a rewording keeps most of its words. Anything else reads as a
//   delete and an add.
// - A plan is renamed once. Of two renames that it cannot follow, git itself makes two plans.
// - A branch meets others only through main, and starts again from main after a squash. Otherwise a task could reach both
//   sides of a merge but not its base, and read as two tasks that were added apart.
//
// What leaves a text that can be read in two ways is fair, because the product can say that it is not sure: a task
// overwritten with a look-alike, a twin that moves, a label that passes to other work.
import { expect, test } from "vitest";
import { alone, MINUTES, seeds, timeout } from "./seeds.js";
import { play, SETTINGS, shorten, stepsOf } from "./story.js";

const STORIES = SETTINGS.length;

/** On average in one story. Two or three times as many are usual. */
const LEAST = {
  taken: 3,
  "clean merges by the driver": 1,
  finished: 0.2,
  asked: 0.8,
  "taken with an answer": 0.2,
  "rejected and taken again": 0.1,
};

test("agents and a person share tasks through git, and nothing is guessed", { timeout }, async () => {
  const tally = { stories: 0 };
  const faults = [];
  const shown = new Set();
  for (const seed of seeds(STORIES)) {
    const outcome = await play(seed, stepsOf(seed));
    for (const event of ["stories", ...outcome.counts]) tally[event] = (tally[event] ?? 0) + 1;
    if (!outcome.fault) continue;
    faults.push(`SEED=${seed} ${outcome.fault.message}`);
    // To shorten takes many plays, so only the first fault against each rule gets a trace.
    if (shown.has(outcome.fault.rule)) continue;
    shown.add(outcome.fault.rule);
    const { fault, trace } = await shorten(seed, outcome);
    console.error([`${alone(seed)} ${fault.message}`, ...trace].join("\n"));
  }
  if (MINUTES || faults.length > 0) console.log(tally);

  expect(faults).toEqual([]);
  if (tally.stories < STORIES) return;
  for (const [event, least] of Object.entries(LEAST))
    expect((tally[event] ?? 0) / tally.stories, event).toBeGreaterThanOrEqual(least);
});
