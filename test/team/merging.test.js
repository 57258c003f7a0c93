// A question and its answer are written in two copies, and git's merge keeps each line once.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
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
