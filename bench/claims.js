// What it costs `take` and `status` to look at other worktrees and branches. Every figure is a whole process.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { nestedTasks } from "./tasks.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const RUNS = 9;
const [WORKTREES, BRANCHES, CHANGING_BRANCHES, HISTORY] = [8, 50, 5, 2000];
const { PATH, XDG_STATE_HOME, XDG_CACHE_HOME } = process.env;
const env = { PATH, XDG_STATE_HOME, XDG_CACHE_HOME };

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8" });
const git = (cwd, ...args) =>
  run(cwd, "git", "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", ...args);
const take = (cwd, name) => run(cwd, process.execPath, CLI, "take", "--as", name);

/** Ticks the open task at a share of the way down the file. */
function tick(cwd, share) {
  const text = readFileSync(join(cwd, "TODO.md"), "utf8");
  const at = text.indexOf("[ ]", Math.floor(text.length * share));
  writeFileSync(join(cwd, "TODO.md"), `${text.slice(0, at)}[x]${text.slice(at + 3)}`);
}

function commit(cwd, name) {
  writeFileSync(join(cwd, `${name}.js`), name);
  git(cwd, "add", "--all");
  git(cwd, "commit", "-qm", name);
}

/** Commits over the last 100 days, of which every tenth rewrites the plan's last line. */
function addHistory(cwd) {
  const text = readFileSync(join(cwd, "TODO.md"), "utf8");
  const commits = Array.from({ length: HISTORY }, (_, n) => {
    const time = Math.floor(Date.now() / 1000 - ((HISTORY - n) / HISTORY) * 100 * 86_400);
    const content = `${text}\nVersion ${n}\n`;
    const file =
      n % 10 === 0 ? `TODO.md\ndata ${Buffer.byteLength(content)}\n${content}` : `code.js\ndata <<.\n${n}\n.`;
    return `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${time} +0000\ndata 0\nM 644 inline ${file}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd, env, input: commits.join("") });
  git(cwd, "reset", "-q", "--hard");
}

/** Main goes on between the branches, so each has a merge base of its own, and most of those a text of their own. */
function makeBusy(cwd) {
  git(cwd, "init", "-qb", "main");
  addHistory(cwd);
  for (let n = 0; n < BRANCHES; n++) {
    git(cwd, "switch", "-qc", `branch-${n}`);
    if (n % (BRANCHES / CHANGING_BRANCHES) === 0) tick(cwd, 0.4 + n / 250);
    commit(cwd, `branch-${n}`);
    git(cwd, "switch", "-q", "main");
    if (n % 5 === 0) tick(cwd, 0.8);
    commit(cwd, `main-${n}`);
  }
  for (let n = 0; n < WORKTREES; n++) {
    const tree = `${cwd}-${n}`;
    git(cwd, "worktree", "add", "-q", tree);
    tick(tree, 0.2 + n / 50);
    commit(tree, `tree-${n}`);
    take(tree, `agent-${n}`);
    tick(cwd, 0.7);
    commit(cwd, `after-${n}`);
  }
}

export default async function claims({ timeInTurns, report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  try {
    for (const size of [200, 1000, 10_000]) {
      const [plain, busy] = ["plain", "busy"].map((name) => join(root, `${name}-${size}`));
      for (const cwd of [plain, busy]) {
        mkdirSync(cwd);
        writeFileSync(join(cwd, "TODO.md"), nestedTasks(size));
      }
      makeBusy(busy);
      const [alone, among, status] = await timeInTurns(
        [
          ...[plain, busy].map((cwd) => () => take(cwd, "bench")),
          () => run(busy, process.execPath, CLI, "status"),
        ],
        RUNS,
      );
      report(`take, ${size.toLocaleString("en")} tasks in a plain folder`, alone);
      report(`the same with ${WORKTREES} busy worktrees and ${BRANCHES} branches`, among, {
        against: alone,
        baseline: "plain",
        limit: 3,
      });
      report(`status there, with ${HISTORY.toLocaleString("en")} commits of history`, status, {
        against: among,
        baseline: "take",
        limit: 2,
      });
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
