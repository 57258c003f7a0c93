// Texts that could be read in two ways. The merge follows what they show, and conflicts where they show nothing.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { disputes, merges, resolved, text } from "./support.js";

/** A spec-kit plan, numbered from the top. A `+` in front ticks a task. */
const plan = (...tasks) =>
  tasks
    .map((task, at) => `- [${task[0] === "+" ? "x" : " "}] T00${at + 1} ${task.replace("+", "")}`)
    .join(" / ");
const merged = (dialect, ...versions) => merge(...versions.map(text), { dialect });

describe.each([
  ["with labels", plan],
  ["without labels", (...tasks) => plan(...tasks).replace(/T00\d /g, "")],
])("twins in one list, %s", (_, list) => {
  merges(
    "go by their neighbours",
    list("Login", "Run"),
    list("+Login", "+Run"),
    list("Billing", "Run", "Login", "Run"),
    list("Billing", "Run", "+Login", "+Run"),
  );
  merges(
    "keep their ticks when a block is added below",
    list("Login", "Run", "Ship"),
    list("Login", "+Run", "Ship"),
    list("Login", "Run", "Billing", "Run", "Ship"),
    list("Login", "+Run", "Billing", "Run", "Ship"),
  );

  const base = list("Login", "Run", "Billing", "Run");
  test.each([
    ["its block is deleted", ["Billing", "Run"]],
    ["the blocks change places", ["Billing", "Run", "Login", "Run"]],
    ["its block is deleted and another is added", ["Billing", "Run", "Search", "Run"]],
  ])("conflict with a tick when %s", (_, tasks) => {
    const result = merged(undefined, base, list("Login", "+Run", "Billing", "Run"), list(...tasks));
    expect(result.clean).toBe(false);
    expect(resolved(result.text, "theirs")).toBe(text(list(...tasks)));
  });

  test("conflict when a ticked one and an open one stand where one stood", () => {
    expect(merged(undefined, list("Run"), list("+Run", "Run"), `${list("Run")} /   - slow`).clean).toBe(
      false,
    );
  });
});

merges(
  "twins whose labels all shift keep their order",
  plan("Run", "Run"),
  plan("Run", "+Run"),
  "- [ ] T002 Run / - [ ] T003 Run",
  "- [ ] T002 Run / - [x] T003 Run",
);

describe.each([
  ["a note", (topic) => ` /   - Validates ${topic}`],
  ["a second line", (topic) => ` /   for ${topic}`],
  ["a date", (topic) => ` 📅 2027-03-0${topic.length}`],
])("the twin that is left over, with %s,", (_, detail) => {
  const twins = (...topics) => topics.map((topic) => `- [ ] Test${detail(topic)}`).join(" / ");
  const tick = (list) => list.replace("[ ]", "[x]");
  const base = twins("login", "billing");

  test("is doubtful if it has neither its turn nor its content", () => {
    const result = merged(undefined, base, twins("billing", "search"), tick(base));
    expect(result.clean).toBe(false);
    expect(resolved(result.text, "ours")).toBe(text(twins("billing", "search")));
  });
  merges(
    "is sure if it kept its content",
    base,
    tick(base),
    twins("billing", "login"),
    `${twins("billing")} / ${tick(twins("login"))}`,
  );
});

describe("a new subtask follows the number of", () => {
  test.each([
    ["its parent", "kiro", (n, title) => `- [ ] ${n}. ${title}`, "  "],
    ["its heading", "openspec", (n, title) => `## ${n}. ${title}`, ""],
  ])("%s", (_, dialect, over, indent) => {
    const group = (n, title, ...names) =>
      [over(n, title), ...names.map((name, at) => `${indent}- [ ] ${n}.${at + 1} ${name}`)].join(" / ");
    for (const setup of [group(1, "Setup", "Init"), group(1, "Setup", "Init", "Lint")]) {
      const sides = [group(1, "Login", "Form", "Logout"), `${setup} / ${group(2, "Login", "Form")}`];
      for (const order of [sides, sides.toReversed()]) {
        expect(merged(dialect, group(1, "Login", "Form"), ...order)).toMatchObject({
          clean: true,
          text: text(`${setup} / ${group(2, "Login", "Form", "Logout")}`),
          warnings: [expect.stringContaining("is now 2.2")],
        });
      }
    }
  });
});

