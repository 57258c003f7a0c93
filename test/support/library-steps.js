// Carries out a step of a table of cases through `openWorkspace`, as a program would ask for the same thing.
import { decodeArguments } from "../../src/commands/arguments.ts";
import { COMMANDS } from "../../src/commands/catalog.ts";
import { spellDays } from "../../src/commands/days.ts";
import { looseStatus } from "../../src/tasks/names/loose.ts";
import { TaskError } from "../../src/text/error.ts";

const defined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

function fieldsOf({
  task_id: _task,
  depends_on,
  on_completion,
  status,
  after_id: _after,
  section: _section,
  ...rest
}) {
  const fields = {
    ...rest,
    dependsOn: depends_on,
    onCompletion: on_completion,
    status: status && looseStatus(status),
  };
  return Object.fromEntries(
    Object.entries(defined(fields)).map(([name, value]) => [name, value === "null" ? null : value]),
  );
}

function filterOf({ any_order, due_by, parent_id, status, ...rest }) {
  return defined({
    ...rest,
    anyOrder: any_order,
    dueBy: due_by,
    parent: parent_id,
    status: status && [status].flat().map(looseStatus),
  });
}

const setting = (status) => (workspace, args, options) =>
  workspace.update(args.task_id, (doc, task) => doc.edit(task.id, fieldsOf({ status, ...args })), options);

const CALLS = {
  start: setting(">"),
  done: setting("x"),
  edit: setting(undefined),
  rm: (workspace, { task_id }, options) =>
    workspace.update(task_id, (doc, task) => doc.remove(task.id), options),
  note: (workspace, { task_id, text }, options) =>
    setting(undefined)(workspace, { task_id, note: text }, options),
  add: (workspace, { parent_id, ...args }, options) =>
    workspace.add(
      fieldsOf(args),
      defined({ parent: parent_id, after: args.after_id, section: args.section }),
      options,
    ),
  show: (workspace, { task_id }, options) => workspace.find(task_id, options),
  list: (workspace, args, options) => workspace.select(filterOf(args), options),
  next: async (workspace, { limit, any_order }, options) =>
    (await workspace.select({ ready: true, anyOrder: any_order }, options)).slice(0, limit ?? 5),
  take: (workspace, { done, optional }, options) => workspace.take({}, { ...options, done, optional }),
  undo: (workspace, _, options) => workspace.undo(options),
};

export const libraryHas = (command) => command in CALLS;

/** Gives { failed, text, tasks }. The library has words only for a refusal, and for why nothing was taken. */
export async function performInLibrary(workspace, { command, args, file, dryRun }) {
  try {
    const { all, ...given } = decodeArguments(COMMANDS[command], args);
    const spelled = await spellDays(COMMANDS[command], given, new Date());
    const result = await CALLS[command](workspace, spelled.args, {
      files: file && [file].flat(),
      all,
      dryRun,
    });
    if (result.reason) return { failed: true, text: `${JSON.stringify(result)}` };
    return { failed: false, tasks: Array.isArray(result) ? result.map(({ task }) => task) : undefined };
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    return { failed: true, text: error.message };
  }
}
