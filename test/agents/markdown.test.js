// md_read and md_edit in the real agents: what allows the task tools does not allow them.
import { describe, expect, test } from "vitest";
import { hasAgents, PROGRAMS } from "./programs.js";
import { projectFor } from "./project.js";

const FILES = { "AGENTS.md": "# Rules\n\nBe brief.\n", "a.md": "[b](b.md)\n", "b.md": "B\n" };
const EDIT = { action: "set", file: "AGENTS.md", section: "Rules", value: "Be bold." };

/** A call of the second server's tool, in the agent's own spelling. */
const mdCall = (name, ...call) =>
  JSON.parse(JSON.stringify(PROGRAMS[name].tool(...call)).replace(/remark([-_])tasks/, "$&$1md"));

describe.skipIf(!hasAgents)("after setup --markdown", () => {
  test.each([
    ["claude", PROGRAMS.claude.permit],
    ["codex", PROGRAMS.codex.permit],
    ["gemini", ["--allowed-tools", "mcp_remark-tasks_*"]],
  ])("%s may use the task tools and not md_edit", async (name, words) => {
    const project = await projectFor(name, FILES, ["--markdown"]);
    const agent = await project.start(words);
    expect(await agent.tool("task_next")).toContain("Took one");
    await agent.call(mdCall(name, "md_edit", EDIT));
    expect(project.read("AGENTS.md")).toBe(FILES["AGENTS.md"]);
    await agent.end();
  });

  test.each([
    ["claude", ["--allowedTools", "mcp__remark-tasks,mcp__remark-tasks-md"]],
    [
      "codex",
      [...PROGRAMS.codex.permit, "-c", 'mcp_servers.remark-tasks-md.default_tools_approval_mode="approve"'],
    ],
    ["gemini", PROGRAMS.gemini.permit],
    ["opencode", PROGRAMS.opencode.permit],
  ])("%s, once allowed, is one session on both servers", async (name, words) => {
    const project = await projectFor(name, FILES, ["--markdown"]);
    const agent = await project.start(words);
    await agent.call(mdCall(name, "md_edit", EDIT));
    expect(await agent.call(mdCall(name, "md_read", { file: "AGENTS.md", section: "Rules" }))).toContain(
      "Be bold.",
    );
    await agent.call(mdCall(name, "md_edit", { action: "mv", file: "b.md", to: "docs/b.md" }));
    expect(await agent.tool("task_move", { task_id: "two", to: "LATER.md" })).toContain("Moved");
    expect([project.read("a.md"), project.read("LATER.md")]).toEqual([
      "[b](docs/b.md)\n",
      expect.stringContaining("Two"),
    ]);
    for (const file of ["LATER.md", "docs/b.md", "AGENTS.md"])
      expect(await agent.tool("task_undo")).toContain(file);
    expect(project.read("b.md")).toBe(FILES["b.md"]);
    expect(project.read("AGENTS.md")).toBe(FILES["AGENTS.md"]);
    await agent.end();
  });
});
