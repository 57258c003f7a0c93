import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { piCommand } from "../support/pi-cli.js";
import { CHECKOUT } from "../support/pi-host.js";
import { eventually, startPi } from "../support/pi-session.js";
import { startProject } from "./project.js";

const TWO = "- [ ] One (ID: `Aa0001`)\n- [ ] Two (ID: `Bb0002`)\n";
const NAMES = ["open", "add", "edit", "move", "get", "list", "close", "next", "undo"].map(
  (verb) => `task_${verb}`,
);

describe("what the model is given", () => {
  test("stays within 4,300 characters, and the same all through a session", async () => {
    const bare = await (await startPi({ packages: [] })).request();
    const pi = await startProject();
    const definitions = async () => {
      const { tools, systemPrompt } = await pi.request();
      return {
        systemPrompt,
        tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
      };
    };
    const first = await definitions();
    expect(first.tools.map(({ name }) => name)).toEqual(NAMES);
    // A label that a model copied with backticks round it would be text.
    expect(first.tools.find(({ name }) => name === "task_add").description).toMatch(/^[^`]*🆔 a[^`]*$/);
    expect(first.systemPrompt).toContain("<name>task-manager</name>");
    // The skill's path is in the prompt, so allow for a long one wherever this checkout is.
    const added = first.systemPrompt.length - bare.systemPrompt.length - CHECKOUT.length + 150;
    expect(JSON.stringify(first.tools).length + added).toBeLessThanOrEqual(4300);

    await pi.ok("task_add", { description: "One" });
    await pi.ok("task_open", { path: "other.md" });
    await pi.compact();
    await pi.reload();
    expect(await definitions()).toEqual(first);
  });

  test("another package's task_add leaves ours off, and is named", async () => {
    const other = tempFolder({
      "package.json": JSON.stringify({ name: "other", pi: { extensions: ["index.ts"] } }),
      "index.ts": `export default (pi) => pi.registerTool({ name: "task_add", label: "", description: "Theirs", parameters: { type: "object", properties: {} }, execute() {} });`,
    });
    const pi = await startProject(TWO, { packages: [CHECKOUT, other] });
    expect((await pi.request()).tools).toMatchObject([{ name: "task_add", description: "Theirs" }]);
    expect(pi.seen.notifications).toEqual([
      { message: expect.stringContaining(`pi remove ${other}`), level: "warning" },
    ]);
  });

  test("--tasks none leaves no tool, notification or restatement", async () => {
    const pi = await startProject(TWO, { flags: { tasks: "none" } });
    expect(await pi.request()).toMatchObject({ tools: [], messages: [{ text: "Go on." }] });
    expect(pi.seen.notifications).toEqual([]);
  });
});