test("a rebase keeps a dependency on a task that it has relabelled", () => {
  const result = merged(
    "spec-kit",
    plan("Alpha", "Topic"),
    plan("Alpha", "Main", "Topic"),
    plan("Alpha", "Topic", "After (depends on T002)"),
  );
  expect(result.conflicts.map(({ kind }) => kind)).not.toContain("cycle");
  expect(resolved(result.text, "theirs")).toMatch(/T004 Topic\n.*T003 After \(depends on T004\)/);
});

describe("a task that both sides added under two labels", () => {
  const [base, picked] = [plan("Alpha"), plan("Alpha", "Main", "Topic")];
  merges("is one task", base, picked, plan("Alpha", "Topic"), picked);

  test("keeps its dependents", () => {
    const result = merged("spec-kit", base, picked, plan("Alpha", "Topic", "After (depends on T002)"));
    expect(result).toMatchObject({
      clean: true,
      text: text(plan("Alpha", "Main", "Topic", "After (depends on T003)")),
    });
  });

  test.each([
    ["one side ticked it", plan("Alpha", "+Topic")],
    ["prose names the label that it would lose", `${plan("Alpha", "Topic")} / ¶ / Do T002 first.`],
  ])("conflicts if %s, and each half has it once", (_, branch) => {
    const result = merged("spec-kit", base, picked, branch);
    expect(result.clean).toBe(false);
    for (const side of ["ours", "theirs"])
      expect(
        resolved(result.text, side)
          .match(/Topic|Main/g)
          .sort(),
      ).toEqual(["Main", "Topic"]);
  });
});

describe("new words conflict with", () => {
  for (const indent of ["  ", ""]) {
    const group = (topic) => `- [ ] 1. Build ${topic} API / ${indent}- [ ] 1.1 Routes`;
    const added = `${group("login")} / ${indent}- [ ] 1.2 Hash passwords`;
    disputes(`a new subtask, indented by "${indent}"`, "field", group("login"), group("billing"), added);
  }

  test("a new dependency", () => {
    const [base, reworded] = [plan("Create User model"), plan("Create Order model")];
    const added = plan("Create User model", "Seed users (depends on T001)");
    expect(merged("spec-kit", base, reworded, added).conflicts).toMatchObject([{ kind: "field" }]);
  });

  merges(
    "no dependency that was only renumbered",
    plan("User model", "Seed (depends on T001)"),
    plan("User models", "Seed (depends on T001)"),
    plan("Keys", "User model", "Seed (depends on T002)"),
    plan("Keys", "User models", "Seed (depends on T002)"),
  );
});

describe("the same words elsewhere", () => {
  test("are no sure move if their section has gone with its other tasks", () => {
    const base = "## Login / - [ ] Form / - [ ] Test / ## Billing / - [ ] Plans";
    const ours = "## Billing / - [ ] Plans / - [ ] Test";
    const result = merged(undefined, base, ours, base.replace("[ ] Test", "[x] Test"));
    expect(result.clean).toBe(false);
    expect(resolved(result.text, "ours")).toBe(text(ours));
  });
  merges(
    "are a move if only the heading has gone",
    "## Now / - [ ] Plans / ## Later / - [ ] Form / - [ ] Test",
    "## Now / - [ ] Plans / - [ ] Form / - [ ] Test",
    "## Now / - [ ] Plans / ## Later / - [ ] Form / - [x] Test",
    "## Now / - [ ] Plans / - [ ] Form / - [x] Test",
  );
  disputes(
    "are no sure move for having one priority",
    "field",
    "- [ ] A /   - [ ] Test ⏫ / - [ ] B",
    "- [ ] A /   - [x] Test ⏫ / - [ ] B",
    "- [ ] A / - [ ] B /   - [ ] Test ⏫",
  );
});

