// RowWindow with a cursor, in a window that scrolls. The list and the menu are both made of this.
import { visibleWidth } from "@mariozechner/pi-tui";
import { paint, type Theme } from "../paint.ts";
import { positionAfterKey, pressed } from "./keys.ts";
import type { PaneRow } from "./types.ts";

export interface RowWindow<Listed extends PaneRow> {
  current(): Listed | undefined;
  /** The cursor goes to `key`, else stays on its row, else at its place. */
  replace(rows: readonly Listed[], key?: string): void;
  /** Whether `data` was a movement key. */
  move(data: string): boolean;
  /** "3/40", while some rows are out of sight. */
  position(): string;
  render(theme: Theme, width: number, height: number): string[];
}

export function createRows<Listed extends PaneRow>(wraps = false): RowWindow<Listed> {
  let all: readonly Listed[] = [];
  let stops: readonly Listed[] = [];
  let cursor = 0;
  let top = 0;
  let page = 10;
  return {
    current: () => stops[cursor],
    replace(rows, key = stops[cursor]?.key) {
      all = rows;
      stops = rows.filter((row) => !row.heading);
      const found = stops.findIndex((row) => row.key === key);
      cursor = found >= 0 ? found : Math.max(0, Math.min(cursor, stops.length - 1));
    },
    move(data) {
      const to = positionAfterKey(data, cursor, stops.length, page);
      const atEdge = wraps && to === cursor && pressed(data, "up", "down");
      cursor = atEdge ? Math.max(0, stops.length - 1 - cursor) : (to ?? cursor);
      return to !== undefined;
    },
    position: () => (all.length > page ? `${cursor + 1}/${stops.length}` : ""),
    render(theme, width, height) {
      page = height;
      const at = Math.max(0, all.indexOf(stops[cursor] as Listed));
      // The row above stays in sight, as it may be the heading.
      top = Math.max(0, at - height + 1, Math.min(top, at - 1, all.length - height));
      return all.slice(top, top + height).map((row) => {
        if (row !== stops[cursor]) return paint(theme, ["  ", row.line].flat(), width);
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
