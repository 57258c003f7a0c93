// `update()` from disk to disk, against the least that any safe rewrite of the same file must do.
import { mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { read, update } from "../dist/workspace/index.js";
import { bareRewrite, timeBesideRewrite } from "./rewrite.js";
import { nestedTasks, taskId } from "./tasks.js";

const TASKS = 10_000;
const RUNS = 101;
const MODEST_TASKS = 1000;

/** The time of one `read()`, when `count` files that are all open are read in turn. */
async function goingRound(folder, count, time) {
  const paths = Array.from({ length: count }, (_, index) => join(folder, `round-${index}.md`));
  for (const path of paths) {
    await writeFile(path, nestedTasks(MODEST_TASKS));
    await read(path);
  }
  const visit = async (run) => (await read(paths[run % count])).tasks;
  // The first rounds work out each file's tasks, and warm the code up.
  await time(visit, { runs: 500 });
  return time(visit, { runs: 500 });
}

export default async ({ time, timeInTurns, report }) => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  process.env.XDG_STATE_HOME = join(folder, "state");
  const path = join(folder, "TODO.md");
  let run = 0;
  const tick = () => {
    const id = taskId((run++ * 97) % TASKS);
    return update(path, (doc) => doc.edit(id, { status: doc.get(id).status === "done" ? "open" : "done" }));
  };
  try {
    await writeFile(path, nestedTasks(TASKS));
    await tick();
    const text = await time(() => bareRewrite(path, "utf8"), { runs: RUNS });
    const { against, ours } = await timeBesideRewrite(timeInTurns, path, tick);
    report("bare read, write, flush, rename and flush, as bytes", against);
    report("the same, as text", text);
    report("update(), repeated", ours, { against, baseline: "the bare rewrite as bytes", limit: 3 });

    const four = await goingRound(folder, 4, time);
    report("read(), going round 4 files of 1,000 tasks", four);
    for (const count of [5, 50]) {
      const each = await goingRound(folder, count, time);
      report(`the same, round ${count} files`, each, { against: four, baseline: "going round 4", limit: 2 });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
};
