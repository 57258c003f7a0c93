// What claims through a remote cost, against git's own server on loopback.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { fleet, planOf } from "../test/remote/fleet.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const [RUNS, WORKERS, TASKS, WIDTH] = [9, 16, 200, 32];

const run = ({ cwd, env }, program, ...args) => promisify(execFile)(program, args, { cwd, env });
const countOf = ({ requests }, isPush) => requests.filter((each) => each.isPush === isPush).length;

async function withFleet(work) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const all = await fleet(root, planOf(TASKS, WIDTH), CLI);
  try {
    await work(all);
  } finally {
    all.close();
    rmSync(root, { recursive: true, force: true });
  }
}

export default async function remote({ timeInTurns, report }) {
  await withFleet(async ({ clone, server }) => {
    const [shared, other, plain] = ["shared", "other", "plain"].map(clone);
    const local = { ...plain, env: { ...plain.env, REMARK_TASKS_REMOTE: "" } };
    const take = (where) => () => run(where, process.execPath, CLI, "take", "--as", "bench");
    async function bareGit(n) {
      const [url, refspec] = [other.env.REMARK_TASKS_REMOTE, "+refs/other/*:refs/other/*"];
      await run(other, "git", "fetch", url, refspec);
      await run(other, "git", "push", url, `HEAD:refs/other/${n}`);
      await run(other, "git", "fetch", url, refspec);
    }
    const [alone, through, bare] = await timeInTurns([take(local), take(shared), bareGit], RUNS);
    const own = { requests: server.requests.filter(({ name }) => name === shared.name) };
    report(`take, ${TASKS} tasks in a clone with no remote for claims`, alone);
    report("two fetches and a push by git alone", bare);
    report("take through the remote, with no rival", through, {
      against: alone + bare,
      baseline: "those two",
    });
    report("  its fetches", countOf(own, false) / RUNS, { unit: "", limit: 2 });
    report("  its pushes", countOf(own, true) / RUNS, { unit: "", limit: 1 });
  });

  await withFleet(async ({ clone, server, events }) => {
    const workers = Array.from({ length: WORKERS }, (_, n) => clone(`c${n}`).launch());
    const codes = await Promise.all(workers.map(({ ended }) => ended));
    if (codes.some((code) => code !== 0)) throw new Error("A worker failed.");
    const taken = events().filter(({ took }) => took).length;
    report(
      `${WORKERS} workers, pushes to take and to finish each of ${taken} tasks`,
      countOf(server, true) / taken,
      { unit: "", limit: 3 },
    );
  });
}
