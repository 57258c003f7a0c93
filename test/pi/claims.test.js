// Claims in real Pi sessions: task_next, and what happens to a claim when its session forks, closes or resumes.
import { expect, onTestFinished, test, vi } from "vitest";
import { openWorkspace } from "../../src/workspace/index.ts";
import { bundledCli } from "../support/built.js";
import { startProject } from "./project.js";

const TWO = "- [ ] One (ID: `Aa0001`)\n  - Mind the gap\n- [ ] Two ⛔ Aa0001 (ID: `Bb0002`)\n";

const claimsIn = async ({ cwd }) =>
  (await openWorkspace(cwd, { session: "other" }).claims()).map(({ claim }) => claim);

test("task_next is one call for each task", async () => {
  const pi = await startProject(TWO);
  expect(await pi.ok("task_next", { done: null, note: "" })).toMatch(
    /^Took Aa0001 "One"\..*\nnotes:\n> Mind the gap$/s,
  );
  expect(await pi.ok("task_next")).toMatch(/^Nothing to take \(holding\).*Aa0001/);
  const { text, details } = await pi.call("task_next", { done: "Aa0001", note: "It works" });
  expect(text).toMatch(/^Completed Aa0001 "One"\.\n.*Took Bb0002 "Two"/s);
  expect(details).toMatchObject({ state: "ready", task_id: "Bb0002", done: { id: "Aa0001" } });
  expect(await pi.ok("task_next", { done: "Bb0002" })).toMatch(/^Completed.*\(finished\)/s);
  expect(pi.bare()).toBe("- [x] One\n  - Mind the gap\n  - It works\n- [x] Two ⛔ Aa0001\n");
});

test("another's claim is refused, and shown in the list and the pane", async () => {
  const pi = await startProject(TWO);
  await openWorkspace(pi.cwd, { session: "ann" }).take();
  expect(await pi.fails("task_edit", { task_id: "Aa0001", status: ">" })).toContain(
    "is taken: started by ann",
  );
  expect(await pi.ok("task_next")).toContain("(waiting)");
  expect(await pi.ok("task_list")).toContain("One (started by ann just now");
  expect(await pi.ok("task_get", { task_id: "Aa0001" })).toContain("started by ann just now");
  expect((await pi.pane("/tasks")).screen()).toContain("One  started by ann just now");
});

test("a fork keeps its parent's claims and undo, and a new session does not", async () => {
  const pi = await startProject(TWO);
  await pi.request();
  const early = pi.mark();
  await pi.ok("task_next");
  await pi.fork(early);
  expect(await claimsIn(pi)).toMatchObject([{ isExpired: false }]);
  expect(await pi.ok("task_next")).toContain("(holding)");
  await pi.fork(pi.mark());
  await pi.ok("task_undo");
  expect(pi.read()).toBe(TWO);
  await pi.ok("task_next");
  await pi.newSession();
  await pi.fails("task_undo");
  expect(await pi.ok("task_next")).toMatch(/^Took Aa0001.*taken over/s);
});

test("a claim is renewed while Pi runs, expires when it closes, and is regained unless it was taken", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const first = await startProject(TWO);
  await first.ok("task_next");
  vi.advanceTimersByTime(600_000);
  const [claim] = await claimsIn(first);
  expect([claim.isExpired, claim.until - Date.now() <= 30_000]).toEqual([false, true]);
  const resume = () => startProject(undefined, { cwd: first.cwd, sessionFile });
  const { sessionFile } = first.session;
  await first.close();
  expect([await claimsIn(first), first.bare()]).toMatchObject([
    [{ isExpired: true }],
    expect.stringContaining("[>] One"),
  ]);

  const second = await resume();
  expect(await claimsIn(first)).toMatchObject([{ isExpired: false }]);
  await second.close();
  await openWorkspace(first.cwd, { session: "ann" }).take();
  expect(await (await resume()).ok("task_list")).toMatch(
    /^Warning: You no longer hold Aa0001.*taken over by ann/,
  );
});

test("a start in the pane is a person's, and REMARK_TASKS_AS names the session", async () => {
  const pi = await startProject("- [ ] One\n- [ ] Two\n", { env: { REMARK_TASKS_AS: "ann" } });
  const pane = await pi.pane("/tasks");
  await pane.press("s", "down", "enter", "escape");
  await pane.closed;
  expect(await pi.ok("task_next")).toContain('"Two"');
  expect(await claimsIn(pi)).toMatchObject([{ holder: "ann" }]);
});

test("the shell is the same holder as the tools, also in a fork, and where another agent has started Pi", async () => {
  const pi = await startProject(TWO, { env: { CODEX_THREAD_ID: "outer" } });
  const shell = (words) => pi.ok("bash", { command: `"${process.execPath}" "${bundledCli()}" ${words}` });
  await pi.ok("task_next");
  expect(await shell("list --mine")).toContain("started by this session");
  await pi.fork(pi.mark());
  expect(await shell("take --done Aa0001")).not.toContain("someone else");
  expect(await pi.ok("task_next")).toMatch(/\(holding\).*Bb0002/);
  await pi.ok("task_undo");
  expect(pi.bare()).toMatch(/\[x\] One.*\[ \] Two/s);
  expect(process.env.REMARK_TASKS_SESSION).toBeUndefined();
});
