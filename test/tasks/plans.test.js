// Labels and order in the plans of spec-kit, Kiro, OpenSpec and superpowers.
import { describe, expect, test } from "vitest";
import { parse, selectTasks, whyBlocked } from "../../src/index.ts";
import { dialectOfPath } from "../../src/tasks/dialects/index.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { text } from "../support/short-text.js";

const open = (dialect, short) =>
  parse(text(short), { dialect, today: "2027-03-01", createId: () => "New001" });
const names = (tasks) => tasks.map((task) => task.label ?? task.description);
const ready = (doc) => selectTasks(doc, { ready: true });

/** What is ready at each turn, if all that is ready is finished at once. */
function turns(doc) {
  const tasks = ready(doc);
  const finish = tasks.map(({ id }) => ({ type: "edit", id, fields: { status: "done" } }));
  return tasks.length === 0 ? [] : [names(tasks).join(" "), ...turns(doc.apply(finish).document)];
}

test.each([
  ["specs/001-login/tasks.md", "spec-kit"],
  ["C:\\app\\specs\\20270104-101500-login\\tasks.md", "spec-kit"],
  ["specs/001-login/checklists/tasks.md", undefined],
  ["myspecs/001-login/tasks.md", undefined],
  [".kiro/specs/login/tasks.md", "kiro"],
  ["/app/openspec/changes/login/tasks.md", "openspec"],
  ["docs/superpowers/plans/login.md", "superpowers"],
  ["docs/plans/2027-01-04-login.md", "superpowers"],
  ["docs/plans/roadmap.md", undefined],
])("%s is a plan of %s", (path, dialect) => expect(dialectOfPath(path)).toBe(dialect));

describe("a label", () => {
  test.each([
    ["T004 Add", "T004", "T004"],
    ["T007.1 Add", "T007.1", "T007.1"],
    ["T007a: Add", "T007a", "T007a"],
    ["**T004** Add", "T004", "T004"],
    ["**T004:** Add", "T004", "T004"],
    ["[T004] Add", "T004", "T004"],
    ["**2.1 Add it**", "2.1", "2.1"],
    ["2.1. add", "2.1", "2.1"],
    ["1.2.3 Add", "1.2.3", "1.2.3"],
    ["3. Add", "3", "3"],
    ["**3.** Add", "3", "3"],
    ["2.1 追加", "2.1", "2.1"],
    ["1.5 kg of flour", undefined, "1.5"],
    ["1.5 L of milk", undefined, "1.5"],
    ["2.5 dozen eggs", undefined, "2.5"],
    ["3 eggs", undefined, undefined],
    ["T4 ticket", undefined, undefined],
    ["T0042x9", undefined, undefined],
    ["2027.01.05 Meet", undefined, undefined],
    ["10:30 Meet", undefined, undefined],
  ])("of %j is %s by hand and %s in a plan", (description, byHand, inPlan) => {
    expect(open("pi", `- [ ] ${description}`).tasks[0]).toMatchObject({ label: byHand, description });
    expect(open("openspec", `- [ ] ${description}`).tasks[0].label).toBe(inPlan);
  });

  test("before a lower-case word counts by hand where it continues an outline", () => {
    const doc = open("pi", "- [ ] 1. bake / - [ ] 1.1 mix / - [ ] 1.2 knead / - [ ] 1.5 kg of flour");
    expect(doc.tasks.map(({ label, depth }) => [label, depth])).toEqual([
      ["1", 0],
      ["1.1", 1],
      ["1.2", 1],
      [undefined, 0],
    ]);
  });

  test.each([
    "- [ ] 2. Write the docs / - [ ] Buy bread / - [ ] 2.4 Router",
    "- [ ] 2. Write the docs / ¶ / Later: / ¶ / - [ ] 2.4 Router",
    "- [ ] 2. Write the docs / - [ ] 2.4 GHz router",
    "- [ ] 2. Write the docs / - [ ] 2.0 Release",
    "- [ ] 1. Call / - [ ] 1.5 pounds beef",
  ])("makes no subtask of another number in the hand-written %j", (short) => {
    expect(open("pi", short).tasks[0].children).toEqual([]);
  });

  test("names its task, and so does the handle", () => {
    const doc = open("kiro", "- [ ] 2. Routes / - [ ] T001 Model / - [ ] 3. Page (ID: `p`)");
    const [routes, model, page] = doc.tasks;
    expect(["2", "2.", routes.id, "t001", "3"].map((name) => doc.get(name))).toEqual([
      routes,
      routes,
      routes,
      model,
      page,
    ]);
    expect(doc.tasks.map(({ name }) => name)).toEqual(["2", "T001", "p"]);
    expect(routes.id).toBe(parse("- [ ] 2. Routes").tasks[0].id);
  });

  test("that two tasks have names neither, and in a plan is a message", () => {
    const short = "- [ ] 1.1 A / - [ ] **1.1** B";
    const doc = open("openspec", short);
    expect(() => doc.edit("1.1", { status: "done" })).toThrow(/label 1.1 is on 2 tasks/);
    expect(doc.tasks.map(({ name }) => name)).toEqual(doc.tasks.map(({ id }) => id));
    expect(doc.messages).toMatchObject([{ ruleId: "duplicate-label", line: 2, column: 9 }]);
    expect(open("pi", short).messages).toEqual([]);
  });
});

