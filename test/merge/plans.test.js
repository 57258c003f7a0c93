// A label says where a task stands in its plan. The task is known by its words.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { conflict, resolved, text } from "./support.js";

const merged = (dialect, ...versions) => merge(...versions.map(text), { dialect });
const BASE = "- [ ] 1.1 Add the table / - [ ] 1.2 Add the index";

test.each([
  [
    "a priority follows a rewording",
    "openspec",
    BASE,
    "- [ ] 1.1 Create the users table / - [ ] 1.2 Add the index",
    "- [ ] 1.1 Add the table ⏫ / - [ ] 1.2 Add the index",
    "- [ ] 1.1 Create the users table ⏫ / - [ ] 1.2 Add the index",
  ],
  [
    "a tick stays with its words when a side renumbers",
    "openspec",
    BASE,
    "- [ ] 1.1 Add the table / - [ ] 1.2 Seed it / - [ ] 1.3 Add the index",
    "- [ ] 1.1 Add the table / - [x] 1.2 Add the index",
    "- [ ] 1.1 Add the table / - [ ] 1.2 Seed it / - [x] 1.3 Add the index",
  ],
  [
    "the same add is one task",
    "openspec",
    BASE,
    `${BASE} / - [ ] 1.3 Seed it`,
    `${BASE} / - [x] 1.3 Seed it`,
    `${BASE} / - [x] 1.3 Seed it`,
  ],
  [
    "a tick and a new dependency both count",
    "spec-kit",
    "- [ ] T001 A / - [ ] T002 B",
    "- [ ] T001 A / - [X] T002 B",
    "- [ ] T001 A / - [ ] T002 B (depends on T001)",
    "- [ ] T001 A / - [X] T002 B (depends on T001)",
  ],
  [
    "so do two new dependencies",
    "spec-kit",
    "- [ ] T003 C",
    "- [ ] T003 C (depends on T001)",
    "- [ ] T003 C (depends on T002)",
    expect.stringMatching(/^- \[ \] T003 C \(depends on T00[12], T00[12]\)\n$/),
  ],
])("%s", (_, dialect, base, ours, theirs, result) => {
  const expected = { clean: true, text: typeof result === "string" ? text(result) : result };
  expect(merged(dialect, base, ours, theirs)).toMatchObject(expected);
  expect(merged(dialect, base, theirs, ours)).toMatchObject(expected);
});

test.each([
  ["Add the form", "Build the signup form"],
  ["Add the form", "[P] Add the form, with a check of each field, in src/forms/signup.ts"],
  ["Add the form and its many validation rules", "Add the form"],
  ["Validate address", "Validating addresses"],
  ["添加表单", "添加注册表单"],
  ["Create User model", "Create Order model"],
  ["[US1] Add logging", "[US2] Add logging"],
  ["Release 1.0", "Release 1.1"],
])("%s, reworded to %s, takes a priority and no tick", (before, after) => {
  const [base, reworded] = [before, after].map((words) => `- [ ] T002 ${words}`);
  expect(merged("spec-kit", base, reworded, `${base} ⏫`).text).toBe(text(`${reworded} ⏫`));
  for (const dialect of ["spec-kit", undefined]) {
    const result = merged(dialect, base, reworded, `- [X] T002 ${before}`);
    expect(result.text).toBe(text(conflict(reworded, `- [X] T002 ${before}`)));
  }
});

test.each([
  ["Add the form", "Rotate the production keys"],
  ["Add the form", "Add the production keys"],
  ["Add the table", "Write a migration"],
  ["[P] [US1] Add the form (depends on T001)", "[P] [US1] Rotate keys (depends on T001)"],
  ["Create User model in src/models/user.py", "Rotate keys in src/ops/keys.py"],
])("%s, replaced with %s, takes no status, note or subtask", (before, after) => {
  const plan = (task) => `- [ ] T001 Add the model / ${task}`;
  const [base, replaced] = [before, after].map((words) => plan(`- [ ] T002 ${words}`));
  for (const changed of [plan(`- [X] T002 ${before}`), `${base} /   - Half done`, `${base} /   - [ ] Test`]) {
    for (const sides of [
      [replaced, changed],
      [changed, replaced],
    ]) {
      const result = merged("spec-kit", base, ...sides);
      expect(result.conflicts).toMatchObject([{ kind: "field" }]);
      expect([resolved(result.text, "ours"), resolved(result.text, "theirs")]).toEqual(sides.map(text));
    }
  }
  expect(merged("spec-kit", base, replaced, base.replace("[ ]", "[X]")).clean).toBe(true);
});

