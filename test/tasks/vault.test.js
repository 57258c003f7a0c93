// A note of an Obsidian vault, and a Kanban board: read and written as their plugins do.
import fc from "fast-check";
import rrule from "rrule";
import { describe, expect, test } from "vitest";
import { parse, selectTasks, whyBlocked } from "../../src/index.ts";
import { nextDates, readRule } from "../../src/tasks/line/recurrence.ts";
import { runs } from "../support/documents.js";
import { text } from "../support/short-text.js";

const OPTIONS = { inVault: true, today: "2027-03-01", createId: () => "New001" };
const open = (short, options) => parse(text(short), { ...OPTIONS, ...options });
const names = (tasks) => tasks.map((task) => task.description);
const first = (fields) => (doc) => doc.edit(doc.tasks[0].id, fields);
const named = (doc, words) => doc.tasks.find(({ description }) => description.startsWith(words)).id;

describe("Dataview fields", () => {
  test.each([
    [
      "A  [priority:: high]  [repeat:: every day when done]  [start:: 2027-04-24]",
      { description: "A", priority: "high", recurrence: "every day when done", start: "2027-04-24" },
    ],
    ["A ( due::2027-04-01 ), [ id::  a ] #tag ^block", { description: "A #tag", due: "2027-04-01", id: "a" }],
    [
      "A [dependsOn:: a, b] [onCompletion:: Delete] [completion:: [[2027-02-01]]]",
      { dependsOn: ["a", "b"], onCompletion: "delete", done: "2027-02-01" },
    ],
    [
      "A [due:: 2027-04-01] [who:: [[Ann Lee]]] [repeat:: every day] [p::1]",
      { description: "A [who:: [[Ann Lee]]] [p::1]", due: "2027-04-01", recurrence: "every day" },
    ],
    ["A [who:: Ann] [due:: 2027-04-01]", { description: "A [who:: Ann]", due: "2027-04-01" }],
    ["A [due:: 2027-04-01] 📅 2027-05-01", { description: "A", due: "2027-05-01" }],
    ["A 📅 2027-05-01 [who:: Ann]", { due: "2027-05-01" }],
    ["A 📅 2027-05-01 [who:: Ann] 📅 2027-06-01", { due: "2027-06-01" }],
    ["A [Due:: 2027-04-01] [due :: 2027-04-01]", { due: undefined }],
    ["A `[due:: 2027-04-01]`", { due: undefined }],
    ["Call (start::run)", { description: "Call (start::run)" }],
  ])("%j is read", (line, task) => expect(open(`- [ ] ${line}`).tasks[0]).toMatchObject(task));

  test.each([
    ["[due:: tomorrow]", ["invalid-date"]],
    ["[due:: 03/04/2027]", ["ambiguous-date"]],
    ["[due:: 2027-04-01] at noon", ["misplaced-field"]],
    ["[id:: a b]", ["unknown-field"]],
    ["[repeat:: often]", ["unknown-rule"]],
    ["[due:: ]  [priority:: normal]  [who:: Ann]", []],
  ])("%j gives %j", (fields, codes) => {
    expect(open(`- [ ] A ${fields}`).messages.map(({ ruleId }) => ruleId)).toEqual(codes);
  });
});