describe("a dependency phrase", () => {
  test.each([
    ["T009 A (depends on T005, T006)", "T005 T006"],
    ["T009 A (Depends on: T005 and T006) in a.py", "T005 T006"],
    ["T009 A (depends on T005-T007, and T001)", "T005 T006 T007 T001"],
    ["T009 A (depends on T005; see the notes) ⛔ a", "T005 a"],
    ["2.1 A (depends on tasks 1.1, 3)", "1.1 3"],
    ["T009 A (depends on T001 for the schema and seeds, T002 for the API)", "T001 T002"],
    ["T009 A (depends on T001 (schema) and **T004**; T005 + T006/T007.)", "T001 T004 T005 T006 T007"],
    ["T009 A (in src/a.py, depends on T001 to T003)", "T001 T002 T003"],
    ["T009 A (depends on T001, parallel with T002 and T003)", "T001"],
    ["2.1 A (depends on 1.1; see page 2, 3)", "1.1"],
    ["2.1 A (depends on 2 things)", ""],
    ["Upgrade (depends on 3.11)", ""],
    ["T009 A (depends on the weather)", ""],
    ["T009 Write `(depends on T005)`", ""],
  ])("in %j names %j", (description, labels) => {
    expect(open("spec-kit", `- [ ] ${description}`).tasks[0].dependsOn.join(" ")).toBe(labels);
  });

  test.each([
    ["depends on T001 for the schema, T002 for the API", ["T002"], "(depends on T002 for the API)"],
    ["depends on T001; see the notes", [], "(see the notes)"],
    ["depends on T001; see the notes", ["T002"], "(depends on T002; see the notes)"],
    ["depends on T001 and the review", [], "(depends on the review)"],
    ["depends on T001, if it passes, T002", ["T002"], "(depends on T002, if it passes)"],
    ["in a.py, depends on T001", [], "(in a.py)"],
  ])("(%s) keeps its remarks when it comes to name %j", (phrase, dependsOn, after) => {
    const doc = open("spec-kit", `- [ ] T001 A / - [ ] T002 B / - [ ] T003 C (${phrase})`);
    expect(doc.edit("T003", { dependsOn }).task).toMatchObject({ description: `T003 C ${after}`, dependsOn });
  });

  test("cannot close a circle, whether it is set or typed", () => {
    const doc = open("spec-kit", "- [ ] T001 A / - [ ] T002 B (depends on T001)");
    expect(() => doc.edit("T001", { dependsOn: ["T002"] })).toThrow(/circular dependency: T001 "A" → T002/);
    expect(() => doc.edit("T001", { description: "A (depends on T002)" })).toThrow(/circular/);
  });

  test("that names no task is a message at the phrase", () => {
    const [{ ruleId, place }] = open("spec-kit", "- [ ] T002 B (depends on T001)").messages;
    expect([ruleId, place.start.column, place.end.column]).toEqual(["unknown-dependency", 14, 31]);
  });
});

