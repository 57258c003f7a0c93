// The CLI as a real process.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { addDays, localDay } from "../../src/tasks/dates.ts";
import { builtPackage } from "../support/built.js";
import { tempFolder } from "../support/folder.js";

const main = join(builtPackage(), "dist/cli/main.js");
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
  const run = (words, options) =>
    spawn(process.execPath, [main, ...(Array.isArray(words) ? words : words.split(" "))], options);
  const json = (words, options) =>
    JSON.parse(run(Array.isArray(words) ? [...words, "--json"] : `${words} --json`, options).stdout);
  return { cwd, spawn, run, json, text: (name = "TODO.md") => readFileSync(join(cwd, name), "utf8") };
}

describe("reading", () => {
  test("list draws the tree with progress, and creates nothing", () => {
    const { run } = project();
    expect(
      run("list").stdout.replace(/\] \w{6} /g, "] "),
    ).toBe(`TODO.md  ████░░░░░░ 2/5  5 tasks: 3 open, 2 done

Party
[ ] Book the venue  █████░░░░░ 1/2  overdue 2020-01-01
  [x] Ask for prices
  [ ] Ask for dates  1 note
[ ] Order cake  blocked by Aa0001
[x] Pick a day
`);
    const empty = project({});
    expect(empty.run("list")).toMatchObject({ status: 0, stdout: "TODO.md  no tasks\n" });
    expect(readdirSync(empty.cwd)).toEqual([]);
  });

  test.each([
    ["list --status completed", ["Ask for prices", "Pick a day"]],
    ["list --parent venue", ["Ask for prices", "Ask for dates"]],
    ["list --query phone", ["Ask for dates"]],
    ["list --offset 3 --limit 1", ["Order cake"]],
    ["next", ["Ask for dates"]],
  ])("%s", (words, descriptions) => {
    expect(
      project()
        .json(words)
        .tasks.map(({ description }) => description),
    ).toEqual(descriptions);
  });

  test("show gives one task in full", () => {
    const { run, json } = project();
    expect(run("show dates").stdout).toMatch(/under Aa0001.*TODO\.md:7.*by phone/s);
    expect(json("show cake")).toMatchObject({
      task: { due: null, dependsOn: ["Aa0001"] },
      blockedBy: [{ id: "Aa0001" }],
    });
  });

  test("graph escapes task text", () => {
    const { run } = project({ "TODO.md": '- [x] a"] --> <b> 🆔 end\n  - [ ] `c` #1; ⛔ end\n' });
    expect(run("graph").stdout.split("\n  ").slice(1, 5)).toEqual([
      't1["#91;x#93; a#34;#93; --#62; #60;b#62;"]:::finished',
      't2["#91; #93; #96;c#96; #35;1#59;"]',
      "t1 --- t2",
      "t1 -.-> t2",
    ]);
  });

  test("the file is found above the working folder, and by PI_TASKS_FILE", () => {
    const { cwd, json } = project({ "todo.md": PLAN, ".git/HEAD": "", "other.md": "- [ ] Other\n" });
    mkdirSync(join(cwd, "src"));
    expect(json("list", { cwd: join(cwd, "src") }).count).toBe(5);
    expect(json("list", { env: { PI_TASKS_FILE: "other.md" } }).count).toBe(1);
  });
});

describe("changing", () => {
  test("each command prints its diff, and undo gives the first bytes back", () => {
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
      expect(run(words), words).toMatchObject({ status: 0, stdout: expect.stringContaining(shown) });
    for (const _ of commands) expect(run("undo").status).toBe(0);
    expect([text(), readdirSync(cwd)]).toEqual([PLAN, ["TODO.md"]]);
  });

  test("a dry run writes nothing, and prints a diff that git applies", () => {
    const { run, spawn, text, cwd } = project();
    const { stdout } = run("edit Aa0001 --spec --note Soon --dry-run");
    expect([text(), readdirSync(cwd)]).toEqual([PLAN, ["TODO.md"]]);
    expect(spawn("git", ["apply"], { input: stdout }).status).toBe(0);
    expect(text()).toMatch(/📎 \[spec\]\(task-Aa0001\.md\).*\n {2}- Soon\n/);
  });

  test("add reads an outline from standard input", () => {
    const { json, text } = project({});
    const { added, changed } = json("add", { input: "\uFEFF- Build 🆔 b\r\n  - Test\r\n- Ship ⛔ b\r\n" });
    expect([changed, added.map(({ depth }) => depth), added[2].dependsOn]).toEqual([
      true,
      [0, 1, 0],
      [added[0].id],
    ]);
    expect(json("add Docs --outline", { input: "- Write" }).added.map(({ depth }) => depth)).toEqual([0, 1]);
    expect(text()).toMatch(/^# TODO\n\n- \[ \] Build/);
  });

  test("lint fails on messages, and --fix repairs what it can", () => {
    const { run, json, text } = project({ "TODO.md": "-[ ] One\n\n- two\n" });
    expect(run("lint")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/1:1 +warning .*missing-space/),
    });
    expect(json("lint").messages[0]).toMatchObject({ line: 1, column: 1, code: "missing-space" });
    expect(run("lint --fix --bullets").status).toBe(0);
    expect([text(), run("lint").status]).toEqual(["- [ ] One\n\n- [ ] two\n", 0]);
  });
});