test.each([
  [
    "fills a field that is empty or wrong",
    "- [ ] A [due:: ] [priority:: 1]",
    first({ due: "2027-04-01", priority: "low" }),
    "- [ ] A [due:: 2027-04-01] [priority:: low]",
  ],
  [
    "keeps round brackets and a link",
    "- [ ] A (due:: [[2027-04-01]])",
    first({ due: "2027-04-02", status: "done" }),
    "- [x] A (due:: [[2027-04-02]])  (completion:: 2027-03-01)",
  ],
  [
    "clears a field",
    "- [ ] A  [priority:: low]  [due:: 2027-04-01] ^b",
    first({ priority: null }),
    "- [ ] A  [due:: 2027-04-01] ^b",
  ],
  [
    "keeps the form when the last field goes",
    "- [ ] A  [due:: 2027-04-01] / - [ ] B 🔺 / - [ ] C 🔺",
    first({ due: null, start: "2027-04-01" }),
    "- [ ] A  [start:: 2027-04-01] / - [ ] B 🔺 / - [ ] C 🔺",
  ],
  [
    "gives a plain line the note's form",
    "- [ ] A / - [ ] B  [id:: b]",
    first({ dependsOn: ["b"] }),
    "- [ ] A  [dependsOn:: b] / - [ ] B  [id:: b]",
  ],
  [
    "sets a field in both its forms",
    "- [ ] A [due:: 2027-04-01] 📅 2027-05-01",
    first({ due: "2027-06-01" }),
    "- [ ] A [due:: 2027-06-01] 📅 2027-06-01",
  ],
  [
    "keeps an unknown field in a rename",
    "- [ ] A  [id:: a]  [who:: Ann Lee]",
    first({ description: "B" }),
    "- [ ] B  [id:: a]  [who:: Ann Lee]",
  ],
  [
    "recurs past an unknown field",
    "- [ ] A  [repeat:: every week]  [due:: 2027-03-05]  [who:: Ann]",
    first({ status: "done" }),
    "- [x] A  [repeat:: every week]  [due:: 2027-03-05]  [completion:: 2027-03-01]  [who:: Ann] / - [ ] A  [repeat:: every week]  [due:: 2027-03-12]  [who:: Ann]",
  ],
  [
    "recurs past one that holds a link",
    "- [ ] A  [repeat:: every week]  [due:: 2027-03-05]  [src:: [a](a.md)]",
    first({ status: "done" }),
    "- [x] A  [repeat:: every week]  [due:: 2027-03-05]  [completion:: 2027-03-01]  [src:: [a](a.md)] / - [ ] A  [repeat:: every week]  [due:: 2027-03-12]  [src:: [a](a.md)]",
  ],
  [
    "writes the plugin's boxes, whatever the note has",
    "- [ ] A / - [>] B (ID: `b`)",
    first({ status: "in-progress" }),
    "- [/] A / - [>] B (ID: `b`)",
  ],
  [
    "writes no pi id beside one",
    "- [ ] B (ID: `b`)",
    (doc) => doc.add({ description: "C" }),
    "- [ ] B (ID: `b`) / - [ ] C 🆔 New001 ➕ 2027-03-01",
  ],
])("an edit %s", (_, before, edit, after) => expect(edit(open(before)).document.source).toBe(text(after)));

test("a new task has the vault's format and its global filter, which a rename keeps", () => {
  const doc = open("- [ ] Old 🔺", { taskFormat: "dataview", globalFilter: "#task" });
  const { document } = doc.add({ description: "A", due: "2027-04-01" });
  expect(document.source).toBe(
    text("- [ ] Old 🔺 / - [ ] #task A  [id:: New001]  [created:: 2027-03-01]  [due:: 2027-04-01]"),
  );
  expect(document.edit("New001", { description: "B" }).task.description).toBe("#task B");
  expect(doc.add({ description: "A #task" }).task.description).toBe("A #task");
  expect(first({ description: "New" })(doc).task.description).toBe("New");
});

test("a rule that is not read because text follows it does not end its series in silence", () => {
  const complete = (short) => first({ status: "done" })(open(short)).warnings;
  expect(complete("- [ ] A [repeat:: every week] please")).toEqual([
    expect.stringContaining("No next instance"),
  ]);
  expect(complete("- [ ] Draw the 🔁 icon (twice)")).toEqual([]);
});

