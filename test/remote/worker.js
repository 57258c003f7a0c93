// One machine of drain.test.js and of the benchmark: `worker.js <name> <log> <options as JSON>`. It works until the plan is
// finished, or only machines that are `dead` hold what is left. It logs when it takes a task, and before it finishes one.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { taskWorkspace } from "../../src/workspace/open.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";

const [session, log, given] = process.argv.slice(2);
const { ahead = 0, dead = [], hangs } = JSON.parse(given);
const now = () => new Date(Date.now() + ahead);
const workspace = taskWorkspace(createWorkspace({ cwd: process.cwd(), caller: { session }, now }));
const note = (event) => appendFileSync(log, `${JSON.stringify({ session, ...event })}\n`);

function git(...args) {
  const { status, stdout, stderr } = spawnSync("git", args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stdout}${stderr}`);
}

/** One machine at a time merges with main, as in a merge queue. Taking work is not held up by that. */
async function share() {
  git("commit", "--all", "--message", session);
  for (;;) {
    try {
      mkdirSync(`${log}.queue`);
      break;
    } catch {
      await sleep(50);
    }
  }
  try {
    git("pull", "--no-rebase", "--no-edit");
    git("push");
  } finally {
    rmdirSync(`${log}.queue`);
  }
}

async function isLeftToTheDead() {
  return (await workspace.claims()).every(({ claim }) => dead.includes(claim.holder));
}

for (;;) {
  const taken = await workspace.take().catch((error) => {
    if (error.code !== "git") throw error;
    note({ refused: error.message });
    return { state: "refused" };
  });
  if (taken.task) {
    note({ took: taken.task.id, from: taken.previous?.holder });
    if (hangs) await new Promise(() => setInterval(() => console.log("holding"), 50));
    note({ finished: taken.task.id });
    await workspace.update(taken.task.id, (doc, { id }) => doc.edit(id, { status: "done" }));
    await share();
  } else if (taken.state === "finished" || (taken.state === "waiting" && (await isLeftToTheDead()))) break;
  else if (taken.state === "stuck" || taken.state === "holding") throw new Error(taken.reason);
  else {
    await sleep(1000 + Math.random() * 2000);
    git("pull", "--no-rebase", "--no-edit");
  }
}
