// The keys of `/tasks` that change the file. They belong to no session, so that task_undo never takes them back.

import { acknowledge, consequences } from "../../tasks/account.ts";
import { descendantsOf } from "../../tasks/family.ts";
import { selectTasks } from "../../tasks/query.ts";
import { isFinished, STATUSES, SYMBOLS } from "../../tasks/status.ts";
import { typedFields } from "../../tasks/typed.ts";
import type { Fields, Operation, Place, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { count, printable, quote } from "../../text/plain.ts";
import { readTasks } from "../../workspace/tasks.ts";
import { undoChange } from "../../workspace/undo.ts";
import type { Binding, Item, Pane } from "../pane/types.ts";
import { perform, type TaskFile, takeBack } from "./file.ts";

export interface TreeItem extends Item {
  readonly task?: Task;
}

/** A key that needs a task under the cursor. */
export function onTask(
  keys: readonly string[],
  hint: string | undefined,
  run: (task: Task, pane: Pane) => unknown,
): Binding<TreeItem> {
  return { keys, hint, run: (row, pane) => row?.task && run(row.task, pane) };
}

function sibling(doc: TaskDocument, task: Task, step: 1 | -1): Task {
  const siblings = selectTasks(doc, { parent: task.parent ?? null });
  const found = siblings[siblings.findIndex(({ id }) => id === task.id) + step];
  if (found) return found;
  throw new TaskError("invalid-place", `There is no task ${step < 0 ? "above" : "below"} it at this level.`);
}

/** One step up or down. At the edge of a section, the step is over the heading. */
function shifted(doc: TaskDocument, task: Task, step: 1 | -1): Place {
  const { id, section } = sibling(doc, task, step);
  return step < 0 === (section === task.section) ? { before: id } : { after: id };
}

function outdented(_doc: TaskDocument, { parent }: Task): Place {
  if (parent === undefined) throw new TaskError("invalid-place", "It is at the top level already.");
  return { after: parent };
}

/** `reveal` brings the cursor to a task that has been changed. */
export function editBindings(
  file: TaskFile,
  reveal: (pane: Pane, doc: TaskDocument, task: Task) => void,
): Binding<TreeItem>[] {
  async function run(pane: Pane, plan: (doc: TaskDocument) => Operation): Promise<void> {
    const { change, operation } = await perform(file, undefined, plan);
    if (change.task && change.removed.length === 0) reveal(pane, change.document, change.task);
    const told = [acknowledge(change, operation), ...consequences(change)].join(" ");
    pane.say(told, change.warnings.length > 0 ? "warning" : "muted");
  }

  const edit = (pane: Pane, { id }: Task, fields: Fields): Promise<void> =>
    run(pane, () => ({ type: "edit", id, fields }));

  const add = (pane: Pane, label: string, place: Place): void =>
    pane.ask(label, "", (text) => run(pane, () => ({ type: "add", fields: typedFields(text), place })));

  const move =
    (to: (doc: TaskDocument, task: Task) => Place) =>
    ({ id }: Task, pane: Pane): Promise<void> =>
      run(pane, (doc) => ({ type: "move", id, place: to(doc, doc.require(id)) }));

  async function remove({ id, description }: Task, pane: Pane): Promise<void> {
    const doc = await readTasks(file.workspace, file.path);
    const { length } = descendantsOf(doc, doc.require(id));
    const under = length > 0 ? ` and its ${count(length, "subtask")}` : "";
    pane.confirm(`Delete ${quote(description)}${under}?`, () => run(pane, () => ({ type: "remove", id })));
  }

  /** Takes back the file's last change. One that an agent made is shown first. */
  async function undoLast(pane: Pane): Promise<void> {
    const last = () => undoChange({ ...file.workspace, caller: {} }, file.path, { dryRun: true });
    const { entry, before, splices } = await last();
    const go = async (): Promise<void> => {
      if ((await last()).entry.id !== entry.id)
        return pane.say("There is a newer change. Press u again.", "warning");
      const { warnings } = await takeBack(file, entry.session);
      pane.say(
        ["Undid the last change.", ...warnings].join(" "),
        warnings.length > 0 ? "warning" : undefined,
      );
    };
    if (entry.session === undefined) return go();
    const line = before.slice(0, splices[0]?.start).split("\n").length;
    pane.confirm(`The last change, at line ${line}, was made by an agent. Undo it?`, go);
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
      run: (row, pane) => add(pane, "New task", row?.task ? { after: row.task.id } : {}),
    },
    onTask(["A"], "A subtask", (task, pane) =>
      add(pane, `New subtask of ${quote(task.description)}`, { parent: task.id }),
    ),
    onTask(["e"], "e rename", (task, pane) =>
      pane.ask("Rename", task.description, (text) =>
        // The prompt shows a tab as a space, which alone is no reason to rewrite the line.
        text === printable(task.description)
          ? undefined
          : edit(pane, task, typedFields(text, task.dependsOn)),
      ),
    ),
    onTask(["n"], "n note", (task, pane) => pane.ask("New note", "", (note) => edit(pane, task, { note }))),
    onTask(
      ["K", "shift+up"],
      "J K move",
      move((doc, task) => shifted(doc, task, -1)),
    ),
    onTask(
      ["J", "shift+down"],
      undefined,
      move((doc, task) => shifted(doc, task, 1)),
    ),
    onTask(
      ["tab", ">"],
      "< > indent",
      move((doc, task) => ({ parent: sibling(doc, task, -1).id })),
    ),
    onTask(["shift+tab", "<"], undefined, move(outdented)),
    onTask(["d", "delete", "ctrl+d"], "d delete", remove),
    { keys: ["u"], hint: "u undo", run: (_row, pane) => undoLast(pane) },
  ];
}
