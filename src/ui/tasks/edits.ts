// The keys of the task pane that change the file. Each runs a command, for a caller with no session, so that an
// agent's undo never takes back what the person did.
import { type Answer, lineText } from "../../commands/answer.ts";
import { COMMANDS } from "../../commands/catalog.ts";
import type { Arguments, CommandDefinition } from "../../commands/definition.ts";
import { runCommand } from "../../commands/run.ts";
import { descendantsOf } from "../../tasks/family.ts";
import { isFinished, STATUSES, SYMBOLS } from "../../tasks/status.ts";
import type { Change, Task } from "../../tasks/types.ts";
import { count, printable, quote } from "../../text/plain.ts";
import { readTasks } from "../../workspace/tasks.ts";
import { undoChange } from "../../workspace/undo.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Binding, Pane, PaneRow } from "../pane/types.ts";

export interface TaskPaneRow extends PaneRow {
  readonly task?: Task;
}

/** A key that needs a task under the cursor. */
export function onTask(
  keys: readonly string[],
  hint: string | undefined,
  run: (task: Task, pane: Pane) => unknown,
): Binding<TaskPaneRow> {
  return { keys, hint, run: (row, pane) => row?.task && run(row.task, pane) };
}

function tell(pane: Pane, { lines }: Pick<Answer, "lines">): void {
  const warns = lines.some((line) => typeof line !== "string" && line.kind === "warning");
  pane.say(lines.map(lineText).join(" "), warns ? "warning" : "muted");
}

/** `reveal` brings the cursor to a task that has been changed. */
export function editBindings(
  workspace: Workspace,
  currentPath: () => string,
  reveal: (pane: Pane, id: string) => void,
): Binding<TaskPaneRow>[] {
  const person = { ...workspace, caller: {} };
  const options = () => ({ reader: "person", file: { format: "tasks", path: currentPath() } }) as const;

  async function run(pane: Pane, command: CommandDefinition, args: Arguments): Promise<void> {
    const answer = await runCommand(person, command, args, options());
    const { task, removed } = answer.data as Pick<Change, "task" | "removed">;
    if (task && removed.length === 0) reveal(pane, task.id);
    tell(pane, answer);
  }

  const edit = (pane: Pane, { id }: Task, args: Arguments): Promise<void> =>
    run(pane, COMMANDS.edit, { task_id: id, ...args });

  const add = (pane: Pane, title: string, place: Arguments): void =>
    pane.ask(title, "", (description) => run(pane, COMMANDS.add, { description, typed: true, ...place }));

  const move =
    (step: string) =>
    ({ id }: Task, pane: Pane): Promise<void> =>
      run(pane, COMMANDS.move, { task_id: id, step });

  async function remove({ id, description }: Task, pane: Pane): Promise<void> {
    const doc = await readTasks(workspace, currentPath());
    const { length } = descendantsOf(doc, doc.require(id));
    const under = length > 0 ? ` and its ${count(length, "subtask")}` : "";
    pane.confirm(`Delete ${quote(description)}${under}?`, () => run(pane, COMMANDS.rm, { task_id: id }));
  }

  /** Takes back the file's last change. One that an agent made is asked about first. */
  async function undoLast(pane: Pane): Promise<void> {
    const preview = () => undoChange(person, currentPath(), { dryRun: true });
    const { entry, before, splices } = await preview();
    const undo = async (): Promise<void> => {
      if ((await preview()).entry.id !== entry.id)
        return pane.say("There is a newer change. Press u again.", "warning");
      const { lines } = await runCommand(person, COMMANDS.undo, {}, options());
      tell(pane, { lines: lines.with(0, "Undid the last change.") });
    };
    if (entry.session === undefined) return undo();
    const line = before.slice(0, splices[0]?.start).split("\n").length;
    pane.confirm(`The last change, at line ${line}, was made by an agent. Undo it?`, undo);
  }

  return [
    onTask(["space", "x"], "space done", (task, pane) =>
      edit(pane, task, { status: isFinished(task.status) ? "open" : "done" }),
    ),
    onTask(["s"], "s status", (task, pane) =>
      pane.menu(
        `Status of ${quote(task.description)}`,
        STATUSES.map((status) => ({
          label: `[${SYMBOLS[status]}] ${status.replace("-", " ")}`,
          run: () => edit(pane, task, { status }),
        })),
      ),
    ),
    {
      keys: ["a"],
      hint: "a add",
      run: (row, pane) => add(pane, "New task", { after_id: row?.task?.id }),
    },
    onTask(["A"], "A subtask", (task, pane) =>
      add(pane, `New subtask of ${quote(task.description)}`, { parent_id: task.id }),
    ),
    onTask(["e"], "e rename", (task, pane) =>
      pane.ask("Rename", task.description, (description) =>
        // The prompt shows a tab as a space, which alone is no reason to rewrite the line.
        description === printable(task.description)
          ? undefined
          : edit(pane, task, { description, typed: true }),
      ),
    ),
    onTask(["n"], "n note", (task, pane) => pane.ask("New note", "", (note) => edit(pane, task, { note }))),
    onTask(["K", "shift+up"], "J K move", move("up")),
    onTask(["J", "shift+down"], undefined, move("down")),
    onTask(["tab", ">"], "< > indent", move("in")),
    onTask(["shift+tab", "<"], undefined, move("out")),
    onTask(["d", "delete", "ctrl+d"], "d delete", remove),
    { keys: ["u"], hint: "u undo", run: (_row, pane) => undoLast(pane) },
  ];
}