describe("which file", () => {
  test("starting, listing and a refused add create nothing", async () => {
    const pi = await startProject();
    expect(await pi.ok("task_list")).toBe("TODO.md (not created yet): no tasks.");
    await pi.fails("task_add", { description: "One", due: "soon" });
    await pi.prompt("/tasks");
    expect(readdirSync(pi.cwd)).toEqual([]);
    expect(pi.seen.notifications.map(({ message }) => message)).toEqual(["TODO.md: no tasks."]);
    await pi.ok("task_add", { description: "One" });
    expect(readdirSync(pi.cwd)).toEqual(["TODO.md"]);
  });

  test("the repository's file is opened from a subfolder, with a notification", async () => {
    const root = tempFolder({ ".git/HEAD": "", "todo.md": TWO, "src/a": "" });
    const pi = await startPi({ cwd: join(root, "src") });
    await eventually(() =>
      expect(pi.seen.notifications).toEqual([
        { message: "Opened ../todo.md: 2 tasks: 2 open.", level: "info" },
      ]),
    );
    expect((await pi.call("task_list")).details.count).toBe(2);
  });

  test("a chosen file outlasts a reload and a resume, until task_close", async () => {
    const pi = await startProject(TWO);
    const [opened] = await pi.callAll([
      ["task_open", { path: "plan.md" }],
      ["task_add", { description: "Elsewhere" }],
    ]);
    expect(opened.text).toBe("Created plan.md: no tasks.");
    await pi.reload();
    expect(await pi.ok("task_list")).toContain("Elsewhere");
    await pi.close();
    const resumed = await startProject(undefined, { cwd: pi.cwd, sessionFile: pi.session.sessionFile });
    expect(await resumed.ok("task_list")).toContain("Elsewhere");
    await resumed.ok("task_close");
    expect(await resumed.ok("task_list")).toContain("Aa0001");
    expect(pi.read()).toBe(TWO);
  });

  test("no call lands in another file while the chosen one cannot be used", async () => {
    const pi = await startProject(TWO, { files: { "sub/TODO.md": Buffer.from("- [ ] Café", "latin1") } });
    expect(await pi.fails("task_open", { path: "sub" })).toMatch(/UTF-8.*stays the open file/);
    expect(await pi.fails("task_add", { description: "Three" })).toMatch(/UTF-8/);
    rmSync(join(pi.cwd, "sub"), { recursive: true });
    expect(await pi.fails("task_add", { description: "Three" })).toMatch(/does not exist/);
    expect(pi.read()).toBe(TWO);
  });

  test("a path may have Pi's @ before it", async () => {
    const pi = await startProject(TWO);
    expect(await pi.ok("task_open", { path: "@TODO.md" })).toMatch(/^Opened TODO\.md: 2 tasks/);
    expect(existsSync(join(pi.cwd, "@TODO.md"))).toBe(false);
  });

  test("a path that names no file is refused, and says which is still in use", async () => {
    const pi = await startProject(TWO);
    expect(await pi.fails("task_open", { path: "nowhere" })).toMatch(/does not exist.*still use TODO\.md/);
    expect(existsSync(join(pi.cwd, "nowhere"))).toBe(false);
  });

  test("a file that cannot be read is a warning at the start, and Pi goes on", async () => {
    const pi = await startProject(Buffer.from("- [ ] Café", "latin1"));
    await eventually(() =>
      expect(pi.seen.notifications).toEqual([{ message: expect.stringMatching(/UTF-8/), level: "warning" }]),
    );
    pi.write(TWO);
    expect(await pi.ok("task_list")).toContain("Aa0001");
  });
});

describe("results", () => {
  test("a task's details have every field", async () => {
    const line = "- [>] Two ⏫ ⏳ 2027-03-02 🛫 2027-03-01 📅 2999-03-03 🔁 weekly 🗑️ ⛔ Aa0001 ➕ 2026-08-25";
    const pi = await startProject(
      `# Now\n\n- [ ] One (ID: \`Aa0001\`)\n${line} (ID: \`Bb0002\`)\n  - why\n  - [ ] Three (ID: \`Cc0003\`)\n`,
    );
    const { text, details } = await pi.call("task_get", { task_id: "#bb0002" });
    expect(details.task).toEqual({
      id: "Bb0002",
      name: "Bb0002",
      label: null,
      file: pi.path,
      description: "Two",
      status: ">",
      depth: 0,
      position: 1,
      parent_id: null,
      children_ids: ["Cc0003"],
      priority: "high",
      date_created: "2026-08-25",
      date_modified: null,
      date_scheduled: "2027-03-02",
      date_start: "2027-03-01",
      date_due: "2999-03-03",
      date_done: null,
      date_cancelled: null,
      recurrence: "weekly",
      on_completion: "delete",
      depends_on: ["Aa0001"],
      has_spec: false,
      optional: false,
      blocked_by: ["Aa0001"],
      after: null,
      section: "Now",
      notes: ["why"],
      line: 4,
    });
    expect(text).toMatch(
      /^Bb0002 Two\n.*blocked by: Aa0001 "One"\nnotes:\n> why\nsubtasks:\n\[ \] Cc0003 Three/s,
    );
  });

  test("a spec file is made beside the list", async () => {
    const pi = await startProject(TWO);
    expect(await pi.ok("task_edit", { task_id: "Aa0001", spec: true })).toContain(
      "Spec file: task-Aa0001.md",
    );
    expect(readFileSync(join(pi.cwd, "task-Aa0001.md"), "utf8")).toBe("# One\n");
  });

  test("none passes 8,000 characters", async () => {
    const pi = await startProject();
    const outline = Array.from({ length: 300 }, (_, n) => `- Step ${n} ${"of a long plan ".repeat(4)}`).join(
      "\n",
    );
    const added = await pi.call("task_add", { description: "Plan", outline, note: "word ".repeat(1900) });
    const task = { task_id: added.details.task_id };
    expect(added.details.task_ids).toHaveLength(301);
    const texts = [added.text, await pi.ok("task_get", task), await pi.ok("task_list")];
    texts.push(await pi.ok("task_move", task), await pi.ok("task_undo"));
    for (const text of texts) {
      expect(text.length).toBeLessThanOrEqual(8000);
      expect(text).toMatch(/\d+ more/);
    }
  });
});

