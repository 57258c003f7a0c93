// The board's part of the restatement: what this session has claimed.
import { groupOf } from "../../board/order.ts";
import { count } from "../../text/plain.ts";
import { boardAt } from "../../workspace/board/board.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { todoLabel } from "./lines.ts";

export async function restateBoard(workspace: Workspace, folder: string): Promise<string[]> {
  const todos = await boardAt(workspace, folder).list();
  const own = todos.filter(
    (todo) => groupOf(todo) === "assigned" && todo.assignedTo === workspace.caller.session,
  );
  if (own.length === 0) return [];
  return [
    `This session has claimed ${count(own.length, "todo")} on the shared board.`,
    ...own.map((todo) => {
      const { progress } = todo;
      return `Claimed: ${todoLabel(todo)}${progress ? `, checklist ${progress.finished}/${progress.total}` : ""}`;
    }),
  ];
}
