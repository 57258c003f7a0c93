import { createHook } from "node:async_hooks";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { CHECKOUT } from "../support/pi-host.js";
import { eventually, visibleWidth } from "../support/pi-session.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";
import { startProject } from "./project.js";

const KEY = "remark-tasks";
const shown = (pi) => [pi.seen.statuses.get(KEY), pi.seen.widgets.get(KEY)];

/** The components that Pi's terminal would draw for a call. */
async function drawn(pi, name, args, expanded) {
  const result = await pi.call(name, args);
  const tool = pi.session.getToolDefinition(name);
  const context = { isError: result.isError };
  // A resumed session draws from the saved JSON.
  const saved = JSON.parse(JSON.stringify(result));
  return [
    tool.renderCall(args, pi.theme, context),
    tool.renderResult(saved, { expanded }, pi.theme, context),
  ];
}

const plain = (components) => components.flatMap((each) => each.render(80)).map(stripVTControlCharacters);

describe("the footer and the widget", () => {
  test("appear with the file, follow hand edits, and vanish with it", async () => {
    const pi = await startProject();
    expect(shown(pi)).toEqual([undefined, undefined]);
    pi.write("- [>] One (ID: `Aa0001`)\n- [x] Two\n");
    await eventually(() => expect(shown(pi)).toEqual(["TODO.md 1/2", ["[>] Aa0001 One"]]));
    writeFileSync(`${pi.path}~`, "- [x] One\n- [ ] Two 📅 2020-01-01\n");
    renameSync(`${pi.path}~`, pi.path);
    await eventually(() => expect(shown(pi)).toEqual(["TODO.md 1/2, 1 overdue", undefined]));
    rmSync(pi.path);
    await eventually(() => expect(shown(pi)).toEqual([undefined, undefined]));
  });

  test("keep to three lines, and follow task_open and the branch", async () => {
    const pi = await startProject("- [>] One\n".repeat(5), { files: { "b.md": "- [ ] Two\n" } });
    await eventually(() =>
      expect(shown(pi)[1]).toEqual([expect.any(String), expect.any(String), "… 3 more in progress"]),
    );
    await pi.prompt();
    const before = pi.mark();
    await pi.ok("task_open", { path: "b.md" });
    await eventually(() => expect(shown(pi)).toEqual(["b.md 0/1", undefined]));
    await pi.navigateTo(before);
    await eventually(() => expect(shown(pi)[0]).toBe("TODO.md 0/5"));
  });

  test("a new session, a reload and quitting leave no watcher behind", async () => {
    const live = new Set();
    const isWatcher = (type, resource) => type === "FSEVENTWRAP" || resource._repeat === 500;
    const hook = createHook({
      init: (id, type, _trigger, resource) => isWatcher(type, resource) && live.add(id),
      destroy: (id) => live.delete(id),
    }).enable();
    onTestFinished(() => hook.disable());
    const pi = await startProject("- [ ] One\n");
    await eventually(() => expect(shown(pi)[0]).toBe("TODO.md 0/1"));
    const { size } = live;
    expect(size).toBeGreaterThan(0);
    const pane = await pi.pane("/tasks");
    await pane.press("escape");
    await pane.closed;
    await pi.newSession();
    await pi.reload();
    await eventually(() => expect(live.size).toBe(size));
    await pi.close();
    await eventually(() => expect(live.size).toBe(0));
  });
});