describe("arguments", () => {
  const FULL =
    "- [ ] One (ID: `Aa0001`)\n- [x] Two ⏫ 🗑️ ⛔ Aa0001 📎 [spec](task-Bb0002.md) (ID: `Bb0002`)\n";
  test.each([
    [{ status: " " }, "[ ] Two ⏫ 🗑️ ⛔ Aa0001 📎 [spec](task-Bb0002.md)"],
    [{ depends_on: [] }, "[x] Two ⏫ 🗑️ 📎 [spec](task-Bb0002.md)"],
    [{ depends_on: "null", spec: "null", on_completion: "NULL", priority: "null" }, "[x] Two"],
    [
      { priority: "Low", spec: false, depends_on: [], due: null },
      "[x] Two 🔽 🗑️ ⛔ Aa0001 📎 [spec](task-Bb0002.md)",
    ],
  ])("task_edit with %j", async (args, line) => {
    const pi = await startProject(FULL);
    await pi.ok("task_edit", { task_id: "Bb0002", ...args });
    expect(pi.bare()).toBe(`- [ ] One\n- ${line}\n`);
  });

  test.each([
    ["task_edit", { due: null, description: "" }, /nothing to change.*string "null"/],
    ["task_edit", { description: "null" }, /description cannot be cleared/],
    ["task_edit", { status: "blocked" }, /"blocked" is not one of "open", "in-progress"/],
    ["task_edit", { status: "x", tags: ["a"] }, /Unknown parameter "tags"/],
    ["task_edit", { task_id: "Aa0007", status: "x" }, /Nearest: Aa0001 "One"/],
    ["task_move", { under_id: " " }, /No destination/],
    ["task_move", { under_id: "null" }, /No destination/],
    ["task_move", { target: null }, /No destination/],
    ["task_move", { delete: false }, /No destination/],
    ["task_move", { delete: null }, /No destination/],
    ["task_move", { delete: "no" }, /true or false/],
    ["task_move", { delete: true, after_id: "Bb0002" }, /with a destination/],
    ["task_move", { under_id: "Bb0002", before_id: "Bb0002" }, /Bb0002/],
  ])("%s refuses %j", async (tool, args, message) => {
    const pi = await startProject(TWO);
    expect(await pi.fails(tool, { task_id: "Aa0001", ...args })).toMatch(message);
    expect(pi.read()).toBe(TWO);
  });

  test("padded calls add, list and delete", async () => {
    const pi = await startProject(TWO);
    await pi.ok("task_add", {
      description: "Three",
      parent_id: "null",
      due: "",
      depends_on: [],
      spec: false,
    });
    await pi.ok("task_move", { task_id: "Aa0001", under_id: "", before_id: null, delete: true });
    expect(pi.bare()).toBe("- [ ] Two\n- [ ] Three\n");
    const padding = { parent_id: null, status: "", priority: null, ready: false, offset: 0, query: "" };
    expect((await pi.call("task_list", padding)).details.count).toBe(2);
  });
});

