// One Pi session as the formats see it: data saved in its history, messages to the person, and watchers that end with
// it.

import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { queueImport } from "../commands/queue.ts";
import { messageOf } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Session extends Pick<Workspace, "cwd" | "env"> {
  /** `pi` and `ctx` throw once the session has ended. After a slow step, look at `ended` first. */
  readonly pi: ExtensionAPI;
  readonly ctx: ExtensionContext;
  /** Its `reason` is Pi's reason for the shutdown. */
  readonly ended: AbortSignal;
  readonly id: string;
  /** The id of the session that this one was first forked from, or else its own. Claims and undo go by it. */
  readonly firstId: string;
  /** Saves data in the session's history, where the model does not see it. */
  remember(type: string, data: unknown): void;
  /** What was saved as `type` on the current branch, oldest first. */
  recall<Data>(type: string): Data[];
  /** Tells the person, if there is a UI. */
  notify(text: string, level?: "info" | "warning" | "error"): void;
  /** As `notify`, but with no UI it goes to the console. For the answer to a command. */
  print(text: string, level?: "info" | "warning" | "error"): void;
  /** What the model was told about the work is out of date. It is told again with the next prompt. */
  restateAgain(): void;
  /** Follows files or folders until the session ends, or the function that it gives is called. */
  watch(paths: string | readonly string[], onChange: () => unknown): Promise<() => void>;
}

/** A session once a front has been loaded in it. */
export interface FrontSession extends Session {
  readonly workspace: Workspace;
}

export const entryType = (type: string): string => `remark-tasks:${type}`;

/** The file or folder that `task_open` or the person chose on this branch of the session, until `task_close`. */
export function chosenFile(session: Session): string | undefined {
  return session.recall<{ path?: string }>("file").at(-1)?.path;
}

const FIRST_ID = entryType("first-id");

function savedFirstId({ sessionManager }: ExtensionContext): string | undefined {
  const saved = sessionManager
    .getEntries()
    .find((entry) => entry.type === "custom" && entry.customType === FIRST_ID);
  return saved?.type === "custom" ? String(saved.data) : undefined;
}

/** Call this before a prompt is saved. A fork from that prompt or any later one then has the entry too. */
export function saveFirstId(pi: ExtensionAPI, ctx: ExtensionContext): void {
  if (savedFirstId(ctx) === undefined) pi.appendEntry(FIRST_ID, ctx.sessionManager.getSessionId());
}

/** Pi's own variable names a fork's new session, and the older Pi has none. Only the model's commands are the session's. */
export function handSessionToShell(pi: ExtensionAPI): void {
  let forget = (): void => {};
  pi.on("tool_call", async (_event, ctx) => {
    const session = `pi:${savedFirstId(ctx) ?? ctx.sessionManager.getSessionId()}`;
    const { HANDED_SESSION } = await queueImport(() => import("../workspace/workspace.ts"));
    process.env[HANDED_SESSION] = session;
    forget = () => delete process.env[HANDED_SESSION];
  });
  pi.on("turn_end", () => void forget());
  pi.on("session_shutdown", () => void forget());
}

export function createSession(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  ended: AbortSignal,
  restateAgain: () => void,
): Session {
  const safe = (text: string): string => text.split("\n").map(printable).join("\n");
  const session: Session = {
    pi,
    ctx,
    ended,
    restateAgain,
    id: ctx.sessionManager.getSessionId(),
    firstId: savedFirstId(ctx) ?? ctx.sessionManager.getSessionId(),
    cwd: ctx.cwd,
    env: process.env,
    remember: (type, data) => pi.appendEntry(entryType(type), data),
    recall: <Data>(type: string): Data[] =>
      ctx.sessionManager
        .getBranch()
        .flatMap((entry) =>
          entry.type === "custom" && entry.customType === entryType(type) ? [entry.data as Data] : [],
        ),
    notify(text, level = "info") {
      if (!ended.aborted) ctx.ui.notify(safe(text), level);
    },
    print(text, level) {
      if (ended.aborted || ctx.hasUI) session.notify(text, level);
      else console.log(safe(text));
    },
    async watch(paths, onChange) {
      const { watch } = await queueImport(() => import("../store/watch.ts"));
      if (ended.aborted) return () => {};
      // A rejection that nobody handles would stop Pi.
      const unwatch = watch(paths, () => {
        Promise.resolve()
          .then(onChange)
          .catch((error) => session.notify(messageOf(error), "warning"));
      });
      const stop = (): void => {
        ended.removeEventListener("abort", stop);
        unwatch();
      };
      ended.addEventListener("abort", stop);
      return stop;
    },
  };
  return session;
}
