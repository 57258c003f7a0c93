// The colours of the board's rows, for tool results and the pane alike.
import type { ThemeColor } from "@mariozechner/pi-coding-agent";
import { type BoardRow, type Part, partsOf } from "../../board/lines.ts";
import type { Piece } from "../paint.ts";

const COLORS: Readonly<Record<Part["kind"], ThemeColor>> = {
  id: "dim",
  title: "text",
  status: "muted",
  progress: "accent",
  own: "success",
  claim: "warning",
  tags: "dim",
  problem: "error",
};

export function drawRow(row: BoardRow, session: string): Piece[] {
  if (typeof row === "string") return [{ text: row, color: "mdHeading", bold: true }];
  return partsOf(row, session).map(({ kind, text }, index) => ({
    text: index === 0 ? text : ` ${text}`,
    color: row.closed && kind === "title" ? "muted" : COLORS[kind],
  }));
}
