// A workspace supplies the folder, environment, clock, caller and queue, and keeps the open documents.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { boardAt } from "../../src/workspace/board/board.ts";
import { createTaskFile, readTasks, updateTasks } from "../../src/workspace/tasks.ts";
import { readTodoTxtFile, rewriteTodoTxtFile, updateTodoTxtFile } from "../../src/workspace/todotxt.ts";
import { undoChange } from "../../src/workspace/undo.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { refusal, text } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const project = (files, options) => createWorkspace({ cwd: tempFolder(files), ...options });
const add = (description) => (doc) => doc.add({ description });

test("paths, the day, the journal's place and its times all come from the workspace", async () => {
  const [state, time] = [tempFolder(), new Date(2031, 4, 6, 12)];
  const env = { XDG_STATE_HOME: state, PI_TODO_PATH: "shared" };
  const workspace = project({}, { env, now: () => time, caller: { session: "me" } });
  await updateTasks(workspace, "TODO.md", add("a"));
  await updateTodoTxtFile(workspace, "todo.txt", (doc) => doc.add({ text: "b" }));
  const { todo, path } = await boardAt(workspace).create({ title: "c" });
  expect(text(join(workspace.cwd, "TODO.md"))).toContain("a ➕ 2031-05-06");
  expect(text(join(workspace.cwd, "todo.txt"))).toBe("2031-05-06 b\n");
  expect([path, todo.createdAt]).toEqual([
    join(workspace.cwd, "shared", `${todo.id}.md`),
    time.toISOString(),
  ]);
  expect(
    readdirSync(join(state, "remark-tasks"), { recursive: true })
      .join()
      .match(/\.jsonl\b/g),
  ).toHaveLength(3);
  expect((await undoChange(workspace, "TODO.md")).entry).toMatchObject({ session: "me", time });
});

test("under another caller the documents are the same, and undo is that caller's", async () => {
  const ours = project({ "TODO.md": "- [ ] a\n" }, { caller: { session: "us" } });
  const theirs = { ...ours, caller: { session: "them" } };
  const { document } = await updateTasks(ours, "TODO.md", add("b"));
  expect(await readTasks(theirs, join(ours.cwd, "TODO.md"))).toBe(document);
  expect(await readTasks(createWorkspace({ cwd: ours.cwd }), "TODO.md")).not.toBe(document);
  await expect(undoChange(theirs, "TODO.md")).rejects.toMatchObject(refusal("nothing-to-undo"));
});

test("the queue wraps each change once, and no dry run or read", async () => {
  const queued = [];
  const queue = (path, work) => queued.push(path) && work();
  const workspace = project({}, { queue, env: { XDG_STATE_HOME: tempFolder() } });
  const board = boardAt(workspace);
  await createTaskFile(workspace, "TODO.md");
  await updateTasks(workspace, "TODO.md", add("a"));
  await updateTasks(workspace, "TODO.md", add("b"), { dryRun: true });
  await undoChange(workspace, ".", { dryRun: true });
  await undoChange(workspace, ".");
  await updateTodoTxtFile(workspace, "todo.txt", (doc) => doc.add({ text: "c" }));
  await readTodoTxtFile(workspace, "todo.txt");
  const { todo, path } = await board.create({ title: "d" });
  await board.delete(todo.id);
  await undoChange(workspace, board.folder);
  const files = ["TODO.md", "TODO.md", "TODO.md", "todo.txt"].map((name) => join(workspace.cwd, name));
  expect(queued).toEqual([...files, path, path, path]);
});

const CACHE_BYTES = 16 * 1024 * 1024;

test("fifty files stay open, and when there is no room the one used longest ago leaves", async () => {
  // Each file takes room twice: as bytes, and as a document.
  const names = Array.from({ length: 50 }, (_, index) => `${index}.md`);
  const files = Object.fromEntries(
    names.map((name) => [name, `- [ ] a\n\n${"a".repeat(CACHE_BYTES / 49 / 2 - 10)}\n`]),
  );
  const workspace = project(files);
  const opened = [];
  for (const name of names.slice(0, 49)) opened.push(await readTasks(workspace, name));
  for (const at of [...opened.keys(), 0]) expect(await readTasks(workspace, names[at])).toBe(opened[at]);
  await readTasks(workspace, names[49]);
  expect(await readTasks(workspace, names[0])).toBe(opened[0]);
  expect(await readTasks(workspace, names[2])).toBe(opened[2]);
  expect(await readTasks(workspace, names[1])).not.toBe(opened[1]);
});

test("a file that is larger than the whole cache stays open while it is the last one used", async () => {
  const workspace = project({ "TODO.md": `- [ ] a\n\n${"a".repeat(CACHE_BYTES)}\n` });
  const { document } = await updateTasks(workspace, "TODO.md", add("b"));
  expect(await readTasks(workspace, "TODO.md")).toBe(document);
});

test("a todo.txt can be rewritten, removed and made again by a plan", async () => {
  const workspace = project({ "todo.txt": "a\n" });
  const path = join(workspace.cwd, "todo.txt");
  const rewrite = (next) => rewriteTodoTxtFile(workspace, "todo.txt", (old) => ({ text: next, old }));
  expect(await rewrite("a\nb\n")).toEqual({ text: "a\nb\n", old: "a\n" });
  await rewrite(undefined);
  expect(existsSync(path)).toBe(false);
  expect((await rewrite("c\n")).old).toBeUndefined();
  expect(text(path)).toBe("c\n");
});
