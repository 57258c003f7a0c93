// Text that comes to another folder can hold paths in any syntax: an import, an include, a property. They are found by what they name.
import { dirname, join } from "node:path";
import { pathsIn, readDestination } from "../../edit/links/index.ts";
import { type Blocks, startOf } from "../../markdown/blocks.ts";
import type { Span } from "../../text/splice.ts";
import { targetOf } from "../../workspace/links/resolve.ts";
import type { Site } from "../../workspace/links/site.ts";

/** The text that has come from another page, where it now stands. */
export interface Arrival extends Span {
  readonly from: string;
  readonly to: string;
}

/** The offsets of the paths that named a file from the old folder, and do not name it from the new one. */
export function strandedPaths(
  before: Site,
  after: Site,
  { from, to, start, end }: Arrival,
  blocks: Blocks,
): number[] {
  if (dirname(from) === dirname(to)) return [];

  function isStranded({ 0: written, input, index }: RegExpExecArray): boolean {
    const path = readDestination(written, { start: 0, end: 0, form: "bare" })?.path;
    if (!path) return false;
    const old = targetOf(before, { page: from, path, isWiki: false });
    if (old) return old.file !== targetOf(after, { page: to, path, isWiki: false })?.file;
    // An import such as "./Chart" leaves out its file's extension.
    const isImport = /["']\.\.?\//.test(input.slice(index - 1, index + 3));
    return isImport && join(dirname(from), path) !== join(dirname(to), path);
  }

  return blocks.rows.flatMap(({ leaf, text }, line) => {
    const offset = startOf(blocks, line);
    if (leaf === "fence" || offset + text.length <= start || offset >= end) return [];
    return pathsIn(text)
      .filter(isStranded)
      .map(({ index }) => offset + index);
  });
}
