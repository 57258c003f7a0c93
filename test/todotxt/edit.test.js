import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { checked, idOf, parse, refusal, TODAY } from "./support.js";

const FIXTURES = new URL("../../fixtures/todotxt/", import.meta.url);
const SEEDED = { seed: 8, numRuns: 400 };

// In operations.json, `task` is the text of the task whose id is meant.
test.each(readdirSync(FIXTURES))("%s", (name) => {
  const read = (file) => readFileSync(new URL(`${name}/${file}`, FIXTURES), "utf8");
  const doc = parse(read("input.txt"));
  const operations = JSON.parse(read("operations.json")).map(({ task, ...rest }) => ({
    ...rest,
    id: task && idOf(doc, task),
  }));
  expect(checked(doc.apply(operations)).document.source).toBe(read("output.txt"));
});

test("a splice is as small as the change, and a sort moves one line past many", () => {
  const doc = parse("(A) one\n(B) two\n(C) three\n(D) four\n");
  expect(doc.edit(idOf(doc, "two"), { priority: "A" }).splices).toEqual([{ start: 9, end: 10, text: "A" }]);
  expect(doc.edit(idOf(doc, "one"), { done: true }).splices).toEqual([
    { start: 0, end: 8, text: "" },
    { start: 35, end: 35, text: `x ${TODAY} one pri:A\n` },
  ]);
});

test("repairs and orphaned lines are told", () => {
  const doc = parse("(a) one\ntwo\n  under\n");
  const { warnings, repairs, removed, task } = doc.remove(idOf(doc, "two"));
  expect(warnings).toEqual([
    expect.stringMatching(/under "two" were kept/),
    expect.stringMatching(/Repaired 1 line.*"\(A\) one"/),
  ]);
  expect(repairs).toEqual([{ start: 1, end: 2, text: "A" }]);
  expect(removed).toEqual([task]);
});

test.each([
  [{ text: "a\nb" }, "invalid-text", /line break/],
  [{ raw: "a\u2028b" }, "invalid-text", /line break/],
  [{ text: "a\x1b[2J" }, "invalid-text", /control character/],
  [{ text: "  " }, "invalid-text", /empty/],
  [{ raw: "x 2026-01-01" }, "invalid-text", /no text/],
  [{ text: "a".repeat(10_001) }, "too-large", /10,000/],
  [{ text: "a", priority: "high" }, "invalid-argument", /not a letter/],
  [{ text: "a", done: "yes" }, "invalid-argument", /true or false/],
  [{ text: "a", raw: "a" }, "invalid-argument", /not both/],
  [{ text: "a", due: "2026-01-01" }, "invalid-argument", /no field "due"/],
])("refusal %#", (fields, code, message) => {
  const doc = parse("one\n");
  expect(() => doc.add(fields)).toThrow(refusal(code, message));
  expect(() => doc.edit(doc.tasks[0].id, fields)).toThrow(refusal(code, message));
});

test("UTF-16 with no byte order mark is not written to", () => {
  expect(() => parse("o\0n\0e\0\n\0").add({ text: "a" })).toThrow(refusal("not-utf8", /NUL/));
});

test.each([3, 7, 12])(
  "conflict markers of length %i stop edits, and the tasks can still be read",
  (length) => {
    const [open, middle, close] = [..."<=>"].map((sign) => sign.repeat(length));
    const doc = parse(`one\r\n${open} HEAD\r\nours\r\n${middle}\r\ntheirs\r\n${close} 1a2b3c (a -> b)\r\n`);
    const refused = refusal("conflict-markers", /Line 2 /);
    expect(() => doc.add({ text: "a" })).toThrow(refused);
    expect(() => doc.edit(idOf(doc, "ours"), { done: true })).toThrow(refused);
    expect(() => doc.remove(idOf(doc, "theirs"))).toThrow(refused);
  },
);

test("a marker that was left behind stops edits, and arrows in notes do not", () => {
  expect(() => parse("a\n>>>>>>>>> main\n").add({ text: "b" })).toThrow(
    refusal("conflict-markers", /Line 2 /),
  );
  const notes = "< 5 left\n>>> 1 + 1\n===\n> quoted\n>>>>>>>>>>>>\n";
  expect(parse(notes).add({ text: "b" }).document.source).toBe(`${notes}${TODAY} b\n`);
});

