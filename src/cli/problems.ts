// A file's messages as a table. The reporter takes long to load, so only `lint` does that.
import { VFile } from "vfile";
import { reporter } from "vfile-reporter";
import type { AnswerLine } from "../commands/answer.ts";
import { drawLine, hasColour } from "./draw.ts";

export function drawWithProblems(line: AnswerLine): string {
  if (typeof line === "string" || line.kind !== "problems") return drawLine(line);
  const file = new VFile({ path: line.name });
  // Scripts and editors read `line:column`, and the reporter would print a range.
  for (const { reason, place, ruleId, source } of line.messages)
    file.message(reason, { place: place.start, ruleId, source });
  return reporter(file, { color: hasColour });
}
