// A code fence that lacks its closing line hides every task down to the end of the file, or to the next code block.
import { contentIn, samePath } from "../../markdown/prefix.ts";
import { type Row, restOfLeaf, textStart } from "../../markdown/rows.ts";
import type { View } from "../view/view.ts";
import { looksLikeTask } from "./boxes.ts";
import type { Problem } from "./problem.ts";

/** Three or more backticks or tildes, and the language after them. */
const FENCE_LINE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})\s*(.*?)\s*$/;

interface FencedBlock {
  readonly opening: Row;
  readonly hasLanguage: boolean;
  /** The line inside it at which another block was meant to start, or the one after it if nothing closes it. */
  readonly brokenAt: number | undefined;
  readonly hidesTask: boolean;
}

function fencedBlock(rows: readonly Row[], opening: Row, line: number): FencedBlock {
  const [, signs = "", language = ""] = FENCE_LINE.exec(opening.text.slice(textStart(opening))) ?? [];
  const texts = restOfLeaf(rows, line).map((at) => contentIn((rows[at] as Row).text, opening.path));
  const next = texts.findIndex((text) => FENCE_LINE.exec(text)?.[1]?.startsWith(signs));
  const code = next < 0 ? texts : texts.slice(0, next);
  const isClosed = FENCE_LINE.exec(texts[next] ?? "")?.[2] === "";
  const brokenAt = isClosed ? undefined : line + code.length + 1;
  return { opening, hasLanguage: language !== "", brokenAt, hidesTask: code.some(looksLikeTask) };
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
  for (let line = rows.length - 1; line >= 0; line--) {
    const opening = rows[line] as Row;
    if (opening.leaf !== "fence" || !opening.first) continue;
    const block = fencedBlock(rows, opening, line);
    const { brokenAt } = block;
    const isInDoubt = below !== undefined && !below.hasLanguage && samePath(below.opening.path, opening.path);
    below = brokenAt !== undefined || isInDoubt ? block : undefined;
    if (!below || !block.hidesTask) continue;
    const cause = causeOf(rows, brokenAt);
    const reason = `This code fence ${cause}, so the tasks below it are read as code. Close it where its code ends.`;
    yield { code: "unclosed-fence", line, at: textStart(opening), reason };
  }
}