describe("the other formats", () => {
  test("a todo.txt", () => {
    const before = "(B) Call the vet\nFeed the cat @home\n";
    const { run, json, text } = project({ "todo.txt": before });
    for (const words of ["add (A) Buy food", "add x marks the spot", "done vet", "rm cat"])
      expect(run(`${words} -f todo.txt`).status).toBe(0);
    const today = localDay();
    expect(text("todo.txt")).toBe(
      `(A) ${today} Buy food\n${today} x marks the spot\nx ${today} Call the vet pri:B\n`,
    );
    expect(json("list -f todo.txt --status open").tasks.map((task) => task.text)).toEqual([
      "Buy food",
      "x marks the spot",
    ]);
    expect(run("add Later -f todo.txt --due today").stderr).toMatch(/--due does not apply to todo\.txt/);
    for (let step = 0; step < 4; step++) run("undo -f todo.txt");
    expect(text("todo.txt")).toBe(before);
  });

  test("a board", () => {
    const { run, json, cwd } = project({});
    expect(run("add Water -f .pi/todos --dry-run").stdout).toContain('+  "title": "Water"');
    expect(readdirSync(cwd)).toEqual([]);
    const { task, file } = json("add Water the plants -f .pi/todos");
    expect(json(`done TODO-${task.id} -f .pi/todos`).task.closed).toBe(true);
    expect(existsSync(json("rm plants -f .pi/todos").movedTo) && !existsSync(file)).toBe(true);
    for (let step = 0; step < 2; step++) run("undo -f .pi/todos");
    expect(run("list -f .pi/todos").stdout).toBe(`Open (1)\n  TODO-${task.id} Water the plants\n`);
    expect(run("next -f .pi/todos").stderr).toMatch(/only list, add, done, rm and undo/);
  });
});

describe("manners", () => {
  test.each([
    ["done ask", 1, /matches 2 tasks.*Ask for prices.*Ask for dates/s],
    ["rm enue", 1, /No task has/],
    ["edit cake --note a --note b", 2, /only once/],
    ["done Aa0002", 1, /Nearest: Aa0001/],
    ["edit cake --due 2027-02-30", 1, /2027-02-30.*YYYY-MM-DD/],
    ["edit venue --depends-on cake", 1, /circular/],
    ["edit cake", 1, /Nothing to change/],
    ["lint --file missing.md", 1, /missing\.md does not exist/],
    ["add One --file missing/TODO.md", 1, /folder .*missing does not exist/],
    ["undo", 1, /Nothing to undo/],
    ["lsit", 2, /Did you mean list/],
    ["list --limit few", 2, /whole number/],
  ])("%s is refused on standard error", (words, status, cause) => {
    const { run, text } = project();
    const result = run(words);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(cause) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
    expect(text()).toBe(PLAN);
  });

  test("with --json an error is JSON too", () => {
    expect(JSON.parse(project().run("done ask --json").stderr).error.code).toBe("ambiguous");
  });

  test("every command's help has examples", () => {
    const { run } = project();
    const { stdout } = run("--help");
    const names = [
      ...stdout.slice(stdout.indexOf("Commands:"), stdout.indexOf("  help [")).matchAll(/^ {2}([a-z-]+)/gm),
    ].map(([, name]) => name);
    expect(names.length).toBeGreaterThan(13);
    for (const name of names)
      expect(run(`${name} --help`).stdout).toMatch(new RegExp(`Examples?:\\n.*remark-tasks ${name}`, "s"));
  });

  test("an escape sequence in the file never reaches the output", () => {
    const { run } = project({ "TODO.md": "# \u001b[2J\n\n- [ ] One \u001b]0;x\u0007\u009b\n  \u001b[1m\n" });
    for (const words of ["list", "list --json", "show One", "graph", "done One -n", "rm One"]) {
      expect(run(words).stdout, words).toMatch(/^(?:\P{Cc}|\n)+$/u);
    }
  });

  test.skipIf(process.platform !== "linux")("colour is only for a terminal, and not with NO_COLOR", () => {
    const { spawn } = project();
    const inTerminal = (env) =>
      spawn("script", ["-qec", `"${process.execPath}" "${main}" list`, "/dev/null"], {
        env: { TERM: "xterm", CI: undefined, ...env },
      }).stdout;
    expect(inTerminal({})).toContain("\u001b[32m[x]");
    expect(inTerminal({ NO_COLOR: "1" })).toContain("\n[x] ");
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
});
