// One change to several files, and its undo, in one process.
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { transactTogether } from "../../src/store/together/transact.ts";
import { difference } from "../../src/text/splice.ts";
import { undo, update, updateAll } from "../../src/workspace/index.ts";
import { undoChange } from "../../src/workspace/undo.ts";
import { journalPath, refusal, workspace } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const START = { "a.md": "- [ ] One\n\nProse.\n", "b.md": "\uFEFF- [ ] Two\r\n", "c.md": "- [ ] Three" };
const TICKED = Object.fromEntries(
  Object.entries(START).map(([name, text]) => [name, text.replace("[ ]", "[x]")]),
);

function project(files = START) {
  const folder = tempFolder(files);
  const at = (name) => join(folder, name);
  const state = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true })
        .filter((name) => statSync(at(name)).isFile())
        .map((name) => [name, readFileSync(at(name), "utf8")]),
    );
  return { folder, at, state, paths: Object.keys(files).map(at) };
}

const replacing = (doc, from, to) => doc.splice(difference(from, to, doc.source.indexOf(from)));
const tickAll = (docs) => docs.map((doc) => replacing(doc, "[ ]", "[x]"));
const redo = (path) => undoChange(workspace, path, { redo: true });

describe("updateAll", () => {
  test("writes each file that gets a Change, and gives those with their paths", async () => {
    const { paths, state } = project();
    const { changes } = await updateAll(paths, (docs) => tickAll(docs).with(1, undefined));
    expect(changes.map(({ path }) => path)).toEqual([paths[0], paths[2]]);
    expect(state()).toEqual({ ...TICKED, "b.md": START["b.md"] });
  });

  test("writes nothing in a dry run", async () => {
    const { paths, state } = project();
    expect((await updateAll(paths, tickAll, { dryRun: true })).changes).toHaveLength(3);
    expect(state()).toEqual(START);
  });

  test.each([
    ["too few changes", (docs) => tickAll(docs).slice(1), "invalid-argument"],
    ["changes in another order", (docs) => tickAll(docs).reverse(), "stale-change"],
    ["something that is no Change", () => [1, 2, 3], "invalid-argument"],
  ])("refuses %s", async (_, edit, code) => {
    const { paths, state } = project();
    await expect(updateAll(paths, edit)).rejects.toMatchObject(refusal(code));
    expect(state()).toEqual(START);
  });

  test("refuses one file under two names", async () => {
    const { at } = project();
    symlinkSync("a.md", at("link.md"));
    const twice = updateAll([at("a.md"), at("link.md")], tickAll);
    await expect(twice).rejects.toMatchObject(refusal("invalid-argument", /named twice/));
  });

  test("refuses more than 10,000 files before it reads one", async () => {
    const paths = Array.from({ length: 10_001 }, (_, number) => `${number}.md`);
    await expect(updateAll(paths, tickAll)).rejects.toMatchObject(refusal("too-large", /10,000/));
  });

  test("leaves no file, folder or history behind if the last file is read-only", async () => {
    const { folder, at, paths, state } = project();
    chmodSync(at("c.md"), 0o444);
    const edit = ([fresh, ...docs]) => [fresh.add({ description: "New" }), ...tickAll(docs)];
    const attempt = updateAll([at("new/deep/d.md"), ...paths], edit);
    await expect(attempt).rejects.toMatchObject(refusal("unwritable", /c\.md is read-only/));
    expect([state(), readdirSync(folder).length]).toEqual([START, 3]);
    await expect(undo(folder)).rejects.toMatchObject(refusal("nothing-to-undo"));
  });

  test("plans again if an editor saves a file that it has only read", async () => {
    const { at, paths, state } = project();
    const seen = [];
    await updateAll(paths, (docs) => {
      if (seen.push(docs[0].source) === 1) writeFileSync(at("a.md"), "Saved\n");
      return tickAll(docs.slice(1)).toSpliced(0, 0, undefined);
    });
    expect([seen, state()]).toEqual([[START["a.md"], "Saved\n"], { ...TICKED, "a.md": "Saved\n" }]);
  });

  test("refuses to start a task that another holds, and then writes no other file", async () => {
    const { paths, state } = project();
    const start = (doc) => doc.edit(doc.tasks[0].id, { status: "in-progress" });
    await update(paths[2], start, { session: "ann" });
    const before = state();
    const attempt = updateAll(paths, (docs) => docs.map(start), { session: "bob" });
    await expect(attempt).rejects.toMatchObject(refusal("claimed", /ann/));
    expect(state()).toEqual(before);
  });
});

