// A real Pi in a project with several task files: the footer, the restatement, the pane and the tools follow the scope.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../support/pi-session.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";
import { startProject } from "./project.js";

const [LOGIN, PAY] = ["specs/001-login/tasks.md", "specs/002-pay/tasks.md"];
const PLANS = {
  ".specify/feature.json": '{"feature_directory":"specs/001-login"}',
  [LOGIN]: "- [ ] T001 Add the model\n- [ ] T002 Add the form\n",
  [PAY]: "- [X] T001 Add the cart\n- [ ] T002 Send the bill\n",
};

const footerOf = (pi) => pi.seen.statuses.get("remark-tasks");
const footerBecomes = (pi, text) => eventually(() => expect(footerOf(pi)).toBe(text));
const textOf = (pi, name) => readFileSync(join(pi.cwd, name), "utf8");

test("a project with only plans is opened, restated and followed", async () => {
  const pi = await startProject(undefined, { files: PLANS });
  await eventually(() =>
    expect(pi.seen.notifications).toMatchObject([
      { message: "Opened 2 task files: 4 tasks: 3 open, 1 done." },
    ]),
  );
  await footerBecomes(pi, "2 task files 1/4");
  expect((await pi.restatements())[0]).toMatch(
    /2 task files have 4 tasks.*\n> Ready: 001-login:T001 "Add the model"\n> Ready: 002-pay:T002 "Send the bill"$/,
  );
  writeFileSync(join(pi.cwd, PAY), "- [X] T001 Add the cart\n- [X] T002 Send the bill\n");
  await footerBecomes(pi, "2 task files 2/4");
  pi.write("- [ ] Sweep\n");
  await footerBecomes(pi, "TODO.md 0/1");
});

test("a list that lies deeper is found after the start", async () => {
  const pi = await startProject(undefined, { files: { "app/TODO.md": "- [ ] Sweep\n" } });
  await footerBecomes(pi, "TODO.md 0/1");
});

test("a plan that the model writes is found when its run ends", async () => {
  const pi = await startProject();
  await pi.ok("write", { path: LOGIN, content: PLANS[LOGIN] });
  await footerBecomes(pi, "001-login/tasks.md 0/2");
});

test("the tools name a task's file, its label and what holds it back", async () => {
  const pi = await startProject("- [ ] Sweep\n", { files: PLANS });
  expect(await pi.ok("task_list")).toMatch(/task_list with all: true has more/);
  const { text, details } = await pi.call("task_list", { all: true });
  expect(text).toContain("[ ] 001-login:T002 Add the form (after T001)");
  expect(details.tasks[2]).toMatchObject({
    file: join(pi.cwd, LOGIN),
    name: "T002",
    label: "T002",
    after: "T001",
  });
  expect(await pi.ok("task_edit", { task_id: "`001-login:T001`", status: "x" })).toMatch(
    /^Completed T001 "Add the model"\.\nThe file is specs\/001-login\/tasks\.md\. Put "001-login:" before/,
  );
  await pi.fails("task_move", { task_id: "002-pay:bill" });
  await pi.ok("task_move", { task_id: "002-pay:T002" });
  expect(textOf(pi, PAY)).toBe("- [X] T001 Add the cart\n");
});

test("a long list of many files is paged, and every task comes once", async () => {
  const plan = Array.from({ length: 12 }, (_, n) => `- [ ] T${100 + n} ${"word ".repeat(12)}\n`).join("");
  const files = Object.fromEntries(
    Array.from({ length: 15 }, (_, n) => [`specs/${100 + n}-a/tasks.md`, plan]),
  );
  const pi = await startProject(undefined, { files });
  const names = [];
  for (let offset = 0; offset >= 0; ) {
    const text = await pi.ok("task_list", { offset });
    expect(text.length).toBeLessThanOrEqual(8000);
    names.push(...text.match(/\d+-a:T\d+/g));
    offset = Number(/continue with offset (\d+)/.exec(text)?.[1] ?? -1);
  }
  expect([names.length, new Set(names).size]).toEqual([180, 180]);
});

