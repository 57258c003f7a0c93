// What belongs to whole files: how they are saved, what cannot be read, recurrence, and the golden cases.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";

const FIXTURES = new URL("../../fixtures/merge/", import.meta.url);

test.each(readdirSync(FIXTURES))("fixtures/merge/%s", (name) => {
  const [base, ours, theirs, output] = ["base", "ours", "theirs", "output"].map((file) =>
    readFileSync(new URL(`${name}/${file}.md`, FIXTURES), "utf8"),
  );
  expect(merge(base, ours, theirs)).toMatchObject({ text: output, clean: !output.includes("<<<<<<<") });
});

describe("how a file is saved", () => {
  const sides = ["- [ ] A\n", "- [x] A\n- [ ] O\n", "- [ ] A ⏫\n- [ ] T\n"];
  const merged = "- [x] A ⏫\n- [ ] O\n- [ ] T\n";
  const habits = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "a BOM": (text) => `\uFEFF${text}`,
    "no final newline": (text) => text.trimEnd(),
  };

  test.each(Object.entries(habits))("%s stays, and comes along from one side", (_, save) => {
    expect(merge(...sides.map(save)).text).toBe(save(merged));
    expect(merge(sides[0], save(sides[1]), sides[2]).text).toBe(save(merged));
    expect(merge(sides[0], sides[1], save(sides[2])).text).toBe(save(merged));
    expect(merge(save(sides[0]), save(sides[1]), sides[2]).text).toBe(merged);
  });

  test("each line keeps its own ending", () => {
    const file = (a, b) => `- [${a}] A\r\n- [${b}] B\n\r\nEnd\n`;
    expect(merge(file(" ", " "), file("x", " "), file(" ", "x")).text).toBe(file("x", "x"));
  });

  test("markers have the file's ending, the given size and labels, and a line each", () => {
    const options = { markerSize: 9, labels: { ours: "HEAD", theirs: "to\npic" } };
    expect(merge("# H\r\n- [ ] A", "# H\r\n- [x] A", "# H\r\n- [-] A", options).text).toBe(
      "# H\r\n<<<<<<<<< HEAD\r\n- [x] A\r\n=========\r\n- [-] A\r\n>>>>>>>>> to pic\r\n",
    );
  });

  test("a side that alone changed is the result, whatever it holds", () => {
    const odd = `\uFEFF<<<<<<< x\r-[ ]\t\n${">".repeat(500)}`;
    expect([merge("a", odd, "a").text, merge("a", "a", odd).text, merge("a", odd, odd).text]).toEqual([
      odd,
      odd,
      odd,
    ]);
  });
});

describe("what cannot be read as tasks is merged by lines", () => {
  test.each([
    ["too deep", `${">".repeat(200)} deep\n`],
    ["a conflict", "<<<<<<< a\nb\n=======\nc\n>>>>>>> d\n"],
  ])("%s", (_, odd) => {
    const file = (a, b, c) => `- [${a}] A\n- [${b}] B\n\n${odd}\n- [${c}] C\n`;
    expect(merge(file(..."   "), file(..."x  "), file(..."  x"))).toMatchObject({
      text: file(..."x x"),
      clean: true,
    });
    expect(merge(file(..."   "), file(..."x  "), file(..." x ")).conflicts).toMatchObject([
      { kind: "text", line: 1 },
    ]);
  });

  test("a base that git made from two ancestors, where each side kept another half", () => {
    const base = "<<<<<<<<< one\n- [ ] A\n=========\n- [ ] B\n>>>>>>>>> two\n";
    expect(merge(base, "- [ ] A\n", "- [ ] B\n").clean).toBe(false);
  });

  test("arguments are checked", () => {
    expect(() => merge("", undefined, "")).toThrow("Give the text of ours as a string.");
    expect(() => merge("", "", "", { markerSize: 0 })).toThrow("marker size");
  });
});

