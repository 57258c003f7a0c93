// A batch is planned together and read once, and must still give what its steps give one by one.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { parse } from "../../src/tasks/document.ts";
import { View } from "../../src/tasks/view/view.ts";
import { applySplices } from "../../src/text/splice.ts";
import { runs, tidyText, wildText } from "../support/documents.js";

function counting(text) {
  let count = 0;
  return parse(text, { today: "2027-03-01", createId: () => `New${++count}` });
}

const fields = fc.record(
  {
    description: fc.constantFrom("Tests", "a | b", "Ship #now"),
    status: fc.constantFrom("open", "in-progress", "done", "cancelled"),
    due: fc.constantFrom("2027-01-31", null),
    recurrence: fc.constant("monthly"),
    onCompletion: fc.constant("delete"),
    note: fc.constant("A note"),
    spec: fc.boolean(),
    waitsFor: fc.nat(),
  },
  { requiredKeys: [] },
);
const wish = fc.record({
  type: fc.constantFrom("edit", "edit", "edit", "edit", "add", "move", "remove"),
  how: fc.constantFrom("parent", "before", "after"),
  subject: fc.nat(),
  other: fc.nat(),
  fields,
});

function operationFor({ tasks }, { type, how, subject, other, fields: { waitsFor, ...fields } }) {
  const idAt = (index) => tasks[index % tasks.length].id;
  if (waitsFor !== undefined && waitsFor % 3 === 0) fields.dependsOn = [idAt(waitsFor)];
  const place = { [how]: idAt(other) };
  if (type === "add") return { type, fields: { description: "New", ...fields }, place };
  return { type, id: idAt(subject), ...(type === "edit" && { fields }), ...(type === "move" && { place }) };
}

/** A handle can change between two steps, so every task gets an id first. */
function withIds(text) {
  const { tasks } = parse(text);
  const ends = tasks.map(({ spans }) => Math.max(...Object.values(spans).map(({ end }) => end)));
  const splices = tasks.flatMap(({ spans }, at) =>
    spans.id ? [] : { start: ends[at], end: ends[at], text: ` (ID: \`t${at}\`)` },
  );
  return applySplices(text, splices);
}

test("a batch gives the text, or the refusal, that its steps give one by one", () => {
  let compared = 0;
  const wishes = fc.array(wish, { minLength: 2, maxLength: 8 });
  const property = fc.property(fc.oneof(tidyText, wildText()), wishes, (original, asked) => {
    const text = withIds(original);
    let doc = counting(text);
    fc.pre(
      doc.tasks.every(({ id, spans }) => spans.id && text.slice(spans.id.start, spans.id.end).includes(id)),
    );
    const operations = [];
    for (const each of asked) {
      if (doc.tasks.length === 0) break;
      operations.push(operationFor(doc, each));
      try {
        doc = doc.apply(operations.slice(-1)).document;
      } catch ({ code }) {
        expect(() => counting(text).apply(operations)).toThrow(expect.objectContaining({ code }));
        return;
      }
    }
    const batch = counting(text).apply(operations);
    expect([batch.document.source, batch.operations]).toEqual([doc.source, operations]);
    expect(applySplices(text, batch.splices)).toBe(doc.source);
    expect(batch.document.tasks).toEqual(parse(doc.source).tasks);
    compared += Number(operations.length > 1);
  });
  fc.assert(property, runs(200));
  expect(compared).toBeGreaterThan(50);
});

test("field edits of tasks with no id give the same too", () => {
  const edit = fc.record({
    subject: fc.nat(),
    status: fc.constantFrom("open", "done"),
    description: fc.nat(2),
  });
  const property = fc.property(tidyText, fc.array(edit, { maxLength: 6 }), (text, edits) => {
    const start = counting(text);
    // Completing a recurring task would change which task an index means.
    fc.pre(start.tasks.length > 0 && !start.tasks.some((task) => task.recurrence ?? task.onCompletion));
    const operationOn = ({ tasks }, { subject, status, description }, step) => ({
      type: "edit",
      id: tasks[subject % tasks.length].id,
      fields: { status, description: description === 0 ? `Renamed ${step}` : undefined },
    });
    const stepped = edits.reduce(
      (doc, each, step) => doc.apply([operationOn(doc, each, step)]).document,
      start,
    );
    const { document } = start.apply(edits.map((each, step) => operationOn(start, each, step)));
    expect(document.source).toBe(stepped.source);
  });
  fc.assert(property, runs(150));
});

const finishedEveryOther = Array.from(
  { length: 200 },
  (_, at) => `- [${at % 2 ? "x" : " "}] Task ${at}\n`,
).join("");
const allWaiting = `- [ ] Root 🆔 r\n${Array.from({ length: 200 }, (_, at) => `- [ ] Task ${at} ⛔ r\n`).join("")}`;

test.each([
  [
    "field edits",
    nestedTasks(200),
    1,
    (doc) => doc.apply(doc.tasks.map(({ id }) => ({ type: "edit", id, fields: { due: "2028-01-01" } }))),
  ],
  ["an outline", "- [ ] A\n", 1, (doc) => doc.add({ outline: "- B\n  - C\n    note\n".repeat(100) })],
  ["an archive", finishedEveryOther, 2, (doc) => doc.archive()],
  ["a delete that all depend on", allWaiting, 2, (doc) => doc.remove("r")],
])("%s of 200 tasks", (_name, text, readings, edit) => {
  const doc = parse(text);
  const next = vi.spyOn(View.prototype, "next");
  expect(edit(doc).document.source).not.toBe(text);
  expect(next).toHaveBeenCalledTimes(readings);
  next.mockRestore();
});
