// Writes tasks of one text into another. Only their markers, indents and line endings change, and in a plan their labels.

import type { ItemTree } from "../../markdown/insert.ts";
import { TaskError } from "../../text/error.ts";
import { lazily } from "../../text/memo.ts";
import { applySplices } from "../../text/splice.ts";
import type { Draft, TaskRef } from "../edit/draft.ts";
import { copyFollowingText } from "../edit/following-text.ts";
import { halves } from "../edit/halves.ts";
import { groupAt, Labeller } from "../edit/labelling.ts";
import { type Copy, insertionsOf, type Move } from "../edit/move.ts";
import { insertAll } from "../edit/place.ts";
import { phrasesIn } from "../line/dependency-phrase.ts";
import { LABEL_NAME, readLabel, splitLabel } from "../line/labels.ts";
import { isOwnId } from "../line/own-ids.ts";
import { type Entry, subtree } from "../view/entries.ts";
import { followingText } from "../view/notes.ts";

/** For each task that has been written so far, by its reference in the old text, its reference in the new. */
type Arrivals = Map<TaskRef, TaskRef>;

const ANY_LABEL = new RegExp(String.raw`(?<![\p{L}\p{N}.])${LABEL_NAME}(?![\p{L}\p{N}])`, "gu");

interface ArrivingItem extends ItemTree {
  /** The tasks in it. */
  readonly entries: readonly Entry[];
  /** Once it is written: how many lines below its first line a task is. */
  offsetOf(entry: Entry): number;
}

/** Its lines are new to the other text, and take the line endings that it has. */
function forOtherText(copy: Copy): ArrivingItem {
  let origins: (number | undefined)[] = [];
  return {
    ...copy,
    entries: subtree(copy.entry).filter(({ item }) => item.line <= copy.entry.item.last),
    offsetOf: ({ item }) => origins.indexOf(item.line),
    write(prefix) {
      const lines = copy.write(prefix);
      origins = lines.map(({ origin }) => origin);
      return lines.map(({ origin: _origin, ending: _ending, ...line }) => line);
    },
  };
}

/** The descriptions that tasks get in a plan. `entries` are in file order. `group` is the label that the outermost continue. */
function withNewLabels(
  from: Draft,
  labeller: Labeller,
  entries: readonly Entry[],
  group: string | undefined,
): [Entry, string][] {
  const labels = new Map<Entry | undefined, string | undefined>();
  return entries.map((entry) => {
    const { description, label } = from.lineOf(entry);
    const keepsId = isOwnId(entry.label ?? "");
    const spelled = keepsId ? "" : labeller.labelled("", labels.get(entry.parent) ?? group).trimEnd();
    if (spelled === "") return [entry, description];
    labels.set(entry, readLabel(spelled)?.name);
    if (entry.label === undefined) return [entry, `${spelled} ${description}`];
    return [entry, `${spelled}${label?.isStarred ? "*" : ""} ${splitLabel(description).rest}`.trimEnd()];
  });
}

/** Makes each `(depends on …)` among the tasks that have come say their new labels. */
function followLabels(from: Draft, to: Draft, arrivals: Arrivals): void {
  const labels = new Map([...arrivals].map(([old, ref]) => [from.entry(old).label, to.entry(ref).label]));
  for (const ref of arrivals.values()) {
    const { description } = to.lineOf(to.entry(ref));
    const splices = phrasesIn(description).map(({ start, end }) => ({
      start,
      end,
      text: description.slice(start, end).replace(ANY_LABEL, (label) => labels.get(label) ?? label),
    }));
    to.write(ref, { description: applySplices(description, splices) });
  }
  to.readAgain();
}

function warnOfSharedLabels(to: Draft, arrivals: Arrivals): void {
  const labels = [...arrivals.values()].flatMap((ref) => to.entry(ref).label ?? []);
  const shared = new Set(labels.filter((label) => to.base.entries.byLabel.has(label)));
  if (shared.size > 0)
    to.warnings.push(
      `Several tasks now have the label ${[...shared].join(", ")}, so name them by their words.`,
    );
}

/** `rounds` name tasks of `from`, which is left as it is, and slots in `to`. `parent` is the task there that they go under. */
export function bringTasks(
  from: Draft,
  to: Draft,
  rounds: readonly Move[][],
  parent: Entry | undefined,
): Arrivals {
  const arrivals: Arrivals = new Map();
  const labeller = to.dialect.newLabels === "none" ? undefined : new Labeller(to);
  const { blocks } = from.view;
  // A line with no ending takes that of its new neighbour.
  const withoutEndings = lazily(() => ({
    ...blocks,
    rows: blocks.rows.map((row) => ({ ...row, ending: "" })),
  }));

  function bring(moves: readonly Move[]): void {
    const insertions = insertionsOf(from, moves).map(({ slot, items }) => ({
      slot,
      items: items.map(forOtherText),
    }));
    // The labels are counted first, or those that the tasks bring along would count too.
    const descriptions = insertions.flatMap(({ slot, items }) => {
      const entries = items.flatMap(({ entries }) => entries);
      return labeller ? withNewLabels(from, labeller, entries, parent?.label ?? groupAt(to.view, slot)) : [];
    });
    const inserted = insertAll(to, insertions, "put the task there");
    if (!inserted) {
      for (const half of halves(moves)) bring(half);
      return;
    }
    for (const item of insertions.flatMap(({ items }) => items))
      for (const entry of item.entries) {
        const ref = to.newRef(inserted.lineOf(item) + item.offsetOf(entry));
        const reason = `${from.quoted(entry)} would not be read as a task there. Choose another place.`;
        if (!to.locate(ref)) throw new TaskError("invalid-place", reason);
        arrivals.set(entry.index, ref);
      }
    for (const [entry, description] of descriptions)
      to.write(arrivals.get(entry.index) as TaskRef, { description });
  }

  for (const moves of rounds) bring(moves);
  to.readAgain();
  for (const [old, ref] of arrivals) {
    const text = followingText(from.view, from.entry(old));
    if (text) copyFollowingText(to, ref, withoutEndings(), text);
  }
  if (labeller) followLabels(from, to, arrivals);
  else warnOfSharedLabels(to, arrivals);
  return arrivals;
}