describe("the store", () => {
  const ticking = (paths, read) =>
    paths.map((path) => ({ path, splices: difference("[ ]", "[x]", read(path).indexOf("[ ]")) }));

  test("puts every file back if the last check fails, and keeps no trace of that attempt", async () => {
    const { folder, paths, state } = project();
    const seen = [];
    await transactTogether(workspace, (read) => {
      seen.push(state());
      return { files: ticking(paths, read), summary: "ticked", mayStand: () => seen.length > 1 };
    });
    expect([seen, state()]).toEqual([[START, START], TICKED]);
    await undo(folder);
    await expect(undo(folder)).rejects.toMatchObject(refusal("nothing-to-undo"));
  });

  test("keeps an editor's save that comes when other files are written already", async () => {
    const { at, paths, state } = project();
    const seen = [];
    const progress = (doing) =>
      doing === "Recording" && seen.length === 1 && writeFileSync(at("c.md"), "- [ ] Saved");
    await transactTogether({ ...workspace, progress }, (read) => {
      seen.push(state());
      return { files: ticking(paths, read), summary: "ticked" };
    });
    expect(seen[1]).toEqual({ ...START, "c.md": "- [ ] Saved" });
    expect(state()).toEqual({ ...TICKED, "c.md": "- [x] Saved" });
  });
});

describe("undo", () => {
  test.each(["a.md", "b.md", "c.md", "."])("from %s takes back all, and redo puts all back", async (name) => {
    const { at, paths, state } = project();
    await updateAll(paths, tickAll);
    const undone = await undo(at(name));
    expect([undone, ...undone.others].map(({ path }) => path).sort()).toEqual(paths);
    expect(state()).toEqual(START);
    await redo(at(name));
    expect(state()).toEqual(TICKED);
    await undo(at("b.md"));
    expect(state()).toEqual(START);
  });

  test("keeps later edits by hand, and counts a file that was reversed by hand", async () => {
    const { folder, at, paths, state } = project();
    await updateAll(paths, tickAll);
    writeFileSync(at("a.md"), `${TICKED["a.md"]}More.\n`);
    writeFileSync(at("b.md"), START["b.md"]);
    await undo(at("b.md"));
    expect(state()).toEqual({ ...START, "a.md": `${START["a.md"]}More.\n` });
    await expect(undo(folder)).rejects.toMatchObject(refusal("nothing-to-undo"));
  });

  test.each([
    ["its line was edited", (path) => writeFileSync(path, "- [x] Other words"), /c\.md: later edits overlap/],
    ["it is gone", (path) => rmSync(path), /c\.md: the file is gone/],
    ["its journal is gone", (path) => rmSync(journalPath(path)), /c\.md, whose journal no longer has it/],
  ])("changes no file if, of one, %s", async (_, spoil, message) => {
    const { at, paths, state } = project();
    await updateAll(paths, tickAll);
    spoil(at("c.md"));
    const before = state();
    await expect(undo(at("b.md"))).rejects.toMatchObject(refusal("undo-conflict", message));
    expect(state()).toEqual(before);
  });

  test("by two callers at once takes back two changes", async () => {
    const { folder, paths, state } = project();
    await update(paths[0], (doc) => replacing(doc, "Prose", "Words"));
    await updateAll(paths, tickAll);
    await Promise.all([undo(folder), undo(folder)]);
    expect(state()).toEqual(START);
  });

  describe("of a page that was moved", () => {
    async function moved(text = "Text\n") {
      const made = project({ "old.md": text });
      chmodSync(made.at("old.md"), 0o640);
      const files = [
        { path: made.at("old.md"), splices: difference(text, ""), removed: true },
        { path: made.at("new.md"), splices: difference("", text), result: text },
      ];
      await transactTogether(workspace, () => ({ files, summary: "moved" }));
      return made;
    }

    test.each(["Text\n", ""])("brings %j back with its mode, and redo moves it again", async (text) => {
      const { folder, at, state } = await moved(text);
      const modeOf = (name) => statSync(at(name)).mode & 0o777;
      expect([state(), modeOf("new.md")]).toEqual([{ "new.md": text }, 0o640]);
      await undo(folder);
      expect([state(), modeOf("old.md")]).toEqual([{ "old.md": text }, 0o640]);
      await redo(folder);
      expect(state()).toEqual({ "new.md": text });
      await undo(folder);
      expect(state()).toEqual({ "old.md": text });
    });

    test.each([
      ["new.md", /has changed since it was moved/],
      ["old.md", /is there again/],
    ])("is refused if someone has written %s", async (name, message) => {
      const { at, state } = await moved();
      writeFileSync(at(name), "Text\nTyped\n");
      const before = state();
      await expect(undo(at("new.md"))).rejects.toMatchObject(refusal("undo-conflict", message));
      expect(state()).toEqual(before);
    });
  });
});
