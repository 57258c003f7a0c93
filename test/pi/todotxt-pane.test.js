// `/todo.txt`: driven key by key in a real session, and then in the real terminal interface.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { piCommand } from "../support/pi-cli.js";
import { eventually, visibleWidth } from "../support/pi-session.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";
import { startList, today } from "../todotxt/session.js";

const LIST = "x 2026-01-01 paid\nplain\n\n# Later\n(B) report +work @desk due:2027-01-01\n(A) call\n";

async function open(text = LIST) {
  const pi = await startList(text);
  return [pi, await pi.pane("/todo.txt")];
}

test("slides up, and takes a key before it has arrived", async () => {
  const [, pane] = await open();
  expect(pane.screen()).not.toContain("esc close");
  await pane.press("down");
  expect(pane.screen()).toMatch(/› +\(B\) report.*esc close/s);
});

test("undoes and redoes", async () => {
  const [pi, pane] = await open();
  await pane.press("x", "u");
  await pane.shows('Took back: completed "call".');
  expect(pi.read()).toBe(LIST);
  await pane.press("r");
  expect(pi.read()).toContain(`x ${today} call`);
});

test("lies over the bottom, fully sorted and coloured, and follows the file without writing", async () => {
  const [pi, pane] = await open();
  expect(pane.options).toMatchObject({
    overlay: true,
    overlayOptions: { anchor: "bottom-center", width: "100%" },
  });
  await pane.shows(/esc close/);
  expect(pane.screen()).toMatch(
    /3 open, 1 done\n› +\(A\) call\n +\(B\) report.*\n +plain\n +x 2026-01-01 paid\n/,
  );
  const colours = {
    accent: "+work",
    mdLink: "@desk",
    muted: "due:2027-01-01",
    warning: pi.theme.bold("(B)"),
  };
  for (const [colour, text] of Object.entries(colours))
    expect(pane.lines()[3]).toContain(pi.theme.fg(colour, text));
  expect(pi.read()).toBe(LIST);
  appendFileSync(pi.path, "from outside\n");
  await pane.shows(/from outside/);
  rmSync(pi.path);
  await pane.shows(/No tasks/);
});

test("a and e take whole lines, and refuse what the tool refuses", async () => {
  const [pi, pane] = await open("one\n");
  await pane.press("a", "enter");
  expect(pane.screen()).toMatch(/is empty/);
  await pane.type("(b) call +home");
  await pane.press("enter", "a", ..."x marks", "enter");
  expect(pi.read()).toBe(`(B) ${today} call +home\none\n${today} x marks\n`);
  await pane.press("up", "e", "ctrl+u", "enter");
  expect(pane.screen()).toMatch(/is empty/);
  await pane.press(..."(A) uno", "enter");
  expect(pane.screen()).toMatch(/› +\(A\) uno/);
  await pane.press("x");
  expect(pi.read()).toBe(`(B) ${today} call +home\n${today} x marks\nx ${today} uno pri:A\n`);
});

test("e does not silently replace a line that changed under the prompt", async () => {
  const [pi, pane] = await open("one\n");
  await pane.press("e", "!");
  pi.write("(A) one\n");
  await pane.press("enter");
  expect([pane.screen(), pi.read()]).toEqual([
    expect.stringMatching(/has changed to "\(A\) one"/),
    "(A) one\n",
  ]);
  await pane.press("enter");
  expect(pi.read()).toBe("one!\n");
});

test("Enter twice asks the agent to implement the selection, else the task under the cursor", async () => {
  const [pi, pane] = await open();
  await pane.press("enter");
  expect(pane.screen()).toMatch(/Implement "call"\?/);
  await pane.press("escape", "down", "space", "down", "space", "enter");
  expect(pane.screen()).toMatch(/✓ \(B\) report.*\n.*✓ plain[\s\S]*Implement 2 selected tasks\?/);
  expect(pi.seen.requests).toEqual([]);
  await pane.press("enter");
  await pane.closed;
  await eventually(() => expect(pi.seen.requests).toHaveLength(1));
  const sent = pi.seen.requests[0].messages.find(({ text }) => text.startsWith("Implement"));
  expect(sent.text).toMatch(/\n\n- \w{6} \(B\) report \+work @desk due:2027-01-01\n- \w{6} plain$/);
});

test("Ctrl+D deletes after a confirmation", async () => {
  const [pi, pane] = await open();
  await pane.press("ctrl+d", "escape");
  expect(pi.read()).toBe(LIST);
  await pane.press("ctrl+d", "enter", "space", "down", "space", "ctrl+d", "enter");
  expect(pi.read()).toBe("x 2026-01-01 paid\n\n# Later\n");
  expect(pane.screen()).not.toMatch(/selected/);
});

