// What `status --since` counts as finished and added, by the lines' dates or else by git's history.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDays, localDay } from "../../src/tasks/line/dates.ts";
import { machine } from "../claims/support.js";
import { repository } from "../merge/repository.js";
import { descriptions } from "./support.js";

const ago = (days) => addDays(localDay(), -days);

/** Commits each `[days ago, text]`. */
function history(versions, name = "TODO.md") {
  const repo = repository();
  const commit = (days) => {
    const date = `GIT_COMMITTER_DATE=${ago(days)}T12:00:00`;
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    repo.must("add", "--all");
    expect(repo.spawn("env", date, "git", ...identity, "commit", "--message", "Work").status).toBe(0);
  };
  for (const [days, text] of versions) {
    repo.write(name, text);
    commit(days);
  }
  return { repo, commit, at: machine().folderAt(repo.cwd) };
}

async function changes(at, since) {
  const { out } = await at.run(["status", "--json", ...(since ? ["--since", since] : [])]);
  const { finished, added, warnings } = JSON.parse(out);
  return { finished: descriptions(finished), added: descriptions(added), warnings };
}

const VERSIONS = [
  [30, "- [x] Old\n- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n"],
  [5, "- [x] Old\n- [x] Alpha\n- [ ] Beta\n- [ ] Gamma\n"],
  [1, "- [x] Old\n- [x] Alpha\n- [x] Beta\n- [ ] Gamma\n- [ ] Delta\n"],
];

test.each([
  [undefined, 1],
  ["today", 0],
  ["yesterday", 1],
  ["3d", 3],
  ["2w", 14],
  ["3 days ago", 3],
  [ago(9), 9],
])("--since %s starts %i days back", async (words, days) => {
  const lines = [days, days + 1].map((each) => `- [x] Job ${each} ➕ ${ago(each)} ✅ ${ago(each)}\n`);
  const job = [`Job ${days}`];
  expect(await changes(machine().folder(lines.join("")), words)).toEqual({
    finished: job,
    added: job,
    warnings: [],
  });
});

test("a weekday is the last one, and a day to come is refused", async () => {
  const folder = machine().folder("- [ ] Alpha\n");
  for (const [number, day] of ["sunday", "monday", "tuesday", "friday"].entries()) {
    const { since } = await folder.json(`status --since ${day}`);
    expect(since >= ago(7) && since <= ago(0), since).toBe(true);
    expect(new Date(`${since}T12:00`).getDay()).toBe(number < 3 ? number : 5);
  }
  expect((await folder.run("status --since tomorrow")).err).toContain("has not come yet");
});

test("lines with no dates are judged by git's history, and by what is not committed yet", async () => {
  const { at } = history(VERSIONS);
  expect(await changes(at)).toEqual({ finished: ["Beta"], added: ["Delta"], warnings: [] });
  expect((await changes(at, "1w")).finished).toEqual(["Alpha", "Beta"]);
  at.byHand("[ ] Gamma", "[x] Gamma");
  expect(await changes(at, "today")).toEqual({ finished: ["Gamma"], added: [], warnings: [] });
});

test("a task that was only moved or reworded is no news", async () => {
  const { at } = history([[30, "- [x] Write the old report\n- [ ] Alpha\n- [x] Beta\n"]]);
  at.write("- [x] Beta\n- [x] Write the old report twice\n- [ ] Alpha\n");
  expect(await changes(at)).toEqual({ finished: [], added: [], warnings: [] });
});

test.each(["committed", "staged"])("a plan keeps its history through a rename that is %s", async (how) => {
  const plan = (box) => `- [X] T001 Old\n- [X] T002 Older\n- [${box}] T003 Model\n- [ ] T004 View\n`;
  const { repo, commit, at } = history([[30, plan(" ")]], "specs/001-a/tasks.md");
  mkdirSync(join(repo.cwd, "specs/002-b"));
  repo.must("mv", "specs/001-a/tasks.md", "specs/002-b/tasks.md");
  repo.write("specs/002-b/tasks.md", plan("X"));
  if (how === "committed") commit(0);
  const { finished, added, warnings } = await changes(at);
  expect(added).toEqual([]);
  if (how === "committed") expect([finished, warnings]).toEqual([[expect.stringContaining("Model")], []]);
  else expect(warnings).toEqual([expect.stringContaining("no history")]);
});

test("a shallow clone says what it cannot tell, and calls no old work new", async () => {
  const { repo } = history(VERSIONS);
  const clone = machine().repository().clone(repo.cwd, "--depth", "1");
  expect(await changes(clone)).toEqual({
    finished: [],
    added: [],
    warnings: [expect.stringContaining("Git has no history of TODO.md")],
  });
});

test("a task that was moved to another file is no news", async () => {
  const { at, commit } = history([[30, "- [x] Old\n- [ ] Alpha\n- [ ] Beta\n"]]);
  await at.ok("move Alpha --to PLAN.md");
  await at.ok("move Old --to PLAN.md");
  commit(0);
  expect(await changes(at)).toEqual({ finished: [], added: [], warnings: [] });
});
