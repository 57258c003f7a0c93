// Edits of a todo.txt of 10,000 lines from disk to disk, against the least that any safe rewrite must do.
import { mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseTodoTxt } from "../dist/todotxt/index.js";
import { readTodoTxt, updateTodoTxt } from "../dist/workspace/index.js";
import { timeBesideRewrite } from "./rewrite.js";

const LINES = 10_000;

function line(index) {
  const priority = index < LINES / 2 ? `(${"ABCDE"[Math.floor((index * 10) / LINES)]}) ` : "";
  return `${priority}2026-01-05 Review the notes for part ${index} +project${index % 20} @desk due:2026-03-01\n`;
}

export default async ({ time, timeInTurns, report }) => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  process.env.XDG_STATE_HOME = join(folder, "state");
  const path = join(folder, "todo.txt");
  const text = Array.from({ length: LINES }, (_, index) => line(index)).join("");
  try {
    await writeFile(path, text);
    const ids = (await readTodoTxt(path)).tasks.map((task) => task.id);
    let run = 0;
    const nextId = () => ids[(run++ * 97) % LINES];
    const edits = {
      "complete a task, which moves its line": (doc) => doc.edit(nextId(), { done: true }),
      "reword a task": (doc) => doc.edit(nextId(), { text: `Reworded ${run}` }),
      "add a task": (doc) => doc.add({ text: `Added ${run++}`, priority: "C" }),
    };
    report("todo.txt, first read of 10,000 lines", await time(() => parseTodoTxt(text).tasks, { runs: 5 }));
    for (const [label, edit] of Object.entries(edits)) {
      const { against, ours } = await timeBesideRewrite(timeInTurns, path, () => updateTodoTxt(path, edit));
      report(`todo.txt, ${label}`, ours, { against, baseline: "a bare atomic rewrite", limit: 3 });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
};
