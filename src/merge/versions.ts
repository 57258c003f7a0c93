// Other versions of a document's text, such as another branch's, read as the document is and paired with each other.

import { reparseBlocks } from "../markdown/blocks.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { TaskError } from "../text/error.ts";
import { lineEnding } from "../text/lines.ts";
import { onceForEach } from "../text/once.ts";
import { NEARLY_ALL } from "./doubts.ts";
import { wordsOfTitle } from "./numbering.ts";
import { pairTasks, type TaskPair, type TaskPairs } from "./task-pairs.ts";
import { saysTheSame } from "./words.ts";

/** Several copies often share a base or a text, and a claim looks at all of them twice. */
const versionsBeside = onceForEach((_ours: View) => new Map<string, View>());
const KEPT_VERSIONS = 40;

const pairsFrom = onceForEach((before: View) => onceForEach((after: View) => pairTasks(before, after)));

/** Git may keep LF in its commits and CRLF on the disk. No line would then be found equal to ours. */
function withEndingsOf({ blocks }: View, text: string): string {
  const ending = lineEnding(blocks.source);
  return lineEnding(text) === ending ? text : text.replace(/\r\n?|\n/g, ending);
}

function readBeside(ours: View, text: string): View | undefined {
  try {
    return ours.next(reparseBlocks(ours.blocks, withEndingsOf(ours, text)));
  } catch (error) {
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}

/**
 * `undefined` for a text that is past a limit. Such a version says nothing, and must not stop the work here.
 * It is quickest to read from `nearest`, a version that differs little from it.
 */
export function versionOf(document: TaskDocument, text: string, nearest?: View): View | undefined {
  const ours = viewOf(document);
  if (text === document.source) return ours;
  const known = versionsBeside(ours);
  const kept = known.get(text);
  if (kept) return kept;
  const [oldest] = known.keys();
  if (known.size >= KEPT_VERSIONS) known.delete(oldest as string);
  const version = readBeside(nearest ?? ours, text);
  if (version) known.set(text, version);
  return version;
}

/** As `pairTasks`, worked out once for any two versions. */
export function pairsBetween(before: View, after: View): TaskPairs {
  return pairsFrom(before)(after);
}

/** What the task that has `id` in the version `earlier` is in the version `later`. */
export function laterSelf(
  document: TaskDocument,
  id: string,
  earlier: string,
  later: string = document.source,
  pairOf = (before: View, after: View, old: Entry): TaskPair | undefined => pairsBetween(before, after)(old),
): TaskPair | undefined {
  const [before, after] = [versionOf(document, earlier), versionOf(document, later)];
  const old = before?.entries.byId.get(id);
  return before && after && old && pairOf(before, after, old);
}

const headingOf = ({ item }: Entry): string => wordsOfTitle(item.heading?.title ?? "");

/** The words of what a task stands under: its parent, or else its heading. */
export function wordsAbove(view: View, entry: Entry): string {
  return entry.parent ? wordsOfTitle(view.lineOf(entry.parent).description) : headingOf(entry);
}

/** How many tasks of `other` are in `ours` too: at all, surely, and surely under the same heading. */
function sharedTasks(other: View, ours: View): { kept: number; sure: number; unchanged: number } {
  const pairs = pairsBetween(other, ours);
  const kept = other.entries.all.flatMap((old) => {
    const pair = pairs(old);
    return pair && !pair.isOverwritten ? { ...pair, old } : [];
  });
  const sure = kept.filter(({ isSure }) => isSure);
  const unchanged = sure.filter(({ old, now }) => headingOf(old) === headingOf(now));
  return { kept: kept.length, sure: sure.length, unchanged: unchanged.length };
}

/** Whether nearly all tasks of the shorter version are in the other as they were. Adding or deleting alone keeps that true. */
export function shareMostTasks(one: View, other: View): boolean {
  const fewest = Math.min(one.entries.all.length, other.entries.all.length);
  return sharedTasks(one, other).unchanged > NEARLY_ALL * fewest;
}

/** Whether a document has nearly all tasks of `text` as they are there, whatever else it has. */
export function hasMostOf(document: TaskDocument, text: string): boolean {
  const other = versionOf(document, text);
  return !!other && sharedTasks(other, viewOf(document)).unchanged > NEARLY_ALL * other.entries.all.length;
}

/**
 * Whether `text`, which had another name, is a version of a document's file, or of `ourText`. It may be, if most tasks of the shorter of the
 * two are in the other, and the first heading or one of those is as it was. It is sure to be, if nearly all tasks of each are there as they
 * were, under the same heading. Plans of one tool often have the same steps under other headings.
 */
export function sameFile(
  document: TaskDocument,
  text: string | undefined,
  ourText: string = document.source,
): "sure" | "doubtful" | undefined {
  if (!text || !ourText) return undefined;
  const other = versionOf(document, text);
  const ours = versionOf(document, ourText, other);
  if (!ours || !other) return undefined;
  // After mere ticks, two versions share their entries.
  if (ours.entries === other.entries && ours.entries.all.length > 0) return "sure";
  const { kept, sure, unchanged } = sharedTasks(other, ours);
  const sizes = [ours.entries.all.length, other.entries.all.length];
  if (unchanged > NEARLY_ALL * Math.max(...sizes)) return "sure";
  const [title, otherTitle] = [ours, other].map(({ structure }) => structure.headings[0]?.title);
  const isShown = sure > 0 || (!!title && !!otherTitle && saysTheSame(title, otherTitle));
  return kept > 0.5 * Math.min(...sizes) && isShown ? "doubtful" : undefined;
}

export function labelsIn(document: TaskDocument, text: string): string[] {
  return [...(versionOf(document, text)?.entries.byLabel.keys() ?? [])];
}
