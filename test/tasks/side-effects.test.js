// What an edit must not do unasked, and what it must tell.
import { describe, expect, test } from "vitest";
import { parse, withLabelsElsewhere } from "../../src/tasks/document.ts";

describe("a plain bullet in an outline", () => {
  const added = (outline) => parse("", { dialect: "openspec" }).add({ outline }).added;
  const shape = (tasks) =>
    tasks.map(({ description, depth, notes }) => [description.replace(/^[\d.]+ /, ""), depth, ...notes]);

  test.each([
    [
      "- [ ] A\n  - why\n    - more\n  - [ ] B\n  - last",
      [
        ["A", 0, "why", "more", "last"],
        ["B", 1],
      ],
    ],
    [
      "- [ ] A\n  - Backend\n    - [ ] B\n      - how",
      [
        ["A", 0, "Backend"],
        ["B", 1, "how"],
      ],
    ],
    [
      "- [ ] A\n  - B ⏫\n    - how ^x",
      [
        ["A", 0],
        ["B", 1, "how ^x"],
      ],
    ],
    [
      "- A\n  - B\n- [ ] C\n- D",
      [
        ["A", 0],
        ["B", 1],
        ["C", 0],
        ["D", 0],
      ],
    ],
  ])("is a note only under a box, and with no annotation: %j", (outline, expected) => {
    expect(shape(added(outline))).toEqual(expected);
  });

  test("keeps its place", () => {
    const outline = "- [ ] A\n  - Backend\n    - [ ] B\n  - Frontend\n    - [ ] C\n";
    const { source } = parse("- [ ] Old\n").add({ outline }).document;
    expect(source.replace(/ ➕.*/g, "")).toBe(`- [ ] Old\n${outline}`);
  });
});

describe("dependencies", () => {
  const doc = parse(
    "- [ ] Schema 🆔 a\n- [ ] Tax 🆔 t\n- [ ] API 🆔 api ⛔ a,gone\n- [!] Retry ⛔ t\n- [ ] Bill ⛔ t\n",
  );

  test.each([
    [["t"], ['"API" no longer depends on a "Schema", gone.']],
    [null, ['"API" no longer depends on a "Schema", gone.']],
    [["A", "gone", "t"], []],
  ])("those that an edit to %j drops are named", (dependsOn, warnings) => {
    expect(doc.edit("api", { dependsOn }).warnings).toEqual(warnings);
  });

  test("also when a rename drops them", () => {
    const plan = parse("- [ ] T001 Model\n- [ ] T002 Form (depends on T001)\n", { dialect: "spec-kit" });
    expect(plan.edit("T002", { description: "T002 Form" }).warnings).toEqual([
      '"T002 Form" no longer depends on T001 "Model".',
    ]);
  });

  test("a failed task is not called unblocked", () => {
    expect(doc.edit("t", { status: "done" }).unblocked).toMatchObject([{ description: "Bill" }]);
    const plan = parse("- [ ] T001 Model\n- [!] T002 Form\n", { dialect: "spec-kit" });
    expect(plan.edit("T001", { status: "done" }).unblocked).toEqual([]);
  });
});

describe("a field among the words of a description", () => {
  const edit = (line, fields) => parse(`- [ ] ${line} 🆔 a\n`).edit("a", fields).task;

  test.each([
    ["Fix [priority::high] ASAP", { priority: "low" }],
    ["⏫ Fix it", { priority: "low" }],
    ["Pay 📅 2027-01-05 today", { due: "2027-02-01" }],
    ["Fix 🔽", { description: "Fix (priority:: high) ASAP" }],
  ])("is not written a second time: %s", (line, fields) => {
    expect(() => edit(line, fields)).toThrow(/would have that field twice/);
  });

  test("nor by an add", () => {
    expect(() => parse("").add({ description: "[priority::high] ASAP", priority: "low" })).toThrow(/twice/);
  });

  test.each([
    ["Fix [priority::high] ASAP", { description: "Fix ASAP", priority: "low" }],
    ["Fix [priority::high] ASAP", { due: "2027-02-01" }],
    ["Explain `[priority::high]` well", { priority: "low" }],
    ["Fix [priority::high] ASAP 🔽", { status: "done" }],
    ["Was ✅ 2027-01-05 once", { status: "done" }],
  ])("stops no other edit: %s, %j", (line, fields) => expect(edit(line, fields)).toMatchObject(fields));
});

test("a new task gets no label that another copy has given", () => {
  const plan = withLabelsElsewhere(parse("- [ ] T001 Model\n", { dialect: "spec-kit" }), () => [
    "T002",
    "T003",
  ]);
  expect(plan.add({ description: "Form" }).task.label).toBe("T004");
});
