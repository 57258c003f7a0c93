// A question and its answer are written in two copies, and git's merge keeps each line once.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { bundledCli } from "../support/built.js";
import { team } from "./support.js";

const TURNS = "  - Question: Why?\n  - Answer: So\n";

async function answered() {
  const { computer, main, fix } = team("- [ ] Alpha\n- [ ] Beta\n");
  execFileSync(process.execPath, [bundledCli(), "git-setup"], { cwd: main.cwd, env: computer.env });
  await fix.ok("take --as ann");
  await fix.ok("ask Alpha Why? --as ann");
  fix.commit();
  await main.ok("answer Alpha So");
  main.commit();
  return { main, fix };
}

const WAYS = {
  "a merge into main": ({ main }) => [main, "merge", "--no-edit", "fix"],
  "a merge of main": ({ fix }) => [fix, "merge", "--no-edit", "main"],
  "a rebase": ({ fix }) => [fix, "rebase", "main"],
};

function joined(way, both) {
  const [at, ...words] = WAYS[way](both);
  at.git(...words);
  return at.read();
}

test.each(Object.keys(WAYS))("%s, before the answer was taken", async (way) => {
  expect(joined(way, await answered())).toBe(`- [ ] Alpha\n${TURNS}- [ ] Beta\n`);
});

test.each(Object.keys(WAYS))("%s, once the task is done", async (way) => {
  const both = await answered();
  await both.fix.ok("take --as ann");
  await both.fix.ok("done Alpha --note Built --as ann");
  both.fix.commit();
  expect(joined(way, both)).toBe(`- [x] Alpha\n${TURNS}  - Built\n- [ ] Beta\n`);
});

test.each(Object.keys(WAYS))("%s keeps open a question that was asked again", async (way) => {
  const both = await answered();
  await both.fix.ok("take --as ann");
  await both.fix.ok("ask Alpha Why? --as ann");
  both.fix.commit();
  expect(joined(way, both)).toBe(`- [ ] Alpha\n${TURNS}  - Question: Why?\n- [ ] Beta\n`);
});

test.each(Object.keys(WAYS))("%s, with an answer that was typed under the question", async (way) => {
  const both = await answered();
  both.main.byHand("  - Answer", "    - Answer");
  both.main.commit("--amend");
  await both.fix.ok("take --as ann");
  both.fix.commit();
  expect(joined(way, both).match(/Question|Answer/g)).toEqual(["Question", "Answer"]);
});

test.each([
  ["the same answer", "So"],
  ["two answers", "Thus"],
])("two questions with %s are both answered after the merge", async (_, second) => {
  const both = await answered();
  await both.fix.ok("take --as ann");
  await both.fix.ok("ask Alpha When? --as ann");
  await both.fix.ok(`answer Alpha ${second}`);
  both.fix.commit();
  expect(joined("a merge into main", both)).toBe(
    `- [ ] Alpha\n${TURNS}  - Question: When?\n  - Answer: ${second}\n- [ ] Beta\n`,
  );
});

const task = (...notes) => ["- [ ] Alpha", ...notes.map((note) => `  ${note}`), ""].join("\n");

test.each([
  ["another question and its answer", [], ["- Question: When?"], ["- Question: Why?", "- Answer: So"]],
  [
    "the answer to an earlier one",
    ["- Question: Why?"],
    ["- Question: Why?", "- Question: When?"],
    ["- Question: Why?", "- Answer: So"],
  ],
])("an open question stays below %s", (_, base, one, other) => {
  for (const sides of [
    [one, other],
    [other, one],
  ])
    expect(merge(...[base, ...sides].map((notes) => task(...notes))).text).toBe(
      task("- Question: Why?", "- Answer: So", "- Question: When?"),
    );
});

test.each([
  ["with no bullet", ["  Answer: So"], ["- Answer: So"]],
  ["in two lines", ["  Answer: So", "  it is"], ["- Answer: So", "  it is"]],
  ["as a paragraph", ["", "Answer: So"], ["- Answer: So"]],
  ["as a quote", ["> Answer: So"], ["- Answer: So"]],
])("an answer that was typed %s, and then taken, is kept once", (_, ...answers) => {
  const [typed, taken] = answers.map((lines) => task("- Question: Why?", ...lines));
  for (const base of [task(), task("- Question: Why?")])
    for (const sides of [
      [typed, taken],
      [taken, typed],
    ])
      expect(merge(base, ...sides).text).toBe(typed);
});

test("an answer is kept although an earlier question has the same one, typed with no bullet", () => {
  const old = ["- Question: Drop it?", "  Answer: Yes"];
  const [asked, answered] = [
    task(...old, "- Question: Back up first?"),
    task(...old, "- Question: Back up first?", "- Answer: Yes"),
  ];
  expect(merge(task(...old), answered, asked).text).toBe(answered);
  expect(merge(task(...old), asked, answered).text).toBe(answered);
});

