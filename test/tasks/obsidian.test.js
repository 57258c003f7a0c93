// Results recorded by Obsidian Tasks. Each difference here is deliberate, and listed in docs/plans.md.
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { corpusJson, describeCorpus } from "../support/corpus.js";

const options = { dialect: "obsidian" };
const FIELDS = [
  "priority",
  "due",
  "scheduled",
  "start",
  "created",
  "done",
  "cancelled",
  "recurrence",
  "onCompletion",
];

/** A task in the words of the recorded rows. */
function asRecorded(line, task) {
  if (!task) return { isTask: false };
  return {
    ...Object.fromEntries(FIELDS.map((name) => [name, task[name] ?? null])),
    description: task.description,
    dependsOn: task.dependsOn,
    tags: task.tags,
    id: task.spans.id ? task.id : null,
    status: task.symbol,
    indentation: line.slice(0, task.position.start.offset),
    listMarker: line.slice(task.position.start.offset, task.spans.status.start - 1).trim(),
  };
}

describeCorpus("Obsidian Tasks", () => {
  test("reads lines as we do, but for a letter in a box with no annotation", () => {
    const { rows } = corpusJson("obsidian/lines.json");
    expect(rows.length).toBeGreaterThan(0);
    for (const { line, body, expected } of rows) {
      const { blockLink, ...wanted } = expected;
      if (wanted.priority === "none") wanted.priority = null;
      const empty =
        body === undefined ? {} : Object.fromEntries([...FIELDS, "id"].map((name) => [name, null]));
      const isBareLetter = /^- \[[A-W]\] [\w ]+$/.test(line);
      expect(asRecorded(line, parse(line, options).tasks[0]), line).toMatchObject(
        isBareLetter ? { isTask: false } : { ...empty, ...wanted },
      );
    }
  });

  test("makes the next instance as we do", () => {
    const rows = corpusJson("obsidian/recurrence.json").rows.filter((row) => !row.nonDefaultSetting);
    expect(rows.length).toBeGreaterThan(0);
    for (const row of rows) {
      const dates = [
        ["🛫", row.start],
        ["⏳", row.scheduled],
        ["📅", row.due],
      ].filter(([, day]) => day);
      const line = `- [ ] A 🆔 a 🔁 ${row.rule} ${dates.flat().join(" ")}`;
      const [next] = parse(line, { ...options, today: row.today ?? "2027-03-01" }).edit("a", {
        status: "done",
      }).recurred;
      const wanted = [row.nextStart, row.nextScheduled, row.nextDue].map((day) => day ?? undefined);
      if (dates.length === 0) wanted[2] = "2027-03-08";
      if (row.invalidInputDate) wanted[1] = undefined;
      expect([next?.start, next?.scheduled, next?.due], line).toEqual(wanted);
    }
  });

  test("documents no rule that we refuse", () => {
    const rules = corpusJson("obsidian/recurrence.json").documentedRulesWithoutDates;
    const written = rules.map(
      (recurrence) => parse("", options).add({ description: "A", recurrence }).task.recurrence,
    );
    expect(written).toEqual(rules);
    expect(rules.length).toBeGreaterThan(0);
  });

  test("finds the same tasks under the same parents", () => {
    const { files } = corpusJson("obsidian/structure.json");
    expect(files.length).toBeGreaterThan(0);
    const differing = files.filter(({ markdown, listItems }) => {
      const byLine = new Map(listItems.map((item) => [item.line, item]));
      const taskAbove = ({ parentLine }) => {
        const parent = byLine.get(parentLine);
        return parent && (parent.status === null ? taskAbove(parent) : parent.line);
      };
      const recorded = listItems
        .filter(({ status }) => status !== null)
        .map((item) => [item.line, item.status, taskAbove(item)]);
      const doc = parse(markdown, options);
      const lineOf = (task) => task && task.position.start.line - 1;
      const read = doc.tasks.map((task) => [lineOf(task), task.symbol, lineOf(doc.get(task.parent))]);
      return JSON.stringify(read) !== JSON.stringify(recorded);
    });
    expect(differing.map(({ path }) => path.split("/").at(-1))).toEqual([]);
  });
});
