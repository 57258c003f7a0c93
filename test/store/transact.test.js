import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCached } from "../../src/store/read.ts";
import { replace } from "../../src/store/replace.ts";
import { applySplices } from "../../src/text/splice.ts";
import { tempFolder } from "../support/folder.js";
import { append, appending, history, refusal, tempFile, text, transact, workspace } from "./support.js";

const readText = async (path) => readCached(workspace, path)?.text;
const siblings = (path) => fs.readdirSync(dirname(path)).sort();

describe("reading", () => {
  test("gives the text with its byte order mark, or nothing for a missing file", async () => {
    expect(await readText(tempFile("\uFEFFé\r\n"))).toBe("\uFEFFé\r\n");
    expect(await readText(tempFile())).toBeUndefined();
    expect(await readText(join(tempFile("a"), "below"))).toBeUndefined();
  });

  test.each([
    ["Latin-1", Buffer.from("caf\xe9", "latin1")],
    ["UTF-16", Buffer.from("\uFEFF- [ ] a", "utf16le")],
  ])("refuses %s, and a change to it", async (_, bytes) => {
    const path = tempFile(bytes);
    await expect(readText(path)).rejects.toMatchObject(refusal("not-utf8", /TODO\.md.*Save it as UTF-8/));
    await expect(append(path, "a")).rejects.toMatchObject(refusal("not-utf8"));
    expect(fs.readFileSync(path)).toEqual(bytes);
  });

  test("refuses a large file by its size alone", async () => {
    // Sparse, and past what a Buffer can hold: reading it would fail in another way.
    const path = tempFile("");
    fs.truncateSync(path, 8 * 1024 ** 3);
    await expect(readText(path)).rejects.toMatchObject(refusal("too-large", /limit of 20 MB/));
  });

  test("refuses a folder, a FIFO and a loop of links", async () => {
    const folder = tempFolder();
    execFileSync("mkfifo", [join(folder, "pipe")]);
    fs.symlinkSync("loop", join(folder, "loop"));
    await expect(readText(folder)).rejects.toMatchObject(refusal("unreadable", /is a folder/));
    await expect(readText(join(folder, "pipe"))).rejects.toMatchObject(
      refusal("unreadable", /not a regular file/),
    );
    await expect(append(join(folder, "loop"), "a")).rejects.toMatchObject(refusal("unreadable", /loop/));
  });

  test("sees an edit to a large file that keeps its size and time", async () => {
    const path = tempFile("a".repeat(100_000));
    const { atime, mtime } = fs.statSync(path);
    await readText(path);
    fs.writeFileSync(path, `${"a".repeat(99_999)}b`);
    fs.utimesSync(path, atime, mtime);
    expect((await readText(path)).at(-1)).toBe("b");
  });
});

