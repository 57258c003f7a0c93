// In each real agent, one session is one holder with one undo history: by tool, hook or shell, and after it is resumed.
import { describe, expect, test, vi } from "vitest";
import { hasAgents } from "./programs.js";
import { projectFor } from "./project.js";

const PATIENCE = { timeout: 60_000, interval: 200 };

describe.skipIf(!hasAgents).each(["claude", "codex", "gemini", "opencode"])("%s", (name) => {
  test("is one holder in its tools and its shell, also once it is resumed", async () => {
    const project = await projectFor(name);
    const first = await project.start();
    expect(await first.tool("task_next")).toContain("Took one");
    expect(await first.shell("remark-tasks list --mine")).toMatch(/One.*started by this session/);
    expect(await first.shell("remark-tasks start two")).toContain("Started two");
    await project.ok("done three");
    expect(await first.tool("task_undo")).toMatch(/Put back:\s+> - \[ \] Two/);
    expect(project.boxes()).toBe("[/][ ][x]");
    await first.end();
    project.clock.ahead = 31_000;
    await vi.waitFor(async () => expect((await project.claimOn("one")).isExpired).toBe(true), PATIENCE);
    project.clock.ahead = 0;

    const resumed = await project.resume();
    if (name !== "opencode")
      expect(resumed.opening).toMatch(/In progress: one.{0,40}started by this session/);
    // With no call made, the server has found its session and moves the short lease on.
    const secondsLeft = async () => (Date.parse((await project.claimOn("one")).until) - Date.now()) / 1000;
    await vi.waitFor(async () => expect(await secondsLeft()).toBeLessThanOrEqual(30), PATIENCE);
    const { until } = await project.claimOn("one");
    await vi.waitFor(async () => expect((await project.claimOn("one")).until > until).toBe(true), PATIENCE);
    expect(await resumed.tool("task_get", { task_id: "one" })).toContain("started by this session");
    expect(await resumed.shell("remark-tasks undo")).toContain("Took back");
    expect(project.boxes()).toBe("[ ][ ][x]");
    await resumed.end();
  });

  test("takes a tag, a section, a file's prefix and a status as a model first tries them", async () => {
    const plan = "## Setup\n\n- [ ] T001 [P] Card\n- [ ] T002 [P] Tax #money\n";
    const project = await projectFor(name, { "specs/002-pay/tasks.md": plan });
    const agent = await project.start();
    expect(await agent.tool("task_list", { all: true, tag: "money" })).toMatch(/^(?!.*Card).*002-pay:T002/s);
    expect(await agent.tool("task_next", { file: "002-pay", section: "Setup", tag: "money" })).toContain(
      "Took T002",
    );
    expect(await agent.tool("task_edit", { task_id: "one", status: "failed" })).toContain("failed");
    expect(await agent.tool("task_edit", { task_id: "two", status: "x" })).toContain("Completed two");
    expect(project.boxes()).toBe("[!][x][ ]");
    await agent.end();
  });

  // Gemini CLI tells no hook which subagent calls.
  const isToldApart = name !== "gemini";
  // Claude Code gives a subagent's shell only its parent's session.
  const hasOwnShell = isToldApart && name !== "claude";
  test(
    isToldApart
      ? "has subagents that hold tasks of their own, which it may end"
      : "is one holder with its subagents",
    async () => {
      const project = await projectFor(name);
      // It is itself a worker that another agent has started.
      project.env.CURSOR_CONVERSATION_ID = "outer";
      const agent = await project.start();
      await agent.tool("task_next");
      await agent.subagent(async (helper) => {
        expect(await helper.tool("task_next")).toContain("Took two");
        expect(await helper.shell("remark-tasks take")).toContain("Took three");
        const mine = await helper.shell("remark-tasks list --mine");
        expect(mine.match(/One|Two|Three/g)).toEqual(
          { claude: ["One", "Three"], gemini: ["One", "Two", "Three"] }[name] ?? ["Two", "Three"],
        );
        if (hasOwnShell) expect(await helper.shell("remark-tasks release one")).toContain("is taken");
      });
      expect((await project.claimOn("two")).holder).toContain(isToldApart ? "subagent" : "session");
      expect(await agent.shell("remark-tasks release three")).toContain("Released three");
      const finished = await agent.tool("task_edit", { task_id: "two", status: "done" });
      expect(finished).toContain("Completed two");
      expect(finished).not.toContain("someone else");
      expect(project.boxes()).toBe("[/][x][ ]");
      await agent.end();
    },
  );
});
