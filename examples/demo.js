// `npm start`: edits a temporary copy of TODO.md with the CLI, and shows each diff.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMANDS = [
  ["list"],
  ["done", "drill"],
  ["add", "Fill the beds with soil", "--parent", "raised beds", "--due", "+3d"],
  ["done", "water"],
  ["move", "shed", "--section", "This month"],
  ["next"],
];

const cli = fileURLToPath(new URL("../bin/remark-tasks.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "remark-tasks-demo-"));
const env = { ...process.env, PI_TASKS_FILE: join(cwd, "TODO.md"), XDG_STATE_HOME: join(cwd, "state") };
try {
  copyFileSync(new URL("TODO.md", import.meta.url), env.PI_TASKS_FILE);
  for (const words of COMMANDS) {
    console.log(
      `\n$ remark-tasks ${words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}`,
    );
    execFileSync(process.execPath, [cli, ...words], { cwd, env, stdio: "inherit" });
  }
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
