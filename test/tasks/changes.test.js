// What a Change reports, and what is refused. What edits write is in the fixtures.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { parseBlocks, reparseBlocks } from "../../src/markdown/blocks.ts";
import { parse } from "../../src/tasks/document.ts";
import { View } from "../../src/tasks/view/view.ts";
import { runs, tidyText, wildLine } from "../support/documents.js";

const options = { today: "2027-03-01" };
const idsOf = (tasks) => tasks.map(({ id }) => id);
const plan = parse(
  [
    "# Now",
    "- [ ] Parent 🆔 p",
    "  - [x] First 🆔 a",
    "  - [ ] Second 📎 [spec](task-b.md) 🆔 b",
    "- [ ] Waits 🆔 w ⛔ b",
    "- [>] Waits more 🆔 m ⛔ b, w, gone",
    "# Later",
    "",
  ].join("\n"),
  options,
);

describe("a change reports", () => {
  test("what finishing has freed", () => {
    const { unblocked, finishable, warnings } = plan.edit("b", { status: "cancelled" });
    expect([idsOf(unblocked), idsOf(finishable), warnings]).toEqual([["w"], ["p"], []]);
    expect(plan.edit("b", { status: "failed" }).unblocked).toEqual([]);
  });

  test("what is left unfinished", () => {
    expect(plan.edit("p", { status: "done" }).warnings).toEqual([
      '"Parent" has unfinished subtasks: b "Second".',
    ]);
    expect(plan.edit("w", { status: "done" }).warnings).toEqual([
      '"Waits" has unfinished dependencies: b "Second".',
    ]);
  });

  test("a start that came second", () => {
    const { alreadyStarted, started, splices, warnings } = plan.edit("m", { status: "in-progress" });
    expect([idsOf(alreadyStarted), started, splices, warnings.length]).toEqual([["m"], [], [], 1]);
  });

  test("what a removal took and left", () => {
    const { removed, task, warnings, document } = plan.remove("p");
    expect([task.id, idsOf(removed)]).toEqual(["p", ["p", "a", "b"]]);
    expect(warnings.join(" ")).toMatch(
      /dependencies of w "Waits", m "Waits more".*left in place: task-b\.md/,
    );
    expect(document.source).toBe("# Now\n- [ ] Waits 🆔 w\n- [>] Waits more 🆔 m ⛔ w, gone\n# Later\n");
  });

  test("a task that a note kept from deletion", () => {
    const { warnings, removed } = parse("- [ ] A 🆔 a 🏁 delete\n  note\n").edit("a", { status: "done" });
    expect([warnings, removed]).toEqual([['"A" was not deleted on completion, because it has notes.'], []]);
  });

  test("a section title that is there twice", () => {
    const { warnings, task } = parse("# A\n\n# a\n").add({ description: "One" }, { section: "A" });
    expect([task.position.start.line, warnings[0]]).toEqual([3, expect.stringContaining("2 headings")]);
  });

  test("no splices for a move to where the task is", () => {
    for (const place of [{ after: "a" }, { parent: "p" }]) expect(plan.move("b", place).splices).toEqual([]);
  });

  test("a plain tick as one character", () => {
    const doc = parse("- [ ] One\n");
    expect(doc.edit(doc.tasks[0].id, { status: "done" }).splices).toEqual([{ start: 3, end: 4, text: "x" }]);
  });
});

