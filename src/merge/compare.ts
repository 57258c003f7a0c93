// Says what another copy of a file has done to our tasks since a common base. It pairs tasks as the merge does.

import { reparseBlocks } from "../markdown/blocks.ts";
import type { StatusElsewhere } from "../tasks/claim.ts";
import { viewOf } from "../tasks/document.ts";
import type { Entry } from "../tasks/entries.ts";
import type { TaskLine } from "../tasks/line.ts";
import { isFinished } from "../tasks/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { View } from "../tasks/view.ts";
import { groupBy } from "../text/group.ts";
import { lineEnding } from "../text/lines.ts";
import { onceForEach } from "../text/once.ts";
import { takeSideOfConflicts } from "./markers.ts";
import { movingDatesOf } from "./pairing.ts";
import { pairTasks, type TaskPairs } from "./task-pairs.ts";

/** One of our tasks, which in the other copy is in progress or has left the status that the base gave it. */
export interface TaskElsewhere {
  readonly id: string;
  /** What it goes by there. */
  readonly theirId: string | undefined;
  readonly status: Exclude<StatusElsewhere, "open">;
  /** The base had another status. */
  readonly isNew: boolean;
  /** Its first line there from the box on, and its description. For a removed task, those of the base. */
  readonly text: string;
  readonly description: string;
}

interface ComparedVersion {
  readonly view: View;
  /** With our tasks. They are found when this version first serves as a base. */
  pairs?: TaskPairs;
  /** What `compareCopies` gave for this version, by its base. */
  readonly results: WeakMap<ComparedVersion, TaskElsewhere[]>;
}

/** Several copies often share a base or a text, and a claim looks at all of them twice. */
const versionsBeside = onceForEach((_ours: View) => new Map<string, ComparedVersion>());
const KEPT_VERSIONS = 40;

/** Git may keep LF in its commits and CRLF on the disk. No line would then be found equal to ours. */
function withEndingsOf({ blocks }: View, text: string): string {
  const ending = lineEnding(blocks.source);
  return lineEnding(text) === ending ? text : text.replace(/\r\n?|\n/g, ending);
}

function versionOf(ours: View, text: string): ComparedVersion {
  const known = versionsBeside(ours);
  let version = known.get(text);
  if (!version) {
    const view = ours.next(reparseBlocks(ours.blocks, withEndingsOf(ours, text)));
    version = { view, results: new WeakMap() };
    const [oldest] = known.keys();
    if (known.size >= KEPT_VERSIONS) known.delete(oldest as string);
    known.set(text, version);
  }
  return version;
}

/** The instances of a recurring task have one description, and are told apart by their dates. */
function instanceOf(line: TaskLine): string | undefined {
  return line.values.recurrence && `${line.description}\0${movingDatesOf(line)}`;
}

function isSameInstance(one: TaskLine, other: TaskLine): boolean {
  return !one.values.recurrence || !other.values.recurrence || movingDatesOf(one) === movingDatesOf(other);
}

function wordsOf(view: View, entry: Entry | undefined): string {
  return entry ? `${wordsOf(view, entry.parent)}\0${view.lineOf(entry).description}` : "";
}

/** The ways in which two tasks that both sides added can be one. Words alone count only if they are equal, parents and all. */
const ADDITION_KEYS: readonly ((view: View, entry: Entry) => string | undefined)[] = [
  (view, entry) => instanceOf(view.lineOf(entry)),
  (view, entry) => (view.lineOf(entry).values.id === entry.id ? entry.id : undefined),
  (view, entry) => (view.lineOf(entry).values.id === entry.id ? undefined : wordsOf(view, entry)),
  (_, { id }) => id,
];

/** One side of a comparison. `isKept` marks, by their indexes, the tasks that the base had too. */
interface ComparedSide {
  readonly view: View;
  readonly pairs: TaskPairs;
  readonly isKept: Uint8Array;
}

function sideOf(view: View, pairs: TaskPairs): ComparedSide {
  return { view, pairs, isKept: new Uint8Array(view.entries.all.length) };
}

const addedIn = ({ view, isKept }: ComparedSide): Entry[] =>
  view.entries.all.filter(({ index }) => !isKept[index]);

/** Our task for each of theirs that both sides added. */
function pairAdditions(ours: ComparedSide, theirs: ComparedSide): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  const [own, others] = [new Set(addedIn(ours)), addedIn(theirs)];
  for (const key of ADDITION_KEYS) {
    const waiting = groupBy(own, (entry) => key(ours.view, entry));
    for (const other of others.filter((each) => !pairs.has(each))) {
      const entry = waiting.get(key(theirs.view, other) ?? "")?.shift();
      if (entry && own.delete(entry)) pairs.set(other, entry);
    }
  }
  return pairs;
}

function compareVersions(ourView: View, base: ComparedVersion, theirView: View): TaskElsewhere[] {
  base.pairs ??= pairTasks(base.view, ourView);
  const [ours, theirs] = [sideOf(ourView, base.pairs), sideOf(theirView, pairTasks(base.view, theirView))];
  const found: TaskElsewhere[] = [];

  function tell(own: Entry, old: TaskLine | undefined, other: Entry | undefined): void {
    const line = other && theirView.lineOf(other);
    const before = old && base.view.dialect.statusOf(old);
    const status = line ? theirView.dialect.statusOf(line) : "removed";
    // Archiving or deleting what was finished is no work on it.
    const isNew = status === "removed" ? before !== undefined && !isFinished(before) : status !== before;
    if (status === "open" || (!isNew && status !== "in-progress")) return;
    if (line && !isSameInstance(ourView.lineOf(own), line)) return;
    const { text, description } = (line ?? old) as TaskLine;
    found.push({ id: own.id, theirId: other?.id, status, isNew, text, description });
  }

  function keep({ view, pairs, isKept }: ComparedSide, old: Entry, line: TaskLine): Entry | undefined {
    const entry = pairs(old)?.now;
    if (!entry || !isSameInstance(line, view.lineOf(entry))) return undefined;
    isKept[entry.index] = 1;
    return entry;
  }

  for (const old of base.view.entries.all) {
    const line = base.view.lineOf(old);
    const own = keep(ours, old, line);
    const other = keep(theirs, old, line);
    if (own) tell(own, line, other);
  }
  for (const [other, own] of pairAdditions(ours, theirs)) tell(own, undefined, other);
  return found;
}

/** A copy in conflict has each task twice. Its own work is the first side in a merge and the second in a rebase. */
function sidesOf(text: string): string[] {
  const size = text.includes("<<<") && /^\uFEFF?(<{3,}) /m.exec(text)?.[1]?.length;
  if (!size) return [text];
  return [takeSideOfConflicts(text, size, "ours"), takeSideOfConflicts(text, size, "theirs")];
}

/** Of a copy with conflict markers, both sides count, so a task can have two entries. */
export function compareCopies(document: TaskDocument, baseText: string, theirText: string): TaskElsewhere[] {
  const view = viewOf(document);
  return sidesOf(theirText).flatMap((text) => {
    const [base, theirs] = [versionOf(view, baseText), versionOf(view, text)];
    const result = theirs.results.get(base) ?? compareVersions(view, base, theirs.view);
    theirs.results.set(base, result);
    return result;
  });
}
