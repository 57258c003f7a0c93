// Archiving, deleting and completing many tasks are planned together, and must give what they give one at a time.
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { taskId } from "../../bench/tasks.js";
import { parse } from "../../src/tasks/document.ts";
import { View } from "../../src/tasks/view/view.ts";
import { runs, tidyText } from "../support/documents.js";

afterEach(() => vi.restoreAllMocks());

function outcome(text, options, edit) {
  let count = 0;
  try {
    return {
      text: edit(parse(text, { ...options, today: "2027-03-01", createId: () => `New${++count}` })).document
        .source,
    };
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

/** Lists with labels, ids, twins and dependencies. */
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

const texts = fc.tuple(fc.oneof(fc.constant(""), tidyText), longLists).map((parts) => parts.join("\n\n"));
const dialects = fc.constantFrom(
  undefined,
  undefined,
  "obsidian",
  "kanban",
  "spec-kit",
  "kiro",
  "superpowers",
);

test.each([
  ["deletes", (id) => ({ type: "remove", id })],
  ["completions", (id) => ({ type: "edit", id, fields: { status: "done" } })],
])("%s in a row give the text that they give with a step between them", (_name, operationOn) => {
  let compared = 0;
  const picks = fc.uniqueArray(fc.nat(29), { minLength: 2, maxLength: 12 });
  const property = fc.property(texts, dialects, picks, (text, dialect, picked) => {
    const { tasks } = parse(text, { dialect });
    const ids = picked.flatMap((at) => tasks[at]?.id ?? []);
    const idle = { type: "edit", id: tasks.at(-1)?.id, fields: {} };
    const [together, apart] = [ids.map(operationOn), ids.flatMap((id) => [idle, operationOn(id)])].map(
      (operations) => outcome(text, { dialect }, (doc) => doc.apply(operations)),
    );
    fc.pre(tasks.length > 30 && apart.text !== undefined);
    expect(together).toEqual(apart);
    compared++;
  });
  fc.assert(property, runs(60));
  expect(compared).toBeGreaterThan(50);
});

test("one archive fills lists, captions and headings that are there, and makes the others", () => {
  const lines = (short) => `${short.split(" / ").join("\n\n")}\n`;
  const text = lines(
    "## A / - [x] a1 / Soon: / - [x] a2 / Late: / - [x] a3 / ### Deep / - [x] d / ## B / Soon: / - [x] b / ## C / ### In / - [x] c / " +
      "## Archive / ### B / - [x] old b / ### A / Soon: / - [x] old a",
  );
  expect(parse(text).archive().document.source.split("## Archive")[1].split(/\n+/).join(" / ")).toBe(
    " / ### B / - [x] old b / Soon: / - [x] b / ### A / - [x] a1 / Soon: / - [x] old a / - [x] a2 / Late: / - [x] a3 / " +
      "#### Deep / - [x] d / ### C / #### In / - [x] c / ",
  );
});

const [TASKS, STEPS] = [1000, 100];
const flat = (tail = "") => repeated(TASKS, (at) => `- [ ] Task ${at}${tail} 🆔 ${taskId(at)}\n`);
const sections = (title) =>
  repeated(TASKS, (at) => `${at % 10 ? "" : `\n${title(at)}\n\n`}- [${at % 2 ? "x" : " "}] Task ${at}\n`);
const batch = (operation) => (doc) =>
  doc.apply(Array.from({ length: STEPS }, (_, at) => operation(taskId(at * 10))));

test.each([
  ["next instances", flat(" 🔁 daily"), batch((id) => ({ type: "edit", id, fields: { status: "done" } }))],
  [
    "deletes on completion",
    flat(" 🏁 delete"),
    batch((id) => ({ type: "edit", id, fields: { status: "done" } })),
  ],
  ["removes", flat(), batch((id) => ({ type: "remove", id }))],
  ["sections to archive", sections((at) => `## Part ${at}`), (doc) => doc.archive()],
  [
    "days of one routine to archive",
    sections((at) => `## Day ${at}`).replace(/Task \d+(\d)/g, "Task $1"),
    (doc) => doc.archive(),
  ],
  [
    "sections to archive again",
    parse(sections((at) => `## Part ${at}`))
      .archive()
      .document.source.replaceAll("[ ]", "[x]"),
    (doc) => doc.archive(),
  ],
  ["captions to archive", sections((at) => `Part ${at}:`), (doc) => doc.archive()],
])("a hundred %s read the whole text only a few times", (_name, text, edit) => {
  const next = vi.spyOn(View.prototype, "next");
  expect(edit(parse(text)).splices.length).toBeGreaterThan(0);
  expect(next.mock.calls.filter(([{ rows }]) => rows.length > TASKS * 0.8).length).toBeLessThan(12);
});

test("a refusal late in a batch has the line number of the whole text", () => {
  const text = `${flat()}- [ ] See [the\n  guide](url) 🆔 x\n`;
  const edit = (doc) =>
    doc.apply([
      ...Array.from({ length: 30 }, (_, at) => ({ type: "remove", id: taskId(at * 10) })),
      { type: "edit", id: doc.tasks.at(-1).id, fields: { due: "2027-04-01" } },
    ]);
  expect(outcome(text, {}, edit).message).toContain("Line 971 ends inside a link");
});
