// The table of cases through `openWorkspace`, which must find the same files and tasks as the commands.
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/workspace/index.ts";
import { checkCase, commandCases, pageCases } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";
import { libraryHas, performInLibrary } from "../support/library-steps.js";

/** These are about what only a command knows: what it is about to do to the task, or that a person has typed it. */
const COMMANDS_ONLY = [
  "rm takes whole words",
  "done prefers the unfinished task",
  "a recurring task can be named twice",
  "start refuses a finished task",
  "what cannot be read is refused with what works",
  // The library takes a dependency's id, and not its words.
  "a vault's settings decide the dates, and only a dependency brings an id",
  // To the library, a missing file is an empty one.
  "a folder with a TODO.md means that file",
];

/** `doc.edit` takes ids as dependencies, and no names with a file in front. */
const namesOtherFile = ({ args }) => String(args.depends_on).includes(":");

const isMarkdownOnly = ({ files }) => Object.keys(files).every((name) => !name.endsWith(".txt"));
const cases = commandCases().filter(
  (example) =>
    isMarkdownOnly(example) &&
    !COMMANDS_ONLY.includes(example.name) &&
    example.steps.every((step) => libraryHas(step.command) && !namesOtherFile(step)),
);

test("most of the table applies", () => {
  expect(cases.length).toBeGreaterThan((commandCases().length - pageCases().length) / 2);
});

test.each(cases)("$name", async (example) => {
  const cwd = tempFolder(example.files);
  // The words of an answer are the commands' own.
  const steps = example.steps.map((step) =>
    step.fails ? step : { ...step, says: undefined, lacks: undefined },
  );
  await checkCase({ ...example, steps }, cwd, (step) => performInLibrary(openWorkspace(cwd), step));
});