describe("refusals", () => {
  const outline = (text) => () => plan.add({ outline: text });
  test.each([
    ["invalid-argument", /"colour" is not a field/, () => plan.edit("a", { colour: "red" })],
    ["invalid-argument", /lowest, low, normal/, () => plan.edit("a", { priority: "urgent" })],
    ["invalid-argument", /needs a description/, () => plan.add({})],
    ["invalid-date", /due: "2027-02-30"/, () => plan.edit("a", { due: "2027-02-30" })],
    ["invalid-date", /today/, () => parse("", { today: "soon" })],
    ["invalid-rule", /"every 2 weeks or so"/, () => plan.edit("a", { recurrence: "every 2 weeks or so" })],
    ["invalid-rule", /February/, () => plan.edit("a", { recurrence: "every February on the 30th" })],
    ["invalid-text", /parameter note/, () => plan.add({ description: "One\nTwo" })],
    ["invalid-text", /parameter priority/, () => plan.edit("a", { description: "One ⏫" })],
    ["invalid-text", /U\+001B/, () => plan.edit("a", { note: "\u001b[2J" })],
    ["cycle", /b "Second" → m "Waits more" → .*b/, () => plan.edit("b", { dependsOn: ["m"] })],
    [
      "cycle",
      /b "Second" → p "Parent" → b.*waits for its subtasks/,
      () => plan.edit("b", { dependsOn: ["p"] }),
    ],
    ["cycle", /circular/, () => plan.edit("a", { dependsOn: ["a"] })],
    ["not-found", /"nope"/, () => plan.edit("a", { dependsOn: ["nope"] })],
    ["invalid-place", /within itself/, () => plan.move("p", { after: "b" })],
    ["invalid-place", /is under p/, () => plan.move("w", { parent: "m", before: "a" })],
    ["invalid-place", /not in the section/, () => plan.move("w", { parent: "p", section: "Later" })],
    ["invalid-place", /both after/, () => plan.move("w", { after: "b", before: "a" })],
    ["invalid-place", /needs a place/, () => plan.move("w", {})],
    ["unsafe-edit", /line 2 .*unclosed code fence/, () => parse("```\ncode\n").add({ description: "One" })],
    ["conflict-markers", /Line 1/, () => parse("<<<<<<< HEAD\n").add({ description: "One" })],
    ["invalid-argument", /Line 2 of the outline is not a list item/, outline("- One\nprose")],
    ["invalid-argument", /Line 2 of the outline is not a list item/, outline("- One\n        - Deep")],
    ["invalid-argument", /Line 1 of the outline has "🆔 x" inside/, outline("- One `🆔 x`\n- Two `⛔ x`")],
    ["not-found", /No task has the id "fresh"(?!.*"Fresh")/, outline("- Fresh ⛔ fresh")],
    ["invalid-argument", /repeats the name a/, outline("- One 🆔 a\n- Two 🆔 a")],
    ["invalid-date", /Line 2 of the outline: due/, outline("- One\n- Two 📅 2027-02-30")],
    ["cycle", /Line 2 of the outline/, outline("- One 🆔 x ⛔ y\n- Two 🆔 y ⛔ x")],
    ["too-large", /1,000 items/, outline("- One\n".repeat(1001))],
    ["invalid-argument", /no one task for due/, () => plan.add({ outline: "- One", due: "2027-03-05" })],
  ])("%s: %s", (code, message, action) => {
    expect(action).toThrow(
      expect.objectContaining({ name: "TaskError", code, message: expect.stringMatching(message) }),
    );
  });

  test("conflict markers inside code stop nothing", () => {
    expect(parse("```\n<<<<<<< HEAD\n```\n").add({ description: "One" }).added).toHaveLength(1);
  });
});

test("archive moves only what is wholly finished, in order, and only once", () => {
  const change = parse("## Now\n\n- [x] A\n  - [-] B\n- [x] C\n  - [ ] D\n- [-] E\n").archive();
  expect(change.document.source).toBe(
    "## Now\n\n- [x] C\n  - [ ] D\n\n## Archive\n\n### Now\n\n- [x] A\n  - [-] B\n- [-] E\n",
  );
  expect(change.moved.map(({ description }) => description)).toEqual(["A", "E"]);
  expect(parse("**One**\n- [x] A\n**Two**\n- [ ] B\n").archive().document.source).toBe(
    "**One**\n\n**Two**\n- [ ] B\n\n## Archive\n\n**One**\n\n- [x] A\n",
  );
  expect(change.document.archive().splices).toEqual([]);
  expect(parse("## Archive\n\n### 2026\n\n- [x] A\n").archive().splices).toEqual([]);
});

describe("withSource", () => {
  test("is the same as parse, after any hand edit", () => {
    const typed = fc.oneof(wildLine, fc.constantFrom("x", " ⛔ Id0001", " 🆔 a", "\n"));
    const property = fc.property(
      tidyText,
      fc.array(fc.tuple(fc.nat(), fc.nat(3), typed), { maxLength: 4 }),
      (text, edits) => {
        let doc = parse(text);
        for (const [place, length, added] of edits) {
          const { source, tasks } = doc;
          // Half of the edits go to a place where a task's fields are.
          const spans = tasks.flatMap((task) => Object.values(task.spans));
          const at = (place % 2 && spans[place % spans.length]?.end) || place % (source.length + 1);
          doc = doc.withSource(source.slice(0, at) + added + source.slice(at + length));
          const fresh = parse(doc.source);
          const seen = (each) => JSON.stringify([each.tasks, each.sections, each.dialect, each.messages]);
          expect(seen(doc)).toBe(seen(fresh));
        }
      },
    );
    fc.assert(property, runs(200));
  });

  test("takes over the tasks that end above the edit", () => {
    const doc = parse(nestedTasks(50));
    const { tasks } = doc;
    const after = doc.withSource(doc.source.replace(" 40 ", " 40 by hand ")).tasks;
    expect(after.filter((task, index) => task === tasks[index]).length).toBeGreaterThan(30);
  });

  test("takes over the structure and the entries when a field changes", () => {
    const before = new View(parseBlocks(nestedTasks(50)));
    const { entries, structure } = before;
    const after = before.next(reparseBlocks(before.blocks, before.blocks.source.replace("[ ]", "[x]")));
    expect(after).not.toBe(before);
    expect(after.structure).toBe(structure);
    expect(after.entries).toBe(entries);
  });
});
