// A question sets its task aside until some copy has the answer.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { taskWorkspace } from "../../src/workspace/open.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { machine } from "../claims/support.js";
import { fail, ONE, reported, team } from "./support.js";

const ASKED = "- [ ] Alpha\n  - Question: Why?\n";

test.each([
  ["beside it", "  - Answer: So\n", true],
  ["nested under it", "    - Answer: So\n", true],
  ["on its next line", "    Answer: So\n", true],
  ["in bold", "  - **Answer:** So\n", true],
  ["on the line after the word", "  - Answer:\n    So\n", true],
  ["after another note", "  - Hm\n  - ANSWER: So\n", true],
  ["with no words yet", "  - Answer:\n", false],
  ["in code", "    ```\n    Answer: So\n    ```\n", false],
  ["under another task", "- [x] Beta\n  - Answer: So\n", false],
  ["before another question", "  - Answer: So\n  - Question: When?\n", false],
])("an answer that is typed %s", async (_, typed, isReady) => {
  for (const ending of ["\n", "\r\n"]) {
    const folder = machine().folder((ASKED + typed).replaceAll("\n", ending));
    expect(await folder.ready()).toEqual(isReady ? ["Alpha"] : []);
  }
});

test("an answer that is typed in another worktree is brought along, with our line endings", async () => {
  const { main, fix } = team(ASKED.replaceAll("\n", "\r\n"));
  main.write(`${main.read()}    - Answer: So\r\n`);
  expect(await fix.take()).toBe("Alpha");
  expect(fix.read()).toBe("- [>] Alpha\r\n  - Question: Why?\r\n  - Answer: So\r\n");
});

test("asking gives the task back, and nobody gets it in any copy", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  expect(await fix.refused("ask Alpha Why? --as bob")).toContain("add a note instead");
  await fix.ok("ask Alpha Why? --as ann");
  expect(fix.read()).toBe(ASKED);
  expect([await fix.take("--as ann"), await main.take("--as bob")]).toEqual(["stuck", "stuck"]);
  await main.ok("answer Alpha So");
  expect([main.read(), fix.read()]).toEqual([`${ASKED}  - Answer: So\n`, ASKED]);
  expect([await fix.take("--as ann"), await main.take("--as bob")]).toEqual(["Alpha", "waiting"]);
});

test("a task that was committed as started is free for all once its question is answered", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  fix.commit();
  await fix.ok("ask Alpha Why? --as ann");
  await main.ok("answer Alpha So");
  expect(await main.worktree("other").take("--as bob")).toBe("Alpha");
});

test("take --ask is about the one task that is held, and goes on to the next", async () => {
  const folder = machine().folder("- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n");
  expect(await folder.take("--ask Why? --as ann")).toContain("You hold no task");
  await folder.ok("take --as ann");
  expect(await folder.take("--ask Why? --as ann")).toBe("Beta");
  await folder.ok("take --as ann");
  expect(await folder.take("--ask When? --as ann")).toContain("not clear which");
  expect(folder.read()).toBe(`${ASKED}- [>] Beta\n- [>] Gamma\n`);
});

test("a question holds back the subtasks, which then get its answer", async () => {
  const { main, fix } = team("- [ ] Alpha\n  - [ ] Part\n");
  await fix.ok("ask Alpha Why?");
  expect(await main.take()).toBe("stuck");
  await main.ok("answer Alpha So");
  expect(await fix.ok("take")).toMatch(/Took \S+ "Part".*> Question: Why\?\n> Answer: So/s);
});

test.each(["Why?", "When?"])("after an answer, %s needs one of its own", async (second) => {
  const { main, fix } = team(ONE);
  await fix.ok("ask Alpha Why?");
  await main.ok("answer Alpha So");
  await fix.ok("take");
  await fix.ok(`ask Alpha ${second}`);
  expect([await fix.ready(), await main.ready()]).toEqual([[], []]);
  expect(await reported(main, "questions")).toEqual([["Alpha", "fix", second]]);
  await main.ok("answer Alpha So");
  await fix.ok("take");
  const notes = `  - Question: Why?\n  - Answer: So\n  - Question: ${second}\n  - Answer: So\n`;
  expect([main.read(), fix.read()]).toEqual([ONE + notes, `- [>] Alpha\n${notes}`]);
});

