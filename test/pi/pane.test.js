import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { piCommand } from "../support/pi-cli.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";
import { startProject } from "./project.js";

const PLAN = "# Now\n\n- [x] Zero\n- [ ] One\n  - [ ] Two\n- [ ] Three\n\n# Later\n\n- [ ] Four\n";

async function openPane(text = PLAN, options = {}) {
  const pi = await startProject(text, options);
  return { pi, pane: await pi.pane("/tasks") };
}

describe("/tasks", () => {
  test("opens on the first unfinished task, folds, and hides what is finished", async () => {
    const { pi, pane } = await openPane();
    expect(pane.screen()).toMatch(
      /1 of 5 finished\n {2}# Now\n {4}\[x\] Zero.*\n› ▾ \[ \] One {2}0\/1.*\n {6}\[ \] Two/,
    );
    await pane.press("down", "left", "left", "f");
    expect(pane.screen()).toMatch(/# Now\n› ▸ \[ \] One.*\n {4}\[ \] Three/);
    await pane.press("right");
    expect(pane.screen()).toContain("Two");
    expect(pi.read()).toBe(PLAN);
  });

  test("says in a person's words what it did, undid and redid", async () => {
    const { pi, pane } = await openPane();
    await pane.press("down", "space");
    expect(pane.screen()).toContain('\n Completed "Two".');
    await pane.press("u");
    expect(pane.screen()).toContain('Took back: completed "Two".');
    await pane.press("r");
    expect(pane.screen()).toContain('Put back: completed "Two".');
    expect(pi.read()).toBe(PLAN.replace("[ ] Two", "[x] Two"));
    await pane.press("?");
    expect(pane.screen()).toMatch(/Keys.*set the due date/s);
    await pane.press("escape", "q");
    await pane.closed;
  });

  test("changes and removes notes", async () => {
    const { pi, pane } = await openPane("- [ ] One\n  - first\n  - second\n");
    await pane.press("N", "down", "enter", ..." try", "enter", "N", "enter", "ctrl+u", "enter");
    expect(pi.read()).toBe("- [ ] One\n  - second try\n");
  });

  test("shows an empty section, and adds and moves into it", async () => {
    const { pi, pane } = await openPane("# Now\n\n- [ ] One\n\n# Soon\n\n# Later\n");
    expect(pane.screen()).toMatch(/# Soon {2}empty\n.*# Later {2}empty/);
    await pane.press("J", "end", "a", ..."Two", "enter");
    expect(pi.bare()).toBe("# Now\n\n# Soon\n\n- [ ] One\n\n# Later\n\n- [ ] Two\n");
  });

  test("a task that is added during a search stays in sight", async () => {
    const { pane } = await openPane();
    await pane.press(..."/four", "enter", "a", ..."Five", "enter");
    expect(pane.screen()).toMatch(/Four.*\n› +\[ \] Five/);
    expect(pane.screen()).not.toContain("Three");
  });

  test("the kanban of a Kanban file has its lanes, and a card that reaches Complete is ticked", async () => {
    const board = (todo, done) =>
      `---\nkanban-plugin: board\n---\n\n## Ideas\n\n${todo}## Doing\n\n- [ ] Two\n\n## Shipped\n\n**Complete**\n${done}`;
    const { pi, pane } = await openPane(board("- [ ] One\n\n", "- [x] Zero\n"));
    await pane.press("v");
    expect(pane.screen()).toMatch(/Ideas 1 +Doing 1 +Shipped 1 *\n› One +· Two +· Zero/);
    await pane.press("L", "L");
    expect(pi.bare()).toBe(board("", "- [x] Zero\n- [x] One\n"));
  });

  test("the kanban counts the cards of a finished file, which the tree folds", async () => {
    const files = {
      ".specify/x": "",
      "specs/001-a/tasks.md": "- [X] T001 A\n- [X] T002 B\n",
      "specs/002-b/tasks.md": "- [X] T001 C\n- [ ] T002 D\n",
    };
    const pane = await (await startProject(undefined, { files })).pane("/tasks");
    await pane.press("v");
    expect(pane.screen()).toMatch(/Open 1 +In progress 0 +Done 3/);
  });

  test("a failed card that is moved back is not completed", async () => {
    const { pi, pane } = await openPane("- [!] One\n");
    await pane.press("v", "H");
    expect(pi.read()).toBe("- [>] One\n");
  });

  test("a card names what blocks it in words, since cards show no ids", async () => {
    const { pane } = await openPane("- [ ] Pay ⛔ a1\n- [ ] Bill 🆔 a1\n");
    await pane.press("v");
    expect(pane.screen()).toContain('blocked by "Bill"');
  });

  test("searches inside folds, and acts on what it found", async () => {
    const { pi, pane } = await openPane();
    await pane.press("left", ..."/two", "enter");
    expect(pane.screen()).toMatch(/› {3}\[ \] Two {2}under \w+ "One"/);
    await pane.press("space", "escape");
    expect(pane.screen()).toMatch(/› {5}\[x\] Two/);
    expect(pi.read()).toBe(PLAN.replace("[ ] Two", "[x] Two"));
  });

  test.each([
    ["status", ["s", "down", "enter"], ["[ ] One", "[>] One"]],
    ["add", ["a", ..."New", "enter"], ["- [ ] Three", "- [ ] New\n- [ ] Three"]],
    ["subtask", ["A", ..."New", "enter"], ["- [ ] Three", "  - [ ] New\n- [ ] Three"]],
    ["rename", ["e", ..." more", "enter", "space"], ["[ ] One", "[x] One more"]],
    [
      "add with fields",
      ["A", ..."kid 📅 2027-01-01 ⏫", "enter"],
      ["Two\n", "Two\n  - [ ] kid ⏫ 📅 2027-01-01\n"],
    ],
    ["rename with fields", ["e", ..."s 📅 2027-01-01 ⏫", "enter"], ["One\n", "Ones ⏫ 📅 2027-01-01\n"]],
    ["note", ["n", ..."why", "enter"], ["One\n", "One\n  - why\n"]],
    ["due", ["D", ..."5 March 2031", "enter"], ["One\n", "One 📅 2031-03-05\n"]],
    ["priority", ["P", "enter"], ["One\n", "One 🔺\n"]],
    ["j and k", ["j", "j", "k", "space"], ["[ ] Two", "[x] Two"]],
    [
      "to a section",
      ["down", "down", "m", "down", "enter"],
      ["- [ ] Three\n\n# Later\n\n- [ ] Four\n", "\n# Later\n\n- [ ] Four\n- [ ] Three\n"],
    ],
    ["a card in another column", ["v", "right", "a", ..."New", "enter"], ["Three\n", "Three\n- [>] New\n"]],
    ["a card to the right", ["v", "L"], ["[ ] One", "[>] One"]],
    ["down", ["J"], ["- [ ] One\n  - [ ] Two\n- [ ] Three", "- [ ] Three\n- [ ] One\n  - [ ] Two"]],
    ["over a heading", ["end", "K"], ["Three\n\n# Later\n\n- [ ] Four\n", "Three\n- [ ] Four\n\n# Later\n"]],
    ["indent", ["down", "down", "tab"], ["- [ ] Three", "  - [ ] Three"]],
    ["outdent", ["down", "shift+tab"], ["  - [ ] Two", "- [ ] Two"]],
    ["delete", ["d", "enter"], ["- [ ] One\n  - [ ] Two\n", ""]],
  ])("%s, and undo", async (name, keys, [before, after]) => {
    const { pi, pane } = await openPane();
    await pane.press(...keys);
    expect(pi.bare()).toBe(PLAN.replace(before, after));
    await pane.press("u", ...(name === "rename" ? ["u"] : []));
    expect(pi.read()).toBe(PLAN);
  });

  test("m offers the project's other task files, and u takes the move back in both", async () => {
    const pi = await startProject("- [ ] One\n- [ ] Two\n");
    const other = join(pi.cwd, "sub", "TODO.md");
    mkdirSync(dirname(other));
    writeFileSync(other, "- [ ] Far\n");
    const pane = await pi.pane("/tasks");
    await pane.press("m");
    expect(pane.screen()).toContain("File sub/TODO.md");
    await pane.press("enter");
    expect([pi.read(), readFileSync(other, "utf8")]).toEqual(["- [ ] Two\n", "- [ ] Far\n- [ ] One\n"]);
    await pane.press("u");
    expect([pi.read(), readFileSync(other, "utf8")]).toEqual(["- [ ] One\n- [ ] Two\n", "- [ ] Far\n"]);
  });

  test("a refusal is shown, and changes nothing", async () => {
    const text = PLAN.replace("Two\n", "Two\n    - [ ] Deep\n");
    const { pi, pane } = await openPane(text);
    await pane.press("<");
    expect(pane.screen()).toContain("It is at the top level already.");
    await pane.press("a", ..."Pay 📅 2027-02-30", "enter");
    expect(pane.screen()).toMatch(/> Pay 📅 2027-02-30\n.*not a real date/s);
    await pane.press("ctrl+u", ..."Pay 🆔 a", "enter");
    expect(pane.screen()).toContain("An id cannot be typed here.");
    await pane.press("escape", "d");
    expect(pane.screen()).toContain('Delete "One" and its 2 subtasks?');
    await pane.press("escape");
    expect(pi.read()).toBe(text);
  });

  test("a dependency typed in a rename joins those that the task has", async () => {
    const { pi, pane } = await openPane("- [ ] One ⛔ a\n- [ ] Two 🆔 a\n- [ ] Three 🆔 b\n");
    await pane.press("e", ..." ⛔ b", "enter");
    expect((await pi.call("task_list")).details.tasks[0]).toMatchObject({
      description: "One",
      depends_on: ["a", "b"],
    });
  });

  test("the reader shows boxes, and leaves code as it is", async () => {
    const spec = "- [x] a\n  1. [ ] b\n\n> * [X] c\n\n```\n- [x] d\n```\n";
    const pi = await startProject("- [ ] One (ID: `Aa0001`)\n");
    await pi.ok("task_edit", { task_id: "Aa0001", spec: true });
    writeFileSync(join(pi.cwd, "task-Aa0001.md"), spec);
    const pane = await pi.pane("/tasks");
    await pane.press("enter");
    const top = pane.screen();
    await pane.press("end");
    for (const item of [/- \[x\]\sa/, /1\. \[ \]\sb/, /\[X\]\sc/, /- \[x\]\sd/])
      expect(top + pane.screen()).toMatch(item);
  });

  test("the first task makes the file", async () => {
    const pi = await startProject();
    const pane = await pi.pane("/tasks");
    await pane.press("space", "d", "a", ..."One", "enter");
    expect(pi.bare()).toBe("# TODO\n\n- [ ] One\n");
  });

  test("the agent's undo leaves the person's change, and the person's asks before taking the agent's", async () => {
    const pi = await startProject(PLAN);
    await pi.ok("task_edit", { task_id: await pi.idOf("Three"), status: ">" });
    await pi.ok("task_edit", { task_id: await pi.idOf("Four"), status: ">" });
    const first = await pi.pane("/tasks");
    await first.press("home", "space", "escape");
    await first.closed;
    await pi.ok("task_undo");
    expect(pi.read()).toBe(PLAN.replace("[x] Zero", "[ ] Zero").replace("[ ] Three", "[>] Three"));
    const second = await pi.pane("/tasks");
    await second.press("u", "u");
    expect(second.screen()).toMatch(/was made by an agent, session \w+, who started "Three"\. Undo it\?/);
    await second.press("enter");
    expect(pi.read()).toBe(PLAN);
  });

  test("reads the notes and the spec, and fills the editor", async () => {
    const files = { "task-Aa0001.md": "The **whole** story." };
    const { pi, pane } = await openPane("- [ ] One 📎 [spec](task-Aa0001.md) (ID: `Aa0001`)\n  - a note\n", {
      files,
    });
    await pane.press("enter");
    expect(pane.screen()).toMatch(/Notes\s+a note\s+Spec\s+The whole story\./);
    await pane.press("w");
    await pane.closed;
    expect(pi.seen.editor).toBe("Work on task Aa0001 in TODO.md: One");
  });

  test("follows the file, names its problems, and survives one that cannot be read", async () => {
    const { pi, pane } = await openPane();
    pi.write(Buffer.from("- [ ] Café", "latin1"));
    await pane.shows("UTF-8");
    pi.write("- [ ] Mended\n\n-[ ] Near miss\n");
    await pane.shows(/1 problem \(p\)\n.*Mended/);
    await pane.press("p");
    expect(pane.screen()).toContain("Line 3");
  });

  test("prints the tree in print mode", async () => {
    const { ask } = piCommand({ cwd: tempFolder({ "TODO.md": PLAN }) });
    const { code, stdout, stderr } = await ask(["-p", "/tasks"]);
    expect(code).toBe(0);
    expect(stdout + stderr).toMatch(
      /^TODO.md: 5 tasks.*\n# Now\n\[x\] \w+ Zero\n\[ \] \w+ One \(0\/1\)\n {2}\[ \]/,
    );
  });
});

describe("while someone else changes the file", () => {
  const NOTES = "- [ ] One\n  - first\n  - second\n  - third\n";
  const twins = (...numbers) => numbers.map((number) => `- [ ] Review\n  - PR ${number}\n`).join("");

  test("a note is changed where it is now", async () => {
    const { pi, pane } = await openPane(NOTES);
    await pane.press("N", "down", "enter");
    pi.write(NOTES.replace("  - first\n", ""));
    await pane.press(..." try", "enter");
    expect(pi.read()).toBe("- [ ] One\n  - second try\n  - third\n");
  });

  test.each([
    ["a note that has gone", NOTES, ["N", "enter", "!"], NOTES.replace("first", "other")],
    ["a delete of a task that has a new subtask", "- [ ] One\n", ["d"], "- [ ] One\n  - [ ] New\n"],
    ["a delete of a twin that has changed places", twins(1, 2), ["d"], twins(2, 1)],
    ["a status for such a twin", twins(1, 2), ["s", "down"], twins(2, 1)],
  ])("%s is refused", async (_name, text, keys, changed) => {
    const { pi, pane } = await openPane(text);
    await pane.press(...keys);
    pi.write(changed);
    await pane.press("enter");
    expect(pane.screen()).toContain("Someone has just changed");
    expect(pi.read()).toBe(changed);
  });

  test("a rename asks before it replaces another's", async () => {
    const { pi, pane } = await openPane("- [ ] One 🆔 a\n");
    await pane.press("e", "!");
    pi.write("- [ ] One, with care 🆔 a\n");
    await pane.press("enter");
    expect(pane.screen()).toContain('renamed it to "One, with care"');
    expect(pi.read()).toContain("with care");
    await pane.press("enter");
    expect(pi.read()).toContain("[ ] One! ");
  });

  test("the cursor follows a reworded task, and the next key is not taken for the wrong one", async () => {
    const { pi, pane } = await openPane("- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n");
    await pane.press("down");
    const changed = "- [ ] New\n- [ ] Alpha\n- [ ] Beta, but better\n- [ ] Gamma\n";
    pi.write(changed);
    await pane.shows(/› +\[ \] Beta, but better.*Someone has just changed/s);
    await pane.press("space");
    expect(pi.read()).toBe(changed);
    await pane.press("space");
    expect(pi.read()).toBe(changed.replace("[ ] Beta", "[x] Beta"));
  });
});

describe("a card on its way through Done", () => {
  test.each([
    ["🏁 delete", "deletes it"],
    ["🔁 every day", "adds its next instance"],
  ])("with %s is asked about", async (field, effect) => {
    const text = `- [>] One ${field}\n- [>] Two\n`;
    const { pi, pane } = await openPane(text);
    await pane.press("v", "L", "L");
    expect(pane.screen()).toContain(`Completing "One" ${effect}.`);
    expect(pi.read()).toBe(text);
  });

  test("stays under the cursor while finished tasks are hidden", async () => {
    const { pi, pane } = await openPane("- [>] One\n- [>] Two\n");
    await pane.press("v", "f", "L", "L");
    expect(pi.read()).toBe("- [!] One\n- [>] Two\n");
  });
});

describeTmux("in the real terminal", () => {
  test("the tools, the footer, the widget and the pane work together, also after /new and /reload", async () => {
    const tui = await startTui({ files: { "TODO.md": PLAN } });
    const path = join(tui.cwd, "TODO.md");
    await tui.shows("TODO.md 1/5");
    tui.submit('call task_add {"description":"Five"}');
    await tui.shows(/task_add description: Five\s+Added \w+ "Five"/);
    tui.press("C-o");
    await tui.shows("+- [ ] Five");

    tui.submit("/tasks");
    await tui.shows("› ▾ [ ] One");
    tui.press("Down", "Space", "Down", "Tab", "K", "e");
    tui.type(" 漢字");
    tui.press("Enter", "s", "Down", "Enter", "w");
    await tui.shows(/Work on task \w+ in TODO.md: Three 漢字/);
    expect(readFileSync(path, "utf8")).toContain("- [ ] One\n  - [>] Three 漢字\n  - [x] Two\n");
    await tui.shows(/\[>\] Three 漢字.*TODO.md 2\/6/s);
    tui.press("C-u");

    for (const [command, sign, tasks] of [
      ["/new", /new session/i, 7],
      ["/reload", /reloaded/i, 8],
    ]) {
      tui.submit(command);
      await tui.shows(sign);
      writeFileSync(path, "- [x] Done\n".repeat(tasks));
      await tui.shows(`TODO.md ${tasks}/${tasks}`);
    }
    await tui.hides("[>]");
  });

  test("wide text and escape sequences leave Pi running at any width", async () => {
    const text = `\x1b]2;stolen\x07 ${"漢字\t👩‍👩‍👧 🖊️ é".repeat(30)}`;
    const tui = await startTui({ files: { "TODO.md": `- [>] ${text}\n  - [>] ${text}\n` } });
    tui.submit("call task_list {}");
    await tui.shows(/\[>\] \w{6} /);
    tui.submit("/tasks");
    await tui.shows("› ▾ [>]");
    for (const width of [20, 21, 57, 200]) {
      tui.resize(width);
      await tui.shows(new RegExp(`^─{${width}}\n TODO.md`, "m"));
    }
    expect(tui.isRunning()).toBe(true);
    expect(tui.ask("#{pane_title}")).not.toContain("stolen");
  });
});
