// The compiled code that the built command line keeps between runs.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtPackage, bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { CHECKOUT } from "../support/pi-host.js";

function user(variables = {}, main = bundledCli()) {
  const [cwd, HOME, TMPDIR] = [tempFolder({ "TODO.md": "- [ ] Sweep\n" }), tempFolder(), tempFolder()];
  const env = { HOME, TMPDIR, XDG_CACHE_HOME: join(HOME, "cache"), ...variables };
  const folder = join(HOME, "cache/remark-tasks/code-1");
  const run = (...words) => spawnSync(process.execPath, [main, ...words], { cwd, env, encoding: "utf8" });
  return {
    ...{ cwd, HOME, TMPDIR, run },
    files: () => readdirSync(folder).map((name) => join(folder, name)),
    lists: () =>
      expect(run("list")).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("Sweep") }),
  };
}

test("the first run of a command saves its code, which V8 then takes", () => {
  const { lists, files, run } = user();
  lists();
  const [file] = files();
  const { ino, mtimeMs } = statSync(file);
  lists();
  expect(run("lsit").status).toBe(2);
  expect([files(), statSync(file)]).toEqual([[file], expect.objectContaining({ ino, mtimeMs })]);
});

test.each([
  ["emptied", () => ""],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["overwritten in the middle", (bytes) => bytes.fill(0xab, 5000, bytes.length - 5000)],
])("code that was %s is ignored, and made again", (_, damage) => {
  const { lists, files } = user();
  lists();
  const [file] = files();
  const damaged = Buffer.from(damage(readFileSync(file)));
  writeFileSync(file, damaged);
  lists();
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test("another bundle of the same length does not get the code, and a week later that is removed", () => {
  const root = tempFolder();
  for (const name of ["dist/cli", "package.json"])
    cpSync(join(builtPackage(), name), join(root, name), { recursive: true });
  const { run, files } = user({}, join(root, "dist/cli/main.js"));
  expect(run("help").stdout).toContain("Keeps a task list");
  const bundle = join(root, "dist/cli/bundle.js");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace("Keeps", "Holds"));
  const [old] = files();
  expect(run("help").stdout).toContain("Holds a task list");
  utimesSync(old, 0, 0);
  run("list");
  expect([files().length, files().includes(old)]).toEqual([2, false]);
});

test.each([
  ["the build", bundledCli],
  ["the source", () => join(CHECKOUT, "bin/remark-tasks.js")],
])("with no cache folder to write to, %s runs and leaves nothing in the temporary one", (_, main) => {
  const { lists, cwd, HOME, TMPDIR } = user({ XDG_CACHE_HOME: join(CHECKOUT, "package.json") }, main());
  lists();
  expect([cwd, HOME, TMPDIR].flatMap((folder) => readdirSync(folder))).toEqual(["TODO.md"]);
});

test("a relative XDG_CACHE_HOME is not followed into the project", () => {
  const { lists, cwd, HOME } = user({ XDG_CACHE_HOME: "cache" });
  lists();
  expect([readdirSync(cwd), readdirSync(HOME).length]).toEqual([["TODO.md"], 1]);
});
