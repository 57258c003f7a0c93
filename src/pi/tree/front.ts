// TODO.md in one session: it opens the file, and passes calls, the command and the restatement to their parts.
import { existsSync } from "node:fs";
import { countsText } from "../../tasks/list-rows.ts";
import { standing } from "../../tasks/standing.ts";
import { count } from "../../text/plain.ts";
import { startOf } from "../../workspace/starts.ts";
import { readTasks } from "../../workspace/tasks.ts";
import type { Front } from "../format.ts";
import { lazy } from "../serial.ts";
import type { Session } from "../session.ts";
import { CALLS } from "./calls.ts";
import { currentFile } from "./file.ts";
import { followProgress } from "./progress.ts";

export function createFront(session: Session): Front {
  const refresh = followProgress(session);

  /** By the word after `/tasks`. Each but the first is listed in the format's `command.subcommands`. */
  const commands: Readonly<Record<string, () => Promise<void>>> = {
    "": async () => (await lazy(() => import("./pane.ts"))).showTree(session),
    async "git-setup"() {
      const { describeSetup, gitSetup } = await lazy(() => import("../../workspace/git/setup.ts"));
      const { path } = await currentFile(session);
      session.print(describeSetup(await gitSetup(session.workspace, { file: path })).join("\n"));
    },
  };

  return {
    async start() {
      await refresh();
      const { path, name } = await currentFile(session);
      if (!existsSync(path)) return;
      const { tasks, messages } = await readTasks(session.workspace, path);
      const problems = messages.length > 0 ? ` /tasks shows ${count(messages.length, "problem")} in it.` : "";
      session.notify(`Opened ${name}: ${countsText(tasks)}.${problems}`);
    },

    async call(tool, args) {
      try {
        return await (CALLS[tool] as (typeof CALLS)[string])(session, await currentFile(session), args);
      } finally {
        await refresh();
      }
    },

    command: async (word) => commands[word]?.(),

    async restate() {
      const { path, name } = await currentFile(session);
      const doc = await readTasks(session.workspace, path);
      return standing(doc, name, (task) => {
        const start = startOf(session.workspace, path, doc.source, task);
        if (!start) return undefined;
        return {
          time: start.time,
          own: start.session === undefined ? undefined : start.session === session.id,
        };
      });
    },

    navigate: refresh,
  };
}
