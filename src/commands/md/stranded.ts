// Text that comes to another folder can hold paths in any syntax: an import, an include, a property. They are found by what they name.
import { dirname, join } from "node:path";
import { pathsIn, readDestination } from "../../edit/links/index.ts";
import { type Blocks, startOf } from "../../markdown/blocks.ts";
import { targetOf } from "../../workspace/links/resolve.ts";
import type { Site } from "../../workspace/links/site.ts";

/** Text that has come from another page. */
export interface Arrival {
  readonly from: string;
  readonly to: string;
  /** Whether it stands at this offset of `to`. */
  isAt(offset: number): boolean;
}

/** The offsets of the paths that named a file from the old folder, and do not name it from the new one. */
export function strandedPaths(
  before: Site,
  after: Site,
  { from, to, isAt }: Arrival,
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
    return (leaf === "fence" ? [] : pathsIn(text))
      .filter((path) => isAt(offset + path.index) && isStranded(path))
      .map(({ index }) => offset + index);
  });
}
