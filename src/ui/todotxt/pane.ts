// The sorted list of a todo.txt in a pane. Its edits belong to no session, so that no agent takes them back.
import { fileName } from "../../commands/file-name.ts";
import { todoTxtCounts, todoTxtLine, todoTxtList } from "../../commands/todotxt/lines.ts";
import { TaskError } from "../../text/error.ts";
import { count, printable, quote } from "../../text/plain.ts";
import { selectTodoTxt } from "../../todotxt/select.ts";
import type { TodoTxtChange, TodoTxtDocument, TodoTxtTask } from "../../todotxt/types.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "../../workspace/todotxt.ts";
import type { PaneHost } from "../host.ts";
import { showPane } from "../pane/show.ts";
import type { Binding, Pane, PaneRow } from "../pane/types.ts";
import { undoBindings } from "../undo-keys.ts";
import { drawTodoTxtTask } from "./draw.ts";

interface TodoTxtPaneRow extends PaneRow {
  readonly task: TodoTxtTask;
}

const named = (tasks: readonly TodoTxtTask[]): string =>
  tasks.length === 1 ? quote(tasks[0]?.text ?? "") : count(tasks.length, "selected task");

/** Those of `tasks` whose lines are still as they were shown. */
function unchanged(doc: TodoTxtDocument, tasks: readonly TodoTxtTask[]): TodoTxtTask[] {
  const shown = new Map(tasks.map(({ id, raw }) => [id, raw]));
  return doc.tasks.filter(({ id, raw }) => shown.get(id) === raw);
}

function implementPrompt(name: string, tasks: readonly TodoTxtTask[]): string {
  const [which, each] = tasks.length === 1 ? ["this task", "it"] : ["these tasks", "each"];
  return [
    `Implement ${which} from ${name}, and mark ${each} complete with the ${name} tool when it is done. A line starts with the task's id.`,
    "",
    ...tasks.map((task) => `- ${todoTxtLine(task)}`),
  ].join("\n");
}

export async function showTodoTxtPane(host: PaneHost, path: string): Promise<void> {
  const name = fileName(host.workspace, path);
  const selected = new Set<string>();
  let doc: TodoTxtDocument;
  let request: string | undefined;

  async function write(pane: Pane, edit: (now: TodoTxtDocument) => TodoTxtChange): Promise<TodoTxtChange> {
    const change = await updateTodoTxtFile({ ...host.workspace, caller: {} }, path, edit);
    if (change.task && change.removed.length === 0) pane.select(change.task.id);
    if (change.warnings.length > 0) pane.say(change.warnings.join(" "), "warning");
    return change;
  }

  /** Only what the person saw when asked goes. */
  async function remove(pane: Pane, tasks: readonly TodoTxtTask[]): Promise<void> {
    const { removed, warnings } = await write(pane, (now) =>
      now.apply(unchanged(now, tasks).map(({ id }) => ({ type: "remove", id }))),
    );
    const spared = tasks.length - removed.length;
    const told = [`Deleted ${count(removed.length, "task")}.`, ...warnings];
    if (spared > 0) told.push(`${spared} had changed in the meantime.`);
    pane.say(told.join(" "), told.length > 1 ? "warning" : "muted");
  }

  function edit(pane: Pane, task: TodoTxtTask): void {
    let shown = task;
    const save = (raw: string) => (now: TodoTxtDocument) => {
      const found = now.require(task.id);
      if (found.raw === shown.raw) return now.edit(task.id, { raw });
      shown = found;
      const reason = `The line has changed to ${quote(found.raw)}. Press enter again to replace it.`;
      throw new TaskError("stale-change", reason);
    };
    pane.ask("Edit the line", task.raw, (raw) =>
      // The prompt shows a tab as a space, which alone is no reason to rewrite the line.
      raw === printable(task.raw) ? undefined : write(pane, save(raw)),
    );
  }

  const onTask = (key: string, hint: string, run: (task: TodoTxtTask, pane: Pane) => unknown) =>
    ({
      keys: [key],
      hint: `${key} ${hint}`,
      needsRow: true,
      run: (row, pane) => row && run(row.task, pane),
    }) as Binding<TodoTxtPaneRow>;

  /** The selected tasks, else the one under the cursor. */
  const onChosen = (key: string, hint: string, run: (tasks: TodoTxtTask[], pane: Pane) => unknown) =>
    onTask(key, hint, (task, pane) =>
      run(selected.size > 0 ? doc.sorted.filter(({ id }) => selected.has(id)) : [task], pane),
    );

  const implement = onChosen("enter", "implement", (tasks, pane) =>
    pane.confirm(`Implement ${named(tasks)}?`, () => {
      request = implementPrompt(name, tasks);
      pane.close();
    }),
  );

  const bindings: Binding<TodoTxtPaneRow>[] = [
    onTask("space", "select", ({ id }) => selected.delete(id) || selected.add(id)),
    ...(host.agent ? [implement] : []),
    {
      keys: ["a"],
      hint: "a add",
      run: (_row, pane) => pane.ask("New todo.txt line", "", (raw) => write(pane, (now) => now.add({ raw }))),
    },
    onTask("e", "edit", (task, pane) => edit(pane, task)),
    onTask("x", "done", ({ id, done }, pane) => write(pane, (now) => now.edit(id, { done: !done }))),
    onChosen("ctrl+d", "delete", (tasks, pane) =>
      pane.confirm(`Delete ${named(tasks)}?`, () => remove(pane, tasks)),
    ),
    {
      keys: ["c"],
      hint: "c clear done",
      run(_row, pane) {
        const done = selectTodoTxt(doc, { done: true });
        if (done.length === 0) pane.say("No task is completed.");
        else pane.confirm(`Delete ${count(done.length, "completed task")}?`, () => remove(pane, done));
      },
    },
    ...undoBindings<TodoTxtPaneRow>(host.workspace, () => [path]),
  ];

  await showPane<TodoTxtPaneRow>(host, {
    path,
    overlay: true,
    search: "slash",
    empty: "No tasks. Press a to add one.",
    bindings,
    async load() {
      doc = await readTodoTxtFile(host.workspace, path);
      const ids = new Set(doc.tasks.map(({ id }) => id));
      for (const id of selected) if (!ids.has(id)) selected.delete(id);
    },
    rows: (query) =>
      selectTodoTxt(doc, { query }).map((task) => ({
        key: task.id,
        task,
        // Only the rows in sight are drawn.
        get line() {
          return [
            { text: selected.has(task.id) ? "✓ " : "  ", color: "success" } as const,
            ...drawTodoTxtTask(task),
          ];
        },
      })),
    title: () => [
      { text: name, color: "accent", bold: true },
      { text: `  ${todoTxtCounts(doc.tasks)}`, color: "muted" },
      { text: selected.size > 0 ? `  ${selected.size} selected` : "", color: "success" },
    ],
    text: () => todoTxtList(name, doc.sorted),
  });
  if (request) host.agent?.sendPrompt(request);
}
