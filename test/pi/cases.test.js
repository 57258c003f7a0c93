// A part of the commands' table of cases, through a real Pi. And what only a real Pi can show about order.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCase, commandCases, toolCallOf } from "../support/command-cases.js";
import { startPi } from "../support/pi-session.js";

test.each(commandCases().filter(({ everyFront }) => everyFront))("$name", async (example) => {
  const pi = await startPi({ files: example.files, preloaded: true });
  await checkCase(example, pi.cwd, async (step) => {
    const { isError, text, details } = await pi.call(...toolCallOf(step));
    return { failed: isError, text, tasks: details?.tasks };
  });
});

test("Pi's own tools see a change that came before them in the same message", async () => {
  const pi = await startPi({ files: { "TODO.md": "- [ ] Build\n", "todo.txt": "Pack\n" } });
  const git = (...args) => execFileSync("git", args, { cwd: pi.cwd, encoding: "utf8" });
  git("init", "-q");
  const commit = "git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Work";
  const results = await pi.callAll([
    ["task_edit", { task_id: "Build", status: "x" }],
    ["todo", { action: "complete", id: "Pack" }],
    ["bash", { command: commit }],
    ["task_add", { description: "Ship" }],
    ["read", { path: "TODO.md" }],
  ]);
  expect([git("show", "HEAD:TODO.md"), git("show", "HEAD:todo.txt")]).toEqual([
    "- [x] Build\n",
    expect.stringMatching(/^x /),
  ]);
  expect(results.at(-1).text).toContain("Ship");
});

test("a model's slips change nothing: a stale id, words with no destination, and none as padding", async () => {
  const text = "- [ ] Follow up on Qq11zz 📅 2027-03-05 ⛔ b\n- [ ] Build 🆔 b\n";
  const pi = await startPi({ files: { "TODO.md": text } });
  const results = await pi.callAll([
    ["task_edit", { task_id: "Qq11zz", status: "x" }],
    ["task_move", { task_id: "Qq11zz", delete: true }],
    ["task_move", { task_id: "follow" }],
    ["task_edit", { task_id: "follow", due: "none", depends_on: ["none"], note: "" }],
  ]);
  expect(results.map(({ isError }) => isError)).toEqual([true, true, true, true]);
  expect(readFileSync(join(pi.cwd, "TODO.md"), "utf8")).toBe(text);
});

test("a stale id finds no task that mentions it, in whichever parameter or tool it is given", async () => {
  const files = {
    "TODO.md": "- [ ] Follow up on `Qq11zz`\n- [ ] Build 🆔 b\n",
    "todo.txt": "Ask about Qq11zz\n",
  };
  const pi = await startPi({ files });
  const calls = [
    ["task_edit", { task_id: "`Qq11zz`", status: "x" }],
    ["task_edit", { task_id: "b", depends_on: ["Qq11zz"] }],
    ["task_add", { description: "Ship", parent_id: "Qq11zz" }],
    ["task_move", { task_id: "b", under_id: "Qq11zz" }],
    ["task_move", { task_id: "b", before_id: "Qq11zz" }],
    ["task_move", { task_id: "b", after_id: "Qq11zz" }],
    ["task_list", { parent_id: "Qq11zz" }],
    ["todo", { action: "list", id: "Qq11zz" }],
    ["todo", { action: "complete", id: "Qq11zz" }],
    ["todo", { action: "delete", id: "Qq11zz" }],
  ];
  const results = await pi.callAll(calls);
  expect(results.map(({ isError, text }) => [isError, text])).toEqual(
    calls.map(() => [true, expect.stringMatching(/^No task has the id "Qq11zz"/)]),
  );
  for (const [name, text] of Object.entries(files))
    expect(readFileSync(join(pi.cwd, name), "utf8")).toBe(text);
});

test("an id in the wrong case still finds its task, and not one that mentions it", async () => {
  const files = {
    "TODO.md": "- [ ] Follow up on qq11ZZ\n- [ ] Build 🆔 Qq11zz\n",
    "todo.txt": "Ask about Qq11zz\n",
  };
  const pi = await startPi({ files });
  const [line] = (await pi.call("todo", { action: "list" })).details.tasks;
  const [added, completed] = await pi.callAll([
    ["task_add", { description: "Ship", parent_id: "qq11ZZ" }],
    ["todo", { action: "complete", id: line.id.toLowerCase() }],
  ]);
  expect(added.text).toContain('under Qq11zz "Build"');
  expect(completed.text).toContain(`Completed ${line.id}`);
});
