// A real git repository in a temporary folder, cut off from the user's own git settings.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { tempFolder } from "../support/folder.js";

export const ADJACENT = ["- [ ] A\n- [ ] B\n", "- [x] A\n- [ ] B\n", "- [ ] A\n- [x] B\n"];
export const BOTH_TICKED = "- [x] A\n- [x] B\n";

export function repository(cwd = tempFolder()) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GIT_|PI_TASKS_FILE)/.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const spawn = (command, ...args) => spawnSync(command, args, { cwd, env, encoding: "utf8" });
  const git = (...args) =>
    spawn("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", ...args);
  const must = (...args) => {
    const { status, stdout, stderr } = git(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  const commit = (content, name = "TODO.md") => {
    write(name, content);
    must("add", "--all");
    must("commit", "--message", "Change");
  };
  must("init", "--initial-branch=main");
  return {
    ...{ cwd, spawn, git, must, write, commit },
    read: (name = "TODO.md", encoding = "utf8") => readFileSync(join(cwd, name), encoding),
    /** Leaves `ours` checked out on main, and `theirs` on topic. */
    diverge([base, ours, theirs], name) {
      commit(base, name);
      must("switch", "--create", "topic");
      commit(theirs, name);
      must("switch", "main");
      commit(ours, name);
    },
  };
}
