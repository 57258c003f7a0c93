// The table of cases against the command layer. The fronts' tests run a part of it too.
import { expect, test } from "vitest";
import { lineText } from "../../src/commands/answer.ts";
import { decodeArguments, decodeToolArguments } from "../../src/commands/arguments.ts";
import { COMMANDS } from "../../src/commands/catalog.ts";
import { toolSchema } from "../../src/commands/definition.ts";
import { runCommand } from "../../src/commands/run.ts";
import { FIELDS } from "../../src/tasks/line/fields.ts";
import { TaskError } from "../../src/text/error.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { checkCase, commandCases, definitionOf } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";

test.each(commandCases())("$name", async (example) => {
  const workspace = createWorkspace({ cwd: tempFolder(example.files) });
  await checkCase(example, workspace.cwd, async ({ command, args, file, dryRun }) => {
    try {
      const answer = await runCommand(workspace, definitionOf(command), args, {
        reader: "person",
        file,
        dryRun,
      });
      const text = answer.text ?? [...answer.lines, ...(answer.remarks ?? [])].map(lineText).join("\n");
      return { failed: answer.hasFindings ?? false, text, tasks: answer.data.tasks };
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      return { failed: true, text: error.message };
    }
  });
});

test("the tools' schemas have every field of the table that can be set", () => {
  const parameters = Object.values(FIELDS).flatMap(({ parameter }) => parameter ?? []);
  expect(parameters).toContain("depends_on");
  for (const command of [COMMANDS.add, COMMANDS.edit]) {
    expect(Object.keys(toolSchema(command).properties)).toEqual(expect.arrayContaining(parameters));
  }
});

test("a model's arguments are decoded twice, before and after validation, and the second time changes nothing", () => {
  const raw = {
    id: "`a`",
    status: "pending",
    due: "none",
    priority: "null",
    depends_on: "none",
    spec: "null",
  };
  const decoded = decodeToolArguments(COMMANDS.edit, raw);
  expect(decoded).toEqual({
    task_id: "a",
    status: "open",
    due: "null",
    priority: "normal",
    depends_on: [],
    spec: false,
  });
  expect(decodeArguments(COMMANDS.edit, decoded)).toEqual(decoded);
});

test("today is the workspace's", async () => {
  const workspace = createWorkspace({ cwd: tempFolder(), now: () => new Date(2031, 11, 31, 12) });
  const { data } = await runCommand(
    workspace,
    COMMANDS.add,
    { description: "A", due: "tomorrow" },
    { reader: "person" },
  );
  expect(data.task).toMatchObject({ created: "2031-12-31", due: "2032-01-01" });
});
