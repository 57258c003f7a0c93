// Projects with a clock and a state folder of their own, in which several callers run the command line in this process.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runProgram } from "../../src/cli/program.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { repository } from "../merge/repository.js";
import { tempFolder } from "../support/folder.js";

export const HOUR = 3_600_000;
export const THREE = "- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n";

export function machine() {
  const clock = { ahead: 0 };
  const env = { PATH: process.env.PATH, HOME: tempFolder(), TMPDIR: tempFolder(), USER: "pat" };

  /** The command line in one folder. `words` is a list, or a text that is split at spaces. */
  function folderAt(cwd) {
    async function run(words, variables, columns) {
      const now = () => new Date(Date.now() + clock.ahead);
      const workspace = createWorkspace({ cwd, env: { ...env, ...variables }, now });
      const printed = { out: "", err: "" };
      const write = (stream) => (text) => {
        printed[stream] += text;
      };
      const terminal = { out: write("out"), err: write("err"), hasPipedInput: () => false, columns };
      const code = await runProgram(Array.isArray(words) ? words : words.split(" "), workspace, terminal);
      return { code, ...printed };
    }
    const expecting = (code, stream) => async (words, variables) => {
      const result = await run(words, variables);
      expect(result.code, result.out + result.err).toBe(code);
      return result[stream];
    };
    /** What it prints on a terminal of this width. */
    const onTerminal = async (words, columns) => (await run(words, { NO_COLOR: "1" }, columns)).out;
    const json = async (words, variables) => {
      const { out, err } = await run(`${words} --json`, variables);
      return JSON.parse(out || err);
    };
    const read = (name = "TODO.md") => readFileSync(join(cwd, name), "utf8");
    const write = (text, name = "TODO.md") => writeFileSync(join(cwd, name), text);
    return {
      ...{ cwd, run, onTerminal, json, read, write },
      ok: expecting(0, "out"),
      refused: expecting(1, "err"),
      byHand: (from, to) => write(read().replace(from, to)),
      /** The description of the task that it gives, or else the state. */
      async take(flags = "") {
        const { task, state, error } = await json(`take ${flags}`.trim());
        return task?.description ?? state ?? error.message;
      },
      ready: async () => (await json("next")).tasks.map(({ description }) => description),
    };
  }

  /** A worktree or a clone, with git. */
  function checkoutAt(cwd, repo) {
    const git = (...args) => repo.must("-C", cwd, ...args);
    const commit = (...args) => [
      git("add", "--all"),
      git("commit", "--allow-empty", "--message", "Work", ...args),
    ];
    return { ...folderAt(cwd), git, commit, tryGit: (...args) => repo.git("-C", cwd, ...args) };
  }

  return {
    clock,
    env,
    folderAt,
    folder: (files) => folderAt(tempFolder(typeof files === "string" ? { "TODO.md": files } : files)),
    /** A repository with one commit, unless `text` is `undefined`. */
    repository(text) {
      const repo = repository();
      if (text !== undefined) repo.commit(text);
      const main = checkoutAt(repo.cwd, repo);
      const made = (...args) => {
        const cwd = join(tempFolder(), "tree");
        main.git(...args.map((arg) => (arg === "." ? cwd : arg)));
        return checkoutAt(cwd, repo);
      };
      return {
        ...main,
        worktree: (branch) => made("worktree", "add", ".", ...(branch ? ["-b", branch] : ["--detach"])),
        clone: (from, ...flags) => made("clone", ...flags, `file://${from}`, "."),
      };
    },
  };
}
