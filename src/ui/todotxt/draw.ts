// The colours of a task's line, for tool results and the pane alike.
import { LONGEST_TODO_TXT_LINE } from "../../commands/todotxt/lines.ts";
import { clip } from "../../text/plain.ts";
import type { Span } from "../../text/splice.ts";
import type { TodoTxtTask } from "../../todotxt/types.ts";
import type { Color, StyledText } from "../paint.ts";

const PRIORITIES: Readonly<Record<string, Color>> = { A: "error", B: "warning", C: "success" };
const TAGS = { project: "accent", context: "mdLink", metadata: "muted" } as const;

export function drawTodoTxtTask({ raw, done, priority, spans, tags }: TodoTxtTask): StyledText[] {
  const line = clip(raw, LONGEST_TODO_TXT_LINE);
  if (done) return [{ text: line, color: "dim" }];
  const pieces: StyledText[] = [];
  let drawn = 0;
  const draw = (span: Span | undefined, style: Omit<StyledText, "text">): void => {
    if (!span) return;
    const [start, end] = [span.start - spans.raw.start, span.end - spans.raw.start];
    pieces.push(
      { text: line.slice(drawn, start), color: "text" },
      { text: line.slice(start, end), ...style },
    );
    drawn = end;
  };
  draw(spans.priority, { color: PRIORITIES[priority ?? ""] ?? "accent", bold: true });
  draw(spans.created, { color: "dim" });
  for (const tag of tags) draw(tag, { color: TAGS[tag.type] });
  return [...pieces, { text: line.slice(drawn), color: "text" } as const].filter(({ text }) => text !== "");
}
