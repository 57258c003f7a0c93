// What belongs to the file rather than to any line: its byte order mark, line ending and final newline.
import { BOM, bomLength, lineEnding, splitLines } from "../text/lines.ts";
import { mapVersions, type ThreeVersions, winningValue } from "./sides.ts";

export interface MergedFileStyle {
  readonly ending: string;
  /** A line's text with the ending that it gets in the result. */
  withEnding(line: { readonly text: string; readonly ending?: string }): string;
  /** The lines of one version, each with the ending that it would get. */
  split(text: string): string[];
  /**
   * Joins lines that have their endings into the whole file. A conflict marker on the last line always keeps its
   * ending.
   */
  join(lines: readonly string[], endsInMarker?: boolean): string;
}

/** The ending of every line that has one, if they agree. */
function onlyEnding(text: string): string | undefined {
  const endings = new Set(text.match(/\r\n?|\n/g));
  return endings.size === 1 ? [...endings][0] : undefined;
}

export function mergeFileStyle(texts: ThreeVersions<string>): MergedFileStyle {
  const bom = winningValue(mapVersions(texts, bomLength)) ? BOM : "";
  const lacksFinalNewline = winningValue(
    mapVersions(texts, (text) => text !== BOM && /[^\r\n]/.test(text.slice(-1))),
  );
  // If one side converted the file's line endings, the other's new lines are converted too.
  const only = mapVersions(texts, onlyEnding);
  const converted = [only.ours, only.theirs].find((ending) => ending && ending !== only.base);
  const wasUniform = only.base !== undefined || !/[\r\n]/.test(texts.base);
  const forced = wasUniform ? converted : undefined;
  const ending = forced ?? lineEnding(texts.ours + texts.theirs + texts.base);
  const withEnding: MergedFileStyle["withEnding"] = (line) => line.text + (forced ?? (line.ending || ending));
  return {
    ending,
    withEnding,
    split: (text) => splitLines(text.slice(bomLength(text))).map(withEnding),
    join(lines, endsInMarker) {
      const text = lines.join("");
      const cut =
        lacksFinalNewline && !endsInMarker ? (/\r?\n$|\r$/.exec(text.slice(-2))?.[0].length ?? 0) : 0;
      return bom + text.slice(0, text.length - cut);
    },
  };
}
