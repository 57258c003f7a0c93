// The command line. Most of it runs in this process; what needs a real one is at the end.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { runProgram } from "../../src/cli/program.ts";
import { addDays, localDay } from "../../src/tasks/line/dates.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { bundledCli } from "../support/built.js";
import { argvOf, checkCase, commandCases } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";

const main = bundledCli();
const { NO_COLOR, FORCE_COLOR, PI_TASKS_FILE, ...environment } = process.env;

const PLAN = `# Party

Bring  __snacks__.

- [ ] Book the venue 📅 2020-01-01 (ID: \`Aa0001\`)
  - [x] Ask for prices
  - [ ] Ask for dates
    by phone
- [ ] Order cake ⛔ Aa0001
- [x] Pick a day
`;

function project(files = { "TODO.md": PLAN }) {
  const cwd = tempFolder(files);
  const spawn = (command, args, options) =>
    spawnSync(command, args, {
      cwd,
      encoding: "utf8",
      input: "",
      ...options,
      env: { ...environment, ...options?.env },
    });
  async function run(words, { input = "", ...options } = {}) {
    const workspace = createWorkspace({ cwd: options.cwd ?? cwd, env: { ...environment, ...options.env } });
    const result = { stdout: "", stderr: "" };
    const status = await runProgram(words.split(" "), workspace, {
      out: (text) => (result.stdout += text),
      err: (text) => (result.stderr += text),
      hasPipedInput: () => true,
      readInput: async () => Buffer.from(input),
    });
    return { ...result, status };
  }
  const json = async (words, options) => JSON.parse((await run(`${words} --json`, options)).stdout);
  return { cwd, spawn, run, json, text: (name = "TODO.md") => readFileSync(join(cwd, name), "utf8") };
}

describe("reading", async () => {
  test("list draws the tree with progress, and creates nothing", async () => {
    const { run } = project();
    expect(
      (await run("list")).stdout.replace(/\] \w{6} /g, "] "),
    ).toBe(`TODO.md  ████░░░░░░ 2/5  5 tasks: 3 open, 2 done

Party
[ ] Book the venue  █████░░░░░ 1/2  overdue 2020-01-01
  [x] Ask for prices
  [ ] Ask for dates  1 note
[ ] Order cake  blocked by Aa0001
[x] Pick a day
`);
    const empty = project({});
    expect(await empty.run("list")).toMatchObject({ status: 1, stdout: "" });
    expect(readdirSync(empty.cwd)).toEqual([]);
  });

  test.each([
    ["list --status completed", ["Ask for prices", "Pick a day"]],
    ["list --parent venue", ["Ask for prices", "Ask for dates"]],
    ["list --query phone", ["Ask for dates"]],
    ["list --offset 3 --limit 1", ["Order cake"]],
    ["next", ["Ask for dates"]],
  ])("%s", async (words, descriptions) => {
    expect((await project().json(words)).tasks.map(({ description }) => description)).toEqual(descriptions);
  });

  test("show gives one task in full", async () => {
    const { run, json } = project();
    expect((await run("show dates")).stdout).toMatch(/under Aa0001.*TODO\.md:7.*by phone/s);
    expect(await json("show cake")).toMatchObject({
      task: { due: null, dependsOn: ["Aa0001"] },
      blockedBy: [{ id: "Aa0001" }],
    });
  });

  test("graph escapes task text", async () => {
    const { run } = project({ "TODO.md": '- [x] a"] --> <b> 🆔 end\n  - [ ] `c` #1; ⛔ end\n' });
    expect((await run("graph")).stdout.split("\n  ").slice(1, 5)).toEqual([
      't1["#91;x#93; a#34;#93; --#62; #60;b#62;"]:::finished',
      't2["#91; #93; #96;c#96; #35;1#59;"]',
      "t1 --- t2",
      "t1 -.-> t2",
    ]);
  });

  test("the file is found above the working folder, and by PI_TASKS_FILE", async () => {
    const { cwd, json } = project({ "todo.md": PLAN, ".git/HEAD": "", "other.md": "- [ ] Other\n" });
    mkdirSync(join(cwd, "src"));
    expect((await json("list", { cwd: join(cwd, "src") })).count).toBe(5);
    expect((await json("list", { env: { PI_TASKS_FILE: "other.md" } })).count).toBe(1);
  });
});

