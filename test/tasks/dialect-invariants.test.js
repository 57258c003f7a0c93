// Invariants 2, 3 and 5 in every dialect, on generated files in its own style and on any text at all.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, selectTasks } from "../../src/index.ts";
import { runs, tidyText, wildText } from "../support/documents.js";
import { judged } from "../support/judge.js";
import { operationFor, wish } from "../support/wishes.js";

const one = (...values) => fc.constantFrom(...values);
const some = (part, maxLength = 3) => fc.array(part, { minLength: 1, maxLength });
const box = one("[ ]", "[ ]", "[ ]", "[x]", "[X]");
const words = one("Tests", "Docs", "Ship `it`", "~~Gone~~");
const lines = (all) => `${all.flat(Infinity).join("\n")}\n`;

const specKit = some(
  fc.tuple(
    one("Setup", "User Story 1", "User Story 2"),
    some(fc.tuple(box, one("", "[P] "), words, fc.nat(12))),
  ),
).map((phases) => {
  let count = 0;
  const label = (number) => `T${String(number).padStart(3, "0")}`;
  // Each depends on one of the first two tasks or on the last, so some go against the order but none form a circle.
  const last = phases.flatMap(([, tasks]) => tasks).length;
  const phrase = (target) =>
    count > 2 && count < last && target < 3 ? ` (depends on ${label(target || last)})` : "";
  return lines(
    phases.map(([title, tasks], at) => [
      `## Phase ${at + 1}: ${title}`,
      "",
      tasks.map(
        ([sign, marker, text, target]) => `- ${sign} ${label(++count)} ${marker}${text}${phrase(target)}`,
      ),
      "",
    ]),
  );
});

const groups = some(
  fc.tuple(words, some(fc.tuple(box, one("", "", "", "*", "\\*"), words, one([], [], ["- detail"])))),
);

const kiro = fc
  .tuple(groups, one("", "  "))
  .map(([all, indent]) =>
    lines(
      all.map(([title, tasks], at) => [
        `- [ ] ${at + 1}. ${title}`,
        tasks.map(([sign, star, text, notes], index) => [
          `${indent}- ${sign}${star} ${at + 1}.${index + 1} ${text}`,
          notes.map((note) => `${indent}  ${note}`),
        ]),
      ]),
    ),
  );

const openSpec = groups.map((all) =>
  lines(
    all.map(([, tasks], at) => [
      `## ${at + 1}. Group`,
      "",
      tasks.map(([sign, , text], index) => `- ${sign} ${at + 1}.${index + 1} ${text}`),
      "",
    ]),
  ),
);

const stepText = one(
  [],
  ["Run it.", ""],
  ["```sh", "- [ ] code", "```", ""],
  ["Files:", "- a.py", "- b.py", ""],
  ["> Quote", "", "More.", ""],
);
const superpowers = some(fc.tuple(some(fc.tuple(box, words, stepText)), one([], ["---", ""]))).map((all) =>
  lines(
    all.map(([steps, end], at) => [
      `### Task ${at + 1}`,
      "",
      steps.map(([sign, text, notes], index) => [`- ${sign} **Step ${index + 1}: ${text}**`, "", notes]),
      end,
    ]),
  ),
);

const dataview = tidyText.map((text) =>
  text
    .replace(/ 📅 (\S+)/g, "  [due:: $1]  [who:: Ann Lee]")
    .replace(/ ⏫/g, " (priority:: high)")
    .replace(/ 🔁 weekly/g, " [repeat:: every week]")
    .replace(/ \(ID: `(\w+)`\)/g, "  [id:: $1]"),
);

