// In a file that was replaced by hand, as by next week's list, `- [x] Water` may be another task than the one ticked.
import { isEmptyLine } from "../../store/lines/outline.ts";
import type { ReplayedText } from "../../store/lines/replay.ts";
import type { TrackedChange } from "../../store/lines/track.ts";
import { invertMatches, NO_MATCH, unmoved } from "../../text/match.ts";
import { quote } from "../../text/plain.ts";

/**
 * If the file was replaced, an objection for each of today's lines that the undo would edit, move or remove.
 * `isCertain` says which lines need none, such as those with an id.
 */
export function changesToLookalikes(
  { syntax, today, isReplaced }: TrackedChange,
  result: ReplayedText,
  isCertain: (index: number) => boolean = () => false,
): string[] {
  if (!isReplaced) return [];
  const staying = unmoved(invertMatches(result.inToday, today.lines.length));
  return today.lines.flatMap((line, index) => {
    const isLeftAlone = result.lines[staying[index] ?? NO_MATCH]?.text === line.text;
    if (isLeftAlone || isEmptyLine(syntax, line) || isCertain(index)) return [];
    return `change line ${index + 1}, ${quote(line.text)}, which may be another task, since most of the file was replaced by hand`;
  });
}
