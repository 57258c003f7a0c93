// A description or notes are often made from `data.task`, which does not show what plugins have done to the nodes
// since it was read. Here those changes are carried over, so that the edit does not take them back.
import type { Nodes } from "mdast";
import { parseTree } from "../markdown/remark.ts";
import { INLINE_HOLDERS } from "../preserve/kinds.ts";
import { splitWords } from "../preserve/spelling.ts";
import type { Fields, Task } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { changedRanges, invertMatches, matchBackwards, NO_MATCH } from "../text/match.ts";
import { applySplices, type Splice } from "../text/splice.ts";

const isWord = (piece: string): boolean => /[\p{L}\p{N}]/u.test(piece);

function markupIn(node: Nodes): Nodes[] {
  if (!("children" in node)) return [];
  return INLINE_HOLDERS.has(node.type)
    ? node.children.filter(({ type }) => type !== "text")
    : node.children.flatMap(markupIn);
}

/** The words and signs of some Markdown. A link or an emphasis is one piece, so that no half of it is carried over. */
function piecesOf(markdown: string): string[] {
  const pieces: string[] = [];
  let done = 0;
  for (const { position } of markupIn(parseTree(markdown))) {
    const [start = done, end = done] = [position?.start.offset, position?.end.offset];
    if (start < end) pieces.push(...splitWords(markdown.slice(done, start)), markdown.slice(start, end));
    done = end;
  }
  return [...pieces, ...splitWords(markdown.slice(done))];
}

/** `given` was made from `seen`, which has since become `current`. A change to words that `given` lacks is dropped. */
function carryOverText(seen: string, current: string, given: string): string {
  if (seen === current || given === current) return given;
  if (given === seen) return current;
  const [old, now, wanted] = [piecesOf(seen), piecesOf(current), piecesOf(given)];
  const places = invertMatches(matchBackwards(old, wanted), old.length);
  const placeOf = (index: number): number => places[index] ?? NO_MATCH;
  const keepsWord = (start: number, end: number): boolean =>
    old.slice(start, end).some((piece, step) => isWord(piece) && placeOf(start + step) !== NO_MATCH);
  if (!keepsWord(0, old.length)) return given;

  // What a plugin only added stays at the start or the end, or else beside a piece that it stood next to.
  const gapBefore = (index: number): number => {
    if (index === 0 || index === old.length) return index === 0 ? 0 : wanted.length;
    return placeOf(index - 1) === NO_MATCH ? placeOf(index) : placeOf(index - 1) + 1;
  };
  const offsetOf = (index: number): number => wanted.slice(0, index).join("").length;
  const splices = changedRanges(old, now).flatMap(({ oldStart, oldEnd, newStart, newEnd }): Splice | [] => {
    const [was, text] = [old.slice(oldStart, oldEnd).join(""), now.slice(newStart, newEnd).join("")];
    const isThereAlready = given.split(text).length > seen.split(text).length;
    if (text.trim() !== "" && isThereAlready) return [];
    const place = was === "" ? gapBefore(oldStart) : placeOf(oldStart);
    const start = offsetOf(place);
    const isWhole = places.slice(oldStart, oldEnd).every((at, step) => at === place + step);
    if (place !== NO_MATCH && isWhole) return { start, end: start + was.length, text };
    if (!keepsWord(oldStart, oldEnd)) return [];
    const reason = `editTask was given a text that keeps part of "${was}", which a plugin has since changed to "${text}". \`data.task\` is now up to date, so make the text from it again.`;
    throw new TaskError("stale-change", reason);
  });
  return applySplices(given, splices);
}

/** For each of `notes`, the index of the one in `seen` that it came from: an equal one, else the most alike. */
function originsOfNotes(notes: readonly string[], seen: readonly string[]): number[] {
  const free = new Set(seen.keys());
  const take = (index = NO_MATCH): number => (free.delete(index) ? index : NO_MATCH);
  const equal = notes.map((note) => take([...free].find((index) => seen[index] === note)));
  const pairs = notes.flatMap((note, at) => {
    const words = new Set(splitWords(note).filter(isWord));
    const shared = (index: number): number =>
      splitWords(seen[index] ?? "").filter((one) => words.has(one)).length;
    return [...free].map((index) => ({ at, index, shared: shared(index) }));
  });
  const origins = [...equal];
  for (const { at, index, shared } of pairs.sort((a, b) => b.shared - a.shared))
    if (shared > 0 && origins[at] === NO_MATCH) origins[at] = take(index);
  return origins;
}

function carryOverNotes(
  seen: readonly string[],
  current: readonly string[],
  given: readonly string[],
): string[] {
  let origins = originsOfNotes(current, seen);
  // A note that shares no word with any other is the one that stood in its place, if that is gone.
  origins = origins.map((from, at) => (from === NO_MATCH && at in seen && !origins.includes(at) ? at : from));
  const notes = originsOfNotes(given, seen).flatMap((from, at) => {
    const [note, was] = [given[at] as string, seen[from]];
    if (was === undefined) return note;
    const now = current[origins.indexOf(from)];
    if (now === undefined) return note === was ? [] : note;
    return carryOverText(was, now, note);
  });
  // The caller cannot have meant to remove a note that it did not see.
  for (const [at, note] of current.entries())
    if (origins[at] === NO_MATCH && !notes.includes(note)) notes.splice(at, 0, note);
  return notes;
}

/** `fields` were made while the item had `seen` as its task. Values of a wrong type are left for the edit to refuse. */
export function withPluginChanges(fields: Fields, seen: Task, current: Task): Fields {
  const { description, notes } = fields ?? {};
  let result = fields;
  if (typeof description === "string")
    result = { ...result, description: carryOverText(seen.description, current.description, description) };
  if (Array.isArray(notes) && notes.every((note) => typeof note === "string"))
    result = { ...result, notes: carryOverNotes(seen.notes, current.notes, notes) };
  return result;
}
