// `log`: who changed what, and when, as far as the journals of the project's markdown files go back.
import { isFolder } from "../store/folders.ts";
import type { ChangeRecord } from "../store/journal/file.ts";
import { loadJournal } from "../store/journal/load.ts";
import { firstKept } from "../store/journal/retention.ts";
import { textsAt } from "../store/journal/versions.ts";
import { realPath } from "../store/paths.ts";
import { readIfAble } from "../store/read.ts";
import { changedIn } from "../store/undo.ts";
import { pathsWithHistory } from "../workspace/files/changed.ts";
import type { Scope } from "../workspace/files/scope.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Answer, FileCall } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { localTime, whatChanged, whoChanged } from "./history.ts";

const SHOWN_CHANGES = 20;

interface LoggedChange {
  readonly path: string;
  readonly chain: readonly ChangeRecord[];
  readonly index: number;
  readonly record: ChangeRecord;
}

function changesOf(workspace: Workspace, path: string): LoggedChange[] {
  const { chain } = loadJournal(workspace, realPath(path), readIfAble(path)?.text);
  return chain
    .map((record, index) => ({ path, chain, index, record }))
    .slice(firstKept(chain, workspace.now()));
}

function summaryOf(workspace: Workspace, { path, chain, index, record }: LoggedChange): string {
  const { before, after } = textsAt(chain, index);
  if (record.movedTo) return `moved it to ${fileName(workspace, record.movedTo)}`;
  if (record.undoes) return `took back: ${whatChanged(workspace, path, after, before)}`;
  return `${record.redoes ? "put back: " : ""}${whatChanged(workspace, path, before, after)}`;
}

/** A todo.txt or a board has no scope. */
export async function logCommand({
  workspace,
  scope,
  path,
  args,
}: FileCall & { readonly scope?: Scope }): Promise<Answer> {
  const paths = scope
    ? pathsWithHistory(scope, { any: true })
    : isFolder(path)
      ? changedIn(workspace, realPath(path))
      : [path];
  const all = paths
    .flatMap((each) => changesOf(workspace, each))
    .sort((a, b) => b.record.time - a.record.time);
  const changes = all.slice(0, Number(args.limit ?? SHOWN_CHANGES)).map((change) => {
    const { time, session } = change.record;
    return { time: new Date(time), session, file: change.path, summary: summaryOf(workspace, change) };
  });
  const namesFiles = changes.some(({ file }) => file !== path);
  const width = Math.max(...changes.map(({ session }) => whoChanged(session).length));
  const lines = changes.map(({ time, session, file, summary }) =>
    [
      localTime(time),
      whoChanged(session).padEnd(width),
      ...(namesFiles ? [fileName(workspace, file)] : []),
      summary,
    ].join("  "),
  );
  const foot =
    all.length === 0
      ? "No change is recorded. Edits by hand are not."
      : `${changes.length} of ${all.length} shown.`;
  return {
    data: { count: all.length, changes },
    lines: [
      ...lines,
      ...(changes.length < all.length || all.length === 0 ? [{ kind: "aside", text: foot } as const] : []),
    ],
  };
}