describe("a recurring task that both sides complete", () => {
  function complete(text, side, today, fields = {}) {
    let count = 0;
    const doc = parse(text, { today, createId: () => `${side}${count++}` });
    return doc.edit(doc.tasks.find(({ status }) => status === "open").id, { status: "done", ...fields })
      .document;
  }
  const summary = (text) => parse(text).tasks.map(({ status, due }) => `${status} ${due}`);

  test.each([
    ["with an id", "📅 2027-03-05 🔁 weekly (ID: `r`)", ["done 2027-03-05", "open 2027-03-12"]],
    ["with no id", "📅 2027-03-05 🔁 weekly", ["done 2027-03-05", "open 2027-03-12"]],
    ["in Obsidian", "🆔 r 🔁 every week 📅 2027-03-05", ["done 2027-03-05", "open 2027-03-12"]],
    ["counted from the day", "🔁 every week when done 📅 2027-03-05", ["done 2027-03-05", "open 2027-03-15"]],
    ["with no date", "🔁 daily (ID: `r`)", ["done undefined", "open 2027-03-09"]],
    ["deleted on completion", "📅 2027-03-05 🔁 weekly 🗑️ (ID: `r`)", ["open 2027-03-12"]],
    ["deleted, with no id", "📅 2027-03-05 🔁 weekly 🏁 delete", ["open 2027-03-12"]],
    ["deleted, counted from the day", "🔁 daily 🏁 delete", ["open 2027-03-09"]],
  ])("%s has one next instance", (_, fields, expected) => {
    const base = `- [ ] Water ${fields}\n`;
    const sides = [complete(base, "o", "2027-03-06").source, complete(base, "t", "2027-03-08").source];
    for (const { text, clean } of [merge(base, ...sides), merge(base, ...sides.toReversed())]) {
      expect([clean, summary(text)]).toEqual([true, expected]);
    }
  });

  const base = "- [ ] Water 📅 2027-03-05 🔁 weekly (ID: `r`)\n- [ ] Rest 📅 2027-01-01 (ID: `s`)\n";
  const ours = complete(base, "o", "2027-03-06").source;

  test("twice on one side has one of each", () => {
    const theirs = complete(complete(base, "t", "2027-03-06").source, "u", "2027-03-13").source;
    expect(summary(merge(base, ours, theirs).text)).toEqual([
      "done 2027-03-05",
      "done 2027-03-12",
      "open 2027-03-19",
      "open 2027-01-01",
    ]);
  });

  test("keeps what a side did to its own next instance", () => {
    const theirs = complete(base, "t", "2027-03-08")
      .edit("t0", { due: "2027-03-10", priority: "high", note: "Less" })
      .document.edit("s", { dependsOn: ["t0"] }).document.source;
    expect(parse(merge(base, ours, theirs).text).tasks).toMatchObject([
      { id: "r" },
      { id: "o0", due: "2027-03-10", priority: "high", notes: ["Less"] },
      { id: "s", dependsOn: ["o0"] },
    ]);
  });
});

test("a long file, with changes all through it", () => {
  const file = (box) =>
    Array.from(
      { length: 1500 },
      (_, at) => `${at % 5 ? "  " : ""}- [${box(at)}] ${at % 5 ? "Step" : at}\n`,
    ).join("");
  const ticks = (...rests) => file((at) => (rests.includes(at % 3) ? "x" : " "));
  expect(merge(ticks(), ticks(0), ticks(1)).text).toBe(ticks(0, 1));
  expect(merge(ticks(), ticks(0), ticks(0).replaceAll("[x]", "[-]")).conflicts).toHaveLength(500);
});

describeCorpus("real files", () => {
  test("edits to neighbouring tasks give the text that making both gives", () => {
    let merged = 0;
    for (const { name, text } of corpusFiles("markdown")) {
      const doc = parse(text, { today: "2027-03-01", createId: () => "New001" });
      const [one, other] = doc.tasks.slice(doc.tasks.length >> 1).filter((task) => !task.recurrence);
      if (!other || /^<{7}/m.test(text)) continue;
      const ours = [{ type: "edit", id: one.id, fields: { status: "failed", note: "Seen" } }];
      const theirs = [
        { type: "edit", id: other.id, fields: { priority: "high" } },
        { type: "add", fields: { description: "Added" }, place: { after: other.id } },
      ];
      const [a, b, both] = [ours, theirs, [...ours, ...theirs]].map(
        (each) => doc.apply(each).document.source,
      );
      expect(merge(text, a, b).text, name).toBe(both);
      merged++;
    }
    expect(merged).toBeGreaterThan(40);
  });
});