test("a tick stays with a task whose label and dependency were both renumbered", () => {
  const base = "- [ ] T001 Model / - [ ] T002 Form (depends on T001)";
  const ours = "- [ ] T001 Keys / - [ ] T002 Model / - [ ] T003 Form (depends on T002)";
  expect(merged("spec-kit", base, ours, base.replace("[ ] T002", "[X] T002")).text).toBe(
    text(ours.replace("[ ] T003", "[X] T003")),
  );
});

describe("a dependency on a label that the other side gave a new meaning", () => {
  const plan = (...tasks) => tasks.map((task, at) => `- [ ] T00${at + 1} ${task}`).join(" / ");
  const on = (number) => `C (depends on T00${number})`;

  test.each([
    ["added", ["A", "B", "C"], ["A", "N", "B", "C"], ["A", "B", on(2)], ["A", "N", "B", on(3)]],
    ["added by both", ["A", "B", "C"], ["A", "N", "B", on(2)], ["A", "B", on(2)], ["A", "N", "B", on(3)]],
    ["dropped", ["A", "B", on(2)], ["A", "N", "B", on(3)], ["A", "B", "C"], ["A", "N", "B", "C"]],
    ["on a label that is gone", ["C", "A", "B"], ["C", "B"], [on(3), "A", "B"], [on(2), "B"]],
    ["on a deleted task", ["C", "A", "B"], ["C", "B"], [on(2), "A", "B"], [on(2), "B"]],
    ["on a replaced task", ["A", "B", "C"], ["A", "N", "C"], ["A", "B", on(2)], ["A", "N", on(2)]],
  ])("conflicts: %s", (_, ...versions) => {
    const [base, renumbered, changed, meant] = versions.map((tasks) => plan(...tasks));
    const [one, other] = [
      merged("spec-kit", base, renumbered, changed),
      merged("spec-kit", base, changed, renumbered),
    ];
    for (const { conflicts } of [one, other]) expect(conflicts).toMatchObject([{ kind: "field" }]);
    expect([resolved(one.text, "ours"), resolved(other.text, "theirs")]).toEqual(
      [renumbered, renumbered].map(text),
    );
    expect([resolved(one.text, "theirs"), resolved(other.text, "ours")]).toEqual([meant, meant].map(text));
  });

  test("conflicts on a new task too", () => {
    const [base, renumbered] = [plan("A", "B"), plan("A", "N", "B")];
    const result = merged("spec-kit", base, renumbered, `${base} / - [ ] T009 ${on(2)}`);
    expect(result.text).toBe(text(`${renumbered} / ${conflict("- [ ] T009 C", `- [ ] T009 ${on(3)}`)}`));
  });

  test.each([
    [
      "the label kept its task",
      ["A", "B", "C"],
      ["A", "N", "B", "C"],
      ["A", "B", on(1)],
      ["A", "N", "B", on(1)],
    ],
    ["both renumbered alike", ["B", "C"], ["N", "B", "C"], ["N", "B", on(2)], ["N", "B", on(2)]],
    ["its author renumbered", ["B", on(1)], ["N", "B", on(2)], ["B ⏫", on(1)], ["N", "B ⏫", on(2)]],
  ])("is no matter if %s", (_, ...versions) => {
    const [base, ours, theirs, result] = versions.map((tasks) => plan(...tasks));
    expect(merged("spec-kit", base, ours, theirs)).toMatchObject({ clean: true, text: text(result) });
    expect(merged("spec-kit", base, theirs, ours)).toMatchObject({ clean: true, text: text(result) });
  });
});

test("a numbered hand-written list is still merged by its words", () => {
  expect(merged(undefined, "- [ ] 1. Sweep", "- [ ] 1. Sell the house", "- [x] 1. Sweep").clean).toBe(false);
});

test("phrases that close a circle together conflict", () => {
  const result = merged(
    "spec-kit",
    "- [ ] T001 A / - [ ] T002 B",
    "- [ ] T001 A (depends on T002) / - [ ] T002 B",
    "- [ ] T001 A / - [ ] T002 B (depends on T001)",
  );
  expect(result.conflicts.map(({ kind }) => kind)).toContain("cycle");
});

test("Dataview fields merge one by one", () => {
  const line = (priority, due) => `- [ ] A  [priority:: ${priority}]  [due:: 2027-03-0${due}]`;
  expect(merged(undefined, line("low", 1), line("high", 1), line("low", 2)).text).toBe(text(line("high", 2)));
});

test("a card's new date and its tick both count", () => {
  const board = (card) => `--- / kanban-plugin: board / --- / ## Lane / ${card}`;
  const result = merged(
    undefined,
    board("- [ ] Pay @{2027-03-01}"),
    board("- [x] Pay @{2027-03-01}"),
    board("- [ ] Pay @{2027-03-02}"),
  );
  expect(result.text).toBe(text(board("- [x] Pay @{2027-03-02}")));
});