describe("the order", () => {
  const waves = (json) => ` / ¶ / \`\`\`json / ${json} / \`\`\``;

  test.each([
    [
      "a run of [P] is ready together",
      "spec-kit",
      "- [ ] T001 A / - [ ] T002 [P] B / - [ ] T003 [P] C / - [ ] T004 D / - [ ] T005 [P] E",
      "T001, T002 T003, T004, T005",
    ],
    [
      "a run ends with its phase, and not with a subsection",
      "spec-kit",
      "## Phase 1 / ### Tests / - [ ] T001 [P] A / ### Code / - [ ] T002 [P] B / ## Phase 2 / - [ ] T003 [P] C",
      "T001 T002, T003",
    ],
    [
      "stories go side by side, and polish is last",
      "spec-kit",
      "# Tasks / ## Phase 1: Setup / - [ ] T001 A / ## Phase 2: User Story 1 / - [ ] T002 B / - [ ] T003 C / ## Phase 3: User Story 2 / - [ ] T004 D / ## Final Phase / - [ ] T005 E",
      "T001, T002 T004, T003, T005",
    ],
    [
      "a phase whose title only speaks of stories is none",
      "spec-kit",
      "# Tasks / ## Phase 1: Core (before any user story) / - [ ] T001 A / ## Phase 2: Base (blocks User Story 1 and 2) / - [ ] T002 B / ## Phase 3: Login (US1) / - [ ] T003 C / ## Phase 4: Tests for User Story 2 / - [ ] T004 D / ## Phase 5: Polish US1 and US2 / - [ ] T005 E",
      "T001, T002, T003 T004, T005",
    ],
    [
      "a marker counts in bold and as code",
      "spec-kit",
      "- [ ] T001 **[P]** A / - [ ] **T002 [P] [US2]** B / - [ ] T003 `[P]` C / - [ ] T004 D",
      "T001 T002 T003, T004",
    ],
    [
      "numbers that start again go in file order",
      "kiro",
      "## One / - [ ] 1. A / - [ ] 2. B / ## Two / - [ ] 1. C / - [ ] 2. D",
      "1, 2, 1, 2",
    ],
    [
      "a story is known by its markers, and its own phases go in turn",
      "spec-kit",
      "# 计划 / ## 一 / - [ ] T001 [US1] A / ## 二 / - [ ] T002 [US2] B / ## 三 / - [ ] T003 [US1] C / ## 四 / - [ ] T004 D",
      "T001 T002, T003, T004",
    ],
    [
      "a box with no label holds nothing back",
      "spec-kit",
      "- [ ] Read / - [ ] T001 [P] A / - [ ] Check / - [ ] T002 [P] B",
      "Read T001 T002, Check",
    ],
    [
      "nor does a blank or struck task",
      "spec-kit",
      "- [ ] T001 [P] / - [ ] T002 [US1] ~~B~~ / - [ ] ~~T003 C~~ / - [-] T004 D / - [ ] T005 E",
      "T005",
    ],
    ["T007.1 follows T007", "spec-kit", "- [ ] T007 A / - [ ] T007.1 B / - [ ] T008 C", "T007, T007.1, T008"],
    [
      "a finished task does not let a later one jump the queue",
      "openspec",
      "- [ ] 1.1 A / - [x] 1.2 B / - [ ] 1.3 C",
      "1.1, 1.3",
    ],
    ["a task in progress or failed holds", "openspec", "- [!] 1.1 A / - [ ] 1.2 B", ""],
    [
      "a written dependency beats the order",
      "spec-kit",
      "- [ ] T001 A (depends on T003) / - [ ] T002 B / - [ ] T003 C (depends on T004) / - [ ] T004 D",
      "T004, T003, T001, T002",
    ],
    [
      "but lets nothing go early without need",
      "spec-kit",
      "## User Story 1 / - [ ] T001 A (depends on T003) / ## User Story 2 / - [ ] T002 B / - [ ] T003 C",
      "T002, T003, T001",
    ],
    [
      "also across two stories",
      "spec-kit",
      "## User Story 1 / - [ ] T001 A (depends on T004) / - [ ] T002 B / ## User Story 2 / - [ ] T003 C (depends on T002) / - [ ] T004 D",
      expect.stringMatching(/^(?:T00\d,? ?){4}$/),
    ],
    [
      "and for a dependency with subtasks",
      "kiro",
      "- [ ] 1. A (depends on 2) / - [ ] 2. B /   - [ ] 2.1 C /   - [ ] 2.2 D",
      "2.1, 2.2, 1",
    ],
    [
      "numbers beat position",
      "kiro",
      "- [ ] 10. A / - [ ] 2. B /   - [ ] 2.10 C /   - [ ] 2.9 D",
      "2.9, 2.10, 10",
    ],
    [
      "an optional task is last, holds nothing and outlives its parent",
      "kiro",
      "- [x] 1. A /   - [ ]* 1.1 B / - [ ] 2. C /   - [ ]* 2.1 D / - [ ] 3. E",
      "2 1.1 2.1, 3",
    ],
    ["but not a cancelled one", "kiro", "- [-] 1. A ❌ 2027-01-01 /   - [ ]* 1.1 B", ""],
    [
      "so does a task that was left under a done parent",
      "kiro",
      "- [x] 1. A /   - a note /   - [ ] 1.1 B / - [ ] 2. C",
      "2 1.1",
    ],
    ["unless that only groups its subtasks", "kiro", "- [x] 1. A /   - [ ] 1.1 B / - [ ] 2. C", "1.1, 2"],
    [
      "waves go in turn, and a checkpoint waits for what is above it",
      "kiro",
      `- [ ] 1. A /   - [ ] 1.1 B /   - [ ] 1.2 C / - [ ] 2. Checkpoint / - [ ] 3. D /   - [ ] 3.1 E${waves('{"waves":[{"wave":2,"tasks":["1.2"]},{"wave":1,"tasks":["1.1","3.1"]}]}')}`,
      "1.1 3.1, 1.2, 2",
    ],
    [
      "a wave of parents holds their subtasks",
      "kiro",
      `- [ ] 1. A /   - [ ] 1.1 B / - [ ] 2. C /   - [ ] 2.1 D${waves('{"waves":[{"tasks":[2]},{"tasks":["1."]}]}')}`,
      "2.1, 1.1",
    ],
    [
      "steps go one at a time",
      "superpowers",
      "### Task 1 / - [ ] A / - [ ] B / ### Task 2 / - [ ] C",
      "A, B, C",
    ],
    [
      "a hand-written list has none",
      "pi",
      "- [ ] T001 A / - [ ] T002 B / - [ ] T003 C (depends on T001)",
      "T001 T002, T003",
    ],
  ])("%s", (_, dialect, short, expected) => {
    expect(turns(open(dialect, short)).join(", ")).toEqual(expected);
  });

  test("waves that cannot be read are a message, and the numbers hold", () => {
    const doc = open("kiro", `- [ ] 1. A / - [ ] 2. B${waves('{"waves":[{"tasks":["1","2"],}]}')}`);
    expect([turns(doc), doc.messages]).toMatchObject([["1", "2"], [{ ruleId: "unknown-order", line: 4 }]]);
  });

  test("gives its reason, refuses no edit, and says whose turn has come", () => {
    const doc = open("spec-kit", "- [ ] T001 A / - [ ] T002 B / - [ ] T003 C (depends on T001)");
    const [a, b, c] = doc.tasks;
    expect(whyBlocked(doc, c)).toEqual({ dependencies: [a], after: b });
    expect(selectTasks(doc, { blocked: true })).toEqual([b, c]);
    expect(doc.edit("T002", { status: "done" })).toMatchObject({ warnings: [], unblocked: [] });
    expect(names(doc.edit("T001", { status: "done" }).unblocked)).toEqual(["T002"]);
  });

  test("an optional task is no unfinished subtask", () => {
    const { document, warnings } = open("kiro", "- [ ] 1. A /   - [ ]* 1.1 B").edit("1", { status: "done" });
    expect([warnings, document.messages, document.tasks.map(({ optional }) => optional)]).toEqual([
      [],
      [],
      [false, true],
    ]);
  });
});

