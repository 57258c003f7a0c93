// `md` on the command line: pipes, terminals, refusals and history. What an edit writes is in fixtures/commands/pages.json.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { bundledCli } from "../support/built.js";
import { argvOf, checkCase, pageCases } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";

const PAGE = `---
title: 'Old'
about: |
  Two
  lines
---

# Guide

## Install

Run \u001B[31mit.

### Linux

| Name | Use |
|------|-----|
| apt  | a,b |

## Empty

## Last

No line ending`;

const project = (files = { "a.md": PAGE }) => machine().folder(files);

/** Runs a line in which `md` is the built command. */
function shell(cwd, line) {
  const md = `md() { "${process.execPath}" "${bundledCli()}" md "$@"; }`;
  return spawnSync("bash", ["-c", `${md}; ${line}`], { cwd, encoding: "utf8", input: "" });
}

test.each(pageCases())("$name", async (example) => {
  const here = project(example.files);
  await checkCase(example, here.cwd, async (step) => {
    const { code, out, err } = await here.run(argvOf(step));
    expect(code, err).toBeLessThan(2);
    return { failed: code === 1, text: out + err };
  });
});

describe("through a pipe", () => {
  const PLACES = ["Install", "Install --own", "Empty", "Last"].map((name) => `--section ${name}`);
  const places = [...PLACES, "--table 1", "--row apt", "--key title", "--key about"];

  test.each(["\n", "\r\n"])("what get gives is set back with no change, for the line ending %j", (ending) => {
    const text = PAGE.replaceAll("\n", ending);
    const { cwd, read } = project({ "a.md": text });
    const { stdout, stderr } = shell(
      cwd,
      places.map((at) => `md get a.md ${at} | md set a.md ${at}`).join(";"),
    );
    expect([stderr, stdout.match(/^Nothing changed/gm)?.length, read("a.md")]).toEqual([
      "",
      places.length,
      text,
    ]);
  });

  test("a producer that fails empties nothing, and an empty --value does", () => {
    const { cwd, read } = project();
    for (const line of [
      "false | md set a.md --section Last",
      "echo | md set a.md --key title",
      "true | md add a.md --section Last",
    ])
      expect(shell(cwd, line)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("input is empty"),
      });
    expect(read("a.md")).toBe(PAGE);
    expect(shell(cwd, "md set a.md --section Last --value ''").status).toBe(0);
    expect(read("a.md")).toMatch(/## Last\n?$/);
  });

  test("a key gets neither the line ending nor the byte order mark that a shell adds", () => {
    const { cwd, read } = project();
    shell(cwd, String.raw`printf '\xEF\xBB\xBFNew\r\n' | md set a.md --key title`);
    expect(read("a.md")).toBe(PAGE.replace("Old", "New"));
  });

  test("input is left to the next program unless it is needed", () => {
    const line = "echo kept | (md set a.md --section Last --title End -q; md rm a.md --key title -q; cat)";
    expect(shell(project().cwd, line)).toMatchObject({ stdout: "kept\n", stderr: "" });
  });

  test("a refusal by the library keeps its code", () => {
    const { stderr } = shell(project().cwd, "md get a.md --section Missing --json");
    expect(JSON.parse(stderr).error.code).toBe("not-found");
  });
});

test("a terminal is not waited for, and gets no escape sequence", async () => {
  const { refused, onTerminal, ok } = project();
  expect(await refused("md set a.md --section Last")).toContain("--value");
  expect(await ok("md get a.md --section Install --own")).toBe("Run \u001B[31mit.\n");
  expect(await onTerminal("md get a.md --section Install --own", 80)).toBe("Run \uFFFD[31mit.\n");
  expect(await onTerminal("md get a.md --section Last", 80)).toBe("No line ending\n");
});

test("the outline has a line for the keys, each section and each table", async () => {
  expect((await project().ok("md outline a.md")).replace(/\d+ chars/g, "N").split("\n")).toEqual([
    "keys: title, about",
    "# Guide  (8-24, N)",
    "## Install  (10-18, N)",
    "### Linux  (14-18, N)",
    "  table 1: Name | Use  (16, 1 row)",
    "## Empty  (20-20, N)",
    "## Last  (22-24, N)",
    "",
  ]);
});

test("a cell may have commas and equals signs, and rows and keys are data", async () => {
  const { ok, json } = project();
  expect(await ok("md add a.md --table 1 --cell Name=x=1 --cell Use=c,d")).toContain(
    "Added a row to table 1 (a.md:19).",
  );
  expect((await json("md get a.md --table 1")).data).toEqual([
    { Name: "apt", Use: "a,b" },
    { Name: "x=1", Use: "c,d" },
  ]);
  await ok('md set a.md --key list --data [1,"2"]');
  expect((await json("md get a.md --key list")).data).toEqual([1, "2"]);
});

