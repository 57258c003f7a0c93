// In a superpowers plan, the text that follows a step is its notes, and goes where the step goes.
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { resolved, text } from "./support.js";

const plan = (blocks) => text(["### Task 1", ...blocks].join(" / ¶ / "));
const merged = (...versions) => merge(...versions.map(plan), { dialect: "superpowers" });
const bothWays = (ours, theirs) => [
  [ours, theirs],
  [theirs, ours],
];

const ONE = "- [ ] **Step 1: Write the test** / ¶ / ```js / test(); / ```";
const TWO = "- [ ] **Step 2: Run it** / ¶ / Run: `npm test`";
const THREE = "- [ ] **Step 3: Commit** / ¶ / Use a short subject.";
const MORE = "Expect a failure.";
const BASE = [ONE, TWO, THREE];

test.each([
  ["a new paragraph", [ONE, TWO, MORE, THREE]],
  ["a new list", [ONE, TWO, "- on Linux / - on macOS", THREE]],
  ["a new quote", [ONE, TWO, "> Slow / > / > Very slow", THREE]],
  ["a changed paragraph", [ONE, TWO.replace("npm", "pnpm"), THREE]],
])("removing a step conflicts with %s in its notes", (_, changed) => {
  for (const sides of bothWays([ONE, THREE], changed)) {
    const result = merged(BASE, ...sides);
    expect(result.conflicts).toMatchObject([{ kind: "delete" }]);
    expect([resolved(result.text, "ours"), resolved(result.text, "theirs")]).toEqual(sides.map(plan));
  }
});

test.each([
  ["moves up", [TWO, ONE, THREE], [TWO, MORE, ONE, THREE]],
  ["moves down", [ONE, THREE, TWO], [ONE, THREE, TWO, MORE]],
  ["moves to another task", [ONE, THREE, "### Task 2", TWO], [ONE, THREE, "### Task 2", TWO, MORE]],
  ["loses the step below", [ONE, TWO], [ONE, TWO, MORE]],
  ["loses the step above", [TWO, THREE], [TWO, MORE, THREE]],
  ["gets a step below", [ONE, TWO, "- [ ] Lint", THREE], [ONE, TWO, MORE, "- [ ] Lint", THREE]],
  [
    "gets another note",
    [ONE, TWO.replace("¶", "¶ /   Quick / ¶"), THREE],
    [ONE, TWO.replace("¶", "¶ /   Quick / ¶"), MORE, THREE],
  ],
  [
    "becomes a subtask",
    ["- [ ] Check /   - [ ] **Step 2: Run it** / ¶ /     Run: `npm test`", ONE, THREE],
    ["- [ ] Check /   - [ ] **Step 2: Run it** / ¶ /     Run: `npm test`", `    ${MORE}`, ONE, THREE],
  ],
])("a new note stays with a step that %s", (_, ours, result) => {
  for (const sides of bothWays(ours, [ONE, TWO, MORE, THREE])) {
    expect(merged(BASE, ...sides)).toMatchObject({ clean: true, text: plan(result) });
  }
});

test("a note conflicts with a rewording of its step, as an indented one does", () => {
  const reworded = [ONE, TWO.replace("Run it", "Do not run it"), THREE];
  expect(merged(BASE, reworded, [ONE, TWO, MORE, THREE]).conflicts).toMatchObject([{ kind: "field" }]);
});

test("new text above the steps does not become the notes of a new step", () => {
  const [files, remark, four] = ["**Files:** / - Create: a.js", "Read the spec first.", "- [ ] Push"];
  for (const sides of bothWays([files, remark, ...BASE], [files, ...BASE, four])) {
    expect(merged([files, ...BASE], ...sides).text).toBe(plan([files, remark, ...BASE, four]));
  }
});
