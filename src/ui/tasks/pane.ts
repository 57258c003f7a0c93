// The tasks of every file in scope in a pane, with what is folded and hidden. The keys that edit are in edits.ts.

import { lineText, type Selection } from "../../commands/answer.ts";
import { scopeFor } from "../../commands/run.ts";
import { taskFacts } from "../../commands/tasks/details.ts";
import { type ListedTask, listingOf, listingRows } from "../../commands/tasks/listing.ts";
import { problemLines } from "../../commands/tasks/messages.ts";
import { reportOf, scopeForReport, type TeamReport } from "../../commands/tasks/report.ts";
import { rowText } from "../../commands/tasks/rows.ts";
import { claimIn, type ShownFiles, shownFiles, tally } from "../../commands/tasks/shown-files.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { nameAndText } from "../../tasks/names/mention.ts";
import { notesByPlace } from "../../tasks/ready/claim.ts";
import { wholeNotes } from "../../tasks/ready/questions.ts";
import { ancestorsOf } from "../../tasks/view/family.ts";
import { messageOf } from "../../text/error.ts";
import { count, printable } from "../../text/plain.ts";
import type { Scope } from "../../workspace/files/scope.ts";
import { readSpec } from "../../workspace/specs.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PaneHost } from "../host.ts";
import { showPane } from "../pane/show.ts";
import type { Binding, Pane } from "../pane/types.ts";
import type { ChosenTask } from "./actions.ts";
import { rewordedAs } from "./as-seen.ts";
import { editBindings, onTask, type PaneView } from "./edits.ts";
import { fileChoices } from "./files.ts";
import { isAllFinished, kanbanRows, type PaneChoices, rowKey, type TaskPaneRow, treeRows } from "./rows.ts";
import { statusRows } from "./status-view.ts";

interface TaskPaneOptions {
  /** It is asked at each load, so that a new plan appears. */
  openScope(): Promise<Scope>;
  readonly startsAsKanban?: boolean;
  /** Only these tasks are shown, until the person goes to another file. */
  readonly selection?: Selection | undefined;
  /** Is told the file that the person goes to, or `undefined` for all. It gives a line for the pane to show. */
  onSwitch?(path: string | undefined): Promise<string>;
}

const NEXT_VIEW: Readonly<Record<PaneView, PaneView>> = { tree: "kanban", kanban: "status", status: "tree" };
const IN_COLUMNS: Readonly<Record<PaneView, boolean>> = { tree: false, kanban: true, status: false };

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function aboutTask(
  workspace: Workspace,
  shown: ShownFiles,
  { file, task }: ListedTask,
): Promise<string> {
  const { path, name, document } = file;
  const spec = await readSpec(workspace, path, task).catch(messageOf);
  const facts = taskFacts(
    { workspace, path, name, reader: "person" },
    document,
    task,
    claimIn(shown, file, task),
  );
  const elsewhere = shown.claimOf.newsOf(document).notesOf(task);
  return [
    nameAndText(task).text,
    bullets(facts.map(lineText)),
    ...(task.notes.length > 0 ? ["## Notes", ...wholeNotes(document, task)] : []),
    ...notesByPlace(elsewhere).flatMap(([place, texts]) => [`## Notes ${place}`, ...texts]),
    ...(task.spec ? ["## Spec", spec ?? "The spec file is missing."] : []),
  ].join("\n\n");
}

function problemsIn({ files, unreadable }: ShownFiles): string[] {
  const messages = files.flatMap(({ name, document }) =>
    document.messages.map(
      ({ line, reason }) => `${files.length > 1 ? `${name}, line` : "Line"} ${line}: ${reason}`,
    ),
  );
  return [...unreadable.map(({ error }) => error.message), ...messages];
}

