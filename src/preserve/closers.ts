// To a plugin, a container's closer is text of the last list item, or the last row of a table, and it goes where that
// goes. This takes it out of the printed text again, and puts it where the list or the table now ends.
import type { Root } from "mdast";
import { readsAs } from "../markdown/checked-edit.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { nextText, type Row, rowsOf, textStart } from "../markdown/rows.ts";
import { isCloser, isSiteMark, markText, partnersIn, tagsIn } from "../markdown/site-marks.ts";
import { withAncestors } from "../text/ancestors.ts";
import { TaskError } from "../text/error.ts";
import { groupBy } from "../text/group.ts";
import { joinLines, type Line, splitLines } from "../text/lines.ts";
import { onceForEach } from "../text/once.ts";
import { quote } from "../text/plain.ts";
import { allEditedNodes, type EditedNode, hasSameNeighbours, isSurelyOrigin } from "./edited-tree.ts";
import { type Gap, gapsAmong } from "./gaps.ts";
import {
  isMarkInTable,
  type LinedSource,
  linedSource,
  lineNumbers,
  type MarkRun,
  markRunsOf,
  tiedEndsOf,
} from "./mark-runs.ts";
import type { NormalNode } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";

/** A text, and the changed tree with origins in that text. */
export interface PlacedTree {
  readonly source: string;
  readonly edited: EditedNode;
}

interface Versions {
  readonly old: LinedSource;
  readonly now: LinedSource;
  /** What a parsed node has become: the node that stayed in its place, if any, and then its copies. */
  successors(origin: SourceNode): readonly EditedNode[];
  /** The lines that a node was printed on. */
  linesOf(node: EditedNode | undefined): LineSpan | undefined;
  /** The gap below each old child of what `parent` was. */
  gapsIn(parent: EditedNode): readonly Gap[];
}

const isSeries = ({ node }: NormalNode): boolean => node.type === "list" || node.type === "table";

const textAt = ({ rows }: LinedSource, line: number): string => markText(rows[line] as Row);

function refusal(old: LinedSource, line: number, harm: string): TaskError {
  return new TaskError(
    "unsafe-edit",
    `A change would ${harm} ${quote(textAt(old, line))} on line ${line + 1}, and so change what the site shows. Make that change by hand.`,
  );
}

/** Where the old `line` was printed as part of `block`. Marks are counted from the end, as a plugin may have reworded one. */
function printedLine({ old, now, linesOf }: Versions, line: number, block: EditedNode): number | undefined {
  const [span, text] = [linesOf(block), textAt(old, line)];
  if (!span) return undefined;
  const isLike = (other: string): boolean => isSiteMark(other) || other.startsWith(text);
  const rest = lineNumbers({ first: line, last: old.lastLine(old.blockAt(line)) });
  const rank = rest.filter((at) => isLike(textAt(old, at))).length;
  const marks = lineNumbers(span).filter((at) => isLike(textAt(now, at)));
  return marks.findLast((at) => textAt(now, at) === text && rank === 1) ?? marks.at(-rank);
}

/** Whether a row is still the mark that it was, though a plugin may have added, moved or removed its cells. */
const isStillMark = (row: EditedNode): boolean =>
  isSurelyOrigin(row) ||
  row.children.some((cell) => cell.origin?.parent === row.origin && isSurelyOrigin(cell)) ||
  row.children.length === 0;

/** The places where a run was printed. A copy of the whole list or table keeps its own. */
function printedRuns(versions: Versions, { first, last, holder }: MarkRun): LineSpan[] {
  const { old, now, successors, linesOf } = versions;
  const [, ...copies] = successors(holder.parent as SourceNode);
  const top = old.blockAt(first);
  // The whole of the last block, if the run has several.
  const bottom = withAncestors(old.blockAt(last)).find((node) => !withAncestors(top).includes(node)) ?? top;
  return successors(top).flatMap((block) => {
    if (withAncestors(block).some((around) => copies.includes(around))) return [];
    if (block.node.type === "tableRow" && isStillMark(block)) return linesOf(block) ?? [];
    const start = printedLine(versions, first, block);
    const span = linesOf(block);
    if (
      start === undefined &&
      span &&
      lineNumbers(span).some((at) => textAt(now, at).includes(textAt(old, first)))
    )
      throw refusal(old, first, "join other text to");
    if (start === undefined) return [];
    const around = withAncestors(block);
    const end = linesOf(
      bottom === top ? block : successors(bottom).find(({ parent }) => parent && around.includes(parent)),
    );
    if (!end) return { first: start, last: span?.last ?? start };
    return { first: start, last: Math.max(start, end.last - (old.lastLine(bottom) - last)) };
  });
}