describe("changing", async () => {
  test("each command prints its diff, and undo gives the first bytes back", async () => {
    const { run, text, cwd } = project();
    const commands = [
      ["start dates", "+  - [>] Ask for dates"],
      ["done dates", "All subtasks are now finished: Aa0001"],
      ["reopen prices", "+  - [ ] Ask for prices"],
      ["edit Aa0001 --due none --priority High", "+- [ ] Book the venue ⏫ 🖊️"],
      ["add Buy candles --parent-id cake --due +3d", `+  - [ ] Buy candles 📅 ${addDays(localDay(), 3)}`],
      ["move cake --before venue", "+- [ ] Order cake"],
      ["archive", "+## Archive"],
      ["rm venue", "-    by phone"],
    ];
    for (const [words, shown] of commands)
      expect(await run(words), words).toMatchObject({ status: 0, stdout: expect.stringContaining(shown) });
    for (const _ of commands) expect((await run("undo")).status).toBe(0);
    expect([text(), readdirSync(cwd)]).toEqual([PLAN, ["TODO.md"]]);
  });

  test("a dry run writes nothing, and prints a diff that git applies", async () => {
    const { run, spawn, text, cwd } = project();
    const { stdout } = await run("edit Aa0001 --spec --note Soon --dry-run");
    expect([text(), readdirSync(cwd)]).toEqual([PLAN, ["TODO.md"]]);
    expect(spawn("git", ["apply"], { input: stdout }).status).toBe(0);
    expect(text()).toMatch(/📎 \[spec\]\(task-Aa0001\.md\).*\n {2}- Soon\n/);
  });

  test("add reads an outline from standard input", async () => {
    const { json, text } = project({});
    const { added, changed } = await json("add", {
      input: "\uFEFF- Build 🆔 b\r\n  - Test\r\n- Ship ⛔ b\r\n",
    });
    expect([changed, added.map(({ depth }) => depth), added[2].dependsOn]).toEqual([
      true,
      [0, 1, 0],
      [added[0].id],
    ]);
    expect((await json("add Docs --outline", { input: "- Write" })).added.map(({ depth }) => depth)).toEqual([
      0, 1,
    ]);
    expect(text()).toMatch(/^# TODO\n\n- \[ \] Build/);
  });

  test("lint fails on messages, and --fix repairs what it can", async () => {
    const { run, json, text } = project({ "TODO.md": "-[ ] One\n\n- two\n" });
    expect(await run("lint")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/1:1 +warning .*missing-space/),
    });
    expect((await json("lint")).messages[0]).toMatchObject({ line: 1, column: 1, code: "missing-space" });
    expect((await run("lint --fix --bullets")).status).toBe(0);
    expect([text(), (await run("lint")).status]).toEqual(["- [ ] One\n\n- [ ] two\n", 0]);
  });
});

