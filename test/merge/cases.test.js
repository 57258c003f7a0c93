// Given a base and two sides, the merge produces exactly this text. In the tables, " / " ends a line.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { conflict, conflicts, disputes, id, merges, text } from "./support.js";

describe("fields", () => {
  merges(
    "ticks on adjacent lines",
    "- [ ] A / - [ ] B",
    "- [x] A / - [ ] B",
    "- [ ] A / - [x] B",
    "- [x] A / - [x] B",
  );
  merges(
    "different fields, and the later 🖊️",
    `- [ ] A ${id("a")}`,
    `- [ ] A ⏫ 🖊️ 2027-03-09 ${id("a")}`,
    `- [x] B ✅ 2027-03-02 🖊️ 2027-03-02 ${id("a")}`,
    `- [x] B ⏫ ✅ 2027-03-02 🖊️ 2027-03-09 ${id("a")}`,
  );
  merges(
    "a cleared field",
    "- [ ] A ⏫ 📅 2027-03-05",
    "- [ ] A 📅 2027-03-05",
    "- [ ] A ⏫ 📅 2027-04-01",
    "- [ ] A 📅 2027-04-01",
  );
  merges(
    "done on two days",
    "- [ ] A ⏫",
    "- [x] A ⏫ ✅ 2027-03-01",
    "- [x] A ⏫ ✅ 2027-03-04",
    "- [x] A ⏫ ✅ 2027-03-04",
  );
  merges(
    "done with and without a stamp",
    "- [ ] A",
    "- [x] A",
    "- [x] A ✅ 2027-03-04",
    "- [x] A ✅ 2027-03-04",
  );
  merges("a block id", "- [ ] A", "- [ ] A ^here", "- [x] A ⏫", "- [x] A ⏫ ^here");
  merges("Kiro's star", "- [ ] A", "- [ ]* A", "- [x] A", "- [x]* A");
  merges(
    "dependencies as a set",
    "- [ ] A ⛔ b,c",
    "- [ ] A ⛔ c,d",
    "- [ ] A ⛔ b,c,e",
    "- [ ] A ⛔ c,d,e",
    "- [ ] A ⛔ c,e,d",
  );
  merges(
    "Obsidian's order",
    "- [ ] A 🆔 a",
    "- [ ] A 🆔 a 📅 2027-03-05",
    "- [ ] A 🆔 a ⏫",
    "- [ ] A 🆔 a ⏫ 📅 2027-03-05",
  );
  conflicts(
    "one field, two values; the others merge in both halves",
    "field",
    "- [ ] Z / - [ ] A / - [ ] B",
    "- [x] Z / - [x] A 📅 2027-03-05 / - [ ] B",
    "- [ ] Z / - [ ] A 📅 2027-04-01 / - [x] B",
    `- [x] Z / ${conflict("- [x] A 📅 2027-03-05", "- [x] A 📅 2027-04-01")} / - [x] B`,
  );
  conflicts(
    "a status goes with its stamp",
    "field",
    "- [ ] A ⏫",
    "- [x] A ⏫ ✅ 2027-03-01",
    "- [-] A ⏫ ❌ 2027-03-02",
    conflict("- [x] A ⏫ ✅ 2027-03-01", "- [-] A ⏫ ❌ 2027-03-02"),
  );
  conflicts(
    "a date that cannot be read is still a value",
    "field",
    "- [ ] A",
    "- [ ] A 📅 2027-02-31",
    "- [ ] A 📅 2027-03-01",
    conflict("- [ ] A 📅 2027-02-31", "- [ ] A 📅 2027-03-01"),
  );

  test("a conflict names the task, the field and both values", () => {
    expect(merge("- [ ] A\n", "- [ ] A ⏫\n", "- [ ] A 🔽\n").conflicts).toEqual([
      { kind: "field", line: 1, message: 'In "A", priority is "high" in ours and "low" in theirs.' },
    ]);
  });

  test("the dialect says what a box means", () => {
    const sides = ["- [ ] A\n", "- [-] A\n", "- [-] A ❌ 2027-03-01\n"];
    expect(merge(...sides).clean).toBe(true);
    expect(merge(...sides, { dialect: "kiro" }).clean).toBe(false);
  });
});

