// The real OpenSpec counts what we count. It comes from the package registry, so this runs only with CI set.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { selectTasks } from "../../src/index.ts";
import { openWorkspace } from "../../src/workspace/index.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { tempFolder } from "../support/folder.js";
import { filledOnce } from "../support/once.js";
import { run } from "../support/package.js";
import { CHECKOUT } from "../support/pi-host.js";

const installed = () =>
  filledOnce("openspec", (folder) => {
    for (const name of ["package.json", "package-lock.json"])
      cpSync(join(CHECKOUT, "test/hosts/openspec", name), join(folder, name));
    run(folder, "npm", "ci", "--ignore-scripts");
  });

/** Each change's name, with how many of its tasks are done and how many there are. */
function theirCounts(cwd) {
  const offline = spawnSync("unshare", ["--net", "true"]).status === 0 ? ["unshare", "--net"] : [];
  const script = join(installed(), "node_modules/@fission-ai/openspec/bin/openspec.js");
  const [command, ...args] = [...offline, process.execPath, script, "list", "--json"];
  const env = { HOME: tempFolder(), OPENSPEC_TELEMETRY: "0" };
  const { changes } = JSON.parse(execFileSync(command, args, { cwd, env, encoding: "utf8" }));
  return Object.fromEntries(changes.map((each) => [each.name, [each.completedTasks, each.totalTasks]]));
}

async function ourCounts(workspace) {
  const { files } = await workspace.files();
  return Object.fromEntries(
    files.map(({ path, document, total }) => [
      basename(dirname(path)),
      [selectTasks(document, { status: "done" }).length, total],
    ]),
  );
}

/** Each edit, and what it adds to the two counts. */
const EDITS = [
  ["tick", (doc) => doc.edit("1.2", { status: "done" }), [1, 0]],
  ["start", (doc) => doc.edit("1.3", { status: "in-progress" }), [0, 0]],
  ["cancel", (doc) => doc.edit("2.1", { status: "cancelled" }), [0, 0]],
  ["fail", (doc) => doc.edit("2.2", { status: "failed" }), [0, 0]],
  ["add", (doc) => doc.add({ description: "New", dependsOn: ["1.3"] }, { section: "Later" }), [0, 1]],
  ["subtask", (doc) => doc.add({ description: "Part" }, { parent: "1.3" }), [0, 1]],
  ["note", (doc) => doc.edit("1.3", { notes: ["[x] no task", "- [ ] nor this", "1. [ ] nor this"] }), [0, 0]],
  ["move", (doc) => doc.move("1.3", { after: "2.2" }), [0, 0]],
  ["archive", (doc) => doc.archive(), [0, 0]],
  ["delete", (doc) => doc.remove("1.3"), [0, -2]],
  ["reopen", (doc) => doc.edit("1.2", { status: "open" }), [-1, 0]],
];

/** `plans` has the text of each change by its name. Gives the counts from before the edits. */
async function compareThroughEdits(plans) {
  const files = Object.entries(plans).map(([name, text]) => [`openspec/changes/${name}/tasks.md`, text]);
  const archived = { "openspec/changes/archive/2027-01-01-old/tasks.md": "- [ ] 1.1 Old\n" };
  const cwd = tempFolder({ ...Object.fromEntries(files), ...archived });
  const workspace = openWorkspace(cwd);
  const first = theirCounts(cwd);
  expect(await ourCounts(workspace)).toEqual(first);
  const expected = structuredClone(first);
  for (const [what, edit, growth] of EDITS) {
    for (const name of Object.keys(plans)) {
      await workspace.update(`${name}:1.1`, edit);
      expected[name] = expected[name].map((count, at) => count + growth[at]);
    }
    expect([theirCounts(cwd), await ourCounts(workspace)], what).toEqual([expected, expected]);
  }
  return first;
}

describe.skipIf(!process.env.CI)("openspec list", { timeout: 600_000 }, () => {
  test("counts what we count, before and after each kind of edit", async () => {
    const plain =
      "## 1. Model\n\n- [x] 1.1 A\n- [ ] 1.2 B\n- [ ] 1.3 C\n\n## 2. Routes\n\n- [ ] 2.1 D\n- [ ] 2.2 E\n";
    const plans = {
      plain,
      windows: plain.replaceAll("\n", "\r\n").replaceAll("- [", "* [").replace("[x]", "[X]"),
      ordered: plain.replaceAll("- [", "1. ["),
      odd: `${plain}- [] 2.3 F\n- [~] 2.4 G\n  - [x] 2.4.1 H\n- [ ] ~~2.5 I~~\n- [ ]\n- [a link](a.md)\n`,
    };
    expect(await compareThroughEdits(plans)).toEqual({
      plain: [1, 5],
      windows: [1, 5],
      ordered: [1, 5],
      odd: [2, 10],
    });
  });

  describeCorpus("of real changes", () => {
    test("does too", async () => {
      const real = corpusFiles("markdown").filter(({ name }) => /^Fission.*tasks\.md/.test(name));
      expect(real.length).toBeGreaterThanOrEqual(2);
      await compareThroughEdits(Object.fromEntries(real.map(({ text }, at) => [`change-${at}`, text])));
    });
  });
});