describe("calls and results", () => {
  const TREE = "- [ ] One (ID: `Aa0001`)\n  - [ ] Two\n";

  test("a change is a short tree, and its diff when expanded", async () => {
    const pi = await startProject(TREE);
    const id = await pi.idOf("Two");
    expect(plain(await drawn(pi, "task_edit", { task_id: id, status: ">", due: null }, false))).toEqual([
      `task_edit task_id: ${id} status: >`,
      `Started ${id} "Two".`,
      "[ ] One  0/1  Aa0001",
      `  [>] Two  ${id}`,
    ]);
    const [, result] = await drawn(pi, "task_edit", { task_id: id, status: "!" }, true);
    expect(result.render(80).slice(-2)).toEqual([
      pi.theme.fg("toolDiffRemoved", "-  - [>] Two"),
      pi.theme.fg("toolDiffAdded", "+  - [!] Two"),
    ]);
  });

  test("a long list is cut until it is expanded", async () => {
    const pi = await startProject("- [ ] One\n".repeat(30));
    expect(plain(await drawn(pi, "task_list", {}, false)).slice(9)).toEqual(["… 23 more lines"]);
    expect(plain(await drawn(pi, "task_list", {}, true))).toHaveLength(32);
  });

  test("nothing drawn is too wide, or carries an escape sequence from the file", async () => {
    const text = `\x1b]0;t\x07\x1b[2J\x9b2J ${"漢字\t👩‍👩‍👧 🖊️ é".repeat(20)}`;
    const components = [];
    const setWidget = (_key, factory) =>
      factory && components.push(factory({}, { fg: (_color, line) => line }));
    const pi = await startProject(
      `# ${text}\n\n- [>] ${text} (ID: \`Aa0001\`)\n  - ${text}\n\n-[ ] ${text}\n`,
      {
        ui: { setWidget },
      },
    );
    await eventually(() => expect(components).toHaveLength(1));
    const pane = await pi.pane("/tasks");
    const check = (render) => {
      for (let width = 20; width <= 200; width++) {
        const lines = render(width);
        expect(Math.max(...lines.map(visibleWidth))).toBeLessThanOrEqual(width);
        for (const sequence of ["\x1b]0", "\x1b[2J", "\x9b", "\t"])
          expect(lines.join("")).not.toContain(sequence);
      }
    };
    for (const keys of [[], ["enter"], ["escape", "p"], ["escape", "e"], ["escape", "d"], ["escape", "s"]]) {
      await pane.press(...keys);
      check(pane.lines);
    }
    await pane.press("escape", "w");
    await pane.closed;
    const task_id = "Aa0001";
    for (const [name, args] of [
      ["task_list", { query: text }],
      ["task_get", { task_id }],
      ["task_get", { task_id: text }],
      ["task_move", { task_id }],
      ["task_undo", {}],
    ]) {
      components.push(...(await drawn(pi, name, args, true)), ...(await drawn(pi, "task_list", {}, false)));
    }
    check((width) => components.flatMap((each) => each.render(width)));
    expect(pi.seen.editor).toMatch(/^\P{Cc}+$/u);
  });
});

describeTmux("earlier calls in the real terminal", () => {
  // It takes the name `todo`, as late as we would, and has no drawing.
  const other = `export default (pi) => pi.on("session_start", () => pi.registerTool({
    name: "todo", label: "", description: "Theirs", parameters: { type: "object", properties: {} },
    execute: async () => ({ content: [{ type: "text", text: "Theirs" }], details: { view: { lines: ["Ours"] } } }),
  }));`;

  test("keep their drawing after a reload, a clone and a resume, and another's tool does not get it", async () => {
    const packages = [join(tempFolder({ "other.ts": other }), "other.ts"), CHECKOUT];
    const files = { "TODO.md": "- [ ] One (ID: `Aa0001`)\n", "todo.txt": "" };
    const tui = await startTui({ files, packages, height: 70 });
    const ours = /task_list query: One.*\[ \] One {2}Aa0001/s;
    tui.submit('call task_list {"query":"One"}');
    await tui.shows("[ ] Aa0001 One");
    tui.submit("call todo {}");
    await tui.shows(/Theirs.*Theirs/s);
    const isDrawn = async () => {
      await tui.shows(ours);
      expect(tui.screen()).not.toContain("Ours");
    };
    tui.submit("/reload");
    await tui.shows(/reloaded/i);
    await isDrawn();
    tui.submit("/clone");
    await tui.hides(/reloaded/i);
    await isDrawn();
    tui.submit("/new");
    await tui.hides(/task_list/);
    tui.submit("/resume");
    await tui.shows(/call task_list/);
    tui.press("Enter");
    await isDrawn();
  });
});
