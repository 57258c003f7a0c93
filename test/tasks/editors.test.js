// Any edit as a Change, and what an editor needs: places, ranges and repairs.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applySplices, chain, parse, TaskError } from "../../src/index.ts";
import { runs, tidyText, wildText } from "../support/documents.js";

const OPTIONS = { today: "2027-03-01", createId: () => "New001" };
const between = (source, { start, end }) => source.slice(start.offset, end.offset);
const names = (tasks) => tasks.map((task) => task.description);

describe("splice", () => {
  const doc = parse("See 🙂 [old](a.md)\n\n- [ ] Fix\n");

  test("takes splices in any order, and makes each as small as it can be", () => {
    const change = doc.splice([
      { start: 23, end: 24, text: "x" },
      { start: 7, end: 18, text: "[old](b.md)" },
    ]);
    expect(change.splices).toEqual([
      { start: 13, end: 14, text: "b" },
      { start: 23, end: 24, text: "x" },
    ]);
    expect(change.document.source).toBe("See 🙂 [old](b.md)\n\n- [x] Fix\n");
    expect(change.document.tasks[0].status).toBe("done");
  });

  test("keeps the order of inserts at one offset, and puts them before what is replaced there", () => {
    const at = (end, text) => ({ start: 0, end, text });
    expect(parse("c").splice([at(1, "C"), at(0, "a"), at(0, "b")]).document.source).toBe("abC");
  });

  test.each([
    [2, 2],
    [0, 2],
    [2, 4],
  ])("refuses a cut between CR and LF at %i-%i", (start, end) => {
    expect(() => parse("a\r\nb").splice([{ start, end, text: "x" }])).toThrow(/between the CR and the LF/);
  });

  test.each([
    [
      [
        [0, 3, ""],
        [2, 4, ""],
      ],
      /overlaps the one at 0-3/,
    ],
    [
      [
        [0, 3, ""],
        [1, 1, "x"],
      ],
      /overlaps/,
    ],
    [[[-1, 2, ""]], /leaves the text/],
    [[[0, 99, ""]], /leaves the text/],
    [[[3, 2, ""]], /ends before it starts/],
    [[[5, 5, "x"]], /splits a character/],
    [[[0, 5, ""]], /splits a character/],
    [[[0, 0, "\uD83D"]], /half a character/],
    [[[0.5, 1, ""]], /whole numbers/],
    [[[0, 1]], /a string/],
  ])("refuses %j", (splices, reason) => {
    expect(() => doc.splice(splices.map(([start, end, text]) => ({ start, end, text })))).toThrow(reason);
  });

  test("can resolve a git conflict, which stops every other edit", () => {
    const conflicted = parse("<<<<<<< a\n- [ ] A\n=======\n- [ ] B\n>>>>>>> b\n");
    const { document } = conflicted.splice([{ start: 0, end: conflicted.source.length, text: "- [ ] B\n" }]);
    expect([document.source, document.messages]).toEqual(["- [ ] B\n", []]);
  });
});

