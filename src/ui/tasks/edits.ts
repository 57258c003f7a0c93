// The keys of the task pane that change the file.

import { CLEAR } from "../../commands/definition.ts";
import { fileName } from "../../commands/file-name.ts";
import type { ShownFile } from "../../commands/tasks/shown-files.ts";
import { PRIORITIES } from "../../tasks/line/fields.ts";
import { isFinished, STATUSES, SYMBOLS } from "../../tasks/line/status.ts";
import { fullTitle } from "../../tasks/names/titles.ts";
import { openScope, readAmong } from "../../workspace/files/scope.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Binding, Pane } from "../pane/types.ts";
import { undoBindings } from "../undo-keys.ts";
import { about, type ChosenTask, type RevealTask, taskActions } from "./actions.ts";
import type { TaskPaneRow } from "./rows.ts";
import { statusBindings } from "./status-view.ts";

export type PaneView = "tree" | "kanban" | "status";

type KeyWords = Omit<Binding<TaskPaneRow>, "run">;

interface EditedFiles {
  /** The files that are shown. A new task with no row to go by is added to the first. */
  files(): readonly ShownFile[];
  readonly reveal: RevealTask;
}

/** A key that needs a task under the cursor. */
export function onTask(words: KeyWords, run: (row: ChosenTask, pane: Pane) => unknown): Binding<TaskPaneRow> {
  return { ...words, needsRow: true, run: (row, pane) => row?.task && run(row as ChosenTask, pane) };
}

/** The keys of each view. */
export function editBindings(
  workspace: Workspace,
  { files, reveal }: EditedFiles,
): Record<PaneView, Binding<TaskPaneRow>[]> {
  const actions = taskActions(workspace, reveal);
  const { add, edit, move, moveCard, rename, chooseNote, remove } = actions;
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
        add(pane, "New task", row?.file ?? files()[0], {
          after_id: row?.task?.id,
          section: row?.section,
          status: row?.columnStatus,
        }),
    },
    onTask({ keys: ["A"], help: "add a subtask" }, (row, pane) =>
      add(pane, `New subtask of ${about(row)}`, row.file, { parent_id: row.task.id }),
    ),
    onTask({ keys: ["e"], hint: "e rename" }, rename),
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
    onTask({ keys: ["m"], help: "move the task to a section or another file" }, async (row, pane) => {
      const { sections } = row.file.document;
      const titles = [...new Set(sections.map((section) => fullTitle(sections, section)))];
      const { reader, projectPaths } = await openScope(workspace);
      const others = [...new Set([...files().map(({ path }) => path), ...projectPaths()])].filter(
        (path) => path !== row.file.path,
      );
      const choices = [
        ...titles.map((section) => ({ label: section, run: () => move({ section })(row, pane) })),
        ...readAmong(reader, others).files.map(({ path: to }) => ({
          label: `File ${fileName(workspace, to)}`,
          run: () => move({ to })(row, pane),
        })),
      ];
      if (choices.length === 0)
        return pane.say("This file has no headings, and there is no other task file.");
      pane.menu(`Move ${about(row)} to`, choices);
    }),
    onTask({ keys: ["d", "delete", "ctrl+d"], hint: "d delete", help: "delete, with all subtasks" }, remove),
    ...undoBindings<TaskPaneRow>(workspace, () => files().map(({ path }) => path)),
  ];
  return {
    status: [
      ...statusBindings(actions),
      ...both.filter(({ keys }) => ["space", "s", "n", "u"].includes(keys[0] as string)),
    ],
    tree: [
      ...both,
      onTask({ keys: [">", "tab"], help: "indent" }, move({ step: "in" })),
      onTask({ keys: ["<", "shift+tab"], help: "outdent" }, move({ step: "out" })),
    ],
    kanban: [
      onTask(
        { keys: ["H", "<", "shift+left"], hint: "H L move card", help: "move the card to the left" },
        moveCard(0),
      ),
      onTask({ keys: ["L", ">", "shift+right"], help: "move the card to the right" }, moveCard(1)),
      ...both,
    ],
  };
}
