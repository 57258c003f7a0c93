// The command line across many task files, and what a large repository costs a project that has a TODO.md.
// Every figure is a whole process.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { nestedTasks, taskId } from "./tasks.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const RUNS = 11;

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function note(index) {
  const tasks = times(
    5,
    (n) => `- [${" x"[n % 2]}] Job ${n} of note ${index} #home 📅 202${5 + n}-03-1${n}\n`,
  );
  return [
    `Folder ${index % 40}/Note ${index}.md`,
    `# Note ${index}\n\nSee [[Note 1]] for more.\n\n${tasks.join("")}`,
  ];
}

function plan(index) {
  const task = (n) =>
    `${n % 10 ? "" : `\n## Phase ${n / 10 + 1}\n\n`}- [${n < index ? "X" : " "}] T${100 + n} Step ${n}\n`;
  return [`specs/${100 + index}-feature/tasks.md`, times(60, task).join("")];
}

const source = (index) => [`src/${index % 50}/${index % 2000}/${index}.js`, ""];

/** Makes a repository, and gives the function that runs a command in it and checks what it says. */
function project(cwd, files) {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  execFileSync("git", ["init", "-q"], { cwd });
  execFileSync("git", ["add", "-A"], { cwd });
  return (words, expected) => {
    const printed = execFileSync(process.execPath, [CLI, ...words.split(" ")], {
      cwd,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (!printed.includes(expected)) throw new Error(`${words} did not say ${expected}`);
  };
}

export default async function files({ time, timeInTurns, report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  try {
    const vault = project(join(root, "vault"), [[".obsidian/app.json", "{}"], ...times(2000, note)]);
    report(
      "list --overdue, 2,000 notes with 10,000 tasks",
      await time(() => vault("list --overdue", "10000 tasks")),
    );
    const plans = project(join(root, "plans"), times(100, plan));
    report("next, 100 plans with 6,000 tasks", await time(() => plans("next", "6000 tasks")));

    const todo = ["TODO.md", nestedTasks(100)];
    const small = project(join(root, "small"), [todo]);
    const large = project(join(root, "large"), [todo, plan(0), ...times(60_000, source)]);
    const commands = {
      next: () => ["next", "100 tasks"],
      list: () => ["list", "100 tasks"],
      done: (run) => [`done ${taskId(run)}`, taskId(run)],
    };
    for (const [name, command] of Object.entries(commands)) {
      const actions = [small, large].map((where) => (run) => where(...command(run)));
      const [alone, among] = await timeInTurns(actions, RUNS);
      report(`${name}, a TODO.md of 100 tasks alone`, alone);
      report("the same beside a plan and 60,000 files", among, {
        against: alone,
        baseline: "alone",
        limit: 1.25,
      });
    }
    report("list --all there", await time(() => large("list --all", "160 tasks")));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