describe("chain", () => {
  const doc = parse("- [ ] Fix the link (ID: `a`)\n- [ ] Ship ⛔ a\n- [ ] Rest\n", OPTIONS);
  const prepend = (text) => (now) => now.splice([{ start: 0, end: 0, text }]);

  test("reports what each edit did, with the tasks as they are at the end", () => {
    const change = chain(
      doc,
      (now) => now.edit("a", { status: "done" }),
      (now) => now.edit(now.tasks[2].id, { status: "in-progress" }),
      (now) => now.edit(now.tasks[2].id, { description: "Sleep" }),
      prepend("# Plan\n\n"),
    );
    expect(change.source).toBe(doc.source);
    expect(applySplices(doc.source, change.splices)).toBe(change.document.source);
    expect(change.unblocked).toEqual([change.document.tasks[1]]);
    expect(change.started).toEqual([change.document.tasks[2]]);
    expect(change.task).toBe(change.document.tasks[2]);
    expect(change.task.description).toBe("Sleep");
    expect(change.operations).toHaveLength(3);
  });

  test("leaves out what a later edit took back", () => {
    const change = chain(
      doc,
      (now) => now.add({ description: "Spare" }, { before: "a" }),
      (now) => now.edit("a", { status: "done" }),
      (now) => now.remove("New001"),
      (now) => now.edit("a", { status: "open", modified: null }),
    );
    expect([change.added, change.unblocked, change.splices]).toEqual([[], [], []]);
    expect(names(change.removed)).toEqual(["Spare"]);
  });

  test("of nothing changes nothing", () => {
    expect(chain(doc)).toMatchObject({ splices: [], document: doc, task: undefined });
  });

  test("refuses an edit that gives no Change, or one to an older text", () => {
    expect(() => chain(doc, async (now) => now.remove("a"))).toThrow(/Edit 1 .* no Change/);
    expect(() => chain(doc, prepend("x\n\n"), () => doc.remove("a"))).toThrow(/Edit 2 .* another text/);
  });

  test("gives what its edits give one by one", () => {
    const step = fc.tuple(fc.nat(), fc.constantFrom("tick", "remove", "note", "text"));
    const edit =
      ([at, kind]) =>
      (now) => {
        const id = now.tasks[at % now.tasks.length]?.id;
        if (!id || kind === "text") return prepend("Text\n\n")(now);
        return kind === "remove"
          ? now.remove(id)
          : now.edit(id, kind === "tick" ? { status: "failed" } : { note: "n" });
      };
    fc.assert(
      fc.property(tidyText, fc.array(step, { maxLength: 4 }), (text, steps) => {
        const first = parse(text, OPTIONS);
        const last = steps.map(edit).reduce((now, each) => each(now).document, first);
        const change = chain(first, ...steps.map(edit));
        expect(applySplices(text, change.splices)).toBe(last.source);
        expect(change.document.source).toBe(last.source);
      }),
      runs(60),
    );
  });
});

describe("places", () => {
  const source =
    "\uFEFF# A\r\n\r\n- [ ] One\r\n  - [ ] Two\r\n\r\n  Note\r\n\r\n## B\r\n\r\n> ### C\r\n> In\r\n\r\nOut\r\n\r\n# D\r\n";
  const doc = parse(source);
  const at = (text) => doc.taskAt(source.indexOf(text))?.description;

  test("taskAt gives the innermost task", () => {
    expect(["One", "Two", "  - [ ] Two", "Note", "# A", "Out"].map(at)).toEqual([
      "One",
      "Two",
      "One",
      "One",
      undefined,
      undefined,
    ]);
    expect(doc.taskAt(source.indexOf("Two") + 3).description).toBe("Two");
    expect(parse("").taskAt(0)).toBeUndefined();
  });

  test("pointAt counts lines and columns from 1", () => {
    expect([0, 1, source.indexOf("Two"), source.length].map((offset) => doc.pointAt(offset))).toEqual([
      { line: 1, column: 1, offset: 0 },
      { line: 1, column: 1, offset: 1 },
      { line: 4, column: 9, offset: source.indexOf("Two") },
      { line: 16, column: 1, offset: source.length },
    ]);
    expect(parse("ab").pointAt(2)).toEqual({ line: 1, column: 3, offset: 2 });
    expect(parse("").pointAt(0)).toEqual({ line: 1, column: 1, offset: 0 });
    for (const offset of [-1, 1.5, source.length + 1]) expect(() => doc.pointAt(offset)).toThrow(TaskError);
  });

  test("a section runs to the end of its subsections, or of its quote", () => {
    expect(doc.sections.map(({ position }) => between(source, position))).toEqual([
      source.slice(1, source.indexOf("Out") + 3),
      source.slice(source.indexOf("## B"), source.indexOf("Out") + 3),
      "### C\r\n> In",
      "# D",
    ]);
  });

  test("a message has the range that it is about, and the repair if there is one", () => {
    const text = "- [ ] A 📅 2027-02-30 (ID: `a`)\n- [ ] B ⛔ z (ID: `a`)\n\n-[ ] C \n";
    const broken = parse(text);
    const { messages } = broken;
    expect(messages.map(({ place }) => between(text, place))).toEqual([
      "📅 2027-02-30",
      "⛔ z",
      "(ID: `a`)",
      "-[ ] C",
    ]);
    expect(messages.map(({ splices }) => splices?.length)).toEqual([undefined, undefined, 1, 1]);
    const repaired = broken.splice(messages.flatMap(({ splices }) => splices ?? []));
    expect(repaired.document.source).toBe(broken.fix().document.source);
  });

  test("every place agrees with pointAt, and a message has splices only where fix changes something", () => {
    fc.assert(
      fc.property(wildText(), (text) => {
        const wild = parse(text);
        const ranges = [...wild.tasks, ...wild.sections].map(({ position }) => position);
        for (const { start, end } of [...ranges, ...wild.messages.map(({ place }) => place)])
          expect([wild.pointAt(start.offset), wild.pointAt(end.offset)]).toEqual([start, end]);
        for (const task of wild.tasks) expect(wild.taskAt(task.spans.status.start)).toBe(task);
        expect(wild.messages.some(({ splices }) => splices)).toBe(wild.fix().splices.length > 0);
      }),
      runs(300),
    );
  });
});

