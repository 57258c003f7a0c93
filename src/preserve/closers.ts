// To a plugin, a container's closer is text of the last list item, or the last row of a table, and it goes where that
// goes. This takes it out of the printed text again, and puts it where the list or the table now ends.
import type { LineSpan } from "../markdown/line-span.ts";
import { nextText, type Row, textStart } from "../markdown/rows.ts";
import { isCloser, isSiteMark, markText, openersOfClosers } from "../markdown/site-marks.ts";
import { withAncestors } from "../text/ancestors.ts";
import { groupBy } from "../text/group.ts";
import { joinLines, type Line } from "../text/lines.ts";
import { allEditedNodes, type EditedNode } from "./edited-tree.ts";
import { type LinedSource, linedSource, type MarkRun, markRunsOf } from "./mark-runs.ts";
import type { SourceNode } from "./source-tree.ts";

/** A text, and the changed tree with origins in that text. */
export interface PlacedTree {
  readonly source: string;
  readonly edited: EditedNode;
}

interface Versions {
  readonly old: LinedSource;
  readonly now: LinedSource;
  /** The rows of tables that are runs. */
  readonly markRows: ReadonlySet<SourceNode>;
  /** What a parsed node has become: the node that stayed in its place, if any, and then its copies. */
  successors(origin: SourceNode): readonly EditedNode[];
  /** The lines that a node was printed on. */
  linesOf(node: EditedNode | undefined): LineSpan | undefined;
}

const lineNumbers = ({ first, last }: LineSpan): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const textAt = ({ rows }: LinedSource, line: number): string => markText(rows[line] as Row);

/** Where the old `line` was printed as part of `block`. Marks are counted from the end, as a plugin may have reworded one. */
function printedLine({ old, now, linesOf }: Versions, line: number, block: EditedNode): number | undefined {
  const [span, text] = [linesOf(block), textAt(old, line)];
  if (!span) return undefined;
  const isLike = (other: string): boolean => isSiteMark(other) || other.replace(/^\| */, "").startsWith(text);
  const rest = lineNumbers({ first: line, last: old.lastLine(old.blockAt(line)) });
  const rank = rest.filter((at) => isLike(textAt(old, at))).length;
  const marks = lineNumbers(span).filter((at) => isLike(textAt(now, at)));
  return marks.findLast((at) => textAt(now, at) === text && rank === 1) ?? marks.at(-rank);
}

/** The places where a run was printed. A copy of the whole list or table keeps its own. */
function printedRuns(versions: Versions, { first, last, holder }: MarkRun): LineSpan[] {
  const { old, successors, linesOf } = versions;
  const [, ...copies] = successors(holder.parent as SourceNode);
  const top = old.blockAt(first);
  // The whole of the last block, if the run has several.
  const bottom = withAncestors(old.blockAt(last)).find((node) => !withAncestors(top).includes(node)) ?? top;
  return successors(top).flatMap((block) => {
    if (withAncestors(block).some((around) => copies.includes(around))) return [];
    const isPlainRow = block.node.type === "tableRow" && !isSiteMark(textAt(old, first));
    if (isPlainRow) return (block.node.position || block.meaning === top.meaning ? linesOf(block) : []) ?? [];
    const start = printedLine(versions, first, block);
    if (start === undefined) return [];
    const around = withAncestors(block);
    const end = linesOf(
      bottom === top ? block : successors(bottom).find(({ parent }) => parent && around.includes(parent)),
    );
    if (!end) return { first: start, last: linesOf(block)?.last ?? start };
    return { first: start, last: Math.max(start, end.last - (old.lastLine(bottom) - last)) };
  });
}

/** How many children of `parent` go above a run, so that the fewest of them change sides. New ones go above. */
function countAbove({ markRows }: Versions, parent: EditedNode, holder: SourceNode): number {
  let [score, best, count] = [0, 0, 0];
  for (const [index, { node, origin, meaning, stayed }] of parent.children.entries()) {
    if (origin && origin.parent === holder.parent && !markRows.has(origin)) {
      // A node that has neither its position nor its meaning may be a new one, paired by chance.
      const weight = node.position || meaning === origin.meaning ? 2 : Number(stayed);
      score += origin.index <= holder.index ? weight : -weight;
    }
    if (score >= best) [best, count] = [score, index + 1];
  }
  return count;
}

