import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../support/folder.js";
import {
  append,
  history,
  journalPath,
  moveFile,
  refusal,
  substitute,
  tempFile,
  text,
  transact,
  undo,
} from "./support.js";

const byHand = (path, from, to) => fs.writeFileSync(path, text(path).replace(from, to));

describe("undo", () => {
  test("goes back a change at a time, and says what it did", async () => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    await append(path, "c\n", { session: "one" });
    const splices = [{ start: 4, end: 6, text: "" }];
    const expected = { path, before: "a\nb\nc\n", after: "a\nb\n", splices, entry: { session: "one" } };
    expect(await undo(path, { dryRun: true })).toMatchObject(expected);
    expect(await undo(path)).toMatchObject(expected);
    await undo(path);
    await expect(undo(path)).rejects.toMatchObject(refusal("nothing-to-undo"));
    expect(text(path)).toBe("a\n");
  });

  test("with a session takes back only that session's changes", async () => {
    const path = tempFile("");
    for (const [line, session] of [
      ["1", "us"],
      ["2", "them"],
      ["3", "us"],
      ["4", undefined],
    ]) {
      await append(path, `${line}\n`, { session });
    }
    await undo(path, { session: "us" });
    await undo(path, { session: "us" });
    expect(text(path)).toBe("2\n4\n");
    await expect(undo(path, { session: "us" })).rejects.toMatchObject(
      refusal("nothing-to-undo", /this session/),
    );
  });

  test("keeps edits by hand from before, between and after", async () => {
    const path = tempFile("a\n[ ] b\nc\n");
    await substitute(path, "[ ] b", "[x] b");
    byHand(path, "a", "A");
    await append(path, "d\n");
    byHand(path, "c", "C");
    await undo(path);
    await undo(path);
    expect(text(path)).toBe("A\n[ ] b\nC\n");
  });

  test("knows its twin from the journal when the text alone would not say", async () => {
    const path = tempFile("[ ] t\n[x] t\n");
    await substitute(path, "[ ]", "[x]", { session: "us" });
    await transact(path, () => ({ splices: [{ start: 0, end: 0, text: "[x] t\n" }] }));
    await undo(path, { session: "us" });
    expect(text(path)).toBe("[x] t\n[ ] t\n[x] t\n");
  });

  test("finds a line that another deleted and brought back", async () => {
    const path = tempFile("[ ] a\nb\n");
    await substitute(path, "[ ]", "[x]", { session: "us" });
    await substitute(path, "[x] a\n", "");
    await undo(path);
    await append(path, "c\n");
    await undo(path, { session: "us" });
    expect(text(path)).toBe("[ ] a\nb\nc\n");
  });

  test("refuses an overlap with the line, and works once that is gone", async () => {
    const path = tempFile("a\n[ ] b\n");
    await substitute(path, "[ ]", "[x]");
    byHand(path, "b", "b \x1b[2J");
    await expect(undo(path)).rejects.toMatchObject(refusal("undo-conflict", /line 2, "\[x\] b \uFFFD\[2J"/));
    byHand(path, " \x1b[2J", "");
    await undo(path);
    expect(text(path)).toBe("a\n[ ] b\n");
  });

  test("passes a change that was taken back by hand", async () => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    await append(path, "c\n");
    byHand(path, "c\n", "");
    expect((await undo(path)).splices).toEqual([]);
    expect((await undo(path)).after).toBe("a\n");
  });

  test("removes a file that the change created, unless someone wrote in it", async () => {
    const [untouched, used, empty] = [tempFile(), tempFile(), tempFile("")];
    for (const path of [untouched, used, empty]) await append(path, "# TODO\n");
    fs.appendFileSync(used, "mine\n");
    expect((await undo(untouched)).removed).toBe(true);
    await Promise.all([undo(used), undo(empty)]);
    expect([fs.readdirSync(dirname(untouched)), text(used), text(empty)]).toEqual([[], "mine\n", ""]);
  });

  test("does not bring back a file that someone deleted", async () => {
    const path = tempFile("a\nb\n");
    await substitute(path, "b\n", "");
    fs.rmSync(path);
    await expect(undo(path)).rejects.toMatchObject(refusal("undo-conflict", /file is gone/));
  });
});

describe("in a folder", () => {
  const archive = (folder, name, options) =>
    moveFile(join(folder, name), () => ({ to: join(folder, "archive", name) }), options);

  test("undo takes back edits, creations and moves, latest first, each under its file's lock", async () => {
    const folder = tempFolder({ "a.md": "a\n" });
    await append(join(folder, "b.md"), "b\n");
    await append(join(folder, "a.md"), "more\n");
    await archive(folder, "b.md");
    expect(fs.readdirSync(folder).sort()).toEqual(["a.md", "archive"]);
    const locked = [];
    const lock = (path, work) => locked.push(path) && work();
    expect(await undo(folder, { lock })).toMatchObject({
      after: "b\n",
      movedFrom: join(folder, "archive/b.md"),
    });
    expect(await undo(folder, { lock })).toMatchObject({ after: "a\n" });
    expect(await undo(folder, { lock })).toMatchObject({ removed: true });
    await expect(undo(folder)).rejects.toMatchObject(refusal("nothing-to-undo"));
    expect(locked).toEqual(["b.md", "a.md", "b.md"].map((name) => join(folder, name)));
    expect(fs.readdirSync(folder, { recursive: true }).sort()).toEqual(["a.md", "archive"]);
  });

  test("undo reaches a linked file, past one that cannot be read", async () => {
    const [folder, target] = [tempFolder(), tempFile("a\n")];
    await append(join(folder, "bad.md"), "x");
    fs.writeFileSync(join(folder, "bad.md"), Buffer.from([0xff]));
    fs.symlinkSync(target, join(folder, "a.md"));
    await append(join(folder, "a.md"), "b\n");
    expect(await undo(folder)).toMatchObject({ path: target, after: "a\n" });
    await expect(undo(folder)).rejects.toMatchObject(refusal("not-utf8"));
  });

  test("a move overwrites nothing, either way", async () => {
    const folder = tempFolder({ "a.md": "first" });
    await archive(folder, "a.md", { dryRun: true });
    await archive(folder, "a.md");
    fs.writeFileSync(join(folder, "a.md"), "second");
    await expect(archive(folder, "a.md")).rejects.toMatchObject(refusal("unwritable", /which exists/));
    await expect(undo(folder)).rejects.toMatchObject(refusal("undo-conflict", /there again/));
    expect([text(join(folder, "a.md")), text(join(folder, "archive/a.md"))]).toEqual(["second", "first"]);
  });

  test("a moved file that was thrown away comes back from the journal", async () => {
    const folder = tempFolder({ "a.md": "only copy\n" });
    await archive(folder, "a.md");
    fs.rmSync(join(folder, "archive"), { recursive: true });
    await undo(folder);
    expect(text(join(folder, "a.md"))).toBe("only copy\n");
  });
});