test("c spares tasks that were completed, added or reopened after the prompt", async () => {
  const [pi, pane] = await open("open\nx 2026-01-01 old\nx 2026-01-01 back\n");
  await pane.press("c");
  expect(pane.screen()).toMatch(/Delete 2 completed tasks\?/);
  pi.write("back\nx 2026-01-02 open\nx 2026-01-01 old\nx 2026-01-02 added\n");
  await pane.shows(/added/);
  await pane.press("enter");
  expect(pi.read()).toBe("back\nx 2026-01-02 open\nx 2026-01-02 added\n");
});

test("what the person adds stays on every branch", async () => {
  const pi = await startList("");
  await pi.prompt();
  const root = pi.mark();
  await pi.create("the agent's");
  const pane = await pi.pane("/todo.txt");
  await pane.press("a", ..."mine", "enter", "escape");
  await pane.closed;
  await pi.navigateTo(root);
  expect(pi.read()).toBe(`${today} mine\n`);
});

test("no line is too wide, and no escape sequence gets through", async () => {
  const [, pane] = await open(
    `(A) ${"漢字😀\t+タグ ".repeat(80)}\nevil \x1b[2J\x1b]0;title\x07 +a\x1b[31m\n`,
  );
  for (const keys of [[], ["enter"], ["escape", "e"], ["escape", "down", "e"]]) {
    await pane.press(...keys);
    for (let width = 20; width <= 200; width += 9) {
      for (const line of pane.lines(width)) expect(visibleWidth(line)).toBeLessThanOrEqual(width);
    }
    for (const sequence of ["\x1b[2J", "\x1b]0"]) expect(pane.lines().join("")).not.toContain(sequence);
  }
});

test("with no terminal it prints the list", async () => {
  const { stdout, stderr } = await piCommand({ cwd: tempFolder({ "todo.txt": LIST }) }).ask([
    "-p",
    "/todo.txt",
  ]);
  expect(stdout + stderr).toMatch(
    /todo.txt: 3 open, 1 done.\n\w{6} \(A\) call\n.*\n\w{6} plain\n\w{6} x 2026-01-01 paid/,
  );
});

describeTmux("in the real terminal interface", () => {
  test("every key does its work", async () => {
    const tui = await startTui({ files: { "todo.txt": LIST } });
    const path = join(tui.cwd, "todo.txt");
    const step = async (keys, shown) => {
      tui.press(...keys);
      await tui.shows(shown);
    };
    expect(tui.screen()).not.toMatch(/report/);
    tui.submit("/todo.txt");
    await tui.shows(/› +\(A\) call/);
    await step(["a", "(c) 買い物 +home", "Enter"], /› +\(C\) \S+ 買い物 \+home/);
    await step(["e", " soon", "Enter"], /› .*\+home soon/);
    await step(["Down", "C-d"], /Delete "plain"\?/);
    await step(["Enter", "c"], /Delete 1 completed task\?/);
    await step(["Enter"], /3 open, 0 done/);
    expect(readFileSync(path, "utf8")).toBe(
      `\n# Later\n(A) call\n(B) report +work @desk due:2027-01-01\n(C) ${today} 買い物 +home soon\n`,
    );
    appendFileSync(path, "from outside\n");
    await tui.shows(/from outside/);
    tui.resize(30);
    await step(["Home", "Space"], /✓ \(A\) call/);
    tui.resize(100);
    await step(["Enter"], /Implement "call"\?/);
    await step(["Enter"], /Implement this task from todo.txt/);
    await tui.hides(/space select/);
    expect(tui.isRunning()).toBe(true);
  });

  test("a collision on the way to another branch is told, and stays on screen", async () => {
    const tui = await startTui({ files: { "todo.txt": "" } });
    const path = join(tui.cwd, "todo.txt");
    tui.submit("hello");
    await tui.shows(/^ ok$/m);
    tui.submit('call todo {"action":"create","text":"ours"}');
    await tui.shows(/Created \w{6} \S+ ours/);
    writeFileSync(path, `${today} ours, by hand\n`);
    tui.submit("/tree");
    await tui.shows(/Session Tree/);
    tui.press("Up", "Up", "Enter");
    await tui.shows(/No summary/);
    tui.press("Enter");
    await tui.shows(/Navigated[\s\S]*collides/);
    expect(readFileSync(path, "utf8")).toBe(`${today} ours, by hand\n`);
  });
});
