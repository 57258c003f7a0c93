// A recorded change in words: what it did, and who made it.

import { basename } from "node:path";
import { holdsByClaimAlone } from "../claims/records.ts";
import { summarizeChange } from "../merge/summary.ts";
import { changedRanges } from "../text/match.ts";
import { clip, printable, quote } from "../text/plain.ts";
import { openDocument } from "../workspace/documents.ts";
import { formatOfPath } from "../workspace/locate.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { summarizeTodo } from "./board/summary.ts";
import { summarizeTodoTxt } from "./todotxt/summary.ts";

/** For a change that is to no task, such as one to prose. */
function summarizeLines(before: string, after: string): string {
  const [old, now] = [before, after].map((text) =>
    text.split(/\r\n?|\n/).filter((line) => line.trim() !== ""),
  ) as [string[], string[]];
  const [first, ...others] = changedRanges(old, now);
  if (!first) return "changed the spacing";
  // A section that moves may get other levels.
  const unordered = (lines: readonly string[]): string =>
    lines
      .map((line) => line.replace(/^#+/, "#"))
      .sort()
      .join("\n");
  if (others.length > 0 && unordered(old) === unordered(now)) return "moved some lines";
  const [gone, come] = [old.slice(first.oldStart, first.oldEnd), now.slice(first.newStart, first.newEnd)].map(
    // A line such as `---` says little.
    (lines) => lines[0] && quote((lines.find((line) => /[^\s+=`~|:-]/.test(line)) ?? lines[0]).trim()),
  );
  const words = gone && come ? `changed ${gone} to ${come}` : come ? `added ${come}` : `deleted ${gone}`;
  const isAll =
    others.length === 0 && first.oldEnd - first.oldStart <= 1 && first.newEnd - first.newStart <= 1;
  return isAll ? words : `${words}, and more`;
}

function summarizeTasks(workspace: Workspace, path: string, before: string, after: string): string {
  const format = formatOfPath(workspace, path);
  if (format === "todotxt") return summarizeTodoTxt(before, after);
  if (format === "board") return summarizeTodo(basename(path, ".md"), before, after);
  const document = openDocument(workspace, path, after);
  const earlier = document.withSource(before);
  return earlier.tasks.length + document.tasks.length > 0 ? summarizeChange(earlier, document) : "";
}

/** What a change of no byte did, in a plan where only a claim holds a task. */
export function claimChange(workspace: Workspace, path: string, text: string): string | undefined {
  return holdsByClaimAlone(openDocument(workspace, path, text)) ? "took a task or gave it back" : undefined;
}

/** Such as `completed "Sweep"`. */
export function whatChanged(workspace: Workspace, path: string, before: string, after: string): string {
  if (before === after)
    return (
      claimChange(workspace, path, after) ?? "took over a task, or set aside another branch's work on it"
    );
  return summarizeTasks(workspace, path, before, after) || summarizeLines(before, after);
}

/** The journal has only a name or a session's id. Many ids start with the time, so it is the end that is shown. */
export function whoChanged(session: string | undefined): string {
  if (session === undefined) return "a person";
  return /[0-9a-f-]{25}/i.test(session)
    ? `session ${printable(session.slice(-8))}`
    : clip(printable(session), 40);
}

export function localTime(time: Date): string {
  return time.toLocaleString("sv").slice(0, -3);
}
