// todo.txt in one session. Each change by the tool is noted, so that the file can follow the session's branches.
import { existsSync } from "node:fs";
import { queueImport } from "../commands/queue.ts";
import { runCommand } from "../commands/run.ts";
import { restateTodoTxt } from "../commands/todotxt/restate.ts";
import type { TodoTxtAnswer } from "../commands/todotxt/run.ts";
import { followBranches } from "./branches.ts";
import type { FormatWithPath, Front } from "./format.ts";
import { paneHost } from "./pane-host.ts";
import type { FrontSession } from "./session.ts";

export default function todoTxtFront(session: FrontSession, format: FormatWithPath): Front {
  const { workspace } = session;
  const path = format.path(session);
  const branches = followBranches(session, path);
  return {
    async call(command, args) {
      const wasMissing = !existsSync(path);
      const file = { format: "todotxt", path } as const;
      const answer: TodoTxtAnswer = await runCommand(workspace, command, args, { reader: "model", file });
      if (answer.made) branches.record(answer.made, wasMissing && answer.made.source === "");
      return answer;
    },
    async command() {
      const { showTodoTxtPane } = await queueImport(() => import("../ui/todotxt/pane.ts"));
      await showTodoTxtPane(paneHost(session), path);
    },
    restate: () => restateTodoTxt(workspace, path),
    navigate: branches.navigate,
  };
}
