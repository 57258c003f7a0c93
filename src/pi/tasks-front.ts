// TODO.md in one session: which file is open, and the footer and widget that follow it.
import { existsSync } from "node:fs";
import { type Answer, lineText } from "../commands/answer.ts";
import { COMMANDS } from "../commands/catalog.ts";
import type { Arguments, CommandDefinition } from "../commands/definition.ts";
import { fileName } from "../commands/file-name.ts";
import { queueImport } from "../commands/queue.ts";
import { runCommand } from "../commands/run.ts";
import { restateTasks } from "../commands/tasks/restate.ts";
import { countsText } from "../commands/tasks/rows.ts";
import { TaskError } from "../text/error.ts";
import { count } from "../text/plain.ts";
import { locateTaskFile } from "../workspace/project.ts";
import { readTasks } from "../workspace/tasks.ts";
import type { Front } from "./format.ts";
import { CLOSE_COMMAND, chosenFile, OPEN_COMMAND, TASKS_FORMAT } from "./formats.ts";
import { paneHost } from "./pane-host.ts";
import { followProgress } from "./progress.ts";
import type { FrontSession } from "./session.ts";

export default function tasksFront(session: FrontSession): Front {
  const { workspace } = session;
  const currentPath = (): string => TASKS_FORMAT.path(session);
  const refresh = followProgress(session, currentPath);

  const run = (command: CommandDefinition, args: Arguments): Promise<Answer> =>
    runCommand(workspace, command, args, { reader: "model", file: { format: "tasks", path: currentPath() } });

  function choose(path: string | undefined): void {
    if (path !== chosenFile(session)) session.remember("file", { path });
  }

  /** A refusal also says which file the next call will use. */
  async function open(args: Arguments): Promise<Answer> {
    let next = `The task tools still use ${fileName(workspace, currentPath())}.`;
    try {
      // Chosen even if it cannot be read, so that the calls that follow do not land in another file.
      choose(locateTaskFile(workspace, String(args.path)));
      next = "It stays the open file until task_open or task_close.";
      return await run(OPEN_COMMAND, args);
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      throw new TaskError(error.code, `${error.message} ${next}`, { cause: error });
    }
  }

  return {
    async start() {
      await refresh();
      const path = currentPath();
      if (!existsSync(path)) return;
      const { tasks, messages } = await readTasks(workspace, path);
      const problems = messages.length > 0 ? ` /tasks shows ${count(messages.length, "problem")} in it.` : "";
      session.notify(`Opened ${fileName(workspace, path)}: ${countsText(tasks)}.${problems}`);
    },

    call(command, args) {
      if (command === CLOSE_COMMAND) choose(undefined);
      return (command === OPEN_COMMAND ? open(args) : run(command, args)).finally(refresh);
    },

    async command(word) {
      if (word === "git-setup")
        return session.print((await run(COMMANDS[word], {})).lines.map(lineText).join("\n"));
      const { showTaskPane } = await queueImport(() => import("../ui/tasks/pane.ts"));
      await showTaskPane(paneHost(session), currentPath());
    },

    restate: () => restateTasks(workspace, currentPath()),
    navigate: refresh,
  };
}
