// A child process for drain.test.js: `agent.js <name> <log> <options as JSON>`. It works until the plan is finished,
// and writes to the log when it takes a task and when it is about to finish one.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openWorkspace } from "../../src/workspace/index.ts";

const [session, log, given] = process.argv.slice(2);
const { merges, hangs, lease } = JSON.parse(given);
const workspace = openWorkspace(process.cwd(), { session, lease });
const note = (event) => appendFileSync(log, `${JSON.stringify({ session, ...event })}\n`);

function git(...args) {
  const { status, stdout, stderr } = spawnSync("git", args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stdout}${stderr}`);
}

/** One agent at a time merges with main, as in a merge queue. Taking work is not held up by that. */
async function share() {
  for (;;) {
    try {
      mkdirSync(`${log}.queue`);
      break;
    } catch {
      await sleep(25);
    }
  }
  try {
    git("commit", "--all", "--allow-empty", "--message", session);
    git("merge", "--no-edit", "main");
    git("push", ".", "HEAD:main");
  } finally {
    rmdirSync(`${log}.queue`);
  }
}

for (let done; ; ) {
  const taken = await workspace.take({}, { done, wait: !merges || !done });
  if (taken.task) note({ took: taken.task.name, from: taken.previous?.holder });
  if (merges && (done || hangs || taken.state === "behind")) await share();
  if (hangs) await new Promise(() => setInterval(() => console.log("holding"), 50));
  done = taken.task?.name;
  if (done) note({ finished: done });
  else if (taken.state === "finished") break;
  else if (!["behind", "waiting"].includes(taken.state)) throw new Error(taken.reason);
}
