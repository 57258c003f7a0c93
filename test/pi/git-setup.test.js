import { expect, test } from "vitest";
import { ADJACENT, BOTH_TICKED, repository } from "../merge/repository.js";
import { startProject } from "./project.js";

test("/tasks git-setup makes git run the driver from the source, and can be run twice", async () => {
  const pi = await startProject();
  const repo = repository(pi.cwd);
  repo.diverge(ADJACENT);
  await pi.prompt("/tasks git-setup");
  await pi.prompt("/tasks git-setup");
  expect(pi.seen.notifications.slice(-2).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Git now merges TODO.md/),
    expect.stringMatching(/^Git already merges TODO.md/),
  ]);
  expect(repo.must("config", "merge.remark-tasks.driver")).toContain("/bin/remark-tasks.js'");
  repo.must("merge", "--no-edit", "topic");
  expect(pi.read()).toBe(BOTH_TICKED);
});

test("/tasks git-setup outside a repository says so", async () => {
  const pi = await startProject("- [ ] A\n");
  await pi.prompt("/tasks git-setup");
  expect(pi.seen.notifications.at(-1)).toEqual({
    level: "error",
    message: expect.stringContaining("inside a git repository"),
  });
});
