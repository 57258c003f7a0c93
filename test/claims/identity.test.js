// The cases of fixtures/identity.json, each in a new git repository, through the command line and through the library.
//
// They have the form of the commands' cases, with other steps: `run` is a command line, `sh` a line for bash, and
// `write` an edit by hand. `in` is the folder, `input` is standard input, and `exit` is the exit code or "any".
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { describe, expect, test } from "vitest";
import { localDay } from "../../src/tasks/line/dates.ts";
import { openWorkspace } from "../../src/workspace/index.ts";
import { bundledCli } from "../support/built.js";
import { readCases } from "../support/command-cases.js";
import { outputPattern } from "../support/fixtures.js";
import { tempFolder } from "../support/folder.js";
import { libraryHas, performInLibrary } from "../support/library-steps.js";

const cases = readCases(new URL("../../fixtures/identity.json", import.meta.url));

function writeFiles(cwd, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
}

function inTerminal({ run, sh, tasks, input = "" }, cwd, env) {
  const [program, ...args] = sh
    ? ["bash", "-ec", sh]
    : [process.execPath, bundledCli(), ...run, ...(tasks ? ["--json"] : [])];
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input, encoding: "utf8" });
  return { status, text: stdout + stderr, tasks: tasks && JSON.parse(stdout).tasks };
}

const POSITIONALS = { add: ["description"], note: ["task_id", "text"] };
const FLAGS = Object.fromEntries(
  ["as", "lease", "file", "done", "after"].map((name) => [name, { type: "string" }]),
);

/** A step that the library has no call for goes to the terminal. So does a block id, which only counts when it is typed. */
async function inLibrary(step, cwd, env) {
  const [command, ...args] = step.run ?? [];
  const { values, positionals } = parseArgs({ args, options: FLAGS, strict: false });
  const { as, lease, file, done, after, ...others } = values;
  if (!libraryHas(command) || step.input || /\^\w/.test(args) || Object.keys(others).length > 0)
    return inTerminal(step, cwd, env);
  const named = positionals.map((value, at) => [(POSITIONALS[command] ?? ["task_id"])[at], value]);
  const given = { ...Object.fromEntries(named), ...(done && { done }), ...(after && { after_id: after }) };
  const workspace = openWorkspace(cwd, { env, session: as, lease });
  const { failed, text, tasks } = await performInLibrary(workspace, { command, args: given, file });
  return { status: Number(failed), text, tasks };
}

describe.skipIf(process.platform === "win32").each([
  ["the command line", inTerminal, cases],
  ["the library", inLibrary, cases.filter(({ steps }) => steps.some(({ run }) => libraryHas(run?.[0])))],
])("through %s", (_, perform, examples) => {
  test.each(examples)("$name", async ({ files, steps, after, like = {} }) => {
    const home = tempFolder({ ".gitconfig": "[user]\nname = t\nemail = t@example.invalid\n" });
    const launcher = `#!/bin/sh\nexec '${process.execPath}' '${bundledCli()}' "$@"\n`;
    writeFileSync(join(home, "remark-tasks"), launcher, { mode: 0o755 });
    const env = { PATH: home + delimiter + process.env.PATH, HOME: home, TMPDIR: home, TZ: process.env.TZ };
    const main = join(home, "main");
    spawnSync("git", ["init", "--initial-branch=main", main], { env });
    writeFiles(main, files);
    for (const { exit = 0, ...step } of steps) {
      const cwd = join(main, step.in ?? ".");
      if (step.write) writeFiles(cwd, step.write);
      else {
        const { status, text, tasks } = await perform(step, cwd, env);
        expect(exit === "any" ? [0, 1] : [exit], text).toContain(status);
        if (step.says && text !== undefined) expect(text).toMatch(new RegExp(step.says, "is"));
        if (step.tasks)
          expect(tasks.map(({ description }, at) => description.slice(0, step.tasks[at]?.length))).toEqual(
            step.tasks,
          );
      }
    }
    const unchanged = steps.some(({ sh, write }) => sh || write) ? {} : files;
    for (const [name, text] of Object.entries({ ...unchanged, ...like, ...after })) {
      const pattern = like[name] ? new RegExp(like[name], "s") : outputPattern(text, localDay());
      expect(readFileSync(join(main, name), "utf8")).toMatch(pattern);
    }
  });
});
