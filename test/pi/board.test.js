// The board's tool and `/todos` in real sessions.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backdate, DAY, ID, lockByHand, MINUTE, todoText } from "../board/support.js";
import { tempFolder } from "../support/folder.js";
import { piCommand } from "../support/pi-cli.js";
import { eventually, startPi, visibleWidth } from "../support/pi-session.js";
import { startTui } from "../support/pi-tmux.js";
import { describeTmux } from "../support/tmux.js";

const BOARD = {
  [`.pi/todos/${ID}.md`]: todoText({ tags: ["garden"], body: "- [x] Roses\n- [ ] Beans" }),
  ".pi/todos/00000001.md": todoText({ title: "Paint the fence", assigned_to_session: "other" }),
  ".pi/todos/00000002.md": todoText({ title: "Mow", status: "done" }),
};
const WATER = BOARD[`.pi/todos/${ID}.md`];
const CTRL_SHIFT_W = "\x1b[119;6u";
const CTRL_SHIFT_R = "\x1b[114;6u";
const CTRL_Z = "\x1a";

async function startBoard(options = {}) {
  const pi = await startPi({ files: BOARD, preloaded: true, ...options });
  const folder = join(pi.cwd, ".pi/todos");
  const outcome = (isError) => async (args) => {
    const result = await pi.call("todo", args);
    expect(result.isError, result.text).toBe(isError);
    return isError ? result.text : result;
  };
  const read = (id = ID) => readFileSync(join(folder, `${id}.md`), "utf8");
  const id = pi.session.sessionManager.getSessionId();
  return Object.assign(pi, { id, folder, read, ok: outcome(false), fails: outcome(true) });
}

