// An edit of a task file by its sections meets the claims as an edit of a task does.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { machine } from "./support.js";

const LIST = "## Now\n\n- [ ] Write the parser\n- [ ] Beta\n\n## Later\n\n- [ ] Gamma\n";

/** Ann holds the first task. */
async function project() {
  const here = machine().repository(LIST);
  await here.take("--as ann");
  const setNow = (value, ...flags) => [
    "md",
    "set",
    "TODO.md",
    "--section",
    "Now",
    `--value=${value}`,
    ...flags,
  ];
  const holders = async () =>
    (await here.json("list --as pat")).tasks.flatMap(({ description, claim }) =>
      claim ? `${claim.holder}: ${description}` : [],
    );
  return { ...here, setNow, holders, toldAnn: () => here.ok("list --as ann") };
}

test("a start is a claim, and undo ends it", async () => {
  const { ok, setNow, holders } = await project();
  await ok(setNow("- [>] Write the parser\n- [>] Beta", "--as", "bob"));
  expect(await holders()).toEqual(["ann: Write the parser", "bob: Beta"]);
  await ok("undo --as bob");
  expect(await holders()).toEqual(["ann: Write the parser"]);
});

test("a start of what another worktree holds is refused, unless it is forced", async () => {
  const { setNow, worktree, toldAnn } = await project();
  const other = worktree("other");
  const start = setNow("- [>] Write the parser\n- [ ] Beta", "--as", "bob");
  expect(await other.refused(start)).toMatch(/is taken: .*ann/);
  expect(other.read()).toBe(LIST);
  expect(await other.ok([...start, "--force"])).toContain("was taken over");
  expect(await toldAnn()).toContain("it was taken over by bob");
});

test.each([
  ["finished", "- [ ] Beta\n- [x] Write the parser"],
  ["released", "- [ ] Write the parser\n- [ ] Beta"],
  ["deleted", "- [ ] Beta"],
  ["deleted", "- [ ] Call a plumber\n- [ ] Beta"],
])("both are told when another's task is %s", async (verb, value) => {
  const { ok, setNow, holders, toldAnn } = await project();
  expect(await ok(setNow(value, "--as", "bob"))).toMatch(/Warning: .*Write the parser.* was someone else's/);
  expect(await toldAnn()).toContain(`it was ${verb} by bob`);
  expect(await holders()).toEqual([]);
});

test("a deleted section's claim comes back with undo", async () => {
  const { ok, holders } = await project();
  expect(await ok("md rm TODO.md --section Now --as bob")).toContain("was someone else's");
  await ok("undo --as bob");
  expect(await holders()).toEqual(["ann: Write the parser"]);
});

test("a claim does not pass to the task that takes its box's place", async () => {
  const { ok, setNow, holders } = await project();
  await ok(setNow("- [>] Beta", "--as", "bob"));
  expect(await holders()).toEqual(["bob: Beta"]);
});

test("a claim follows a move in silence, and its holder is told of new words", async () => {
  const { ok, setNow, holders, toldAnn } = await project();
  expect(await ok("md move TODO.md --section Now --after Later --as bob")).not.toContain("Warning");
  expect(await toldAnn()).not.toContain("Warning");
  expect(await ok(setNow("- [>] Write the parser tests\n- [ ] Beta", "--as", "bob"))).not.toContain(
    "Warning",
  );
  expect(await holders()).toEqual(["ann: Write the parser tests"]);
  expect(await toldAnn()).toMatch(/Your task "Write the parser" is now \w+ "Write the parser tests"/);
});

test("its holder finishes a task with no warning", async () => {
  const { ok, setNow, toldAnn } = await project();
  expect(await ok(setNow("- [x] Write the parser\n- [ ] Beta", "--as", "ann"))).not.toContain("Warning");
  expect(await toldAnn()).not.toContain("Warning");
});

test("git is asked only if a task gets a status or goes", async () => {
  const { ok, write, setNow, worktree } = await project();
  worktree("other");
  write("# A\n", "a.md");
  const { cwd, asked } = spyOnGit();
  const env = { PATH: cwd };
  await ok("md set a.md --section A --value Text", env);
  await ok("md add TODO.md --section Later --value Text", env);
  expect(asked()).toBe(false);
  await ok(setNow("- [x] Write the parser"), env);
  expect(asked()).toBe(true);
});

/** A folder with a `git` that only notes that it was run. */
function spyOnGit() {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "git"), `#!/bin/sh\n: > "${cwd}/asked"\nexit 1\n`, { mode: 0o755 });
  return { cwd, asked: () => existsSync(join(cwd, "asked")) };
}
