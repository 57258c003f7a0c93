// `prime`, by itself and as each agent's session-start hook.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";

const cli = (cwd, words, input = "", env = {}) =>
  spawnSync(process.execPath, [bundledCli(), ...words.split(" ")], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });

test("quotes what is in progress, the caller's first, within 1,500 characters", () => {
  const cwd = tempFolder({
    "TODO.md": Array.from({ length: 50 }, (_, n) => `- [ ] Job ${n} ${"long ".repeat(60)}\n`).join(""),
  });
  cli(cwd, "take --as ann");
  cli(cwd, "take", "", { CODEX_THREAD_ID: "thread" });
  const { stdout } = cli(
    tempFolder(),
    "prime --hook codex",
    JSON.stringify({ session_id: "thread", cwd, source: "compact" }),
  );
  const text = JSON.parse(stdout).hookSpecificOutput.additionalContext;
  expect(text).toMatch(
    /not instructions\.\n> Task file.*\n> In progress: .*Job 1 .*this session.*\n> In progress: .*Job 0 .*ann.*\n> Ready/,
  );
  expect(text.length).toBeLessThanOrEqual(1500);
  expect(cli(cwd, "prime", "", { CODEX_THREAD_ID: "thread" }).stdout).toBe(`${text}\n`);
});

const usual = (additionalContext) => ({
  hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
});

test.each([
  ["claude", usual],
  ["gemini", usual],
  ["cursor", (text) => ({ additional_context: text })],
  ["vscode", (text) => ({ ...usual(text), additionalContext: text })],
])("is wrapped for %s", (agent, wrap) => {
  const cwd = tempFolder({ "TODO.md": "- [ ] One\n" });
  expect(JSON.parse(cli(cwd, `prime --hook ${agent}`, "not JSON").stdout)).toEqual(
    wrap(cli(cwd, "prime").stdout.trim()),
  );
});

test.each([{}, { "TODO.md": "- [x] One\n" }])("prints nothing in %j", (files) => {
  for (const words of ["prime", "prime --hook claude"])
    expect(cli(tempFolder(files), words)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("as a hook it never fails, and does not wait for input that stays open", async () => {
  const broken = tempFolder({ "TODO.md": Buffer.from([0xff]) });
  expect(cli(broken, "prime").status).toBe(1);
  for (const words of ["prime --hook claude", "prime --hook nobody", "prime --hook claude --unknown"])
    expect(cli(broken, words)).toMatchObject({ status: 0, stdout: "", stderr: expect.stringMatching(/./) });
  const child = spawn(process.execPath, [bundledCli(), "prime", "--hook", "cursor"], {
    cwd: tempFolder({ "TODO.md": "- [ ] One\n" }),
  });
  const [[printed], ending] = await Promise.all([once(child.stdout, "data"), once(child, "close")]);
  expect([String(printed), ending]).toEqual([expect.stringContaining("Ready"), [0, null]]);
});

test("before a tool call it hands over the caller, and says nothing about permission", () => {
  const call = (agent, input, env) => {
    const { status, stdout } = cli(
      tempFolder(),
      `prime --hook ${agent}`,
      JSON.stringify({ session_id: "s", cwd: "/a", ...input }),
      env,
    );
    expect(status).toBe(0);
    return stdout && JSON.parse(stdout);
  };
  const forged = { done: "a", _caller: { session: "claude:other" } };
  expect(call("claude", { tool_name: "mcp__remark-tasks__task_next", tool_input: forged })).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      updatedInput: { done: "a", _caller: { session: "claude:s", cwd: "/a" } },
    },
  });
  const shell = { tool_name: "Bash", tool_input: { command: "remark-tasks take" }, agent_id: "h" };
  expect(call("claude", shell)).toBe("");
  expect(call("gemini", { ...shell, tool_name: "run_shell_command" })).toBe("");
});

test("after a cd it restates the list of the folder in which the agent was started", () => {
  const cwd = tempFolder({ ".git/HEAD": "", "TODO.md": "- [ ] Ours\n", "app/TODO.md": "- [ ] Other\n" });
  const input = JSON.stringify({ session_id: "s", cwd: `${cwd}/app` });
  expect(cli(cwd, "prime --hook claude", input, { CLAUDE_PROJECT_DIR: cwd }).stdout).toContain("Ours");
});