describe("as models and formatters write plans", () => {
  test.each([
    ["[ ]\\* 1.2 B", "[x]\\* 1.2 New"],
    ["[ ] 1.2* B", "[x] 1.2* New"],
    ["[ ] 1.2\\* b", "[x] 1.2\\* New"],
    ["[ ] **1.2*** B", "[x] **1.2*** New"],
  ])("%s is optional, stays so, and passes its star to no new task", (starred, edited) => {
    const plan = (line) => `- [ ] 1. Group /   - [ ] 1.1 A /   - ${line}`;
    const doc = open("kiro", `${plan(starred)} / - [ ] 2. C`);
    expect(doc.get("1.2").optional).toBe(true);
    expect(names(ready(doc.edit("1.1", { status: "done" }).document))).toEqual(["2", "1.2"]);
    const { document } = doc.edit("1.2", { status: "done", description: "New" });
    expect(document.add({ description: "D" }, { parent: "1" }).document.source).toBe(
      text(`${plan(edited)} /   - [ ] 1.3 D / - [ ] 2. C`),
    );
  });

  test("a star after an amount makes nothing optional", () => {
    expect(open("pi", "- [ ] 2.5* faster builds").tasks).toMatchObject([
      { label: undefined, optional: false },
    ]);
  });

  test.each([
    ["[P][US1]", ["T001 T002"]],
    ["[US1][P]", ["T001 T002"]],
    ["[Setup] [P]", ["T001 T002"]],
    ["[P1] [US1] [P] [Backend]", ["T001 T002"]],
    ["[P1]", ["T001", "T002"]],
    ["[P](a.md)", ["T001", "T002"]],
    ["Explain [P]", ["T001", "T002"]],
  ])("two tasks with %s take the turns %j", (markers, expected) => {
    expect(turns(open("spec-kit", `- [ ] T001 ${markers} A / - [ ] T002 ${markers} B`))).toEqual(expected);
  });

  test("a rename keeps such markers", () => {
    const doc = open("spec-kit", "- [ ] T001 [Setup] [P][US1] A / - [ ] T002 [P][Backend] B");
    expect(["T001", "T002"].map((name) => doc.edit(name, { description: "New" }).task.description)).toEqual([
      "T001 [Setup] [P][US1] New",
      "T002 [P] New",
    ]);
  });

  test.each(["\n", "\r\n", "\r"])("waves are read with the line ending %j", (ending) => {
    const source = text('- [ ] 1. A / - [ ] 2. B / ¶ / ```json / {"waves":[{"tasks":["1","2"]}]} / ```');
    expect(turns(parse(source.replaceAll("\n", ending), { dialect: "kiro" }))).toEqual(["1 2"]);
  });
});