describe("notes", () => {
  const task = "- [ ] Task\n";
  const bullets = (...texts) => texts.map((text) => `  - ${text}\n`).join("");

  test.each([
    ["changes one", bullets("a", "b", "c"), ["a", "B", "c"], bullets("a", "B", "c")],
    ["removes two", bullets("a", "b", "c"), ["b"], bullets("b")],
    [
      "inserts and appends",
      bullets("a", "c"),
      ["0", "a", "b1", "b2", "c", "d", "e"],
      bullets("0", "a", "b1", "b2", "c", "d", "e"),
    ],
    ["clears them, and leaves the subtasks", bullets("a", "[ ] Sub", "b"), null, bullets("[ ] Sub")],
    ["keeps text that looks like a task text", bullets("a"), ["[ ] b"], bullets("\\[ ] b")],
    ["removes wrapped lines", "  one\n  two\n  - a\n", ["a"], bullets("a")],
    ["changes wrapped lines", "  one\n  two\n", ["new"], "  new\n"],
    ["removes a paragraph with its blank line", "\n  One.\n\n  Two.\n", ["Two."], "\n  Two.\n"],
    [
      "keeps code that it does not touch",
      "  ```\n  x\n  ```\n  - a\n",
      ["```\nx\n```"],
      "  ```\n  x\n  ```\n",
    ],
    ["puts text in place of code", "  ```\n  x\n  ```\n", ["y"], "\n  y\n"],
    ["removes a bullet and the notes under it", "  - a\n    - b\n", [], ""],
  ])("%s", (_, before, notes, after) => {
    const doc = parse(`${task}${before}- [ ] Next\n`);
    const change = doc.edit(doc.tasks[0].id, { notes });
    expect(change.document.source).toBe(`${task}${after}- [ ] Next\n`);
    expect(change.task.notes).toEqual(notes ?? []);
  });

  test.each([
    ["  - a\n    - [ ] Sub\n", [], /has more under it/],
    ["\n  Text.\n", ["new", "Text."], /Put it last/],
    ["  - a\n", ["two\nlines"], /line break/],
    ["  - a\n", "a", /list of strings/],
  ])("refuses %j with %j", (before, notes, reason) => {
    const doc = parse(task + before);
    expect(() => doc.edit(doc.tasks[0].id, { notes })).toThrow(reason);
  });

  test("a new task takes them, and only a real change is stamped", () => {
    const { document } = parse("", OPTIONS).add({ description: "A", notes: ["a", "b"], created: null });
    expect(document.edit("New001", { notes: ["a", "b"] }).splices).toEqual([]);
    expect(document.edit("New001", { notes: ["b"] }).task).toMatchObject({
      notes: ["b"],
      modified: "2027-03-01",
    });
  });

  test("changing or removing any one note leaves every other note and task as it was", () => {
    let made = 0;
    const outline = (doc) =>
      doc.tasks.map(({ description, depth, notes }) => ({ description, depth, notes }));
    fc.assert(
      fc.property(fc.oneof(tidyText, wildText()), fc.nat(), fc.boolean(), (text, at, removes) => {
        const doc = parse(text, OPTIONS);
        const noted = doc.tasks.filter((each) => each.notes.length > 0);
        const subject = noted[at % noted.length];
        if (!subject) return;
        const notes = subject.notes.toSpliced(at % subject.notes.length, 1, ...(removes ? [] : ["# new"]));
        let change;
        try {
          change = doc.edit(subject.id, { notes });
        } catch (error) {
          return void expect(error.code).toMatch(/unsafe-edit|invalid-text/);
        }
        made++;
        const expected = outline(doc).map((each, index) =>
          doc.tasks[index] === subject ? { ...each, notes } : each,
        );
        expect(outline(parse(change.document.source))).toEqual(expected);
      }),
      runs(300),
    );
    expect(made).toBeGreaterThan(100);
  });
});
