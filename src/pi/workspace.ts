// A session's one workspace. It is made with the first front, so that a Pi that has no task file starts without it.

import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import { keepRenewing } from "../claims/presence.ts";
import { syncSoon } from "../claims/remote/renewal.ts";
import { noteOuterSessions } from "../workspace/announce.ts";
import { callerFrom } from "../workspace/caller.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import type { FrontSession, Session } from "./session.ts";

export function withWorkspace(session: Session): FrontSession {
  const { cwd, env, firstId } = session;
  const own = { agent: "Pi", id: firstId };
  const caller = { ...callerFrom(env, {}, [own]), staysRunning: true };
  // Our changes take turns with those of Pi's own edit and write tools.
  const workspace = createWorkspace({ cwd, env, caller, queue: withFileMutationQueue });
  noteOuterSessions(workspace, own);
  const stop = keepRenewing(workspace, syncSoon);
  // After a reload or a fork the same caller goes on, so its claims must not expire in between.
  const end = (): void => stop(!["reload", "fork"].includes(session.ended.reason));
  if (session.ended.aborted) end();
  else session.ended.addEventListener("abort", end);
  return { ...session, workspace };
}