describe("the tool", () => {
  test("is off without a board; /todos turns it on, and only a todo creates the folder", async () => {
    const pi = await startBoard({ files: {} });
    expect(await pi.toolNames()).not.toContain("todo");
    await pi.prompt("/todos");
    expect(pi.seen.notifications.at(-1).message).toBe("No todos.");
    expect((await pi.ok({ action: "list" })).text).toBe("Board: no todos.");
    expect(readdirSync(pi.cwd)).toEqual([]);
    await pi.ok({ action: "create", title: "First" });
    expect(readdirSync(pi.folder)).toHaveLength(1);
  });

  test("is on, and works, where PI_TODO_PATH says", async () => {
    const pi = await startBoard({ files: {}, env: { PI_TODO_PATH: " shared/board " } });
    const { details } = await pi.ok({ action: "create", title: "First" });
    expect(readdirSync(join(pi.cwd, "shared/board"))).toEqual([`${details.todo.id}.md`]);
  });

  test("is todo_board beside another extension's todo", async () => {
    const other = `export default (pi) => pi.registerTool({ name: "todo", label: "todo", description: "theirs",
      parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`;
    const packages = [
      join(import.meta.dirname, "../.."),
      join(tempFolder({ "other.ts": other }), "other.ts"),
    ];
    const pi = await startBoard({ packages });
    expect((await pi.call("todo_board", { action: "list" })).text).toContain("Water");
  });

  test("takes a todo through its life", async () => {
    const pi = await startBoard();
    const created = await pi.ok({ action: "create", title: "Dig", tags: "a, b", body: "Deep" });
    const { id, created_at } = created.details.todo;
    const label = `TODO-${id} "Dig"`;
    const record = { id, title: "Dig", tags: ["a", "b"], status: "open", created_at };
    expect(created.text).toBe(`Created ${label}.`);
    expect(created.details.todo).toEqual({ ...record, body: "Deep" });

    const steps = [
      [{ action: "claim", id: `TODO-${id}` }, /^Claimed .*claimed by this session.*\n\nDeep$/s, pi.id],
      [{ action: "append", id: `#${id}`, body: "Wide" }, `Appended to ${label}.`, pi.id],
      [{ action: "get", id }, /Tags: a, b\n.*\n\nDeep\n\nWide$/s, pi.id],
      [{ action: "release", id }, `Released ${label}.`],
      [{ action: "release", id }, `Nothing changed: ${label} is not claimed.`],
      [{ action: "claim", id }, /^Claimed/, pi.id],
      [
        { action: "update", id, status: "closed" },
        `Updated ${label}. Its status is closed. Its claim is released.`,
      ],
      [{ action: "delete", id }, /^Deleted .*archive/],
      [{ action: "get", id }, `${label} is in the archive.`],
    ];
    for (const [args, says, holder] of steps) {
      const { text, details } = await pi.ok(args);
      expect(text).toMatch(says);
      expect(details).toMatchObject({ action: args.action, todo: { id, title: "Dig" } });
      expect(details.todo.assigned_to_session).toBe(holder);
    }
  });

  test("lists compact lines, and filters", async () => {
    const pi = await startBoard();
    const { text, details } = await pi.ok({ action: "list" });
    expect(text.split("\n")).toEqual([
      "Board: 1 assigned, 1 open, 1 closed. list-all shows the closed ones.",
      "Assigned (1)",
      "  TODO-00000001 Paint the fence (session other)",
      "Open (1)",
      "  TODO-9e247ca1 Water 1/2 #garden",
    ]);
    expect(details).toMatchObject({ action: "list", currentSessionId: pi.id });
    expect(details.todos[1]).toEqual(JSON.parse(todoText({ tags: ["garden"] })));
    const titles = async (args) => (await pi.ok(args)).details.todos.map(({ title }) => title);
    expect(await titles({ action: "List_All" })).toEqual(["Paint the fence", "Water", "Mow"]);
    expect(await titles({ action: "list", status: "closed" })).toEqual(["Mow"]);
    expect(await titles({ action: "list", tags: ["Garden"] })).toEqual(["Water"]);
  });

  test("cuts a very long body, and says where the rest is", async () => {
    const pi = await startBoard({
      files: { [`.pi/todos/${ID}.md`]: todoText({ body: "word ".repeat(20_000) }) },
    });
    const { text } = await pi.ok({ action: "get", id: ID });
    expect(text.length).toBeLessThan(50_000);
    expect(text).toMatch(/The body goes on.*9e247ca1\.md for all of it\.$/);
  });

  test("throws its failures, and changes nothing", async () => {
    const pi = await startBoard();
    for (const [args, says] of [
      [{}, /action is required/],
      [{ action: "show" }, /not one of "list"/],
      [{ action: "get" }, /id is required/],
      [{ action: "create", title: null }, /title is required/],
      [{ action: "delete", id: "../x" }, /is not a todo id/],
      [{ action: "claim", id: "deadbeef" }, /TODO-deadbeef was not found/],
      [{ action: "claim", id: "00000002", force: true }, /is closed/],
      [{ action: "delete", id: "00000001", force: null }, /session other.*force/],
      [{ action: "append", id: ID, body: "x", status: "done" }, /append does not take status/],
      [{ action: "update", id: ID, title: "", body: "", tags: [] }, /nothing to change.*"null"/],
    ]) {
      expect(await pi.fails(args)).toMatch(says);
    }
    for (const [name, text] of Object.entries(BOARD))
      expect(readFileSync(join(pi.cwd, name), "utf8")).toBe(text);
  });

  test("padding clears nothing, and clearing works", async () => {
    const pi = await startBoard();
    await pi.ok({ action: "update", id: ID, status: "doing", title: null, body: "", tags: [], force: false });
    expect(pi.read()).toBe(WATER.replace('"open"', '"doing"'));
    await pi.ok({ action: "update", id: ID, status: "open", tags: [], body: "null" });
    expect(pi.read()).toBe(todoText());
  });

  test("parallel calls all land, in order", async () => {
    const pi = await startBoard({ preloaded: false });
    await pi.callAll([..."abc"].map((body) => ["todo", { action: "append", id: ID, body }]));
    expect(pi.read()).toBe(`${WATER}\na\n\nb\n\nc\n`);
  });

  test.each([
    ["no UI", false, /stale lock.*nobody to confirm/],
    ["a no", { confirm: async () => false }, /declined/],
    [
      "a yes",
      { confirm: async (title, text) => title === "Todo locked" && /other\.jsonl/.test(text) },
      /^Claimed/,
    ],
  ])("a stale lock, with %s", async (_name, ui, says) => {
    const pi = await startBoard({ ui });
    const lock = lockByHand(pi.folder, ID, 31 * MINUTE);
    const { text, isError } = await pi.call("todo", { action: "claim", id: ID });
    expect(text).toMatch(says);
    expect(existsSync(lock)).toBe(isError);
  });
});