/** The printed line above which a run belongs: below what is left of its holder, and what was added after that. */
function placeFor(versions: Versions, holder: SourceNode, followsMove: boolean): number {
  const { successors, linesOf } = versions;
  const oldParent = holder.parent as SourceNode;
  const [[own], [parent]] = [successors(holder), successors(oldParent)];
  const isThere = (node: EditedNode | undefined): boolean => !!node && (node.stayed || followsMove);
  const ownLines = !isSeries(oldParent) && isThere(own) && linesOf(own);
  if (ownLines) return ownLines.last + 1;
  if (!parent || !isThere(parent) || !linesOf(parent)) return placeFor(versions, oldParent, followsMove);

  const count = versions.gapsIn(parent)[holder.index]?.index ?? 0;
  const [above, below] = [parent.children[count - 1], parent.children[count]];
  // The line of dashes lies between a table's first two rows.
  const rule = Number(oldParent.node.type === "table" && above?.index === 0);
  const aboveLines = linesOf(above);
  return aboveLines ? aboveLines.last + 1 + rule : (linesOf(below ?? parent)?.first ?? 0);
}

/** A run's lines as they were printed, and what a plugin has added to the text behind its closer. */
function linesToMove({ old, now }: Versions, run: MarkRun, printed: LineSpan | undefined): [Line[], string] {
  const own = old.rows.slice(run.first, run.last + 1);
  const rows = printed ? now.rows.slice(printed.first, printed.last + 1) : own;
  if (run.holder.node.type === "tableRow") {
    // A change of columns adds pipes to the row, or takes some away.
    const pipes = (lines: Row[]): number => joinLines(lines).split("|").length;
    return [pipes(rows) === pipes(own) ? rows : own, ""];
  }
  if (rows.length !== own.length) return [rows, ""];
  const [closer, last] = [markText(own.at(-1) as Row), markText(rows.at(-1) as Row)];
  const added =
    isCloser(closer) && last.startsWith(closer) && !isCloser(last) ? last.slice(closer.length) : "";
  const lines = rows.map((row, index): Line => {
    const was = own[index] as Row;
    if (added && index === rows.length - 1) return was;
    return { ...was, text: was.text.slice(0, textStart(was)) + row.text.slice(textStart(row)) };
  });
  return [lines, added];
}

function versionsOf(
  old: LinedSource,
  runs: readonly MarkRun[],
  edited: EditedNode,
  output: PlacedTree,
): Versions {
  const now = linedSource(output.source, output.edited.origin as SourceNode);
  const [nodes, placed] = [allEditedNodes(edited), allEditedNodes(output.edited)];
  const places = new Map(nodes.map((node, index) => [node, placed[index]?.origin]));
  const byOrigin = groupBy(
    nodes.toSorted((a, b) => Number(b.stayed) - Number(a.stayed)),
    ({ origin }) => origin,
  );
  const successors = (origin: SourceNode): readonly EditedNode[] => byOrigin.get(origin) ?? [];
  const markRows = new Set(runs.map(({ holder }) => holder).filter(({ node }) => node.type === "tableRow"));
  return {
    old,
    now,
    successors,
    gapsIn: onceForEach((parent) => {
      const { children } = parent.origin as SourceNode;
      const isMark = children.map((child) => markRows.has(child));
      const now = children.map((child) => successors(child).find((one) => one.parent === parent));
      const gaps = gapsAmong(
        now.map((one, at) => (isMark[at] ? undefined : one)),
        parent.children.length,
      );
      // Unless rows were moved, a mark between two rows is where the plugin wants it.
      const isInOrder = now.every((one, at) =>
        isMark[at] ? one?.stayed && isStillMark(one) : !one || one.stayed,
      );
      const lastRow = isInOrder ? isMark.lastIndexOf(false) : 0;
      return gaps.map((gap, at) =>
        isMark[at] && at < lastRow ? { ...gap, index: (now[at] as EditedNode).index } : gap,
      );
    }),
    linesOf(node) {
      const place = node && places.get(node);
      return (
        place && {
          first: now.firstLine(place),
          last: Math.max(0, now.lastLine(place) - Number(!place.parent)),
        }
      );
    },
  };
}

