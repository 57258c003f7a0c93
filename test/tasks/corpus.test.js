// Every kind of edit, on files that nobody here wrote. ALL=1 takes every task instead of a sample.
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { corpusFiles, describeCorpus, specExamples } from "../support/corpus.js";
import { family, judged } from "../support/judge.js";

const options = { today: "2027-03-01" };

function operationsOn(doc, task, index) {
  const { id } = task;
  const own = family(doc, task);
  const others = doc.tasks.filter((each) => !own.includes(each));
  const other = others[(index * 7 + 3) % others.length]?.id;
  return [
    { type: "edit", id, fields: { status: task.status === "done" ? "open" : "done" } },
    { type: "edit", id, fields: { description: "Another name" } },
    { type: "edit", id, fields: { note: "A note" } },
    { type: "add", fields: { description: "A child" }, place: { parent: id } },
    { type: "add", fields: { description: "A sibling" }, place: index % 2 ? { before: id } : { after: id } },
    {
      type: "move",
      id,
      place: other ? { [["parent", "before", "after"][index % 3]]: other } : { section: "Later" },
    },
    { type: "remove", id },
  ];
}

function sample(items, count) {
  const stride = process.env.ALL ? 1 : Math.ceil(items.length / count);
  return [...items.entries()].filter(([index]) => index % stride === 0);
}

/** Gives the refusals, and throws on an edit that is wrong. */
function tryAll(name, doc, operations) {
  return operations.flatMap((operation) => {
    try {
      judged(doc, operation, options);
      return [];
    } catch (error) {
      const where = `${name}, line ${doc.get(operation.id ?? "")?.position.start.line}, ${JSON.stringify(operation)}`;
      if (error.name === "TaskError") return [{ where, code: error.code }];
      error.message = `${where}\n${error.message}`;
      throw error;
    }
  });
}

describeCorpus("real files", () => {
  test("take every edit, unless they have conflict markers", { timeout: 3_600_000 }, () => {
    for (const { name, text } of corpusFiles("markdown")) {
      const doc = parse(text, options);
      const operations = sample(doc.tasks, text.length > 20_000 ? 1 : 2).flatMap(([index, task]) =>
        operationsOn(doc, task, index),
      );
      operations.push({ type: "add", fields: { description: "Anywhere" } });
      const refusals = tryAll(name, doc, operations);
      if (/^<{7} /m.test(text))
        expect(refusals.map(({ code }) => code)).toEqual(operations.map(() => "conflict-markers"));
      else expect(refusals).toEqual([]);
    }
  });

  test("written by pi-task-manager have every field read", () => {
    const files = corpusFiles("markdown").filter(
      ({ name, text }) => name.includes("pi-task-manager") && text.includes("(ID:"),
    );
    expect(files.length).toBeGreaterThan(0);
    const signs = {
      created: "➕",
      modified: "🖊️",
      done: "✅",
      cancelled: "❌",
      due: "📅",
      scheduled: "⏳",
      start: "🛫",
    };
    for (const { text } of files) {
      const { tasks, messages } = parse(text);
      const lines = text.split("\n").filter((line) => /\(ID: `\w+`\)$/.test(line));
      expect(tasks.map(({ id }) => id)).toEqual(lines.map((line) => line.slice(-8, -2)));
      expect(messages).toEqual([]);
      for (const [index, line] of lines.entries()) {
        const task = tasks[index];
        expect(task.depth).toBe(line.indexOf("-") / 2);
        expect(task.priority !== undefined).toBe(/[⏬🔽🔼⏫🔺] [✅❌➕⏳📅]/u.test(line));
        for (const [field, sign] of Object.entries(signs)) {
          expect(task[field]).toBe(new RegExp(`${sign} (\\d{4}-\\d\\d-\\d\\d)`).exec(line)?.[1]);
        }
      }
    }
  });
});

describeCorpus("the CommonMark and GFM examples", () => {
  const list = "- [ ] One\n  - [ ] Two\n- [ ] Three\n";
  const indented = (text) => text.replace(/^(?=.)/gm, "  ");
  test.each([
    ["before", (text) => `${list}${text}`],
    ["after", (text) => `${text}${list}`],
    ["around", (text) => `- [ ] One\n\n${indented(text)}  - [ ] Two\n- [ ] Three\n`],
    ["inside", (text) => text.replace(/\n/, `\n${list}`)],
  ])(
    "with a task list %s them take every edit, or refuse it with the cause",
    { timeout: 3_600_000 },
    (_, combine) => {
      let [tried, refused] = [0, 0];
      for (const [count, { name, text }] of sample(specExamples(), 20)) {
        const doc = parse(combine(text), options);
        const operations = doc.tasks.flatMap((task, index) => operationsOn(doc, task, index + count));
        const refusals = tryAll(name, doc, operations);
        expect(refusals.filter(({ code }) => code !== "unsafe-edit")).toEqual([]);
        tried += operations.length;
        refused += refusals.length;
      }
      expect(refused / tried).toBeLessThan(0.02);
    },
  );
});
