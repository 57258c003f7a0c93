// The colours of a task's line, for tool results and the pane alike.
import type { ThemeColor } from "@mariozechner/pi-coding-agent";
import { clip } from "../../text/plain.ts";
import type { Span } from "../../text/splice.ts";
import type { TodoTxtTask } from "../../todotxt/types.ts";
import type { Piece } from "../paint.ts";

export const LONGEST_LINE = 400;

const PRIORITIES: Readonly<Record<string, ThemeColor>> = { A: "error", B: "warning", C: "success" };
const TAGS = { project: "accent", context: "mdLink", metadata: "muted" } as const;

export function drawTask({ raw, done, priority, spans, tags }: TodoTxtTask): Piece[] {
  const line = clip(raw, LONGEST_LINE);
  if (done) return [{ text: line, color: "dim" }];
  const pieces: Piece[] = [];
  let drawn = 0;
  const draw = (span: Span | undefined, style: Omit<Piece, "text">): void => {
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
