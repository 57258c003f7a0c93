// A change to several files between real processes: killed, suspended, and many at once.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { COMMANDS } from "../../src/commands/catalog.ts";
import { MD_COMMANDS } from "../../src/commands/md/catalog.ts";
import { runCommand } from "../../src/commands/run.ts";
import { read, undo, update } from "../../src/workspace/index.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { machine } from "../claims/support.js";
import { bundle } from "../store/bundle.js";
import { refusal } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const BEFORE = { "a.md": "- [ ] One\n- [ ] Two\n- [ ] Three\n", "b.md": "- [ ] Four\n" };
const AFTER = { "a.md": "- [ ] Three\n", "b.md": "- [ ] Four\n- [ ] One\n", "c.md": "- [ ] Two\n" };
const HALFWAY = { ...AFTER, "a.md": BEFORE["a.md"] };
let writer;

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-writer-"));
  writer = join(folder, "writer.mjs");
  bundle("test/workspace/together-writer.js", writer);
  return () => rmSync(folder, { recursive: true });
});

function run(...args) {
  const child = spawn(process.execPath, [writer, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  return { child, lines: once(child, "close").then(() => output.split("\n").slice(0, -1)) };
}

const pagesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith(".md"))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

/** So as not to wait for a dead writer's locks to go stale. */
function ageLocks(folder) {
  for (const name of readdirSync(folder)) if (name.endsWith(".lock")) utimesSync(join(folder, name), 0, 0);
}

async function killedHalfway() {
  const folder = tempFolder(BEFORE);
  expect(await run(folder, "halfway", "SIGKILL").lines).toEqual(["halfway"]);
  ageLocks(folder);
  expect(pagesIn(folder)).toEqual(HALFWAY);
  return folder;
}

const command = (cwd, definition, args = {}, file = undefined) =>
  runCommand(createWorkspace({ cwd }), definition, args, { reader: "person", file });
const touch = (path) => update(path, (doc) => doc.splice([]));
const UNFINISHED = /^A change to 3 files \(b\.md, c\.md, a\.md\) is under way or was cut short/;

test("a kill at any step loses nothing: readers warn, the next writer finishes, and one undo takes it all back", async () => {
  const states = new Set();
  for (let step = 1; ; step++) {
    const folder = tempFolder(BEFORE);
    if ((await run(folder, "die", "", step).lines).includes("done")) break;
    const left = pagesIn(folder);
    states.add(JSON.stringify(left));
    const lines = new Set(Object.values(left).join("").split("\n"));
    expect([...lines].sort(), `step ${step}`).toEqual([
      "",
      "- [ ] Four",
      "- [ ] One",
      "- [ ] Three",
      "- [ ] Two",
    ]);

    const { warnings = [] } = (await command(folder, COMMANDS.list, {}, "a.md")).data;
    const isWhole = [BEFORE, AFTER].some((state) => JSON.stringify(state) === JSON.stringify(left));
    if (!isWhole) expect(warnings).toEqual([expect.stringMatching(UNFINISHED)]);

    ageLocks(folder);
    const said = (await touch(join(folder, "b.md"))).warnings;
    expect(said).toEqual(warnings.map(() => expect.stringMatching(/is now finished \(changed 3 files\)/)));
    expect(pagesIn(folder), `step ${step}`).toEqual(warnings.length > 0 ? AFTER : left);
    expect((await command(folder, COMMANDS.list, {}, "a.md")).data.warnings ?? []).toEqual([]);

    if (existsSync(join(folder, "c.md"))) await undo(join(folder, "a.md"));
    expect(pagesIn(folder), `step ${step}`).toEqual(BEFORE);
    await expect(undo(folder)).rejects.toMatchObject(refusal("nothing-to-undo"));
  }
  // None, one, two and all three of the files were written.
  expect(states.size).toBe(4);
});

test("undo after a kill takes back the change that was cut short, and no older one", async () => {
  const folder = await killedHalfway();
  const { data } = await command(folder, COMMANDS.undo);
  expect(data.warnings).toEqual([expect.stringMatching(/is now finished/)]);
  expect([pagesIn(folder), readdirSync(folder).sort()]).toEqual([BEFORE, ["a.md", "b.md"]]);
});

test("an undo that is killed at any step and repeated takes back one change, even if a file was reversed by hand", async () => {
  const older = { ...BEFORE, "b.md": "- [x] Four\n" };
  for (let step = 1; ; step++) {
    const folder = tempFolder(BEFORE);
    await update(join(folder, "b.md"), (doc) => doc.splice([{ start: 3, end: 4, text: "x" }]));
    await run(folder, "die", "", 0).lines;
    rmSync(join(folder, "c.md"));
    if ((await run(folder, "undo", "", step).lines).includes("done")) break;
    ageLocks(folder);
    const { data } = await command(folder, COMMANDS.log);
    const hasEnded = !data.warnings && data.changes[0].summary.startsWith("took back");
    const error = hasEnded ? undefined : await undo(folder).catch((thrown) => thrown);
    if (error instanceof Error)
      expect(error.message).toMatch(/is now finished \(took back: .*Nothing else was done/);
    expect(pagesIn(folder), `step ${step}`).toEqual(older);
    await undo(folder);
    expect(pagesIn(folder), `step ${step}`).toEqual(BEFORE);
  }
});

test("an undo of a move that is killed at any step leaves the claim with its task", async () => {
  for (let step = 1; ; step++) {
    const folder = tempFolder({ ...BEFORE, "TODO.md": "" });
    const { ok, json } = machine().folderAt(folder);
    const env = { XDG_STATE_HOME: process.env.XDG_STATE_HOME };
    await ok("start One --file a.md --as ann", env);
    await ok("move One --file a.md --to b.md", env);
    if ((await run(folder, "undo", "", step).lines).includes("done")) break;
    ageLocks(folder);
    await touch(join(folder, "a.md"));
    const file = pagesIn(folder)["a.md"].includes("One") ? "a.md" : "b.md";
    const { tasks } = await json(`list --file ${file}`, env);
    expect(tasks.find(({ description }) => description === "One").claim?.holder, `step ${step}`).toBe("ann");
    const mine = await json("list --mine --as ann", env);
    expect(
      mine.tasks.map((task) => task.file),
      `step ${step}`,
    ).toEqual([join(folder, file)]);
  }
});

test("a move that first finishes a killed one does not say that nothing was moved", async () => {
  const { refused } = machine().folderAt(await killedHalfway());
  const reply = await refused("move One --file a.md --to b.md", {
    XDG_STATE_HOME: process.env.XDG_STATE_HOME,
  });
  expect(reply).toContain("is now finished");
  expect(reply).not.toContain("Nothing was moved");
});

test("a finished change stays in every journal, whatever is then done by hand", async () => {
  const folder = await killedHalfway();
  await touch(join(folder, "a.md"));
  writeFileSync(join(folder, "b.md"), BEFORE["b.md"]);
  await undo(folder);
  expect(pagesIn(folder)).toEqual(BEFORE);
});

test("after a kill, an undo that is refused says what it has finished, and a dry run is refused", async () => {
  const folder = await killedHalfway();
  await expect(undo(folder, { dryRun: true })).rejects.toMatchObject(refusal("unfinished-change"));
  expect(pagesIn(folder)).toEqual(HALFWAY);
  await expect(undo(folder, { session: "bob" })).rejects.toMatchObject(
    refusal("nothing-to-undo", /is now finished.*Nothing to undo/),
  );
});

test("a file that was edited since the kill stops every writer of the three, until the note is deleted", async () => {
  const folder = await killedHalfway();
  writeFileSync(join(folder, "a.md"), "- [ ] Typed\n");
  const error = await touch(join(folder, "c.md")).catch((thrown) => thrown);
  expect(error).toMatchObject(
    refusal("unfinished-change", /a\.md has been edited since.*b\.md, .*c\.md, .*a\.md/),
  );
  expect(pagesIn(folder)).toEqual({ ...HALFWAY, "a.md": "- [ ] Typed\n" });
  await update(join(folder, "other.md"), (doc) => doc.add({ description: "Free" }));

  rmSync(/delete (\S+),/.exec(error.message)[1]);
  expect((await touch(join(folder, "c.md"))).warnings).toEqual([]);
});

test("a refusal, a command that prints data and the library all warn, and a dry run settles nothing", async () => {
  const folder = await killedHalfway();
  await expect(command(folder, COMMANDS.done, { task_id: "One" }, "*.md")).rejects.toMatchObject(
    refusal("ambiguous", UNFINISHED),
  );
  const { remarks } = await command(folder, MD_COMMANDS["md outline"], { file: "a.md" });
  expect(remarks[0].text).toMatch(/was cut short/);
  const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  await read(join(folder, "a.md"));
  expect(emitWarning).toHaveBeenCalledWith(expect.stringMatching(/was cut short/), "UnfinishedChange");
  await update(join(folder, "a.md"), (doc) => doc.splice([]), { dryRun: true });
  expect(pagesIn(folder)).toEqual(HALFWAY);
  expect((await command(tempFolder(BEFORE), COMMANDS.list, {}, "a.md")).data.warnings ?? []).toEqual([]);
});

test("a writer that is suspended halfway wakes to find its change finished, and harms no later one", async () => {
  const folder = tempFolder(BEFORE);
  const sleeper = run(folder, "halfway", "SIGSTOP");
  await once(sleeper.child.stdout, "data");
  await update(join(folder, "a.md"), (doc) => doc.edit(doc.tasks[0].id, { description: "Later" }));
  sleeper.child.kill("SIGCONT");
  expect(await sleeper.lines).toEqual(["halfway", "done"]);
  expect(pagesIn(folder)).toEqual({ ...AFTER, "a.md": "- [ ] Later\n" });
  await undo(folder);
  expect(pagesIn(folder)).toEqual(AFTER);
  await undo(folder);
  expect(pagesIn(folder)).toEqual(BEFORE);
});

test("Ctrl-C halfway waits for the last file", async () => {
  const folder = tempFolder(BEFORE);
  await run(folder, "halfway", "SIGINT").lines;
  expect([pagesIn(folder), readdirSync(folder).sort()]).toEqual([AFTER, Object.keys(AFTER)]);
});

test("changes that name the same files in other orders, beside a single writer, neither deadlock nor lose anything", async () => {
  const folder = tempFolder({ "a.md": "", "b.md": "", "c.md": "" });
  const writers = [...["abc", "cba", "bc"].map((order) => ["all", order]), ["one", "b"]];
  const said = await Promise.all(writers.map((job) => run(folder, ...job, 15).lines));
  expect(said.flat()).toEqual([]);
  for (const letter of "abc") {
    const names = writers.map(([, name]) => name).filter((name) => name.includes(letter));
    const expected = names.flatMap((name) => Array.from({ length: 15 }, (_, number) => `${name} ${number}`));
    const found = (await read(join(folder, `${letter}.md`))).tasks.map((task) => task.description);
    expect(found.sort()).toEqual(expected.sort());
  }
  for (let left = 60; left > 0; left--) await undo(folder);
  expect([Object.values(pagesIn(folder)), readdirSync(folder).length]).toEqual([["", "", ""], 3]);
});
