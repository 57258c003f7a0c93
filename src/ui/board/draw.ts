// The colours of the board's rows, for tool results and the pane alike.
import type { Todo } from "../../board/types.ts";
import type { TodoPart } from "../../commands/board/lines.ts";
import type { Color, StyledText } from "../paint.ts";

const COLORS: Readonly<Record<TodoPart["kind"], Color>> = {
  id: "dim",
  title: "text",
  status: "muted",
  progress: "accent",
  own: "success",
  claim: "warning",
  tags: "dim",
  problem: "error",
};

export function drawHeading(text: string): StyledText[] {
  return [{ text, color: "mdHeading", bold: true }];
}

export function drawTodo({ closed }: Todo, parts: readonly TodoPart[]): StyledText[] {
  return parts.map(({ kind, text }, index) => ({
    text: index === 0 ? text : ` ${text}`,
    color: closed && kind === "title" ? "muted" : COLORS[kind],
  }));
}
