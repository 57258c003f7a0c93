// What can open inside a pane: a prompt, a confirmation, a menu and a markdown reader.
import { Input, Markdown, type MarkdownTheme } from "@mariozechner/pi-tui";
import { splitLines } from "../../text/lines.ts";
import { printable } from "../../text/plain.ts";
import { fitWidth, paint, paintWrapped, type Theme } from "../paint.ts";
import { asArrow, bindingFor, positionAfterKey, pressed } from "./keys.ts";
import { createRows } from "./rows.ts";
import type { Binding, MenuChoice, Pane, PaneAction, PaneRow } from "./types.ts";

export interface Dialog {
  /** A dialog with a title takes the list's place. One without stands under the list. */
  readonly title?: string;
  readonly hints: readonly string[];
  /** Stays open if its action fails, so that the text can be mended. */
  readonly retries?: boolean;
  render(theme: Theme, width: number, height: number): string[];
  /** Gives the action that ends the dialog, if this key does. */
  press(data: string): PaneAction | undefined;
}

const nothing: PaneAction = () => {};

/** One line of typing, with pi-tui's editing keys. */
export function createField(value = ""): {
  text(): string;
  type(data: string): void;
  draw(width: number): string;
} {
  const input = new Input();
  input.focused = true;
  // Pasted, because `setValue` would leave the cursor at the start.
  if (value) input.handleInput(`\x1b[200~${printable(value)}\x1b[201~`);
  return {
    text: () => input.getValue(),
    type(data) {
      input.handleInput(data);
      input.setValue(printable(input.getValue()));
    },
    draw: (width) => fitWidth(input.render(width)[0] ?? "", width),
  };
}

export function prompt(label: string, value: string, submit: (text: string) => unknown): Dialog {
  const field = createField(value);
  return {
    hints: ["enter save", "esc cancel"],
    retries: true,
    render: (theme, width) => [paint(theme, [{ text: label, color: "accent" }], width), field.draw(width)],
    press(data) {
      if (pressed(data, "enter")) return () => submit(field.text());
      field.type(data);
      return undefined;
    },
  };
}

export function confirmation(question: string, yes: PaneAction): Dialog {
  return {
    hints: ["enter yes", "esc no"],
    render: (theme, width) =>
      paintWrapped(theme, [{ text: ` ${question}`, color: "warning" }], width).slice(0, 4),
    press(data) {
      if (pressed(data, "enter", "y")) return yes;
      return pressed(data, "n") ? nothing : undefined;
    },
  };
}

export function menu(title: string, choices: readonly MenuChoice[], wraps?: boolean): Dialog {
  const rows = createRows<PaneRow & MenuChoice>(wraps);
  rows.replace(choices.map((choice) => ({ ...choice, key: choice.label, line: choice.label })));
  return {
    title,
    hints: ["enter choose", "esc back"],
    render: rows.render,
    press(data) {
      if (rows.move(asArrow(data))) return undefined;
      return pressed(data, "enter") ? rows.current()?.run : pressed(data, "q") ? nothing : undefined;
    },
  };
}

/**
 * The older Pi leaves out a checkbox when it draws markdown. With a no-break space after it, the box is drawn as
 * text.
 */
function keepBox(line: string): string {
  return line.replace(/^([ >]*(?:(?:[-*+]|\d+[.)]) [ >]*)+\[[ xX]\]) /, "$1\u00A0");
}

/** `text` is asked for at each drawing, so the reader can follow a file and keep its place. */
export function reader(
  title: string,
  text: () => string,
  bindings: readonly Binding<never>[],
  pane: Pane,
  theme: MarkdownTheme,
): Dialog {
  const markdown = new Markdown("", 1, 0, theme);
  let shown = "";
  let top = 0;
  let page = 1;
  let scrollPositions = 1;
  return {
    title,
    hints: ["↑↓ scroll", "←→ page", ...bindings.flatMap((binding) => binding.hint ?? []), "esc back"],
    render(_theme, width, height) {
      if (shown !== text()) {
        shown = text();
        const safe = splitLines(shown).map((line) => printable(line.text.replaceAll("\t", "    ")));
        markdown.setText(safe.map(keepBox).join("\n"));
      }
      const lines = markdown.render(width);
      page = height;
      scrollPositions = Math.max(1, lines.length - height + 1);
      top = Math.min(top, scrollPositions - 1);
      return lines.slice(top, top + height).map((line) => fitWidth(line, width));
    },
    press(data) {
      const binding = bindingFor(data, bindings);
      if (binding) return () => binding.run(undefined, pane);
      const turn = Number(pressed(data, "right")) - Number(pressed(data, "left"));
      top =
        positionAfterKey(asArrow(data), top, scrollPositions, page) ??
        Math.max(0, Math.min(scrollPositions - 1, top + turn * page));
      return pressed(data, "enter", "q") ? nothing : undefined;
    },
  };
}
