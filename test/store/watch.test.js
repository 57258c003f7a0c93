import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { watch } from "../../src/store/watch.ts";
import { tempFolder } from "../support/folder.js";
import { append, tempFile } from "./support.js";

/** Watches `path`. `sees` runs an action and waits until it has been reported. */
function watching(path) {
  const onChange = vi.fn();
  const stop = watch(path, onChange);
  onTestFinished(stop);
  const sees = async (action) => {
    onChange.mockClear();
    await action();
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), { timeout: 20_000, interval: 5 });
  };
  return { onChange, stop, sees };
}

function renameSave(path, content) {
  fs.writeFileSync(`${path}~`, content);
  fs.renameSync(`${path}~`, path);
}

/** Longer than one poll. */
const quiet = () => sleep(700);

test("events alone survive rename-saves and delete-then-create", async () => {
  const path = tempFile("a");
  const poll = vi.spyOn(globalThis, "setInterval").mockReturnValueOnce({ unref: () => undefined });
  const { sees } = watching(path);
  expect(poll).toHaveBeenCalledOnce();
  poll.mockRestore();
  await sees(() => renameSave(path, "b"));
  await sees(() => renameSave(path, "c"));
  await sees(() => fs.rmSync(path));
  await sees(() => fs.writeFileSync(path, "d"));
  await sees(() => append(path, "e"));
});

test("polling catches a write that sends its folder no event", async () => {
  const [path, elsewhere] = [tempFile("a"), tempFile()];
  fs.linkSync(path, elsewhere);
  await watching(path).sees(() => fs.appendFileSync(elsewhere, "b"));
});

test("follows a link", async () => {
  const [path, link] = [tempFile("a"), tempFile()];
  fs.symlinkSync(path, link);
  await watching(link).sees(() => renameSave(path, "b"));
});

test("a folder may come, change, go and come again, and is not created", async () => {
  const root = tempFolder();
  const folder = join(root, ".pi", "todos");
  const make = () => fs.mkdirSync(folder, { recursive: true }) && fs.writeFileSync(join(folder, "a.md"), "a");
  const { sees } = watching(folder);
  expect(fs.readdirSync(root)).toEqual([]);
  await sees(make);
  await sees(() => fs.appendFileSync(join(folder, "a.md"), "b"));
  await sees(() => fs.rmSync(dirname(folder), { recursive: true }));
  await sees(make);
});

test("is silent about other files and locks, and after it is stopped", async () => {
  const path = tempFile("a");
  const [file, stopped] = [watching(path), watching(dirname(path))];
  stopped.stop();
  const board = tempFolder();
  const locks = watching(board);
  fs.writeFileSync(join(board, "a.lock"), "");
  fs.writeFileSync(`${path}.other`, "b");
  await quiet();
  for (const { onChange } of [file, stopped, locks]) expect(onChange).not.toHaveBeenCalled();
});
