// `openBoard` on real folders: claims, the archive, collection and undo.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applySplices } from "../../src/text/splice.ts";
import { openBoard, undo } from "../../src/workspace/index.ts";
import { tempFolder } from "../support/folder.js";
import { backdate, DAY, ID, lockByHand, tempBoard, todoText } from "./support.js";

const refused = (promise, code, message = /./) =>
  expect(promise).rejects.toMatchObject({ name: "TaskError", code, message: expect.stringMatching(message) });

test("the first todo creates the folder, in the bytes that other programs write", async () => {
  const folder = join(tempFolder(), ".pi/todos");
  const board = openBoard(folder);
  expect(await board.list()).toEqual([]);
  expect(await board.collect()).toEqual({ archived: [], warnings: [] });
  await refused(board.update(ID, { status: "done" }), "not-found");
  await refused(board.create({ title: " " }), "invalid-text");
  await board.create({ title: "Dry" }, { dryRun: true });
  expect(existsSync(join(folder, ".."))).toBe(false);

  const { todo, path } = await board.create({ title: "Water", tags: ["x"], body: "\n\nNotes \n" });
  expect(todo.createdAt).toMatch(/^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/);
  expect(readFileSync(path, "utf8")).toBe(
    todoText({ id: todo.id, tags: ["x"], created_at: todo.createdAt, body: "Notes" }),
  );
  expect(readdirSync(folder)).toEqual([`${todo.id}.md`]);
  await undo(folder);
  expect(readdirSync(folder)).toEqual([]);
});

test("a list is in order, is always fresh, and no bad file hides the others", async () => {
  const { board, folder, path } = tempBoard(todoText(), {
    "00000001.md": todoText({ status: "done", assigned_to_session: "a" }),
    "00000002.md": todoText({ created_at: "2026-02-01T00:00:00.000Z" }),
    "00000003.md": Buffer.from(todoText({ title: "é" }), "latin1"),
    "00000004.md/inner": "",
    "ffffffff.md": todoText({ assigned_to_session: "a", created_at: "2027-01-01T00:00:00.000Z" }),
    "README.md": "# Notes",
    "._9e247ca1.md": "",
    "archive/00000005.md": todoText(),
  });
  expect((await board.list()).map(({ id, problem }) => problem ?? id)).toEqual([
    "ffffffff",
    ID,
    "00000002",
    "The file is not UTF-8 text. Save it as UTF-8 and try again.",
    expect.stringContaining("is a folder"),
    expect.stringContaining("Its name is not"),
    "00000001",
  ]);
  writeFileSync(path, todoText({ title: "Wafer" }));
  expect((await board.list())[1].title).toBe("Wafer");
  await refused(openBoard(join(folder, "README.md")).list(), "unreadable", /is not a folder/);
});

test.each([
  [{ title: "a\nb" }, "invalid-text"],
  [{ status: "" }, "invalid-text"],
  [{ tags: ["\x1b[2J"] }, "invalid-text"],
  [{ tags: "a" }, "invalid-argument"],
  [{ body: 1 }, "invalid-text"],
  [{ state: "done" }, "invalid-argument"],
])("%j is refused whole", async (fields, code) => {
  const { board, folder, read } = tempBoard();
  await refused(board.update(ID, { title: "New", ...fields }), code);
  expect(read()).toBe(todoText());
  expect(readdirSync(folder)).toEqual([`${ID}.md`]);
});

test("a dry run gives the change, and needs no lock", async () => {
  const { board, folder, path, read } = tempBoard();
  lockByHand(folder, ID);
  const { before, splices, todo } = await board.update(ID, { status: "done" }, { dryRun: true });
  expect(applySplices(before, splices)).toBe(todoText({ status: "done" }));
  expect(todo.closed).toBe(true);
  const movedTo = join(folder, `archive/${ID}.md`);
  expect(await board.delete(ID, { dryRun: true })).toMatchObject({ path, before, movedTo });
  expect(read()).toBe(before);
  expect(existsSync(join(folder, "archive"))).toBe(false);
});

