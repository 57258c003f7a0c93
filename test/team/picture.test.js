// Lists, counts and `show` over all copies of a file.
import { expect, test } from "vitest";
import { fail, listed, team } from "./support.js";

async function busy() {
  const { main, fix } = team();
  await fail(fix, "Alpha", "The key is missing");
  await fix.ok("start Beta --as ann");
  await fix.ok("add Delta");
  return { main, fix };
}

test.each(["worktree", "branch"])("filters, counts and search see what a %s has done", async (kind) => {
  const { main, fix } = await busy();
  if (kind === "branch") {
    fix.commit();
    main.git("worktree", "remove", fix.cwd);
  }
  expect(await listed(main, "--status failed")).toEqual(["Alpha"]);
  expect(await listed(main, "--status in-progress")).toEqual(["Beta"]);
  expect(await listed(main, "--query missing")).toEqual(["Alpha"]);
  expect(await listed(main, "--query delta")).toEqual(["Delta"]);
  const text = await main.ok("list");
  expect(text).toContain("4 tasks: 2 open, 1 in progress, 1 failed, counting other branches");
  expect(text).toMatch(/Alpha.*failed on fix.*\n.*Beta.*on fix.*\n.*Gamma\n.*Delta.*added on fix/);
});

test("other copies hide no task of ours", async () => {
  const { main, fix } = await busy();
  await fix.ok("rm Gamma");
  expect(await listed(main, "--status open")).toEqual(["Alpha", "Beta", "Gamma", "Delta"]);
});

test("--json keeps our status and adds the rest, and -q has only our tasks", async () => {
  const { main } = await busy();
  const { tasks } = await main.json("list");
  expect(tasks[0]).toMatchObject({
    status: "open",
    notes: [],
    claim: { status: "failed", branch: "fix" },
    notesElsewhere: [{ branch: "fix", text: "The key is missing" }],
  });
  expect(tasks.map(({ addedOn }) => addedOn ?? "ours")).toEqual(["ours", "ours", "ours", "fix"]);
  expect((await main.ok("list -q")).trim().split("\n")).toEqual(tasks.slice(0, 3).map(({ id }) => id));
});

test("show gives new notes and added tasks with their branch", async () => {
  const { main } = await busy();
  expect(await main.ok("show Alpha")).toMatch(/failed on fix.*notes on fix:\n> The key is missing/s);
  expect((await main.json("show Delta")).task).toMatchObject({ description: "Delta", addedOn: "fix" });
});

test("a task that we lack is not offered, and a command on it says where to run it", async () => {
  const { main, fix } = await busy();
  expect(await main.ready()).toEqual(["Gamma"]);
  const before = fix.read();
  expect(await main.refused("done Delta")).toMatch(/added on fix.*Run this in .*, or merge/);
  expect(fix.read()).toBe(before);
});

test.each([["--no-ff"], ["--squash"]])("an added task is listed once, around a merge %s", async (how) => {
  const { main, fix } = await busy();
  fix.commit();
  main.git("branch", "twin", "fix");
  expect(await listed(main, "--query delta")).toEqual(["Delta"]);
  main.git("merge", how, "--no-edit", "fix");
  main.commit();
  expect(await listed(main, "--query delta")).toEqual(["Delta"]);
  expect(await main.ok("list")).not.toMatch(/added on|note on/);
});

test("a task or a note that we have deleted does not come back from an older copy", async () => {
  const { main, fix } = team("- [ ] Alpha\n  - Old\n- [ ] Beta\n- [ ] Gamma\n");
  await fix.ok("note Alpha New");
  main.write("- [ ] Alpha\n- [ ] Gamma\n");
  expect(await listed(main)).toEqual(["Alpha", "Gamma"]);
  expect((await main.json("show Alpha")).task.notesElsewhere).toEqual([{ branch: "fix", text: "New" }]);
});

test("a task that a second branch took along counts as that one has finished it", async () => {
  const { main, fix } = team();
  await fix.ok("add Delta");
  fix.commit();
  const next = main.worktree("next");
  next.git("merge", "fix");
  await next.ok("done Delta");
  await fix.ok("note Alpha Later");
  expect(await listed(main, "--status done")).toEqual(["Delta"]);
  expect(await listed(main, "--query delta")).toEqual(["Delta"]);
});