const cards = fc.array(
  fc.tuple(box, words, one("", " @{2027-03-05}", " @[[2027-03-05]] @@{10:00} ^id", " @{2027-03-05} late")),
  { maxLength: 3 },
);
const kanban = fc
  .tuple(cards, cards, one([], ["***", "", "## Archive", "", "- [x] Old", ""]))
  .map(([now, done, archive]) => {
    const list = (all) => all.map(([sign, text, date]) => `- ${sign} ${text}${date}`);
    return `${lines([
      "---",
      "",
      "kanban-plugin: board",
      "",
      "---",
      "",
      "## Now",
      "",
      list(now),
      "",
      "",
      "## Done",
      "",
      "**Complete**",
      list(done),
      "",
      "",
      archive,
      "%% kanban:settings",
      "```",
      "{}",
      "```",
    ])}%%`;
  });

const withLabels = wildText().map((text) =>
  text.replace(
    /\] ([a-e])/g,
    (_, name) => `] ${{ a: "1.", b: "1.1", c: "T001", d: "2.1", e: "%%" }[name]} ${name}`,
  ),
);

describe.each([
  ["spec-kit", specKit],
  ["kiro", kiro],
  ["openspec", openSpec],
  ["superpowers", superpowers],
  ["obsidian", dataview],
  ["kanban", kanban],
])("in %s", (dialect, ownText) => {
  const options = { today: "2027-03-01", dialect };

  /** Gives the share of edits that were refused. */
  function judgeAll(texts, count, refusals) {
    let [all, refused] = [0, 0];
    const property = fc.property(texts, some(wish, 4), (text, wishes) => {
      let doc = parse(text, options);
      // Text after a step that is in a quote or a plain bullet is nobody's, and passes to the step above when that one goes.
      const isNestedStep = ({ parent, position }) =>
        !parent &&
        /\S|\s{2}|\t/.test(text.split("\n")[position.start.line - 1].slice(0, position.start.column - 1));
      fc.pre(dialect !== "superpowers" || !doc.tasks.some(isNestedStep));
      for (const each of wishes) {
        all++;
        try {
          doc = judged(doc, operationFor(doc, each), options).document;
        } catch (error) {
          if (!refusals.includes(error.code)) throw error;
          refused++;
        }
      }
    });
    fc.assert(property, runs(count));
    return refused / all;
  }

  test("an edit of one of its files means only what was asked", () => {
    // A move can close a circle, and a step's text cannot go into another item.
    expect(judgeAll(ownText, 40, ["cycle", "invalid-place"])).toBeLessThan(0.1);
  });

  test("an edit of any text does too, or is refused", () => {
    expect(judgeAll(withLabels, 60, ["unsafe-edit", "invalid-place"])).toBeLessThan(0.25);
  });

  test("reading a changed text again is the same as reading it afresh", () => {
    const property = fc.property(
      ownText,
      fc.nat(),
      one("", "1", "%%\n", "\nText\n", "- [ ] 1.1 New\n", "*"),
      (text, at, inserted) => {
        const doc = parse(text, options);
        const offset = at % text.length;
        const changed = (
          text.slice(0, offset) +
          inserted +
          text.slice(offset + (inserted ? 0 : 1))
        ).toWellFormed();
        expect(doc.tasks && doc.withSource(changed).tasks).toEqual(parse(changed, options).tasks);
      },
    );
    fc.assert(property, runs(100));
  });
});

test.each([
  ["spec-kit", specKit],
  ["kiro", kiro],
  ["openspec", openSpec],
  ["superpowers", superpowers],
])("a plan of %s is never stuck while it has work", (dialect, texts) => {
  const property = fc.property(texts, fc.nat(), (text, pick) => {
    let doc = parse(text, { dialect });
    for (
      let ready = selectTasks(doc, { ready: true });
      ready.length > 0;
      ready = selectTasks(doc, { ready: true })
    )
      doc = doc.edit(ready[pick % ready.length].id, { status: "done" }).document;
    const isStruck = (task) => task && (task.description.includes("~~") || isStruck(doc.get(task.parent)));
    // A parent with no notes has no work but that of its subtasks.
    const hasOwnWork = (task) => !isStruck(task) && (task.children.length === 0 || task.notes.length > 0);
    expect(selectTasks(doc, { unfinished: true }).filter(hasOwnWork)).toEqual([]);
  });
  fc.assert(property, runs(60));
});
