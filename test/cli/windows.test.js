// The command line on Node's Windows build, under Wine. `.ci/windows` prepares that, and runs this file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtPackage, bundledCli } from "../support/built.js";
import { argvOf, checkCase, commandCases, readCases } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";

const { WINDOWS_NODE, WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES, PATH, TZ } = process.env;

const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Node cannot use the pipes that Wine passes on from Linux, so all three streams are files. */
async function wine(cwd, words, { input = "", env } = {}) {
  const folder = tempFolder({ input });
  const stdio = ["input", "out", "err"].map((name, at) => openSync(join(folder, name), at ? "w" : "r"));
  const variables = { WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES, PATH, TZ, LANG: "C.UTF-8", ...env };
  const [status] = await once(spawn("wine", words, { cwd, stdio, env: variables }), "exit");
  stdio.forEach(closeSync);
  const [out, err] = ["out", "err"].map((name) => readFileSync(join(folder, name), "utf8"));
  return { status, out, err };
}

const cli = (cwd, words, options) => wine(cwd, [WINDOWS_NODE, onWindows(bundledCli()), ...words], options);

function check(example, wordsOf) {
  const cwd = tempFolder(example.files);
  return checkCase(example, cwd, async (step) => {
    const { status, out, err } = await cli(cwd, wordsOf(step));
    expect(status, err).toBeLessThan(2);
    return { failed: status === 1, text: out + err, tasks: step.tasks && JSON.parse(out).tasks };
  });
}

/** These expect the words of the command layer, which the command line draws in its own way on any system. */
const DRAWN_OTHERWISE =
  /^(?:lint reports on every file|spec-kit's current feature comes first|the filters of a list)/;

const withoutWords = (example) => ({ ...example, steps: example.steps.map(({ says, ...step }) => step) });

describe.runIf(WINDOWS_NODE)("on Windows", () => {
  test.each(commandCases())("$name", (example) =>
    check(DRAWN_OTHERWISE.test(example.name) ? withoutWords(example) : example, argvOf),
  );

  test.each(readCases(new URL("../../fixtures/terminal.json", import.meta.url)))("$name", (example) =>
    check(example, ({ run, tasks }) => (tasks ? [...run, "--json"] : run)),
  );

  test("a file is one file by any spelling of its path, and keeps its line endings", async () => {
    const cwd = tempFolder({ "My docs/Plan.md": "- [ ] One\r\n- [ ] Two\r\n" });
    const read = () => readFileSync(join(cwd, "My docs/Plan.md"), "utf8");
    await cli(cwd, ["done", "One", "--file", "My docs\\Plan.md"]);
    expect(read()).toBe("- [x] One\r\n- [ ] Two\r\n");
    expect((await cli(cwd, ["list", "--file", "My docs\\*.md"])).out).toContain("Two");
    const undone = await cli(cwd, [
      "undo",
      "--file",
      onWindows(join(cwd, "my DOCS/plan.md")).replace("Z", "z"),
    ]);
    expect([undone.err, read()]).toEqual(["", "- [ ] One\r\n- [ ] Two\r\n"]);
  });

  test("workers that start at once each take a task of their own", async () => {
    const cwd = tempFolder({ "TODO.md": "- [ ] A\n- [ ] B\n- [ ] C\n- [ ] D\n" });
    const taken = await Promise.all([..."wxyz"].map((name) => cli(cwd, ["take", "--as", name, "--json"])));
    expect(taken.map(({ err }) => err).join("")).toBe("");
    expect(taken.map(({ out }) => JSON.parse(out).task.description).sort()).toEqual([..."ABCD"]);
    expect(readdirSync(cwd)).toEqual(["TODO.md"]);
  });

  test.each([
    ["the project's dependency", "node_modules/remark-tasks"],
    ["a path on this machine", "Program Files/remark-tasks"],
  ])("the hook that setup writes for %s runs in cmd, and --remove takes it out", async (_, folder) => {
    const cwd = tempFolder({ "TODO.md": "- [ ] Sweep\n" });
    for (const name of ["package.json", "dist/cli", "skills"])
      cpSync(join(builtPackage(), name), join(cwd, folder, name), { recursive: true });
    const env = { WINEPATH: onWindows(join(WINDOWS_NODE, "..")) };
    const setup = (...words) =>
      wine(cwd, [WINDOWS_NODE, `${folder}/dist/cli/main.js`, "setup", ...words], { env });
    expect(await setup("claude")).toMatchObject({ status: 0, err: "" });
    const [{ command }] = JSON.parse(readFileSync(join(cwd, ".claude/settings.json"))).hooks.SessionStart[0]
      .hooks;
    const batch = join(tempFolder({ "hook.cmd": `@${command}\r\n` }), "hook.cmd");
    const { out, err } = await wine(cwd, ["cmd", "/c", onWindows(batch)], { env });
    expect(out, err).toContain("Sweep");
    await setup("--remove");
    expect(readdirSync(cwd).sort()).toEqual([folder.split("/")[0], "TODO.md"].sort());
  });
});