describe("claims", () => {
  test.each(["claim", "release", "delete"])("%s of another session's todo needs force", async (action) => {
    const text = todoText({ assigned_to_session: "other" });
    const { board, read } = tempBoard(text);
    await refused(board[action](ID), "claimed", /session other.*force/);
    expect(read()).toBe(text);
    await board[action](ID, { force: true });
    const holders = (await board.list()).map((todo) => todo.assignedTo);
    expect(holders).toEqual({ claim: ["me"], release: [undefined], delete: [] }[action]);
  });

  test("a closed todo cannot be claimed, and nor can any without a session", async () => {
    await refused(tempBoard(todoText({ status: "cancelled" })).board.claim(ID, { force: true }), "closed");
    await refused(openBoard(tempBoard().folder).claim(ID), "invalid-argument");
  });

  test("what is so already is not written", async () => {
    const { board } = tempBoard(todoText({ body: "Notes" }));
    const changes = [
      await board.release(ID),
      await board.append(ID, " \n"),
      await board.update(ID, { title: "Water", tags: [], body: "Notes\r\n\r\n" }),
    ];
    await board.claim(ID);
    changes.push(await board.claim(ID));
    expect(changes.map(({ splices }) => splices)).toEqual([[], [], [], []]);
  });
});

describe("the archive", () => {
  test("takes a deleted todo, where get finds it and undo fetches it", async () => {
    const { board, folder, read } = tempBoard();
    const { movedTo } = await board.delete(`#${ID}`);
    expect(await board.list()).toEqual([]);
    expect(await board.get(ID)).toMatchObject({ archived: true, path: movedTo, todo: { title: "Water" } });
    await refused(board.claim(ID), "not-found", /archived.*move/);
    await undo(folder);
    expect(read()).toBe(todoText());
    expect((await board.get(ID)).archived).toBe(false);
  });

  test("keeps each copy of one id", async () => {
    const { board, folder } = tempBoard(todoText(), { [`archive/${ID}.md`]: todoText({ title: "Earlier" }) });
    await board.delete(ID);
    expect(readdirSync(join(folder, "archive"))).toEqual([`${ID}.2.md`, `${ID}.md`]);
    expect((await board.get(ID)).todo.title).toBe("Water");
  });
});

describe("collection", () => {
  /** Gives the ids that were collected. All were created long ago; the id says how many days ago each changed. */
  async function collect(settings, prepare = () => {}) {
    const closed = todoText({ status: "completed" });
    const files = { "00000000.md": closed, "00000003.md": closed, "00000008.md": closed };
    const { board, folder } = tempBoard(todoText(), { ...files, "00000009.md": `---\n${closed}` });
    for (const name of readdirSync(folder)) backdate(join(folder, name), (Number(name[7]) + 0.01) * DAY);
    backdate(join(folder, `${ID}.md`), 400 * DAY);
    if (settings !== undefined) writeFileSync(join(folder, "settings.json"), settings);
    prepare(folder);
    const { archived, warnings } = await board.collect();
    for (const { id } of archived)
      expect(readFileSync(join(folder, `archive/${id}.md`), "utf8")).toBe(closed);
    expect(await board.list()).toHaveLength(5 - archived.length);
    return { days: archived.map(({ id }) => Number(id)), warnings, board };
  }

  test.each([
    [undefined, [8]],
    ['\uFEFF{ "gcDays": 3.9 }\r\n', [3, 8]],
    ['{ "gcDays": -1 }', [0, 3, 8]],
    ['{ "gc": false, "gcDays": 0 }', []],
  ])("by %j counts from the last change", async (settings, days) => {
    expect(await collect(settings)).toMatchObject({ days, warnings: [] });
  });

  test.each([
    ["", undefined],
    ['{ "gc": false, }', undefined],
    ['{ "gc": "false" }', undefined],
    ['{ "gcDays": "30" }', undefined],
    ["null", undefined],
    [Buffer.from('\uFEFF{ "gc": false }', "utf16le"), undefined],
    [undefined, (folder) => mkdirSync(join(folder, "settings.json"))],
    [undefined, (folder) => symlinkSync("gone.json", join(folder, "settings.json"))],
  ])("takes nothing if the settings are unreadable (%#)", async (settings, prepare) => {
    const warnings = [expect.stringMatching(/^No todos were collected\..*settings\.json/)];
    expect(await collect(settings, prepare)).toMatchObject({ days: [], warnings });
  });

  test("passes over a locked todo", async () => {
    const { days, warnings } = await collect('{ "gcDays": 1 }', (folder) => lockByHand(folder, "00000003"));
    expect([days, warnings]).toEqual([[8], []]);
  });

  test("is no session's change, and can be undone", async () => {
    const { board } = await collect();
    await refused(board.undo(), "nothing-to-undo");
    await undo(board.folder);
    expect(await board.list()).toHaveLength(5);
  });
});