describe("tasks without ids", () => {
  merges(
    "a reworded twin above its own twin",
    "- [ ] T /   - [ ] T /   - [ ] U",
    "- [ ] T again /   - [ ] T /   - [ ] U",
    "- [ ] T ⏫ /   - [ ] T 🔽 /   - [ ] U",
    "- [ ] T again ⏫ /   - [ ] T 🔽 /   - [ ] U",
  );
  merges(
    "a rewording and a tick",
    "- [ ] Write docs",
    "- [ ] Write the docs",
    "- [x] Write docs",
    "- [x] Write the docs",
  );
  merges(
    "a rewording and a move",
    "- [ ] Write docs / - [ ] P",
    "- [ ] Write the docs / - [ ] P",
    "- [ ] P /   - [ ] Write docs",
    "- [ ] P /   - [ ] Write the docs",
  );
  merges(
    "reworded and moved on one side, ticked on the other",
    "- [ ] Write docs / - [ ] P",
    "- [ ] P /   - [ ] Write the docs",
    "- [x] Write docs / - [ ] P",
    "- [ ] P /   - [x] Write the docs",
  );
  merges(
    "a new name for a parent, and a change under it",
    "- [ ] Alpha /   - [ ] T / - [ ] B /   - [ ] T",
    "- [ ] Zulu /   - [ ] T / - [ ] B /   - [ ] T",
    "- [ ] Alpha /   - [ ] T ⏫ / - [ ] B /   - [ ] T",
    "- [ ] Zulu /   - [ ] T ⏫ / - [ ] B /   - [ ] T",
  );
  merges(
    "twins side by side",
    "- [ ] T / - [ ] T / - [ ] T",
    "- [x] T / - [ ] T / - [ ] T",
    "- [ ] T / - [ ] T / - [x] T",
    "- [x] T / - [ ] T / - [x] T",
  );
  merges(
    "twins whose parents change places",
    "- [ ] A /   - [ ] T / - [ ] B /   - [ ] T",
    "- [ ] B /   - [ ] T / - [ ] A /   - [ ] T",
    "- [ ] A /   - [x] T / - [ ] B /   - [ ] T",
    "- [ ] B /   - [ ] T / - [ ] A /   - [x] T",
  );
  merges(
    "a new twin",
    "- [ ] A / - [ ] T",
    "- [ ] T / - [ ] A / - [ ] T",
    "- [ ] A / - [x] T",
    "- [ ] T / - [ ] A / - [x] T",
  );
  merges(
    "an id written on one side",
    "- [ ] Write docs / - [ ] B",
    `- [ ] Write docs ${id("w")} / - [ ] B ⛔ w`,
    "- [x] Write the docs / - [ ] B",
    `- [x] Write the docs ${id("w")} / - [ ] B ⛔ w`,
  );
  merges(
    "an id written on each side",
    "- [ ] A / - [ ] B / - [ ] C",
    "- [ ] A 🆔 p / - [ ] B ⛔ p / - [ ] C",
    "- [ ] A 🆔 q / - [ ] B / - [ ] C ⛔ q",
    "- [ ] A 🆔 p / - [ ] B ⛔ p / - [ ] C ⛔ p",
    "- [ ] A 🆔 q / - [ ] B ⛔ q / - [ ] C ⛔ q",
  );
  conflicts(
    "a tick does not pass to what replaced a task",
    "field",
    "- [ ] Buy milk",
    "- [ ] Call Bob",
    "- [x] Buy milk",
    conflict("- [ ] Call Bob", "- [x] Buy milk"),
  );
  conflicts(
    "nor to a like task elsewhere",
    "field",
    "- [ ] Fix bug 123 / - [ ] B",
    "- [ ] B / - [ ] Fix bug 124",
    "- [x] Fix bug 123 / - [ ] B",
    `- [ ] B / ${conflict("- [ ] Fix bug 124", "- [x] Fix bug 123")}`,
  );
  const [staging, production] = ["Deploy to staging", "Deploy to production"];
  for (const [before, after, box = "x"] of [
    [staging, production],
    [staging, production, ">"],
    [staging, production, "-"],
    [staging, production, "?"],
    ["Add tests for parser", "Add tests for lexer"],
    ["Fix bug 1234567", "Fix bug 1234568"],
    ["Install the agent", "Uninstall the agent"],
    ["Write to Mark", "Write to Mary"],
    ["Deploy to stagign", staging],
    ["Write all the docs", "Write docs"],
    ["Delete the old database", "Do not delete the old database"],
    ["Require x < 5", "Require x > 5"],
    ["Set the offset to -5", "Set the offset to 5"],
    ["Set it to .5", "Set it to 5"],
    ["Wait 1.5 hours", "Wait 15 hours"],
    ["Start plan A today", "Start plan today"],
    ["Ship it", "~~Ship it~~"],
    ["Compute 2 * 3 * 4", "Compute 2 3 4"],
    ["Delete *.log and *.tmp", "Delete .log and .tmp"],
    ["Rename a_b_c", "Rename abc"],
    ["Run `rm -r`", "Run `rm -R`"],
    ["Re sign", "Resign"],
    ["Stop, then go", "Stop then go"],
    ["Port it to C++", "Port it to C#"],
    ["Copy staging to production", "Copy production to staging"],
    ["把应用部署到东区服务器", "把应用部署到西区服务器"],
  ]) {
    const [ours, theirs] = [`- [ ] ${after}`, `- [${box}] ${before}`];
    conflicts(
      `${theirs} does not pass to ${after}`,
      "field",
      `- [ ] ${before}`,
      ours,
      theirs,
      conflict(ours, theirs),
    );
  }
  for (const [before, after] of [
    ["Send the e-mail", "send an e-mail."],
    ["write docs", "Write **docs**"],
    ["Write docs", "_Write_ ***the*** docs!"],
    ["Require x<5", "Require  x < 5"],
    ["cafe", "CAFÉ"],
    ["The end", "End…"],
    ["Plan a review", "Plan A Review"],
    ["部署应用", "部署 应用。"],
    ["Book the cafe", "Book the café"],

    [`${staging} ${id("Aa0001")}`, `${production} ${id("Aa0001")}`],
  ]) {
    merges(
      `a tick passes from ${before} to ${after}`,
      `- [ ] ${before}`,
      `- [ ] ${after}`,
      `- [x] ${before}`,
      `- [x] ${after}`,
    );
  }
  merges(
    "another word and a date",
    `- [ ] ${staging}`,
    `- [ ] ${production}`,
    `- [ ] ${staging} 📅 2027-03-01`,
    `- [ ] ${production} 📅 2027-03-01`,
  );
  merges(
    "another word and a move",
    `- [ ] ${staging} / - [ ] P`,
    `- [ ] ${production} / - [ ] P`,
    `- [ ] P /   - [ ] ${staging}`,
    `- [ ] P /   - [ ] ${production}`,
  );
  merges(
    "the same other word on both sides, and a tick",
    `- [ ] ${staging}`,
    `- [ ] ${production} ⏫`,
    `- [x] ${production}`,
    `- [x] ${production} ⏫`,
  );
  conflicts(
    "two rewordings",
    "field",
    "- [ ] Write docs",
    "- [ ] Write the docs",
    "- [ ] Write more docs",
    conflict("- [ ] Write the docs", "- [ ] Write more docs"),
  );
});

