// Twins in one list, which the oracle of the other simulations cannot follow. Each belongs to a topic, which the text
// shows by the task above it or by its note. An agent ticks one, while a person adds, deletes and moves topics.
import { expect, test } from "vitest";
import { merge } from "../../src/index.ts";
import { diceOf } from "./dice.js";
import { alone, seeds, timeout } from "./seeds.js";

const MERGES = 600;
const TOPICS = ["login", "billing", "search", "export", "reports", "alerts", "audit"];
const LAYOUTS = {
  "a task above": (topic, box) => [`[ ] # Build ${topic}`, `[${box}] # Run tests`],
  "a note": (topic, box) => [`[${box}] # Run tests\n  - Validates ${topic}`],
};

/** The person numbers the plan afresh, so labels say nothing. */
function planOf(topics, layout, ticked) {
  return topics
    .flatMap((topic) => LAYOUTS[layout](topic, topic === ticked ? "x" : " "))
    .map((task, at) => `- ${task.replace("#", `T${String(at + 1).padStart(3, "0")}`)}\n`)
    .join("");
}

function rearranged(dice, topics, unused) {
  const list = [...topics];
  const takeOut = () => list.splice(dice.below(list.length), 1);
  const put = (...topic) => list.splice(dice.below(list.length + 1), 0, ...topic);
  const edits = [takeOut, () => put(unused.pop()), () => put(...takeOut())];
  for (let left = 1 + dice.below(3); left > 0; left--) edits[dice.below(edits.length)]();
  return list;
}

test("a clean merge ticks the twin that was done, and no other", { timeout }, () => {
  const tally = { merges: 0, clean: 0 };
  for (const seed of seeds(MERGES)) {
    const dice = diceOf(seed);
    const layout = dice.pick(Object.keys(LAYOUTS));
    const before = TOPICS.slice(0, 2 + dice.below(3));
    const [after, done] = [rearranged(dice, before, TOPICS.slice(4)), dice.pick(before)];
    // A new topic in the very place of the deleted one reads as a change of its note, or of the task above.
    const inItsPlace = after[before.indexOf(done)];
    if (!after.includes(done) && inItsPlace && !before.includes(inItsPlace)) continue;

    const texts = [planOf(before, layout), planOf(before, layout, done), planOf(after, layout)];
    const { clean, text } = merge(...texts, { dialect: "spec-kit" });
    tally.merges++;
    if (!clean) continue;
    tally.clean++;
    const story = [alone(seed), ...texts].join("\n");
    expect(after, story).toContain(done);
    expect(text, story).toBe(planOf(after, layout, done));
  }
  if (tally.merges >= MERGES / 2) expect(tally.clean / tally.merges).toBeGreaterThan(0.4);
});
