// A power cut and Windows cannot be had in a test, so these watch the calls to the file system, or fail them.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { realPath } from "../../src/store/paths.ts";
import { todoLock } from "../../src/workspace/board/lock.ts";
import { tempFolder } from "../support/folder.js";
import { append, journalPath, moveFile, refusal, substitute, tempFile, text, undo } from "./support.js";

/** Puts `wrapper` around a function of `owner`. It gets the real function, and then the arguments. */
function wrap(owner, name, wrapper) {
  const real = owner[name];
  vi.spyOn(owner, name).mockImplementation((...rest) => wrapper(real, ...rest));
  syncBuiltinESMExports();
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const failure = (code) => Object.assign(new Error(code), { code });

describe("before a change is acknowledged", () => {
  /** For each flush of a folder from now on, its path and the names that it then held. */
  function watchFlushes() {
    const [opened, flushed] = [new Map(), []];
    wrap(fs, "openSync", (open, path, ...rest) => {
      const descriptor = open(path, ...rest);
      opened.set(descriptor, path);
      return descriptor;
    });
    wrap(fs, "fsyncSync", (flush, descriptor) => {
      const path = opened.get(descriptor);
      if (fs.fstatSync(descriptor).isDirectory()) {
        flushed.push([path, fs.readdirSync(path).filter((name) => !name.startsWith("."))]);
      }
      flush(descriptor);
    });
    return flushed;
  }

  test("the folder is flushed with the new file in it, or without the removed one", async () => {
    const [path, flushed] = [tempFile(), watchFlushes()];
    await append(path, "a\n");
    expect(flushed.at(-1)).toEqual([dirname(path), ["TODO.md"]]);
    await undo(path);
    expect(flushed.at(-1)).toEqual([dirname(path), []]);
  });

  test("a move flushes the folder that it enters, and then the one that it leaves", async () => {
    const [path, flushed] = [tempFile("a"), watchFlushes()];
    const archive = join(dirname(path), "archive");
    await moveFile(path, () => ({ to: join(archive, "TODO.md") }));
    expect(flushed.slice(-2)).toEqual([
      [archive, ["TODO.md"]],
      [dirname(path), ["archive"]],
    ]);
  });

  test("the folder of a new journal is flushed before that of its file", async () => {
    const [path, flushed] = [tempFile("words\n"), watchFlushes()];
    await substitute(path, "words\n", "");
    expect(flushed.slice(-2).map(([folder]) => folder)).toEqual([dirname(journalPath(path)), dirname(path)]);
  });

  test("a folder that cannot be flushed fails nothing", async () => {
    const path = tempFile("a");
    wrap(fs, "fsyncSync", (flush, descriptor) => {
      if (fs.fstatSync(descriptor).isDirectory()) throw failure("EINVAL");
      flush(descriptor);
    });
    await append(path, "b");
    expect(text(path)).toBe("ab");
  });
});

describe("on Windows", () => {
  const asWindows = () => vi.spyOn(process, "platform", "get").mockReturnValue("win32");

  test("a folder's read-only attribute is no refusal, and a file's is", async () => {
    const path = tempFile("a");
    asWindows();
    // Only what `stat` says changes, since here the mode would also be enforced.
    wrap(fs, "statSync", (stat, ...rest) => {
      const stats = stat(...rest);
      if (stats?.isDirectory()) stats.mode &= ~0o222;
      return stats;
    });
    await append(path, "b");
    fs.chmodSync(path, 0o444);
    await expect(append(path, "c")).rejects.toMatchObject(refusal("unwritable", /read-only/));
    expect(text(path)).toBe("ab");
  });

  test("EPERM from making the lock is waited out, and reported if it lasts", async () => {
    const path = tempFile("a");
    asWindows();
    let refusals = 3;
    wrap(fs, "mkdirSync", (make, folder, ...rest) => {
      if (folder.endsWith(".lock") && refusals-- > 0) throw failure("EPERM");
      return make(folder, ...rest);
    });
    await append(path, "b");
    refusals = Infinity;
    await expect(append(path, "c")).rejects.toMatchObject(refusal("unwritable", /permission is denied/));
    expect(text(path)).toBe("ab");
  });

  test("so is EPERM from making a board's lock", async () => {
    const path = join(tempFolder(), "0123abcd.md");
    asWindows();
    let refusals = 3;
    wrap(fs, "writeFileSync", (write, ...rest) => {
      if (refusals-- > 0) throw failure("EPERM");
      write(...rest);
    });
    expect(await todoLock({})(path, async () => "held")).toBe("held");
    refusals = Infinity;
    await expect(todoLock({}, 0)(path, async () => {})).rejects.toMatchObject(
      refusal("unwritable", /permission/),
    );
  });

  test("links are followed on a drive where the system's own call fails", () => {
    const [path, link] = [tempFile("a"), tempFile()];
    fs.symlinkSync(path, link);
    asWindows();
    wrap(fs.realpathSync, "native", () => {
      throw failure("EISDIR");
    });
    expect(realPath(link)).toBe(path);
  });
});
