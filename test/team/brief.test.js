// What `take` tells with a task, and what its holder is told later.
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { ONE, team } from "./support.js";

const briefIn = async (files) => (await machine().folder(files).json("take")).brief;

test("the nearest comes first, and all of it is quoted", async () => {
  const brief = await briefIn(
    "# Shop\n\nSells tea.\n\n## Old\n\nNot ours.\n\n- [x] Prices 🆔 p\n  - In cents\n- [x] Logo\n  - Green\n\n## Bills\n\nGoal: one a month.\n\n- [ ] Send 🆔 s\n  - By post\n  - [ ] Print 🆔 r\n    - On A4\n    - [ ] Total ⛔ p\n",
  );
  expect(brief.split("\n")).toEqual([
    ...['Notes of r "Print":', "> On A4", 'Notes of s "Send":', "> By post"],
    ...['Under "Bills":', "> Goal: one a month.", 'Notes of p "Prices", which is done:', "> In cents"],
    ...['Under "Shop":', "> Sells tea."],
  ]);
});

test("in a plan with an order, it has the notes of the tasks that this one follows", async () => {
  const brief = await briefIn({
    "specs/001-a/tasks.md":
      "## Phase 1: Setup\n\n**Goal**: A first page\n\n- [X] T001 Model\n  - Uses UUIDs\n- [X] T002 Store\n  - In SQLite\n- [ ] T003 View\n",
  });
  expect(brief).toMatch(/A first page.*T002.*> In SQLite.*T001.*> Uses UUIDs/s);
});

test.each([3, 30])("%i long texts share 2,000 characters", async (count) => {
  const names = Array.from({ length: count }, (_, at) => `d${at}`);
  const done = names.map((name) => `- [x] Job 🆔 ${name}\n  - ${`${name} 🎉 `.repeat(600)}\n`).join("");
  const brief = await briefIn(
    `# Plan\n\n${"Goal.\n".repeat(900)}\n${done}- [ ] Last ⛔ ${names.join(",")}\n`,
  );
  expect(brief.length).toBeGreaterThan(1800);
  expect(brief.length).toBeLessThanOrEqual(2000);
  expect(brief.isWellFormed()).toBe(true);
  expect(brief).toMatch(/Goal.*> d0.*> d1/s);
  for (const line of brief.split("\n")) expect(line).toMatch(/^(?:>|Under|Notes of)/);
});

const warningsOf = async (at, holder = "ann") => {
  const { out, err } = await at.run(`list --as ${holder}`);
  return (out + err).match(/Your task.*/g) ?? [];
};

test.each(["its own copy", "another worktree"])("a holder is told once of a note in %s", async (where) => {
  const { main, fix } = team("- [ ] Alpha\n  - Old\n");
  await fix.ok("take --as ann");
  await (where === "its own copy" ? fix : main).ok("note Alpha Hurry --as bob");
  expect(await warningsOf(fix, "bob")).toEqual([]);
  expect(await warningsOf(fix)).toEqual([expect.stringMatching(/"Alpha" has 1 new note: "Hurry"/)]);
  expect(await warningsOf(fix)).toEqual([]);
});

test("a holder is not told of its own note, or of what came with the task", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("ask Alpha Why?");
  await main.ok("answer Alpha So");
  await main.ok("note Alpha Early");
  expect(await fix.ok("take --as ann")).toMatch(/Answer: So.*Early/s);
  expect(await fix.ok("note Alpha Mine --as ann")).not.toContain("Your task");
  expect(await warningsOf(fix)).toEqual([]);
});

test("a holder's own note does not hide another's, and a merge does not tell that again", async () => {
  const { main, fix } = team("- [ ] Alpha\n");
  await fix.ok("take --as ann");
  await main.ok("note Alpha Hurry");
  const { out, err } = await fix.run("note Alpha Mine --as ann");
  expect(out + err).toMatch(/1 new note: "Hurry"/);
  fix.byHand("  - Mine\n", "  - Mine\n  - Hurry\n");
  expect(await warningsOf(fix)).toEqual([]);
});
