// The package installed outside the checkout. It needs the package registry, so it runs only with CI set.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { packedTarball, repositoryCopy } from "../support/package.js";
import { CHECKOUT } from "../support/pi-host.js";

const tool = (name) => join(CHECKOUT, "node_modules/.bin", name);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `
import remarkTasks, { applySplices, type Change, merge, parse, type Task, TaskError } from "remark-tasks";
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
console.log(JSON.stringify([
  applySplices(change.source, change.splices) === change.document.source,
  (await read("TODO.md")).tasks.length,
  String(file),
  item.data?.task?.status,
  parseTodoTxt("(A) Call\\n").tasks[0]?.priority,
  await openBoard().list(),
  merge("a\\n", "a\\n", "b\\n").text,
  new TaskError("cycle", "").code,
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

  test.each([
    ["a tarball", packedTarball],
    ["a git URL", () => `git+${pathToFileURL(repositoryCopy())}`],
  ])("from %s gives the library, its types, the plugins and the CLI, and not Pi", (_, source) => {
    const cwd = tempFolder({
      "package.json": '{ "type": "module" }',
      "main.ts": PROGRAM,
      "TODO.md": "- [ ] One\n",
    });
    run(cwd, "npm", "install", source());
    expect(
      readdirSync(join(cwd, "node_modules")).filter((name) => /mariozechner|earendil/.test(name)),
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
    ]);

    run(cwd, join(cwd, "node_modules/.bin/remark-tasks"), "done", "One");
    expect(readFileSync(join(cwd, "TODO.md"), "utf8")).toBe("- [x] One\n");
  });

  test("runs its CLI from a clone with no dev dependencies and no build", () => {
    const clone = repositoryCopy();
    run(clone, "npm", "install", "--omit=dev");
    expect(readdirSync(clone)).not.toContain("dist");
    expect(run(clone, process.execPath, "bin/remark-tasks.js", "list", "--file", "examples")).toContain(
      "Sign the lease",
    );
  });
});