describe("no change is lost", () => {
  test("a hand edit between two calls", async () => {
    const pi = await startProject(TWO);
    await pi.ok("task_edit", { task_id: "Aa0001", status: "x" });
    pi.write(`Prose.\n\n${pi.read()}- [ ] By hand\n`);
    await pi.ok("task_edit", { task_id: "Bb0002", status: ">" });
    expect(pi.bare()).toBe("Prose.\n\n- [x] One\n- [>] Two\n- [ ] By hand\n");
  });

  test("ten parallel calls, in their order, among Pi's own edits", async () => {
    const numbers = Array.from({ length: 10 }, (_, n) => n);
    const pi = await startProject(`${numbers.map((n) => `old${n}`).join(" ")}\n\n- [ ] First\n`, {
      preloaded: false,
    });
    const results = await pi.callAll(
      numbers.flatMap((n) => [
        ["task_add", { description: `Task ${n}` }],
        ["edit", { path: "TODO.md", edits: [{ oldText: `old${n}`, newText: `new${n}` }] }],
      ]),
    );
    expect(results.filter(({ isError }) => isError)).toEqual([]);
    const tasks = numbers.map((n) => `- [ ] Task ${n}\n`).join("");
    expect(pi.bare()).toBe(`${numbers.map((n) => `new${n}`).join(" ")}\n\n- [ ] First\n${tasks}`);
  });

  test("of several Pi processes that start one task, exactly one gets it unopposed", async () => {
    const cwd = tempFolder({ "TODO.md": TWO });
    const { ask } = piCommand({ cwd });
    const start = 'call task_edit {"task_id":"Aa0001","status":">"}';
    const runs = await Promise.all([1, 2, 3].map(() => ask(["-p", start])));
    // A Pi that has ended by then has let its claim expire.
    const opposed = runs.map(({ stdout }) =>
      /(?:is taken|was taken over).*started by Pi session/.test(stdout),
    );
    expect(opposed.sort()).toEqual([false, true, true]);
  });
});

describe("task_undo", () => {
  test("takes back this session's changes one by one, and keeps everyone else's", async () => {
    const pi = await startProject("- [ ] One\n- [ ] Two\n- [ ] Three\n");
    const other = await startProject(undefined, { cwd: pi.cwd });
    await pi.ok("task_edit", { task_id: await pi.idOf("One"), status: "x" });
    await pi.ok("task_move", { task_id: await pi.idOf("Three") });
    await other.ok("task_edit", { task_id: await pi.idOf("Two"), status: ">" });
    expect(await pi.ok("task_undo")).toBe("Undid the last change to TODO.md.\nPut back:\n> - [ ] Three");
    await pi.ok("task_undo");
    expect(await pi.fails("task_undo")).toMatch(/Nothing to undo/);
    expect(pi.read()).toBe("- [ ] One\n- [>] Two\n- [ ] Three\n");
  });

  test("says when a dependency comes back to a task that is gone", async () => {
    const pi = await startProject("- [ ] One ⛔ Bb0002\n- [ ] Two (ID: `Bb0002`)\n- [ ] Three\n");
    const other = await startProject(undefined, { cwd: pi.cwd });
    await pi.ok("task_move", { task_id: await pi.idOf("One") });
    await other.ok("task_move", { task_id: "Bb0002" });
    expect(await pi.ok("task_undo")).toMatch(/depends on Bb0002 again, but no task has that id now/);
  });

  test("refuses where a later edit overlaps", async () => {
    const pi = await startProject(TWO);
    await pi.ok("task_edit", { task_id: "Aa0001", description: "Uno" });
    writeFileSync(pi.path, pi.read().replace("Uno", "Eins"));
    expect(await pi.fails("task_undo")).toMatch(/line 1.*Eins/);
  });
});
