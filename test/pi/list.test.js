import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startPi, visibleWidth } from "../support/pi-session.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";

const packages = [join(import.meta.dirname, "sample-formats.ts")];
const WORDS = "# Fruit\napple\nbanana\n# Trees\nash";
const start = (text = WORDS, options = {}) =>
  startPi({ packages, files: { "first.txt": text, "second.txt": text }, ...options });

test("with no terminal the text is printed", async () => {
  const rpc = await start();
  await rpc.prompt("/first");
  expect(rpc.seen.notifications).toEqual([{ message: WORDS, level: "info" }]);
  const print = await start(WORDS, { ui: false });
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await print.prompt("/first");
  expect(log.mock.calls).toEqual([[WORDS]]);
  log.mockRestore();
});

test("the cursor skips headings, and stays on its row when the file changes", async () => {
  const pi = await start();
  const pane = await pi.pane("/first");
  expect(pane.screen()).toContain("› apple");
  await pane.press("down", "down", "down");
  expect(pane.screen()).toContain("› ash");
  writeFileSync(join(pi.cwd, "first.txt"), "ash\nbirch\ncedar");
  await pane.shows("› ash\n  birch");
});

test("a long list scrolls", async () => {
  const pane = await (await start(Array.from({ length: 500 }, (_, n) => `w${n}`).join("\n"))).pane("/first");
  await pane.press("end");
  expect(pane.screen()).toMatch(/500\/500.*› w499/s);
  expect(pane.lines()).toHaveLength(28);
});

test.each([
  ["/first", []],
  ["/second", ["/"]],
])("%s searches, and Escape clears the search before it closes", async (command, opening) => {
  const pane = await (await start()).pane(command);
  await pane.press(...opening, "a", "n");
  expect(pane.screen()).toMatch(/> an\n› banana\n [^\n]*esc clear/);
  await pane.press("z");
  expect(pane.screen()).toContain("Nothing matches.");
  await pane.press("escape");
  expect(pane.screen()).toContain("apple");
  await pane.press("escape");
  await pane.closed;
});

test("a prompt keeps refused text, and keys typed ahead wait their turn", async () => {
  const pi = await start();
  const pane = await pi.pane("/second");
  await pane.press("A", "ctrl+u", "enter");
  expect(pane.screen()).toMatch(/New word\n>\n The word is empty/);
  await pane.press(..."oak", "enter", "\x1b[97;2u", ..."er", "enter", "up", "ctrl+d", "enter");
  expect(readFileSync(join(pi.cwd, "second.txt"), "utf8")).toBe(`${WORDS}\nnewer`);
});

test("a confirmation can be declined", async () => {
  const pane = await (await start()).pane("/second");
  await pane.press("ctrl+d");
  expect(pane.screen()).toContain("Delete apple?");
  await pane.press("n", "ctrl+d", "escape");
  expect(pane.screen()).toMatch(/› apple(?!.*Delete)/s);
});

test("a menu leads to the reader and to the editor, whose draft stays", async () => {
  const pi = await start();
  pi.seen.editor = "A draft";
  const pane = await pi.pane("/first");
  await pane.press("enter", "enter");
  expect(pane.screen()).toMatch(/About\n\n apple/);
  await pane.press("escape", "enter", "down", "enter");
  await pane.closed;
  expect(pi.seen.editor).toBe("A draft\nUse apple");
});

test("no view is too wide or lets an escape sequence through", async () => {
  const escapes = "\x1b]0;title\x07\x1b[2J\x9b2J &#27;[2J &#x1b;]0;t&#7; [a](http://a/&#27;[2J)";
  const pane = await (await start(`${escapes} ${"漢字\t👩‍👩‍👧 🖊️ é".repeat(30)}`)).pane("/second");
  for (const keys of [[], ["enter"], ["enter"], ["escape", "ctrl+d"], ["escape", "A", "漢".repeat(150)]]) {
    await pane.press(...keys);
    for (let width = 20; width <= 200; width++) {
      const lines = pane.lines(width);
      expect(Math.max(...lines.map(visibleWidth))).toBeLessThanOrEqual(width);
      for (const sequence of ["\x1b]0", "\x1b[2J", "\x9b", "\t"])
        expect(lines.join("")).not.toContain(sequence);
    }
  }
});

describeTmux("in the real terminal", () => {
  test("an overlay lies at the bottom and takes the keys", async () => {
    const tui = await startTui({ packages, files: { "second.txt": WORDS } });
    tui.submit("/second");
    await tui.shows(/› apple.*esc close\n─{100}\n*$/s);
    tui.press("Down", "Enter", "Down", "Enter");
    await tui.shows("Use banana");
  });
});
