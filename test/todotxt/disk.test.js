import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { localDay } from "../../src/tasks/line/dates.ts";
import { readTodoTxt, undo, updateTodoTxt } from "../../src/workspace/index.ts";
import { tempFolder } from "../support/folder.js";
import { idOf, parse, refusal, TODAY } from "./support.js";

function project(text) {
  const folder = tempFolder(text === undefined ? {} : { "todo.txt": text });
  const path = join(folder, "todo.txt");
  return {
    folder,
    path,
    read: () => readFileSync(path, "utf8"),
    update: (edit, options) => updateTodoTxt(path, edit, { today: TODAY, ...options }),
    ids: async () => (await readTodoTxt(path)).tasks.map(({ id }) => id),
  };
}

test("the file comes with the first task, and goes when that is undone", async () => {
  const { path, folder, update, read } = project();
  expect((await readTodoTxt(path)).tasks).toEqual([]);
  const dry = await update((doc) => doc.add({ text: "one" }), { dryRun: true });
  await expect(update((doc) => doc.remove("nobody"))).rejects.toEqual(refusal("not-found"));
  expect(readdirSync(folder)).toEqual([]);
  expect((await update((doc) => doc.add({ text: "one" }))).task).toEqual(dry.task);
  expect(read()).toBe(`${TODAY} one\n`);
  await undo(path);
  expect(existsSync(path)).toBe(false);
});

test("undo gives back the bytes and the ids, sorting and repairs included", async () => {
  const original = "\uFEFFx undated\r\nsame\r\n(b) lower\r\nsame";
  const { path, update, read, ids } = project(original);
  const before = await ids();
  await update((doc) => doc.edit(before[2], { text: "reworded" }));
  await update((doc) => doc.remove(before[0]));
  await update((doc) => doc.edit(before[3], { done: true }));
  for (const _ of [1, 2, 3]) await undo(path);
  expect(read()).toBe(original);
  expect(await ids()).toEqual(before);
});

test("another process gives reworded tasks and twins the same ids", async () => {
  const { path, folder, update, ids } = project("same\nsame\nold\n");
  const [first, second, old] = await ids();
  await update((doc) => doc.remove(first));
  await update((doc) => doc.edit(old, { text: "new" }));
  const script = `
    import { createJiti } from "jiti";
    const { readTodoTxt } = await createJiti(process.cwd() + "/").import("./src/workspace/index.ts");
    console.log(JSON.stringify((await readTodoTxt(process.argv[1])).tasks.map((task) => task.id)));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script, path]);
  expect(JSON.parse(printed)).toEqual([second, old]);
  expect(readdirSync(folder)).toEqual(["todo.txt"]);
});

test("adds at the same moment all land", async () => {
  const { update, ids } = project();
  const changes = await Promise.all(
    Array.from({ length: 12 }, () => update((doc) => doc.add({ text: "same" }))),
  );
  expect(await ids()).toEqual(changes.map(({ task }) => task.id));
});

test("a change to another text, or to a file that is not UTF-8, is refused", async () => {
  await expect(project("one\n").update(() => parse("").add({ text: "a" }))).rejects.toEqual(
    refusal("stale-change"),
  );
  const latin = project(Buffer.from("caf\xe9\n", "latin1"));
  await expect(latin.update((doc) => doc.add({ text: "a" }))).rejects.toEqual(refusal("not-utf8"));
});

test("with nowhere to keep ids, a list can be read and added to, and an edit that would confuse ids is refused", async () => {
  const { update, ids, read } = project("one\n");
  const blocked = join(tempFolder({ file: "" }), "file");
  for (const name of ["XDG_STATE_HOME", "TMPDIR"]) vi.stubEnv(name, blocked);
  onTestFinished(() => vi.unstubAllEnvs());
  const [id] = await ids();
  expect((await update((doc) => doc.add({ text: "two" }))).warnings).toEqual([
    expect.stringMatching(/cannot be undone/),
  ]);
  await expect(update((doc) => doc.edit(id, { text: "one!" }))).rejects.toEqual(
    refusal("unwritable", /XDG_STATE_HOME/),
  );
  expect(read()).toBe(`one\n${TODAY} two\n`);
});

describe.skipIf(!process.env.CI && spawnSync("todo-txt", ["-V"]).error)("beside todo.sh", () => {
  test("each reads the other's changes", async () => {
    const { folder, path, update, read } = project("Water plants");
    const config = join(folder, "config");
    const files = ["TODO_FILE=todo.txt", "DONE_FILE=done.txt", "REPORT_FILE=report.txt"];
    const settings = [`TODO_DIR="${folder}"`, ...files.map((file) => file.replace("=", "=$TODO_DIR/"))];
    writeFileSync(config, settings.map((setting) => `export ${setting}\n`).join(""));
    const env = { PATH: process.env.PATH, HOME: folder, TZ: process.env.TZ };
    const sh = (...words) =>
      execFileSync("todo-txt", ["-d", config, "-p", "-f", "-a", ...words], { env, encoding: "utf8" });

    const { task } = await update((doc) =>
      doc.add({ text: "Call +home @phone due:2026-05-05", priority: "B" }),
    );
    await update((doc) => doc.add({ text: "x marks the spot" }));
    expect(sh("listpri", "B")).toContain(`1 (B) ${TODAY} Call +home @phone due:2026-05-05`);
    expect([sh("listproj"), sh("listcon")]).toEqual(["+home\n", "@phone\n"]);

    const water = idOf(await readTodoTxt(path), "Water plants");
    sh("-t", "add", "(C) Buy milk +shop");
    sh("pri", "2", "A");
    sh("do", "1");
    const doc = await readTodoTxt(path);
    expect(doc.get(task.id)).toMatchObject({ done: true, completed: localDay(), created: TODAY });
    expect(doc.get(water).priority).toBe("A");
    expect(doc.tasks[3]).toMatchObject({ priority: "C", created: localDay(), projects: ["shop"] });

    await update((now) => now.edit(water, { done: true }));
    sh("archive");
    expect(readFileSync(join(folder, "done.txt"), "utf8")).toContain(`x ${TODAY} Water plants pri:A\n`);
    expect(read()).toBe(`(C) ${localDay()} Buy milk +shop\n${TODAY} x marks the spot\n`);
    expect((await readTodoTxt(path)).get(water)).toBeUndefined();
  });
});
