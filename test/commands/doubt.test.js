// Input that could be taken in more than one way, or is past a limit, through the command layer that all fronts share.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lineText } from "../../src/commands/answer.ts";
import { COMMANDS, TODO_TXT_COMMAND } from "../../src/commands/catalog.ts";
import { spellDays } from "../../src/commands/days.ts";
import { runCommand } from "../../src/commands/run.ts";
import { parse } from "../../src/tasks/document.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { tempFolder } from "../support/folder.js";

/** `run` gives the answer's text, or a refusal's code and message. */
function project(files) {
  const workspace = createWorkspace({ cwd: tempFolder(files) });
  return {
    write: (text) => writeFileSync(join(workspace.cwd, "TODO.md"), text),
    text: (name = "TODO.md") => readFileSync(join(workspace.cwd, name), "utf8"),
    run: (command, args = {}, options = {}) =>
      runCommand(workspace, COMMANDS[command] ?? command, args, { reader: "person", ...options }).then(
        ({ lines }) => lines.map(lineText).join("\n"),
        ({ code, message }) => `${code}: ${message}`,
      ),
  };
}

describe("months in words", () => {
  const due = async (today, words) =>
    (await spellDays(COMMANDS.edit, { due: words }, new Date(`${today}T09:00`))).args.due;

  test.each([
    ["2027-01-31", "next month", "2027-02-28"],
    ["2028-01-30", "in 1 month", "2028-02-29"],
    ["2027-01-31", "in two months", "2027-03-31"],
    ["2027-01-31", "in 3 months", "2027-04-30"],
    ["2027-03-31", "-1m", "2027-02-28"],
    ["2028-02-29", "next year", "2029-02-28"],
    ["2027-12-31", "in 1 year 2 months", "2029-02-28"],
    ["2027-01-10", "in 1 month 2 days", "2027-02-12"],
    ["2027-01-31", "next mon", "2027-02-01"],
  ])("on %s, %s is %s", async (today, words, day) => expect(await due(today, words)).toBe(day));

  test.each([
    ["2027-01-31", "in 1 month 2 days"],
    ["2027-01-10", "1 month 1 day after 31 January"],
  ])("on %s, %s is refused", (today, words) => expect(due(today, words)).rejects.toThrow(/differ in length/));
});

describe("one word from a model", () => {
  const TEXT = "- [ ] Frame the permit for the api\n- [ ] Sweep\n";

  test.each(["permit", "Permit", "`permit`"])("%s may be a stale id, and finds nothing", async (name) => {
    const here = project({ "TODO.md": TEXT, "todo.txt": "Frame the permit for the api\n" });
    const model = { reader: "model" };
    const answers = [
      await here.run("edit", { task_id: name, status: "x" }, model),
      await here.run("add", { description: "New", parent_id: name }, model),
      await here.run(TODO_TXT_COMMAND, { action: "complete", id: name }, { ...model, file: "todo.txt" }),
    ];
    expect(answers).toEqual(Array(3).fill(expect.stringMatching(/^not-found: No task has the id/)));
    expect(here.text()).toBe(TEXT);
  });

  test("nor does an id that a person chose, once its task is gone", async () => {
    const here = project({ "TODO.md": `${TEXT}- [ ] Build it 🆔 api\n` });
    await here.run("list", {}, { reader: "model" });
    here.write(TEXT);
    expect(await here.run("edit", { task_id: "api", status: "x" }, { reader: "model" })).toMatch(
      /^not-found/,
    );
  });

  test("another word, several words, and a person's word still name a task", async () => {
    const here = project({ "TODO.md": TEXT });
    expect(await here.run("show", { task_id: "frame" }, { reader: "model" })).toMatch(/^\w+ Frame/);
    expect(await here.run("show", { task_id: "the permit" }, { reader: "model" })).toMatch(/^\w+ Frame/);
    expect(await here.run("done", { task_id: "permit" })).toMatch(/^Completed/);
  });
});