describe("adding", () => {
  merges(
    "at the same place",
    "- [ ] A",
    "- [ ] A / - [ ] O",
    "- [ ] A / - [ ] T",
    "- [ ] A / - [ ] O / - [ ] T",
    "- [ ] A / - [ ] T / - [ ] O",
  );
  merges(
    "the same task",
    "- [ ] A",
    "- [x] A / - [ ] N /   - [ ] M",
    "- [ ] A / - [ ] N /   - [ ] M",
    "- [x] A / - [ ] N /   - [ ] M",
  );
  test.each([
    ["its status", "- [x] N"],
    ["a field", "- [ ] N ⏫"],
    ["a note", "- [ ] N /   - why"],
    ["a subtask", "- [ ] N /   - [ ] M"],
    ["a second line", "- [ ] N /   today"],
  ])("one description twice is two tasks if %s differs", (_, other) => {
    expect(merge("", text("- [ ] N"), text(other))).toMatchObject({
      text: text(`- [ ] N / ${other}`),
      warnings: ['Each side added "N", but the two differ. Both are kept.'],
    });
  });
  merges(
    "the same task, with its fields in another order",
    "",
    "- [ ] N ⏫ 📅 2027-03-05",
    "- [ ] N 📅 2027-03-05 ⏫",
    "- [ ] N ⏫ 📅 2027-03-05",
    "- [ ] N 📅 2027-03-05 ⏫",
  );
  merges(
    "the same plain bullet",
    "",
    "- Home /   - [ ] O",
    "- Home /   - [ ] T",
    "- Home /   - [ ] O /   - [ ] T",
    "- Home /   - [ ] T /   - [ ] O",
  );
  merges(
    "one description with two ids",
    "",
    `- [ ] N ${id("o")}`,
    `- [ ] N ${id("t")}`,
    `- [ ] N ${id("o")} / - [ ] N ${id("t")}`,
    `- [ ] N ${id("t")} / - [ ] N ${id("o")}`,
  );
  merges(
    "to a new file",
    "",
    "# TODO / ¶ / - [ ] O",
    "# TODO / ¶ / - [ ] T",
    "# TODO / ¶ / - [ ] O / - [ ] T",
    "# TODO / ¶ / - [ ] T / - [ ] O",
  );
  merges(
    "to a numbered list",
    "9. [ ] A",
    "9. [ ] A / 10. [ ] O",
    "9. [ ] A / 10. [ ] T",
    "9. [ ] A / 10. [ ] O / 11. [ ] T",
    "9. [ ] A / 10. [ ] T / 11. [ ] O",
  );
  merges(
    "where the number grows wider",
    "8. [ ] A",
    "8. [ ] A / 9. [ ] O",
    "8. [ ] A / 9. [ ] T /    - [ ] U",
    "8. [ ] A / 9. [ ] O / 10. [ ] T /     - [ ] U",
    "8. [ ] A / 9. [ ] T /    - [ ] U / 10. [ ] O",
  );
  merges(
    "to a loose list",
    "- [ ] A / ¶ / - [ ] B",
    "- [ ] A / ¶ / - [ ] B / ¶ / - [ ] O",
    "- [ ] A / ¶ / - [ ] B / ¶ / - [ ] T",
    "- [ ] A / ¶ / - [ ] B / ¶ / - [ ] O / ¶ / - [ ] T",
    "- [ ] A / ¶ / - [ ] B / ¶ / - [ ] T / ¶ / - [ ] O",
  );
  merges(
    "in a quote",
    "> - [ ] A",
    "> - [ ] A / >   - [ ] O",
    "> - [ ] A / > - [ ] T",
    "> - [ ] A / >   - [ ] O / > - [ ] T",
  );
  merges(
    "to a list that was restyled",
    "- [ ] A /   - [ ] B",
    "* [ ] A /     * [ ] B",
    "- [ ] A /   - [ ] N /   - [ ] B /   - [ ] M",
    "* [ ] A /     * [ ] N /     * [ ] B /     * [ ] M",
  );
  merges(
    "a note and a subtask",
    "- [ ] A",
    "- [ ] A /   - [ ] S",
    "- [ ] A /   - note",
    "- [ ] A /   - note /   - [ ] S",
  );
  merges(
    "two notes",
    "- [ ] A",
    "- [ ] A /   - o",
    "- [ ] A /   - t",
    "- [ ] A /   - o /   - t",
    "- [ ] A /   - t /   - o",
  );
  merges(
    "the same section",
    "- [ ] A",
    "- [ ] A / ¶ / ## S / ¶ / - [ ] O",
    "- [ ] A / ¶ / ## S / ¶ / - [ ] T",
    "- [ ] A / ¶ / ## S / ¶ / - [ ] O / - [ ] T",
    "- [ ] A / ¶ / ## S / ¶ / - [ ] T / - [ ] O",
  );
  merges(
    "a section and a task",
    "- [ ] A",
    "- [ ] A / ¶ / ## S / ¶ / - [ ] O",
    "- [ ] A / - [ ] T",
    "- [ ] A / - [ ] T / ¶ / ## S / ¶ / - [ ] O",
  );
  merges(
    "a section and a subsection",
    "## A",
    "## A / ¶ / ## B",
    "## A / ¶ / ### A1",
    "## A / ¶ / ### A1 / ¶ / ## B",
  );
  merges(
    "a task and a paragraph",
    "- [ ] A",
    "- [ ] A / ¶ / Bye.",
    "- [ ] A / - [ ] T",
    "- [ ] A / - [ ] T / ¶ / Bye.",
  );
  merges(
    "a list right above a paragraph",
    "# H / Text",
    "# H / Text / More",
    "# H / - [ ] T / ¶ / Text",
    "# H / - [ ] T / ¶ / Text / More",
  );
});

