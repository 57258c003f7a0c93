// Plans whose program counts boxes: a task that is taken keeps `[ ]`, and only its claim holds it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { HOUR, machine, THREE } from "./support.js";

const PLAN = ".ralph/fix_plan.md";
const inProgress = async (here) =>
  (await here.json("list --status in-progress")).tasks.map(({ description }) => description);

test("two agents get two tasks, and no byte changes", async () => {
  const here = machine().folder({ [PLAN]: THREE });
  expect([await here.take("--as ann"), await here.take("--as bob")]).toEqual(["Alpha", "Beta"]);
  expect(await inProgress(here)).toEqual(["Alpha", "Beta"]);
  expect(await here.refused("start Alpha --as bob")).toMatch(/taken: started by ann/);
  expect(here.read(PLAN)).toBe(THREE);
});

test("a claim holds across worktrees, until it is released", async () => {
  const main = machine().repository();
  mkdirSync(join(main.cwd, ".ralph"));
  main.write("- [ ] Alpha\n", PLAN);
  main.commit();
  const other = main.worktree("other");
  expect(await main.take(`--as ann --file ${PLAN}`)).toBe("Alpha");
  expect(await other.take(`--as bob --file ${PLAN}`)).toBe("waiting");
  await main.ok("release Alpha --as ann");
  expect(await other.take(`--as bob --file ${PLAN}`)).toBe("Alpha");
});

test("a person's start is a claim too, and is answered as a change", async () => {
  const here = machine().folder({ [PLAN]: THREE });
  expect(await here.ok("start Alpha")).toMatch(/^Started/);
  expect(await here.take("--as ann")).toBe("Beta");
  expect(await here.ok("reopen Alpha")).toMatch(/^Reopened/);
  expect(await here.take("--as bob")).toBe("Alpha");
});

test("a claim expires, and is then taken over", async () => {
  const { clock, folder } = machine();
  const here = folder({ [PLAN]: "- [ ] Alpha\n" });
  await here.ok("take --as ann");
  clock.ahead = 3 * HOUR;
  expect((await here.json("take --as bob")).previous).toMatchObject({ holder: "ann" });
  expect(await here.take("--as ann")).toBe("waiting");
});

test.each([
  ["an edit", (here) => here.ok(["edit", "Alpha", "--description", "Alpha, the first"])],
  ["an editor", (here) => here.write(`- [ ] Zero\n${THREE.replace("Alpha", "Alpha, the first")}`, PLAN)],
])("a claim outlasts a rewording by %s", async (_, reword) => {
  const here = machine().folder({ [PLAN]: THREE });
  await here.ok("take --as ann");
  await reword(here);
  expect(await inProgress(here)).toEqual(["Alpha, the first"]);
});

test("the loop's own tick ends the work", async () => {
  const here = machine().folder({ [PLAN]: "- [ ] Alpha\n" });
  await here.ok("take --as ann");
  here.write("- [x] Alpha\n", PLAN);
  expect(await here.take("--as bob")).toBe("finished");
});

test("undo takes back a finish, a release and a take, in turn", async () => {
  const here = machine().folder({ [PLAN]: THREE });
  await here.ok("take --as ann");
  for (const command of ["done", "release"]) {
    await here.ok(`${command} Alpha --as ann`);
    expect(await inProgress(here)).toEqual([]);
    await here.ok("undo --as ann");
    expect(await inProgress(here)).toEqual(["Alpha"]);
  }
  expect(await here.ok("undo --as ann")).toMatch(/took a task or gave it back/);
  expect(await inProgress(here)).toEqual([]);
  expect(await here.refused("redo --as ann")).toMatch(/no .*redo|nothing/i);
});

test.each([
  ["edit Alpha --status failed", "!"],
  ["edit Alpha --status cancelled", "-"],
  [`move Busy --to ${PLAN}`, ">"],
])("`%s` would write a box that Ralph overlooks", async (command, symbol) => {
  const here = machine().folder({ [PLAN]: THREE, "docs/TODO.md": "- [>] Busy\n" });
  expect(await here.refused(command)).toContain(`would take [${symbol}] for finished work`);
  expect(here.read(PLAN)).toBe(THREE);
});

test("a take is refused where no claim can be stored", async () => {
  const here = machine().folder({ [PLAN]: THREE });
  const file = join(tempFolder(), "file");
  writeFileSync(file, "");
  const { code, err } = await here.run("take --as ann", { HOME: file, TMPDIR: file });
  expect([code, err]).toEqual([1, expect.stringMatching(/only a claim holds a task/)]);
});