/** The printed block that still has the tags of an old line. */
function blockWith({ old, now, successors, linesOf }: Versions, line: number): EditedNode | undefined {
  const tagsAt = (source: LinedSource, at: number): string[] =>
    tagsIn(textAt(source, at)).map((tag) => JSON.stringify(tag));
  return successors(old.blockAt(line)).find((block) => {
    if (block.node.type === "tableRow" && isMarkInTable(textAt(old, line))) return isStillMark(block);
    const span = linesOf(block);
    const tags = span ? lineNumbers(span).flatMap((at) => tagsAt(now, at)) : [];
    return tagsAt(old, line).every((tag) => tags.includes(tag));
  });
}

/** Those of `runs` that the changed tree has a use for. One that was removed with its opener, or on purpose, stays away. */
function runsToKeep(versions: Versions, runs: readonly MarkRun[]): Map<MarkRun, { followsMove: boolean }> {
  const { old, successors } = versions;
  const [keptLines, runLines] = [new Set<number>(), new Set(runs.flatMap(lineNumbers))];
  const kept = new Map<MarkRun, { followsMove: boolean }>();
  for (const run of runs) {
    const { first, last, holder } = run;
    const others = lineNumbers(run)
      .flatMap((line) => partnersIn(old.rows).get(line) ?? [])
      .filter((line) => line < first || line > last);
    const wentWithHolder =
      holder.node.type !== "tableRow" && !successors(old.blockAt(first)).some(({ node }) => node.position);
    // A list that is removed takes along its attribute list, and a container that lies among its items.
    const isOfList = others.length > 0 || textAt(old, first).startsWith("{:");
    const isNeeded =
      others.some((line) => keptLines.has(line) || blockWith(versions, line)) ||
      (wentWithHolder &&
        others.every((line) => line > last && runLines.has(line)) &&
        (!isOfList || successors(holder.parent as SourceNode).length > 0));
    if (!isNeeded && printedRuns(versions, run).length === 0) continue;
    for (const line of lineNumbers(run)) keptLines.add(line);
    // A list that moves without its opener leaves the closer behind.
    const opener = others[0] === undefined ? undefined : blockWith(versions, others[0]);
    kept.set(run, { followsMove: !opener || withAncestors(opener).some(({ stayed }) => !stayed) });
  }
  return kept;
}

/** Refuses a change that would take a tied end along, or give a container other items or rows by a new order. */
function refuseBrokenContainers(
  versions: Versions,
  runs: readonly MarkRun[],
  tied: readonly MarkRun[],
): void {
  const { old, successors, gapsIn } = versions;
  for (const { first, holder } of tied) {
    const [own] = successors(holder);
    const isWanted = partnersIn(old.rows)
      .get(first)
      ?.some((line) => blockWith(versions, line));
    if (isWanted && !(own && hasSameNeighbours(own) && blockWith(versions, first)))
      throw refusal(old, first, "remove, move or add text beside the mark in");
  }
  for (const { first, holder } of [...runs, ...tied]) {
    const [parent] = successors(holder.parent as SourceNode);
    if (parent && isSeries(parent) && gapsIn(parent)[holder.index]?.isCrossed)
      throw refusal(old, first, "move an item or a row across");
  }
}

