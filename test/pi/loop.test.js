import { expect, onTestFinished, test, vi } from "vitest";
import { isNewHost } from "../support/pi-host.js";
import { startProject } from "./project.js";

test("plan in one call, take what is ready, start it, finish it", async () => {
  const pi = await startProject();
  const outline = "- Form ⛔ a\n- Schema 🆔 a\n- [x] Sketch";
  const { text, details } = await pi.call("task_add", { description: "Login", outline });
  const [login, form, schema, sketch] = details.task_ids;
  expect(text.split("\n")).toEqual([
    "Added 4 tasks.",
    `[ ] ${login} Login (1/3)`,
    `  [ ] ${form} Form (blocked by ${schema})`,
    `  [ ] ${schema} Schema`,
    `  [x] ${sketch} Sketch`,
  ]);
  const ready = async () => (await pi.call("task_list", { ready: true })).details.tasks.map(({ id }) => id);
  const set = (task_id, status) => pi.ok("task_edit", { task_id, status });
  expect(await ready()).toEqual([schema]);
  expect(await set(schema, "in_progress")).toBe(`Started ${schema} "Schema".`);
  expect(await ready()).toEqual([]);
  expect(await set(schema, ">")).toMatch(/Warning: .*started by this session just now/);
  expect(await set(schema, "completed")).toBe(`Completed ${schema} "Schema".\nUnblocked: ${form} "Form".`);
  expect(await ready()).toEqual([form]);
  expect(await set(form, "x")).toContain(`All subtasks are now finished: ${login} "Login".`);
  expect(await ready()).toEqual([login]);
});

test("an outline with one bad line adds nothing", async () => {
  const pi = await startProject("- [ ] One\n");
  expect(await pi.fails("task_add", { outline: "- Two\n- Three ⛔ nowhere" })).toContain("nowhere");
  expect(pi.read()).toBe("- [ ] One\n");
});

test("task_list takes each filter, and pages", async () => {
  const pi = await startProject(
    "# A\n- [ ] One (ID: `Aa0001`)\n  - [x] Two ⏫\n    - [ ] Three\n      - needle\n# B\n- [ ] Four\n",
  );
  const list = async (args) =>
    (await pi.call("task_list", args)).details.tasks.map((task) => task.description);
  expect(await list({ parent_id: "Aa0001" })).toEqual(["Two"]);
  expect(await list({ parent_id: "Aa0001", include_subtasks: true })).toEqual(["Two", "Three"]);
  expect(await list({ parent_id: "root" })).toEqual(["One", "Four"]);
  expect(await list({ status: " " })).toEqual(["One", "Three", "Four"]);
  expect(await list({ priority: "HIGH" })).toEqual(["Two"]);
  expect(await list({ section: "b" })).toEqual(["Four"]);
  expect(await list({ query: "Needle" })).toEqual(["Three"]);
  expect((await pi.call("task_list", { offset: "3" })).details).toMatchObject({
    count: 4,
    tasks: [{ line: 7 }],
  });
});

test("the restatement says who started what, at the start and after a compaction", async () => {
  const first = await startProject(
    "- [ ] One (ID: `Aa0001`)\n- [ ] Two (ID: `Bb0002`)\n- [ ] Three (ID: `Cc0003`)\n",
  );
  await first.ok("task_edit", { task_id: "Aa0001", status: ">" });
  const pi = await startProject(undefined, { cwd: first.cwd });
  const quoted = async () =>
    (await pi.restatements()).map((text) =>
      text
        .replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME")
        .replace(/Pi session \w{8}/g, "Pi session ID")
        .split("\n> ")
        .slice(1),
    );
  expect(await quoted()).toEqual([
    [
      "Task file TODO.md has 3 tasks: 2 open, 1 in progress.",
      'In progress: Aa0001 "One", started by Pi session ID at TIME',
      'Ready: Bb0002 "Two"',
      'Ready: Cc0003 "Three"',
    ],
  ]);
  await pi.ok("task_edit", { task_id: "Bb0002", status: ">" });
  await pi.compact();
  expect(await quoted()).toEqual([
    [
      "Task file TODO.md has 3 tasks: 1 open, 2 in progress.",
      'In progress: Bb0002 "Two", started by this session at TIME',
      'In progress: Aa0001 "One", started by Pi session ID at TIME',
      'Ready: Cc0003 "Three"',
    ],
  ]);
  pi.write("- [x] One\n- [-] Two\n");
  await pi.compact();
  expect(await quoted()).toEqual([]);
});

test("the restatement gives a start's local time, so a later reload adds no second one", async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const pi = await startProject("- [ ] One (ID: `Aa0001`)\n");
  vi.setSystemTime(new Date(2027, 2, 5, 23, 7));
  await pi.ok("task_edit", { task_id: "Aa0001", status: ">" });
  await pi.compact();
  vi.setSystemTime(new Date(2027, 2, 6, 9, 0));
  await pi.reload();
  expect(await pi.restatements()).toEqual([expect.stringContaining("by this session at 2027-03-05 23:07")]);
});

test.each([false, true])(
  "a restatement is left out once all is finished (compacted: %s)",
  async (compacted) => {
    const first = await startProject("- [>] One\n");
    await first.prompt();
    if (compacted) await first.compact();
    expect(await first.restatements()).toHaveLength(1);
    await first.close();
    first.write("- [x] One\n");
    const pi = await startProject(undefined, { cwd: first.cwd, sessionFile: first.session.sessionFile });
    expect(await pi.restatements()).toEqual([]);
    await pi.reload();
    expect(await pi.restatements()).toEqual([]);
    pi.write("- [>] One\n");
    await pi.reload();
    expect(await pi.restatements()).toEqual([expect.stringContaining("In progress")]);
  },
);

test("the restatement keeps both kinds of task within its limit", async () => {
  const pi = await startProject(`- [>] ${"long ".repeat(99)}\n- [ ] ${"wide ".repeat(99)}\n`.repeat(200));
  const [text] = await pi.restatements();
  expect(text.length).toBeLessThanOrEqual(1500);
  expect(text).toMatch(/196 more in progress.*196 more ready\.$/s);
});

test.runIf(isNewHost)(
  "a compaction in the middle of a run is restated in the very next request",
  async () => {
    const settings = { compaction: { enabled: true, keepRecentTokens: 1 } };
    const pi = await startProject("- [ ] One (ID: `Aa0001`)\n", { settings });
    await pi.prompt();
    await pi.callAll([["task_edit", { task_id: "Aa0001", status: ">" }]], { tokens: 995_000 });
    expect(pi.seen.requests).toHaveLength(3);
    expect(pi.seen.requests[2].messages[1].text).toContain('In progress: Aa0001 "One"');
  },
);
