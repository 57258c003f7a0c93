// The markdown task files in one session: which of them are open, and the footer and widget that follow those.
import { existsSync } from "node:fs";
import { type Answer, lineText } from "../commands/answer.ts";
import { CLOSE_COMMAND, OPEN_COMMAND, withoutAt } from "../commands/catalog.ts";
import type { Arguments, CommandDefinition } from "../commands/definition.ts";
import { fileName } from "../commands/file-name.ts";
import { GIT_COMMANDS } from "../commands/git/catalog.ts";
import { queueImport } from "../commands/queue.ts";
import { runCommand, scopeFor } from "../commands/run.ts";
import { restateTasks } from "../commands/tasks/restate.ts";
import { countsText } from "../commands/tasks/rows.ts";
import { shownFiles, tasksIn } from "../commands/tasks/shown-files.ts";
import { TaskError } from "../text/error.ts";
import { count } from "../text/plain.ts";
import { pathToOpen, pathToShow } from "../workspace/files/opening.ts";
import { scopeForLists } from "../workspace/files/reach.ts";
import type { Scope } from "../workspace/files/scope.ts";
import type { Located } from "../workspace/locate.ts";
import { hasOwnTaskFile, locateTaskFile } from "../workspace/task-file.ts";
import type { Front } from "./format.ts";
import { paneHost } from "./pane-host.ts";
import { followProgress } from "./progress.ts";
import { chosenFile, type FrontSession } from "./session.ts";

const located = (path: string | undefined): Located | undefined =>
  path === undefined ? undefined : { format: "tasks", path };

/** A folder that is too large to search, such as a home folder, is no reason to warn at every start. */
const hasFiles = (scope: Scope): boolean =>
  scope.isChosen || scope.only !== undefined || scope.projectPaths().length > 0;

export default function tasksFront(session: FrontSession): Front {
  const { workspace } = session;
  const currentScope = (): Promise<Scope> => scopeFor(workspace, located(chosenFile(session)));
  const refresh = followProgress(session, currentScope);

  const run = (command: CommandDefinition, args: Arguments): Promise<Answer> =>
    runCommand(workspace, command, args, { reader: "model", file: located(chosenFile(session)) });

  function choose(path: string | undefined): void {
    if (path !== chosenFile(session)) session.remember("file", { path });
  }

  function currentName(): string {
    const path = chosenFile(session) ?? (hasOwnTaskFile(workspace) ? locateTaskFile(workspace) : undefined);
    return path === undefined ? "the project's task files" : fileName(workspace, path);
  }

  /** A refusal also says which file the next call will use. */
  async function open(args: Arguments): Promise<Answer> {
    let next = `The task tools still use ${currentName()}.`;
    try {
      // Chosen even if it cannot be read, so that the calls that follow do not land in another file.
      choose(pathToOpen(await scopeFor(workspace, undefined), String(args.path)));
      next = "It stays the open file until task_open or task_close.";
      return await run(OPEN_COMMAND, args);
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      throw new TaskError(error.code, `${error.message} ${next}`, { cause: error });
    }
  }

  /** The person has gone to another file, and the model's tools follow. Gives what to tell the person. */
  async function follow(path: string | undefined): Promise<string> {
    // In the middle of its work, the model's next `T001` would silently be another plan's.
    if (!session.ctx.isIdle()) return `The agent is at work, so its tools stay on ${currentName()}.`;
    choose(path === locateTaskFile(workspace) ? undefined : path);
    session.restateAgain();
    await refresh();
    return `The agent's tools now use ${currentName()}.`;
  }

  return {
    async start() {
      await refresh();
      const scope = await currentScope();
      const shown = hasFiles(scope) ? shownFiles(workspace, scope) : undefined;
      if (!shown?.files.some(({ path }) => existsSync(path))) return;
      const [only] = shown.files.length === 1 ? shown.files : [];
      const { length } = only?.document.messages ?? [];
      const problems = length > 0 ? ` /tasks shows ${count(length, "problem")} in it.` : "";
      session.notify(`Opened ${shown.title}: ${countsText(tasksIn(shown))}.${problems}`);
      for (const { error } of shown.unreadable.slice(0, 1)) session.notify(error.message, "warning");
    },

    call(command, args) {
      if (command === CLOSE_COMMAND) choose(undefined);
      return (command === OPEN_COMMAND ? open(args) : run(command, args)).finally(refresh);
    },

    async command(text) {
      if (text === "git-setup")
        return session.print((await run(GIT_COMMANDS[text], {})).lines.map(lineText).join("\n"));
      const { showTaskPane } = await queueImport(() => import("../ui/tasks/pane.ts"));
      const path = text
        ? pathToShow(await scopeFor(workspace, undefined), withoutAt(text))
        : chosenFile(session);
      if (text) session.notify(await follow(path));
      await showTaskPane(paneHost(session), {
        openScope: () => scopeFor(workspace, located(path)).then(scopeForLists),
        onSwitch: follow,
      });
    },

    async restate() {
      const scope = await currentScope();
      return hasFiles(scope) ? restateTasks(workspace, scope) : [];
    },
    navigate: refresh,
    refresh,
  };
}