test.each([
  ["a list", "TODO.md", "- [ ] Alpha\n", []],
  ["a plan", "specs/001-a/tasks.md", "- [ ] T001 Alpha\n", ["--after", "T001"]],
])(
  "a task that a worker added to %s is answered from main, and merged once",
  async (_, name, text, place) => {
    const { computer, main, fix } = team();
    main.git("rm", "TODO.md");
    mkdirSync(dirname(join(main.cwd, name)), { recursive: true });
    main.write(text, name);
    execFileSync(process.execPath, [bundledCli(), "git-setup"], { cwd: main.cwd, env: computer.env });
    main.commit();
    fix.git("merge", "main");
    await fix.ok(["add", "Index", ...place]);
    await fix.ok("done Alpha");
    await fix.ok("ask Index Why? --as ann");
    fix.commit();
    expect(await main.ok("answer Index So")).toContain("from fix, and answered");
    expect(await fix.ok("take --as ann")).toMatch(/Index.*Answer: So/s);
    await fix.ok("done Index --as ann");
    fix.commit();
    main.commit();
    main.git("merge", "--no-edit", "fix");
    const { tasks } = await main.json("list");
    expect(tasks.map(({ status, notes }) => [status, notes])).toEqual([
      ["done", []],
      ["done", ["Question: Why?", "Answer: So"]],
    ]);
  },
);

test("to start a task with an open question warns of it", async () => {
  const { main, fix } = team();
  await fix.ok("ask Alpha Why?");
  expect(await main.ok("start Alpha --as bob")).toContain('has an open question: "Why?"');
});

test.each([
  ["an open question stays open", ["- Question: When?"], ["Why?", "So", "When?"]],
  ["a typed answer is kept once", ["- Question: Why?\nAnswer: So"], ["Why?", "So"]],
])("below a step's own text, %s", (_, notes, expected) => {
  const step = (...lines) =>
    `${["### Task 1: A", "- [ ] **Step 1: Write**", "Text", ...lines].join("\n\n")}\n`;
  const [one, other] = [step(...notes), step("- Question: Why?", "- Answer: So")];
  for (const sides of [
    [one, other],
    [other, one],
  ])
    expect(
      merge(step(), ...sides, { dialect: "superpowers" }).text.match(/(?<=(?:Question|Answer): ).*/g),
    ).toEqual(expected);
});

test("two answers to one question conflict, unless one side has both", () => {
  const [why, old, now] = ["- Question: Why?", "- Answer: MySQL", "- Answer: Postgres"];
  const merged = merge(task(), task(why, old), task(why, now));
  expect(merged.conflicts).toMatchObject([{ message: expect.stringContaining("its own answer") }]);
  expect(merged.text).toMatch(/<<<.*MySQL.*===.*Postgres.*>>>/s);
  expect(merge(task(), task(why, old), task(why, old, now)).text).toBe(task(why, old, now));
});

test.each([
  ["right below the question", ["  Answer: Postgres"]],
  ["as a paragraph", ["", "Answer: Postgres"]],
])("a corrected answer that was typed %s conflicts with the one that was taken", (_, typed) => {
  const why = "- Question: Why?";
  const [one, other] = [task(why, ...typed), task(why, "- Answer: MySQL")];
  for (const base of [task(), task(why)])
    for (const sides of [
      [one, other],
      [other, one],
    ]) {
      const { clean, text } = merge(base, ...sides);
      expect([clean, text.match(/MySQL|Postgres/g).sort()]).toEqual([false, ["MySQL", "Postgres"]]);
    }
});

test("a second typed answer does not conflict with the first, which was taken", () => {
  const both = task("- Question: Why?", "  Answer: MySQL", "  Answer: Postgres");
  expect(merge(task(), both, task("- Question: Why?", "- Answer: MySQL")).text).toBe(both);
});

const inBothOrders = (base, one, other) => [merge(base, one, other), merge(base, other, one)];

test.each([[["> Answer: So"]], [["  > Answer: So"]], [["- > Answer: So"]], [["", "Answer: So"]]])(
  "the typed answer %j stays once, with its own question",
  (typed) => {
    const [why, when] = ["- Question: Why?", "- Question: When?"];
    const turnsOf = ({ text }) => text.match(/Why|So|When|Now/g).join(" ");
    const mergedWith = (...notes) => inBothOrders(task(why), task(why, ...typed), task(why, ...notes));
    for (const [notes, turns] of [
      [["- Answer: So"], "Why So"],
      [[when], "Why So When"],
      [["- Answer: So", when], "Why So When"],
      [["- Answer: So", when, "- Answer: Now"], "Why So When Now"],
    ])
      for (const merged of mergedWith(...notes))
        expect([merged.clean, turnsOf(merged)]).toEqual([true, turns]);
    for (const { clean } of mergedWith("- Answer: Stale")) expect(clean).toBe(false);
  },
);

test("an old answer that one side gave a bullet is kept", () => {
  const [why, typed, bullet] = ["- Question: Why?", "Answer: So", "- Answer: So"];
  for (const { text } of inBothOrders(task(why, typed), task(why, typed, "- Hurry"), task(why, bullet)))
    expect(text).toBe(task(why, bullet, "- Hurry"));
});
