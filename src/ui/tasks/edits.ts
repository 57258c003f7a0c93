// The keys of the task pane that change the file. Each runs a command, for a caller with no session, so that an
// agent's undo never takes back what the person did.
import { type Answer, lineText } from "../../commands/answer.ts";
import { COMMANDS } from "../../commands/catalog.ts";
import { type Arguments, CLEAR, type CommandDefinition } from "../../commands/definition.ts";
import { whatChanged, whoChanged } from "../../commands/history.ts";
import { runCommand } from "../../commands/run.ts";
import type { ShownFile } from "../../commands/tasks/shown-files.ts";
import { descendantsOf } from "../../tasks/family.ts";
import { PRIORITIES } from "../../tasks/fields.ts";
import { isFinished, STATUSES, SYMBOLS } from "../../tasks/status.ts";
import { fullTitle } from "../../tasks/titles.ts";
import type { Change, Task } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { count, printable, quote } from "../../text/plain.ts";
import { readTasks } from "../../workspace/tasks.ts";
import { undoChange } from "../../workspace/undo.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Binding, Pane } from "../pane/types.ts";
import type { TaskPaneRow } from "./rows.ts";
import { forPerson, refusalForPerson } from "./wording.ts";

/** The task under the cursor. */
export interface ChosenTask extends TaskPaneRow {
  readonly file: ShownFile;
  readonly task: Task;
}

type KeyWords = Omit<Binding<TaskPaneRow>, "run">;

interface EditedFiles {
  /** The files that are shown. A new task with no row to go by is added to the first. */
  files(): readonly ShownFile[];
  /** Brings the cursor to a task that has been changed. */
  reveal(pane: Pane, path: string, id: string): void;
}

/** A key that needs a task under the cursor. */
export function onTask(words: KeyWords, run: (row: ChosenTask, pane: Pane) => unknown): Binding<TaskPaneRow> {
  return { ...words, run: (row, pane) => row?.task && run(row as ChosenTask, pane) };
}

