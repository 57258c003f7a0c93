// The board in one session: collection at its start, the tool, the command, and its claims for the restatement.
import { todoLabel } from "../../board/lines.ts";
import { groupOf } from "../../board/order.ts";
import { count } from "../../text/plain.ts";
import { type Board, boardAt } from "../../workspace/board/board.ts";
import { archiveOf } from "../../workspace/board/folder.ts";
import type { Front } from "../format.ts";
import { lazy } from "../serial.ts";
import type { Session } from "../session.ts";
import { call, type Request } from "./calls.ts";

const NAMED_WHEN_COLLECTED = 3;
/** An agent that nobody is watching, or an RPC client that shows no dialogs, must not wait for ever. */
const ANSWER_MS = 120_000;

async function collect(session: Session, board: Board): Promise<void> {
  const { archived, warnings } = await board.collect();
  const [warning] = warnings;
  if (warning) session.print(warning, "warning");
  if (archived.length === 0) return;
  const names = archived.slice(0, NAMED_WHEN_COLLECTED).map(todoLabel);
  const more = archived.length > names.length ? ` and ${archived.length - names.length} more` : "";
  const what = count(archived.length, "closed todo");
  session.print(`Moved ${what} to ${archiveOf(board.folder)}: ${names.join(", ")}${more}.`);
}

export function createFront(session: Session): Front {
  const { ctx } = session;
  const ask = (question: string): Promise<boolean> =>
    ctx.ui.confirm("Todo locked", question, { signal: session.ended, timeout: ANSWER_MS });
  const board = boardAt(session.workspace, undefined, {
    session: session.id,
    sessionFile: ctx.sessionManager.getSessionFile(),
    confirmStale: ctx.hasUI ? ask : undefined,
  });

  return {
    start: () => collect(session, board),
    call: (_tool, args) => call(board, session.id, args as unknown as Request),
    command: async (search) => (await lazy(() => import("./pane.ts"))).showBoard(session, board, search),

    async restate() {
      const held = (await board.list()).filter((todo) => groupOf(todo) === "assigned");
      const own = held.filter((todo) => todo.assignedTo === session.id);
      if (own.length === 0) return [];
      return [
        `This session has claimed ${count(own.length, "todo")} on the shared board.`,
        ...own.map((todo) => {
          const { progress } = todo;
          return `Claimed: ${todoLabel(todo)}${progress ? `, checklist ${progress.finished}/${progress.total}` : ""}`;
        }),
      ];
    },
  };
}
