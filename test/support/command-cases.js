// The one table of cases for the commands, in fixtures/commands, and the means to run a case through any front.
//
// A case is { name, files, steps, after?, like?, everyFront? }, and a step { command, args, file?, dryRun?, fails?,
// says?, lacks?, tasks? }. `file` is a path or several. `says` and `lacks` are patterns for the answer's text.
// `tasks` are the starts of the descriptions that a list gives. `after` has the texts that files
// end with (`null` for one that is gone), and `like` patterns for them. Any other file must stay as it was. {today}, {+3} and {-3} are days,
// and {id} is any new id.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { AGENT_COMMANDS } from "../../src/commands/agents/catalog.ts";
import { COMMANDS } from "../../src/commands/catalog.ts";
import { flagOf } from "../../src/commands/definition.ts";
import { GIT_COMMANDS } from "../../src/commands/git/catalog.ts";
import { MD_COMMANDS } from "../../src/commands/md/catalog.ts";
import { addDays, localDay } from "../../src/tasks/line/dates.ts";
import { outputPattern } from "./fixtures.js";

const folder = new URL("../../fixtures/commands/", import.meta.url);

const DEFINITIONS = { ...COMMANDS, ...GIT_COMMANDS, ...AGENT_COMMANDS, ...MD_COMMANDS };
export const definitionOf = (command) => DEFINITIONS[command];

export function readCases(url) {
  const day = (_, days) => addDays(localDay(), Number(days) || 0);
  return JSON.parse(readFileSync(url, "utf8").replace(/\{(today|[+-]\d+)\}/g, day));
}

export function commandCases() {
  const cases = readdirSync(folder).flatMap((name) => readCases(new URL(name, folder)));
  if (cases.length === 0) throw new Error("fixtures/commands is empty");
  return cases;
}

/** The cases of `md`, whose steps have commands such as `md set`. */
export const pageCases = () => commandCases().filter(({ steps }) => steps[0].command in MD_COMMANDS);

/** `perform` takes a step, and gives { failed, text, tasks }. */
export async function checkCase({ files, steps, after, like = {} }, cwd, perform) {
  for (const step of steps) {
    const { failed, text, tasks } = await perform(step);
    expect(failed, text).toBe(step.fails ?? false);
    if (step.says) expect(text).toMatch(new RegExp(step.says, "is"));
    if (step.lacks) expect(text).not.toMatch(new RegExp(step.lacks, "is"));
    if (!step.tasks) continue;
    const starts = tasks.map((task, at) => (task.description ?? task.text).slice(0, step.tasks[at]?.length));
    expect(starts).toEqual(step.tasks);
  }
  for (const [name, text] of Object.entries({ ...files, ...after })) {
    if (text === null) {
      expect(existsSync(join(cwd, name)), name).toBe(false);
      continue;
    }
    const pattern = like[name] ? new RegExp(like[name], "s") : outputPattern(text, localDay());
    expect(readFileSync(join(cwd, name), "utf8")).toMatch(pattern);
  }
}

/** A step as it is typed. */
export function argvOf({ command, args, file, dryRun, tasks }) {
  const words = Object.entries(args).flatMap(([name, value]) => {
    const parameter = definitionOf(command).parameters[name];
    if (parameter.positional) return value;
    if (parameter.kind === "texts") return value.flatMap((each) => [`--${flagOf(name, parameter)}`, each]);
    return value === true ? `--${flagOf(name, parameter)}` : [`--${flagOf(name, parameter)}`, String(value)];
  });
  return [
    ...command.split(" "),
    ...words,
    ...[file ?? []].flat().flatMap((path) => ["--file", path]),
    ...(dryRun ? ["-n"] : []),
    ...(tasks ? ["--json"] : []),
  ];
}

/** The commands that a model reaches through another's tool. */
const BY_TOOL = {
  start: ["edit", { status: "in-progress" }],
  done: ["edit", { status: "done" }],
  reopen: ["edit", { status: "open" }],
  rm: ["move", { delete: true }],
  next: ["list", { ready: true }],
};

/** A step as a model calls it: the tool's name and its arguments. */
export function toolCallOf({ command, args }) {
  if (command in MD_COMMANDS)
    return MD_COMMANDS[command].effect
      ? ["md_read", args]
      : ["md_edit", { action: command.slice(3), ...args }];
  const [name, more] = BY_TOOL[command] ?? [command];
  return [COMMANDS[name].tool.name, { ...args, ...more }];
}
