// A todo as markdown, in a frame over the middle of the screen.
import { visibleWidth } from "@mariozechner/pi-tui";
import { fitWidth, paint } from "../paint.ts";
import { reader } from "../pane/dialogs.ts";
import { cancels, hintLines } from "../pane/keys.ts";
import type { Binding, Pane } from "../pane/types.ts";
import type { Session } from "../session.ts";

const SHARE = 0.8;
const OPTIONS = { overlay: true, overlayOptions: { anchor: "center", width: `${SHARE * 100}%` } } as const;

export interface Page {
  readonly title: string;
  /** Asked for at each drawing. */
  text(): string;
  /** Each closes the overlay and then runs. */
  readonly bindings: readonly Binding<never>[];
}

/** Settles when the overlay has closed, and `pane` has the keys again. */
export async function showOverlay(
  session: Session,
  { title, text, bindings }: Page,
  pane: Pane,
): Promise<void> {
  const dialog = reader(title, text, bindings, pane);
  const action = await session.ctx.ui.custom<(() => unknown) | undefined>(
    (tui, theme, _keys, close) => ({
      invalidate() {},
      handleInput(data) {
        const chosen = dialog.press(data);
        if (chosen || cancels(data)) close(chosen);
        tui.requestRender();
      },
      render(width) {
        const inner = Math.max(1, width - 2);
        const border = (line: string): string => theme.fg("border", line);
        const framed = (line: string): string =>
          border("│") + line + " ".repeat(inner - visibleWidth(line)) + border("│");
        const head = [paint(theme, [" ", { text: title, color: "accent", bold: true }], inner), ""];
        const hints = hintLines(dialog.hints, inner - 1);
        const foot = ["", ...hints.map((hint) => paint(theme, [{ text: ` ${hint}`, color: "dim" }], inner))];
        const room = Math.floor(tui.terminal.rows * SHARE) - head.length - foot.length - 2;
        const lines = [...head, ...dialog.render(theme, inner, Math.max(1, room)), ...foot].map(framed);
        const rule = "─".repeat(inner);
        return [border(`╭${rule}╮`), ...lines, border(`╰${rule}╯`)].map((line) => fitWidth(line, width));
      },
    }),
    OPTIONS,
  );
  await action?.();
}