describe("moving", () => {
  merges(
    "against an edit, a new subtask and a change of code",
    "- [ ] P / - [ ] A /   ``` /   \tone /   ``` /   - [ ] B",
    "- [ ] P /   - [ ] A /     ``` /     \tone /     ``` /     - [ ] B",
    "- [ ] P / - [x] A /   ``` /   \tone / ¶ /   \t- [ ] two /   ``` /   - [ ] B /   - [ ] C",
    "- [ ] P /   - [x] A /     ``` /     \tone / ¶ /     \t- [ ] two /     ``` /     - [ ] B /     - [ ] C",
  );
  merges(
    "with tabs",
    "- [ ] P / - [ ] A / \t- [ ] B",
    "- [ ] P / \t- [ ] A / \t\t- [ ] B",
    "- [ ] P / - [ ] A / \t- [ ] B / \t\t- [ ] C",
    "- [ ] P / \t- [ ] A / \t\t- [ ] B / \t\t\t- [ ] C",
  );
  merges(
    "into a quote",
    "- [ ] A / ¶ / > - [ ] Q",
    "> - [ ] Q / > - [ ] A",
    "- [ ] A /   - [ ] B / ¶ / > - [ ] Q",
    "> - [ ] Q / > - [ ] A / >   - [ ] B",
  );
  merges(
    "a neighbour that is added stays behind",
    "# A / - [ ] X / # B / - [ ] Y",
    "# A / # B / - [ ] Y / - [ ] X",
    "# A / - [ ] X / - [ ] N / # B / - [ ] Y",
    "# A / - [ ] N / # B / - [ ] Y / - [ ] X",
  );
  merges(
    "two tasks in one list",
    "- [ ] A / - [ ] B / - [ ] C / - [ ] D",
    "- [ ] B / - [ ] A / - [ ] C / - [ ] D",
    "- [ ] A / - [ ] B / - [ ] D / - [ ] C",
    "- [ ] B / - [ ] A / - [ ] D / - [ ] C",
  );
  merges(
    "the same on both sides",
    "- [ ] A / - [ ] B / - [ ] C",
    "- [x] C / - [ ] B / - [ ] A",
    "- [ ] C / - [ ] B / - [x] A",
    "- [x] C / - [ ] B / - [x] A",
  );
  conflicts(
    "under two parents",
    "move",
    "- [ ] P / - [ ] Q / - [ ] A",
    "- [ ] P /   - [ ] A / - [ ] Q",
    "- [ ] P / - [ ] Q /   - [x] A",
    `- [ ] P / ${conflict("  - [x] A", "")} / - [ ] Q / ${conflict("", "  - [x] A")}`,
  );
  conflicts(
    "under each other",
    "cycle",
    "- [ ] A / - [ ] B",
    "- [ ] A /   - [ ] B",
    "- [ ] B /   - [ ] A",
    conflict("- [ ] A /   - [ ] B", "- [ ] B /   - [ ] A"),
  );

  test("to two places in one list takes ours, and says so", () => {
    const list = (order) => [...order].map((name) => `- [ ] ${name}\n`).join("");
    expect(merge(list("ABCDE"), list("CABDE"), list("ABDEC"))).toMatchObject({
      text: list("CABDE"),
      warnings: [expect.stringContaining('Both sides gave "C" a new place')],
    });
  });
});

