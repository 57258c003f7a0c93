// Giving back a task that another branch has finished, started or failed.
import { expect, test } from "vitest";
import { HOUR } from "../claims/support.js";
import { fail, listed, ONE, reported, team } from "./support.js";

async function rejected(text = ONE) {
  const all = team(text);
  await all.fix.ok("done Alpha");
  all.fix.commit();
  return all;
}

test("behind names the branch, and leaves the merge to the user", async () => {
  const { main } = await rejected("- [ ] Alpha 🆔 a\n- [ ] Beta ⛔ a\n");
  const { state, reason } = await main.json("take");
  expect(state).toBe("behind");
  expect(reason).toMatch(/done on fix.*for the user to decide.*release --force/);
});

test("release --force frees a rejected branch's task for every worktree, and for one taker", async () => {
  const { main, fix } = await rejected();
  const other = main.worktree("other");
  expect(await main.refused("release Alpha")).toContain("--force");
  await other.ok("release Alpha --force");
  expect([main.read(), fix.read()]).toEqual([ONE, "- [x] Alpha\n"]);
  expect(await reported(main, "unmerged")).toEqual([]);
  expect([await main.take("--as ann"), await other.take("--as bob")]).toEqual(["Alpha", "waiting"]);
  await main.ok("release Alpha --as ann");
  expect(await other.take("--as bob")).toBe("Alpha");
  await other.ok("done Alpha --as bob");
  expect(await reported(main, "unmerged")).toEqual([["Alpha", "other"]]);
});

test("it holds when the branch is pushed later, changes other tasks, or days go by", async () => {
  const { computer, main, fix } = await rejected("- [ ] Alpha\n- [ ] Beta\n");
  await main.ok("release Alpha --force");
  await fix.ok("done Beta");
  fix.commit();
  main.git("remote", "add", "origin", main.clone(main.cwd, "--bare").cwd);
  fix.git("push", "--set-upstream", "origin", "fix");
  expect(await main.ready()).toEqual(["Alpha"]);
  computer.clock.ahead = 9 * 24 * HOUR;
  await main.ok("add Gamma");
  await main.ok("start Gamma");
  expect(await main.ready()).toEqual(["Alpha"]);
});

test("it ends when that branch changes the task again", async () => {
  const { main, fix } = await rejected();
  await main.ok("release Alpha --force");
  await fix.ok("note Alpha Repaired");
  expect(await main.ready()).toEqual([]);
  expect(await reported(main, "unmerged")).toEqual([["Alpha", "fix"]]);
});

test("it takes a task from a holder, who is told", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  await main.ok("release Alpha --force");
  expect(await main.take("--as bob")).toBe("Alpha");
  const { out, err } = await fix.run("list --as ann");
  expect(out + err).toMatch(/Warning: .*Alpha/);
  expect(await fix.take("--as cy")).toBe("waiting");
});

test("it sets aside an abandoned branch's question", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("ask Alpha Why?");
  await main.ok("release Alpha --force");
  expect(await main.take()).toBe("Alpha");
  expect(main.read()).toBe("- [>] Alpha\n");
});

test("reopen sets aside a failure, and leaves finished work alone", async () => {
  const { main, fix } = team("- [ ] Alpha\n- [ ] Beta\n");
  const other = main.worktree("other");
  await fail(fix, "Alpha", "No key");
  await fix.ok("done Beta");
  await main.ok("reopen Alpha");
  await main.run("reopen Beta");
  for (const at of [main, fix, other]) {
    expect(await at.ready()).toEqual(["Alpha"]);
    expect(await reported(at, "failures")).toEqual([]);
  }
  expect([await fix.take("--as ann"), await other.take("--as bob")]).toEqual(["Alpha", "waiting"]);
});

test("a second failure counts, although its line is the same", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  await fix.ok("edit Alpha --status failed --as ann");
  for (let round = 0; round < 2; round++) {
    await main.ok("reopen Alpha");
    expect(await fix.take("--as ann")).toBe("Alpha");
    await fix.ok("edit Alpha --status failed --as ann");
    expect([await main.take(), await fix.take()]).toEqual(["stuck", "stuck"]);
  }
});