test.each([
  ["Fix pri:A", "Fix pri:A pri:-"],
  ["(B) Fix pri:A", "Fix pri:A pri:B"],
  ["Fix pri:-", "Fix pri:- pri:-"],
])("%s is done as %s, and reopened as it was", (line, done) => {
  const doc = parse(`${line}\n`);
  const [{ id, priority }] = doc.tasks;
  const { document, task } = checked(doc.edit(id, { done: true }));
  expect(task).toMatchObject({ raw: `x ${TODAY} ${done}`, priority });
  expect(parse(document.source).edit(id, { done: false }).document.source).toBe(doc.source);
});

test.each([
  "Work:\nReport\nHome:\n(A) Bins\n",
  "Pick\n(a) tea\n\n(b) milk\n(d) juice\n",
  "Pick\n  (a) tea\n",
])("a label or a lettered point keeps its place when it is done and reopened: %j", (source) => {
  const doc = parse(source);
  for (const { id } of doc.tasks.filter(({ raw }) => /:$|^\([a-z]/.test(raw))) {
    const { document } = checked(doc.edit(id, { done: true }));
    expect(checked(document.edit(id, { done: false })).document.source).toBe(source);
  }
});

test("a done task with no text can be given some", () => {
  const doc = parse("x 2026-01-01\n");
  const edited = (fields) => checked(doc.edit(doc.tasks[0].id, fields)).document.source;
  expect(edited({ text: "a" })).toBe("x 2026-01-01 a\n");
  expect(edited({ text: "a", done: false })).toBe("a\n");
});

test("lowercase letters that do not rise are priorities", () => {
  const doc = parse("(b) one\n(a) two\n(a) three\n");
  expect(doc.edit(idOf(doc, "one"), { done: true }).document.source).toBe(
    `(A) two\n(A) three\nx ${TODAY} one pri:B\n`,
  );
});

describe("ids", () => {
  test("stay when another program ticks, ranks or moves a line", () => {
    const { tasks } = parse("(A) 2026-01-01 one\ntwo\n");
    const later = parse("new\n(C) two\nx 2026-02-02 2026-01-01 one\n");
    expect(tasks.map(({ id }) => later.get(id).text)).toEqual(["one", "two"]);
  });

  test("stay when a reworded task is then ticked by hand", () => {
    const doc = parse("one\n");
    const { document, task } = doc.edit(doc.tasks[0].id, { text: "uno" });
    expect(document.withSource("x 2026-02-02 uno\n").tasks[0].id).toBe(task.id);
  });

  test("do not pass to a twin when a line is removed by hand", () => {
    const doc = parse("(A) water\nwater\nx 2026-01-01 water\n");
    const later = doc.withSource("water\nx 2026-01-01 water\n");
    expect(later.tasks.map(({ id }) => id)).toEqual(doc.tasks.slice(1).map(({ id }) => id));
    expect(later.withSource("water\n").get(doc.tasks[0].id)).toBeUndefined();
  });

  test("do not pass to a twin when a rewording that also repaired it is undone", () => {
    const doc = parse("x one\ntwo\n");
    const { document } = doc.edit(idOf(doc, "two"), { text: "one" });
    expect(parse(doc.source, document.claims).tasks).toEqual(doc.tasks);
  });

  test("match in any letter case, and an unknown one is refused", () => {
    const doc = parse("one\n\n");
    expect(doc.get(doc.tasks[0].id.toUpperCase()).text).toBe("one");
    for (const id of ["", "1", undefined]) expect(() => doc.remove(id)).toThrow(refusal("not-found"));
  });
});

const words = fc.constantFrom(
  "a",
  "b",
  "x",
  "(A)",
  "(c)",
  "(d)",
  "2026-01-01",
  "#",
  "#1",
  "+p",
  "pri:B",
  "pri:-",
  "a:",
  "=",
  "",
  "😀",
);
const phrase = fc.array(words, { minLength: 1, maxLength: 4 }).map((list) => list.join(" "));
const text = phrase.filter((each) => each.trim() !== "");
const file = fc
  .tuple(
    fc.constantFrom("", "\uFEFF"),
    fc.array(fc.tuple(phrase, fc.constantFrom("\n", "\n", "\r\n", "\r")), { maxLength: 12 }),
    fc.constantFrom("", "a"),
  )
  .map((parts) => parts.flat(2).join(""));
const step = fc.record({
  type: fc.constantFrom("add", "edit", "edit", "remove"),
  pick: fc.nat(),
  fields: fc.record(
    { text, priority: fc.constantFrom("A", "z", null), done: fc.boolean() },
    { requiredKeys: [] },
  ),
});

test("an edit means only what was asked, and an id never comes to name another task", () => {
  const facts = ({ id, text, done, priority }) => [id, { text, done, priority }];
  const fences = (doc) =>
    doc.source
      .replace("\uFEFF", "")
      .split(/\r\n?|\n/)
      .filter((line) => /^\s*#+(?:\s|$)/.test(line));
  let edits = 0;
  fc.assert(
    fc.property(file, fc.array(step, { maxLength: 10 }), (source, steps) => {
      let doc = parse(source);
      const seen = new Set(doc.tasks.map(({ id }) => id));
      for (const { type, pick, fields } of steps) {
        const target = doc.tasks[pick % doc.tasks.length];
        if (type !== "add" && !target?.text) continue;
        const given = type === "add" ? { text: "a", ...fields } : fields;
        const { document, task } = checked(doc.apply([{ type, id: target?.id, fields: given }]));
        const expected = new Map(doc.tasks.map(facts));
        if (type === "add") expect(seen.has(task.id)).toBe(false);
        const old = type === "add" ? { done: false } : expected.get(target.id);
        const priority = "priority" in given ? given.priority?.toUpperCase() : old.priority;
        expected.set(task.id, {
          text: given.text?.trim() ?? old.text,
          done: given.done ?? old.done,
          priority,
        });
        if (type === "remove") expected.delete(target.id);
        expect(new Map(document.tasks.map(facts))).toEqual(expected);
        expect(fences(document).sort()).toEqual(fences(doc).sort());
        // As after an undo: the old text under the new claims.
        for (const { id, raw } of parse(doc.source, document.claims).tasks)
          expect(doc.get(id)?.raw ?? raw).toBe(raw);
        seen.add(task.id);
        doc = document;
        edits++;
      }
    }),
    SEEDED,
  );
  expect(edits).toBeGreaterThan(500);
});

test("reopening gives back the original line", () => {
  const line = fc.tuple(
    fc.constantFrom("", "  "),
    fc.constantFrom("", "(B) ", "(B)  "),
    phrase,
    fc.constantFrom("", " \t"),
  );
  fc.assert(
    fc.property(line, (parts) => {
      const doc = parse(`${parts.join("")}\r\n`);
      const [task] = doc.tasks;
      fc.pre(task !== undefined && !task.done && !/^\([cd]\)/.test(task.raw));
      const done = checked(doc.edit(task.id, { done: true }));
      expect(done.task).toMatchObject({ completed: TODAY, priority: task.priority, text: task.text });
      expect(checked(done.document.edit(task.id, { done: false })).document.source).toBe(doc.source);
    }),
    SEEDED,
  );
});

test("withSource equals a fresh read", () => {
  fc.assert(
    fc.property(file, file, (first, second) => {
      expect(parse(first).withSource(second + first).tasks).toEqual(parse(second + first).tasks);
    }),
    SEEDED,
  );
});

test("many operations at once equal the same one by one", () => {
  const doc = parse("same\n".repeat(12));
  const operations = doc.tasks.slice(0, 10).flatMap(({ id }) => [
    { type: "remove", id },
    { type: "add", fields: { text: "new" } },
  ]);
  const singly = operations.reduce((now, operation) => now.apply([operation]).document, doc);
  expect(checked(doc.apply(operations)).document.tasks).toEqual(singly.tasks);
  expect(() => doc.apply([...operations, operations[0]])).toThrow(refusal("not-found"));
});

describeCorpus("public files", () => {
  // One of the files was committed with a conflict in it.
  const editable = () =>
    corpusFiles("todotxt").map(({ name, text }) => ({ name, text: text.replace(/^[<>]{7} .*\n/gm, "") }));
  const linesOf = (source) => source.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

  test("an add keeps every other line, repairs aside, and leaves notes in their order", () => {
    for (const { name, text: source } of editable()) {
      const after = checked(parse(source).add({ text: "A new task" })).document.source;
      const repaired = linesOf(source.replace(/(?:\r\n?|\n)$/, "")).map((line) =>
        line.replace(/^\([a-z]\) /, (mark) => mark.toUpperCase()).replace(/^x (?!\d{4}-)/, `x ${TODAY} `),
      );
      const expected = [...repaired, `${TODAY} A new task`, ""];
      expect(linesOf(after).sort(), name).toEqual(expected.toSorted());
      if (name.startsWith("prose")) expect(after.startsWith(source), name).toBe(true);
    }
  });

  test("each open task can be completed and reopened", () => {
    for (const { text: source } of editable()) {
      const doc = parse(source).add({ text: "A new task" }).document;
      for (const { id, raw } of doc.tasks.filter((task) => !task.done)) {
        const { document } = checked(doc.edit(id, { done: true }));
        expect(checked(document.edit(id, { done: false })).task.raw).toBe(raw);
      }
    }
  });
});