describe("several files", async () => {
  const [LOGIN, PAY] = ["specs/001-login/tasks.md", "specs/002-pay/tasks.md"];
  const PLANS = { [LOGIN]: "- [X] T001 Model\n", [PAY]: "- [ ] T001 Cart\n- [ ] T002 Bill\n" };

  test("a tree has each file's name above its tasks, and a finished file is one line", async () => {
    expect(
      (await project(PLANS).run(`list -f ${PAY} -f ${LOGIN}`)).stdout,
    ).toBe(`2 task files  ███░░░░░░░ 1/3  3 tasks: 2 open, 1 done

specs/002-pay/tasks.md  ░░░░░░░░░░ 0/2  2 tasks: 2 open
[ ] T001 Cart
[ ] T002 Bill  after T001
specs/001-login/tasks.md  ██████████ 1/1  1 task: 1 done
`);
  });

  test("in JSON each task has its file", async () => {
    const { cwd, json } = project(PLANS);
    const [login, pay, todo] = [LOGIN, PAY, "TODO.md"].map((name) => join(cwd, name));
    expect(await json("list -f specs --status done --status open")).toMatchObject({
      files: [login, pay],
      tasks: [
        { file: login },
        { file: pay, blockedBy: [] },
        { file: pay, label: "T002", blockedBy: ["T001"] },
      ],
    });
    expect((await json("list")).file).toBe(todo);
    expect(await json("show T002")).toMatchObject({
      file: pay,
      task: { file: pay },
      blockedBy: [{ file: pay }],
    });
    expect(await json("done pay:T001")).toMatchObject({
      file: pay,
      task: { file: pay },
      unblocked: [{ file: pay }],
    });
    expect((await json("add Sweep")).warnings).toEqual([expect.stringMatching(/now the default/)]);
    expect((await json("files")).files[0]).toEqual({
      file: todo,
      kind: "todo",
      finished: 0,
      total: 1,
      isDefault: true,
      isCurrent: false,
    });
  });

  test("a blocker in another note has that note as its file", async () => {
    const { cwd, json } = project({
      ".obsidian/app.json": "",
      "A.md": "- [ ] Ask 🆔 a\n",
      "B.md": "- [ ] Build ⛔ a\n",
    });
    expect((await json("show Build")).blockedBy).toMatchObject([{ id: "a", file: join(cwd, "A.md") }]);
  });

  test("a file that cannot be read is a message, and only lint fails on it", async () => {
    const { run, json } = project({ ...PLANS, "a/TODO.md": Buffer.from([0xff, 0xfe, 0xff]) });
    const cause = expect.stringMatching(/a.TODO\.md.*UTF-8/);
    expect(await run("next")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/T001 Cart.*UTF-8/s),
    });
    expect(await run("files")).toMatchObject({ status: 0, stdout: cause });
    expect(await run("lint")).toMatchObject({ status: 1, stdout: cause });
    expect(await run("done T009")).toMatchObject({ status: 1, stderr: cause });
    expect((await json("list")).messages).toMatchObject([{ line: null, code: "not-utf8" }]);
  });

  test("an escape sequence in a file's name never reaches the output", async () => {
    const { run } = project({
      "a\u001b[2J/TODO.md": "# H\n\n- [ ] One\n",
      "b\u001b[2J/TODO.md": "# H\n\n- [ ] One\n",
    });
    for (const words of ["list", "next", "files", "lint", "done One", "done 2J:One", "add Two --section H"]) {
      const { stdout, stderr } = await run(words);
      expect(stdout + stderr, words).toMatch(/^(?:\P{Cc}|\n)+$/u);
    }
  });
});

describe("the other formats", async () => {
  test("a todo.txt", async () => {
    const before = "(B) Call the vet\nFeed the cat @home\n";
    const { run, json, text } = project({ "todo.txt": before });
    for (const words of ["add (A) Buy food", "add x marks the spot", "done vet", "rm cat"])
      expect((await run(`${words} -f todo.txt`)).status).toBe(0);
    const today = localDay();
    expect(text("todo.txt")).toBe(
      `(A) ${today} Buy food\n${today} x marks the spot\nx ${today} Call the vet pri:B\n`,
    );
    expect((await json("list -f todo.txt --status open")).tasks.map((task) => task.text)).toEqual([
      "Buy food",
      "x marks the spot",
    ]);
    expect((await run("add Later -f todo.txt --due today")).stderr).toMatch(
      /--due does not apply to todo\.txt/,
    );
    for (let step = 0; step < 4; step++) await run("undo -f todo.txt");
    expect(text("todo.txt")).toBe(before);
  });

  test("a board", async () => {
    const { run, json, cwd } = project({});
    expect((await run("add Water -f .pi/todos --dry-run")).stdout).toContain('+  "title": "Water"');
    expect(readdirSync(cwd)).toEqual([]);
    const { task, file } = await json("add Water the plants -f .pi/todos");
    expect((await json(`done TODO-${task.id} -f .pi/todos`)).task.closed).toBe(true);
    expect(existsSync((await json("rm plants -f .pi/todos")).movedTo) && !existsSync(file)).toBe(true);
    for (let step = 0; step < 2; step++) await run("undo -f .pi/todos");
    expect((await run("list -f .pi/todos")).stdout).toBe(`Open (1)\n  TODO-${task.id} Water the plants\n`);
    expect((await run("next -f .pi/todos")).stderr).toMatch(/only list, add, done, rm, undo and log/);
  });
});

