// `log`: who changed what, and when, as far as the journals of the project's markdown files go back.
import { isFolder } from "../store/folders.ts";
import type { ChangeRecord } from "../store/journal/file.ts";
import { loadJournal } from "../store/journal/load.ts";
import { firstKept } from "../store/journal/retention.ts";
import { textsAt } from "../store/journal/versions.ts";
import { realPath } from "../store/paths.ts";
import { readIfAble } from "../store/read.ts";
import { filesOfChange } from "../store/together/journals.ts";
import { changedIn } from "../store/undo.ts";
import { groupBy } from "../text/group.ts";
import { printable } from "../text/plain.ts";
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
  if (record.movedTo) return `moved it to ${fileName(workspace, record.movedTo)}`;
  const opening = record.undoes ? "took back: " : record.redoes ? "put back: " : "";
  if (record.summary) return opening + printable(record.summary);
  const { before, after } = textsAt(chain, index);
  return (
    opening +
    (record.undoes
      ? whatChanged(workspace, path, after, before)
      : whatChanged(workspace, path, before, after))
  );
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
  const records = paths
    .flatMap((each) => changesOf(workspace, each))
    .sort((a, b) => b.record.time - a.record.time);
  // A change to several files has a record in each of their journals.
  const all = [...groupBy(records, ({ record }) => (record.summary ? record.id : record)).values()];
  const changes = all.slice(0, Number(args.limit ?? SHOWN_CHANGES)).map((parts) => {
    const change = parts.find(({ record }) => record.with) ?? (parts[0] as LoggedChange);
    const { path: own, record } = change;
    const files = record.with ? filesOfChange(workspace, realPath(own), record).sort() : [own];
    const [file = own] = files;
    return {
      time: new Date(record.time),
      session: record.session,
      file,
      files,
      summary: summaryOf(workspace, change),
    };
  });
  const namesFiles = changes.some(({ file }) => file !== path);
  const width = Math.max(...changes.map(({ session }) => whoChanged(session).length));
  const lines = changes.map(({ time, session, file, files, summary }) =>
    [
      localTime(time),
      whoChanged(session).padEnd(width),
      ...(namesFiles
        ? [fileName(workspace, file) + (files.length > 1 ? ` and ${files.length - 1} more` : "")]
        : []),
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
