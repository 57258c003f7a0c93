import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localDay } from "../../src/tasks/line/dates.ts";
import { outputPattern, toolFixtures } from "../support/fixtures.js";
import { tempFolder } from "../support/folder.js";
import { startPi } from "../support/pi-session.js";

// Latin-1 keeps every byte, also of the one file that is not UTF-8.
const dated = (bytes, today) => Buffer.from(bytes.toString("latin1").replaceAll("{today}", today), "latin1");

test.each(toolFixtures())("$name", async ({ input, output, spec }) => {
  const today = localDay();
  const path = join(tempFolder(), "TODO.md");
  if (input) writeFileSync(path, dated(input, today));
  const pi = await startPi({ preloaded: true, env: { PI_TASKS_FILE: path } });
  const listed = async () => (await pi.call("task_list")).details.tasks;

  async function resolved(value) {
    if (Array.isArray(value)) return Promise.all(value.map(resolved));
    const [, description, nth = 1] = /^@(.+?)(?:#(\d))?$/.exec(value) ?? [];
    return description
      ? (await listed()).filter((task) => task.description === description)[nth - 1].id
      : value;
  }

  for (const { tool, args, error = false, says = "" } of spec.calls) {
    const sent = {};
    for (const [name, value] of Object.entries(args)) sent[name] = await resolved(value);
    expect(await pi.call(tool, sent)).toMatchObject({
      isError: error,
      text: expect.stringMatching(RegExp(says, "is")),
    });
  }
  if (spec.lists) {
    const rows = (await listed()).map(
      (task) => `${"  ".repeat(task.depth)}[${task.status}] ${task.description}`,
    );
    expect(rows).toEqual(spec.lists);
  }
  expect(readFileSync(path, "latin1")).toMatch(outputPattern(output.toString("latin1"), today));
});