test("task_open takes a plan's folder or a part of its path, and hides no plan behind a new TODO.md", async () => {
  const pi = await startProject(undefined, { files: PLANS });
  expect(await pi.ok("task_open", { path: "." })).toMatch(/^Opened 2 task files/);
  expect(await pi.ok("task_open", { path: "specs/002-pay" })).toMatch(/^Opened specs\/002-pay\/tasks.md/);
  await pi.ok("task_edit", { task_id: "T002", status: "x" });
  await footerBecomes(pi, "002-pay/tasks.md 2/2");
  expect(await pi.ok("task_open", { path: "login" })).toMatch(/^Opened specs\/001-login\/tasks.md/);
  await pi.ok("task_undo");
  expect(textOf(pi, PAY)).toBe(PLANS[PAY]);
  expect(await pi.ok("task_close")).toMatch(/the project's task files/);
  await footerBecomes(pi, "2 task files 1/4");
});

test("an open folder that is gone is refused, and nothing is written in its place", async () => {
  const pi = await startProject(undefined, { files: PLANS });
  expect(await pi.ok("task_open", { path: "specs" })).toMatch(/^Opened 2 task files/);
  rmSync(join(pi.cwd, "specs"), { recursive: true });
  expect(await pi.fails("task_add", { description: "One" })).toMatch(/specs does not exist/);
  await footerBecomes(pi, undefined);
  await pi.ok("task_close");
});

test("/tasks with a file switches the pane, the footer, the tools and the restatement", async () => {
  const pi = await startProject("- [ ] Sweep\n", { files: PLANS });
  await pi.request();
  const pane = await pi.pane("/tasks 002-pay");
  expect(pane.screen()).toMatch(
    /specs\/002-pay\/tasks.md {2}1 of 2 finished\n.*\[x\] T001 Add the cart\n›.*\[ \] T002 Send the bill\n/,
  );
  await pane.press("escape");
  await pane.closed;
  await footerBecomes(pi, "002-pay/tasks.md 1/2");
  expect((await pi.restatements()).at(-1)).toMatch(/Ready: T002 "Send the bill"/);
  expect(await pi.ok("task_get", { task_id: "T002" })).toMatch(/^T002 Send the bill/);

  await pi.prompt("/tasks nowhere");
  expect(pi.seen.notifications.at(-1)).toMatchObject({
    message: expect.stringMatching(/no file "nowhere"/),
    level: "error",
  });
  await footerBecomes(pi, "002-pay/tasks.md 1/2");
});

test("a key in the pane goes to another file, follows it, and comes back", async () => {
  const pi = await startProject(undefined, { files: PLANS });
  const pane = await pi.pane("/tasks");
  expect(pane.screen()).toMatch(/2 task files {2}1 of 4 finished\n.*001-login\/tasks.md.*\n› +\[ \] T001/);
  await pane.press("o");
  expect(pane.screen()).toMatch(
    /001-login\/tasks.md {2}spec-kit {2}0\/2\n.*002-pay\/tasks.md {2}spec-kit {2}1\/2/,
  );
  await pane.press("down", "enter", "space");
  expect([textOf(pi, PAY), textOf(pi, LOGIN)]).toEqual([PLANS[PAY].replace("[ ]", "[X]"), PLANS[LOGIN]]);
  writeFileSync(join(pi.cwd, PAY), "- [ ] T001 Start again\n");
  await pane.shows(/Start again/);
  await footerBecomes(pi, "002-pay/tasks.md 0/1");
  await pane.press("o", "end", "enter");
  await footerBecomes(pi, "2 task files 0/3");
  await pane.press("w");
  await pane.closed;
  expect(pi.seen.editor).toBe("Work on task T001 in specs/001-login/tasks.md: Add the model");
});

test("while the model works, the person can look at another file without leading it there", async () => {
  const pi = await startProject("- [ ] Sweep\n", { files: PLANS });
  const command = "touch started; until [ -d go ]; do sleep 0.05; done";
  const run = pi.callAll([
    ["bash", { command }],
    ["task_list", {}],
  ]);
  await eventually(() => textOf(pi, "started"));
  await pi.session.prompt("/tasks 002-pay");
  expect(pi.seen.notifications.slice(-2).map(({ message }) => message)).toEqual([
    "The agent is at work, so its tools stay on TODO.md.",
    expect.stringContaining("Send the bill"),
  ]);
  mkdirSync(join(pi.cwd, "go"));
  expect((await run)[1].text).toMatch(/^TODO.md: 1 task/);
});

describeTmux("in the real terminal", () => {
  test("the pane switches between plans, and the footer follows", async () => {
    const tui = await startTui({ files: PLANS });
    await tui.shows("2 task files 1/4");
    tui.submit("/tasks");
    await tui.shows(/T002 Add the form {2}after T001/);
    tui.press("o");
    await tui.shows("All of the project's task files");
    tui.press("Down", "Enter");
    await tui.shows("T002 Send the bill");
    await tui.shows("002-pay/tasks.md 1/2");
  });
});

test("a held task goes to another file beside a write of Pi's own, and one undo brings it back", async () => {
  const pi = await startProject("- [ ] Sweep 🆔 sweep\n- [ ] Paint\n", {
    files: { "LATER.md": "* [ ] Sail\n" },
  });
  await pi.ok("task_next");
  const results = await pi.callAll([
    ["task_move", { task_id: "sweep", to: "@LATER.md" }],
    ["edit", { path: "TODO.md", edits: [{ oldText: "Paint", newText: "Paint the door" }] }],
  ]);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(textOf(pi, "TODO.md")).toBe("- [ ] Paint the door\n");
  expect(textOf(pi, "LATER.md")).toMatch(/^\* \[ \] Sail\n\* \[[>/]\] Sweep 🆔 sweep\n$/);
  expect(await pi.ok("task_undo")).not.toContain("Warning");
  expect(textOf(pi, "TODO.md")).toMatch(/^- \[[>/]\] Sweep 🆔 sweep\n- \[ \] Paint the door\n$/);
  expect(textOf(pi, "LATER.md")).toBe("* [ ] Sail\n");
});