describe("a comment between %% marks", () => {
  test.each([
    ["%% / - [ ] A / -[ ] B / %% / ¶ / - [ ] C", ["C"]],
    ["- [ ] A / ¶ / > %% for later / > - [ ] B / > end %% / ¶ / - [ ] C", ["A", "C"]],
    ["%% one line %% / - [ ] A 5%% / - [ ] B 6%%", ["A 5%%", "B 6%%"]],
    ["``` / %% / ``` / - [ ] A / ¶ / %% / - [ ] B", ["A", "B"]],
    ["Later: %% / - [ ] A / %% / ¶ / - [ ] B / ¶ / %% / - [ ] C / %%", ["B"]],
    ["- [ ] A %% why /   not %% / - [ ] B / ¶ / %% / - [ ] C / %%", ["A %% why", "B"]],
    ["%% / - [ ] A / %% and %% / - [ ] B / %% / ¶ / - [ ] C", ["C"]],
    ["- [ ] Step 1%%why%% / - [ ] A / ¶ / %% / - [ ] B / %%", ["Step 1%%why%%", "A"]],
    ["- [ ] Type `%%` / - [ ] A / ¶ / %% / - [ ] B / %%", ["Type `%%`", "A"]],
  ])("in %j leaves %j", (short, tasks) => {
    expect([names(open(short).tasks), open(short).messages]).toEqual([tasks, []]);
  });

  test("is only text outside a vault", () => {
    expect(names(open("%% / - [ ] A / %%", { inVault: false }).tasks)).toEqual(["A"]);
  });

  test("takes no task in, and lets none out", () => {
    const doc = open("- [ ] A / %% / - [ ] B / %%");
    expect(() => doc.add({ description: "C" }, { after: doc.tasks[0].id })).toThrow(/between %% marks/);
    expect(names(doc.add({ description: "C" }).document.tasks)).toEqual(["A", "C"]);
    expect(doc.fix({ bullets: true }).splices).toEqual([]);
    expect(() => first({ note: "%% a" })(open("- [ ] A / - [ ] B / ¶ / %% / x / %%"))).toThrow(
      /between %% marks/,
    );
    expect(() => first({ description: "A %%" })(open("- [ ] A / - [ ] B / ¶ / %% / x / %%"))).toThrow(
      /between %% marks/,
    );
    expect(() => first({ description: "A" })(open("- [ ] A %% / - [ ] B / %%"))).toThrow(/between %% marks/);
    const indented = open("- [ ] A /   %% / - [ ] B / %%");
    expect(() => indented.remove(indented.tasks[0].id)).toThrow(/between %% marks/);
  });

  test("is not cut in two by a removal", () => {
    const remove = (doc) => doc.remove(doc.tasks[0].id).document.source;
    expect(() => remove(open("- [ ] A %% private / secret / %% / ¶ / - [ ] B"))).toThrow(
      /one end of a comment/,
    );
    expect(remove(open("- [ ] A %% private /   secret /   %% / - [ ] B"))).toBe("- [ ] B\n");
  });
});

describe("a dependency in another note", () => {
  const other = open("- [ ] Permit 🆔 permit / - [x] Plan 🆔 plan / - [ ] Roof 🆔 roof ⛔ wall");
  const linked = (short) => open(short).withOtherNotes((id) => other.get(id));

  test("blocks while it is unfinished, and is no message", () => {
    const doc = linked("- [ ] Wall ⛔ permit /   - [ ] Dig / - [ ] Buy ⛔ plan");
    expect(names(selectTasks(doc, { ready: true }))).toEqual(["Buy"]);
    expect([whyBlocked(doc, doc.tasks[1]).dependencies, doc.messages]).toEqual([[other.get("permit")], []]);
    expect(linked("- [ ] Wall ⛔ gone").messages).toMatchObject([{ ruleId: "unknown-dependency" }]);
  });

  test("can be set, unless it closes a circle", () => {
    const doc = linked("- [ ] Wall 🆔 wall");
    expect(doc.edit("wall", { dependsOn: ["permit"] }).task.dependsOn).toEqual(["permit"]);
    expect(doc.add({ description: "A", dependsOn: ["roof"] }).task.dependsOn).toEqual(["roof"]);
    expect(() => doc.edit("wall", { dependsOn: ["roof"] })).toThrow(/another note: wall → roof → wall/);
    expect(linked("- [ ] Wall 🆔 wall ⛔ roof").messages).toMatchObject([{ ruleId: "circular-dependency" }]);
  });

  test("can point at a task once its handle is written", () => {
    const doc = open("- [ ] Wall");
    expect(first({ id: true })(doc).document.source).toBe(`- [ ] Wall 🆔 ${doc.tasks[0].id}\n`);
  });
});