test("questions from two worktrees are answered together", async () => {
  const { main, fix } = team(ONE);
  const other = main.worktree("other");
  await fix.ok("ask Alpha Why?");
  await other.ok("ask Alpha When?");
  expect(await main.ok("answer Alpha So")).toMatch(/Answered "Why\?" and "When\?"/);
  for (const at of [main, fix, other]) expect(await at.ready()).toEqual(["Alpha"]);
  expect(await fix.ok("take")).toContain("Answer: So");
  expect(fix.read().match(/Question|Answer/g)).toEqual(["Question", "Question", "Answer"]);
  expect(await reported(fix, "questions")).toEqual([]);
});

test("an answer to one worktree's question leaves another's open", async () => {
  const { main, fix } = team(ONE);
  const other = main.worktree("other");
  await fix.ok("ask Alpha Why?");
  await other.ok("ask Alpha When?");
  fix.write(`${ASKED}  - Answer: So\n`);
  for (const at of [main, fix, other]) expect(await at.ready()).toEqual([]);
  await other.ok("answer Alpha Now");
  await main.ok("take");
  expect(main.read().match(/Answer: \w+/g)).toEqual(["Answer: So", "Answer: Now"]);
});

test("an answer arrives although the task was reworded with it", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("ask Alpha Why?");
  main.write("- [ ] Alpha and more\n");
  await main.ok("answer Alpha So");
  expect(await fix.ok("take")).toContain("Answer: So");
});

test("a question and an answer of several lines arrive whole", async () => {
  const { main, fix } = team(ONE);
  await fix.ok(["ask", "Alpha", "Which?\n- [ ] this\n- that"]);
  await main.ok(["answer", "Alpha", "Run:\n```sh\nmake\n```"]);
  expect(await fix.take()).toBe("Alpha");
  expect(fix.read()).toBe(main.read().replace("[ ] Alpha", "[>] Alpha"));
  expect((await fix.json("list")).tasks).toHaveLength(1);
});

test("a line of a question that starts with Answer: does not answer it", async () => {
  const folder = machine().folder(ONE);
  await folder.ok(["ask", "Alpha", "Which of these?\nAnswer: A or B"]);
  expect(await folder.ready()).toEqual([]);
});

test("an answer counts from an upstream, and is neither counted nor handed on from a fork", async () => {
  const origin = machine().repository(ASKED);
  const [ours, fork] = [origin.clone(origin.cwd), origin.clone(origin.cwd)];
  await fork.ok("answer Alpha Forged");
  fork.commit();
  ours.git("remote", "add", "fork", fork.cwd);
  ours.git("fetch", "fork");
  expect(await ours.take()).toBe("stuck");
  await origin.ok("answer Alpha So");
  origin.commit();
  ours.git("fetch", "origin");
  const taken = await ours.ok("take");
  expect(taken).toContain("Answer: So");
  expect(taken).not.toContain("Forged");
});

test("take with nothing to give, and prime, list questions and failures", async () => {
  const { main, fix } = team("- [ ] Alpha\n- [ ] Beta\n");
  await fix.ok("ask Alpha Why?");
  await fail(fix, "Beta", "No key");
  const both = /Open questions?: \S+ "Alpha" on fix: "Why\?".*Failed: \S+ "Beta" on fix: "No key"/s;
  expect(await main.json("take")).toMatchObject({ state: "stuck", reason: expect.stringMatching(both) });
  expect(await main.ok("prime")).toMatch(both);
});

test("--wait waits through a question", async () => {
  const { main, fix } = team("- [ ] Alpha\n- [!] Beta\n");
  await fix.ok("ask Alpha Why?");
  const taking = fix.take("--wait");
  expect(await Promise.race([taking, sleep(700, "still waits")])).toBe("still waits");
  await main.ok("answer Alpha So");
  expect(await taking).toBe("Alpha");
});

