// Renumbering, and two tasks that meet with one label.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { resolved, text } from "./support.js";

const merged = (dialect, versions, options) => merge(...versions.map(text), { dialect, ...options });
const tick = (plan, label) => plan.replace(`[ ] ${label}`, `[x] ${label}`);

function expectClean(dialect, base, ours, theirs, result) {
  expect(merged(dialect, [base, ours, theirs])).toMatchObject({ clean: true, text: text(result) });
  expect(merged(dialect, [base, theirs, ours])).toMatchObject({ clean: true, text: text(result) });
}

function expectConflict(dialect, kind, base, ours, theirs) {
  for (const sides of [
    [ours, theirs],
    [theirs, ours],
  ]) {
    const result = merged(dialect, [base, ...sides]);
    expect([...new Set(result.conflicts.map((each) => each.kind))]).toEqual([kind]);
    expect([resolved(result.text, "ours"), resolved(result.text, "theirs")]).toEqual(sides.map(text));
  }
}

/** Each gives one group of tasks, by its number and its title. The twin in it is `twin(number)`. */
const LAYOUTS = [
  ["nested tasks", "kiro", (n, title) => `- [ ] ${n}. ${title} /   - [ ] ${n}.1 Test`, (n) => `${n}.1`],
  ["flat tasks", "kiro", (n, title) => `- [ ] ${n}. ${title} / - [ ] ${n}.1 Test`, (n) => `${n}.1`],
  [
    "a hand-written list",
    undefined,
    (n, title) => `- [ ] ${n}. ${title} /   - [ ] ${n}.1 Test`,
    (n) => `${n}.1`,
  ],
  ["numbered headings", "openspec", (n, title) => `## ${n}. ${title} / - [ ] ${n}.1 Test`, (n) => `${n}.1`],
  [
    "phases",
    "spec-kit",
    (n, title) => `## Phase ${n}: ${title} / ### Tests / - [ ] T00${n} Test`,
    (n) => `T00${n}`,
  ],
  [
    "steps",
    "superpowers",
    (n, title) => `### Task ${n}: ${title} / - [ ] **Step ${n}: Test**`,
    (n) => `**Step ${n}`,
  ],
];

describe.each(LAYOUTS)("twins in %s", (_, dialect, group, twin) => {
  const plan = (...titles) => titles.map((title, at) => group(at + 1, title)).join(" / ");
  const base = plan("Login", "Search");

  test.each([
    [["Billing", "Login", "Search"], 2],
    [["Search", "Login"], 2],
    [["Login"], 1],
    [["Billing", "Search", "Login"], 3],
  ])("keep their ticks when the plan becomes %j", (titles, place) => {
    expectClean(dialect, base, tick(base, twin(1)), plan(...titles), tick(plan(...titles), twin(place)));
  });

  test.each([[["Search"]], [["Billing", "Search"]], [["Logout", "Search"]]])(
    "conflict when it becomes %j",
    (titles) => {
      const result = merged(dialect, [base, tick(base, twin(1)), plan(...titles)]);
      expect(result.clean).toBe(false);
      expect(resolved(result.text, "theirs")).toBe(text(plan(...titles)));
    },
  );
});

describe("a renumbering merges with", () => {
  const base = "- [ ] T001 Model / - [ ] T002 Form (depends on T001)";
  const renumbered = "- [ ] T001 Keys / - [ ] T002 Model / - [ ] T003 Form (depends on T002)";

  test("a delete", () => {
    expectClean("spec-kit", base, renumbered, "- [ ] T001 Model", "- [ ] T001 Keys / - [ ] T002 Model");
  });
  test("a rewording", () => {
    const reword = (plan) => plan.replace("Form", "Form and page");
    expectClean("spec-kit", base, renumbered, reword(base), reword(renumbered));
  });
  test("the delete of a section", () => {
    const [one, two] = ["## 1. A / - [ ] 1.1 Plan", "## 1. B / - [ ] 1.1 Build"];
    const second = (group) => group.replaceAll(" 1.", " 2.");
    expectClean("openspec", `${one} / ${second(two)}`, `${two} / ${second(one)}`, one, second(one));
  });
});

describe("twins side by side", () => {
  const base = "- [ ] T001 Run / - [ ] T002 Run";

  test("keep their ticks when renumbered", () => {
    const changed = "- [ ] T001 Plan / - [ ] T002 Run / - [ ] T003 Run";
    expectClean("spec-kit", base, changed, tick(base, "T002"), tick(changed, "T003"));
  });

  test.each([
    ["swapped", "- [ ] T002 Run / - [ ] T001 Run"],
    ["joined by a third", `${base} / - [ ] T003 Run`],
    ["parted from the first", "- [ ] T002 Run"],
  ])("conflict with a tick when %s, since only their labels tell them apart", (_, changed) => {
    const result = merged("spec-kit", [base, changed, tick(base, "T002")]);
    expect(result.clean).toBe(false);
    expect(resolved(result.text, "ours")).toBe(text(changed));
  });

  test("conflict when one has gone and a renumbering hides which", () => {
    const three = `${base} / - [ ] T003 Ship`;
    const result = merged("spec-kit", [three, "- [ ] T001 Run / - [ ] T002 Ship", tick(three, "T001")]);
    expect(result.conflicts).toMatchObject([
      { message: expect.stringContaining("cannot be told from a twin") },
    ]);
  });
});

test("a delete conflicts with new words above it", () => {
  const plan = (title) => `- [ ] 1. ${title} /   - [ ] 1.1 Test /     - slow`;
  expectConflict("kiro", "delete", plan("Login"), "- [ ] 1. Login", plan("Logout"));
});

