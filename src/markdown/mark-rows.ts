// To remark, the `:::` below a list is more text of the last item. Here each mark of a site generator becomes a block of
// its own, in the containers where the site has it. So an item ends before a closer, and no edit takes that along.
import { lazily } from "../text/memo.ts";
import { type ContainerPath, expandTabs, followPath, quotedPart, skipSpace } from "./prefix.ts";
import { continuedPath, isBlank, makeRow, nextText, type Row, restOfLeaf, textStart } from "./rows.ts";
import { isAdmonitionLine, isCloser, isSiteMark, markText, openersOfClosers } from "./site-marks.ts";

const BODY_INDENT = 4;

function mayBeMark(row: Row): boolean {
  if (row.leaf !== "paragraph" || row.opens.some(({ type }) => type !== "quote")) return false;
  return ":{!?=".includes(row.text.charAt(textStart(row)));
}

/** How many of its containers a row has the prefix for. */
const writtenDepth = (row: Row): number =>
  row.opens.length > 0 ? row.path.length : followPath(row.text, row.path).depth;

/** The last line of the indented body below an admonition's line. With no body, it is `line`. */
export function endOfAdmonition(rows: readonly Row[], line: number): number {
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

/** How many containers the text below `line` goes on in, up to the next block. A mark cannot leave those. */
function depthBelow(rows: readonly Row[], line: number): number {
  let [depth, next] = [0, line + 1];
  for (; rows[next]?.leaf === "paragraph" && !rows[next]?.first; next++) {
    const row = rows[next] as Row;
    // From a closer on, the text is judged with that closer.
    if (isCloser(markText(row))) return depth;
    depth = Math.max(depth, writtenDepth(row));
    if (depth === row.path.length) return depth;
  }
  const block = rows[nextText(rows, next - 1, 1)];
  return Math.max(depth, block ? continuedPath(block).length : 0);
}

/** A closer lies in the containers that hold its opener too. Its indent says nothing, since formatters add one. */
function closerDepth(rows: readonly Row[], line: number, opener: number | undefined): number {
  const row = rows[line] as Row;
  let depth = opener === undefined ? 0 : (rows[opener] as Row).path.length;
  for (let at = line; depth > 0 && at > (opener as number); at--) {
    if (!isBlank(rows[at] as Row)) depth = Math.min(depth, continuedPath(rows[at] as Row).length);
  }
  return Math.max(depth, quotedPart(row.path.slice(0, writtenDepth(row))).length);
}

/** `plain` are the rows as remark reads them. They are given back as they are if there is no mark among them. */
export function withMarksApart(plain: readonly Row[]): readonly Row[] {
  if (!plain.some(mayBeMark)) return plain;
  const rows = plain.slice();
  const openers = lazily(() => openersOfClosers(plain));
  const put = (line: number, path: ContainerPath, leaf: Row["leaf"], first: boolean): void => {
    const { text, ending, opens } = rows[line] as Row;
    rows[line] = makeRow(text, ending, { path, opens, leaf, first });
  };

  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    if (!mayBeMark(row)) continue;
    const text = markText(row);
    const last = endOfAdmonition(rows, line);
    if (last === line && !isSiteMark(text)) continue;

    let depth = row.path.length;
    // A list in an admonition's body stays the list that remark sees, and so it stays in the item above.
    const holdsContainers = rows.slice(line + 1, last + 1).some(({ opens }) => opens.length > 0);
    if (depth > 0 && !holdsContainers) {
      const own = isCloser(text) ? closerDepth(rows, line, openers().get(line)) : writtenDepth(row);
      if (own < depth) depth = Math.min(depth, Math.max(own, depthBelow(rows, last)));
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
