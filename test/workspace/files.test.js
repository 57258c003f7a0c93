// Which files are a project's, in and outside of git, and `openWorkspace`.
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { anotherTaskFile } from "../../src/workspace/files/has-tasks.ts";
import { openScope } from "../../src/workspace/files/scope.ts";
import { openWorkspace, read, update, updateTodoTxt } from "../../src/workspace/index.ts";
import { mergeFiles } from "../../src/workspace/merge-driver.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { refusal } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const TASK = "- [ ] Work\n";
const VAULT = { ".obsidian/app.json": "{}" };
const withTasks = (...names) => Object.fromEntries(names.map((name) => [name, TASK]));

function repository(files) {
  const root = tempFolder(files);
  execFileSync("git", ["init", "-q"], { cwd: root });
  return root;
}

async function found(root, { from = "", env, files } = {}) {
  const listed = await openWorkspace(join(root, from), { env }).files({ files });
  return listed.files.map(({ path }) => relative(root, path));
}

const LIVE = [
  ".github/TODO.md",
  ".kiro/specs/templates/tasks.md",
  "TODO.md",
  "app/.kiro/specs/a/tasks.md",
  "app/todo.md",
  "docs/superpowers/plans/2027-01-04-a.md",
  "openspec/changes/a/tasks.md",
  "specs/001-a/tasks.md",
];
const NOT_WORK = [
  ".github/pull_request_template.md",
  ".kiro/steering/tasks.md",
  ".kiro/specs/templates/design.md",
  ".specify/templates/TODO.md",
  "README.md",
  "node_modules/x/TODO.md",
  "openspec/changes/archive/2026-01-01-a/tasks.md",
  "openspec/changes/archive/tasks.md",
  "specs/001-a/checklists/TODO.md",
  "specs/001-a/plan.md",
  "templates/app/TODO.md",
  "test/fixtures/specs/001-a/tasks.md",
  "vendor/x/specs/001-a/tasks.md",
];