describe("the journal", () => {
  /** As a writer leaves it when it is killed before its confirmation. */
  const unconfirm = (path) => byHand(journalPath(path), /\n.*$/, "");

  test("is private, versioned, and says who and when", async () => {
    const path = tempFile("a");
    const start = Date.now();
    await transact(path, () => ({ splices: [{ start: 0, end: 0, text: "b" }] }), {
      session: "one",
    });
    const [entry] = await history(path);
    expect(entry).toMatchObject({ session: "one", kind: "edit", undone: false });
    expect(entry.time.getTime()).toBeGreaterThanOrEqual(start);
    const file = journalPath(path);
    expect(file.startsWith(join(process.env.XDG_STATE_HOME, "remark-tasks"))).toBe(true);
    expect([file, dirname(file)].map((one) => fs.statSync(one).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(JSON.parse(text(file).split("\n")[0])).toEqual({ version: 1, path });
  });

  test("keeps the last 200 changes, and no more than a few others", async () => {
    const path = tempFile("");
    for (let line = 1; line <= 320; line++) await append(path, `${line}\n`);
    expect(text(journalPath(path)).match(/"splices"/g).length).toBeLessThanOrEqual(250);
    for (let left = 200; left > 0; left--) await undo(path);
    await expect(undo(path)).rejects.toMatchObject(refusal("nothing-to-undo"));
    expect(text(path)).toMatch(/\n119\n120\n$/);
  });

  test.each([
    ["after the rename", "a\nb\nc\n", "a\nb\n"],
    ["after the rename, with an edit since", "A\nb\nc\n", "A\nb\n"],
    ["before the rename", "a\nb\n", "a\n"],
    ["before the rename, with an edit since", "A\nb\n", "A\n"],
  ])("recovers from a crash %s", async (_, found, expected) => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    await append(path, "c\n");
    unconfirm(path);
    fs.writeFileSync(path, found);
    await append(path, "d\n");
    await undo(path);
    await undo(path);
    expect(text(path)).toBe(expected);
  });

  test("survives a torn line", async () => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    fs.appendFileSync(journalPath(path), '\n{"id":"12');
    await append(path, "c\n");
    unconfirm(path);
    await undo(path);
    expect((await undo(path)).after).toBe("a\n");
  });

  test.each([
    ["junk", () => "\0\0\0\nnull\n7"],
    ["a lost record", (content) => content.replace(/\n.*/, "")],
    ["records that do not fit", (content) => content.replace(/"start":2/, '"start":99')],
  ])("with %s starts again", async (_, damage) => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    await append(path, "c\n");
    fs.writeFileSync(journalPath(path), damage(text(journalPath(path))));
    await append(path, "d\n");
    expect((await undo(path)).after).toBe("a\nb\nc\n");
    await expect(undo(path)).rejects.toMatchObject(refusal("nothing-to-undo"));
  });

  test("in another format is neither read nor overwritten", async () => {
    const path = tempFile("a\n");
    await append(path, "b\n");
    fs.writeFileSync(journalPath(path), '{"version":2}');
    await expect(undo(path)).rejects.toMatchObject(refusal("unreadable", /format 2/));
    await expect(append(path, "c\n")).rejects.toMatchObject(refusal("unwritable", /format 2/));
    expect(text(journalPath(path))).toBe('{"version":2}');
  });

  test("that cannot be written anywhere stops every change, or with a warning only those that lose text", async () => {
    const [path, blocked] = [tempFile("[ ] milk\n"), tempFile("a file, not a folder")];
    for (const name of ["XDG_STATE_HOME", "TMPDIR"]) vi.stubEnv(name, blocked);
    onTestFinished(() => vi.unstubAllEnvs());
    const onWarning = vi.fn();
    const refused = refusal("unwritable", /could not be undone.*XDG_STATE_HOME/);
    await expect(substitute(path, "[ ]", "[x]")).rejects.toMatchObject(refused);
    await expect(substitute(path, "milk", "tea", { onWarning })).rejects.toMatchObject(refused);
    await substitute(path, "[ ]", "[x]", { onWarning });
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/cannot be undone/)]]);
    expect([text(path), fs.readdirSync(dirname(path))]).toEqual(["[x] milk\n", ["TODO.md"]]);
  });
});
