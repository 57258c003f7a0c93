// The instant between the last comparison and the rename cannot be hit on purpose, so the rename is wrapped.
import { appendFileSync, closeSync, openSync, readdirSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { append, history, refusal, substitute, tempFile, text, undo } from "./support.js";

const beforeRename = vi.hoisted(() => new Map());

vi.mock("node:fs", async (original) => {
  const fs = await original();
  const renameSync = (from, to) => {
    beforeRename.get(to)?.shift()?.();
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});

test("saves to the old file are merged in, and undo keeps them", async () => {
  const path = tempFile("[ ] a\n");
  beforeRename.set(path, [() => appendFileSync(path, "b\n"), () => appendFileSync(path, "c\n")]);
  await substitute(path, "[ ]", "[x]");
  expect(text(path).split("\n").sort()).toEqual(["", "[x] a", "b", "c"]);
  await undo(path);
  expect(text(path).split("\n").sort()).toEqual(["", "[ ] a", "b", "c"]);
});

test("a save to the very line that we changed wins, and our change is made again", async () => {
  const path = tempFile("[ ] a\n");
  beforeRename.set(path, [() => writeFileSync(path, "[ ] a, soon\n")]);
  await substitute(path, "[ ]", "[x]");
  expect(text(path)).toBe("[x] a, soon\n");
});

test("a file that an editor has emptied and not yet filled is waited for", async () => {
  const path = tempFile("old\n");
  vi.useFakeTimers({ toFake: ["Date"] });
  const descriptor = openSync(path, "w");
  const pending = append(path, "ours\n", { lock: (_, work) => work() });
  await sleep(10);
  writeSync(descriptor, "saved\n");
  closeSync(descriptor);
  await pending.finally(() => vi.useRealTimers());
  expect(text(path)).toBe("saved\nours\n");
});

test.each([
  ["ENOSPC", /disk is full/],
  ["EBUSY", /busy or locked/],
])("a rename that fails with %s leaves the old file and nothing else", async (code, message) => {
  const path = tempFile("a\n");
  const fail = () => {
    throw Object.assign(new Error("resource busy or locked"), { code });
  };
  beforeRename.set(path, [fail]);
  await expect(append(path, "b\n")).rejects.toMatchObject(refusal("unwritable", message));
  expect([text(path), readdirSync(dirname(path)), await history(path)]).toEqual(["a\n", ["TODO.md"], []]);
});
