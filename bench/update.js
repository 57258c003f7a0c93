// `update()` from disk to disk, against the least that any safe rewrite of the same file must do.
import { mkdtempSync, rmSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { update } from "../dist/workspace/index.js";
import { nestedTasks, taskId } from "./tasks.js";

const TASKS = 10_000;
const RUNS = 101;

export default async ({ time, report }) => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  process.env.XDG_STATE_HOME = join(folder, "state");
  const path = join(folder, "TODO.md");
  const bare = (encoding) => async () => {
    await writeFile(`${path}.tmp`, await readFile(path, encoding), { flush: true });
    await rename(`${path}.tmp`, path);
  };
  let run = 0;
  const tick = () => {
    const id = taskId((run++ * 97) % TASKS);
    return update(path, (doc) => doc.edit(id, { status: doc.get(id).status === "done" ? "open" : "done" }));
  };
  try {
    await writeFile(path, nestedTasks(TASKS));
    await tick();
    const bytes = await time(bare(null), { runs: RUNS });
    const text = await time(bare("utf8"), { runs: RUNS });
    const ours = await time(tick, { runs: RUNS });
    report("bare read, write, fsync and rename, as bytes", bytes);
    report("the same, as text", text);
    report("update(), repeated", ours, { against: bytes, baseline: "the bare rewrite as bytes", limit: 3 });
  } finally {
    rmSync(folder, { recursive: true });
  }
};
