// The one way to the screen. A line is data until here, so none is too wide or carries a file's escapes.
import { stripVTControlCharacters } from "node:util";
import { type Component, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { printable } from "../text/plain.ts";

/** A piece that shrinks keeps this much of the line. */
const LEAST_SHARE = 0.35;

/** The names are those of Pi's themes. */
export type Color =
  | (
      | "text"
      | "muted"
      | "dim"
      | "accent"
      | "border"
      | "success"
      | "warning"
      | "error"
      | "mdHeading"
      | "mdLink"
    )
  | ("toolTitle" | "toolOutput" | "toolDiffAdded" | "toolDiffRemoved" | "toolDiffContext");

export interface Theme {
  fg(color: Color, text: string): string;
  bg(color: "selectedBg", text: string): string;
  bold(text: string): string;
}

export interface StyledText {
  readonly text: string;
  readonly color?: Color;
  readonly bold?: boolean;
  /** Stands in for `text` in a line that is too long. */
  readonly brief?: string | undefined;
  /** In a line that is still too long, this piece is cut first, so that the dates and holders after it stay in sight. */
  readonly shrinks?: boolean;
}

/** One line: plain text, or pieces of it. */
export type StyledLine = string | readonly (string | StyledText)[];

function colored(theme: Theme, line: StyledLine): string {
  return [line]
    .flat()
    .map((piece) => {
      const { text, color, bold }: StyledText = typeof piece === "string" ? { text: piece } : piece;
      const safe = bold ? theme.bold(printable(text)) : printable(text);
      return color ? theme.fg(color, safe) : safe;
    })
    .join("");
}

/** Cuts a line that is already coloured. Pi stops if a line is wider than the terminal. */
export function fitWidth(line: string, width: number): string {
  return visibleWidth(line) <= width ? line : truncateToWidth(line, width, "…");
}

export function paint(theme: Theme, line: StyledLine, width: number): string {
  const whole = colored(theme, line);
  if (visibleWidth(whole) <= width) return whole;
  const brief = [line]
    .flat()
    .map((piece) => (typeof piece === "string" ? piece : { ...piece, text: piece.brief ?? piece.text }));
  const excess = visibleWidth(colored(theme, brief)) - width;
  const pieces = brief.map((piece) => {
    if (typeof piece === "string" || !piece.shrinks) return piece;
    const text = printable(piece.text);
    const room = Math.max(visibleWidth(text) - excess, Math.floor(width * LEAST_SHARE));
    return { ...piece, text: stripVTControlCharacters(fitWidth(text, room)) };
  });
  return fitWidth(colored(theme, pieces), width);
}

export function paintWrapped(theme: Theme, line: StyledLine, width: number): string[] {
  return wrapTextWithAnsi(colored(theme, line), width).map((part) => fitWidth(part, width));
}

/** A component that keeps its lines until the width or the theme changes. */
export function cachedComponent(draw: (width: number) => string[]): Component {
  let last: { width: number; lines: string[] } | undefined;
  return {
    render(width) {
      if (last?.width !== width) last = { width, lines: draw(width) };
      return last.lines;
    },
    invalidate() {
      last = undefined;
    },
  };
}
