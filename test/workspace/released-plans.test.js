// What the first release wrote into plans, notes and boards must read the same. The fixture has its texts and its readings.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read } from "../../src/workspace/index.ts";
import { tempFolder } from "../support/folder.js";

const FILES = JSON.parse(readFileSync("fixtures/state/version-1/plans.json", "utf8"));

test.each(FILES)("$path", async ({ path, lines, tasks }) => {
  const cwd = tempFolder({ "Vault/.obsidian/app.json": "{}", [path]: lines.join("\n") });
  const doc = await read(join(cwd, path));
  // The one exception: Kiro's queued task was read as in progress.
  const isQueued = ({ line }) => path.startsWith(".kiro") && lines[line - 1].includes("[~] ");
  const expected = tasks.map((task) => (isQueued(task) ? { ...task, status: "open" } : task));
  expect(doc.tasks.map((task) => ({ ...task, line: task.position.start.line }))).toMatchObject(expected);
  const dependencies = doc.tasks.flatMap(({ dependsOn }) => dependsOn.map((id) => doc.get(id).description));
  expect(dependencies).toEqual([expect.stringContaining("One")]);
});