test("a session's start collects, and says so", async () => {
  const cwd = tempFolder(BOARD);
  backdate(join(cwd, ".pi/todos/00000002.md"), 8 * DAY);
  const pi = await startBoard({ cwd });
  await eventually(() =>
    expect(pi.seen.notifications.map(({ message }) => message)).toEqual([
      `Moved 1 closed todo to ${join(pi.folder, "archive")}: TODO-00000002 "Mow".`,
    ]),
  );
  writeFileSync(join(pi.folder, "settings.json"), "{");
  await pi.newSession();
  await eventually(() =>
    expect(pi.seen.notifications.at(-1).message).toMatch(/No todos were collected.*not valid JSON/),
  );
});

test("this session's claims are restated after a compaction", async () => {
  const pi = await startBoard();
  expect(await pi.restatements()).toEqual([]);
  await pi.ok({ action: "claim", id: ID });
  await pi.compact();
  const [text] = await pi.restatements();
  expect(text).toContain('> Claimed: TODO-9e247ca1 "Water", checklist 1/2');
  expect(text).not.toContain("Paint");
});

describe("/todos", () => {
  async function openPane(command = "/todos", options = {}) {
    const pi = await startBoard(options);
    const pane = await pi.pane(command);
    async function choose(label) {
      await pane.press("enter");
      for (let step = 0; step < 9 && !pane.screen().includes(`› ${label}`); step++) await pane.press("down");
      await pane.press("enter");
    }
    return { pi, pane, choose };
  }

  test("wraps, and searches every field fuzzily", async () => {
    const { pane } = await openPane();
    expect(pane.screen()).toMatch(/Todos {2}1 assigned, 1 open, 1 closed/);
    await pane.press("up");
    expect(pane.screen()).toMatch(/› TODO-00000002/);
    for (const [search, titles] of [
      ["wtr grdn", ["Water"]],
      ["pnt other", ["Paint"]],
      ["done", ["Mow"]],
      ["#9e24", ["Water"]],
      ["water fence", []],
    ]) {
      await pane.type(search);
      expect(pane.screen().match(/(?<=TODO-\w{8} )\w+/g) ?? []).toEqual(titles);
      await pane.press("escape");
    }
  });

  test("closes, reopens, releases, deletes and undoes", async () => {
    const { pi, pane, choose } = await openPane("/todos fence");
    const before = pi.read("00000001");
    await pane.press("enter");
    expect(pane.screen().replace(/\n[ ›] /g, ",")).toContain(
      ",View,Work,Refine,Close,Release,Copy path,Copy text,Delete",
    );
    await pane.press("escape");
    await choose("Release");
    expect(pi.read("00000001")).toBe(todoText({ title: "Paint the fence" }));
    await choose("Close");
    expect(pi.read("00000001")).toContain('"closed"');
    await choose("Reopen");
    expect(pi.read("00000001")).toContain('"open"');
    await pane.press(CTRL_Z, CTRL_Z, CTRL_Z);
    expect(pi.read("00000001")).toBe(before);
    await choose("Delete");
    expect(pane.screen()).toMatch(/Delete TODO-00000001.*claimed by session other/);
    await pane.press("enter");
    expect(pi.read("archive/00000001")).toBe(before);
  });

  test("asks about a stale lock in the pane", async () => {
    const { pi, pane, choose } = await openPane("/todos water");
    lockByHand(pi.folder, ID, 31 * MINUTE);
    await choose("Close");
    expect(pane.screen()).toContain("has a stale lock");
    expect(pi.read()).toBe(WATER);
    await pane.press("y");
    expect(pi.read()).toBe(WATER.replace('"open"', '"closed"'));
  });

  test.each([
    [CTRL_SHIFT_W, /^work on todo TODO-9e247ca1 "Water"$/],
    [CTRL_SHIFT_R, /^refine todo TODO-9e247ca1 "Water".*ask me/],
  ])("%j fills the editor, and neither sends nor claims", async (key, text) => {
    const { pi, pane } = await openPane("/todos water");
    await pane.press(key);
    await pane.closed;
    expect(pi.seen.editor).toMatch(text);
    expect([pi.seen.requests, pi.read()]).toEqual([[], WATER]);
  });

  test("follows other sessions, and keeps any text inside the terminal", async () => {
    const { pi, pane } = await openPane();
    const text = "日本語\t🙂\x1b]0;owned\x07".repeat(30);
    writeFileSync(join(pi.folder, "00000003.md"), todoText({ title: text, tags: [text], status: text }));
    writeFileSync(join(pi.folder, "00000004.md"), "{");
    await pane.shows(/日本語.*Unreadable.*not valid JSON/s);
    for (let width = 20; width <= 200; width += 9) {
      expect(Math.max(...pane.lines(width).map(visibleWidth))).toBeLessThanOrEqual(width);
      expect(pane.lines(width).join("")).not.toContain("\x1b]0");
    }
  });

  test("prints groups where there is no terminal", async () => {
    const { stdout, stderr } = await piCommand({ cwd: tempFolder(BOARD) }).ask([
      "-p",
      "/todos",
      "/todos zzz",
    ]);
    expect(stdout + stderr).toMatch(
      /Assigned \(1\)\n.*fence.*\nOpen \(1\)\n.*\nClosed \(1\)\n.*Mow.*\nNothing matches/,
    );
  });
});