describe("a project's task files", () => {
  test.each([
    ["in a repository", repository],
    ["in a plain folder", tempFolder],
    ["where git refuses", (files) => tempFolder({ ...files, ".git/HEAD": "" })],
  ])("%s", async (_, make) => {
    expect((await found(make(withTasks(...LIVE, ...NOT_WORK)))).sort()).toEqual(LIVE);
  });

  test("git's ignored files are left out, but not its ignored plans", async () => {
    const ignored = { ".gitignore": "build\n.kiro\nspecs\nopenspec/\ndocs\n" };
    const root = repository({ ...withTasks(...LIVE, "build/TODO.md", "docs/TODO.md"), ...ignored });
    expect((await found(root)).sort()).toEqual(LIVE);
    expect(await found(root, { files: ["docs/superpowers"] })).toEqual([LIVE[5]]);
  });

  test("a folder below the repository's root has its untracked files, in any letter case", async () => {
    const root = repository({
      ...withTasks("a/b/One.MD", "a/two.md", "a/ignored.md"),
      ".gitignore": "ignored.md",
    });
    expect(await found(root, { files: ["a"] })).toEqual(["a/b/One.MD", "a/two.md"]);
  });

  test("a tracked file counts unless it is vendored or deleted", async () => {
    const root = repository(withTasks("a/TODO.md", "b/TODO.md", "vendor/TODO.md"));
    execFileSync("git", ["add", "-A"], { cwd: root });
    rmSync(join(root, "b/TODO.md"));
    expect(await found(root)).toEqual(["a/TODO.md"]);
  });

  test.each([repository, tempFolder])("a repository inside is another project", async (make) => {
    const root = make(withTasks("a/TODO.md", "inner/TODO.md"));
    execFileSync("git", ["init", "-q"], { cwd: join(root, "inner") });
    expect(await found(root)).toEqual(["a/TODO.md"]);
  });

  test("the default comes first, then the current feature, then the last changed plan", async () => {
    const plans = ["specs/001-a/tasks.md", ".kiro/specs/b/tasks.md", "specs/003-c/tasks.md"];
    const root = repository(withTasks(...plans, "TODO.md", "src/TODO.md", "a/TODO.md"));
    for (const [day, name] of plans.entries()) utimesSync(join(root, name), day * 86_400, day * 86_400);
    const env = { ...process.env, SPECIFY_FEATURE_DIRECTORY: plans[0].replace("/tasks.md", "") };
    expect(await found(root, { from: "src", env })).toEqual([
      "src/TODO.md",
      plans[0],
      plans[2],
      plans[1],
      "TODO.md",
      "a/TODO.md",
    ]);
  });

  test("a vault has its notes with tasks, also from a folder in it and when git ignores it", async () => {
    const notes = withTasks(
      "A.md",
      "Daily/B.md",
      "templates/C.md",
      "Forms/D.md",
      "Snips/E.md",
      ".trash/F.md",
    );
    const files = {
      ...notes,
      "Prose.md": "See [[A]] and [1].\n",
      ".obsidian/templates.json": '{"folder":"/Forms"}',
      ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder":"Snips"}',
    };
    const expected = ["A.md", "Daily/B.md", "templates/C.md"];
    expect(await found(tempFolder(files), { from: "Daily" })).toEqual(expected);
    const inside = Object.fromEntries(Object.entries(files).map(([name, text]) => [`notes/${name}`, text]));
    const root = repository({ ...inside, "README.md": TASK, ".gitignore": "notes\n" });
    expect(await found(root, { from: "notes" })).toEqual(expected.map((name) => `notes/${name}`));
  });

  test("two links to one file are one file", async () => {
    const root = tempFolder({ "TODO.md": TASK, "a/x": "" });
    symlinkSync("../TODO.md", join(root, "a/TODO.md"));
    expect(await found(root)).toEqual(["TODO.md"]);
    expect(anotherTaskFile(await openScope(createWorkspace({ cwd: root })))).toBeUndefined();
  });

  test("a file that cannot be read is reported, and the others are listed", async () => {
    const root = tempFolder({ "a/TODO.md": Buffer.from([0xff, 0xfe, 0xff]), "b/TODO.md": TASK, "c/x": "" });
    symlinkSync("TODO.md", join(root, "c/TODO.md"));
    const workspace = openWorkspace(root);
    const { files, unreadable } = await workspace.files();
    expect(files).toMatchObject([{ kind: "todo", finished: 0, total: 1, isDefault: false }]);
    expect(unreadable.map(({ error }) => error.code)).toEqual(["not-utf8", "unreadable"]);
    expect(await workspace.select()).toHaveLength(1);
  });

  test("a glance passes over what git ignores and what has no task", async () => {
    const files = {
      ...withTasks("TODO.md", "build/TODO.md"),
      "a/TODO.md": "# Empty\n",
      ".gitignore": "build\n",
    };
    const cwd = repository(files);
    const glance = async () => anotherTaskFile(await openScope(createWorkspace({ cwd })));
    expect(await glance()).toBeUndefined();
    writeFileSync(join(cwd, "a/TODO.md"), TASK);
    expect(await glance()).toBe(join(cwd, "a/TODO.md"));
  });

  test("past 50,000 files a search is refused, and what needs none still works", async () => {
    const root = tempFolder({ "small/TODO.md": TASK, "big/0.md": "" });
    for (let n = 1; n <= 50_000; n++) linkSync(join(root, "big/0.md"), join(root, `big/${n}.md`));
    const workspace = openWorkspace(root);
    const tooMany = refusal("too-large", /more than 50,000 files.*--file/);
    await expect(workspace.select()).rejects.toMatchObject(tooMany);
    await expect(workspace.select({}, { files: ["**/TODO.md"] })).rejects.toMatchObject(tooMany);
    expect(await workspace.select({}, { files: ["small"] })).toHaveLength(1);
    execFileSync("git", ["init", "-q"], { cwd: root });
    await expect(workspace.select()).rejects.toMatchObject(tooMany);

    await workspace.add({ description: "Sweep" });
    await expect(workspace.find("Qq11zz")).rejects.toMatchObject(refusal("not-found", /List the tasks/));
    expect((await workspace.undo()).removed).toBe(true);
  }, 120_000);
});

describe("openWorkspace", () => {
  const PLANS = {
    "specs/001-login/tasks.md": "- [ ] T001 Add the model\n- [ ] T002 Add the form\n",
    "specs/002-pay/tasks.md": "- [ ] T001 Add the cart\n",
  };

  test("finds, changes, adds and undoes across files", async () => {
    const root = tempFolder(PLANS);
    const [login, pay] = Object.keys(PLANS).map((name) => join(root, name));
    const workspace = openWorkspace(root, { session: "a" });
    expect(workspace.root).toBe(root);
    await expect(workspace.find("T001")).rejects.toMatchObject(refusal("ambiguous", /002-pay:T001/));
    expect(await workspace.find("form")).toMatchObject({ path: login, task: { label: "T002" } });

    const finish = (doc, task) => doc.edit(task.id, { status: "done" });
    expect(await workspace.update("pay:T001", finish)).toMatchObject({ path: pay, task: { status: "done" } });
    const added = await workspace.add({ description: "Log out" }, { after: "login:model" });
    expect([added.path, added.task.label]).toEqual([login, "T003"]);
    expect((await workspace.add({ description: "Sweep" }, {}, { dryRun: true })).path).toBe(
      join(root, "TODO.md"),
    );
    expect((await workspace.select({ ready: true })).map(({ path, task }) => [path, task.name])).toEqual([
      [login, "T001"],
    ]);

    await expect(openWorkspace(root, { session: "b" }).undo()).rejects.toMatchObject(
      refusal("nothing-to-undo", /session/),
    );
    expect([(await workspace.undo()).path, (await workspace.undo()).path]).toEqual([login, pay]);
    expect([login, pay].map((path) => readFileSync(path, "utf8"))).toEqual(Object.values(PLANS));
  });

  test("sees a file that was made after it was opened, and refuses a missing folder", async () => {
    const root = tempFolder();
    const workspace = openWorkspace(root);
    expect(await workspace.select()).toEqual([]);
    mkdirSync(join(root, "a"));
    writeFileSync(join(root, "a/TODO.md"), TASK);
    expect(await workspace.select()).toHaveLength(1);
    expect(() => openWorkspace(join(root, "gone"))).toThrow(/is not a folder/);
  });
});

