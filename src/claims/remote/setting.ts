// Whether a clone shares its claims through a remote, and which files take part. Nothing here uses the network.

import { join } from "node:path";
import { pathFrom, realPath } from "../../store/paths.ts";
import { readIfAble } from "../../store/read.ts";
import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { printable } from "../../text/plain.ts";
import { filteredAmong, type GitPlace } from "../git/history.ts";
import { type Repository, repositoryAt } from "../git/repository.ts";
import { askGit } from "../git/run.ts";
import type { CallContext } from "../holder.ts";

export const REMOTE_SETTING = "remark-tasks.remote";

export interface Remote {
  /** A remote's name or a URL, for git. */
  readonly target: string;
  /** For messages. A URL has lost its password. */
  readonly name: string;
  readonly repository: Repository;
  readonly git: GitPlace;
}

export function remoteOf(
  { env, cache }: CallContext,
  repository: Repository | undefined,
): Remote | undefined {
  if (!repository) return undefined;
  const settings = readIfAble(join(repository.commonFolder, "config"))?.text ?? "";
  // The setting is read as `git config` writes it, since a run of git would slow every command down.
  const [, configured] = /^\[remark-tasks\][^[]*?^\s*remote\s*=\s*"?([^"\s]+)/im.exec(settings) ?? [];
  const target = env.REMARK_TASKS_REMOTE || configured;
  if (!target) return undefined;
  const name = printable(target.replace(/\/\/[^/]*@/, "//"));
  return { target, name, repository, git: { env, cache, cwd: repository.root } };
}

export const remoteOfFolder = (context: CallContext, folder: string): Remote | undefined =>
  remoteOf(context, repositoryAt(realPath(folder)));

function askWhyLocal(git: GitPlace, name: string): string | undefined {
  const listed = (...flags: string[]): string =>
    String(askGit(git, ["--literal-pathspecs", "ls-files", "--cached", ...flags, "--", name]) ?? "");
  // Any other letter marks a file whose changes git was told to overlook.
  if (!/^[HM] /.test(listed("-v"))) return "git does not track it";
  if (listed("--ignored", "--exclude-standard") !== "") return "git ignores it";
  return filteredAmong(git, String(Date.now()), [name]).size > 0
    ? "git stores it through a filter"
    : undefined;
}

/** A `Remote` lasts for one call at most, so git is asked again in the next. */
const reasonsAt = onceForEach(({ git }: Remote) => memoized((name) => askWhyLocal(git, name)));

/** Why nothing of the file at the real path `copy` may be sent, if that is so. */
export const reasonToKeepLocal = (remote: Remote, copy: string): string | undefined =>
  reasonsAt(remote)(pathFrom(remote.repository.root, copy));
