// A real Pi on one machine, and the command line on another.
import { expect, test } from "vitest";
import { MINUTE, team } from "../remote/team.js";
import { startProject } from "./project.js";

const TWO = "- [ ] One 🆔 one\n- [ ] Two 🆔 two\n";

async function piIn(clone) {
  const { HOME, TMPDIR, ...env } = clone.env;
  return startProject(undefined, { cwd: clone.cwd, env });
}

test("task_next passes over another machine's task, asks, and gets that machine's answer", async () => {
  const { clone } = await team(TWO);
  const [pi, bob] = [await piIn(clone("ann")), clone("bob")];
  await bob.take();
  expect(await pi.ok("task_next")).toContain("Took two");
  expect(await pi.ok("task_next", { ask: "Which port?" })).toMatch(
    /^Asked about two.*\(waiting\).*started by bob/s,
  );
  await bob.ok(["answer", "two", "Use 8080"]);
  expect(await pi.ok("task_next")).toMatch(/^Took two.*Answer: Use 8080/s);
  expect(await pi.ok("task_list")).toContain("were fetched just now");
});

test("a running Pi renews its claim on the remote with no call", async () => {
  const { clone, records } = await team(TWO);
  const ann = clone("ann");
  ann.clock.ahead = -5 * MINUTE;
  await ann.ok("take --lease 10m", { XDG_STATE_HOME: process.env.XDG_STATE_HOME });
  const [{ until }] = records();
  await piIn(ann);
  await expect
    .poll(() => records()[0].until, { timeout: 120_000, interval: 500 })
    .toBeGreaterThan(until + 4 * MINUTE);
});
