// A code fence that lacks its closing line hides every task down to the end of the file, or to the next code block.
import { contentIn, samePath } from "../../markdown/prefix.ts";
import { type Row, textStart } from "../../markdown/rows.ts";
import type { View } from "../view/view.ts";
import { looksLikeTask } from "./boxes.ts";
import type { Problem } from "./problem.ts";

/** Three or more backticks or tildes, and the language after them. */
const FENCE_LINE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})\s*(.*?)\s*$/;

interface FencedBlock {
  readonly line: number;
  readonly opening: Row;
  readonly hasLanguage: boolean;
  /** The line inside it at which another block was meant to start, or the one after it if nothing closes it. */
  brokenAt: number | undefined;
  hidesTask: boolean;
}

function fencedBlocks(rows: readonly Row[]): FencedBlock[] {
  const blocks: FencedBlock[] = [];
  for (let line = 0; line < rows.length; line++) {
    const opening = rows[line] as Row;
    if (opening.leaf !== "fence" || !opening.first) continue;
    const [, signs = "", language = ""] = FENCE_LINE.exec(opening.text.slice(textStart(opening))) ?? [];
    const block: FencedBlock = {
      line,
      opening,
      hasLanguage: language !== "",
      brokenAt: undefined,
      hidesTask: false,
    };
    blocks.push(block);
    for (let at = line + 1; ; at++) {
      const row = rows[at];
      const text = row?.leaf === "fence" && !row.first ? contentIn(row.text, row.path) : undefined;
      const [, inner = "", innerLanguage] = FENCE_LINE.exec(text ?? "") ?? [];
      if (text === undefined || inner.startsWith(signs)) {
        if (text === undefined || innerLanguage) block.brokenAt = at;
        break;
      }
      block.hidesTask ||= looksLikeTask(text);
    }
  }
  return blocks;
}

function causeOf(rows: readonly Row[], brokenAt: number | undefined): string {
  if (brokenAt === undefined) return "seems to be closed only by the start of a later block";
  const row = rows[brokenAt];
  const isInsideFence = row?.leaf === "fence" && !row.first;
  return isInsideFence ? `is not closed before the block on line ${brokenAt + 1}` : "is never closed";
}

export function* brokenFences({ blocks: { rows } }: View): Generator<Problem> {
  // Where a later block's opening line closed a fence, that block's closing line opens another, and so on down to
  // one that is plainly broken. So a broken fence with no language puts the one above it in doubt too.
  let below: FencedBlock | undefined;
  for (const block of fencedBlocks(rows).reverse()) {
    const { line, opening, brokenAt } = block;
    const isInDoubt = below !== undefined && !below.hasLanguage && samePath(below.opening.path, opening.path);
    below = brokenAt !== undefined || isInDoubt ? block : undefined;
    if (!below || !block.hidesTask) continue;
    const cause = causeOf(rows, brokenAt);
    const reason = `This code fence ${cause}, so the tasks below it are read as code. Close it where its code ends.`;
    yield { code: "unclosed-fence", line, at: textStart(opening), reason };
  }
}
