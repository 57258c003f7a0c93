// Naming a task by its words.
import { expect, test } from "vitest";
import { pickTask } from "../../src/tasks/names/naming.ts";

function pick(texts, name, options) {
  const tasks = texts.map((text, index) => ({ id: `id${index}`, text }));
  try {
    return pickTask(tasks, name, { textsOf: ({ text }) => [text], describe: ({ id }) => id, ...options })
      .text;
  } catch (error) {
    return error.code;
  }
}

test.each([
  ["Phase 3", "Phase 04: Support 3 currencies", false],
  ["Phase 3", "Phase 3.1", false],
  ["Phase 3", "Phase 30", false],
  ["1 release", "Ship 2.1 release", false],
  ["v1", "Ship v1.2", false],
  ["2", "Order 2 lamps", false],
  ["Phase #3", "Phase 4: Support #3 currencies", false],
  ["offset 5", "Set offset -5", false],
  ["C", "Port to C++", false],
  ["offset -5", "Set offset -5", true],
  ["phase 3", "Phase - 3", true],
  ["enue", "Book the venue", false],
  ["かき", "がき", false],
  ["phase 4", "Phase 04: Support 3 currencies", true],
  ["support phase 3", "Phase 3: Support", true],
  ["3 curr", "Support 3 currencies", true],
  ["#404", "Fix #404", true],
  ["c++ (port", "Do the C++ (port only)", true],
  ["lodz cafe", "Café in Łódź", true],
  ["牛乳", "明日牛乳を買う", true],
])("%j names %j: %s", (name, text, isFound) => {
  expect(pick([text, "Other"], name)).toBe(isFound ? text : "not-found");
});

test("whole words can be required", () => {
  expect([false, true].map((wholeWords) => pick(["Order carpet"], "car", { wholeWords }))).toEqual([
    "Order carpet",
    "not-found",
  ]);
});

test("a preference decides only among equally good matches", () => {
  const prefers = ({ text }) => text.includes("open");
  expect(pick(["milk done", "milk open"], "milk", { prefers })).toBe("milk open");
  expect(pick(["milk", "milk open"], "milk", { prefers })).toBe("milk");
  expect(pick(["milk open a", "milk open b", "milk done"], "milk", { prefers })).toBe("ambiguous");
});
