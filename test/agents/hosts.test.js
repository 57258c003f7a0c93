// What is particular to one real agent: worktrees, sandboxes, permissions, and a hook that fails.

import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundle } from "../store/bundle.js";
import { builtPackage, bundledCli } from "../support/built.js";
import { hasAgents, PROGRAMS } from "./programs.js";
import { projectFor, TASKS } from "./project.js";

describe.skipIf(!hasAgents)("Claude Code", () => {
  test("writes in the worktree that it has entered, or that its subagent has, wherever its shell goes", async () => {
    const project = await projectFor("claude", { "app/TODO.md": "- [ ] Other list\n" });
    const agent = await project.start();
    await agent.subagent(
      async (helper) => {
        await helper.tool("task_edit", { task_id: "three", status: "done" });
        expect(await helper.shell("git diff")).toContain("+- [x] Three");
      },
      { isolation: "worktree" },
    );
    await agent.call({ name: "EnterWorktree", input: { name: "feature" } });
    await agent.shell("cd app");
    expect(await agent.tool("task_next")).toContain("Took one");
    await agent.tool("task_edit", { task_id: "one", status: "done" });
    expect([project.boxes(".claude/worktrees/feature/TODO.md"), project.read()]).toEqual([
      "[x][ ][ ]",
      TASKS,
    ]);
    await agent.shell("git commit -qam Finish");
    await agent.call({ name: "ExitWorktree", input: { action: "keep" } });
    await agent.tool("task_edit", { task_id: "two", status: "done" });
    expect(project.boxes()).toBe("[ ][x][ ]");
    await agent.end();
  });

  test("goes on in a list that git ignores, after it has entered a worktree", async () => {
    const project = await projectFor("claude", { ".gitignore": "TODO.md\n.claude/worktrees\n" });
    project.git("rm", "--cached", "TODO.md");
    project.commit();
    const agent = await project.start();
    await agent.tool("task_next");
    await agent.call({ name: "EnterWorktree", input: { name: "feature" } });
    expect(await agent.tool("task_next", { done: "one" })).toContain("Took two");
    expect(await agent.shell("remark-tasks take --done two")).toContain("PI_TASKS_FILE");
    await agent.tool("task_add", { description: "Four" });
    expect(project.boxes()).toBe("[x][/][ ][ ]");
    expect(existsSync(join(project.cwd, ".claude/worktrees/feature/TODO.md"))).toBe(false);
    await agent.end();
  });

  test("undoes its last change to any file, made by shell, in a worktree or before it was resumed", async () => {
    const project = await projectFor("claude", { "r.md": "- [ ] Tag\n", "docs/release.md": "- [ ] Sign\n" });
    const first = await project.start();
    await first.tool("task_add", { description: "Keep me" });
    await first.shell("remark-tasks done Tag --file r.md");
    expect(await first.tool("task_undo")).toContain("to r.md");
    await first.tool("task_edit", { task_id: "Sign", status: "done", file: "docs/release.md" });
    await first.call({ name: "EnterWorktree", input: { name: "feature" } });
    await first.tool("task_edit", { task_id: "one", status: "done" });
    expect(await first.tool("task_undo")).toContain("to TODO.md");
    await first.call({ name: "ExitWorktree", input: { action: "keep" } });
    await first.end();
    const resumed = await project.resume();
    expect(await resumed.tool("task_undo")).toContain("to docs/release.md");
    expect(project.read()).toContain("Keep me");
    await resumed.end();
  });

  test("is followed into a worktree from a subfolder too, where it runs no hook", async () => {
    const project = await projectFor("claude", { "app/main.js": "" });
    const agent = await project.start(undefined, "app");
    expect(agent.opening).not.toContain("Saved task state");
    await agent.call({ name: "EnterWorktree", input: { name: "feature" } });
    expect(await agent.tool("task_next")).toContain("Took one");
    expect([project.boxes(".claude/worktrees/feature/TODO.md"), project.read()]).toEqual([
      "[/][ ][ ]",
      TASKS,
    ]);
    await agent.end();
  });

  test("has the server and the hooks of the project's dependency, in a worktree with no node_modules", async () => {
    const project = await projectFor("claude", { ".gitignore": "node_modules\n" });
    mkdirSync(join(project.cwd, "node_modules"));
    symlinkSync(builtPackage(), join(project.cwd, "node_modules/remark-tasks"));
    rmSync(join(project.bin, "remark-tasks"));
    await project.ok("setup claude");
    project.commit();
    const tree = project.worktree("feature");
    expect(await tree.ok("setup claude")).toContain("Nothing changed");
    const agent = await project.start(undefined, tree.cwd);
    const [, typed] = /In a git worktree.*`(.*)`/.exec(tree.read(".claude/skills/remark-tasks/SKILL.md"));
    expect(await agent.shell(`${typed} list`)).toContain("Three");
    expect(agent.opening).toContain("Saved task state");
    await agent.subagent((helper) => helper.tool("task_next"));
    expect(await project.claimOn("one")).toMatchObject({
      branch: "feature",
      holder: expect.stringContaining("subagent"),
    });
    await agent.end();
  });

  test("has one set of claims and one undo history in its sandbox and out of it", async () => {
    const settings = JSON.stringify({ sandbox: { enabled: true, failIfUnavailable: true } });
    const project = await projectFor("claude", { ".claude/settings.json": settings });
    const agent = await project.start();
    await agent.tool("task_next");
    expect(await agent.shell("remark-tasks take")).toContain("Took two");
    const sandbox = join(
      project.env.TMPDIR,
      readdirSync(project.env.TMPDIR).find((name) => /^claude-\d+$/.test(name)),
    );
    expect(readdirSync(sandbox).join()).toMatch(/(?:^|,)remark-tasks-\d+/);
    expect(await agent.tool("task_get", { task_id: "two" })).toContain("started by this session");
    await agent.tool("task_undo");
    expect(project.boxes()).toBe("[/][ ][ ]");
    await agent.shell("remark-tasks undo");
    expect(project.read()).toBe(TASKS);
    await agent.end();
  });

  test("is granted nothing by the hook, and its rules still hold for a subagent's command", async () => {
    const project = await projectFor("claude");
    const allowed = "Agent,Bash(remark-tasks:*),Bash(git:*)";
    const agent = await project.start([
      "--allowedTools",
      allowed,
      "--disallowedTools",
      "Bash(remark-tasks rm:*)",
    ]);
    expect(await agent.tool("task_next")).toContain("haven't granted");
    await agent.subagent(async (helper) => {
      expect(await helper.shell("remark-tasks take")).toContain("Took one");
      expect(await helper.shell("git log --grep remark-tasks; git status")).toContain("On branch");
      expect(await helper.shell("remark-tasks rm two")).toContain("denied");
      expect(await helper.shell("remark-tasks list; mkfifo made")).toContain("approval");
    });
    expect([project.boxes(), existsSync(join(project.cwd, "made"))]).toEqual(["[/][ ][ ]", false]);
    await agent.end();
  });
});