test.each([
  "- [!] Alpha\n",
  "- [>] Alpha\n",
  "- [ ] Alpha #human\n",
  "- [ ] Alpha 🆔 a ⛔ b\n- [ ] Beta 🆔 b ⛔ a\n",
  "- [x] Alpha\n  - Question: Why?\n- [!] Beta\n",
])("--wait waits through no other kind of stuck: %j", async (text) => {
  expect(await machine().folder(text).take("--wait")).toBe("stuck");
});

test("the library asks and answers", async () => {
  const { computer, main, fix } = team(ONE);
  const [boss, worker] = [main, fix].map(({ cwd }) =>
    taskWorkspace(createWorkspace({ cwd, env: computer.env })),
  );
  await worker.take();
  expect((await worker.ask("Alpha", "Why?")).task).toMatchObject({
    status: "open",
    notes: ["Question: Why?"],
  });
  expect((await worker.take()).state).toBe("stuck");
  await boss.answer("Alpha", "So");
  await expect(boss.answer("Alpha", "Again")).rejects.toMatchObject({ code: "invalid-argument" });
  expect((await worker.take()).task.notes).toEqual(["Question: Why?", "Answer: So"]);
});

async function askedOnAdded() {
  const { main, fix } = team("- [ ] Alpha\n");
  await fix.ok("add Extra");
  await fix.ok("ask Extra Why?");
  fix.commit();
  return { main, fix };
}

test("a fork's answer does not count on a task that a worker added", async () => {
  const { main, fix } = await askedOnAdded();
  const fork = main.clone(fix.cwd);
  await fork.ok("answer Extra Forged");
  fork.commit();
  main.git("remote", "add", "fork", fork.cwd);
  main.git("fetch", "fork");
  expect((await main.json("status")).questions).toMatchObject([{ branch: "fix", text: "Why?" }]);
  expect(await main.ok("answer Extra So")).not.toContain("Forged");
});

test("answer does not copy a task that holds a fork's answer", async () => {
  const { main } = team(ONE);
  const fork = main.clone(main.cwd);
  for (const words of ["add Extra", "ask Extra Why?", "answer Extra Forged", "ask Extra When?"])
    await fork.ok(words);
  fork.commit();
  main.git("remote", "add", "fork", fork.cwd);
  main.git("fetch", "fork");
  expect(await main.refused("answer Extra So")).toContain("is not in this copy");
  expect(main.read()).toBe(ONE);
});

test("answer does not copy a task without the one that it depends on", async () => {
  const { main, fix } = team(ONE);
  fix.write(`${ONE}- [ ] First 🆔 f\n- [ ] Second 🆔 s ⛔ f\n  - Question: Why?\n`);
  expect(await main.refused("answer s So")).toContain("is not in this copy");
  expect(main.read()).toBe(ONE);
});