describe("an edit", () => {
  const add = (description, place, fields) => (doc) => doc.add({ description, ...fields }, place);
  const set = (id, fields) => (doc) => doc.edit(id, fields);
  const move = (id, place) => (doc) => doc.move(id, place);
  const step = (words, act) => (doc) =>
    act(doc, ...words.map((word) => doc.tasks.find(({ description }) => description === word).id));
  const FLAT = "- [ ] 1. A / - [ ] 1.1 B /   - note / - [ ] 2. C / - [ ] 2.1 D";
  const STEPS =
    "### Task 1 / ¶ / - [ ] A / ¶ / ```sh / a / ``` / ¶ / - [ ] B / ¶ / Run b. / ¶ / --- / ¶ / ### Task 2";

  test.each([
    [
      "takes the next serial label",
      "spec-kit",
      "- [ ] T0009a A / - [ ] T0003 B",
      add("2.0 release"),
      "- [ ] T0009a A / - [ ] T0003 B / - [ ] T0010 2.0 release",
    ],
    [
      "starts the labels",
      "spec-kit",
      "# Tasks",
      add("A", {}, { status: "done" }),
      "# Tasks / ¶ / - [X] T001 A",
    ],
    [
      "copies a bold label",
      "spec-kit",
      "- [ ] **T001**: A",
      add("B"),
      "- [ ] **T001**: A / - [ ] **T002**: B",
    ],
    [
      "keeps a free label that is typed",
      "spec-kit",
      "- [ ] T001 A",
      add("T001a B"),
      "- [ ] T001 A / - [ ] T001a B",
    ],
    [
      "labels an outline and links it by phrases",
      "spec-kit",
      "- [ ] T001 A",
      add(undefined, {}, { outline: "- [P] B 🆔 b\n- C ⛔ b,T001" }),
      "- [ ] T001 A / - [ ] T002 [P] B / - [ ] T003 C (depends on T002, T001)",
    ],
    [
      "numbers an outline",
      "kiro",
      "- [ ] 1. A",
      add("B", {}, { outline: "- C\n- [ ]* D" }),
      "- [ ] 1. A / - [ ] 2. B /   - [ ] 2.1 C /   - [ ]* 2.2 D",
    ],
    [
      "numbers a subtask",
      "kiro",
      "- [ ] 1. A /   - [ ] 1.1 B / - [ ] 2. C",
      add("D", { before: "1.1" }),
      "- [ ] 1. A /   - [ ] 1.2 D /   - [ ] 1.1 B / - [ ] 2. C",
    ],
    [
      "numbers by an empty section",
      "openspec",
      "## 1. A / ¶ / - [ ] 1.1 B / ¶ / ## 2. C",
      add("D", { section: "C" }),
      "## 1. A / ¶ / - [ ] 1.1 B / ¶ / ## 2. C / ¶ / - [ ] 2.1 D",
    ],
    [
      "numbers a new section",
      "openspec",
      "## 1. A / ¶ / - [ ] 1.1 B",
      add("D", { section: "Docs" }),
      "## 1. A / ¶ / - [ ] 1.1 B / ¶ / ## 2. Docs / ¶ / - [ ] 2.1 D",
    ],
    [
      "numbers by its neighbour",
      "openspec",
      "- [ ] 1.1 A / - [ ] 2.1 B",
      add("C", { after: "1.1" }),
      "- [ ] 1.1 A / - [ ] 1.2 C / - [ ] 2.1 B",
    ],
    [
      "adds a flat subtask",
      "kiro",
      FLAT,
      add("E", { parent: "1" }),
      FLAT.replace("note", "note / - [ ] 1.2 E"),
    ],
    [
      "adds after a flat family",
      "kiro",
      FLAT,
      add("E", { after: "1" }),
      FLAT.replace("note", "note / - [ ] 3. E"),
    ],
    [
      "nests a subtask that gets no label",
      "pi",
      FLAT,
      add("E", { parent: "2" }, { created: null }),
      FLAT.replace("C", "C /   - [ ] E (ID: `New001`)"),
    ],
    [
      "moves a flat family",
      "kiro",
      FLAT,
      move("1", { after: "2" }),
      "- [ ] 2. C / - [ ] 2.1 D / - [ ] 1. A / - [ ] 1.1 B /   - note",
    ],
    ["removes a flat family", "kiro", FLAT, (doc) => doc.remove("1"), "- [ ] 2. C / - [ ] 2.1 D"],
    [
      "archives a flat family only when all of it is finished",
      "kiro",
      "- [x] 1. A / - [ ] 1.1 B / - [x] 2. C / - [x] 2.1 D",
      (doc) => doc.archive(),
      "- [x] 1. A / - [ ] 1.1 B / ¶ / ## Archive / ¶ / - [x] 2. C / - [x] 2.1 D",
    ],
    [
      "changes the box alone, also on a line with fields",
      "spec-kit",
      "- [ ] T001 A ➕ 2027-01-01 (ID: `a`)",
      set("T001", { status: "done" }),
      "- [X] T001 A ➕ 2027-01-01 (ID: `a`)",
    ],
    [
      "takes the file's own tick",
      "spec-kit",
      "- [x] T001 A / - [ ] T002 B",
      set("T002", { status: "done" }),
      "- [x] T001 A / - [x] T002 B",
    ],
    [
      "but none that OpenSpec does not count",
      "openspec",
      "- [✓] 1.1 A / - [ ] 1.2 B",
      set("1.2", { status: "done" }),
      "- [✓] 1.1 A / - [x] 1.2 B",
    ],
    [
      "cancels with the box alone",
      "openspec",
      "- [ ] 1.1 A 📅 2027-04-01",
      set("1.1", { status: "cancelled" }),
      "- [-] 1.1 A 📅 2027-04-01",
    ],
    [
      "but in Kiro with a stamp",
      "kiro",
      "- [~]* 1. A",
      set("1", { status: "cancelled" }),
      "- [-]* 1. A ❌ 2027-03-01",
    ],
    [
      "changes a phrase where it stands",
      "spec-kit",
      "- [ ] T001 A / - [ ] T002 B / - [ ] T003 C (depends on T001) in c.py",
      set("T003", { dependsOn: ["T001", "T002"] }),
      "- [ ] T001 A / - [ ] T002 B / - [ ] T003 C (depends on T001, T002) in c.py",
    ],
    [
      "clears a phrase and a ⛔",
      "spec-kit",
      "- [ ] T003 C (depends on T001) in c.py ⛔ a",
      set("T003", { dependsOn: null }),
      "- [ ] T003 C in c.py",
    ],
    [
      "leaves a ⛔ that is there",
      "spec-kit",
      "- [ ] T001 A / - [ ] T003 C ⛔ a",
      set("T003", { dependsOn: ["a", "T001"] }),
      "- [ ] T001 A / - [ ] T003 C (depends on T001) ⛔ a",
    ],
    [
      "takes a removed task out of phrases",
      "spec-kit",
      "- [ ] T002 B / - [ ] T004 D (depends on T001-T003)",
      (doc) => doc.remove("T002"),
      "- [ ] T004 D (depends on T001, T003)",
    ],
    [
      "keeps label, markers and phrase in a rename",
      "spec-kit",
      "- [ ] T002 [P] [US1] B (depends on T001)",
      set("T002", { description: "New" }),
      "- [ ] T002 [P] [US1] New (depends on T001)",
    ],
    [
      "drops the phrase if that is all the rename does",
      "spec-kit",
      "- [ ] T002 B (depends on T001)",
      set("T002", { description: "B" }),
      "- [ ] T002 B",
    ],
    [
      "drops a marker if the label is typed without it",
      "spec-kit",
      "- [ ] T002 [P] B",
      set("T002", { description: "T002 B" }),
      "- [ ] T002 B",
    ],
    [
      "passes over a label that the prose still speaks of",
      "spec-kit",
      "- [ ] T001 A / ¶ / T002 is the risky one.",
      add("B"),
      "- [ ] T001 A / - [ ] T003 B / ¶ / T002 is the risky one.",
    ],
    [
      "or that a wave still lists",
      "kiro",
      '- [ ] 1. A / ¶ / ```json / {"waves":[{"tasks":["1","2"]}]} / ```',
      add("B"),
      '- [ ] 1. A / - [ ] 3. B / ¶ / ```json / {"waves":[{"tasks":["1","2"]}]} / ```',
    ],
    [
      "adds to a phase after its last task, and not before its subsections",
      "spec-kit",
      "## Phase 1 / ### Tests / - [ ] T001 A / ### Code / - [ ] T002 B / ## Phase 2 / - [ ] T003 C",
      add("D", { section: "Phase 1" }),
      "## Phase 1 / ### Tests / - [ ] T001 A / ### Code / - [ ] T002 B / - [ ] T004 D / ## Phase 2 / - [ ] T003 C",
    ],
    [
      "takes dependencies along to a new label",
      "spec-kit",
      "- [ ] T001 A / - [ ] T002 B (depends on T001)",
      set("T001", { description: "T009 A" }),
      "- [ ] T009 A / - [ ] T002 B (depends on T009)",
    ],
    [
      "leaves what follows a rule when it removes a step",
      "superpowers",
      "- [ ] A / ¶ / - [ ] B / ¶ / Run b. / ¶ / --- / ¶ / Plan complete.",
      step(["B"], (doc, b) => doc.remove(b)),
      "- [ ] A / ¶ / --- / ¶ / Plan complete.",
    ],
    [
      "moves a line directly under a step with it",
      "superpowers",
      "- [ ] A / Run: / ```sh / a / ``` / ¶ / - [ ] B",
      step(["A", "B"], (doc, a, b) => doc.move(a, { after: b })),
      "- [ ] B / ¶ / - [ ] A / Run: / ```sh / a / ```",
    ],
    [
      "and removes it with it",
      "superpowers",
      "- [ ] A / ¶ / - [ ] B / Run: / ```sh / b / ```",
      step(["B"], (doc, b) => doc.remove(b)),
      "- [ ] A",
    ],
    ["keeps no label in a hand-written list", "pi", "- [ ] 1. A", set("1", { description: "B" }), "- [ ] B"],
    [
      "gives a next instance its own label",
      "openspec",
      "- [ ] 1.1 A 🔁 daily 📅 2027-03-01",
      (doc) =>
        doc.apply(
          ["done", "open", "done"].map((status) => ({ type: "edit", id: "1.1", fields: { status } })),
        ),
      "- [x] 1.1 A 🔁 daily 📅 2027-03-01 / - [ ] 1.2 A 🔁 daily 📅 2027-03-02",
    ],
    [
      "adds a step after the text of the one before",
      "superpowers",
      STEPS,
      add("C", { section: "Task 1" }),
      STEPS.replace("b.", "b. / ¶ / - [ ] C"),
    ],
    [
      "moves a step with its text",
      "superpowers",
      STEPS,
      step(["A", "B"], (doc, a, b) => doc.move(a, { after: b })),
      "### Task 1 / ¶ / - [ ] B / ¶ / Run b. / ¶ / - [ ] A / ¶ / ```sh / a / ``` / ¶ / --- / ¶ / ### Task 2",
    ],
    [
      "moves no step to where it is",
      "superpowers",
      STEPS,
      step(["B", "A"], (doc, b, a) => doc.move(b, { after: a })),
      STEPS,
    ],
    [
      "removes a step with its text",
      "superpowers",
      STEPS,
      step(["A"], (doc, a) => doc.remove(a)),
      "### Task 1 / ¶ / - [ ] B / ¶ / Run b. / ¶ / --- / ¶ / ### Task 2",
    ],
    [
      "adds a note after a step's text",
      "superpowers",
      STEPS,
      step(["B"], (doc, b) => doc.edit(b, { note: "Seen" })),
      STEPS.replace("b.", "b. / ¶ / - Seen"),
    ],
  ])("%s", (_, dialect, before, edit, after) => {
    expect(edit(open(dialect, before)).document.source).toBe(text(after));
  });

  test("a step's notes are the text that follows it", () => {
    expect(open("superpowers", STEPS).tasks.map(({ notes }) => notes)).toEqual([
      ["```sh\na\n```"],
      ["Run b."],
    ]);
  });

  test("refuses a label that is taken", () => {
    const doc = open("spec-kit", "- [ ] T001 A / - [ ] T002 B");
    expect(() => doc.add({ description: "T001 C" })).toThrow(/T001 is taken/);
    expect(() => doc.edit("T002", { description: "T001 B" })).toThrow(/T001 is taken/);
    expect(() => doc.add({ outline: "- T005 C\n- T005 D" })).toThrow(/Line 2 .* Two new tasks/);
  });

  test.each([
    [
      "openspec",
      "## 1. A / - [ ] 1.1 B / - [ ] 1.2 C / ## 2. D / - [ ] 2.1 E",
      "1.1",
      { after: "2.1" },
      true,
    ],
    [
      "openspec",
      "## 1. A / - [ ] 1.1 B / - [ ] 1.2 C / ## 2. D / - [ ] 2.1 E",
      "1.1",
      { after: "1.2" },
      false,
    ],
    ["openspec", "## 1. A / - [ ] 1.1 B / ## 2. D / - [ ] 1.2 C", "1.2", { after: "1.1" }, false],
    ["kiro", "- [ ] 1. A /   - [ ] 1.1 B / - [ ] 2. C", "1.1", { parent: "2" }, true],
    ["kiro", FLAT, "1.1", { after: "2.1" }, true],
    ["spec-kit", "## Phase 1 / - [ ] T001 A / ## Phase 2 / - [ ] T002 B", "T001", { after: "T002" }, true],
  ])("in %s %j, a move of %s to %j warns: %s", (dialect, short, label, place, warns) => {
    const { task, warnings } = open(dialect, short).move(label, place);
    expect([task.label, warnings]).toEqual([
      label,
      warns ? [expect.stringContaining("out of its group")] : [],
    ]);
  });
});