describe("a recurrence rule", () => {
  const spelled = (recurrence) => first({ recurrence })(open("- [ ] A")).task.recurrence;

  test.each([
    ["every month on the fourth Thursday", "every month on the 4th Thursday"],
    ["every month on 15", "every month on the 15th"],
    ["every January 15th", "every January on the 15th"],
    ["every other week on mon and fri when done", "every 2 weeks on Monday, Friday when done"],
    ["monthly on the 1st and 3rd Monday", "every month on the 1st Monday and 3rd Monday"],
  ])("%j is spelled %j", (typed, rule) => expect(spelled(typed)).toBe(rule));

  test.each([
    "every month on Monday",
    "every 2 years on January 15th",
    "every month on the 1st Monday and 15th",
  ])("%j is refused, but only here", (recurrence) => {
    expect(() => spelled(recurrence)).toThrow(/Obsidian Tasks would read/);
    expect(first({ recurrence })(parse("- [ ] A")).task.recurrence).toBe(recurrence);
  });

  test("that is written gives our dates in rrule, before and after rrule has reworded it", () => {
    const one = (...values) => fc.constantFrom(...values);
    const some = (values, joint = " and ") =>
      fc.uniqueArray(one(...values), { minLength: 1, maxLength: 3 }).map((all) => all.join(joint));
    const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
    const weekdays = some(["mon", "Tuesdays", "wednesday", "Thu", "Friday", "sat", "sun"], ", ");
    const days = some([
      "15",
      "the 1st",
      "22nd",
      "the 13th",
      "the last day",
      "second last",
      "the third Friday",
      "last mon",
      "2nd last sun",
    ]);
    const months = some(["jan", "February", "sept", "December"]);
    const period = one(
      "daily",
      "weekly",
      "monthly",
      "yearly",
      "every 3 days",
      "every other week",
      "every 2 months",
      "every 3 years",
    );
    const typedRule = fc.oneof(
      period,
      one("every weekdays"),
      joined(one("every ", "weekly on ", "every 3 weeks on ", "monthly on "), weekdays),
      joined(one("monthly on ", "every 5 months on "), days),
      joined(one("every ", "yearly on ", "every 2 years on "), months, one(" "), days),
      joined(one("every "), months),
    );
    let written = 0;
    const property = fc.property(typedRule, one("2027-03-01", "2027-12-26", "2028-02-13"), (typed, due) => {
      let rule;
      try {
        rule = spelled(typed);
      } catch (error) {
        return void expect(error.message).toMatch(/Obsidian Tasks would read/);
      }
      written++;
      const dtstart = new Date(`${due}T00:00:00Z`);
      const theirs = (words) => new rrule.RRule({ ...rrule.RRule.parseText(words), dtstart });
      const reworded = new rrule.RRule(rrule.RRule.parseText(rule)).toText();
      const dates = [theirs(rule), theirs(reworded)].map((each) =>
        each.after(dtstart).toISOString().slice(0, 10),
      );
      const ours = [typed, rule].map((words) => nextDates({ due }, readRule(words), due).due);
      expect([...dates, ours[1]], rule).toEqual([ours[0], ours[0], ours[0]]);
    });
    fc.assert(property, runs(300));
    expect(written).toBeGreaterThan(150);
  });
});

