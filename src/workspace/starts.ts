// Who set a task in progress, and when, as far as the journal knows.

import { resolve } from "node:path";
import type { ChangeRecord } from "../store/journal/file.ts";
import { type HistoryEntry, historyOf } from "../store/journal/history.ts";
import { loadJournal } from "../store/journal/load.ts";
import { stepsAfter, textsAt } from "../store/journal/versions.ts";
import { invert, type Matches } from "../store/lines/align.ts";
import { follow, type Version, versionOf } from "../store/lines/follow.ts";
import { NONE } from "../store/lines/outline.ts";
import { realPath } from "../store/paths.ts";
import { startedByWhom } from "../tasks/standing.ts";
import type { Task } from "../tasks/types.ts";
import { count } from "../text/plain.ts";
import type { Workspace } from "./workspace.ts";

export interface Start {
  /** `undefined` for a change that named none, such as one from the command line. */
  readonly session: string | undefined;
  readonly time: Date;
}

/** The journal tag of a start. The line is there because a handle changes with the description. */
export function startTag(task: Task): string {
  return `start ${task.position.start.line} ${task.id}`;
}

function box(line: { text: string } | undefined): string | undefined {
  return line && /\[.*?\]/.exec(line.text)?.[0];
}

/** A started line on its way through the versions. */
interface Followed {
  readonly entry: HistoryEntry;
  readonly index: number;
  /** While the line is deleted: by which change, and which of the equal lines that went with it this one is. */
  readonly gone?: { readonly by: string; readonly text: string; readonly rank: number };
}

/** The lines that read `text` and have no counterpart in `matches`. */
function unmatched({ lines }: Version, matches: Matches, text: string): number[] {
  return lines.flatMap((line, index) => (line.text === text && matches[index] === NONE ? index : []));
}

/** Where a line is after one step. An undo brings back the line that its change had deleted. */
function onwards(
  start: Followed,
  old: Version,
  now: Version,
  onward: Matches,
  record?: ChangeRecord,
): Followed {
  const { entry, gone } = start;
  if (gone) {
    if (record?.undoes !== gone.by) return start;
    return { entry, index: unmatched(now, invert(onward, now.lines.length), gone.text)[gone.rank] ?? NONE };
  }
  const [index = NONE, text] = [onward[start.index], old.lines[start.index]?.text];
  if (index !== NONE || !record || text === undefined) return { entry, index };
  return {
    entry,
    index,
    gone: { by: record.id, text, rank: unmatched(old, onward, text).indexOf(start.index) },
  };
}

/** Follows each started line to today, and forgets it when any change that still stands rewrites its box. */
function findStart(workspace: Workspace, path: string, text: string, task: Task): Start | undefined {
  const { chain } = loadJournal(workspace, path, text);
  const standing = historyOf(chain, workspace.now()).filter((entry) => !entry.undone);
  const starts = standing.flatMap((entry) =>
    entry.tags.flatMap((tag) => {
      const [kind, line, id] = tag.split(" ");
      return kind === "start" ? [{ entry, index: Number(line) - 1, id }] : [];
    }),
  );
  const named = starts.findLast(({ id }) => id === task.id);
  const [first] = named ? [named] : starts;
  if (!first) return undefined;

  const stands = new Set(standing.map((entry) => entry.id));
  const from = chain.findIndex((record) => record.id === first.entry.id);
  const { after } = textsAt(chain, from);
  let version = versionOf(after);
  let live: Followed[] = starts.filter(({ entry }) => entry === first.entry);
  for (const next of follow(version, stepsAfter(chain, from, after, text))) {
    const { record } = next.step;
    const counts = !record || stands.has(record.id);
    live = live.flatMap((start) => {
      const moved = onwards(start, version, next.version, next.onward, record);
      return counts && box(version.lines[start.index]) !== box(next.version.lines[moved.index]) ? [] : moved;
    });
    live.push(...starts.filter(({ entry }) => entry.id === record?.id));
    version = next.version;
  }
  const found = live.findLast(({ index }) => index === task.position.start.line - 1);
  return found && { session: found.entry.session, time: found.entry.time };
}

/**
 * The change that set `task` in progress, where `text` is what the file holds. `undefined` if the task is not in
 * progress, was set so by hand, or the journal does not say.
 */
export function startOf(workspace: Workspace, path: string, text: string, task: Task): Start | undefined {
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

/** "started by another session 5 minutes ago", as the caller sees it. */
export function describeStart(workspace: Workspace, start: Start): string {
  const { session } = workspace.caller;
  const elapsed = workspace.now().getTime() - start.time.getTime();
  const unit = UNITS.find(([, length]) => elapsed >= length);
  const when = unit ? `${count(Math.floor(elapsed / unit[1]), unit[0])} ago` : "just now";
  return `${startedByWhom(start.session === undefined ? undefined : start.session === session)} ${when}`;
}
