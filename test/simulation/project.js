// A real repository with worktrees, a clock of its own, and the command line in this process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { globSync } from "tinyglobby";
import { runProgram } from "../../src/cli/program.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { KINDS } from "./outline.js";

export const MINUTE = 60_000;
const BRANCHES = ["main", "left", "right"];

const TASK_FILES = Object.values(KINDS).map((kind) => kind.path("*"));

// To start node for each merge would take most of the time. So the driver asks this process, on a pipe that git hands down.
const GIT_CONFIG = `
[user]
  name = Test
  email = test@example.invalid
[maintenance]
  auto = false
[merge "remark-tasks"]
  driver = "echo %P %O %A %B >&3; read code <&3; exit $code"
`;

export function createProject() {
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "remark-tasks-")));
  const clock = { now: Date.UTC(2024, 2, 5, 9) };
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    USER: "pat",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_EDITOR: "true",
  };

  function write(path, text) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
  }
  write(join(home, ".gitconfig"), GIT_CONFIG);
  write(join(home, ".config/git/attributes"), "*.md merge=remark-tasks\n");
  fs.mkdirSync(join(home, "main"));

  function worktree(branch) {
    const cwd = join(home, branch);
    const workspace = createWorkspace({ cwd, env, now: () => new Date(clock.now) });
    const read = (path) => fs.readFileSync(join(cwd, path), "utf8");
    const paths = () => globSync(TASK_FILES, { cwd }).sort();

    async function run(...args) {
      const printed = { out: "", err: "" };
      const [out, err] = ["out", "err"].map((stream) => (text) => {
        printed[stream] += text;
      });
      await runProgram([...args, "--json"], workspace, { out, err, hasPipedInput: () => false });
      return JSON.parse(printed.out || printed.err);
    }

    /** `driver` gets the file's path and those of its three versions, and gives whether the merge was clean. */
    async function tryGit(args, driver) {
      const date = new Date(clock.now).toISOString();
      const child = spawn("git", args, {
        cwd,
        env: { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
        stdio: ["ignore", "pipe", "pipe", "pipe"],
      });
      const closed = once(child, "close");
      const [, stdout, stderr, pipe] = child.stdio;
      let output = "";
      for (const stream of [stdout, stderr]) stream.on("data", (text) => (output += text));
      try {
        for await (const request of createInterface({ input: pipe }))
          pipe.write((await driver(...request.split(" "))) ? "0\n" : "1\n");
      } finally {
        pipe.destroy();
        await closed;
      }
      return { ok: child.exitCode === 0, output };
    }

    async function git(...args) {
      const { ok, output } = await tryGit(args);
      if (!ok) throw new Error(`git ${args.join(" ")}: ${output}`);
      return output;
    }

    return {
      ...{ branch, cwd, read, paths, run, tryGit, git },
      write: (path, text) => write(join(cwd, path), text),
      rename: (from, to) => fs.renameSync(join(cwd, from), join(cwd, to)),
      async commit() {
        await git("add", "--all");
        await tryGit(["commit", "--message", "Work"]);
      },
    };
  }

  const trees = BRANCHES.map(worktree);
  return {
    clock,
    trees,
    /** Commits what main has, and gives each other branch a worktree. */
    async start() {
      const [main, ...others] = trees;
      await main.git("init", "--initial-branch=main", `--template=${devNull}`);
      await main.commit();
      for (const { cwd } of others) await main.git("worktree", "add", cwd);
    },
    /** The clock is behind the real one, so a file that is newer than it has just been written. That gets its time. */
    pass(time) {
      const now = new Date(clock.now);
      for (const path of trees.flatMap((tree) => tree.paths().map((name) => join(tree.cwd, name))))
        if (fs.statSync(path).mtime > now) fs.utimesSync(path, now, now);
      clock.now += time;
    },
    remove: () => fs.rmSync(home, { recursive: true, force: true }),
  };
}
