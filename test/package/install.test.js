// The package installed outside the checkout. It needs the package registry, so it runs only with CI set.
import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { connect, ERAS, workThrough } from "../mcp/client.js";
import { tempFolder } from "../support/folder.js";
import { installedFromGit, installedFromTarball, packedTarball, run } from "../support/package.js";
import { CHECKOUT } from "../support/pi-host.js";
import { startShell } from "../support/tmux.js";

const tool = (name) => join(CHECKOUT, "node_modules/.bin", name);

const PROGRAM = `
import remarkTasks, { applySplices, type Change, merge, parse, type Task, TaskError } from "remark-tasks";
import { get, type Outline, outline, set } from "remark-tasks/edit";
import { openBoard, read, undo, update } from "remark-tasks/node";
import remarkPreserve from "remark-tasks/preserve";
import { parseTodoTxt } from "remark-tasks/todotxt";
import type { ListItem } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";

const change: Change<Task> = await update("TODO.md", (doc) => doc.add({ description: "Two" }));
await undo("TODO.md");
const file = await unified().use(remarkParse).use(remarkTasks).use(remarkPreserve).process("* [>] __One__\\n");
const item: ListItem = { type: "listItem", children: [], data: { task: file.data.tasks?.[0] } };
// @ts-expect-error: a status is one of five.
const wrong = () => parse("").edit("a", { status: "nearly" });
const page: Change<undefined> = set(parse("---\\na: 1\\n---\\n"), { key: "a" }, { data: 2 });
const { keys }: Outline = outline(page.document);
console.log(JSON.stringify([
  applySplices(change.source, change.splices) === change.document.source,
  (await read("TODO.md")).tasks.length,
  String(file),
  item.data?.task?.status,
  parseTodoTxt("(A) Call\\n").tasks[0]?.priority,
  await openBoard().list(),
  merge("a\\n", "a\\n", "b\\n").text,
  new TaskError("cycle", "").code,
  get(page.document, { key: keys[0] }).data,
]));
`;

describe.skipIf(!process.env.CI)("the package", { timeout: 600_000 }, () => {
  test("satisfies publint and attw", () => {
    const tarball = packedTarball();
    expect(run(CHECKOUT, tool("publint"), "--strict", tarball)).toContain("All good");
    expect(run(CHECKOUT, tool("attw"), "--profile", "esm-only", "--no-definitely-typed", tarball)).toContain(
      "(ESM)",
    );
  });

  test("packs into under 1.8 MB, and takes under 32 MB of disk with its dependencies", () => {
    const folder = join(installedFromTarball(), "node_modules");
    const names = readdirSync(folder, { recursive: true });
    expect(statSync(packedTarball()).size).toBeLessThan(1_800_000);
    expect(names.reduce((sum, name) => sum + lstatSync(join(folder, name)).blocks * 512, 0)).toBeLessThan(
      32_000_000,
    );
  });

  test("has all of the source that Pi can load", () => {
    const entryPoints = [join(installedFromTarball(), "node_modules/remark-tasks/index.ts")];
    const options = { bundle: true, platform: "node", format: "esm", packages: "external", write: false };
    expect(buildSync({ entryPoints, ...options }).outputFiles[0].text).toContain("function mdEditCommand");
  });

  test.each([
    ["a tarball", installedFromTarball],
    ["a git URL", installedFromGit],
  ])("from %s gives the library, its types, the plugins and the CLI, and not Pi", (_, install) => {
    const project = install();
    const cwd = mkdtempSync(join(project, "program-"));
    writeFileSync(join(cwd, "main.ts"), PROGRAM);
    writeFileSync(join(cwd, "TODO.md"), "- [ ] One\n");
    expect(
      readdirSync(join(project, "node_modules")).filter((name) => /mariozechner|earendil/.test(name)),
    ).toEqual([]);

    const types = join(CHECKOUT, "node_modules/@types");
    run(
      cwd,
      tool("tsc"),
      "main.ts",
      "--strict",
      "--module",
      "nodenext",
      "--typeRoots",
      types,
      "--types",
      "node",
    );
    expect(JSON.parse(run(cwd, process.execPath, "main.js"))).toEqual([
      true,
      1,
      "* [>] __One__\n",
      "in-progress",
      "A",
      [],
      "b\n",
      "cycle",
      2,
    ]);

    run(cwd, join(project, "node_modules/.bin/remark-tasks"), "done", "One");
    expect(readFileSync(join(cwd, "TODO.md"), "utf8")).toBe("- [x] One\n");
    writeFileSync(join(cwd, "a.md"), "+++\na = 1\n+++\n");
    expect(
      run(cwd, join(project, "node_modules/.bin/remark-tasks"), "md", "get", "a.md", "--key", "a"),
    ).toContain("1");
  });

  test("shows the full-screen view with no Pi installed", async () => {
    const cli = join(installedFromTarball(), "node_modules/.bin/remark-tasks");
    const shell = await startShell(cli, { cwd: tempFolder({ "TODO.md": "- [ ] One\n" }) });
    shell.enter("remark-tasks ui --kanban");
    await shell.shows(/Open 1 +In progress 0.*\n› One/);
  });

  test("serves through bin/remark-tasks.js too, which Pi's skill names", async () => {
    const cwd = tempFolder({ "TODO.md": "" });
    const script = join(installedFromTarball(), "node_modules/remark-tasks/bin/remark-tasks.js");
    const server = await connect({ cwd, words: [process.execPath, script, "mcp"] });
    await workThrough(server, () => readFileSync(join(cwd, "TODO.md"), "utf8"));
  });

  test.each(ERAS)(
    "serves a client of the %s era, in a subfolder, by the commands that setup writes",
    async (era) => {
      const cwd = tempFolder({ ".git/HEAD": "", "TODO.md": "", "deep/code.js": "" });
      const deep = join(cwd, "deep");
      symlinkSync(join(installedFromTarball(), "node_modules"), join(cwd, "node_modules"), "junction");
      const read = (name) => readFileSync(join(cwd, name), "utf8");
      expect(run(cwd, "node_modules/.bin/remark-tasks", "setup", "claude")).not.toContain("Warning");
      const { command, args } = JSON.parse(read(".mcp.json")).mcpServers["remark-tasks"];
      await workThrough(await connect({ cwd: deep, era, words: [command, ...args] }), () => read("TODO.md"));
      const [hook] = JSON.parse(read(".claude/settings.json")).hooks.SessionStart[0].hooks;
      expect(JSON.parse(run(deep, "sh", "-c", hook.command)).hookSpecificOutput.additionalContext).toContain(
        "Schema",
      );
    },
  );
});