test.each([
  ["set b.md --key a --value 1", "b.md does not exist"],
  ["add b.md --section A --value x", "b.md does not exist"],
  ["set run.sh --key a --value 1", "not a markdown file"],
  ["set link.md --key a --value 1", "not a markdown file"],
  ["outline folder.md", "not a markdown file"],
  ["set .pi/todos/0123abcd.md --key a --value 1", "todo of a board"],
  ["get a.md --key title --file a.md", "Leave out --file"],
  ["set a.md --row apt --cell Use", "Column=value"],
  ["set a.md --row apt --cell Use=1 --cell Use=2", "given twice"],
  ["set a.md --key title --data New", "not JSON"],
  ["rm a.md --section= --table 1", "section"],
])("md %s is refused", async (words, reason) => {
  const files = {
    "a.md": PAGE,
    "run.sh": "ls\n",
    "folder.md/x": "",
    ".pi/todos/0123abcd.md": '{"id":"0123abcd"}\n',
  };
  const { cwd, refused, read } = project(files);
  symlinkSync("run.sh", join(cwd, "link.md"));
  expect(await refused(`md ${words}`)).toContain(reason);
  expect([Object.keys(files).map((name) => read(name)), existsSync(join(cwd, "b.md"))]).toEqual([
    Object.values(files),
    false,
  ]);
});

test("a dry run gives the diff, and leaves nothing to undo", async () => {
  const { json, read, refused } = project();
  expect(await json("md set a.md --key title --value New -n")).toMatchObject({
    ...{ changed: true, dryRun: true, line: 2, warnings: [] },
    diff: expect.stringContaining("+title: 'New'"),
  });
  expect(read("a.md")).toBe(PAGE);
  await refused("undo");
});

test.each([
  ["docs/a.md", {}],
  ["docs/a.mdx", {}],
  [".github/a.md", { "TODO.md": "- [ ] One\n" }],
])("log, undo and redo cover %s", async (name, others) => {
  const text = "# A\n\nOne.\n\n## B\n\nTwo.\n\n# C\n";
  const { ok, read } = project({ [name]: text, ...others });
  await ok(`md set ${name} --section B --value Three. --as ann`);
  await ok(`md move ${name} --section B --after C`);
  const moved = read(name);
  expect(await ok("log")).toMatch(/a person .* moved some lines\n.* ann .* changed "Two\." to "Three\."\n$/);
  expect(await ok("undo")).toContain(`Took back: moved some lines (${name}`);
  await ok("redo");
  expect(read(name)).toBe(moved);
  await ok(`undo --file ${name}`);
  await ok("undo --as ann");
  expect(read(name)).toBe(text);
});

test("help and completion know the subcommands, the flags, and a page's sections and keys", async () => {
  const { ok } = project();
  const ends = async (line) =>
    (await ok(["completion", "bash", `--line=remark-tasks ${line}`])).split("\n").slice(0, -1);
  expect(await ok("--help")).toMatch(/^ {2}md +read or edit/m);
  expect(await ok("help md add")).toMatch(/--cell <column=value>.*--dry-run.*remark-tasks md add/s);
  expect(await ends("m")).toEqual(["move", "merge", "mcp", "md"]);
  expect(await ends("md ")).toEqual(["outline", "get", "set", "add", "move", "mv", "rm"]);
  expect(await ends("md add a.md --t")).toEqual(["--table", "--title"]);
  expect(await ends("md move a.md --after l")).toEqual(["Linux", "Last"]);
  expect(await ends("md move b.md --to a.md --after la")).toEqual(["Last"]);
  expect(await ends("md get a.md --key=a")).toEqual(["about"]);
});

describe("task commands", () => {
  const folder = () => dirname(bundledCli());
  // Words from the messages of src/edit, yaml and the TOML parsers, which no minifier changes.
  const SIGNS = {
    "edit.js": ["does not go with"],
    "yaml.js": ["BAD_INDENT"],
    "toml.js": ["Defining a key multiple times"],
  };

  test("have neither src/edit nor its parsers in their bundle", () => {
    const has = (file, sign) =>
      readFileSync(join(folder(), file), "utf8").replaceAll("\\\n", "").includes(sign);
    const scripts = readdirSync(folder()).filter((name) => name.endsWith(".js"));
    for (const [file, signs] of Object.entries(SIGNS))
      for (const sign of signs)
        expect(
          scripts.filter((name) => has(name, sign)),
          sign,
        ).toEqual([file]);
    expect(scripts.filter((name) => has(name, "trying to redefine"))).toEqual(["settings-toml.js"]);
  });

  test("do not load them either", () => {
    const cwd = tempFolder({
      "TODO.md": "---\na: 1\n---\n# Now\n- [ ] One\n",
      "loaded.cjs": `const vm = require("node:vm");
        const loaded = [];
        vm.Script = new Proxy(vm.Script, {
          construct: (Script, [source, options]) => loaded.push(options.filename) && new Script(source, options),
        });
        process.on("exit", () => console.error(loaded.join()));`,
    });
    const loaded = (words) =>
      spawnSync(process.execPath, ["-r", "./loaded.cjs", bundledCli(), ...words.split(" ")], {
        cwd,
        encoding: "utf8",
      }).stderr;
    expect(loaded("md outline TODO.md")).toMatch(/edit\.js.*yaml\.js/);
    expect(loaded("md set TODO.md --section Now --title Soon")).toMatch(/edit\.js\n$/);
    for (const words of ["list", "take", "done One", "undo", "log", "prime --hook codex", "--help"])
      expect(loaded(words)).toMatch(/^[^,]*bundle\.js\n$/);
  });
});
