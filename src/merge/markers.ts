// Writes conflict markers as git does, and reads them out of a base that git made from several ancestors.
import { bomLength, splitLines } from "../text/lines.ts";
import { printable } from "../text/plain.ts";
import type { MergedFileStyle } from "./file-style.ts";
import { isSettled, type MergeRegion } from "./lines.ts";
import type { MergeSide, VersionName } from "./sides.ts";
import type { MergeOptions } from "./types.ts";

export const DEFAULT_MARKER_SIZE = 7;

/**
 * A conflict as written. `line` is that of its opening marker. `ours` and `theirs` say where it ends in each
 * side's lines.
 */
export interface MarkedConflict extends Readonly<Record<MergeSide, number>> {
  readonly line: number;
}

export function showsBase({ conflictStyle }: MergeOptions): boolean {
  return conflictStyle === "diff3" || conflictStyle === "zdiff3";
}

/** Each line of `regions` carries its own ending. */
export function writeMarkers(
  regions: readonly MergeRegion[],
  fileStyle: MergedFileStyle,
  options: MergeOptions,
): { text: string; marked: MarkedConflict[] } {
  const marker = (sign: string, version?: VersionName): string => {
    const label = version ? ` ${printable(options.labels?.[version] ?? "").trim() || version}` : "";
    return sign.repeat(options.markerSize ?? DEFAULT_MARKER_SIZE) + label + fileStyle.ending;
  };
  const marked: MarkedConflict[] = [];
  const seen = { ours: 0, theirs: 0 };
  let line = 1;
  const lines = regions.flatMap((region) => {
    let written = region as readonly string[];
    if (isSettled(region)) {
      seen.ours += region.length;
      seen.theirs += region.length;
    } else {
      seen.ours += region.ours.length;
      seen.theirs += region.theirs.length;
      marked.push({ line, ...seen });
      const base = showsBase(options) ? [marker("|", "base"), ...region.base] : [];
      written = [
        marker("<", "ours"),
        ...region.ours,
        ...base,
        marker("="),
        ...region.theirs,
        marker(">", "theirs"),
      ];
    }
    line += written.length;
    return written;
  });
  const last = regions.findLast((region) => !isSettled(region) || region.length > 0);
  return { text: fileStyle.join(lines, last && !isSettled(last)), marked };
}

/** The text that is left by taking one side of each conflict whose markers are `size` long. */
export function takeSideOfConflicts(text: string, size: number, side: MergeSide): string {
  const marker = new RegExp(String.raw`^([<|=>])\1{${size - 1}}(?: |$)`);
  const start = bomLength(text);
  let kept = text.slice(0, start);
  let inside: VersionName | undefined;
  for (const line of splitLines(text.slice(start))) {
    const sign = marker.exec(line.text)?.[1];
    if (sign === "<") inside = "ours";
    else if (sign === "|" && inside === "ours") inside = "base";
    else if (sign === "=" && inside && inside !== "theirs") inside = "theirs";
    else if (sign === ">" && inside === "theirs") inside = undefined;
    else if (!inside || inside === side) kept += line.text + line.ending;
  }
  // An opening marker that is never closed starts no conflict.
  return inside ? text : kept;
}
