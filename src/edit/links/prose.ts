// The parts of a page in which a link can stand: all but code and what a site takes for code or a comment.
import { type Blocks, parseBlocks, startOf } from "../../markdown/blocks.ts";
import { fromColumn, skipSpace, widthOf } from "../../markdown/prefix.ts";
import { type Row, textStart } from "../../markdown/rows.ts";
import { isAdmonitionLine, markText } from "../../markdown/site-marks.ts";
import { containersIn, linesWithNoMarkdown } from "../containers.ts";
import { blocksOfValue } from "../fragment.ts";

/** A block, or a line of a table or of front matter. What stands before its lines, such as `> `, is given as spaces. */
export interface Passage {
  readonly leaf: Row["leaf"];
  readonly start: number;
  text: string;
}

const INDENT = 4;

const indentOf = (text: string): number => widthOf(text.slice(0, skipSpace(text, 0)));

/** To remark, all that follows `<Tabs>` up to a blank line is HTML. In MDX it is markdown, so each tag is made to look like that. */
function withTagsAsText(source: string): string {
  return source
    .replace(/^([ \t]*)<[a-z/](?=.*>[ \t]*$)/gim, "$1# ")
    .replace(/^([ \t]*)<(?=[a-z/])/gim, "$1x");
}

/** The lines from `first` on that are blank or reach `column`, without that indent. */
function indentedLines(rows: readonly Row[], first: number, column: number): string[] {
  const lines: string[] = [];
  for (let row = rows[first]; row; row = rows[first + lines.length]) {
    if (row.text.trim() !== "" && indentOf(row.text) < column) break;
    lines.push(fromColumn(row.text, column));
  }
  return lines;
}

function hiddenLines(blocks: Blocks): Uint8Array {
  const lines = linesWithNoMarkdown(blocks).slice();
  for (const { name, first, last } of containersIn(blocks)) if (name === "%%") lines.fill(1, first, last + 1);
  return lines;
}

/** In page order. */
export function passagesIn(page: Blocks, isMdx: boolean): Passage[] {
  const { source } = page;
  const passages: Passage[] = [];

  /** `endOf` gives the offset in the page at which a line's text ends. */
  function read(blocks: Blocks, first: number, endOf: (line: number) => number): void {
    const { rows } = blocks;
    const isHidden = hiddenLines(blocks);

    /** Reads an indented body as a text of its own, and gives the number of its lines. */
    function readBody(from: number, column: number): number {
      const lines = indentedLines(rows, from, column);
      if (lines.length > 0) read(blocksOfValue(lines.join("\n")), 2, (line) => endOf(from + line - 2));
      return lines.length;
    }

    for (let line = first; line < rows.length; line++) {
      const row = rows[line] as Row;
      const { leaf, text, path } = row;
      if (leaf === "code" && isMdx) {
        // MDX has no indented code.
        const indent = indentOf(text);
        const column = Math.max(
          indent - (indent % INDENT),
          path.reduce((sum, width) => sum + width, INDENT),
        );
        line += Math.max(0, readBody(line, column) - 1);
      }
      if (!leaf || leaf === "code" || leaf === "fence" || isHidden[line]) continue;
      const start = endOf(line) - (text.length - textStart(row));
      const own = source.slice(start, endOf(line));
      const last = passages.at(-1);
      if (last?.leaf === leaf && !row.first && leaf !== "table" && leaf !== "front-matter")
        last.text += "\n".padEnd(start - last.start - last.text.length) + own;
      else passages.push({ leaf, start, text: own });
      if (leaf !== "front-matter" && isAdmonitionLine(markText(row)))
        line += readBody(line + 1, widthOf(text.slice(0, textStart(row))) + INDENT);
    }
  }

  const blocks = isMdx ? parseBlocks(withTagsAsText(source)) : page;
  read(blocks, 0, (line) => startOf(page, line) + (page.rows[line] as Row).text.length);
  return passages;
}