test.each(["by hand", "with reopen"])("a merged failure that is cleared on main %s is free", async (how) => {
  const { computer, main, fix } = team(ONE);
  const early = main.worktree("early");
  await fix.ok("take");
  await fail(fix, "Alpha", "No key");
  fix.commit();
  main.git("merge", "--no-ff", "--no-edit", "fix");
  const late = main.worktree("late");
  const copies = { main, early, late, fix };
  async function offered() {
    const names = [];
    for (const [name, at] of Object.entries(copies)) if ((await at.ready()).length > 0) names.push(name);
    return names;
  }
  expect(await offered()).toEqual([]);
  if (how === "by hand") main.byHand("[!]", "[ ]");
  else await main.ok("reopen Alpha");
  expect(await offered()).toEqual(Object.keys(copies));
  main.commit();
  expect(await offered()).toEqual(Object.keys(copies));
  // Git's times are whole seconds.
  computer.clock.ahead = 5000;
  expect([await late.take("--as ann"), await early.take("--as bob")]).toEqual(["Alpha", "waiting"]);
  await late.ok("edit Alpha --status failed --as ann");
  expect(await offered()).toEqual([]);
  await main.ok("reopen Alpha");
  expect(await offered()).toEqual(Object.keys(copies));
});

test("a second failure with the same line is cleared by hand after the first was reopened", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("edit Alpha --status failed");
  await main.ok("reopen Alpha");
  await fix.ok("take");
  await fix.ok("edit Alpha --status failed");
  fix.commit();
  main.git("merge", "fix");
  main.byHand("[!]", "[ ]");
  main.commit();
  expect(await fix.ready()).toEqual(["Alpha"]);
});

test("a reopened failure has its old turn in the worktree where it failed", async () => {
  const { main, fix } = team();
  await fail(fix, "Alpha", "No key");
  await main.ok("reopen Alpha");
  expect([await fix.take("--as ann"), await main.take("--as bob")]).toEqual(["Alpha", "Beta"]);
});

test.each([
  ["release Alpha --force", "done"],
  ["reopen Alpha", "failed"],
])("undo takes back %s", async (command, status) => {
  const { main, fix } = team(ONE);
  await fix.ok(`edit Alpha --status ${status}`);
  await main.ok(command);
  expect(await main.ready()).toEqual(["Alpha"]);
  await main.ok("undo");
  expect(await main.ready()).toEqual([]);
});

test("undo gives a task back to the holder that it was taken from", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("take --as ann");
  await main.ok("release Alpha --force");
  await main.ok("undo");
  expect(await main.take("--as bob")).toBe("waiting");
  expect(await fix.take("--as ann")).toBe("holding");
});

test("the subtasks that a rejected branch has added are set aside with their task", async () => {
  const { main, fix } = team();
  await fix.ok("add Part --parent Alpha --status done");
  await fix.ok("done Alpha");
  expect((await main.json("status")).unmerged).toHaveLength(2);
  await main.ok("release Alpha --force");
  expect((await main.json("status")).unmerged).toEqual([]);
});

test("a subtask that is added or changed after the rejection counts, and so does its question", async () => {
  const { main, fix } = team();
  await fix.ok("take --as ann");
  await fix.ok("add Old --parent Alpha --as ann");
  await fix.ok("add Changed --parent Alpha --as ann");
  await main.ok("release Alpha --force");
  await fix.ok("add New --parent Alpha --as ann");
  await fix.ok("ask Changed Why? --as ann");
  expect(await listed(main)).toEqual(["Alpha", "Beta", "Gamma", "Changed", "New"]);
  expect(await reported(main, "questions")).toEqual([["Changed", "fix", "Why?"]]);
});

test("a removal is set aside for a worktree that has the task's older line too", async () => {
  const { main, fix } = team("- [ ] Alpha 🆔 a\n- [x] Beta\n");
  const other = main.worktree("other");
  await fix.ok("take --as ann");
  fix.commit();
  main.git("merge", "fix");
  fix.write("- [x] Beta\n");
  fix.commit();
  await main.ok("release a --force");
  expect(await other.ready()).toEqual(["Alpha"]);
});
