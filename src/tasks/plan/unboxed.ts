// Work that has no boxes: numbered headings with nothing to tick, a table with a status column, and `todos:` in front
// matter. It is never a task. It is found so that nobody is told that the plan is finished, or starts further down.
import { rowAt } from "../../markdown/blocks.ts";
import { restOfLeaf } from "../../markdown/rows.ts";
import type { Heading } from "../../markdown/structure.ts";
import { cellValue, tableLineOf } from "../../markdown/table-line.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { groupBy } from "../../text/group.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import { isFinished } from "../line/status.ts";
import { isArchived } from "../names/section-roles.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { isMarkedDone } from "./closed.ts";
import { headingsWithWork, isCriterion, sectionJudgedBy, titleReader } from "./roles.ts";
import { readStatus } from "./titles.ts";

export type UnboxedWork = { readonly line: number; readonly isOver: boolean } & (
  | { readonly kind: "heading"; readonly heading: Heading }
  /** `row` and `column` name the first cell that is not finished. Tables count from 1. */
  | { readonly kind: "table"; readonly table: number; readonly row: string; readonly column: string }
  /** `index` is that of the first entry that is not finished. */
  | { readonly kind: "todos"; readonly index: number }
);

const STATUS_HEAD = /^[*_]*(?:status|state|estado|状态|ステータス)[*_]*$/i;
const LEGEND_HEAD = /^[*_]*(?:symbol|icon|emoji|mark(?:er)?|meaning|description|definition)[*_]*$/i;
const OTHERWISE_OVER = /\b(?:cancell?ed|dropped|skipped|won'?t|n\/a|deferred)\b|^🟢$/iu;
const OPEN_STATUS =
  /\b(?:to-? ?do|planned|next|pending|not started|in[ _-]progress|wip|doing|blocked|partial|backlog)\b|\[[ ~]\]|[⭕⬜🔲☐🟡⏳🚧🔄]/iu;

/** The key starts a line, or stands in braces. Elsewhere it is in the words of `content`. */
const STATUS_OF_TODO = /(?:^ *|[{,] *(?=[^{\n]*\},? *$))"?status"?: *["']?(\w+)/m;

const isOverStatus = (status: string): boolean => readStatus(status) || OTHERWISE_OVER.test(status);

/** The numbered ones among a heading and those above it, outermost first. */
function numberedOver(view: View, heading: Heading | undefined): Heading[] {
  return withAncestors(heading).filter(({ title }) => titleReader(view)(title).numbering);
}

/** The innermost numbered headings whose work no box stands for. */
function headingsToBox(view: View): Heading[] {
  const read = titleReader(view);
  const numbered = view.structure.headings.filter(({ title }) => read(title).numbering);
  // "Phase 1" may be described in one place, and have its boxes or its mark in another.
  const nameOf = (heading: Heading): string =>
    String(numberedOver(view, heading).map(({ title }) => read(title).numbering));
  // A heading in the archive stands for the one that its boxes left. The title must match too, since a plan may begin
  // again at "Phase 1".
  const fullNameOf = (heading: Heading): string => `${nameOf(heading)} ${heading.title}`;
  const live = groupBy(
    view.structure.headings.filter((heading) => !isArchived(heading)),
    fullNameOf,
  );
  const originOf = (heading: Heading | undefined): Heading | undefined =>
    heading && isArchived(heading) ? live.get(fullNameOf(heading))?.[0] : heading;
  const boxed = new Set(
    numbered
      .filter((heading) => headingsWithWork(view).has(heading))
      .flatMap((heading) => originOf(heading) ?? [])
      .map(nameOf),
  );
  const outer = new Set(numbered.flatMap(({ parent }) => numberedOver(view, parent)));
  // Where a Task starts with boxes of its own, the Step headings after them only explain them.
  const work = view.entries.all.filter((entry) => !entry.parent && !isCriterion(view, entry));
  const ownBoxes = groupBy(work, ({ item }) => numberedOver(view, item.heading).at(-1));
  const hasBoxAbove = (section: Heading, { line }: Heading): boolean =>
    (ownBoxes.get(section)?.[0]?.item.line ?? line) < line;
  // They still do once those boxes are in the archive.
  const archivedFrom = new Map(
    [...ownBoxes]
      .filter(([heading]) => isArchived(heading))
      .map(([heading, [first]]) => [originOf(heading), originOf(first?.item.heading)]),
  );
  const isExplained = (section: Heading, step: Heading): boolean =>
    hasBoxAbove(section, step) ||
    (!ownBoxes.has(section) && (archivedFrom.get(section)?.line ?? step.line) < step.line);
  return numbered.filter(
    (heading) =>
      !outer.has(heading) &&
      !headingsWithWork(view).has(heading) &&
      !boxed.has(nameOf(heading)) &&
      !withAncestors(heading).some(
        (each) => isExplained(each, heading) || read(each.title).role === "optional",
      ),
  );
}

/** Those of some top-level tasks whose going would leave a numbered heading with no box, as if it were not begun. */
export function soleSignsOfProgress(view: View, leaving: readonly Entry[]): Set<Entry> {
  if (!view.dialect.mayLackBoxes) return new Set();
  const gone = new Set(leaving);
  const staying = view.entries.all.filter(
    (entry) => !entry.parent && !gone.has(entry) && !isCriterion(view, entry),
  );
  const boxed = new Set(staying.flatMap(({ item }) => withAncestors(item.heading)));
  return new Set(
    leaving.filter(({ item }) => {
      const heading = numberedOver(view, item.heading).at(-1);
      return heading && !boxed.has(heading) && !isMarkedDone(view, heading);
    }),
  );
}

/** A heading that has only criteria is over once those are. */
function unboxedHeadings(view: View): UnboxedWork[] {
  const criteria = groupBy(view.entries.all, ({ item }) => numberedOver(view, item.heading).at(-1));
  const isTicked = (entry: Entry): boolean => isFinished(view.dialect.statusOf(view.lineOf(entry)));
  return headingsToBox(view).map((heading) => ({
    kind: "heading",
    heading,
    line: heading.line,
    isOver: isMarkedDone(view, heading) || (criteria.get(heading)?.every(isTicked) ?? false),
  }));
}

function statusTable(view: View, line: number, table: number): UnboxedWork[] {
  const cellsOn = (at: number): string[] => tableLineOf(rowAt(view.blocks, at)).cells.map(cellValue);
  const heads = cellsOn(line);
  const at = heads.findIndex((head) => STATUS_HEAD.test(head));
  if (at < 0 || heads.every((head, index) => index === at || LEGEND_HEAD.test(head))) return [];
  // A row with one cell is a title within the table, and a number is HTTP's kind of status.
  const rows = restOfLeaf(view.blocks.rows, line)
    .slice(1)
    .map(cellsOn)
    .filter((cells) => cells.filter(Boolean).length > 1 && !/^\W*\d{3}\b(?! ?%)/.test(cells[at] ?? ""));
  const left = rows.filter((cells) => !isOverStatus(cells[at] ?? ""));
  // Beside boxes, a table is more often about files or risks. There it counts only if it plainly has open work, or
  // says of another row that it is done.
  const tracksWork =
    view.entries.all.length === 0 ||
    rows.some((cells) => /\p{L}/u.test(cells[at] ?? "") && readStatus(cells[at] ?? ""));
  const open = tracksWork ? left[0] : left.find((cells) => OPEN_STATUS.test(cells[at] ?? ""));
  if (!open && (left.length > 0 || rows.length === 0)) return [];
  const isOwn = (cell: string, index: number): boolean =>
    index !== at && cell !== "" && rows.filter((cells) => cells[index] === cell).length === 1;
  const key = Math.max(0, open?.findIndex(isOwn) ?? 0);
  const { headings } = view.structure;
  const heading = headings[firstIndex(headings, (each) => each.line > line) - 1];
  const isOver = !open || isMarkedDone(view, heading);
  return [
    { kind: "table", line, isOver, table, row: `${heads[key]}=${open?.[key]}`, column: heads[at] ?? "" },
  ];
}

function statusTables(view: View): UnboxedWork[] {
  const starts = view.blocks.rows.flatMap(({ leaf, first }, line) => (leaf === "table" && first ? line : []));
  return starts.flatMap((line, index) => statusTable(view, line, index + 1));
}

/** As Cursor writes them: a list of entries that each have a `status`. */
function frontMatterTodos(view: View): UnboxedWork[] {
  const lines = view.blocks.rows.slice(0, view.blocks.frontMatter).map(({ text }) => text);
  const line = lines.findIndex((text) => text.startsWith("todos:"));
  if (line < 0) return [];
  const end = lines.findIndex((text, at) => at > line && /^(?:---|[^\s#-])/.test(text));
  const block = lines.slice(line, end).join("\n");
  const entries = block.split(/\n *- /.exec(block)?.[0] ?? "{").slice(1);
  const index = entries.findIndex((entry) => !isOverStatus(STATUS_OF_TODO.exec(entry)?.[1] ?? ""));
  const isOver = index < 0 || isMarkedDone(view, undefined);
  return entries.length > 0 ? [{ kind: "todos", line, index, isOver }] : [];
}

/** In file order, whatever the dialect. */
export const unboxedWorkIn = onceForEach((view: View): readonly UnboxedWork[] =>
  [...frontMatterTodos(view), ...unboxedHeadings(view), ...statusTables(view)].sort(
    (a, b) => a.line - b.line,
  ),
);

/**
 * The work with no box that has its turn before a task. A table or front matter holds back only a stray checklist:
 * where the phases have boxes, it is likely to be their summary.
 */
export function unboxedWorkBefore(view: View, entry: Entry): UnboxedWork | undefined {
  if (!view.dialect.mayLackBoxes) return undefined;
  const open = unboxedWorkIn(view).filter(({ isOver }) => !isOver);
  if (open.length === 0) return undefined;
  const isStray = numberedOver(view, entry.item.heading).length === 0;
  const judged = isCriterion(view, entry) && sectionJudgedBy(view, entry);
  const isJudged = (work: UnboxedWork): boolean =>
    judged === undefined ||
    (work.kind === "heading" && withAncestors(work.heading).some((each) => each === judged));
  return open.find(
    (work) =>
      (isStray || work.kind === "heading") && (work.line < entry.item.line || (isStray && isJudged(work))),
  );
}

/** Whether a plan has other ways than boxes to show what is done, so that its plain bullets need none. */
export function saysHowFarItIs(view: View): boolean {
  const [title] = view.structure.headings;
  return (
    view.dialect.mayLackBoxes &&
    (unboxedWorkIn(view).length > 0 || isMarkedDone(view, title?.rank === 1 ? title : undefined))
  );
}
