// The merge by lines, as git does it, for text that cannot be merged by tasks. Both merges build their results here.
import type { MergedFileStyle } from "./file-style.ts";
import { type MergeRegion, mergeLines, trimConflict } from "./lines.ts";
import { type MarkedConflict, writeMarkers } from "./markers.ts";
import { mapVersions, type ThreeVersions } from "./sides.ts";
import type { MergeConflict, MergeOptions, MergeResult } from "./types.ts";

export interface MergeInput {
  readonly texts: ThreeVersions<string>;
  readonly fileStyle: MergedFileStyle;
  readonly options: MergeOptions;
}

export function cleanResult(text: string, warnings: readonly string[] = []): MergeResult {
  return { text, clean: true, conflicts: [], warnings };
}

/** `explain` describes the conflicts, and is called only if there are any. */
export function markedResult(
  { fileStyle, options }: MergeInput,
  regions: readonly MergeRegion[],
  explain: (marked: readonly MarkedConflict[]) => MergeConflict[],
): MergeResult {
  const { text, marked } = writeMarkers(regions, fileStyle, options);
  return marked.length === 0
    ? cleanResult(text)
    : { text, clean: false, conflicts: explain(marked), warnings: [] };
}

export function mergeByLines(input: MergeInput): MergeResult {
  const regions = mergeLines(mapVersions(input.texts, input.fileStyle.split));
  const shown = input.options.conflictStyle === "diff3" ? regions : regions.flatMap(trimConflict);
  const message = "Both sides changed these lines.";
  return markedResult(input, shown, (marked) => marked.map(({ line }) => ({ kind: "text", line, message })));
}