describe("a Kanban board", () => {
  const board = (lanes, settings = "{}") =>
    `--- / ¶ / kanban-plugin: board / ¶ / --- / ¶ / ${lanes} / ¶ / %% kanban:settings / \`\`\` / ${settings} / \`\`\` / %%`;
  const LANES = "## Doing (3) / ¶ / - [ ] A / ¶ / ## Done / ¶ / **Complete** / - [x] B";
  const ARCHIVE = " / ¶ / *** / ¶ / ## Archive / ¶ / - [ ] Old";
  const move = (words, section) => (doc) => doc.move(named(doc, words), { section });
  const add = (section, fields) => (doc) => doc.add({ description: "C", ...fields }, { section });

  test.each([
    ["A @{2027-04-01} @@{14:30} #tag", "{}", "A @@{14:30} #tag"],
    ["A 🔁 every week @[[2027-04-01]] ^id", "{}", "A"],
    ["Pay @{2027-04-01} in cash", "{}", "Pay @{2027-04-01} in cash"],
    ["A !{1.4.27}", '{"date-trigger":"!","date-format":"D.M.YY"}', "A"],
    ["A @{Thu, Apr 01 2027}", '{"date-format":"ddd, MMM DD YYYY"}', "A"],
  ])("%j with %s is due", (card, settings, description) => {
    const doc = open(board(`## Lane / - [ ] ${card}`, settings));
    expect([doc.tasks, doc.messages]).toMatchObject([[{ description, due: "2027-04-01" }], []]);
  });

  test("a date counts only on a board, and follows the board's settings when they change", () => {
    expect(open("- [ ] A @{2027-04-01}").tasks[0].due).toBeUndefined();
    const doc = open(board("## Lane / - [ ] A @{01/04/2027}"));
    expect([doc.tasks, doc.messages]).toMatchObject([[{ due: undefined }], [{ ruleId: "invalid-date" }]]);
    expect(doc.withSource(doc.source.replace("{}", '{"date-format":"DD/MM/YYYY"}')).tasks[0].due).toBe(
      "2027-04-01",
    );
  });

  test.each([
    ["- [ ] A", { due: "2027-04-02" }, "{}", "- [ ] A @{2027-04-02}"],
    [
      "- [ ] A ⏫",
      { due: "2027-04-02" },
      '{"link-date-to-daily-note":true,"date-format":"DD/MM/YYYY"}',
      "- [ ] A @[[02/04/2027]] ⏫",
    ],
    [
      "- [ ] A @[[2027-04-01]] @@{14:30}",
      { due: "2027-04-02", priority: "high" },
      "{}",
      "- [ ] A @[[2027-04-02]] @@{14:30} ⏫",
    ],
    ["- [ ] A 📅 2027-04-01", { due: "2027-04-02" }, "{}", "- [ ] A 📅 2027-04-02"],
    ["- [ ] A @{2027-04-01}", { status: "done", description: "B" }, "{}", "- [x] B @{2027-04-01}"],
    ["- [ ] Pay @{2027-04-01} now", { due: "2027-04-02" }, "{}", "- [ ] Pay @{2027-04-02} now"],
    ["- [ ] Pay @{2027-04-01} now", { due: null }, "{}", "- [ ] Pay now"],
    ["- [ ] Pay @{2027-04-01} now", { description: "Send" }, "{}", "- [ ] Send @{2027-04-01}"],
  ])("%j with %j and %s gives %j", (before, fields, settings, after) => {
    const { document } = first(fields)(open(board(`## Lane / ${before}`, settings)));
    expect(document.source).toBe(text(board(`## Lane / ${after}`, settings)));
  });

  test("a date is refused in a format that is not known", () => {
    const doc = open(board("## Lane / - [ ] A", '{"date-format":"Do MMM YYYY"}'));
    expect(() => first({ due: "2027-04-02" })(doc)).toThrow(/date format "Do MMM YYYY"/);
  });

  test.each([
    [
      "a new card is plain",
      LANES,
      add(undefined, { due: "2027-04-01" }),
      LANES.replace("] A", "] A / - [ ] C @{2027-04-01}"),
    ],
    [
      "and goes to a live lane",
      "## Done / **Complete** / - [x] B / ¶ / ## Next",
      add(),
      "## Done / **Complete** / - [x] B / ¶ / ## Next / ¶ / - [ ] C",
    ],
    ["in a complete lane it is ticked", LANES, add("Done"), `${LANES} / - [x] C`],
    [
      "an empty last lane ends at the archive",
      `## Next${ARCHIVE}`,
      add("Next"),
      `## Next / ¶ / - [ ] C${ARCHIVE}`,
    ],
    [
      "a new lane goes before the archive",
      LANES + ARCHIVE,
      add("Review"),
      `${LANES} / ¶ / ## Review / ¶ / - [ ] C${ARCHIVE}`,
    ],
    [
      "a card that leaves a complete lane is unticked",
      LANES,
      move("B", "Doing"),
      "## Doing (3) / ¶ / - [ ] A / - [ ] B / ¶ / ## Done / ¶ / **Complete**",
    ],
    [
      "a next instance stays in its lane",
      "## A / - [ ] R 🔁 every day @{2027-03-01} / ¶ / ## B / **完成**",
      move("R", "B"),
      "## A / - [ ] R 🔁 every day @{2027-03-02} / ¶ / ## B / **完成** / ¶ / - [x] R 🔁 every day @{2027-03-01} ✅ 2027-03-01",
    ],
    [
      "archive starts the board's own",
      LANES,
      (doc) => doc.archive(),
      `${LANES.replace(" / - [x] B", "")} / ¶ / *** / ¶ / ## Archive / ¶ / - [x] B`,
    ],
    [
      "in the board's language",
      "## F / **Fertiggestellt** / - [x] B /   - [ ] Part",
      (doc) => doc.archive(),
      "## F / **Fertiggestellt** / ¶ / *** / ¶ / ## Archiv / ¶ / - [x] B /   - [ ] Part",
    ],
    [
      "or adds to it",
      LANES + ARCHIVE,
      (doc) => doc.archive(),
      `${LANES.replace(" / - [x] B", "")}${ARCHIVE} / - [x] B`,
    ],
    [
      "one card can be moved there",
      LANES + ARCHIVE,
      move("A", "archive"),
      `${LANES.replace("- [ ] A / ¶ / ", "")}${ARCHIVE} / - [ ] A`,
    ],
    [
      "without the rule, Archive is a lane",
      "## Now / - [ ] A / ¶ / ## Archive / - [ ] Old",
      move("Old", "Now"),
      "## Now / - [ ] A / - [ ] Old / ¶ / ## Archive",
    ],
  ])("%s", (_, before, edit, after) => {
    expect(edit(open(board(before))).document.source).toBe(text(board(after)));
  });

  test("a stray %% on a card hides no other card", () => {
    expect(names(open(board("## Lane / - [ ] A %% / - [ ] B")).tasks)).toEqual(["A %%", "B"]);
  });

  test.each([
    ["the archive", (late) => board(`${LANES}${ARCHIVE} / ¶ / ${late}`)],
    ["the settings", (late) => `${board(LANES + ARCHIVE)} / ¶ / ${late}`],
  ])("a lane below %s is work, and takes cards", (_, withLane) => {
    const doc = open(withLane("## Late / ¶ / - [ ] L"));
    expect(names(doc.tasks)).toEqual(["A", "B", "L"]);
    expect(move("L", "Doing")(doc).task.section).toBe("Doing (3)");
    expect(add("Late")(open(withLane("## Late"))).document.source).toBe(
      text(withLane("## Late / ¶ / - [ ] C")),
    );
    expect(doc.archive().document.source).toContain("- [ ] Old\n- [x] B\n");
  });

  test("archived cards are not tasks, but are reported as moved and can still be depended on", () => {
    const doc = open(board(`## Lane / - [x] A 🆔 a / - [ ] B ⛔ a${ARCHIVE}`));
    const { document, moved } = doc.archive();
    expect([names(moved), names(document.tasks), document.messages]).toEqual([["A"], ["B"], []]);
    expect(doc.move("a", { section: "Archive" }).task.description).toBe("A");
    expect(() => add("Archive")(doc)).toThrow(/no live cards/);
  });
});
