// Rows with a cursor, in a window that scrolls. The list and the menu are both made of this.
import { visibleWidth } from "@mariozechner/pi-tui";
import { paint, type Theme } from "../paint.ts";
import { positionAfterKey, pressed } from "./keys.ts";
import type { PaneRow } from "./types.ts";

export interface RowWindow<Listed extends PaneRow> {
  current(): Listed | undefined;
  /** Shows other rows. The cursor goes to the row with `key`, else stays on its row, else stays at its index. */
  replace(rows: readonly Listed[], key?: string): void;
  /** Whether `data` was a movement key. */
  move(data: string): boolean;
  /** "3/40", while some rows are out of sight. */
  position(): string;
  render(theme: Theme, width: number, height: number): string[];
}

export function createRows<Listed extends PaneRow>(wraps = false): RowWindow<Listed> {
  let all: readonly Listed[] = [];
  let selectable: readonly Listed[] = [];
  let cursor = 0;
  let top = 0;
  let page = 10;
  return {
    current: () => selectable[cursor],
    replace(rows, key = selectable[cursor]?.key) {
      all = rows;
      selectable = rows.filter((row) => !row.heading);
      const found = selectable.findIndex((row) => row.key === key);
      cursor = found >= 0 ? found : Math.max(0, Math.min(cursor, selectable.length - 1));
    },
    move(data) {
      const to = positionAfterKey(data, cursor, selectable.length, page);
      const atEdge = wraps && to === cursor && pressed(data, "up", "down");
      cursor = atEdge ? Math.max(0, selectable.length - 1 - cursor) : (to ?? cursor);
      return to !== undefined;
    },
    position: () => (all.length > page ? `${cursor + 1}/${selectable.length}` : ""),
    render(theme, width, height) {
      page = height;
      const at = Math.max(0, all.indexOf(selectable[cursor] as Listed));
      // The row above stays in sight, as it may be the heading.
      top = Math.max(0, at - height + 1, Math.min(top, at - 1, all.length - height));
      return all.slice(top, top + height).map((row) => {
        if (row !== selectable[cursor]) return paint(theme, ["  ", row.line].flat(), width);
        const line = paint(
          theme,
          [{ text: "› ", color: "accent", bold: true } as const, row.line].flat(),
          width,
        );
        return theme.bg("selectedBg", line + " ".repeat(width - visibleWidth(line)));
      });
    },
  };
}
