// Where the journal is kept when the state folder cannot be written, and for how long.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { taskWorkspace } from "../../src/workspace/open.ts";
import { readTasks, updateTasks } from "../../src/workspace/tasks.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "../../src/workspace/todotxt.ts";
import { undoChange } from "../../src/workspace/undo.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { tempFolder } from "../support/folder.js";
import { bundle } from "./bundle.js";
import { refusal, text } from "./support.js";

const DAY = 24 * 60 * 60 * 1000;
const LIST = "- [ ] Keep\n- [ ] Secret\n";

/** A project with a state folder, a temporary folder and a clock of its own. */
function machine(files = { "TODO.md": LIST }) {
  const [cwd, state, TMPDIR] = [tempFolder(files), tempFolder({ file: "" }), tempFolder()];
  const clock = { time: Date.now() };
  const within = (XDG_STATE_HOME) =>
    createWorkspace({ cwd, env: { XDG_STATE_HOME, TMPDIR }, now: () => new Date(clock.time++) });
  return {
    clock,
    state,
    path: join(cwd, "TODO.md"),
    fallback: join(TMPDIR, `remark-tasks-${process.geteuid()}`),
    outside: within(state),
    // A folder below a plain file can be neither read nor written, even by root.
    sandbox: within(join(state, "file")),
  };
}

const named = (doc, name) => doc.tasks.find(({ description }) => description === name);
const add = (where, description, file = "TODO.md") =>
  updateTasks(where, file, (doc) => doc.add({ description }));
const remove = (where, name) => updateTasks(where, "TODO.md", (doc) => doc.remove(named(doc, name).id));
const undo = (where) => undoChange(where, "TODO.md");

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const journalsIn = (folder) => filesIn(folder).filter((name) => name.endsWith(".jsonl"));
const keptIn = (folder) => journalsIn(folder).map(text).join("\n");