describe.skipIf(!hasAgents)("Codex", () => {
  test("can use every tool unattended, and with --worktree writes there", async () => {
    const project = await projectFor("codex");
    expect(project.reply).toMatch(/task_\* tools, and no others, are approved/);
    const agent = await project.start([...PROGRAMS.codex.permit, "--worktree"]);
    await agent.tool("task_next");
    expect(await agent.tool("task_edit", { task_id: "one", status: "!" })).toContain("failed");
    expect(await agent.tool("task_move", { task_id: "two", delete: true })).toContain("Deleted");
    expect(await agent.tool("task_undo")).toContain("Undid");
    expect(await agent.shell("cat TODO.md")).toMatch(/\[!\] One.*\[ \] Two/s);
    expect(project.read()).toBe(TASKS);
    await agent.end();
  });

  test.each(["workspace-write", "read-only"])(
    "asks git about other worktrees in its %s sandbox",
    async (mode) => {
      const project = await projectFor("codex");
      const tree = project.worktree("feature");
      await tree.ok("done one");
      tree.commit();
      await tree.ok("take --as other");
      const agent = await project.start(["--sandbox", mode]);
      const run = (words) => agent.shell(`timeout 20 remark-tasks ${words}`);
      expect(await run("list")).toMatch(/One.*feature.*Two.*other/s);
      expect(await run("git-setup --dry-run")).toContain("exited with code 0");
      expect(await run("setup claude --dry-run")).toContain("exited with code 0");
      if (mode !== "read-only") expect(await run("take")).toContain("Took three");
      await agent.end();
    },
  );

  test("has a keeper in its sandbox, which removes the lock of a writer that is killed", async () => {
    const writer = `import { folderLock } from "./lock.mjs";
      await folderLock("TODO.md", async () => process.kill(process.pid, "SIGKILL"), true);`;
    const project = await projectFor("codex", { "writer.mjs": writer });
    bundle(join(import.meta.dirname, "../../src/store/lock.ts"), join(project.cwd, "lock.mjs"));
    const agent = await project.start();
    // The keeper shares the writer's standard error, so cat waits for it.
    expect(await agent.shell("{ node writer.mjs; echo Ended $?; } 2>&1 | cat")).toContain("Ended 137");
    expect(existsSync(join(project.cwd, ".TODO.md.lock"))).toBe(false);
    await agent.end();
  });
});