export async function showTaskPane(host: PaneHost, options: TaskPaneOptions): Promise<void> {
  const { workspace } = host;
  let { openScope, selection } = options;
  let view: PaneView = options.startsAsKanban ? "kanban" : "tree";
  let report: TeamReport | undefined;
  const choices = {
    folded: new Set<string>(),
    kept: new Set<string>(),
    changed: "",
    hidesFinished: false,
    query: "",
    selected: undefined as PaneChoices["selected"],
  };
  const seenFiles = new Set<string>();
  /** A task that was just changed. Its ancestors are unfolded once the files have been read again. */
  let revealed: { path: string; id: string } | undefined;
  let shown = shownFiles(workspace, await openScope());

  async function load(): Promise<void> {
    const scope = await openScope();
    const now = shownFiles(workspace, view === "status" ? scopeForReport(scope) : scope);
    const { filter, path: only } = selection ?? {};
    choices.selected =
      filter && listingOf(now, filter).found.filter(({ file }) => (only ?? file.path) === file.path);
    report = view === "status" ? reportOf(workspace, now) : undefined;
    shown = now;
    // A file that is finished starts folded, but does not fold up under the person's eyes.
    for (const file of shown.files.filter(({ path }) => !seenFiles.has(path))) {
      seenFiles.add(file.path);
      if (isAllFinished(file)) choices.folded.add(rowKey(file.path));
    }
    const file = shown.files.find(({ path }) => path === revealed?.path);
    const task = revealed && file?.document.get(revealed.id);
    for (const id of file && task ? ["", ...ancestorsOf(file.document, task).map((above) => above.id)] : [])
      choices.folded.delete(rowKey(file?.path ?? "", id));
    revealed = undefined;
  }

  function reveal(pane: Pane, path: string, id: string): void {
    revealed = { path, id };
    choices.changed = rowKey(path, id);
    choices.kept.add(choices.changed);
    pane.select(choices.changed);
  }

  function firstUnfinished(): string | undefined {
    const keys = shown.files.flatMap(({ path, document }) => {
      const task = document.tasks.find(({ status }) => !isFinished(status));
      return task ? rowKey(path, task.id) : [];
    });
    return keys[0];
  }

  async function switchTo(pane: Pane, path: string | undefined): Promise<void> {
    const open = (): Promise<Scope> =>
      scopeFor(workspace, path === undefined ? undefined : { format: "tasks", path }, path === undefined);
    // A file that cannot be read is refused before anything has changed.
    shown = shownFiles(workspace, await open());
    [openScope, selection] = [open, undefined];
    pane.select(firstUnfinished() ?? "");
    if (options.onSwitch) pane.say(await options.onSwitch(path));
  }

  function work({ file, task }: ChosenTask, pane: Pane): void {
    const words = nameAndText(task);
    pane.close(printable(`Work on task ${words.name} in ${file.name}: ${words.text}`));
  }

  function fold(row: TaskPaneRow | undefined, pane: Pane): void {
    if (!row?.file || row.section) return;
    const { key, file, task } = row;
    if ((!task || task.children.length > 0) && !choices.folded.has(key)) choices.folded.add(key);
    else pane.select(task?.parent || shown.files.length > 1 ? rowKey(file.path, task?.parent) : key);
  }

  const edits = editBindings(workspace, { files: () => shown.files, reveal });
  const workWords = { keys: ["w"], hint: "w work on this", help: "ask the agent to work on this" };
  const inTree: Binding<TaskPaneRow>[] = [
    { keys: ["left"], help: "fold, or go to the parent", run: fold },
    { keys: ["right"], help: "unfold", run: (row) => row && choices.folded.delete(row.key) },
  ];
  const viewing: Binding<TaskPaneRow>[] = [
    {
      keys: ["enter"],
      hint: "enter read",
      help: "read the fields, the notes and the spec",
      needsRow: true,
      async run(row, pane) {
        const own = row?.task && (row as ChosenTask);
        const listed = own ?? row?.foreign;
        const keys = host.agent && own ? [{ ...workWords, run: () => work(own, pane) }] : [];
        if (listed) pane.read(`Task ${listed.task.name}`, await aboutTask(workspace, shown, listed), keys);
      },
    },
    ...(host.agent ? [onTask(workWords, work)] : []),
    {
      keys: ["f"],
      hint: "f hide finished",
      help: "hide or show finished tasks",
      run() {
        choices.hidesFinished = !choices.hidesFinished;
        choices.changed = "";
      },
    },
    {
      keys: ["o"],
      hint: "o other file",
      help: "go to another task file, or to all",
      run: async (_row, pane) =>
        pane.menu("Task files", await fileChoices(workspace, (path) => switchTo(pane, path))),
    },
    {
      keys: ["p"],
      help: "read what looks wrong in the files",
      run: (_row, pane) => pane.read(`Problems in ${shown.title}`, bullets(problemsIn(shown)) || "None."),
    },
  ];

  await showPane<TaskPaneRow>(host, {
    get path() {
      return shown.files[0]?.path ?? workspace.cwd;
    },
    get inColumns() {
      return IN_COLUMNS[view];
    },
    get bindings() {
      const next = {
        keys: ["v"],
        hint: `v ${NEXT_VIEW[view]}`,
        help: "go round the tree, the kanban and the team's status",
        run() {
          view = NEXT_VIEW[view];
        },
      };
      return [next, ...edits[view], ...(view === "tree" ? inTree : []), ...viewing];
    },
    polls: true,
    search: "slash",
    empty: "No tasks to show. Press a to add one.",
    load,
    first: firstUnfinished,
    successor({ file, task }) {
      const now = shown.files.find(({ path }) => path === file?.path);
      const reworded = file && task && now && rewordedAs(task, file.document, now.document);
      return reworded && rowKey(now.path, reworded.id);
    },
    rows(search) {
      if (search.trim() !== choices.query) choices.kept.clear();
      choices.query = search.trim();
      if (view === "status" && report) return statusRows(shown, report, choices);
      return (IN_COLUMNS[view] ? kanbanRows : treeRows)(shown, choices);
    },
    title() {
      const { finished, total } = tally(shown).progress;
      const problems = shown.files.reduce(
        (sum, { document }) => sum + document.messages.length,
        shown.unreadable.length,
      );
      return [
        { text: shown.title, color: "accent", bold: true },
        {
          text: `  ${finished} of ${total} finished${choices.hidesFinished ? " (hidden)" : ""}${selection ? ", filtered" : ""}`,
          color: "muted",
        },
        { text: problems > 0 ? `  ${count(problems, "problem")} (p)` : "", color: "warning" },
        ...shown.claimOf.ages(shown.now).map((age) => ({ text: `  ${age}`, color: "muted" }) as const),
      ];
    },
    text() {
      const listing = listingOf(shown, {});
      const rows = [...listingRows(listing, listing.found)].map(rowText);
      return [`${shown.title}: ${tally(shown).counts}.`, ...rows, ...problemLines(shown)].join("\n");
    },
  });
}
