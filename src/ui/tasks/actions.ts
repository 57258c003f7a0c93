// What the task pane does to a file. Each action runs a command, for a caller with no session, so that an agent's
// undo never takes back what the person did.
import { type Answer, lineText } from "../../commands/answer.ts";
import { COMMANDS } from "../../commands/catalog.ts";
import type { Arguments, CommandDefinition } from "../../commands/definition.ts";
import { type RunOptions, runCommand } from "../../commands/run.ts";
import type { ShownFile } from "../../commands/tasks/shown-files.ts";
import type { Change, Task } from "../../tasks/types.ts";
import { descendantsOf } from "../../tasks/view/family.ts";
import { TaskError } from "../../text/error.ts";
import { count, printable, quote } from "../../text/plain.ts";
import { readTasks } from "../../workspace/tasks.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Pane } from "../pane/types.ts";
import { forPerson, refusalForPerson } from "../wording.ts";
import { checkAsSeen, type TaskAspect, wholeText } from "./as-seen.ts";
import type { TaskPaneRow } from "./rows.ts";

/** The task under the cursor. */
export interface ChosenTask extends TaskPaneRow {
  readonly file: ShownFile;
  readonly task: Task;
}

/** Brings the cursor to a task that has been changed. */
export type RevealTask = (pane: Pane, path: string, id: string) => void;

type TaskAction = (row: ChosenTask, pane: Pane) => unknown;

export interface TaskActions {
  /** Asks for a description, and adds the task. */
  add(pane: Pane, title: string, file: ShownFile | undefined, place: Arguments): void;
  edit(pane: Pane, row: ChosenTask, args: Arguments): Promise<void>;
  answer(pane: Pane, row: ChosenTask, text: string): Promise<void>;
  move(args: Arguments): TaskAction;
  /** To the column on the left, or on the right. */
  moveCard(side: 0 | 1): TaskAction;
  readonly rename: TaskAction;
  readonly chooseNote: TaskAction;
  readonly remove: TaskAction;
}

export const about = ({ task }: ChosenTask): string => quote(task.description);

