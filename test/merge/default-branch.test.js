// Of two new tasks with one label, the one on the default branch keeps it, whichever git calls "ours".
import { expect, test } from "vitest";
import { driverCommand, driverSettings } from "../../src/setup/git/settings.ts";
import { bundledCli } from "../support/built.js";
import { repository } from "./repository.js";

const PLAN = "specs/001-a/tasks.md";
const BASE = "- [ ] T001 Model\n";

/** main adds "Index", and topic adds "Escape". */
function diverged() {
  const repo = repository();
  repo.diverge([BASE, `${BASE}- [ ] T002 Index\n`, `${BASE}- [ ] T002 Escape\n`], PLAN);
  for (const setting of driverSettings(driverCommand(process.execPath, bundledCli())))
    repo.must("config", ...setting);
  repo.write(".git/info/attributes", "tasks.md merge=remark-tasks\n");
  return repo;
}

const labelled = (repo) =>
  repo
    .read(PLAN)
    .match(/T00[23].*/g)
    .sort();

test.each([
  ["main", "merge", "topic"],
  ["topic", "merge", "main"],
  ["topic", "rebase", "main"],
  ["main", "rebase", "topic"],
  ["main", "cherry-pick", "topic"],
  ["topic", "cherry-pick", "main"],
])("on %s, git %s %s", (branch, ...command) => {
  const repo = diverged();
  repo.must("switch", branch);
  expect(repo.git(...command)).toMatchObject({ status: 0, stderr: expect.stringContaining("is now T003") });
  expect(labelled(repo)).toEqual(["T002 Index", "T003 Escape"]);
});

test.each([
  ["main", "is ahead of the local one"],
  ["release", "has another name"],
])("the remote's %s counts where it %s", (name) => {
  const repo = diverged();
  repo.must("update-ref", `refs/remotes/origin/${name}`, "topic");
  if (name !== "main") repo.must("symbolic-ref", "refs/remotes/origin/HEAD", `refs/remotes/origin/${name}`);
  repo.must("merge", `origin/${name}`);
  expect(labelled(repo)).toEqual(["T002 Escape", "T003 Index"]);
});

test("a later commit of the rebased branch ticks its own task", () => {
  const repo = diverged();
  repo.must("switch", "topic");
  repo.commit(`${BASE}- [x] T002 Escape\n`, PLAN);
  repo.must("rebase", "main");
  expect(repo.read(PLAN)).toBe(`${BASE}- [ ] T002 Index\n- [x] T003 Escape\n`);
});
