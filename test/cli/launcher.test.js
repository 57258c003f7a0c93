// The commands that `setup` writes, run as an agent runs them.

import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findLauncher, isLauncher, tryLauncher, wordsFrom } from "../../src/setup/agents/launcher.ts";
import { shellLine } from "../../src/text/shell.ts";
import { repository } from "../merge/repository.js";
import { builtPackage } from "../support/built.js";
import { tempFolder } from "../support/folder.js";

const start = { env: process.env };
const DEPENDENCY = { words: ["node", "node_modules/remark-tasks/dist/cli/main.js"] };
const HOOK = shellLine([...wordsFrom(DEPENDENCY), "prime", "--hook", "claude"]);

const run = (cwd, [program, ...args]) => spawnSync(program, args, { cwd, encoding: "utf8", input: "" });

/** A checkout, and a worktree of it that lies elsewhere and has a task of its own. */
function checkoutAndWorktree({ isInstalled }) {
  const repo = repository();
  const worktree = join(tempFolder(), "it's a worktree");
  repo.must("commit", "--allow-empty", "--message", "Start");
  repo.must("worktree", "add", "--detach", worktree);
  mkdirSync(join(worktree, "deep"));
  run(worktree, ["sh", "-c", "echo '- [ ] Only here' > TODO.md"]);
  if (isInstalled) {
    mkdirSync(join(repo.cwd, "node_modules"));
    symlinkSync(builtPackage(), join(repo.cwd, "node_modules/remark-tasks"));
  }
  return worktree;
}

test("a worktree outside the checkout runs the main worktree's install, on its own files", () => {
  const worktree = checkoutAndWorktree({ isInstalled: true });
  const shown = { status: 0, stderr: "", stdout: expect.stringContaining("Only here") };
  expect(run(join(worktree, "deep"), ["sh", "-c", HOOK])).toMatchObject(shown);
  // An editor starts the server anywhere, and names the root.
  expect(run(tempFolder(), [...wordsFrom(DEPENDENCY, worktree), "list", "-f", worktree])).toMatchObject(
    shown,
  );
});

test.each([
  ["a worktree", () => checkoutAndWorktree({ isInstalled: false })],
  ["a folder with no git", () => tempFolder()],
])("with no install in %s, one line says so, and only the server fails", (_, folder) => {
  const cwd = folder();
  const said = {
    stdout: "",
    stderr: expect.stringMatching(/^remark-tasks is not installed.*npm install\.\n$/),
  };
  expect(run(cwd, ["sh", "-c", HOOK])).toMatchObject({ status: 0, ...said });
  expect(run(cwd, [...wordsFrom(DEPENDENCY), "mcp"])).toMatchObject({ status: 1, ...said });
});

test("today's commands and those of 0.2.0 are known as setup's own, and an edited one is not", () => {
  const today = wordsFrom(DEPENDENCY);
  const earlier = ["node", "-e", "import('remark-tasks/cli')", "remark-tasks"];
  for (const words of [today, wordsFrom(DEPENDENCY, `\${workspaceFolder}`), earlier]) {
    expect([isLauncher(words), isLauncher(shellLine(words))]).toEqual([true, true]);
    expect([isLauncher([...words, "--as=me"]), isLauncher(["nice", ...words])]).toEqual([false, false]);
  }
});

test("a command that does not start remark-tasks is refused", () => {
  const root = tempFolder({ [DEPENDENCY.words[1]]: "", "bin/remark-tasks": "#!/bin/sh\necho Broken >&2" });
  chmodSync(join(root, "bin/remark-tasks"), 0o755);
  expect(() => tryLauncher(start, root, findLauncher(start, root))).toThrow(
    /Nothing was set up.*not installed/,
  );
  const [onPath, empty] = [{ env: { PATH: join(root, "bin") } }, tempFolder()];
  expect(() => tryLauncher(onPath, empty, findLauncher(onPath, empty))).toThrow(/Nothing was set up.*Broken/);
});