export function taskActions(workspace: Workspace, reveal: RevealTask): TaskActions {
  const person = { ...workspace, caller: {} };

  const optionsFor = ({ path }: ShownFile): RunOptions => ({
    reader: "person",
    file: { format: "tasks", path },
  });

  async function run(
    pane: Pane,
    file: ShownFile,
    command: CommandDefinition,
    args: Arguments,
    check?: RunOptions["check"],
  ): Promise<void> {
    const { path, document } = file;
    const wasId = (word: string): boolean => document.get(word)?.id === word;
    let answer: Answer;
    try {
      answer = await runCommand(person, command, args, { ...optionsFor(file), check });
    } catch (error) {
      const reason = refusalForPerson(error, wasId);
      if (!(error instanceof TaskError) || error.code !== "claimed")
        throw new Error(reason, { cause: error });
      return pane.confirm(`${reason} Take it over?`, () =>
        run(pane, file, command, { ...args, force: true }, check),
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
    aspect?: TaskAspect,
  ): Promise<void> =>
    run(pane, file, command, { task_id: task.id, ...args }, (now) =>
      checkAsSeen(task, file.document, now, aspect),
    );
  const edit = (pane: Pane, row: ChosenTask, args: Arguments, aspect?: TaskAspect): Promise<void> =>
    runOn(pane, row, COMMANDS.edit, args, aspect);
  const move =
    (args: Arguments) =>
    (row: ChosenTask, pane: Pane): Promise<void> =>
      runOn(pane, row, COMMANDS.move, args);

  function add(pane: Pane, title: string, file: ShownFile | undefined, place: Arguments): void {
    if (file) pane.ask(title, "", (description) => run(pane, file, COMMANDS.add, { description, ...place }));
  }

  /** The row as the file has it now. */
  async function readAgain(row: ChosenTask): Promise<ChosenTask> {
    const document = await readTasks(workspace, row.file.path);
    checkAsSeen(row.task, row.file.document, document);
    const task = document.get(row.task.id);
    return task ? { ...row, file: { ...row.file, document }, task } : row;
  }

  /** What a command would do to a task that moving the card on does not take back. */
  async function lastingEffect(
    { file, task }: ChosenTask,
    command: CommandDefinition,
    args: Arguments,
  ): Promise<string | undefined> {
    if (!task.recurrence && !task.onCompletion) return undefined;
    const options = { ...optionsFor(file), dryRun: true };
    // The real run reports a refusal.
    const answer = await runCommand(person, command, { task_id: task.id, ...args }, options).catch(
      () => undefined,
    );
    const { removed = [], recurred = [] } = (answer?.data ?? {}) as Partial<Change>;
    if (recurred.length > 0) return "adds its next instance";
    return removed.length > 0 ? "deletes it" : undefined;
  }

  function moveCard(side: 0 | 1): (row: ChosenTask, pane: Pane) => Promise<void> {
    return async (row, pane) => {
      const column = row.beside?.[side];
      if (!column) return;
      const [command, args] =
        "lane" in column ? [COMMANDS.move, { section: column.lane }] : [COMMANDS.edit, column];
      const carryOut = (): Promise<void> => runOn(pane, row, command, args);
      // The card may only be on its way to a column beyond.
      const effect = await lastingEffect(row, command, args);
      if (!effect) return carryOut();
      const other = "lane" in column ? "m" : "s";
      pane.confirm(
        `Completing ${about(row)} ${effect}. Complete it? With ${other}, a card can skip a column.`,
        carryOut,
      );
    };
  }

  function rename(row: ChosenTask, pane: Pane): void {
    let shown = row;
    pane.ask("Rename", row.task.description, async (description) => {
      // The prompt shows a tab as a space, which alone is no reason to rewrite the line.
      if (description === printable(row.task.description)) return;
      const before = shown.task.description;
      shown = await readAgain(shown);
      if (shown.task.description !== before)
        throw new Error(`Someone has just renamed it to ${about(shown)}. Press enter again to replace that.`);
      await edit(pane, shown, { description, typed: true }, (task) => task.description);
    });
  }

  /** Notes have no ids, so one that has been renumbered meanwhile is found by its text. */
  async function changeNote(pane: Pane, row: ChosenTask, at: number, text: string): Promise<void> {
    const now = await readAgain(row);
    const note = row.task.notes[at] as string;
    const number = (now.task.notes[at] === note ? at : now.task.notes.indexOf(note)) + 1;
    if (number === 0) throw new Error("Someone has just changed or removed that note, so nothing was done.");
    const args = text.trim() ? { change: number, text } : { remove: number };
    await runOn(pane, now, COMMANDS.note, args, (task) => task.notes);
  }

  function chooseNote(row: ChosenTask, pane: Pane): void {
    const choices = row.task.notes.map((note, at) => ({
      label: `${at + 1}. ${note}`,
      run: () =>
        pane.ask("Change the note, or clear it to remove it", note, (text) =>
          text === printable(note) ? undefined : changeNote(pane, row, at, text),
        ),
    }));
    if (choices.length > 0) pane.menu(`Notes of ${about(row)}`, choices);
    else pane.say("It has no notes. Press n to add one.");
  }

  async function remove(shown: ChosenTask, pane: Pane): Promise<void> {
    const row = await readAgain(shown);
    const { length } = descendantsOf(row.file.document, row.task);
    pane.confirm(`Delete ${about(row)}${length > 0 ? ` and its ${count(length, "subtask")}` : ""}?`, () =>
      runOn(pane, row, COMMANDS.rm, {}, wholeText),
    );
  }

  const answer: TaskActions["answer"] = (pane, row, text) => runOn(pane, row, COMMANDS.answer, { text });

  return { add, edit, answer, move, moveCard, rename, chooseNote, remove };
}