describe("a transaction", () => {
  test("writes the splices, gives the plan back and leaves nothing else", async () => {
    const path = tempFile("a\n");
    const plan = { splices: [{ start: 0, end: 1, text: "b" }], extra: 1 };
    expect(await transact(path, async () => plan)).toBe(plan);
    expect(text(path)).toBe("b\n");
    expect(siblings(path)).toEqual(["TODO.md"]);
  });

  test("writes the bytes that encoding the whole result would", async () => {
    const path = tempFile();
    const piece = fc
      .array(fc.constantFrom("a", "é", "漢", "😀", "\r\n", "\uFEFF"))
      .map((all) => all.join(""));
    const property = fc.asyncProperty(fc.array(fc.tuple(piece, piece, piece)), piece, async (parts, tail) => {
      let source = "";
      const splices = parts.map(([kept, dropped, text]) => {
        source += kept + dropped;
        return { start: source.length - dropped.length, end: source.length, text };
      });
      fs.writeFileSync(path, source + tail);
      await transact(path, () => ({ splices }));
      expect(fs.readFileSync(path)).toEqual(Buffer.from(applySplices(source + tail, splices)));
    });
    await fc.assert(property, { seed: 4, numRuns: 60 });
  });

  test("refuses a plan whose splices do not give its result", async () => {
    const long = "é".repeat(200_000);
    const path = tempFile(long);
    const mistaken = (old) => ({ ...appending("a")(old), result: `${long}b` });
    await expect(transact(path, mistaken)).rejects.toMatchObject({ code: "invalid-argument" });
    await expect(transact(path, mistaken, { dryRun: true })).rejects.toMatchObject({
      code: "invalid-argument",
    });
    const empty = () => ({ splices: [], result: `${long}b` });
    await expect(transact(path, empty)).rejects.toMatchObject({ code: "invalid-argument" });
    expect(await readText(path)).toBe(long);
    expect(siblings(path)).toHaveLength(1);
    expect(await history(path)).toEqual([]);
  });

  test("never writes half of a character", async () => {
    const path = tempFile("😀");
    await expect(append(path, "\uD83D")).rejects.toMatchObject(refusal("invalid-text"));
    const halve = () => ({ splices: [{ start: 1, end: 2, text: "" }] });
    await expect(transact(path, halve)).rejects.toMatchObject(refusal("invalid-text"));
    expect(text(path)).toBe("😀");
  });

  test("does not grow a file past what can be read back", async () => {
    const path = tempFile("a".repeat(20 * 1024 * 1024));
    await expect(append(path, "b")).rejects.toMatchObject(refusal("too-large", /With this change/));
  });

  test("writes nothing for a no-op or a dry run", async () => {
    const [path, missing] = [tempFile("a"), tempFile()];
    const { ino, mtimeMs } = fs.statSync(path);
    await transact(path, () => ({ splices: [{ start: 0, end: 1, text: "a" }] }));
    expect((await append(path, "b", { dryRun: true })).splices).toHaveLength(1);
    await transact(missing, () => ({ splices: [] }));
    expect(fs.statSync(path)).toMatchObject({ ino, mtimeMs });
    expect(await history(path)).toEqual([]);
    expect(siblings(missing)).toEqual([]);
  });

  test("keeps call order, through a link and past a failure", async () => {
    const path = tempFile("");
    const link = join(tempFolder(), "link.md");
    fs.symlinkSync(path, link);
    const calls = [..."0123456789"].map((digit) =>
      digit === "4"
        ? transact(path, () => Promise.reject(new Error("no")))
        : append(digit % 2 ? link : path, digit),
    );
    await Promise.allSettled(calls);
    expect(text(path)).toBe("012356789");
  });

  test.each([
    ["changes", "a\n", (path) => fs.writeFileSync(path, "b\n"), "b\nours\n"],
    ["creates", undefined, (path) => fs.writeFileSync(path, "b\n"), "b\nours\n"],
    ["deletes", "a\n", (path) => fs.rmSync(path), "ours\n"],
  ])("is redone when an editor %s the file meanwhile", async (_, content, save, expected) => {
    const path = tempFile(content);
    let runs = 0;
    await transact(path, (old) => {
      if (runs++ === 0) save(path);
      return appending("ours\n")(old);
    });
    expect([runs, text(path)]).toEqual([2, expected]);
    expect(await history(path)).toHaveLength(1);
  });

  test("gives up on a file that never stops changing", async () => {
    const path = tempFile("");
    const plan = (old) => {
      fs.appendFileSync(path, "e");
      return appending("ours")(old);
    };
    await expect(transact(path, plan)).rejects.toMatchObject(refusal("locked", /keeps changing/));
    expect(text(path)).toMatch(/^e+$/);
    expect(siblings(path)).toEqual(["TODO.md"]);
  });

  test("runs inside the caller's lock in place of its own", async () => {
    const path = tempFile("a");
    const seen = [];
    const lock = (locked, work) => {
      seen.push(locked, text(path));
      return work().finally(() => seen.push(text(path)));
    };
    await transact(path, (old) => seen.push(siblings(path)) && appending("b")(old), { lock });
    expect(seen).toEqual([path, "a", ["TODO.md"], "ab"]);
  });
});

describe("the file", () => {
  test.each([0o600, 0o666, 0o755])("keeps mode %i", async (mode) => {
    const path = tempFile("a");
    fs.chmodSync(path, mode);
    await append(path, "b");
    expect(fs.statSync(path).mode & 0o777).toBe(mode);
  });

  test.runIf(process.getuid?.() === 0)("keeps its owner when root writes it", async () => {
    const path = tempFile("a");
    fs.chownSync(path, 1234, 5678);
    await append(path, "b");
    expect(fs.statSync(path)).toMatchObject({ uid: 1234, gid: 5678 });
  });

  test.each(["a", undefined])("stays a link, to a file that holds %s", async (content) => {
    const [path, link] = [tempFile(content), tempFile()];
    fs.symlinkSync(path, link);
    await append(link, "b");
    expect(fs.readlinkSync(link)).toBe(path);
    expect(text(path)).toBe(`${content ?? ""}b`);
  });

  test.each([
    ["file", (path) => path],
    ["folder", dirname],
  ])("is left alone in a read-only %s", async (_, target) => {
    const path = tempFile("a");
    fs.chmodSync(target(path), 0o555);
    const error = await append(path, "b").catch((thrown) => thrown);
    fs.chmodSync(target(path), 0o755);
    expect(error).toMatchObject(refusal("unwritable", /read-only|permission/));
    expect([text(path), siblings(path)]).toEqual(["a", ["TODO.md"]]);
  });

  test("is not made in a missing folder", async () => {
    const path = join(tempFolder(), "gone", "TODO.md");
    await expect(append(path, "a")).rejects.toMatchObject(
      refusal("unwritable", /gone does not exist\. Create it/),
    );
  });
});

describe("after another writer", () => {
  test("died, its lock and temporary file are cleared, and nobody else's", async () => {
    const folder = tempFolder({ "TODO.md": "a", ".TODO.md.0123456789ab.tmp": "half", ".TODO.md.swp": "vim" });
    const lock = join(folder, ".TODO.md.lock");
    fs.mkdirSync(lock);
    fs.utimesSync(lock, new Date(0), new Date(0));
    await append(join(folder, "TODO.md"), "b");
    expect(fs.readdirSync(folder).sort()).toEqual([".TODO.md.swp", "TODO.md"]);
  });

  test("took the lock too, no more than one of them writes", async () => {
    const path = tempFile("old");
    const made = await Promise.all(
      ["a", "b", "c"].map((next) => replace(path, Buffer.from("old"), Buffer.from(next))),
    );
    expect(made.filter(Boolean)).toHaveLength(1);
    expect([text(path), siblings(path)]).toEqual(["abc"[made.indexOf(true)], ["TODO.md"]]);
  });
});