describeTmux("/todos in the real terminal", () => {
  test("views a todo in the overlay, which scrolls and follows the file, and works on it", async () => {
    const tui = await startTui({ files: BOARD });
    const lines = Array.from({ length: 80 }, (_, index) => `- 日本語 🙂\tline ${index}`);
    tui.submit("/todos water");
    await tui.shows(/› TODO-9e247ca1 Water 1\/2/);
    tui.press("Enter", "Enter");
    await tui.shows(/│.*Beans.*│/);
    writeFileSync(join(tui.cwd, `.pi/todos/${ID}.md`), todoText({ body: lines.join("\n") }));
    await tui.shows(/line 0\b/);
    tui.press("Right");
    await tui.shows(/line 30\b/);
    tui.resize(24);
    await tui.hides(/line 30\b.{20}/);
    tui.resize(100);
    tui.press("Escape");
    await tui.hides(/╭/);
    tui.press("Enter", "Enter");
    await tui.shows(/enter work/);
    tui.press("Enter");
    await tui.shows(/work on todo TODO-9e247ca1 "Water"/);
    await tui.hides(/type to search/);
    tui.type(" now");
    await tui.shows(/"Water" now/);
  });

  test("copies, and the tool asks about a stale lock", async () => {
    // Over SSH, Pi copies through the terminal, and tmux keeps that as a buffer.
    const tui = await startTui({ files: BOARD, env: { SSH_CONNECTION: "1" } });
    const folder = join(tui.cwd, ".pi/todos");
    const tmux = (...words) =>
      String(execFileSync("tmux", ["-S", tui.ask("#{socket_path}"), ...words], { stdio: "pipe" }));
    tmux("set", "-g", "set-clipboard", "on");
    tui.submit("/todos water");
    await tui.shows(/› TODO-9e247ca1/);
    for (const [ups, copied] of [
      [3, join(folder, `${ID}.md`)],
      [2, "# Water\n\n- [x] Roses\n- [ ] Beans"],
    ]) {
      tui.press("Enter", ...Array(ups).fill("Up"), "Enter");
      await eventually(() => expect(tmux("show-buffer")).toBe(copied));
      await tui.shows(/Copied the/);
    }
    tui.type(CTRL_SHIFT_W);
    await tui.shows(/work on todo/);
    tui.press("C-u");
    lockByHand(folder, ID, 31 * MINUTE);
    tui.submit(`call todo {"action":"claim","id":"${ID}"}`);
    await tui.shows(/Todo locked/);
    tui.press("Enter");
    await tui.shows(/Claimed TODO-9e247ca1/);
  });
});
