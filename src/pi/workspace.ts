// A session's one workspace. It is made with the first front, so that a Pi that has no task file starts without it.
import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import { createWorkspace } from "../workspace/workspace.ts";
import type { FrontSession, Session } from "./session.ts";

export function withWorkspace(session: Session): FrontSession {
  const { cwd, env, id } = session;
  // Our changes take turns with those of Pi's own edit and write tools.
  const workspace = createWorkspace({ cwd, env, caller: { session: id }, queue: withFileMutationQueue });
  return { ...session, workspace };
}
