// `remark-tasks ui`: Pi's panes on a terminal of their own.
import { invalidArgument } from "../commands/arguments.ts";
import { COMMANDS } from "../commands/catalog.ts";
import { runCommand, scopeFor } from "../commands/run.ts";
import { watch } from "../store/watch.ts";
import type { PaneHost } from "../ui/host.ts";
import { showTaskPane } from "../ui/tasks/pane.ts";
import { showTodoTxtPane } from "../ui/todotxt/pane.ts";
import { scopeForLists } from "../workspace/files/reach.ts";
import type { Scope } from "../workspace/files/scope.ts";
import { formatOfGiven } from "../workspace/locate.ts";
import { expandPath } from "../workspace/project.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Terminal } from "./output.ts";
import { showFullScreen } from "./screen.ts";

export const showUi: Terminal["showUi"] = async (workspace: Workspace, { file, filters, kanban }) => {
  // What `list` refuses, such as a missing file, is refused in the same words.
  const listed = await runCommand(workspace, COMMANDS.list, filters, { reader: "person", file });
  const { all, ...others } = filters;
  const isFiltered = Object.values(others).some((value) => value !== undefined);
  const host: PaneHost = {
    workspace,
    isFullScreen: true,
    show: showFullScreen,
    print: console.log,
    watch: async (path, onChange) => watch(path, onChange),
  };
  const [first = "."] = file ?? [];
  const format = formatOfGiven(workspace, first);
  if (format === "board") throw invalidArgument("A board has its pane only in Pi, as /todos. Use list here.");
  if (format === "todotxt" && isFiltered)
    throw invalidArgument("The pane of a todo.txt takes no filters. Press / there to search.");
  if (format === "todotxt") return showTodoTxtPane(host, expandPath(workspace, first));
  const openScope = (): Promise<Scope> => scopeFor(workspace, file, all === true).then(scopeForLists);
  return showTaskPane(host, {
    openScope,
    startsAsKanban: kanban,
    selection: isFiltered ? listed.selection : undefined,
  });
};
