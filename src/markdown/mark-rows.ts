// To remark, the `:::` below a list is more text of the last item. Here each mark of a site generator becomes a block of
// its own, in the containers where the site has it. So an item ends before a closer, and no edit takes that along.
// A tag that has no partner, such as `{% include a %}`, is content, and stays the text that it is to remark.
import { type ContainerPath, expandTabs, followPath, quotedPart, skipSpace } from "./prefix.ts";
import { continuedPath, makeRow, nextText, type Row, restOfLeaf } from "./rows.ts";
import { isAdmonitionLine, isCloser, isSiteMark, markText, partnersIn } from "./site-marks.ts";

const BODY_INDENT = 4;

const mayBeMark = ({ leaf, opens, text }: Row): boolean =>
  leaf === "paragraph" && opens[0]?.type !== "item" && /^[ \t>]*[:/{!?=]/.test(text);

/** How many of its containers a row has the prefix for. */
const writtenDepth = (row: Row): number =>
  row.opens.length > 0 ? row.path.length : followPath(row.text, row.path).depth;

/** The last line of the indented body below an admonition's line. With no body, it is `line`. */
function endOfAdmonition(rows: readonly Row[], line: number): number {
  const head = rows[line] as Row;
  if (!isAdmonitionLine(markText(head))) return line;
  const indentOf = ({ text }: Row): number => skipSpace(expandTabs(text).replaceAll(">", " "), 0);
  let last = line;
  for (let next = nextText(rows, last, 1); rows[next]; next = nextText(rows, last, 1)) {
    if (indentOf(rows[next] as Row) < indentOf(head) + BODY_INDENT) break;
    last = next;
  }
  return last;
}

/** How many containers the text below `line` goes on in, up to the next block, and the line that shows it. A mark cannot leave those. */
function depthBelow(rows: readonly Row[], line: number): { depth: number; until: number } {
  let [depth, until] = [0, line + 1];
  for (; rows[until]?.leaf === "paragraph" && !rows[until]?.first; until++) {
    const row = rows[until] as Row;
    // From a closer on, the text is judged with that closer.
    if (isCloser(markText(row))) return { depth, until };
    depth = Math.max(depth, writtenDepth(row));
    if (depth === row.path.length) return { depth, until };
  }
  const block = rows[nextText(rows, until - 1, 1)];
  return { depth: Math.max(depth, block ? continuedPath(block).length : 0), until };
}

/**
 * A closer lies in the containers that hold its opener too. Its indent says nothing, since formatters add one.
 * `starts` are the first lines of the containers that it seems to be in.
 */
function closerDepth(rows: readonly Row[], row: Row, starts: readonly number[], opener: number): number {
  const shared = starts.slice(0, rows[opener]?.path.length ?? 0).filter((start) => start <= opener);
  return Math.max(shared.length, quotedPart(row.path.slice(0, writtenDepth(row))).length);
}

/**
 * `plain` are the rows as remark reads them, and are given back if there is no mark among them. With `keepsLists`, a list
 * that remark sees in an admonition's body stays one, since it may hold tasks. The admonition then stays in the item above.
 */
export function withMarksApart(plain: readonly Row[], { keepsLists = true } = {}): readonly Row[] {
  if (!plain.some(mayBeMark)) return plain;
  const rows = plain.slice();
  const put = (line: number, path: ContainerPath, leaf: Row["leaf"], first: boolean): void => {
    const { text, ending, opens } = rows[line] as Row;
    rows[line] = makeRow(text, ending, { path, opens, leaf, first });
  };

  const starts: number[] = [];
  // Above this line, no mark can leave its containers.
  let heldUntil = 0;
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    for (let level = row.path.length - row.opens.length; level < row.path.length; level++)
      starts[level] = line;
    if (!mayBeMark(row)) continue;
    const text = markText(row);
    const last = endOfAdmonition(rows, line);
    const partners = isSiteMark(text) ? partnersIn(plain).get(line) : undefined;
    if (last === line && !(isSiteMark(text) && (partners || /^(?::::|\{:)/.test(text)))) continue;

    let depth = row.path.length;
    const holdsContainers =
      keepsLists && rows.slice(line + 1, last + 1).some(({ opens }) => opens.length > 0);
    if (depth > 0 && !holdsContainers && line >= heldUntil) {
      const opener = partners?.[0] ?? line;
      const own = opener < line ? closerDepth(rows, row, starts, opener) : writtenDepth(row);
      const below = own < depth ? depthBelow(rows, last) : undefined;
      if (below && below.depth >= depth) heldUntil = below.until;
      else if (below) depth = Math.max(own, below.depth);
    }
    const path = row.path.slice(0, depth);
    put(line, path, "mark", true);
    if (!holdsContainers) {
      const body = nextText(rows, line, 1);
      for (let at = body; at <= last; at++) put(at, path, "code", at === body);
      line = last;
    }
    if (rows[line + 1]?.leaf !== "paragraph" || rows[line + 1]?.first) continue;
    // The rest of remark's paragraph is a new one.
    if (depth < row.path.length)
      for (const at of restOfLeaf(rows, line, "paragraph")) put(at, path, "paragraph", false);
    put(line + 1, path, "paragraph", true);
  }
  return rows;
}