describe("deleting", () => {
  merges("beside an edit", "- [ ] A / - [ ] B", "- [ ] B", "- [ ] A / - [x] B", "- [x] B");
  merges(
    "the first two of a numbered list",
    "Do: / 1. [ ] A / 2. [ ] B / 3. [ ] C",
    "Do: / 1. [ ] B / 3. [ ] C",
    "Do: / 1. [ ] A / 3. [ ] C",
    "Do: / 1. [ ] C",
  );
  merges(
    "a task and what depended on it",
    "- [ ] A 🆔 a / - [ ] B ⛔ a / - [ ] C",
    "- [ ] B / - [ ] C",
    "- [ ] A 🆔 a / - [ ] C",
    "- [ ] C",
  );
  conflicts(
    "against an edit",
    "delete",
    "- [ ] A / - [ ] B / - [ ] C",
    "- [x] A / - [ ] C",
    "- [ ] A / - [x] B / - [ ] C",
    `- [x] A / ${conflict("", "- [x] B")} / - [ ] C`,
  );
  conflicts(
    "against an edit under it",
    "delete",
    "- [ ] A /   - n /   - [ ] B / - [ ] C",
    "- [ ] C",
    "- [ ] A /   - n /   - [x] B / - [ ] C",
    `${conflict("", "- [ ] A /   - n /   - [x] B")} / - [ ] C`,
  );
  conflicts(
    "against a new note",
    "delete",
    "- [ ] A / - [ ] C",
    "- [ ] C",
    "- [ ] A /   - n / - [ ] C",
    `${conflict("", "- [ ] A /   - n")} / - [ ] C`,
  );
  conflicts(
    "against a move under it",
    "delete",
    "- [ ] A / - [ ] C",
    "- [ ] C",
    "- [ ] A /   - [ ] C",
    conflict("- [ ] C", "- [ ] A /   - [ ] C"),
  );

  test("against a new dependency keeps that, and says so", () => {
    expect(merge("- [ ] A 🆔 a\n- [ ] B\n", "- [ ] B\n", "- [ ] A 🆔 a\n- [ ] B ⛔ a\n")).toMatchObject({
      text: "- [ ] B ⛔ a\n",
      warnings: ['"B" depends on "A" (a), which the other side deleted.'],
    });
  });
});