test("a warning names the deleted task that a dependency meant", () => {
  const base = plan("Docs", "Schema", "Deploy");
  const sides = [plan("Schema", "Deploy (depends on T001)"), "- [ ] T001 Docs / - [ ] T003 Deploy"];
  for (const order of [sides, sides.toReversed()])
    expect(merged("spec-kit", base, ...order).warnings).toEqual([expect.stringMatching(/on "T002 Schema"/)]);
});

disputes(
  "a new bullet does not pass to a bullet that overwrote its parent",
  "field",
  "- Buy milk / - [ ] P",
  "- Buy milk /   - oat / - [ ] P",
  "- Call Bob / - [ ] P",
);

test("a tick on a task that both sides added conflicts if each added other tasks too, and only then", () => {
  const base = plan("Model");
  const ticked = plan("Model", "Build login", "+Run tests", "Ship");
  expect(merged("spec-kit", base, ticked, plan("Model", "Build billing", "Run tests", "Ship")).clean).toBe(
    false,
  );
  const shorter = plan("Model", "Build login", "Run tests", "Ship").replace("- [ ] T002 Build login / ", "");
  expect(merged("spec-kit", base, ticked, shorter)).toMatchObject({ clean: true, text: text(ticked) });
});

test("a tick on a task that both sides added conflicts also further down from different new tasks", () => {
  const ticked = plan("Model", "+Build login", "+Write docs", "+Run tests");
  const open = plan("Model", "+Build billing", "+Write docs", "Run tests");
  expect(merged("spec-kit", plan("Model"), ticked, open).clean).toBe(false);
});

test.each([
  [
    "in the section above",
    (box, work) => `- [${box}] T002 Build ${work}\n\n## Polish\n\n- [${box}] T003 Run tests\n`,
  ],
  ["subtasks", (box, work) => `- [${box}] T002 Build\n  - [${box}] The ${work}\n- [${box}] T003 Run tests\n`],
  ["notes", (box, work) => `- [${box}] T002 Build\n  - the ${work}\n- [${box}] T003 Run tests\n`],
])("and also if the different new work is %s", (_where, added) => {
  const base = "## Setup\n\n- [ ] T001 Model\n";
  const [ours, theirs] = [base + added("x", "login"), base + added(" ", "billing")];
  expect(merge(base, ours, theirs, { dialect: "spec-kit" }).clean).toBe(false);
});

test("a tick on a step conflicts with new words for its Task heading, even in a plan with no other", () => {
  const plan = (title, box) => `### Task 1: ${title}\n\n- [${box}] Write the test\n- [ ] Commit\n`;
  expect(merge(plan("Form", " "), plan("Invoice", " "), plan("Form", "x")).clean).toBe(false);
});

test("a tick conflicts with the loss of its twin, if another stands under a new task elsewhere", () => {
  const steps = (...topics) => plan(...topics.flatMap((topic) => [`Build ${topic}`, "Run tests"]));
  const base = steps("login", "billing", "search", "export");
  const ours = base.replace("[ ] T004", "[x] T004");
  expect(merged("spec-kit", base, ours, steps("search", "export", "audit", "login")).clean).toBe(false);
});

test("a deleted twin stays deleted when its section is renamed and moved", () => {
  const search = (task) => `## Search / - [ ] ${task}`;
  const exports = (title, more) => `## ${title} / - [ ] Check the endpoint${more}`;
  const twin = " / - [ ] Add logging";
  const { text } = merged(
    undefined,
    `${search("Add logging")} / ${exports("Export", twin)}`,
    `${exports("Export for admins", twin)} / ${search("Update the model")}`,
    `${search("Add logging")} / ${exports("Export", "")}`,
  );
  expect(text).toMatch(/^<<<<<<<|^(?!.*Add logging)/s);
});
