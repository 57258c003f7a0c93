// A three-way merge of task files: tasks field by field, and prose by lines. Start reading at `by-tasks.ts`.
//
// A "part" is a section, list item or block of text in one version (`parts.ts`). Each side's parts are paired with
// the base's (`match.ts`), and the up to three parts of one thing make a "node" (`nodes.ts`). A "resolution" is a
// complete result in which one side, the "favoured" one, wins every conflict (`resolution.ts`).
import { parseBlocks, reparseBlocks } from "../markdown/blocks.ts";
import { TaskError } from "../text/error.ts";
import { cleanResult, mergeByLines } from "./by-lines.ts";
import { mergeByTasks } from "./by-tasks.ts";
import { mergeFileStyle } from "./file-style.ts";
import { DEFAULT_MARKER_SIZE, takeSideOfConflicts } from "./markers.ts";
import { mapVersions, otherSide, SIDES, type ThreeVersions } from "./sides.ts";
import { CONFLICT_STYLES, type MergeOptions, type MergeResult } from "./types.ts";
import { viewForMerge } from "./view.ts";

export type { ConflictKind, MergeConflict, MergeOptions, MergeResult } from "./types.ts";

const MAX_MARKER_SIZE = 1000;

/**
 * After a criss-cross merge, git makes the base by merging two ancestors, and leaves their conflicts marked in it.
 * If the result is the same with either half of those conflicts as the base, they do not matter.
 */
function mergeOverMarkedBase(
  texts: ThreeVersions<string>,
  firstMarker: string,
  options: MergeOptions,
): MergeResult | undefined {
  const size = /^<+/.exec(firstMarker)?.[0].length;
  if (size === undefined) return undefined;
  const [one, other] = SIDES.map((side) => {
    const base = takeSideOfConflicts(texts.base, size, side);
    return mergeTexts({ ...texts, base }, options, false);
  });
  return one?.text === other?.text ? one : undefined;
}

function mergeTexts(
  texts: ThreeVersions<string>,
  options: MergeOptions,
  readsMarkedBase: boolean,
): MergeResult {
  // Two equal sides take no such shortcut: if both started one task, that needs a warning.
  const side = SIDES.find((each) => texts[otherSide(each)] === texts.base);
  if (side) return cleanResult(texts[side]);

  const input = { texts, fileStyle: mergeFileStyle(texts), options };
  try {
    const base = parseBlocks(texts.base);
    const views = mapVersions(texts, (text) => viewForMerge(reparseBlocks(base, text), options));
    const markerLines = mapVersions(views, ({ structure }) => structure.conflicts[0]);
    if (SIDES.some((each) => markerLines[each] !== undefined)) return mergeByLines(input);
    if (markerLines.base === undefined) return mergeByTasks(input, views);
    const firstMarker = base.rows[markerLines.base]?.text ?? "";
    return (readsMarkedBase && mergeOverMarkedBase(texts, firstMarker, options)) || mergeByLines(input);
  } catch (error) {
    if (error instanceof TaskError && ["too-large", "too-deep"].includes(error.code))
      return mergeByLines(input);
    throw error;
  }
}

function checkArguments(texts: ThreeVersions<string>, options: MergeOptions): void {
  const markerSize = options.markerSize ?? DEFAULT_MARKER_SIZE;
  const conflictStyle = options.conflictStyle ?? "merge";
  const refuse = (reason: string): never => {
    throw new TaskError("invalid-argument", reason);
  };
  for (const [name, text] of Object.entries(texts)) {
    if (typeof text !== "string") refuse(`Give the text of ${name} as a string.`);
  }
  if (!Number.isInteger(markerSize) || markerSize > MAX_MARKER_SIZE || markerSize < 1) {
    refuse(`The marker size must be a whole number from 1 to ${MAX_MARKER_SIZE}.`);
  }
  if (!CONFLICT_STYLES.includes(conflictStyle)) {
    refuse(`${conflictStyle} is not a conflict style. Use one of: ${CONFLICT_STYLES.join(", ")}.`);
  }
}

/**
 * Merges two texts that both come from `base`. Conflicts are marked in the text as git marks them. Text that
 * cannot be read as tasks, being past a limit or holding conflict markers already, is merged by lines.
 */
export function merge(
  base: string,
  ours: string,
  theirs: string,
  options?: MergeOptions | null,
): MergeResult {
  const texts = { base, ours, theirs };
  checkArguments(texts, options ?? {});
  return mergeTexts(texts, options ?? {}, true);
}