describe("manners", async () => {
  test.each([
    ["rm ask", 1, /matches 2 tasks.*Ask for prices.*Ask for dates/s],
    ["rm enue", 1, /No task has/],
    ["edit cake --note a --note b", 2, /only once/],
    ["done Aa0002", 1, /Nearest: Aa0001/],
    ["edit cake --due 2027-02-30", 1, /2027-02-30.*YYYY-MM-DD/],
    ["edit venue --depends-on cake", 1, /circular/],
    ["add One --outline", 1, /Standard input is empty/],
    ["edit cake", 1, /Nothing to change/],
    ["lint --file missing.md", 1, /missing\.md does not exist/],
    ["add One --file missing/TODO.md", 1, /folder .*missing does not exist/],
    ["undo", 1, /Nothing to undo/],
    ["lsit", 2, /Did you mean list/],
    ["list --limit few", 2, /whole number/],
  ])("%s is refused on standard error", async (words, status, cause) => {
    const { run, text } = project();
    const result = await run(words);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(cause) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
    expect(text()).toBe(PLAN);
  });

  test("with --json an error is JSON too", async () => {
    expect(JSON.parse((await project().run("rm ask --json")).stderr).error.code).toBe("ambiguous");
  });

  test("every command's help has examples", async () => {
    const { run } = project();
    const { stdout } = await run("--help");
    const names = [
      ...stdout.slice(stdout.indexOf("Commands:"), stdout.indexOf("  help [")).matchAll(/^ {2}([a-z-]+)/gm),
    ].map(([, name]) => name);
    expect(names.length).toBeGreaterThan(13);
    for (const name of names)
      expect((await run(`${name} --help`)).stdout).toMatch(
        new RegExp(`Examples?:\\n.*remark-tasks ${name}`, "s"),
      );
  });

  test("an escape sequence in the file never reaches the output", async () => {
    const { run } = project({ "TODO.md": "# \u001b[2J\n\n- [ ] One \u001b]0;x\u0007\u009b\n  \u001b[1m\n" });
    for (const words of ["list", "list --json", "show One", "graph", "done One -n", "rm One"]) {
      expect((await run(words)).stdout, words).toMatch(/^(?:\P{Cc}|\n)+$/u);
    }
  });
});

describe("as a process", () => {
  test.each(commandCases().filter(({ everyFront }) => everyFront))("$name", async (example) => {
    const { cwd, spawn } = project(example.files);
    await checkCase(example, cwd, (step) => {
      const { status, stdout, stderr } = spawn(process.execPath, [main, ...argvOf(step)]);
      expect(status, stderr).toBeLessThan(2);
      return { failed: status === 1, text: stdout + stderr, tasks: step.tasks && JSON.parse(stdout).tasks };
    });
  });

  test("an outline comes from standard input", () => {
    const { spawn, text } = project({});
    expect(spawn(process.execPath, [main, "add"], { input: "- One\n  - Two\n" }).status).toBe(0);
    expect(text()).toMatch(/- \[ \] One.*\n {2}- \[ \] Two/);
  });

  test.skipIf(process.platform !== "linux")("colour is only for a terminal, and not with NO_COLOR", () => {
    const { spawn } = project();
    const inTerminal = (env) =>
      spawn("script", ["-qec", `"${process.execPath}" "${main}" list`, "/dev/null"], {
        env: { TERM: "xterm", CI: undefined, ...env },
      }).stdout;
    expect(inTerminal({})).toContain("\u001b[32m[x]");
    expect(inTerminal({ NO_COLOR: "1" })).toContain("  [x] ");
  });

  test("a closed pipe is no error", () => {
    const { spawn } = project({ "TODO.md": nestedTasks(3000) });
    const result = spawn("bash", [
      "-o",
      "pipefail",
      "-c",
      '"$0" "$1" list | head -n 1',
      process.execPath,
      main,
    ]);
    expect(result).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/^TODO\.md .*\n$/) });
  });

  test("a slow reader gets all of a long answer, also through a pipe that does not block", () => {
    const { spawn } = project({ "TODO.md": nestedTasks(3000) });
    // Node's stream sets its pipe not to block.
    const script = '"$0" --import "data:text/javascript,process.stdout" "$1" list --all | (sleep 1; cat)';
    const slow = spawn("bash", ["-o", "pipefail", "-c", script, process.execPath, main]);
    expect(slow).toMatchObject({ status: 0, stderr: "" });
    expect(slow.stdout.length).toBeGreaterThan(100_000);
    expect(slow.stdout).toBe(spawn(process.execPath, [main, "list", "--all"]).stdout);
  });

  test("a full disk under the answer is an error", () => {
    const result = project().spawn("bash", ["-c", '"$0" "$1" list > /dev/full', process.execPath, main]);
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Cannot print the result: ENOSPC/),
    });
  });

  test("FORCE_COLOR colours a pipe", () => {
    const { stdout } = project().spawn(process.execPath, [main, "list"], { env: { FORCE_COLOR: "1" } });
    expect(stdout).toContain("\u001b[32m[x]");
  });
});