describe("dependencies", () => {
  disputes(
    "on a task, against a move under it",
    "cycle",
    "- [ ] A 🆔 a / - [ ] B 🆔 b",
    "- [ ] A 🆔 a /   - [ ] B 🆔 b",
    "- [ ] A 🆔 a / - [ ] B 🆔 b ⛔ a",
  );
  disputes(
    "that a moved task would inherit",
    "cycle",
    "- [ ] A 🆔 a / - [ ] B 🆔 b / - [ ] C 🆔 c ⛔ b",
    "- [ ] A 🆔 a /   - Later /     - [ ] B 🆔 b / - [ ] C 🆔 c ⛔ b",
    "- [ ] A 🆔 a ⛔ c / - [ ] B 🆔 b / - [ ] C 🆔 c ⛔ b",
  );
  disputes(
    "that two moves turn into a deadlock",
    "cycle",
    "- [ ] A 🆔 a / - [ ] B / - [ ] C ⛔ a",
    "- [ ] A 🆔 a /   - [ ] B / - [ ] C ⛔ a",
    "- [ ] A 🆔 a / - [ ] B /   - [ ] C ⛔ a",
  );
  merges(
    "of a parent on the task that is moved under it",
    "- [ ] A 🆔 a / - [ ] B 🆔 b",
    "- [ ] A 🆔 a /   - [ ] B 🆔 b",
    "- [ ] A 🆔 a ⛔ b / - [ ] B 🆔 b",
    "- [ ] A 🆔 a ⛔ b /   - [ ] B 🆔 b",
  );
  conflicts(
    "that close a circle together",
    "cycle",
    "- [ ] A 🆔 a / - [ ] B 🆔 b",
    "- [ ] A 🆔 a ⛔ b / - [ ] B 🆔 b",
    "- [ ] A 🆔 a / - [ ] B 🆔 b ⛔ a",
    conflict("- [ ] A 🆔 a ⛔ b / - [ ] B 🆔 b", "- [ ] A 🆔 a / - [ ] B 🆔 b ⛔ a"),
  );
  merges(
    "in a circle that one side has alone",
    "- [ ] A 🆔 a ⛔ b / - [ ] B 🆔 b",
    "- [x] A 🆔 a ⛔ b / - [ ] B 🆔 b",
    "- [ ] A 🆔 a ⛔ b / - [ ] B 🆔 b ⛔ a",
    "- [x] A 🆔 a ⛔ b / - [ ] B 🆔 b ⛔ a",
  );
});