/** The keys of both views, of the tree alone, and of the kanban alone. */
export function editBindings(
  workspace: Workspace,
  { files, reveal }: EditedFiles,
): Record<"both" | "tree" | "kanban", Binding<TaskPaneRow>[]> {
  const person = { ...workspace, caller: {} };

  async function run(
    pane: Pane,
    file: ShownFile,
    command: CommandDefinition,
    args: Arguments,
  ): Promise<void> {
    const { path, document } = file;
    const wasId = (word: string): boolean => document.get(word)?.id === word;
    let answer: Answer;
    try {
      answer = await runCommand(person, command, args, { reader: "person", file: { format: "tasks", path } });
    } catch (error) {
      const reason = refusalForPerson(error, wasId);
      if (!(error instanceof TaskError) || error.code !== "claimed")
        throw new Error(reason, { cause: error });
      return pane.confirm(`${reason} Take it over?`, () =>
        run(pane, file, command, { ...args, force: true }),
      );
    }
    const { task, removed } = answer.data as Partial<Pick<Change, "task" | "removed">>;
    if (task && removed?.length === 0) reveal(pane, path, task.id);
    const now = await readTasks(workspace, path);
    const text = forPerson(
      answer.lines.map(lineText).join(" "),
      (word) => wasId(word) || now.get(word)?.id === word,
    );
    pane.say(
      text,
      answer.lines.some((line) => typeof line !== "string" && line.kind === "warning") ? "warning" : "muted",
    );
  }

  const runOn = (
    pane: Pane,
    { file, task }: ChosenTask,
    command: CommandDefinition,
    args: Arguments = {},
  ): Promise<void> => run(pane, file, command, { task_id: task.id, ...args });
  const edit = (pane: Pane, row: ChosenTask, args: Arguments): Promise<void> =>
    runOn(pane, row, COMMANDS.edit, args);
  const move =
    (args: Arguments) =>
    (row: ChosenTask, pane: Pane): Promise<void> =>
      runOn(pane, row, COMMANDS.move, args);
  const about = ({ task }: ChosenTask): string => quote(task.description);

  function add(pane: Pane, title: string, file: ShownFile | undefined, place: Arguments): void {
    if (file) pane.ask(title, "", (description) => run(pane, file, COMMANDS.add, { description, ...place }));
  }

  function moveCard(side: 0 | 1): (row: ChosenTask, pane: Pane) => unknown {
    return (row, pane) => {
      const column = row.beside?.[side];
      return (
        column && ("lane" in column ? move({ section: column.lane })(row, pane) : edit(pane, row, column))
      );
    };
  }

  function chooseNote(row: ChosenTask, pane: Pane): void {
    const change = (note: string, number: number): void =>
      pane.ask("Change the note, or clear it to remove it", note, (text) => {
        if (text === printable(note)) return undefined;
        return runOn(pane, row, COMMANDS.note, text.trim() ? { change: number, text } : { remove: number });
      });
    const choices = row.task.notes.map((note, at) => ({
      label: `${at + 1}. ${note}`,
      run: () => change(note, at + 1),
    }));
    if (choices.length > 0) pane.menu(`Notes of ${about(row)}`, choices);
    else pane.say("It has no notes. Press n to add one.");
  }

  /** Takes back the last change or undo in any file that is shown. A change that an agent made is asked about first. */
  async function takeBack(pane: Pane, redo: boolean): Promise<void> {
    const [path = "", ...others] = files().map((file) => file.path);
    const attempt = (dryRun: boolean) =>
      undoChange(person, path, { others, redo, dryRun }).catch((error) => {
        throw new Error(
          refusalForPerson(error, () => false),
          { cause: error },
        );
      });
    const { entry, before, after, path: changed } = await attempt(true);
    const what = redo
      ? whatChanged(workspace, changed, before, after)
      : whatChanged(workspace, changed, after, before);
    async function carryOut(): Promise<void> {
      if ((await attempt(true)).entry.id !== entry.id)
        return pane.say("There is a newer change. Press u again.", "warning");
      const { warnings } = await attempt(false);
      const told =
        before === after
          ? "That change had been reversed by hand already."
          : `${redo ? "Put back" : "Took back"}: ${what}.`;
      pane.say([told, ...warnings].join(" "), warnings.length > 0 ? "warning" : "muted");
    }
    if (entry.session === undefined) return carryOut();
    pane.confirm(
      `The last change was made by an agent, ${whoChanged(entry.session)}, who ${what}. Undo it?`,
      carryOut,
    );
  }

  const both: Binding<TaskPaneRow>[] = [
    onTask({ keys: ["space", "x"], hint: "space done", help: "complete or reopen" }, (row, pane) =>
      edit(pane, row, { status: isFinished(row.task.status) ? "open" : "done" }),
    ),
    onTask({ keys: ["s"], hint: "s status", help: "choose any status" }, (row, pane) =>
      pane.menu(
        `Status of ${about(row)}`,
        STATUSES.map((status) => ({
          label: `[${SYMBOLS[status]}] ${status.replace("-", " ")}`,
          run: () => edit(pane, row, { status }),
        })),
      ),
    ),
    {
      keys: ["a"],
      hint: "a add",
      help: "add a task after this one, or in this empty section",
      run: (row, pane) =>
        add(pane, "New task", row?.file ?? files()[0], { after_id: row?.task?.id, section: row?.section }),
    },
    onTask({ keys: ["A"], help: "add a subtask" }, (row, pane) =>
      add(pane, `New subtask of ${about(row)}`, row.file, { parent_id: row.task.id }),
    ),
    onTask({ keys: ["e"], hint: "e rename" }, (row, pane) =>
      pane.ask("Rename", row.task.description, (description) =>
        // The prompt shows a tab as a space, which alone is no reason to rewrite the line.
        description === printable(row.task.description)
          ? undefined
          : edit(pane, row, { description, typed: true }),
      ),
    ),
    onTask({ keys: ["D", "t"], hint: "D due", help: "set the due date" }, (row, pane) =>
      pane.ask("Due, such as friday or 5 March. Clear it for none", row.task.due ?? "", (due) =>
        edit(pane, row, { due: due.trim() || CLEAR }),
      ),
    ),
    onTask({ keys: ["P", "!"], hint: "P priority", help: "set the priority" }, (row, pane) =>
      pane.menu(
        `Priority of ${about(row)}`,
        PRIORITIES.toReversed().map((priority) => ({
          label: priority,
          run: () => edit(pane, row, { priority }),
        })),
      ),
    ),
    onTask({ keys: ["n"], hint: "n note", help: "add a note" }, (row, pane) =>
      pane.ask("New note", "", (note) => edit(pane, row, { note })),
    ),
    onTask({ keys: ["N"], help: "change or remove a note" }, chooseNote),
    onTask({ keys: ["K", "shift+up"], hint: "J K move", help: "move the task up" }, move({ step: "up" })),
    onTask({ keys: ["J", "shift+down"], help: "move the task down" }, move({ step: "down" })),
    onTask({ keys: ["m"], help: "move the task to a section" }, (row, pane) => {
      const { sections } = row.file.document;
      const titles = [...new Set(sections.map((section) => fullTitle(sections, section)))];
      if (titles.length === 0) return pane.say("This file has no headings.");
      pane.menu(
        `Move ${about(row)} to`,
        titles.map((section) => ({ label: section, run: () => move({ section })(row, pane) })),
      );
    }),
    onTask(
      { keys: ["d", "delete", "ctrl+d"], hint: "d delete", help: "delete, with all subtasks" },
      async (row, pane) => {
        const doc = await readTasks(workspace, row.file.path);
        const { length } = descendantsOf(doc, doc.get(row.task.id) ?? row.task);
        pane.confirm(`Delete ${about(row)}${length > 0 ? ` and its ${count(length, "subtask")}` : ""}?`, () =>
          runOn(pane, row, COMMANDS.rm),
        );
      },
    ),
    { keys: ["u"], hint: "u undo", run: (_row, pane) => takeBack(pane, false) },
    { keys: ["r", "U", "ctrl+r"], help: "redo", run: (_row, pane) => takeBack(pane, true) },
  ];
  return {
    both,
    tree: [
      onTask({ keys: [">", "tab"], help: "indent" }, move({ step: "in" })),
      onTask({ keys: ["<", "shift+tab"], help: "outdent" }, move({ step: "out" })),
    ],
    kanban: [
      onTask(
        { keys: ["H", "<", "shift+left"], hint: "H L move card", help: "move the card to the left" },
        moveCard(0),
      ),
      onTask({ keys: ["L", ">", "shift+right"], help: "move the card to the right" }, moveCard(1)),
    ],
  };
}
