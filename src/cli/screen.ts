// The whole terminal for one component, and the terminal as it was afterwards, however the program ends.
import { constants } from "node:os";
import { styleText } from "node:util";
import { CURSOR_MARKER, isKeyRelease, type MarkdownTheme, ProcessTerminal } from "@mariozechner/pi-tui";
import type { PaneHost } from "../ui/host.ts";
import type { Color, Theme } from "../ui/paint.ts";

type TextStyle = Parameters<typeof styleText>[0];

/** The other screen, with no cursor and no wrapping, and the way back. */
const [ENTER, LEAVE] = ["\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"];
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Only the terminal's own colours, so that they suit a light background and a dark one. */
const STYLES: Readonly<Partial<Record<Color, TextStyle>>> = {
  muted: "gray",
  dim: "gray",
  border: "gray",
  accent: "cyan",
  success: "green",
  warning: "yellow",
  error: "red",
  mdHeading: "magenta",
  mdLink: "blue",
};

const styler =
  (style: TextStyle | undefined) =>
  (text: string): string =>
    style ? styleText(style, text, { stream: process.stdout }) : text;

const THEME: Theme = {
  fg: (color, text) => styler(STYLES[color])(text),
  bg: (_color, text) => styler("bold")(text),
  bold: styler("bold"),
};

const MARKDOWN_THEME: MarkdownTheme = {
  heading: styler("magenta"),
  link: styler("blue"),
  linkUrl: styler("gray"),
  code: styler("cyan"),
  codeBlock: styler("cyan"),
  codeBlockBorder: styler("gray"),
  quote: styler("italic"),
  quoteBorder: styler("gray"),
  hr: styler("gray"),
  listBullet: styler("cyan"),
  bold: styler("bold"),
  italic: styler("italic"),
  strikethrough: styler("strikethrough"),
  underline: styler("underline"),
};

/**
 * pi-tui's own renderer is made for a program that scrolls, and clears the terminal's history at each resize. So only
 * its reading of keys is used here.
 */
export const showFullScreen: PaneHost["show"] = (_placement, create) =>
  new Promise((resolve) => {
    const terminal = new ProcessTerminal();
    let drawn: readonly string[] = [];
    let isOpen = true;

    function draw(): void {
      if (!isOpen) return;
      const lines = component.render(terminal.columns).slice(0, terminal.rows);
      const changed = Array.from({ length: terminal.rows }, (_, at) =>
        drawn.length > 0 && lines[at] === drawn[at]
          ? ""
          : `\x1b[${at + 1};1H\x1b[0m\x1b[2K${(lines[at] ?? "").replace(CURSOR_MARKER, "")}`,
      );
      drawn = lines;
      terminal.write(changed.join(""));
    }

    function restore(): void {
      if (!isOpen) return;
      isOpen = false;
      terminal.stop();
      terminal.write(LEAVE);
    }

    const component = create({
      theme: THEME,
      markdownTheme: MARKDOWN_THEME,
      rows: () => terminal.rows,
      redraw: draw,
      close() {
        restore();
        resolve();
      },
    });
    // Node runs this before it prints an uncaught error, so the error lands on the usual screen.
    process.on("exit", restore);
    for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
    terminal.write(ENTER);
    terminal.start(
      (data) => isKeyRelease(data) || component.handleInput?.(data),
      () => {
        drawn = [];
        draw();
      },
    );
    draw();
  });