describe.skipIf(!hasAgents)("Gemini CLI", () => {
  test("has the tools with the flag that setup names, and is granted nothing by the hook", async () => {
    const project = await projectFor("gemini");
    const [, flag, tools] = /(--allowed-tools) '(.*?)'/.exec(project.reply);
    const agent = await project.start([
      flag,
      `${tools},run_shell_command(remark-tasks list),run_shell_command(cat)`,
    ]);
    expect(await agent.tool("task_next")).toContain("Took one");
    expect(await agent.shell("remark-tasks list --mine")).toContain("started by this session");
    expect(await agent.shell("cat .agents/skills/remark-tasks/SKILL.md")).toContain("## The loop");
    expect(await agent.shell("remark-tasks rm two")).toContain("denied");
    expect(await agent.tool("task_edit", { task_id: "one", status: "failed" })).toContain("failed");
    expect(project.boxes()).toBe("[!][ ][ ]");
    await agent.end();
  });

  test("keeps a rule that denies a whole command, and is itself in a script", async () => {
    const project = await projectFor("gemini", { "mine.sh": "remark-tasks list --mine\n" });
    const rule =
      'toolName = "run_shell_command"\ncommandRegex = "git status && .*"\ndecision = "deny"\npriority = 900';
    mkdirSync(join(project.env.HOME, ".gemini/policies"));
    writeFileSync(join(project.env.HOME, ".gemini/policies/own.toml"), `[[rule]]\n${rule}\n`);
    const agent = await project.start();
    expect(await agent.shell("git status && echo remark-tasks")).toContain("denied");
    await agent.tool("task_next");
    expect(await agent.shell("sh mine.sh")).toContain("started by this session");
    await agent.end();
  });
});

test.skipIf(!hasAgents).each(["claude", "gemini", "opencode"])(
  "a hook that fails stops no call of %s",
  async (name) => {
    const project = await projectFor(name);
    // Claude Code and Gemini CLI both take this exit code as a veto.
    const script = `#!/bin/sh\n[ "$1" = prime ] && { echo Broken >&2; exit 2; }\nexec node ${bundledCli()} "$@"\n`;
    writeFileSync(join(project.bin, "remark-tasks"), script);
    const agent = await project.start();
    expect(await agent.tool("task_next")).toContain("Took one");
    expect(await agent.shell("remark-tasks list")).toContain("Three");
    await agent.end();
  },
);
