// The one way to the screen. A line is data until here, so none is too wide or carries a file's escapes.
import { type Component, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { printable } from "../text/plain.ts";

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
  return fitWidth(colored(theme, line), width);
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
