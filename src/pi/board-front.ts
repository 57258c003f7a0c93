// The board in one session: collection at its start, and Pi's dialog for a stale lock.
import { todoLabel } from "../commands/board/lines.ts";
import { restateBoard } from "../commands/board/restate.ts";
import { queueImport } from "../commands/queue.ts";
import { runCommand } from "../commands/run.ts";
import { count } from "../text/plain.ts";
import { boardAt } from "../workspace/board/board.ts";
import { archiveOf } from "../workspace/board/folder.ts";
import type { FormatWithPath, Front } from "./format.ts";
import { paneHost } from "./pane-host.ts";
import type { FrontSession } from "./session.ts";

const NAMED_WHEN_COLLECTED = 3;
/** An agent that nobody is watching, or an RPC client that shows no dialogs, must not wait for ever. */
const ANSWER_MS = 120_000;

export default function boardFront(session: FrontSession, format: FormatWithPath): Front {
  const { ctx } = session;
  const path = format.path(session);
  const ask = (question: string): Promise<boolean> =>
    ctx.ui.confirm("Todo locked", question, { signal: session.ended, timeout: ANSWER_MS });
  const caller = {
    // The other programs that share a board know a session by Pi's own id.
    session: session.id,
    sessionFile: ctx.sessionManager.getSessionFile(),
    confirmStale: ctx.hasUI ? ask : undefined,
  };
  const workspace = { ...session.workspace, caller };

  return {
    async start() {
      const { archived, warnings } = await boardAt(workspace, path).collect();
      if (warnings[0]) session.print(warnings[0], "warning");
      if (archived.length === 0) return;
      const names = archived.slice(0, NAMED_WHEN_COLLECTED).map(todoLabel);
      const more = archived.length > names.length ? ` and ${archived.length - names.length} more` : "";
      const what = count(archived.length, "closed todo");
      session.print(`Moved ${what} to ${archiveOf(path)}: ${names.join(", ")}${more}.`);
    },
    call: (command, args) =>
      runCommand(workspace, command, args, { reader: "model", file: { format: "board", path } }),
    async command(search) {
      const { showBoardPane } = await queueImport(() => import("../ui/board/pane.ts"));
      await showBoardPane({ ...paneHost(session), workspace }, path, search);
    },
    restate: () => restateBoard(workspace, path),
  };
}