describeCorpus("real plans", () => {
  const DIALECTS = [
    [/^timothymeyers.*001-todo/, "spec-kit"],
    [/^(?:gilangbros|Homas|gotalab.*-(?:en|ja)-)/, "kiro"],
    [/^Fission.*tasks\.md/, "openspec"],
  ];
  const unticked = (source) => source.replace(/^(\s*- )\[[xX~-]\]/gm, "$1[ ]");

  /** What the plan's own text puts before a task. It is worked out here from the text, and not from our reading. */
  function mustPrecede(source, dialect, tasks, task) {
    const earlier = tasks
      .slice(0, tasks.indexOf(task))
      .filter((other) => other.label && !other.optional && !task.label?.startsWith(`${other.label}.`));
    const waves = JSON.parse(/```json\s*(\{\s*"waves"[^`]*)/.exec(source)?.[1] ?? "{}").waves;
    const waveOf = ({ label }) => waves.findIndex((wave) => wave.tasks.includes(label));
    if (waves && waveOf(task) >= 0)
      return tasks.filter((other) => !other.optional && waveOf(other) >= 0 && waveOf(other) < waveOf(task));
    if (task.children.length > 0) return tasks.filter((other) => other.parent === task.id && !other.optional);
    const group = ({ label }) => label?.split(".")[0];
    if (/^\S+ \(P\)/.test(task.description)) return earlier.filter((other) => group(other) !== group(task));
    if (dialect !== "spec-kit") return earlier;
    const story = ({ description }) => /\[US\d\]/.exec(description)?.[0];
    const isParallel = ({ description }) => description.includes("[P]");
    return earlier.filter(
      (other) =>
        !(story(task) && story(other) && story(task) !== story(other)) &&
        !(isParallel(task) && isParallel(other) && task.section === other.section),
    );
  }

  test("are completed by taking the first or the last ready task, in an order that their text allows", () => {
    const plans = corpusFiles("markdown").flatMap((file) =>
      DIALECTS.flatMap(([pattern, dialect]) => (pattern.test(file.name) ? { ...file, dialect } : [])),
    );
    expect(plans.length).toBeGreaterThanOrEqual(8);
    for (const { name, text: real, dialect } of plans) {
      for (const [source, pick] of [
        [real, 0],
        [unticked(real), 0],
        [unticked(real), -1],
      ]) {
        let doc = parse(source, { dialect });
        expect(
          doc.messages.filter(({ ruleId }) => ruleId !== "finished-parent"),
          name,
        ).toEqual([]);
        for (const { id } of selectTasks(doc, { status: "in-progress" }))
          doc = doc.edit(id, { status: "done" }).document;
        for (let task = ready(doc).at(pick); task; task = ready(doc).at(pick)) {
          const waiting = mustPrecede(source, dialect, doc.tasks, task).filter(
            ({ status, parent }) => status !== "done" && doc.get(parent)?.status !== "done",
          );
          expect(names(waiting), `${name} ${task.label}`).toEqual([]);
          for (const status of ["in-progress", "done"]) doc = doc.edit(task.name, { status }).document;
        }
        expect(names(selectTasks(doc, { unfinished: true })), name).toEqual([]);
        expect(unticked(doc.source), name).toBe(unticked(source));
      }
    }
  });
});
