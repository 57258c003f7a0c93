// Flags for fields, places and filters. They have the names of the tools' parameters.
import type { Command } from "commander";
import { relativeDay } from "../tasks/dates.ts";
import { FIELD_NAMES, FIELDS, ON_COMPLETION_SIGNS, PRIORITIES } from "../tasks/fields.ts";
import { looseChoice, looseList, looseStatus } from "../tasks/loose.ts";
import type { Filter } from "../tasks/query.ts";
import { STATUSES } from "../tasks/status.ts";
import type { FieldName, Fields, Place, Priority, Status, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { once } from "./commands.ts";
import { findTask } from "./find.ts";

/** As commander gives them: in camel case, and only those that were passed. */
export type Flags = Readonly<Record<string, string | boolean | undefined>>;

const SETTABLE = FIELD_NAMES.filter((name) => FIELDS[name].parameter);

const HELP: Readonly<Partial<Record<FieldName, [value: string, help: string]>>> = {
  priority: ["<level>", PRIORITIES.join(", ")],
  recurrence: ["<rule>", 'such as weekly or "every 2 weeks on Monday"'],
  onCompletion: ["<action>", Object.keys(ON_COMPLETION_SIGNS).join(" or ")],
  dependsOn: ["<tasks>", "the tasks that must be finished first, separated by commas"],
  spec: ["", "create and link a spec file, task-<id>.md"],
};

export const text = (value: Flags[string]): string | undefined =>
  typeof value === "string" ? value : undefined;

function oneOf<Choice>(
  found: Choice | undefined,
  flag: string,
  given: string,
  choices: readonly string[],
): Choice {
  if (found !== undefined) return found;
  throw new TaskError(
    "invalid-argument",
    `--${flag} cannot be ${quote(given)}. Use one of: ${choices.join(", ")}.`,
  );
}

export function statusFrom({ status }: Flags): Status | undefined {
  return typeof status === "string" ? oneOf(looseStatus(status), "status", status, STATUSES) : undefined;
}

function priorityFrom(priority: string): Priority {
  return oneOf(looseChoice(priority, PRIORITIES), "priority", priority, PRIORITIES);
}

const gather = (tasks: string, earlier?: string): string => (earlier ? `${earlier},${tasks}` : tasks);

export function withFieldFlags(command: Command): Command {
  for (const name of SETTABLE) {
    const [value, help] = HELP[name] ?? ["<date>", "YYYY-MM-DD, today, tomorrow or +3d"];
    const flag = `--${FIELDS[name].parameter?.replace("_", "-")}`;
    if (value === "") command.option(flag, help);
    else command.option(`${flag} ${value}`, help, name === "dependsOn" ? gather : once);
  }
  return command
    .option("--status <status>", STATUSES.join(", "))
    .option("--note <text>", "append a note", once);
}

function valueFrom(doc: TaskDocument, name: FieldName, given: string): unknown {
  if (/^(?:none|null|)$/i.test(given.trim())) return null;
  if (name === "priority") return priorityFrom(given);
  if (name === "dependsOn") return looseList(given).map((task) => findTask(doc, task).id);
  if (name === "onCompletion") return given.toLowerCase();
  return FIELDS[name].value === "date" ? relativeDay(given, doc.today) : given;
}

export function fieldsFrom(doc: TaskDocument, flags: Flags): Fields {
  const values = SETTABLE.map((name) => {
    const given = flags[name];
    return [name, typeof given === "string" ? valueFrom(doc, name, given) : given];
  });
  return {
    ...Object.fromEntries(values),
    description: flags.description,
    status: statusFrom(flags),
    note: flags.note,
  };
}

/** Each flag that names a task also answers to the name of the tools' parameter. */
function withTaskFlag(
  command: Command,
  name: string,
  help: string,
  aliases: readonly string[] = [],
): Command {
  command.option(`--${name} <task>`, help);
  for (const alias of [`${name}-id`, ...aliases]) {
    command.addOption(command.createOption(`--${alias} <task>`).hideHelp());
    command.on(`option:${alias}`, (task: string) => command.setOptionValue(name, task));
  }
  return command;
}

export function withPlaceFlags(command: Command): Command {
  withTaskFlag(command, "parent", 'as the last subtask of this task; "root" is the top level', [
    "under",
    "under-id",
  ]);
  withTaskFlag(command, "before", "before this task");
  withTaskFlag(command, "after", "after this task");
  return command.option(
    "--section <title>",
    "at the end of this heading's list; the heading is made if missing",
  );
}

function idFrom(doc: TaskDocument, name: Flags[string]): string | undefined {
  return typeof name === "string" ? findTask(doc, name).id : undefined;
}

function parentFrom(doc: TaskDocument, { parent }: Flags): string | null | undefined {
  return parent === "root" ? null : idFrom(doc, parent);
}

export function placeFrom(doc: TaskDocument, flags: Flags): Place {
  const [before, after] = [idFrom(doc, flags.before), idFrom(doc, flags.after)];
  return { parent: parentFrom(doc, flags), before, after, section: text(flags.section) };
}

export function withFilterFlags(command: Command): Command {
  return withTaskFlag(command, "parent", 'the subtasks of this task; "root" is the top level')
    .option("--include-subtasks", "with --parent, everything under it")
    .option("--status <status>", STATUSES.join(", "))
    .option("--priority <level>", PRIORITIES.join(", "))
    .option("--section <title>", "the tasks under this heading")
    .option("--query <words>", "words that must all be in the description or the notes");
}

export function filterFrom(doc: TaskDocument, flags: Flags): Filter {
  return {
    parent: parentFrom(doc, flags),
    includeSubtasks: flags.includeSubtasks === true,
    status: statusFrom(flags),
    priority: typeof flags.priority === "string" ? priorityFrom(flags.priority) : undefined,
    section: text(flags.section),
    query: text(flags.query),
    ready: flags.ready === true,
  };
}
