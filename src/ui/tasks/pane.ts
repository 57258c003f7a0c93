// The tree of tasks in a pane, with what is folded and hidden. The keys that edit are in edits.ts.

import { lineText } from "../../commands/answer.ts";
import { fileName } from "../../commands/file-name.ts";
import { taskFacts } from "../../commands/tasks/details.ts";
import { listingOf, listingRows } from "../../commands/tasks/listing.ts";
import { problemLines } from "../../commands/tasks/messages.ts";
import { countsText, type ListRow, listRowsOf, rowText, withClaim } from "../../commands/tasks/rows.ts";
import { shownFiles, tasksIn } from "../../commands/tasks/shown-files.ts";
import type { Claim, ClaimFinder } from "../../tasks/claim.ts";
import { ancestorsOf, progressOf } from "../../tasks/family.ts";
import { nameAndText } from "../../tasks/mention.ts";
import { selectTasks } from "../../tasks/query.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { messageOf } from "../../text/error.ts";
import { count, printable } from "../../text/plain.ts";
import { claimFinder } from "../../workspace/claims/lookup.ts";
import type { TaskFile } from "../../workspace/files/reader.ts";
import { openScope, type Scope } from "../../workspace/files/scope.ts";
import { readSpec } from "../../workspace/specs.ts";
import { readTasks } from "../../workspace/tasks.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PaneHost } from "../host.ts";
import { showPane } from "../pane/show.ts";
import type { Binding, Pane } from "../pane/types.ts";
import { drawListRow } from "./draw.ts";
import { editBindings, onTask, type TaskPaneRow } from "./edits.ts";
import { fileChoices, firstFileOf } from "./files.ts";

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function aboutTask(
  workspace: Workspace,
  { path, document: doc }: TaskFile,
  task: Task,
  claim: Claim | undefined,
): Promise<string> {
  const spec = await readSpec(workspace, path, task).catch(messageOf);
  const facts = taskFacts(
    { workspace, path, name: fileName(workspace, path), reader: "person" },
    doc,
    task,
    claim,
  );
  return [
    nameAndText(task).text,
    bullets(facts.map(lineText)),
    ...(task.notes.length > 0 ? ["## Notes", ...task.notes] : []),
    ...(task.spec ? ["## Spec", spec ?? "The spec file is missing."] : []),
  ].join("\n\n");
}

/**
 * `onSwitch` is told the file that the person goes to, or `undefined` for all of the project's files. It gives a line
 * for the pane to show.
 */
export async function showTaskPane(
  host: PaneHost,
  scope: Scope,
  onSwitch: (path: string | undefined) => Promise<string>,
): Promise<void> {
  const { workspace } = host;
  let path = firstFileOf(scope);
  let name = fileName(workspace, path);
  /** How many more files are in scope. */
  let others = scope.read().files.length - 1;
  const folded = new Set<string>();
  let hidesFinished = false;
  /** The id of a task that was just changed. Its ancestors are unfolded once the file has been read again. */
  let revealed: string | undefined;
  let doc: TaskDocument;
  let claimOf: ClaimFinder;

  async function read(next: string): Promise<void> {
    doc = await readTasks(workspace, next);
    claimOf = claimFinder(workspace, [{ path: next, document: doc }]);
  }

  function visibleTasks(): Task[] {
    const live = doc.tasks.filter((task) => !hidesFinished || !isFinished(task.status));
    const wanted = new Set(live.flatMap((task) => [task, ...ancestorsOf(doc, task)]).map((task) => task.id));
    return doc.tasks.filter(
      (task) => wanted.has(task.id) && !ancestorsOf(doc, task).some((ancestor) => folded.has(ancestor.id)),
    );
  }

  function itemOf(row: ListRow, index: number, searching: boolean): TaskPaneRow {
    if (row.kind !== "task") return { key: `#${index}`, line: drawListRow(row), heading: true };
    const { task } = row;
    const arrow = searching || task.children.length === 0 ? "  " : folded.has(task.id) ? "▸ " : "▾ ";
    return {
      key: task.id,
      line: drawListRow(withClaim(row, claimOf(doc, task), workspace.now()), arrow),
      task,
    };
  }

  function reveal(pane: Pane, id: string): void {
    revealed = id;
    pane.select(id);
  }

  const firstUnfinished = (): string | undefined => doc.tasks.find((task) => !isFinished(task.status))?.id;

  async function switchTo(pane: Pane, next: string, isChosen: boolean): Promise<void> {
    await read(next);
    [path, name] = [next, fileName(workspace, next)];
    others = isChosen ? 0 : (await openScope(workspace)).read().files.length - 1;
    folded.clear();
    pane.select(firstUnfinished() ?? doc.tasks[0]?.id ?? "");
    pane.say(await onSwitch(isChosen ? next : undefined));
  }

  function work(task: Task, pane: Pane): void {
    const words = nameAndText(task);
    pane.close(printable(`Work on task ${words.name} in ${name}: ${words.text}`));
  }

  const viewing: Binding<TaskPaneRow>[] = [
    onTask(["enter"], "enter read", async (task, pane) =>
      pane.read(
        `Task ${task.name}`,
        await aboutTask(workspace, { path, document: doc }, task, claimOf(doc, task)),
        [{ keys: ["w"], hint: "w work on this", run: () => work(task, pane) }],
      ),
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
      keys: ["o"],
      hint: "o other file",
      run: async (_row, pane) =>
        pane.menu(
          "Task files",
          await fileChoices(workspace, (next, isChosen) => switchTo(pane, next, isChosen)),
        ),
    },
    {
      keys: ["p"],
      run(_row, pane) {
        const problems = doc.messages.map(({ line, reason }) => `Line ${line}: ${reason}`);
        pane.read(`Problems in ${name}`, bullets(problems) || "None.");
      },
    },
  ];

  await showPane<TaskPaneRow>(host, {
    get path() {
      return path;
    },
    search: "slash",
    empty: "No tasks to show. Press a to add one.",
    bindings: [...editBindings(workspace, () => path, reveal), ...viewing],
    async load() {
      await read(path);
      const task = revealed === undefined ? undefined : doc.get(revealed);
      for (const ancestor of task ? ancestorsOf(doc, task) : []) folded.delete(ancestor.id);
      revealed = undefined;
    },
    first: firstUnfinished,
    rows(search) {
      const filter = { query: search.trim() };
      const tasks = filter.query ? selectTasks(doc, filter) : visibleTasks();
      return [...listRowsOf(doc, tasks, filter)].map((row, index) => itemOf(row, index, filter.query !== ""));
    },
    title() {
      const { finished, total } = progressOf(doc.tasks);
      const problems = doc.messages.length;
      return [
        { text: name, color: "accent", bold: true },
        { text: `  ${finished} of ${total} finished${hidesFinished ? " (hidden)" : ""}`, color: "muted" },
        { text: problems > 0 ? `  ${count(problems, "problem")} (p)` : "", color: "warning" },
        { text: others > 0 ? `  ${count(others, "more file")} (o)` : "", color: "muted" },
      ];
    },
    text() {
      const shown = shownFiles(workspace, scope);
      const listing = listingOf(shown, {});
      const rows = [...listingRows(listing, listing.found)].map(rowText);
      return [`${shown.title}: ${countsText(tasksIn(shown))}.`, ...rows, ...problemLines(shown)].join("\n");
    },
  });
}
