// A real Pi in a worktree asks a question, and a person answers it in the main one.
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { startProject } from "./project.js";

const TWO = "- [ ] One 🆔 one\n- [ ] Two 🆔 two\n";

test("task_next asks, and gives the task back with the answer from another worktree", async () => {
  const main = machine().repository(TWO);
  const pi = await startProject(undefined, { cwd: main.worktree("fix").cwd });
  expect(await pi.ok("task_next")).toContain("Took one");
  expect(await pi.ok("task_next", { ask: "Which port?" })).toMatch(/^Asked about one.*Took two/s);
  expect(await pi.ok("task_next", { done: "two" })).toMatch(/\(stuck\).*Which port\?/);
  expect(await main.ok("status")).toMatch(/One.*fix.*Which port\?/s);
  expect(main.read()).toBe(TWO);

  const asked = pi.read();
  await main.ok(["answer", "one", "Use 8080"]);
  expect(pi.read()).toBe(asked);
  expect(await pi.ok("task_next")).toMatch(/^Took one.*Question: Which port\?.*Answer: Use 8080/s);
  expect(pi.bare()).toBe(
    "- [/] One 🆔 one\n  - Question: Which port?\n  - Answer: Use 8080\n- [x] Two 🆔 two\n",
  );
  expect(await main.ok("status")).not.toContain("Which port?");
});
