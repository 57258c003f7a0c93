// What people type, and what they see on a terminal.
import { mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import widthOf from "string-width";
import { describe, expect, test } from "vitest";
import { addDays, localDay } from "../../src/tasks/line/dates.ts";
import { machine, THREE } from "../claims/support.js";
import { checkCase, readCases } from "../support/command-cases.js";

// These have the form of the commands' cases, but each step is a command line as it is typed: `run`.
test.each(readCases(new URL("../../fixtures/terminal.json", import.meta.url)))("$name", async (example) => {
  const here = machine().folder(example.files);
  await checkCase(example, here.cwd, async ({ run, tasks }) => {
    const { code, out, err } = await here.run(tasks ? [...run, "--json"] : run);
    expect(code, err).toBeLessThan(2);
    return { failed: code === 1, text: out + err, tasks: tasks && JSON.parse(out).tasks };
  });
});

test.each([
  ["lsit", "list"],
  ["Done", "done"],
  ["kanban", "ui"],
  ["undone", "reopen"],
  ["unarchive", "undo"],
  ["unedit", undefined],
  ["frobnicate", undefined],
])("the unknown command %s points to help, and suggests %s", async (word, meant) => {
  const here = machine().folder(THREE);
  const { code, err } = await here.run([word, "Alpha"]);
  expect([code, here.read()]).toEqual([2, THREE]);
  expect(err).toContain("--help");
  expect(/Did you mean (\S+)\?/.exec(err)?.[1]).toBe(meant);
});

test("several ids of a todo.txt are one change", async () => {
  const files = { "todo.txt": "Alpha\nBeta\nGamma\n" };
  const here = machine().folder(files);
  const run = async (...words) => (await here.run([...words, "--file", "todo.txt"])).out;
  const [alpha, , gamma] = (await run("list", "-q")).split("\n");
  expect(await run("done", alpha, gamma)).toMatch(/^Completed \w+ x .*Alpha\nCompleted \w+ x .*Gamma\n/);
  expect(await run("undo")).toContain('completed "Alpha", "Gamma"');
  await run("rm", alpha, gamma);
  expect(here.read("todo.txt")).toBe("Beta\n");
});

test("the log of a board names its todos", async () => {
  const here = machine().folder({ ".pi/todos/settings.json": "{}" });
  const run = async (...words) => (await here.run([...words, "--file", ".pi/todos"])).out;
  await run("add", "One");
  await run("done", "One");
  expect(await run("log")).toMatch(/set status to closed on "One"\n.*added "One"\n$/);
});

test("undo takes back nothing older in place of a change whose file has gone", async () => {
  const plan = "openspec/changes/pay/tasks.md";
  const here = machine().folder({ "TODO.md": THREE, [plan]: "- [ ] 1.1 Model\n" });
  await here.run("done Alpha");
  await here.run("done 1.1");
  renameSync(join(here.cwd, "openspec/changes/pay"), join(here.cwd, "openspec/changes/archive"));
  expect((await here.run("undo")).err).toMatch(/pay.tasks\.md: the file is gone/);
  expect(here.read()).toContain("[x] Alpha");
  await here.run("undo --file TODO.md");
  expect(here.read()).toBe(THREE);
});

test("another project's journal in a newer format does not stop an undo", async () => {
  const { env, folder } = machine();
  const here = folder(THREE);
  await here.run("done Alpha");
  const other = join(env.HOME, ".local/state/remark-tasks/other");
  mkdirSync(other);
  writeFileSync(join(other, "other.jsonl"), '{"version":99}\n');
  utimesSync(join(other, "other.jsonl"), new Date(), new Date(Date.now() + 1000));
  await here.ok("undo");
  expect(here.read()).toBe(THREE);
});

test("a heading over prose does not draw a new task into a plan", async () => {
  const [path, plan] = ["specs/001-pay/tasks.md", "## Setup\n\n- [ ] T001 Model\n\n## Notes\n\n- Be brief\n"];
  const here = machine().folder({ [path]: plan });
  await here.run("add Milk --section Notes");
  expect([here.read(path), here.read()]).toEqual([plan, expect.stringContaining("Milk")]);
});

test("a card that is moved to a board's archive is said to be archived", async () => {
  const here = machine().folder({ "TODO.md": "---\nkanban-plugin: board\n---\n\n## Todo\n\n- [ ] Alpha\n" });
  expect((await here.run("move Alpha --section Archive")).out).toMatch(/^Archived \w+ "Alpha"\./);
});

test("a refused redo says so", async () => {
  const here = machine().folder(THREE);
  await here.run(["done", "Alpha"]);
  await here.run(["undo"]);
  writeFileSync(join(here.cwd, "TODO.md"), here.read().replace("[ ] Alpha", "[!] Other"));
  expect((await here.run(["redo"])).err).toContain("Cannot redo");
});

describe("a missing file", () => {
  const COMMANDS =
    "list,next,take,show x,done x,rm x,note x y,move x --after y,archive,lint,graph,undo,redo,log,ui";

  test.each(["", " --file TODO.md", " --file other.md"])(
    "gets one answer from every command%s",
    async (flag) => {
      const here = machine().folder({});
      const answers = await Promise.all(COMMANDS.split(",").map((words) => here.refused(words + flag)));
      expect([...new Set(answers)]).toEqual([expect.stringMatching(/\.md does not exist\. Start it with/)]);
    },
  );

  test("that git ignores is looked for in the main checkout", async () => {
    const main = machine().repository();
    main.write("TODO.md\n", ".gitignore");
    main.commit();
    main.write(THREE);
    expect(await main.worktree("fix").refused("list")).toContain(
      `PI_TASKS_FILE=${join(main.cwd, "TODO.md")}`,
    );
  });
});

describe("on a terminal", () => {
  const [today, soon] = [localDay(), addDays(localDay(), 3)];
  const LIST = `- [ ] Short 🆔 a 📅 ${today}
  - [ ] 日本語の長い説明文を翻訳して確認する必要があります 🎉 with more words after it 🆔 longer 📅 ${soon}
- [x] No date 🆔 b
`;

  test.each([40, 60, 120])(
    "of %i columns, the columns line up and no date is pushed off",
    async (columns) => {
      const rows = (await machine().folder(LIST).onTerminal("list", columns)).trimEnd().split("\n");
      expect(Math.max(...rows.map((row) => widthOf(row)))).toBeLessThanOrEqual(columns);
      const columnOf = (text) => widthOf(rows.find((row) => row.includes(text)).split(text)[0]);
      expect([columnOf("[x] No date"), columnOf("[ ] 日本語")]).toEqual([
        columnOf("[ ] Short"),
        columnOf("[ ] Short") + 2,
      ]);
      expect(rows.join("\n")).toMatch(/Short.* due today\n.*日本語.* due in 3 days\n/s);
    },
  );

  test("a long row wraps under its text", async () => {
    const here = machine().folder(
      `- [ ] One two three four five six seven eight 🆔 a 📅 ${soon}\n- [ ] Nine 🆔 b 📅 ${today}\n`,
    );
    expect((await here.onTerminal("list", 50)).split("\n").slice(-4)).toEqual([
      "a  [ ] One two three four five six   due in 3 days",
      "       seven eight",
      "b  [ ] Nine                          due today",
      "",
    ]);
  });

  test("a change prints its line and the changed lines, and a dry run the whole diff", async () => {
    const here = machine().folder(THREE);
    expect(await here.onTerminal("done Beta -n", 80)).toMatch(/^--- a\/TODO.md\n.* - \[ \] Alpha\n/s);
    expect(await here.onTerminal("done Beta", 80)).toMatch(
      /^Completed \w+ "Beta"\.\n- ?- \[ \] Beta\n\+ ?- \[x\] Beta\n$/,
    );
  });
});

test("from a subfolder, a diff's header has no ../", async () => {
  const main = machine();
  const { cwd } = main.repository(THREE);
  mkdirSync(join(cwd, "src"));
  expect(await main.folderAt(join(cwd, "src")).ok("done Beta")).toContain("--- a/TODO.md\n+++ b/TODO.md\n");
});

test("with no terminal, ui prints the list", async () => {
  const here = machine().folder(THREE);
  expect(await here.ok("ui --kanban")).toBe(await here.ok("list"));
});
