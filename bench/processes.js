// The command line as whole processes, beside Backlog.md and beside a script that only reads the files with markdown-it.
// Backlog.md is installed into a temporary folder. Every process has no network and an empty environment.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { READ_ALL } from "./peers.js";
import { nestedTasks, taskId, vaultNotes } from "./tasks.js";

const PEER = "backlog.md@1.52.0";
const CLI = [process.execPath, fileURLToPath(new URL("../dist/cli/main.js", import.meta.url))];

/**
 * Each has 2,000 notes and 10,000 tasks. In the first, a note is about as long as the median real file, 2.6 KB.
 * The second has little for markdown-it to do, and no note that we can skip.
 */
const VAULTS = [
  ["a vault of prose", { every: 4, paragraphs: 9 }, 1],
  ["a vault of short lists", { every: 1, paragraphs: 1 }, undefined],
];

const peerTask = (number) => [
  `backlog/tasks/task-${number} - Task-${number}.md`,
  `---\nid: TASK-${number}\ntitle: Task ${number}\nstatus: To Do\nassignee: []\ncreated_date: '2026-08-25 09:00'\nlabels: []\ndependencies: []\n---\n`,
];

export default async function processes({ timeInTurns, report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const env = { HOME: root, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };

  /** Gives a function that runs a program in a new folder with these files, and checks what it prints. */
  function project(files) {
    const cwd = mkdtempSync(join(root, "project-"));
    for (const [name, text] of files) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    return (words, expected = /^/) => {
      const printed = execFileSync("unshare", ["-rn", ...words], {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
      });
      if (!expected.test(printed)) throw new Error(`${words.join(" ")} printed: ${printed}`);
    };
  }

  function repository(files) {
    const run = project(files);
    const author = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
    for (const words of [["init"], ["add", "."], [...author, "commit", "-m", "Tasks"]])
      run(["git", ...words]);
    return run;
  }

  try {
    execFileSync("npm", ["install", "--prefix", root, "--prefer-offline", "--ignore-scripts", PEER]);
    const backlog = join(root, "node_modules/.bin/backlog");
    const theirs = repository(Array.from({ length: 100 }, (_, index) => peerTask(index + 1)));
    theirs([backlog, "init", "Bench", "--defaults", "--integration-mode", "none"]);
    const ours = repository([["TODO.md", nestedTasks(100).replaceAll("[x]", "[ ]")]]);
    const [peer, node, ...times] = await timeInTurns(
      [
        () => theirs([backlog, "task", "list", "--plain"], /TASK-100/),
        () => ours([process.execPath, "-e", "0"]),
        () => ours([...CLI, "next"], /\[ \]/),
        () => ours([...CLI, "list"], /100 tasks/),
        (run) => ours([...CLI, "done", taskId(run)], /^Completed/),
      ],
      21,
    );
    report(`100 tasks: ${PEER}, task list --plain`, peer);
    report("100 tasks: node, doing nothing", node, { against: peer, baseline: "Backlog.md" });
    for (const [at, name] of ["next", "list", "done"].entries())
      report(`100 tasks: ${name}`, times[at], { against: peer, baseline: "Backlog.md", limit: 0.3 });

    for (const [name, kind, limit] of VAULTS) {
      const vault = project([
        [".obsidian/app.json", "{}"],
        ...vaultNotes({ notes: 2000, tasks: 10_000, ...kind }),
      ]);
      const [script, overdue] = await timeInTurns(
        [
          () => vault([process.execPath, "--input-type=module", "-e", READ_ALL], /^[1-9]/),
          () => vault([...CLI, "list", "--all", "--overdue"], /10000 tasks.*overdue/s),
        ],
        7,
      );
      report(`${name}: a script with markdown-it`, script);
      report(`${name}: list --all --overdue`, overdue, { against: script, baseline: "the script", limit });
    }
  } finally {
    rmSync(root, { recursive: true });
  }
}
