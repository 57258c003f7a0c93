// Invariants 1 to 5, on generated documents and sequences of edits.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { TaskError } from "../../src/text/error.ts";
import { applySplices } from "../../src/text/splice.ts";
import { runs, tidyText, wildText } from "../support/documents.js";
import { judged } from "../support/judge.js";
import { operationFor, wish } from "../support/wishes.js";

const options = { today: "2027-03-01" };

function expectAsked(doc, { fields = {}, place = {} }, { task, document }) {
  const { note, spec, ...values } = fields;
  for (const [name, value] of Object.entries(values)) expect(task[name]).toBe(value ?? undefined);
  if (note) expect(task.notes.at(-1)).toBe(note);
  if (spec) expect(task.spec).toMatch(/^task-\w+\.md$/);
  if (place.section) expect([task.section, task.depth]).toEqual([place.section, 0]);
  if (place.parent === null) expect(task.depth).toBe(0);

  const anchor = doc.get(place.parent ?? place.before ?? place.after);
  if (!anchor) return;
  const siblings = document.tasks.filter(({ parent }) => parent === task.parent);
  const at = siblings.indexOf(task);
  const found = place.parent ? document.get(task.parent) : siblings[place.before ? at + 1 : at - 1];
  expect([found.description, found.depth]).toEqual([anchor.description, anchor.depth]);
  if (place.parent) expect(at).toBe(siblings.length - 1);
}

describe("reading", () => {
  test("is total, and every position and span lies on what it names", () => {
    const text = fc.oneof(
      wildText(),
      tidyText,
      fc.string({ unit: "binary" }).map((noise) => `- [ ] ${noise}`),
    );
    const property = fc.property(text, (source) => {
      const doc = parse(source);
      expect(doc.source).toBe(source);
      for (const task of doc.tasks) {
        expect(doc.get(task.id)).toBe(task);
        expect(source[task.position.start.offset]).toMatch(/[-*+\d]/);
        expect(source.slice(task.spans.status.start - 1, task.spans.status.end + 1)).toBe(`[${task.symbol}]`);
        expect(
          task.description.startsWith(source.slice(task.spans.description.start, task.spans.description.end)),
        ).toBe(true);
      }
      for (const { line, column, ruleId } of doc.messages)
        expect(line > 0 && column > 0 && ruleId).toBeTruthy();
    });
    fc.assert(property, runs(500));
  });
});

describe("a sequence of edits", () => {
  const sequence = fc.array(wish, { minLength: 1, maxLength: 4 });

  test("on a tidy file is never refused, and means only what was asked", () => {
    const property = fc.property(tidyText, sequence, (text, wishes) => {
      let doc = parse(text, options);
      for (const each of wishes) {
        const operation = operationFor(doc, each);
        const change = judged(doc, operation, options);
        expectAsked(doc, operation, change);
        doc = change.document;
      }
    });
    fc.assert(property, runs(75));
  });

  test("on any file means only what was asked, or is refused", () => {
    let [done, refused] = [0, 0];
    const property = fc.property(wildText(), sequence, (text, wishes) => {
      let doc = parse(text, options);
      for (const each of wishes) {
        try {
          const operation = operationFor(doc, each);
          const change = judged(doc, operation, options);
          expectAsked(doc, operation, change);
          doc = change.document;
          done++;
        } catch (error) {
          if (error.code !== "unsafe-edit") throw error;
          refused++;
        }
      }
    });
    fc.assert(property, runs(200));
    expect(refused / done).toBeLessThan(0.15);
  });

  test("given at once is one set of splices against the first text", () => {
    const property = fc.property(tidyText, sequence, (text, wishes) => {
      const doc = parse(text, options);
      let change;
      try {
        change = doc.apply(wishes.map((each) => operationFor(doc, each)));
      } catch (error) {
        // An earlier operation may have removed or enclosed what a later one names.
        fc.pre(error.code !== "not-found" && error.code !== "invalid-place");
        throw error;
      }
      expect(applySplices(text, change.splices)).toBe(change.document.source);
      expect(change.document.tasks).toEqual(parse(change.document.source).tasks);
    });
    fc.assert(property, runs(75));
  });

  test("that asks for what is already so changes nothing", () => {
    const property = fc.property(tidyText, (text) => {
      const doc = parse(text, options);
      for (const { id, description, status, due = null, priority = null, recurrence = null } of doc.tasks) {
        expect(doc.edit(id, { description, status, due, priority, recurrence }).splices).toEqual([]);
      }
    });
    fc.assert(property, runs(40));
  });
});

describe("text stays text", () => {
  const pieces = [
    ...[
      "- ",
      "[ ] ",
      "[x]",
      "[P]",
      "1. ",
      "2)",
      "# ",
      "#",
      "> ",
      "```",
      "~~~",
      "`",
      "<div>",
      "<!--",
      "---",
      "***",
      "\\",
      "|",
    ],
    ...[
      "[a]: b",
      "[^1]: c",
      "📅 2027-03-05",
      "⏫",
      "🗑️",
      "🏁",
      "🔁 ",
      "⛔ a",
      "🆔 b",
      "(ID: `Aa0001`)",
      " #tag",
      " ^id",
    ],
    ...["word", " ", " ", "\t", "\n", "\r", "\u001b[31m", "\u0000", "\uD83D", "$&", "../", "é"],
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(""));
  const source = fc.constantFrom("- [ ] One\n", "- [x]One ⏫ #a (ID: `Aa0001`) ^b\n", "- [ ] One 🆔 a\n");

  test.each([
    [
      "a new description",
      (_, value) => ({ type: "add", fields: { description: value } }),
      (task) => task.description,
    ],
    [
      "a changed description",
      (id, value) => ({ type: "edit", id, fields: { description: value } }),
      // A rename keeps the tag that stands among the fields.
      (task, value) => (/#a$/.test(value.trim()) ? task.description : task.description.replace(/ #a$/, "")),
    ],
    ["a note", (id, value) => ({ type: "edit", id, fields: { note: value } }), (task) => task.notes.at(-1)],
    ["a section", (id, value) => ({ type: "move", id, place: { section: value } }), (task) => task.section],
  ])("%s reads back as given, or is refused", (_, operationOf, readBack) => {
    let accepted = 0;
    const property = fc.property(source, text, (before, value) => {
      const doc = parse(before, options);
      const operation = operationOf(doc.tasks[0].id, value);
      let change;
      try {
        change = doc.apply([operation]);
      } catch (error) {
        expect(error).toBeInstanceOf(TaskError);
        expect(error.code).toBe("invalid-text");
        return;
      }
      accepted++;
      const { tasks, source: after } = parse(change.document.source);
      expect(tasks.length).toBe(operation.type === "add" ? 2 : 1);
      // test/team/notes.test.js reads back a note of several lines.
      const isLongNote = operation.fields?.note !== undefined && /[\r\n]/.test(value.trim());
      if (!isLongNote) expect(readBack(tasks.at(-1), value)).toBe(value.trim());
      expect(after).not.toMatch(/[^\P{Cc}\t\n]/u);
    });
    fc.assert(property, runs(500));
    expect(accepted).toBeGreaterThan(200);
  });
});
