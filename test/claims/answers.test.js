// An answer in another copy, on a task that may or may not be ours.
import { expect, test } from "vitest";
import { machine } from "./support.js";

test("an answer counts on a reworded task that has the same question", async () => {
  const main = machine().repository("- [ ] T001 Update the tenant endpoint\n");
  const [fix, other] = [main.worktree("fix"), main.worktree("other")];
  await main.ok(["ask", "T001", "Which port?"]);
  fix.byHand("Update", "Create");
  await fix.ok(["answer", "T001", "Use 8080"]);
  expect(await other.ready()).toHaveLength(1);
  expect(await main.ok("take")).toContain("Answer: Use 8080");
});

test("an answered question about what may be other work neither holds a task back nor is written on it", async () => {
  const main = machine().repository("- [ ] T001 Update the tenant endpoint\n");
  const asked = "- [ ] T001 Create the tenant endpoint\n  - Question: Which port?\n";
  main.worktree("fix").write(asked);
  expect(await main.take()).toBe("stuck");
  main.worktree("other").write(`${asked}  - Answer: Use 8080\n`);
  await main.ok("take");
  expect(main.read()).not.toContain("port");
});
