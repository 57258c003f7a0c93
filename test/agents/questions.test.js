// A real Claude Code in a worktree asks a question, and a person answers it in the main one.
import { expect, test } from "vitest";
import { hasAgents } from "./programs.js";
import { projectFor, TASKS } from "./project.js";

test.skipIf(!hasAgents)(
  "claude asks through task_next, and gets the answer from another worktree",
  async () => {
    const main = await projectFor("claude");
    const tree = main.worktree("fix");
    const agent = await main.start(undefined, tree.cwd);
    expect(await agent.tool("task_next")).toContain("Took one");
    expect(await agent.tool("task_next", { ask: "Which port?" })).toMatch(/^Asked about one.*Took two/s);
    expect(await agent.tool("task_next", { done: "two" })).toContain("Took three");
    expect(await agent.tool("task_next", { done: "three" })).toMatch(/\(stuck\).*Which port\?/);
    expect(await main.ok("status")).toMatch(/One.*fix.*Which port\?/s);
    expect(main.read()).toBe(TASKS);

    const asked = tree.read();
    await main.ok(["answer", "one", "Use 8080"]);
    expect(tree.read()).toBe(asked);
    expect(await agent.tool("task_next")).toMatch(/^Took one.*Question: Which port\?.*Answer: Use 8080/s);
    expect(tree.read()).toMatch(
      /^- \[\/\] One.*\n {2}- Question: Which port\?\n {2}- Answer: Use 8080\n- \[x\] Two/,
    );
    expect(await main.ok("status")).not.toContain("Which port?");
    await agent.end();
  },
);