describe("two new tasks with one label", () => {
  const base = "- [ ] T001 Model";
  const [index, escaping] = ["- [ ] T002 Index", "- [ ] T002 Escape"];
  const versions = [base, `${base} / ${index}`, `${base} / ${escaping}`];

  test.each([
    ["neither", [], "T002 Index / - [ ] T003 Escape"],
    ["ours", [versions[1]], "T002 Index / - [ ] T003 Escape"],
    ["theirs", [versions[2]], "T003 Index / - [ ] T002 Escape"],
    ["theirs, and a later task", [`${versions[2]} / - [ ] T003 Ship`], "T004 Index / - [ ] T002 Escape"],
    ["theirs, though ours is there locally", [versions[2], versions[1]], "T003 Index / - [ ] T002 Escape"],
  ])("are both kept, where the default branch has %s", (_, texts, result) => {
    expect(merged("spec-kit", versions, { readDefaultBranch: () => texts.map(text) })).toMatchObject({
      clean: true,
      text: text(`${base} / - [ ] ${result}`),
      warnings: [
        expect.stringMatching(/^T002 is "T002 Index" in ours and "T002 Escape" in theirs\. Both are kept/),
      ],
    });
  });

  test("keep their own dependents", () => {
    const ours = `- [ ] T001 Model (depends on T002) / ${index} / - [ ] T003 Tune (depends on T002)`;
    const theirs = `- [ ] T001 Model (depends on T002) / ${escaping} / - [ ] T003 Audit (depends on T002)`;
    expect(merged("spec-kit", [base, ours, theirs]).text).toBe(
      text(
        `${ours.replace("T002)", "T002, T004)")} / - [ ] T004 Escape / - [ ] T005 Audit (depends on T004)`,
      ),
    );
  });

  test.each([[" /   "], [" / "]])("take their subtasks along, after %j", (gap) => {
    const group = (n, title, ...names) =>
      [`- [ ] ${n}. ${title}`, ...names.map((name, at) => `- [ ] ${n}.${at + 1} ${name}`)].join(gap);
    const [old, ours] = [group(1, "Login"), `${group(1, "Login")} / ${group(2, "Search", "Test")}`];
    expect(merged("kiro", [old, ours, `${old} / ${group(2, "Billing", "Test", "Ship")}`])).toMatchObject({
      clean: true,
      text: text(`${ours} / ${group(3, "Billing", "Test", "Ship")}`),
    });
  });

  const KIRO = ["- [ ] 1.1 Model", "- [ ] 1.1 Model / - [ ] 1.2 Index", "- [ ] 1.1 Model / - [ ] 1.2 Escape"];
  const withText = ([old, ours, theirs], more) => [old, ours, `${theirs} / ${more}`];

  test.each([
    ["prose", "spec-kit", withText(versions, "¶ / Do T002 first.")],
    ["a note", "spec-kit", withText(versions, "  - T002 is urgent")],
    ["another task's words", "spec-kit", withText(versions, "- [ ] T003 Review T002")],
    ["prose, in an outline", "kiro", withText(KIRO, "¶ / Start with 1.2.")],
    ["waves", "kiro", withText(KIRO, '¶ / ```json / {"waves":[{"id":0,"tasks":["1.1","1.2"]}]} / ```')],
  ])("conflict if the label is named in %s", (_, dialect, texts) => {
    const result = merged(dialect, texts);
    expect(result.conflicts).toMatchObject([
      { kind: "field", message: expect.stringContaining("Other text") },
    ]);
    expect(resolved(result.text, "ours")).toMatch(/2 Index\n.*[34] Escape/);
    expect(resolved(result.text, "theirs")).toMatch(/[34] Index\n.*2 Escape/);
  });

  test("do not conflict over a requirement with that number", () => {
    expect(merged("kiro", withText(KIRO, "  - _Requirements: 1.1, 1.2_")).text).toContain("1.3 Escape\n");
  });

  test("are not doubled if one was relabelled by an earlier merge", () => {
    const ours = `${versions[1]} / - [ ] T003 Escape`;
    expectClean("spec-kit", base, ours, versions[2], ours);
  });
});

test("a new task conflicts with one that was renumbered to its label, and either half keeps both", () => {
  const base = "- [ ] 1.1 Table / - [ ] 1.2 Index";
  const result = merged("openspec", [
    base,
    "- [ ] 1.1 Table / - [ ] 1.2 Seed / - [ ] 1.3 Index",
    `${base} / - [ ] 1.3 View`,
  ]);
  expect(resolved(result.text, "ours")).toMatch(/1\.3 Index\n.*1\.4 View/);
  expect(resolved(result.text, "theirs")).toMatch(/1\.4 Index\n.*1\.3 View/);
});

test("a new subtask with no indent stays with its renumbered parent", () => {
  const base = "- [ ] 1. Login / - [ ] 1.1 Form";
  const renumbered = "- [ ] 1. Billing / - [ ] 1.1 Plans / - [ ] 1.2 Tax / - [ ] 2. Login / - [ ] 2.1 Form";
  expectClean("kiro", base, renumbered, `${base} / - [x] 1.2 Test`, `${renumbered} / - [x] 2.2 Test`);
});

test("a new subtask with no indent conflicts with its parent's delete", () => {
  const base = "- [ ] 1. Login / - [ ] 2. Billing";
  const result = merged("kiro", [
    base,
    "- [ ] 1. Billing",
    "- [ ] 1. Login / - [ ] 1.1 Form / - [ ] 2. Billing",
  ]);
  expect(resolved(result.text, "ours")).toBe(text("- [ ] 1. Billing"));
  expect(resolved(result.text, "theirs")).toMatch(/1\. Login\n.*1\.1 Form\n.*3\. Billing/);
});
