// `/tasks`: the tree in a pane, with what is folded and hidden. The keys that edit are in pane-edits.ts.

import { ancestorsOf, progressOf } from "../../tasks/family.ts";
import { messageLines } from "../../tasks/list-page.ts";
import { countsText, listRows, type Row, rowsOf, rowText } from "../../tasks/list-rows.ts";
import { selectTasks } from "../../tasks/query.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { count, printable } from "../../text/plain.ts";
import { readSpec } from "../../workspace/specs.ts";
import { readTasks } from "../../workspace/tasks.ts";
import { showPane } from "../pane/show.ts";
import type { Binding, Pane } from "../pane/types.ts";
import { messageOf, type Session } from "../session.ts";
import { factsOf } from "./details.ts";
import { drawRow } from "./draw.ts";
import { currentFile, type TaskFile } from "./file.ts";
import { editBindings, onTask, type TreeItem } from "./pane-edits.ts";

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function aboutTask(session: Session, file: TaskFile, doc: TaskDocument, task: Task): Promise<string> {
  const spec = await readSpec(file.workspace, file.path, task).catch(messageOf);
  return [
    task.description,
    bullets(factsOf(file, doc, task, session.id)),
    ...(task.notes.length > 0 ? ["## Notes", ...task.notes] : []),
    ...(task.spec ? ["## Spec", spec ?? "The spec file is missing."] : []),
  ].join("\n\n");
}

export async function showTree(session: Session): Promise<void> {
  const file = await currentFile(session);
  const folded = new Set<string>();
  let hidesFinished = false;
  let doc: TaskDocument;

  function visibleTasks(): Task[] {
    const live = doc.tasks.filter((task) => !hidesFinished || !isFinished(task.status));
    const wanted = new Set(live.flatMap((task) => [task, ...ancestorsOf(doc, task)]).map((task) => task.id));
    return doc.tasks.filter(
      (task) => wanted.has(task.id) && !ancestorsOf(doc, task).some((ancestor) => folded.has(ancestor.id)),
    );
  }

  function itemOf(row: Row, index: number, searching: boolean): TreeItem {
    if (row.kind !== "task") return { key: `#${index}`, line: drawRow(row), heading: true };
    const { task } = row;
    const twisty = searching || task.children.length === 0 ? "  " : folded.has(task.id) ? "▸ " : "▾ ";
    return { key: task.id, line: drawRow(row, twisty), task };
  }

  function reveal(pane: Pane, shownIn: TaskDocument, task: Task): void {
    for (const ancestor of ancestorsOf(shownIn, task)) folded.delete(ancestor.id);
    pane.select(task.id);
  }

  const work = (task: Task, pane: Pane): void =>
    pane.close(printable(`Work on task ${task.id} in ${file.name}: ${task.description}`));

  const viewing: Binding<TreeItem>[] = [
    onTask(["enter"], "enter read", async (task, pane) =>
      pane.read(`Task ${task.id}`, await aboutTask(session, file, doc, task), [
        { keys: ["w"], hint: "w work on this", run: () => work(task, pane) },
      ]),
    ),
    onTask(["w"], "w work on this", work),
    onTask(["left"], "←→ fold", (task, pane) => {
      if (task.children.length > 0 && !folded.has(task.id)) folded.add(task.id);
      else if (task.parent) pane.select(task.parent);
    }),
    onTask(["right"], undefined, (task) => folded.delete(task.id)),
    {
      keys: ["f"],
      hint: "f hide finished",
      run() {
        hidesFinished = !hidesFinished;
      },
    },
    {
      keys: ["p"],
      run(_row, pane) {
        const problems = doc.messages.map(({ line, reason }) => `Line ${line}: ${reason}`);
        pane.read(`Problems in ${file.name}`, bullets(problems) || "None.");
      },
    },
  ];

  await showPane<TreeItem>(session, {
    path: file.path,
    search: "slash",
    empty: "No tasks to show. Press a to add one.",
    bindings: [...editBindings(file, reveal), ...viewing],
    async load() {
      doc = await readTasks(file.workspace, file.path);
    },
    first: () => doc.tasks.find((task) => !isFinished(task.status))?.id,
    rows(search) {
      const filter = { query: search.trim() };
      const tasks = filter.query ? selectTasks(doc, filter) : visibleTasks();
      return [...rowsOf(doc, tasks, filter)].map((row, index) => itemOf(row, index, filter.query !== ""));
    },
    title() {
      const { finished, total } = progressOf(doc.tasks);
      const problems = doc.messages.length;
      return [
        { text: file.name, color: "accent", bold: true },
        { text: `  ${finished} of ${total} finished${hidesFinished ? " (hidden)" : ""}`, color: "muted" },
        { text: problems > 0 ? `  ${count(problems, "problem")} (p)` : "", color: "warning" },
      ];
    },
    text: () =>
      [`${file.name}: ${countsText(doc.tasks)}.`, ...listRows(doc).map(rowText), ...messageLines(doc)].join(
        "\n",
      ),
  });
}