describe("prose", () => {
  merges(
    "spaces taken off a blank line in a task",
    "- [ ] A /  ¶ /   - [ ] B",
    "- [ ] A / ¶ /   - [ ] B",
    "- [x] A /  ¶ /   - [ ] B",
    "- [x] A / ¶ /   - [ ] B",
  );
  merges("different lines of a paragraph", "a / b / c", "A / b / c", "a / b / C", "A / b / C");
  merges(
    "a paragraph that one side split",
    "a / b / c / d",
    "a / ¶ / b / c / d",
    "a / b / c / D",
    "a / ¶ / b / c / D",
  );
  merges(
    "a new title and a new task",
    "# Plan / - [ ] A",
    "# Goals / - [ ] A",
    "# Plan / - [ ] A / - [ ] B",
    "# Goals / - [ ] A / - [ ] B",
  );
  merges(
    "front matter",
    "--- / a: 1 / b: 1 / c: 1 / --- / - [ ] A",
    "--- / a: 2 / b: 1 / c: 1 / --- / - [x] A",
    "--- / a: 1 / b: 1 / c: 2 / --- / - [ ] A",
    "--- / a: 2 / b: 1 / c: 2 / --- / - [x] A",
  );
  conflicts("the same line", "text", "a / b / c", "a / o / c", "a / t / c", `a / ${conflict("o", "t")} / c`);
  conflicts(
    "two paragraphs at one place",
    "text",
    "# H",
    "# H / ¶ / o",
    "# H / ¶ / t",
    `# H / ¶ / ${conflict("o", "t")}`,
  );
  conflicts(
    "a fence that would swallow the other side's task",
    "structure",
    "a / ¶ / b / ¶ / c",
    "a / ¶ / ``` / b / ¶ / c",
    "a / ¶ / b / ¶ / c / ¶ / # H / - [ ] T",
    `a / ¶ / ${conflict("```", "")} / b / ¶ / c / ${conflict("", "¶ / # H / - [ ] T")}`,
  );
});
