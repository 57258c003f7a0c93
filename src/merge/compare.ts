// Says what another copy of a file has done to our tasks since a common base. It pairs tasks as the merge does.

import { reparseBlocks } from "../markdown/blocks.ts";
import type { StatusElsewhere } from "../tasks/claim.ts";
import { viewOf } from "../tasks/document.ts";
import { isFinished, type Status } from "../tasks/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { View } from "../tasks/view.ts";
import { groupBy } from "../text/group.ts";
import { lineEnding } from "../text/lines.ts";
import { takeSideOfConflicts } from "./markers.ts";
import { matchParts } from "./match.ts";
import { movingDatesOf, type PartPairing } from "./pairing.ts";
import { type MergePart, partsOf, taskAbove } from "./parts.ts";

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
  readonly parts: readonly MergePart[];
  statusOf(part: MergePart): Status | undefined;
  /** With our parts. It is made when this version first serves as a base. */
  pairing?: PartPairing;
  /** What `compareCopies` gave for this version, by its base. */
  readonly results: WeakMap<ComparedVersion, TaskElsewhere[]>;
}

/** Several copies often share a base or a text, and a claim looks at all of them twice. */
const versionsByView = new WeakMap<View, Map<string, ComparedVersion>>();
const KEPT_VERSIONS = 40;

const idOf = (part: MergePart): string | undefined => part.id ?? part.handle;

/** Git may keep LF in its commits and CRLF on the disk. No line would then be found equal to ours. */
function withEndingsOf({ blocks }: View, text: string): string {
  const ending = lineEnding(blocks.source);
  return lineEnding(text) === ending ? text : text.replace(/\r\n?|\n/g, ending);
}

function versionOf(ours: View, text: string): ComparedVersion {
  const known = versionsByView.get(ours) ?? new Map<string, ComparedVersion>();
  versionsByView.set(ours, known);
  let version = known.get(text);
  if (!version) {
    const view =
      text === ours.blocks.source ? ours : ours.next(reparseBlocks(ours.blocks, withEndingsOf(ours, text)));
    version = {
      parts: partsOf(view),
      statusOf: ({ task }) => task && view.dialect.statusOf(task),
      results: new WeakMap(),
    };
    // Ours stays, because the pairings of the others are with its parts.
    const oldest =
      known.size >= KEPT_VERSIONS && [...known.keys()].find((each) => each !== ours.blocks.source);
    if (typeof oldest === "string") known.delete(oldest);
    known.set(text, version);
  }
  return version;
}

/** The instances of a recurring task have one description, and are told apart by their dates. */
function instanceOf(part: MergePart): string | undefined {
  return part.task?.values.recurrence && `${part.name}\0${movingDatesOf(part.task)}`;
}

function isSameInstance(one: MergePart, other: MergePart): boolean {
  return !instanceOf(one) || !instanceOf(other) || movingDatesOf(one.task) === movingDatesOf(other.task);
}

function wordsOf(part: MergePart | undefined): string {
  return part ? `${wordsOf(taskAbove(part))}\0${part.name}` : "";
}

/** Pairs the tasks that both sides added. Words alone make two of them one only if they are equal, parents and all. */
function pairAdditions(ours: readonly MergePart[], theirs: readonly MergePart[]): Map<MergePart, MergePart> {
  const pairs = new Map<MergePart, MergePart>();
  const paired = new Set<MergePart>();
  const keys = [
    instanceOf,
    (part: MergePart) => part.id,
    (part: MergePart) => (part.id ? undefined : wordsOf(part)),
    idOf,
  ];
  for (const key of keys) {
    const waiting = groupBy(
      ours.filter((part) => !paired.has(part)),
      key,
    );
    for (const part of theirs.filter((each) => !pairs.has(each))) {
      const own = waiting.get(key(part) ?? "")?.shift();
      if (own && paired.add(own)) pairs.set(part, own);
    }
  }
  return pairs;
}

function compareVersions(
  ours: ComparedVersion,
  base: ComparedVersion,
  theirs: ComparedVersion,
): TaskElsewhere[] {
  base.pairing ??= matchParts(base.parts, ours.parts);
  const [toOurs, toTheirs] = [base.pairing, matchParts(base.parts, theirs.parts)];
  const partnerIn = (pairing: PartPairing, part: MergePart): MergePart | undefined => {
    const partner = pairing.partnerOf(part);
    return partner?.task && isSameInstance(part, partner) ? partner : undefined;
  };
  const addedIn = ({ parts }: ComparedVersion, pairing: PartPairing): MergePart[] =>
    parts.filter((part) => part.task && !partnerIn(pairing, part));

  function told(
    own: MergePart | undefined,
    old: MergePart | undefined,
    other: MergePart | undefined,
  ): TaskElsewhere[] {
    const [id, shown] = [own && idOf(own), other ?? old];
    const [before, status] = [
      old && base.statusOf(old),
      (other && theirs.statusOf(other)) ?? "removed",
    ] as const;
    // Archiving or deleting what was finished is no work on it.
    const isNew = status === "removed" ? before !== undefined && !isFinished(before) : status !== before;
    if (!id || !shown || !own || status === "open" || (!isNew && status !== "in-progress")) return [];
    if (other && !isSameInstance(own, other)) return [];
    return [{ id, theirId: other && idOf(other), status, isNew, text: shown.body, description: shown.name }];
  }

  const kept = base.parts.flatMap((old) =>
    old.task ? told(partnerIn(toOurs, old), old, partnerIn(toTheirs, old)) : [],
  );
  const added = pairAdditions(addedIn(ours, toOurs), addedIn(theirs, toTheirs));
  return [...kept, ...[...added].flatMap(([other, own]) => told(own, undefined, other))];
}

/** A copy in conflict has each task twice. Its own work is the first side in a merge and the second in a rebase. */
function sidesOf(text: string): string[] {
  const size = /^\uFEFF?(<{3,}) /m.exec(text)?.[1]?.length;
  if (!size) return [text];
  return [takeSideOfConflicts(text, size, "ours"), takeSideOfConflicts(text, size, "theirs")];
}

/** Of a copy with conflict markers, both sides count, so a task can have two entries. */
export function compareCopies(document: TaskDocument, baseText: string, theirText: string): TaskElsewhere[] {
  const view = viewOf(document);
  return sidesOf(theirText).flatMap((text) => {
    const [base, theirs] = [versionOf(view, baseText), versionOf(view, text)];
    const result =
      theirs.results.get(base) ?? compareVersions(versionOf(view, document.source), base, theirs);
    theirs.results.set(base, result);
    return result;
  });
}
