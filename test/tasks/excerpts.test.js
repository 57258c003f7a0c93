// A long batch is carried out in excerpts of the text, and must give the very Change that it gives in the whole.
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { nestedTasks, taskId } from "../../bench/tasks.js";
import { parse } from "../../src/tasks/document.ts";
import { EXCERPTS } from "../../src/tasks/edit/batch.ts";
import { Draft } from "../../src/tasks/edit/draft.ts";
import { View } from "../../src/tasks/view.ts";
import { runs, tidyText, wildText } from "../support/documents.js";
import { operationFor, wish } from "../support/wishes.js";

const USUAL = { ...EXCERPTS };
const NEVER = { leastWork: Infinity };
const AS_IF_LARGE = { leastWork: 0 };
const ALWAYS = { leastWork: 0, runs: 3, fewestSteps: 1, fewestLines: 0, largestShare: 1 };

afterEach(() => {
  Object.assign(EXCERPTS, USUAL);
  vi.restoreAllMocks();
});

function outcome(text, options, edit, excerpts) {
  Object.assign(EXCERPTS, USUAL, excerpts);
  let count = 0;
  try {
    const { document, ...change } = edit(
      parse(text, { ...options, today: "2027-03-01", createId: () => `New${++count}` }),
    );
    return { ...change, text: document.source };
  } catch ({ code, message }) {
    return { code, message };
  }
}

const repeated = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join("");

const TAILS = [
  "",
  "",
  "",
  " 🔁 every month 📅 2027-01-31",
  " 🏁 delete",
  " ⛔ n0x1",
  "\n   - note",
  "\n   - [x] Tests",
];

/** Lists that are long enough to have a middle to leave out, with labels, ids, twins and dependencies. */
const longLists = fc
  .array(
    fc.record({
      title: fc.constantFrom("## Now", "## 2. Later", "### Done", "## Archive", "Someday:", "Prose."),
      marker: fc.constantFrom("- ", "* ", "1. "),
      label: fc.constantFrom("", "", "T00", "2."),
      tasks: fc.array(fc.tuple(fc.constantFrom(..."  xX>"), fc.nat(3), fc.constantFrom(...TAILS)), {
        minLength: 5,
        maxLength: 9,
      }),
    }),
    { minLength: 2, maxLength: 5 },
  )
  .map((lists) =>
    lists
      .map(({ title, marker, label, tasks }, list) => {
        const lines = tasks.map(([box, name, tail], at) => {
          const words = ["Tests", `Task ${list} ${at}`][name] ?? `Task 🆔 n${list}x${at}`;
          return `${marker}[${box}] ${label && `${label}${list}${at} `}${words}${tail}\n`;
        });
        return `${title}\n\n${lines.join("")}\n`;
      })
      .join(""),
  );

const texts = fc
  .tuple(fc.oneof(fc.constant(""), tidyText, wildText(5)), longLists)
  .map((parts) => parts.join("\n\n"));
const dialects = fc.constantFrom(
  undefined,
  undefined,
  "obsidian",
  "kanban",
  "spec-kit",
  "kiro",
  "superpowers",
);

test("operations give the same Change, or the same refusal, in excerpts as in the whole text", () => {
  const putBack = vi.spyOn(Draft.prototype, "putBack");
  const wishes = fc.array(fc.tuple(wish, fc.nat(99)), { minLength: 4, maxLength: 9 });
  const property = fc.property(texts, dialects, wishes, (text, dialect, asked) => {
    const doc = parse(text, { dialect });
    const operations = asked.map(([each, waitsFor]) => {
      const operation = operationFor(doc, each);
      const dependsOn = operation.fields && doc.tasks[waitsFor] && [doc.tasks[waitsFor].id];
      return dependsOn ? { ...operation, fields: { ...operation.fields, dependsOn } } : operation;
    });
    const apply = (excerpts) => outcome(text, { dialect }, (start) => start.apply(operations), excerpts);
    expect(apply(ALWAYS)).toEqual(apply(NEVER));
  });
  fc.assert(property, runs(100));
  expect(putBack.mock.calls.length).toBeGreaterThan(200);
});

