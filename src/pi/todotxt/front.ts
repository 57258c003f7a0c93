// todo.txt in one session. It holds no list of its own: every call, pane and restatement reads the file.

import { clip } from "../../text/plain.ts";
import { selectTodoTxt, todoTxtCounts } from "../../todotxt/list.ts";
import { readTodoTxtFile } from "../../workspace/todotxt.ts";
import type { Front } from "../format.ts";
import { lazy } from "../serial.ts";
import type { Session } from "../session.ts";
import { followBranches } from "./branches.ts";
import { NAME, pathOf } from "./format.ts";
import { callTool } from "./tool.ts";

/** More would never fit in the restatement. */
const MOST_RESTATED = 40;
const LONGEST_RESTATED = 120;

export function createFront(session: Session): Front {
  const branches = followBranches(session);
  return {
    call: (_tool, args) => callTool(session, branches, args),
    command: async () => (await lazy(() => import("./pane.ts"))).showTodoTxt(session),
    navigate: branches.navigate,
    async restate() {
      const doc = await readTodoTxtFile(session.workspace, pathOf(session));
      const open = selectTodoTxt(doc, { ready: true }).slice(0, MOST_RESTATED);
      const lines = open.map(({ id, priority, text }) =>
        JSON.stringify({ id, priority, text: clip(text, LONGEST_RESTATED) }),
      );
      const head = `${NAME}: ${todoTxtCounts(doc.tasks)}. Open, most urgent first:`;
      return lines.length > 0 ? [head, ...lines] : [];
    },
  };
}
