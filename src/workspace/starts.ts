// Who set a task in progress, and when, as far as the journal knows.
import { resolve } from "node:path";
import type { ChangeRecord } from "../store/journal/file.ts";
import { type HistoryEntry, historyOf } from "../store/journal/history.ts";
import { loadJournal } from "../store/journal/load.ts";
import { textsAt, versionsAfter } from "../store/journal/versions.ts";
import { followLines } from "../store/lines/follow.ts";
import { type TextVersion, textVersion } from "../store/lines/outline.ts";
import { realPath } from "../store/paths.ts";
import type { Task } from "../tasks/types.ts";
import { invertMatches, type Matches, NO_MATCH } from "../text/match.ts";
import { count } from "../text/plain.ts";
import { MARKDOWN_LINES } from "./line-syntax.ts";
import type { Workspace } from "./workspace.ts";

export interface TaskStart {
  /** `undefined` for a change that named none, such as one from the command line. */
  readonly session: string | undefined;
  readonly time: Date;
}

/** The journal's tag for a start. It names the line too, because a handle changes with the description. */
export function startTag(task: Task): string {
  return `start ${task.position.start.line} ${task.id}`;
}

/** The line of a started task, on its way through the file's later versions. */
interface StartedLine {
  /** The change that started the task. */
  readonly entry: HistoryEntry;
  readonly index: number;
  /** While the line is deleted: by which change, and its rank among the equal lines that this change deleted. */
  readonly deleted?: { readonly by: string; readonly text: string; readonly rank: number };
}

function startsIn(entry: HistoryEntry): (StartedLine & { id: string | undefined })[] {
  return entry.tags.flatMap((tag) => {
    const [kind, line, id] = tag.split(" ");
    return kind === "start" ? [{ entry, index: Number(line) - 1, id }] : [];
  });
}

function boxAt({ lines }: TextVersion, index: number): string | undefined {
  return /\[.*?\]/.exec(lines[index]?.text ?? "")?.[0];
}

/** The lines that read `text` and have no counterpart in `matches`. */
function unmatchedWithText({ lines }: TextVersion, matches: Matches, text: string): number[] {
  return lines.flatMap((line, index) => (line.text === text && matches[index] === NO_MATCH ? index : []));
}

/** Where a line is after one step. The undo of a change that deleted it brings it back. */
function moveOn(
  { entry, index, deleted }: StartedLine,
  old: TextVersion,
  now: TextVersion,
  onward: Matches,
  record: ChangeRecord | undefined,
): StartedLine {
  if (deleted) {
    if (record?.undoes !== deleted.by) return { entry, index, deleted };
    const returned = unmatchedWithText(now, invertMatches(onward, now.lines.length), deleted.text);
    return { entry, index: returned[deleted.rank] ?? NO_MATCH };
  }
  const [next = NO_MATCH, text] = [onward[index], old.lines[index]?.text];
  if (next !== NO_MATCH || !record || text === undefined) return { entry, index: next };
  const rank = unmatchedWithText(old, onward, text).indexOf(index);
  return { entry, index: NO_MATCH, deleted: { by: record.id, text, rank } };
}

/** Follows each started line to today. A start is forgotten when its box is rewritten, unless that was undone. */
function findStart(workspace: Workspace, path: string, text: string, task: Task): TaskStart | undefined {
  const { chain } = loadJournal(workspace, path, text);
  const standing = historyOf(chain, workspace.now()).filter((entry) => !entry.undone);
  const starts = standing.flatMap(startsIn);
  // If no tag names the task, its handle may have changed, and any start could be the one.
  const first = starts.findLast(({ id }) => id === task.id) ?? starts[0];
  if (!first) return undefined;

  const stands = new Set(standing.map((entry) => entry.id));
  const from = chain.findIndex((record) => record.id === first.entry.id);
  const { after } = textsAt(chain, from);
  let old = textVersion(after);
  let followed: StartedLine[] = starts.filter(({ entry }) => entry === first.entry);
  const steps = versionsAfter(chain, from, after, text);
  for (const { step, version, onward, isReplaced } of followLines(MARKDOWN_LINES, old, steps)) {
    const { record } = step;
    const lasts = !record || stands.has(record.id);
    followed = followed.flatMap((start) => {
      const moved = moveOn(start, old, version, onward, record);
      // In a file that was replaced by hand, only a written id shows that a line is the same task.
      if (isReplaced && !version.lines[moved.index]?.text.includes(task.id)) return [];
      return lasts && boxAt(old, start.index) !== boxAt(version, moved.index) ? [] : moved;
    });
    followed.push(...starts.filter(({ entry }) => entry.id === record?.id));
    old = version;
  }
  const found = followed.findLast(({ index }) => index === task.position.start.line - 1);
  return found && { session: found.entry.session, time: found.entry.time };
}

/**
 * The change that set `task` in progress, where `text` is what the file holds. `undefined` if the task is not in
 * progress, was set so by hand, or the journal does not say.
 */
export function whoStarted(
  workspace: Workspace,
  path: string,
  text: string,
  task: Task,
): TaskStart | undefined {
  try {
    if (task.status !== "in-progress") return undefined;
    return findStart(workspace, realPath(resolve(workspace.cwd, path)), text, task);
  } catch {
    // This only adds to a message, so an unreadable journal must not stop the work.
    return undefined;
  }
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function startedByWhom({ caller }: Workspace, { session }: TaskStart): string {
  if (session === undefined) return "started outside any session";
  return `started by ${session === caller.session ? "this" : "another"} session`;
}

/** "started by another session 5 minutes ago", as the caller sees it. */
export function describeStart(workspace: Workspace, start: TaskStart): string {
  const elapsed = workspace.now().getTime() - start.time.getTime();
  const unit = UNITS.find(([, length]) => elapsed >= length);
  const when = unit ? `${count(Math.floor(elapsed / unit[1]), unit[0])} ago` : "just now";
  return `${startedByWhom(workspace, start)} ${when}`;
}