describe("with a state folder that cannot be written", () => {
  test("a removal is journalled in a private folder, and can be undone from either side", async () => {
    const { path, fallback, sandbox, outside } = machine();
    for (const [where, target] of [
      [sandbox, "TODO.md"],
      [sandbox, "."],
      [outside, "."],
      [outside, "TODO.md"],
    ]) {
      expect((await remove(sandbox, "Secret")).warnings).toEqual([]);
      await undoChange(where, target);
      expect(text(path)).toBe(LIST);
    }
    expect([fallback, ...journalsIn(fallback)].map((one) => fs.statSync(one).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);
  });

  test("who holds a task is known outside", async () => {
    const { sandbox, outside } = machine();
    await add(outside, "First");
    const start = (doc) => doc.edit(doc.tasks[0].id, { status: "in-progress" });
    await updateTasks({ ...sandbox, caller: { session: "boxed" } }, "TODO.md", start);
    await add(outside, "Last");
    const holders = async (where) => (await taskWorkspace(where).claims()).map(({ claim }) => claim.holder);
    expect(await holders(outside)).toEqual(["boxed"]);
    await updateTasks({ ...outside, caller: { session: "free" } }, "TODO.md", start, { force: true });
    expect(await holders(outside)).toEqual(["free"]);
    await updateTasks({ ...sandbox, caller: { session: "boxed" } }, "TODO.md", start, { force: true });
    expect(await holders(outside)).toEqual(["boxed"]);
  });

  test("after any turns inside and outside, and edits by hand, undo goes back through every change", async () => {
    const turns = fc.array(fc.constantFrom("sandbox", "outside", "hand"), { minLength: 4, maxLength: 10 });
    const property = fc.asyncProperty(turns, async (sequence) => {
      const places = machine();
      const names = async () =>
        (await readTasks(places.outside, "TODO.md")).tasks.map((task) => task.description);
      const added = [];
      for (const [index, turn] of sequence.entries()) {
        if (turn === "hand") fs.writeFileSync(places.path, `- [ ] Typed ${index}\n${text(places.path)}`);
        else added.push((await add(places[turn], `Added ${index}`)).task.description);
      }
      for (const name of added.reverse()) {
        const before = await names();
        await undo(places.outside);
        expect(await names()).toEqual(before.filter((one) => one !== name));
      }
      await expect(undo(places.outside)).rejects.toMatchObject(refusal("nothing-to-undo"));
    });
    await fc.assert(property, { seed: 4, numRuns: 12 });
  });

  test("a todo.txt has the ids that were saved last, in whichever place", async () => {
    const { sandbox, outside, state } = machine({ "todo.txt": "one\n" });
    const ids = async (where) => (await readTodoTxtFile(where, "todo.txt")).tasks.map(({ id }) => id);
    const [id] = await ids(outside);
    for (const [index, where] of [sandbox, sandbox, outside, outside].entries()) {
      await updateTodoTxtFile(where, "todo.txt", (doc) => doc.edit(id, { text: `wording ${index}` }));
      expect(await ids(createWorkspace({ cwd: outside.cwd, env: outside.env }))).toEqual([id]);
    }
    expect(filesIn(state).filter((name) => name.endsWith(".ids"))).toHaveLength(1);
  });

  const asLink = (folder) => {
    fs.renameSync(folder, `${folder}-real`);
    fs.symlinkSync(`${folder}-real`, folder);
  };
  const SPOILED = [
    ["is a link", asLink],
    ["is open to other users", (folder) => fs.chmodSync(folder, 0o750)],
    ...(process.geteuid() === 0
      ? [["belongs to another user", (folder) => fs.chownSync(folder, 1234, 0)]]
      : []),
  ];

  test.each(SPOILED)("a fallback folder that %s is neither read nor written", async (reason, spoil) => {
    const { path, fallback, sandbox } = machine();
    await remove(sandbox, "Secret");
    spoil(fallback);
    const kept = keptIn(fallback);
    await expect(undo(sandbox)).rejects.toMatchObject(refusal("nothing-to-undo"));
    await expect(remove(sandbox, "Keep")).rejects.toMatchObject(
      refusal("unwritable", `because it ${reason}`),
    );
    expect([text(path), keptIn(fallback)]).toEqual(["- [ ] Keep\n", kept]);
  });

  const canMount = spawnSync("unshare", ["--mount", "true"]).status === 0;

  test.runIf(canMount)(
    "but can be read, a sandbox goes on from the journal and the ids that it holds",
    async () => {
      const { path, state, fallback, outside } = machine({ "TODO.md": LIST, "todo.txt": "one\n" });
      const outfile = join(tempFolder(), "node.cjs");
      bundle("src/workspace/index.ts", outfile);
      const readOnly = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"';
      const inSandbox = (code) => {
        const script = `(async ({ update, undo, updateTodoTxt }) => { ${code} })(require(process.argv[1]))`;
        const command = ["--mount", "sh", "-c", readOnly, state, process.execPath, "-e", script, outfile];
        const env = { ...outside.env, PATH: process.env.PATH };
        expect(spawnSync("unshare", command, { cwd: outside.cwd, env, encoding: "utf8" }).stderr).toBe("");
      };
      const [{ id }] = (await readTodoTxtFile(outside, "todo.txt")).tasks;
      const reword = (words) =>
        updateTodoTxtFile(outside, "todo.txt", (doc) => doc.edit(id, { text: words }));

      await remove(outside, "Secret");
      await add(outside, "Undone inside");
      await reword("two");
      // The other log is dated ahead, as after the clock was set back.
      const later = new Date(Date.now() + DAY);
      fs.utimesSync(
        filesIn(state).find((name) => name.endsWith(".ids")),
        later,
        later,
      );
      inSandbox(`await undo("TODO.md");
      await update("TODO.md", (doc) => doc.remove(doc.tasks[0].id));
      await updateTodoTxt("todo.txt", (doc) => doc.edit("${id}", { text: "three" }));`);
      expect([text(path), journalsIn(fallback).length]).toEqual(["", 2]);
      await undo(outside);
      await reword("four");
      inSandbox(`await undo("TODO.md"); await updateTodoTxt("todo.txt", (doc) => doc.remove("${id}"));`);
      expect([text(path), text(join(outside.cwd, "todo.txt"))]).toEqual([LIST, ""]);
      await expect(undo(outside)).rejects.toMatchObject(refusal("nothing-to-undo"));
    },
  );
});

describe("after 30 days", () => {
  test("a change can no longer be undone", async () => {
    const { clock, outside } = machine();
    await remove(outside, "Secret");
    clock.time += 30 * DAY - 1000;
    expect((await undoChange(outside, "TODO.md", { dryRun: true })).after).toBe(LIST);
    clock.time += 2000;
    await expect(undo(outside)).rejects.toMatchObject(refusal("nothing-to-undo"));
  });

  test.each([
    ["the same file", "TODO.md"],
    ["any other file", "other.md"],
  ])("deleted text leaves with a change to %s, and newer changes stay", async (_, file) => {
    const { clock, state, path, outside } = machine();
    await remove(outside, "Secret");
    clock.time += 29.9 * DAY;
    await remove(outside, "Keep");
    expect(keptIn(state)).toContain("Secret");
    // The same file needs no sweep, so for it less than a day passes.
    clock.time += (file === "TODO.md" ? 0.2 : 2) * DAY;
    await add(outside, "New", file);
    expect(keptIn(state)).not.toContain("Secret");
    await undoChange(outside, file);
    await undo(outside);
    expect(text(path)).toBe("- [ ] Keep\n");
  });

  test("a journal goes with its last change, in both places, even if its file is gone", async () => {
    const { clock, state, fallback, path, outside, sandbox } = machine();
    await add(sandbox, "Secret too");
    await remove(outside, "Secret");
    clock.time += 20 * DAY;
    await undo(outside);
    fs.rmSync(path);
    clock.time += 11 * DAY;
    await add(outside, "New", "other.md");
    expect([journalsIn(state).length, journalsIn(fallback).length]).toEqual([1, 0]);
    expect(keptIn(state)).not.toContain("Secret");
  });

  test("other journals are swept only once a day", async () => {
    const { clock, state, outside } = machine();
    await remove(outside, "Secret");
    for (const [days, journals] of [
      [29.5, 2],
      [0.7, 2],
      [0.7, 1],
    ]) {
      clock.time += days * DAY;
      await add(outside, "New", "other.md");
      expect(journalsIn(state)).toHaveLength(journals);
    }
  });

  test("what a crash left goes too, but not ids or a journal in another format", async () => {
    const { clock, state, outside } = machine();
    await add(outside, "New");
    const folder = dirname(journalsIn(state)[0]);
    const left = { "a.jsonl": "torn", "a.jsonl.7.tmp": "", "b.jsonl": '{"version":2}', "c.jsonl.ids": "\n." };
    for (const [name, content] of Object.entries(left)) {
      fs.writeFileSync(join(folder, name), content);
      fs.utimesSync(join(folder, name), 0, 0);
    }
    clock.time += 31 * DAY;
    await add(outside, "Newer");
    expect(Object.keys(left).filter((name) => fs.existsSync(join(folder, name)))).toEqual([
      "b.jsonl",
      "c.jsonl.ids",
    ]);
  });
});