/** Refuses the removal of a paragraph or of HTML that has a closer in it, while the opener stays. */
function refuseLostCloser(
  old: LinedSource,
  runs: readonly MarkRun[],
  edited: EditedNode,
  printed: string,
): void {
  const kept = new Set(allEditedNodes(edited).map(({ origin }) => origin));
  const inRuns = new Set(runs.flatMap(lineNumbers));
  const unclosed = (lines: readonly Line[], name: string): number =>
    lines
      .flatMap(({ text }) => tagsIn(text.replace(/^[ \t>]+/, "").trimEnd()))
      .reduce((sum, tag) => (tag.name === name ? sum + (tag.closes ? -1 : 1) : sum), 0);
  for (const [line, [opener = line]] of partnersIn(old.rows)) {
    if (opener >= line || inRuns.has(line) || kept.has(old.blockAt(line)) || !kept.has(old.blockAt(opener)))
      continue;
    // The plugin may have put the closer in another node.
    const names = tagsIn(textAt(old, line)).map(({ name }) => name);
    if (names.some((name) => unclosed(splitLines(printed), name) > unclosed(old.rows, name)))
      throw refusal(old, line, "remove the closer");
  }
}

const MAY_HAVE_MARK = /:::|\/\/\/|\{\{[<%]|\{[%:]|!!!|\?\?\?|=== "/;

/** `printed` with each closer in its place. Both texts end with a line ending. `place` is called only if one may have moved. */
export function withClosersInPlace(
  given: PlacedTree,
  printed: string,
  place: () => PlacedTree,
  parse: (text: string) => Root,
): string {
  if (!MAY_HAVE_MARK.test(given.source)) return printed;
  const old = linedSource(given.source, given.edited.origin as SourceNode);
  const allRuns = markRunsOf(old);
  const untouched = new Set(
    allEditedNodes(given.edited).map(({ origin, meaning, stayed }) =>
      stayed && origin?.meaning === meaning ? origin : undefined,
    ),
  );
  const isTouched = ({ holder }: MarkRun): boolean => !untouched.has(holder.parent);
  const [runs, tied] = [allRuns.filter(isTouched), tiedEndsOf(old, allRuns).filter(isTouched)];
  refuseLostCloser(old, [...allRuns, ...tied], given.edited, printed);
  if (runs.length + tied.length === 0) return printed;

  const versions = versionsOf(old, runs, given.edited, place());
  refuseBrokenContainers(versions, runs, tied);
  const lines: (Row | undefined)[] = [...versions.now.rows];
  const inserted = new Map<number, Line[]>();
  for (const [run, { followsMove }] of runsToKeep(versions, runs)) {
    const spans = printedRuns(versions, run);
    const [moved, added] = linesToMove(versions, run, spans[0]);
    // The blank lines above a run are its own. If its list is gone, those above the list take their place.
    const isListGone = versions.successors(run.holder.parent as SourceNode).length === 0;
    const top = isListGone ? old.firstLine(run.holder.parent as SourceNode) : run.first;
    const gap = old.rows.slice(nextText(old.rows, top, -1) + 1, top);
    for (const { first, last } of spans)
      lines.fill(undefined, nextText(versions.now.rows, first, -1) + 1, last + 1);
    const end = added ? lines.findLastIndex((line, at) => line && at < (spans[0]?.first ?? 0)) : -1;
    if (lines[end]) lines[end] = { ...lines[end], text: lines[end].text + added };
    const at = Math.min(lines.length, placeFor(versions, run.holder, followsMove));
    inserted.set(at, [...(inserted.get(at) ?? []), ...gap, ...moved]);
  }
  const result = [...lines, undefined].flatMap((line, at) => [inserted.get(at) ?? [], line ?? []].flat());
  const text = joinLines(result);
  if (text === printed) return text;
  const [rows, stayed] = [rowsOf(parse(text), splitLines(text)), new Set<Line | undefined>(lines)];
  if (result.every((line, at) => !stayed.has(line) || readsAs(rows[at], line as Row))) return text;
  throw refusal(old, (runs[0] as MarkRun).first, "alter the meaning of the text round a mark such as");
}