describe("ids across notes", () => {
  test("each read sees the other note as it is then", async () => {
    const root = tempFolder({
      ...VAULT,
      "A.md": "- [ ] Get it  [id:: permit]\n",
      "B.md": "- [ ] Build ⛔ permit\n",
    });
    const blocker = async () => (await read(join(root, "B.md"))).dependency("permit")?.status;
    expect(await blocker()).toBe("open");
    await update(join(root, "A.md"), (doc) => doc.edit("permit", { status: "done" }));
    expect(await blocker()).toBe("done");
    rmSync(join(root, "A.md"));
    expect(await blocker()).toBeUndefined();
  });

  test("an id on several tasks blocks until all are finished", async () => {
    const files = { "A.md": "- [x] One 🆔 a\n", "B.md": "- [ ] Two 🆔 a\n", "C.md": "- [ ] Three ⛔ a\n" };
    const blocked = await openWorkspace(tempFolder({ ...VAULT, ...files })).select({ blocked: true });
    expect(blocked.map(({ task }) => task.description)).toEqual(["Three"]);
  });

  test("no other note is opened for a note that has all its dependencies", async () => {
    const cwd = tempFolder({
      ...VAULT,
      "A.md": "- [ ] One 🆔 a\n- [ ] Two ⛔ a\n",
      "B.md": "- [ ] Other 🆔 a\n",
    });
    const asked = new Set();
    const cache = { get: (_kind, path) => void asked.add(path), set() {} };
    const scope = await openScope(createWorkspace({ cwd, cache }), { files: ["A.md"] });
    expect(scope.read().files[0].document.messages).toEqual([]);
    expect([...asked]).toEqual([join(cwd, "A.md")]);
  });
});

test("undo knows that a dependency which comes back names a task in another note", async () => {
  const files = { ...VAULT, "A.md": "- [ ] Ask 🆔 a\n", "B.md": "- [ ] Build ⛔ a\n- [ ] Paint\n" };
  const cwd = tempFolder(files);
  const workspace = openWorkspace(cwd);
  await workspace.update("Build", (doc, task) => doc.edit(task.id, { dependsOn: [] }));
  writeFileSync(join(cwd, "B.md"), "- [ ] Build\n- [x] Paint\n");
  expect(await workspace.undo()).toMatchObject({ after: "- [ ] Build ⛔ a\n- [x] Paint\n", warnings: [] });
});

test("the merge reads spec-kit's current feature as a plan, whatever its folder is called", async () => {
  // Only in a plan must a number name one task, so only there does the second of two new tasks get another.
  const base = "- [ ] 1. One\n";
  const versions = { base, ours: `${base}- [ ] 2. Two\n`, theirs: `${base}- [ ] 2. Other\n` };
  const feature = { ".specify/feature.json": '{"feature_directory":"odd"}' };
  const workspace = createWorkspace({ cwd: tempFolder({ ...versions, ...feature }) });
  const names = { base: "base", ours: "ours", theirs: "theirs" };
  const warnings = async (path) => (await mergeFiles(workspace, names, { path, dryRun: true })).warnings;
  expect([await warnings("odd/tasks.md"), await warnings("other/tasks.md")]).toEqual([
    [expect.stringContaining("3")],
    [],
  ]);
});

test.each([
  ["TODO.md", TASK, update, { description: "More" }],
  ["todo.txt", "Work\n", updateTodoTxt, { text: "More" }],
])(
  "a change to %s is refused if its splices do not give its document",
  async (name, text, change, fields) => {
    const path = join(tempFolder({ [name]: text }), name);
    const mixed = (doc) => {
      const first = doc.add(fields);
      return { ...first, document: first.document.add(fields).document };
    };
    await expect(change(path, mixed)).rejects.toMatchObject(
      refusal("invalid-argument", /do not give its document/),
    );
    expect(readFileSync(path, "utf8")).toBe(text);
  },
);
