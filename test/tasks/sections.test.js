// Sections within sections, and titles that repeat.
import { expect, test } from "vitest";
import { listRowsOf, rowText } from "../../src/commands/tasks/rows.ts";
import { parse } from "../../src/tasks/document.ts";
import { selectTasks } from "../../src/tasks/ready/query.ts";

const doc = parse(
  "# Plan\n## Phase 1\n### Tests\n- [ ] One 🆔 a\n## Phase 2\n### Tests\n- [ ] Two 🆔 b\n### Code\n- [ ] Three 🆔 c\n",
);
const listRows = (doc, filter = {}) => [...listRowsOf(doc, selectTasks(doc, filter), filter)];
const idsIn = (section) => selectTasks(doc, { section }).map(({ id }) => id);

test("a filter takes in subsections, and every section of that title", () => {
  expect(["phase 2", "Tests", "Phase 2 > Tests"].map(idsIn)).toEqual([["b", "c"], ["a", "b"], ["b"]]);
});

test("a list tells sections of one title apart", () => {
  expect(
    listRows(doc)
      .map(rowText)
      .filter((line) => line.startsWith("#")),
  ).toEqual(["# Phase 1 › Tests", "# Phase 2 › Tests", "# Phase 2 › Code"]);
  expect(listRows(doc, { ready: true }).map(rowText).slice(1)).toEqual([
    '[ ] b Two (in "Phase 2 › Tests")',
    '[ ] c Three (in "Code")',
  ]);
});

test("a title as a list shows it is a place", () => {
  const { task, warnings, document } = doc.move("a", { section: "Phase 2 › Tests" });
  expect([document.tasks.indexOf(task), warnings, document.sections.length]).toEqual([1, [], 6]);
});

test.each([
  ["done", "✅ **Done**:"],
  ["C++", "C++"],
  ["🟡 Done", "🟡 Done"],
  ["v1.0", "v1.0"],
])("the section %s is %s", (section, title) => {
  const { task } = parse("## ✅ **Done**:\n\n## C\n\n## v10\n").add({ description: "One" }, { section });
  expect(task.section).toBe(title);
});

const PHASES = "## Phase 1: Setup\n\n## Phase 1.5: Bugs\n\n## Phase 10 - Final polish\n\n## 3. Café\n";

test.each([
  ["Phase 1", "Phase 1: Setup"],
  ["phase 01", "Phase 1: Setup"],
  ["setup", "Phase 1: Setup"],
  ["final", "Phase 10 - Final polish"],
  ["cafe", "3. Café"],
])("%s names %s, as a place and as a filter", (section, title) => {
  const { task, warnings, document } = parse(PHASES).add({ description: "One" }, { section });
  expect([task.section, warnings, selectTasks(document, { section })]).toEqual([title, [], [task]]);
});

test("a start that fits several sections is refused", () => {
  expect(() => parse(PHASES).add({ description: "One" }, { section: "Phase" })).toThrow(
    /fits several.*Setup/,
  );
});

test.each([
  ["Bug", /Phase 1\.5: Bugs/],
  ["Bug fixes", /Bugs/],
  ["Fin", /Final polish/],
  ["Steup", /Phase 1: Setup/],
  ["polish", /Final polish/],
  ["Phase 2", /^$/],
  ["Launch", /^$/],
])("a new heading %s warns of %s", (section, warning) => {
  const { task, warnings } = parse(PHASES).add({ description: "One" }, { section });
  expect([task.section, warnings.join()]).toEqual([section, expect.stringMatching(warning)]);
});

test("a heading in a callout ends with the callout", () => {
  const { tasks } = parse("## Week\n\n> [!todo] Garden\n> # Beds\n> - [ ] Dig\n\n- [ ] Pay\n");
  expect(tasks.map(({ section }) => section)).toEqual(["Beds", "Week"]);
});
