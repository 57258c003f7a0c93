// A todo as markdown, in a frame over the middle of the screen.
import { visibleWidth } from "@mariozechner/pi-tui";
import type { PaneHost } from "../host.ts";
import { fitWidth, paint } from "../paint.ts";
import { reader } from "../pane/dialogs.ts";
import { cancels, hintLines } from "../pane/keys.ts";
import type { Binding, Pane, PaneAction } from "../pane/types.ts";

const SHARE = 0.8;

export interface OverlayPage {
  readonly title: string;
  /** Asked for at each drawing. */
  text(): string;
  /** Each closes the overlay and then runs. */
  readonly bindings: readonly Binding<never>[];
}

/** Settles when the overlay has closed, and `pane` has the keys again. */
export async function showOverlay(
  host: PaneHost,
  { title, text, bindings }: OverlayPage,
  pane: Pane,
): Promise<void> {
  let chosen: PaneAction | undefined;
  await host.show({ share: SHARE }, ({ theme, markdownTheme, rows, redraw, close }) => {
    const dialog = reader(title, text, bindings, pane, markdownTheme);
    return {
      invalidate() {},
      handleInput(data) {
        chosen = dialog.press(data);
        if (chosen || cancels(data)) close();
        redraw();
      },
      render(width) {
        const inner = Math.max(1, width - 2);
        const border = (line: string): string => theme.fg("border", line);
        const framed = (line: string): string =>
          border("│") + line + " ".repeat(inner - visibleWidth(line)) + border("│");
        const head = [paint(theme, [" ", { text: title, color: "accent", bold: true }], inner), ""];
        const hints = hintLines(dialog.hints, inner - 1);
        const foot = ["", ...hints.map((hint) => paint(theme, [{ text: ` ${hint}`, color: "dim" }], inner))];
        const room = Math.floor(rows() * SHARE) - head.length - foot.length - 2;
        const lines = [...head, ...dialog.render(theme, inner, Math.max(1, room)), ...foot].map(framed);
        const rule = "─".repeat(inner);
        return [border(`╭${rule}╮`), ...lines, border(`╰${rule}╯`)].map((line) => fitWidth(line, width));
      },
    };
  });
  await chosen?.();
}