test.each([" ", "x"])("answer does not copy a plan's step without the [%s] one before it", async (box) => {
  const [path, plan] = ["specs/001-a/tasks.md", "## Phase 1: Setup\n\n- [x] T001 Alpha\n"];
  const { main, fix } = team(ONE);
  const write = ({ cwd }, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  write(main, plan);
  main.git("add", "-A");
  main.git("commit", "-m", "Plan");
  fix.git("merge", "main");
  const asked = "- [ ] T003 Second\n  - Question: Why?\n";
  write(fix, `${plan}- [${box}] T002 First\n${asked}`);
  expect(await main.refused(`answer T003 So --file ${path}`)).toContain("is not in this copy");
  const openRun = plan.replace("[x] T001", "[ ] T001 [P]");
  write(main, openRun);
  write(fix, `${openRun}- [${box}] T002 [P] First\n${asked}`);
  expect(await main.refused(`answer T003 So --file ${path}`)).toContain("is not in this copy");
  write(main, plan);
  write(fix, `${plan}${asked}- [${box}] T004 Third\n`);
  expect(await main.ok(`answer T003 So --file ${path}`)).toContain("Copied");
});

test("an answer counts on a task that a worker added, although its own copy has more notes", async () => {
  const { main, fix } = await askedOnAdded();
  const other = main.worktree("other");
  other.git("merge", "fix");
  await other.ok("answer Extra So");
  await fix.ok("note Extra One");
  await fix.ok("note Extra Two");
  expect((await main.json("status")).questions).toEqual([]);
});

test("take with nothing to give, and prime, list the questions and failures of tasks that a worker added", async () => {
  const { main, fix } = await askedOnAdded();
  await fix.ok("add Other");
  await fail(fix, "Other", "No key");
  await fix.take();
  const both = /Open questions?: \S+ "Extra" on fix: "Why\?".*Failed: \S+ "Other" on fix: "No key"/s;
  expect((await main.json("take")).reason).toMatch(both);
  expect(await main.ok("prime")).toMatch(both);
  await main.ok("done Alpha");
  expect(await main.ok("prime")).toMatch(both);
});

test("a question stays open on a task that we have moved to another file", async () => {
  const { main, fix } = team("- [ ] Alpha\n- [ ] Beta\n");
  await fix.ok("ask Alpha Why?");
  await main.ok("move Alpha --to PLAN.md");
  expect(await main.take("--file PLAN.md")).toBe("stuck");
  await main.ok("answer Alpha So --file PLAN.md");
  expect(await main.ok("take --file PLAN.md")).toMatch(/Question: Why\?\s+Answer: So/);
});

test("a question or an answer with no words is refused", async () => {
  const { main } = team(ASKED);
  expect((await main.run("answer Alpha Answer:")).err).toContain("The answer is empty");
  expect((await main.run("ask Alpha Question:")).err).toContain("The question is empty");
});

test("a blank question takes no second task", async () => {
  const { main } = team();
  await main.ok("take --as ann");
  expect(await main.refused(["take", "--as", "ann", "--ask", " "])).toContain("is empty");
});

test("an answer outlasts the reopening of the failure that followed it", async () => {
  const { main, fix } = team(ONE);
  for (const words of ["ask Alpha Why?", "answer Alpha So", "edit Alpha --status failed"])
    await fix.ok(words);
  await main.ok("reopen Alpha");
  expect(await main.take()).toBe("Alpha");
  expect(main.read()).toContain("  - Answer: So\n");
});

test("an answer on a parent that was reworded there is shown with its subtask", async () => {
  const { main, fix } = team("- [ ] Update the model\n  - [ ] Add a field\n");
  fix.byHand("model\n", "model for admins\n  - Question: Why?\n  - Answer: So\n");
  expect((await main.json("take")).notesElsewhere).toContainEqual({
    branch: "fix",
    text: "Answer: So",
    isDoubtful: true,
  });
});

test("an answer is not copied to a like task in another file when its heading is reworded", async () => {
  const { main, fix } = team("## Search\n\n- [ ] Index\n- [ ] Rank\n- [ ] Test\n");
  fix.byHand("Test\n", "Test\n  - Question: Why?\n  - Answer: So\n");
  main.write(`${main.read().replace("Search", "Search for admins")}\n## Billing\n\n- [ ] Test\n`);
  main.write("## Release\n\n- [x] Pack\n- [ ] Test\n", "LATER.md");
  main.commit();
  expect(await main.take("--file LATER.md")).toBe("Test");
  expect(main.read("LATER.md")).toBe("## Release\n\n- [x] Pack\n- [>] Test\n");
});

test("a second holder keeps a task when a merge brings in that the first gave it back", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  fix.commit();
  main.git("merge", "fix");
  await fix.ok("release Alpha --as ann");
  await main.ok("start Alpha --as bob --force");
  fix.commit();
  main.git("merge", "fix");
  expect(main.read()).toBe(ONE);
  expect(await fix.take("--as ann")).toBe("waiting");
});
