// The board in a pane that follows the folder. What its menu does is in menu.ts.
import { basename } from "node:path";
import { shownId } from "../../board/ids.ts";
import type { Todo } from "../../board/types.ts";
import {
  type BoardRow,
  boardCounts,
  boardRows,
  boardText,
  todoFacts,
  todoLabel,
  todoParts,
} from "../../commands/board/lines.ts";
import { messageOf } from "../../text/error.ts";
import { boardAt } from "../../workspace/board/board.ts";
import type { PaneHost } from "../host.ts";
import { showPane } from "../pane/show.ts";
import type { Binding, Pane, PaneRow } from "../pane/types.ts";
import { drawHeading, drawTodo } from "./draw.ts";
import { askAgentToRefine, askAgentToWork, asPerson, choicesFor } from "./menu.ts";
import { showOverlay } from "./overlay.ts";
import { searchTodos } from "./search.ts";

interface BoardPaneRow extends PaneRow {
  readonly todo?: Todo;
}

function onTodo(key: string, hint: string, run: (todo: Todo, pane: Pane) => void): Binding<BoardPaneRow> {
  return {
    keys: [key],
    hint: `${key} ${hint}`,
    needsRow: true,
    run: (row, pane) => row?.todo && run(row.todo, pane),
  };
}

function markdownOf(todo: Todo | undefined, session: string | undefined): string {
  if (!todo) return "*This todo is no longer on the board.*";
  const body = todo.body.trimEnd() || "*No details yet.*";
  // A file that is no todo is shown as it is, so that its fault can be seen.
  const shown = todo.problem ? body.replace(/^/gm, "    ") : body;
  return `${todoFacts(todo, session).join(" · ")}\n\n---\n\n${shown}`;
}

export async function showBoardPane(host: PaneHost, folder: string, searchFor: string): Promise<void> {
  const board = boardAt(host.workspace, folder);
  const { session } = host.workspace.caller;
  // Many sessions share a board, so undo here takes back only what was done in this session's pane.
  const person = `${session} /todos`;
  let todos: readonly Todo[] = [];

  const itemOf = (row: BoardRow): BoardPaneRow => ({
    ...(typeof row === "string" ? { key: `/${row}`, heading: true } : { key: row.id, todo: row }),
    // Only rows in sight are drawn, so only their checklists are parsed.
    get line() {
      return typeof row === "string" ? drawHeading(row) : drawTodo(row, todoParts(row, session));
    },
  });

  /** Not awaited: the pane goes on loading under the overlay, which so follows the file. */
  function view(todo: Todo, pane: Pane): void {
    const now = (): Todo | undefined => todos.find(({ id }) => id === todo.id);
    const bindings = [
      { keys: ["enter"], hint: "enter work", run: () => askAgentToWork(now() ?? todo, pane) },
    ];
    const page = { title: todoLabel(todo), text: () => markdownOf(now(), session), bindings };
    showOverlay(host, page, pane).catch((error) => host.print(messageOf(error), "error"));
  }

  const openMenu = (todo: Todo, pane: Pane): void =>
    pane.menu(todoLabel(todo), [
      { label: "View", run: () => view(todo, pane) },
      ...choicesFor(todo, board, pane, person, host),
    ]);

  const undo = (pane: Pane): Promise<void> =>
    asPerson(pane, person, async (options) => {
      const id = basename((await board.undo(options)).path, ".md");
      pane.select(id);
      pane.say(`Undid the change to ${shownId(id)}.`);
    });

  await showPane<BoardPaneRow>(host, {
    path: board.folder,
    search: "typing",
    searchFor,
    wraps: true,
    empty: "No todos. Ask the agent to create one.",
    bindings: [
      onTodo("enter", "menu", openMenu),
      onTodo("ctrl+shift+w", "work", askAgentToWork),
      onTodo("ctrl+shift+r", "refine", askAgentToRefine),
      { keys: ["ctrl+z"], hint: "ctrl+z undo", run: (_row, pane) => undo(pane) },
    ],
    async load() {
      todos = await board.list();
    },
    rows: (search) => (search.trim() ? searchTodos(todos, search) : boardRows(todos)).map(itemOf),
    title: () => [
      { text: "Todos", color: "accent", bold: true },
      { text: `  ${boardCounts(todos)}`, color: "muted" },
    ],
    text() {
      const found = searchTodos(todos, searchFor);
      return todos.length > 0 && found.length === 0 ? "Nothing matches." : boardText(found, session);
    },
  });
}