describe("redo", () => {
  const FILES = { "TODO.md": "- [ ] Alpha\n", "notes/b.md": "- [ ] Beta\n", "todo.txt": "Gamma\n" };

  test.each([
    ["notes/b.md", "Beta", undefined],
    ["notes/b.md", "Beta", "TODO.md"],
    ["todo.txt", "Gamma", undefined],
  ])("ends with a new change to %s", async (file, task_id, named) => {
    const here = project(FILES);
    await here.run("rm", { task_id: "Alpha" });
    await here.run("undo");
    await here.run("done", { task_id }, { file });
    expect(await here.run("redo", {}, { file: named })).toMatch(/^nothing-to-undo: Nothing to redo/);
    expect(here.text()).toBe(FILES["TODO.md"]);
  });

  test("outlasts undos and redos in other files, and changes in another project", async () => {
    const [here, file] = [project(FILES), ["TODO.md", "notes/b.md"]];
    for (const task_id of ["Alpha", "Beta"]) await here.run("done", { task_id }, { file });
    for (const _ of file) await here.run("undo", {}, { file });
    await project(FILES).run("done", { task_id: "Alpha" });
    for (const _ of file) await here.run("redo", {}, { file });
    expect(file.map(here.text)).toEqual(["- [x] Alpha\n", "- [x] Beta\n"]);
  });
});

describe("a typed block id", () => {
  test.each(["person", "model"])("stays last in a %s's new description", async (reader) => {
    const { run, text } = project({ "TODO.md": "- [ ] Call 🆔 b\n" });
    await run("edit", { task_id: "b", description: "Call Bob ^x1" }, { reader });
    expect(text()).toBe("- [ ] Call Bob 🆔 b ^x1\n");
  });

  test.each([
    ["add", { description: "Call ^abc123" }, /\n- \[ \] Call ➕ \S+ \(ID: `\w+`\) \^abc123\n$/],
    ["add", { description: "Call 📅 5 March 2030 ^a-1" }, /\n- \[ \] Call 📅 2030-03-05 .* \^a-1\n$/],
    ["add", { outline: "- Call ⏫ ^abc123" }, /\n- \[ \] Call ⏫ .* \^abc123\n$/],
    ["edit", { task_id: "Old", description: "New ^new", typed: true }, /^- \[ \] New ⏫ \^new\n$/],
    ["edit", { task_id: "Old", description: "React ^18", typed: true }, /^- \[ \] React \^18 ⏫ \^old\n$/],
  ])("stays last: %s %j", async (command, args, pattern) => {
    const here = project({ "TODO.md": "- [ ] Old ⏫ ^old\n" });
    await here.run(command, args);
    expect(here.text()).toMatch(pattern);
  });
});

describe("limits", () => {
  const TOO_LONG = /^too-large: The name is longer than the limit of 1,000 characters/;
  const NAMES = ["a".repeat(40_000), "a ".repeat(20_000), `x ${"1 ".repeat(4000)}`];

  test.each([
    ["TODO.md", "person"],
    ["TODO.md", "model"],
    ["todo.txt", "person"],
    [".pi/todos", "person"],
  ])("a very long name is refused in %s, from a %s", async (file, reader) => {
    const here = project({ "TODO.md": "- [ ] a\n", "todo.txt": "a\n", ".pi/todos/settings.json": "{}" });
    for (const task_id of NAMES)
      expect(await here.run("done", { task_id }, { file, reader })).toMatch(TOO_LONG);
  });

  test("and by the library, unless it is a task's whole description", async () => {
    expect(() => parse("- [ ] a\n").require(NAMES[0])).toThrow(/limit of 1,000/);
    const long = "word ".repeat(1000).trim();
    expect(await project({ "TODO.md": `- [ ] ${long}\n` }).run("done", { task_id: long })).toMatch(
      /^Completed/,
    );
  });

  test("a pattern may have five wildcards in one name", async () => {
    const here = project({ [`${"a".repeat(40)}.md`]: "- [ ] One\n" });
    expect(await here.run("list", {}, { file: `**/${"*a".repeat(5)}.md` })).toContain("One");
    for (const file of [
      `${"*a".repeat(20)}b`,
      `${"{a,a}".repeat(30)}b`,
      `${"?(a)".repeat(40)}b`,
      "*/".repeat(20_000),
    ])
      expect(await here.run("list", {}, { file })).toMatch(/^too-large: The pattern .* limit of/);
  });
});