/** The printed line above which a run belongs: below what is left of its holder, and what was added after that. */
function placeFor(versions: Versions, holder: SourceNode, followsMove: boolean): number {
  const { successors, linesOf } = versions;
  const oldParent = holder.parent as SourceNode;
  const [[own], [parent]] = [successors(holder), successors(oldParent)];
  const isInSeries = oldParent.node.type === "list" || oldParent.node.type === "table";
  const isThere = (node: EditedNode | undefined): boolean => !!node && (node.stayed || followsMove);
  const ownLines = !isInSeries && isThere(own) && linesOf(own);
  if (ownLines) return ownLines.last + 1;
  if (!parent || !isThere(parent) || !linesOf(parent)) return placeFor(versions, oldParent, followsMove);

  const { children } = parent;
  const count = countAbove(versions, parent, holder);
  const [above, below] = [children[count - 1], children[count]];
  // The line of dashes lies between a table's first two rows.
  const rule = Number(oldParent.node.type === "table" && above?.index === 0);
  const aboveLines = linesOf(above);
  return aboveLines ? aboveLines.last + 1 + rule : (linesOf(below ?? parent)?.first ?? 0);
}

/** A run's lines as they were printed, and what a plugin has added to the text behind its closer. */
function linesToMove({ old, now }: Versions, run: MarkRun, printed: LineSpan | undefined): [Line[], string] {
  const own = old.rows.slice(run.first, run.last + 1);
  const rows = printed ? now.rows.slice(printed.first, printed.last + 1) : own;
  // A new column has given the row pipes.
  if (run.holder.node.type === "tableRow") return [markText(rows[0] as Row).includes("|") ? own : rows, ""];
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
  return {
    old,
    now,
    markRows: new Set(runs.map(({ holder }) => holder).filter(({ node }) => node.type === "tableRow")),
    successors: (origin) => byOrigin.get(origin) ?? [],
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

/** Those of `runs` that the changed tree has a use for. One that was removed with its opener, or on purpose, stays away. */
function runsToKeep(versions: Versions, runs: readonly MarkRun[]): Map<MarkRun, { followsMove: boolean }> {
  const { old, successors } = versions;
  const pairs = [...openersOfClosers(old.rows)];
  const partners = new Map([...pairs.map(([closer, opener]) => [opener, closer] as const), ...pairs]);
  const keptLines = new Set<number>();
  const blockWith = (line: number): EditedNode | undefined =>
    successors(old.blockAt(line)).find(
      (block) => !isSiteMark(textAt(old, line)) || printedLine(versions, line, block) !== undefined,
    );
  const kept = new Map<MarkRun, { followsMove: boolean }>();
  for (const run of runs) {
    const { first, last, holder } = run;
    const others = lineNumbers(run)
      .flatMap((line) => partners.get(line) ?? [])
      .filter((line) => line < first || line > last);
    const wentWithHolder =
      holder.node.type !== "tableRow" &&
      !successors(old.blockAt(first)).some(({ node }) => node.position) &&
      successors(holder.parent as SourceNode).length > 0;
    const isNeeded =
      others.length > 0 ? others.some((line) => keptLines.has(line) || blockWith(line)) : wentWithHolder;
    if (!isNeeded && printedRuns(versions, run).length === 0) continue;
    for (const line of lineNumbers(run)) keptLines.add(line);
    // A list that moves without its opener leaves the closer behind.
    const opener = others[0] === undefined ? undefined : blockWith(others[0]);
    kept.set(run, { followsMove: !opener || withAncestors(opener).some(({ stayed }) => !stayed) });
  }
  return kept;
}

const MAY_HAVE_MARK = /:::|\{\{[<%]|\{[%:]|!!!|\?\?\?|=== "/;

/** `printed` with each closer in its place. Both texts end with a line ending. `place` is called only if one may have moved. */
export function withClosersInPlace(given: PlacedTree, printed: string, place: () => PlacedTree): string {
  if (!MAY_HAVE_MARK.test(given.source)) return printed;
  const old = linedSource(given.source, given.edited.origin as SourceNode);
  const allRuns = markRunsOf(old);
  if (allRuns.length === 0) return printed;
  const untouched = new Set(
    allEditedNodes(given.edited).map(({ origin, meaning, stayed }) =>
      stayed && origin?.meaning === meaning ? origin : undefined,
    ),
  );
  const runs = allRuns.filter(({ holder }) => !untouched.has(holder.parent));
  if (runs.length === 0) return printed;

  const versions = versionsOf(old, runs, given.edited, place());
  const lines: (Line | undefined)[] = [...versions.now.rows];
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
  return joinLines([...lines, undefined].flatMap((line, at) => [inserted.get(at) ?? [], line ?? []].flat()));
}
