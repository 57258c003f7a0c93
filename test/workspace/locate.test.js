import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { findTaskFile } from "../../src/workspace/index.ts";
import { formatOfGiven } from "../../src/workspace/locate.ts";
import { locateTaskFile } from "../../src/workspace/task-file.ts";
import { refusal } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const resolveTaskFile = async (path, cwd) => locateTaskFile({ cwd, env: {} }, path);
const holding = (names) => tempFolder(Object.fromEntries(names.map((name) => [name, ""])));

test.each([
  ["the nearest", [".git/HEAD", "TODO.md", "a/TODO.md", "a/b/x"], "a/TODO.md"],
  ["the root's, in any letter case", [".git/HEAD", "Todo.MD", "a/b/x"], "Todo.MD"],
  ["a worktree's, whose .git is a file", [".git", "TODO.md", "a/b/x"], "TODO.md"],
  ["a new one, not one above the repository", ["TODO.md", "a/.git/HEAD", "a/b/x"], "a/b/TODO.md"],
  ["a new one, not one above a folder in no repository", ["a/TODO.md", "a/b/x"], "a/b/TODO.md"],
  ["a file, not a folder of that name", [".git/HEAD", "TODO.md", "a/b/todo.md/x"], "TODO.md"],
  ["the usual spelling of several", ["a/b/todo.md", "a/b/TODO.MD", "a/b/TODO.md"], "a/b/TODO.md"],
])("from a/b, the task file is %s", async (_, names, expected) => {
  const root = holding(names);
  expect(await findTaskFile(join(root, "a/b"), {})).toBe(join(root, expected));
});

test("PI_TASKS_FILE comes first", async () => {
  const root = holding(["TODO.md", "shared/todo.md"]);
  const find = (value) => findTaskFile(root, { PI_TASKS_FILE: value });
  expect(await find(" plans/next.md ")).toBe(join(root, "plans/next.md"));
  expect(await find("shared")).toBe(join(root, "shared/todo.md"));
  expect(await find("~/list.md")).toBe(join(homedir(), "list.md"));
  expect(await find("")).toBe(join(root, "TODO.md"));
});

test("a path names a folder's list or a markdown file, and nothing is created", async () => {
  const root = holding(["a/todo.md", "b.md/x", "notes.txt"]);
  expect(await resolveTaskFile("a/", root)).toBe(join(root, "a/todo.md"));
  expect(await resolveTaskFile("b.md", root)).toBe(join(root, "b.md/TODO.md"));
  expect(await resolveTaskFile("plan.MD", root)).toBe(join(root, "plan.MD"));
  await expect(resolveTaskFile("notes.txt", root)).rejects.toMatchObject(
    refusal("invalid-argument", /\.md file/),
  );
  for (const path of ["gone", "gone/plan.md"]) {
    await expect(resolveTaskFile(path, root)).rejects.toMatchObject(
      refusal("not-found", /gone does not exist/),
    );
  }
  expect(readdirSync(root).sort()).toEqual(["a", "b.md", "notes.txt"]);
});

const TODO = '{\n  "id": "20270301",\n  "title": "A todo"\n}\n';

test.each([
  ["a .txt file", {}, "list.TXT", "todotxt"],
  ["a board by its name", {}, "a/.pi/todos", "board"],
  ["a board by PI_TODO_PATH", {}, "chosen", "board"],
  ["a folder with a todo", { "a/20270301.md": TODO }, "a", "board"],
  ["a folder whose only todo is archived", { "a/archive/20270301.md": TODO }, "a", "board"],
  ["a folder with a daily note", { "a/20270301.md": "- [ ] Call\n" }, "a", "tasks"],
  ["a folder with a note's template", { "a/20270301.md": '{{date}} "id": 1' }, "a", "tasks"],
  ["one todo, for its checklist", { "a/20270301.md": TODO }, "a/20270301.md", "tasks"],
])("the format of %s", (_, files, given, format) => {
  const cwd = tempFolder(files);
  expect(formatOfGiven({ cwd, env: { PI_TODO_PATH: "chosen" } }, given)).toBe(format);
});

test("finding and watching the file load no package", async () => {
  const { metafile } = await build({
    entryPoints: ["src/workspace/workspace.ts", "src/workspace/project.ts", "src/store/watch.ts"],
    ...{ bundle: true, platform: "node", metafile: true, write: false, outdir: "unused" },
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("src/store/paths.ts");
  expect(inputs.filter((input) => /node_modules|grammar|transact|journal/.test(input))).toEqual([]);
});