test("so does archiving", () => {
  const putBack = vi.spyOn(Draft.prototype, "putBack");
  const property = fc.property(texts, dialects, (text, dialect) => {
    const archive = (excerpts) => outcome(text, { dialect }, (start) => start.archive(), excerpts);
    expect(archive(ALWAYS)).toEqual(archive(NEVER));
  });
  fc.assert(property, runs(50));
  expect(putBack.mock.calls.length).toBeGreaterThan(40);
});

const [TASKS, STEPS] = [1000, 100];
const flat = (tail = "") => repeated(TASKS, (at) => `- [ ] Task ${at}${tail} 🆔 ${taskId(at)}\n`);
const sections = (title) =>
  repeated(TASKS, (at) => `${at % 10 ? "" : `\n${title(at)}\n\n`}- [${at % 2 ? "x" : " "}] Task ${at}\n`);
const batch = (operation) => (doc) =>
  doc.apply(Array.from({ length: STEPS }, (_, at) => operation(taskId(at * 10), taskId(at * 10 + 5))));

test.each([
  ["notes", nestedTasks(TASKS), batch((id) => ({ type: "edit", id, fields: { note: "Seen" } }))],
  ["dependencies", flat(), batch((id, other) => ({ type: "edit", id, fields: { dependsOn: [other] } }))],
  ["next instances", flat(" 🔁 daily"), batch((id) => ({ type: "edit", id, fields: { status: "done" } }))],
  [
    "adds",
    nestedTasks(TASKS),
    batch((id) => ({ type: "add", fields: { description: "New" }, place: { after: id } })),
  ],
  ["adds at the end", flat(), batch((id) => ({ type: "add", fields: { description: id } }))],
  ["removes", flat(), batch((id) => ({ type: "remove", id }))],
  ["moves", flat(), batch((id, other) => ({ type: "move", id, place: { after: other } }))],
  ["sections to archive", sections((at) => `## Part ${at}`), (doc) => doc.archive()],
  [
    "days of one routine to archive",
    sections((at) => `## Day ${at}`).replace(/Task \d+(\d)/g, "Task $1"),
    (doc) => doc.archive(),
  ],
  ["captions to archive", sections((at) => `Part ${at}:`), (doc) => doc.archive()],
])("a hundred %s read the whole text only a few times", (_name, text, edit) => {
  const next = vi.spyOn(View.prototype, "next");
  expect(outcome(text, {}, edit, AS_IF_LARGE).splices.length).toBeGreaterThan(0);
  expect(next.mock.calls.filter(([{ rows }]) => rows.length > TASKS * 0.8).length).toBeLessThan(12);
});

test("a refusal late in a batch has the line number of the whole text", () => {
  const text = `${flat()}- [ ] See [the\n  guide](url) 🆔 x\n`;
  const edit = (doc) =>
    doc.apply([
      ...Array.from({ length: 30 }, (_, at) => ({ type: "remove", id: taskId(at * 10) })),
      { type: "edit", id: doc.tasks.at(-1).id, fields: { due: "2027-04-01" } },
    ]);
  expect(outcome(text, {}, edit, AS_IF_LARGE).message).toContain("Line 971 ends inside a link");
});

const idsOf = (...ids) => ids.map((id) => `- [ ] ${id} 🆔 ${id}\n`).join("");

test.each([
  [
    "a task that comes out of a comment is refused",
    `${idsOf("a", "b")}  %%\n${idsOf("c")}  %%\n`,
    [{ type: "remove", id: "b" }],
    "code",
  ],
  [
    "a subtask takes its bullet from deep inside the next task",
    `${idsOf("z", "a", "b")}  1. One\n  2. Two\n  3. Three\n     * Bullet\n  4. Four\n  5. Five\n`,
    [{ type: "remove", id: "z" }],
    "text",
  ],
])("%s in an excerpt too", (_name, text, first, key) => {
  const edit = (doc) =>
    doc.apply([...first, { type: "add", fields: { description: "New" }, place: { parent: "a" } }]);
  const whole = outcome(text, { inVault: true }, edit, NEVER);
  expect(whole).toHaveProperty(key);
  expect(outcome(text, { inVault: true }, edit, ALWAYS)).toEqual(whole);
});
