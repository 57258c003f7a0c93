// Real agents share claims with another clone. They have no network, so the remote is a path.
import { join } from "node:path";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { tempFolder } from "../support/folder.js";
import { hasAgents } from "./programs.js";
import { projectFor } from "./project.js";

test.skipIf(!hasAgents).each(["claude", "codex"])(
  "%s takes its tasks through REMARK_TASKS_REMOTE",
  async (name) => {
    const main = await projectFor(name);
    const bare = join(tempFolder(), "team.git");
    main.git("clone", "--bare", ".", bare);
    const elsewhere = machine();
    for (const { env } of [main, elsewhere]) env.REMARK_TASKS_REMOTE = bare;
    const other = elsewhere.repository().clone(bare);
    expect(await other.take("--as bob")).toBe("One");

    const agent = await main.start();
    expect(await agent.tool("task_next")).toContain("Took two");
    expect(await agent.tool("task_next", { done: "two" })).toContain("Took three");
    expect(await other.take("--as bob")).toBe("waiting");
    expect(await other.ok("status")).toMatch(/Waits to be merged \(1\)\n.*Two/);
    await agent.end();
  },
);
