// Cards in columns, with a cursor. Where the terminal is too narrow for all columns, those round the cursor are shown.
import { visibleWidth } from "@mariozechner/pi-tui";
import { fitWidth, paint, paintWrapped, type Theme } from "../paint.ts";
import { positionAfterKey, pressed } from "./keys.ts";
import type { RowWindow } from "./rows.ts";
import type { PaneRow } from "./types.ts";

const NARROWEST_COLUMN = 30;
/** A column with no cards takes only this much, which leaves more for the others. */
const EMPTY_COLUMN = 16;
/** The most lines that a card's text and its detail each take. */
const [TEXT_LINES, DETAIL_LINES] = [2, 3];

interface CardColumn<Listed> {
  readonly heading: Listed;
  readonly cards: Listed[];
}

function cardLines(theme: Theme, card: PaneRow, width: number): string[] {
  const firstFew = (lines: readonly string[], most: number): string[] =>
    lines
      .slice(0, most)
      .map((line, at) => (at === most - 1 && lines.length > most ? fitWidth(`${line}…`, width) : line));
  const detail = card.detail?.length
    ? paintWrapped(theme, card.detail, width - 1).map((line) => ` ${line}`)
    : [];
  return [...firstFew(paintWrapped(theme, card.line, width), TEXT_LINES), ...firstFew(detail, DETAIL_LINES)];
}

export function createColumns<Listed extends PaneRow>(): RowWindow<Listed> {
  let columns: CardColumn<Listed>[] = [];
  let [across, down, left, page] = [0, 0, 0, 5];
  /** The first card in sight of each column. */
  const tops: number[] = [];
  const cardsAt = (column: number): readonly Listed[] => columns[column]?.cards ?? [];
  const current = (): Listed | undefined => cardsAt(across)[down];

  function goTo(column: number, card: number): void {
    across = Math.max(0, Math.min(column, columns.length - 1));
    down = Math.max(0, Math.min(card, cardsAt(across).length - 1));
  }

  function drawColumn(theme: Theme, column: number, width: number, height: number): string[] {
    const cards = cardsAt(column);
    const linesOf = (at: number): string[] => cardLines(theme, cards[at] as Listed, width - 2);
    let top = Math.min(tops[column] ?? 0, column === across ? down : Math.max(0, cards.length - 1));
    // Going up from the cursor finds how far down the column has to be scrolled.
    for (let at = down, used = 0; column === across && at >= top && at < cards.length; at--) {
      used += linesOf(at).length;
      if (used > height - 1) top = Math.min(down, at + 1);
    }
    tops[column] = top;
    const isCursorOnHeading = column === across && cards.length === 0;
    const lines = [
      paint(
        theme,
        [
          { text: isCursorOnHeading ? "› " : "  ", color: "accent" } as const,
          columns[column]?.heading.line ?? "",
        ].flat(),
        width,
      ),
    ];
    for (let at = top; at < cards.length && lines.length < height; at++) {
      const isChosen = column === across && at === down;
      for (const [index, line] of linesOf(at).entries()) {
        const mark = index > 0 ? "  " : isChosen ? theme.fg("accent", "› ") : theme.fg("dim", "· ");
        lines.push(
          isChosen
            ? theme.bg("selectedBg", mark + line + " ".repeat(width - 2 - visibleWidth(line)))
            : mark + line,
        );
      }
    }
    return lines.slice(0, height);
  }

  /** The columns in sight, each with its width. */
  function layOut(width: number): [column: number, width: number][] {
    const least = (column: number): number =>
      Math.min(width, cardsAt(column).length > 0 ? NARROWEST_COLUMN : EMPTY_COLUMN);
    const from = (first: number): number[] => {
      let room = width;
      return [...columns.keys()].slice(first).filter((column) => {
        room -= least(column);
        return room >= 0;
      });
    };
    left = Math.min(left, across);
    while (left > 0 && from(left - 1).includes(columns.length - 1)) left--;
    while (left < across && !from(left).includes(across)) left++;
    const shown = from(left);
    const growing = shown.filter((column) => cardsAt(column).length > 0);
    const spare = width - shown.reduce((sum, column) => sum + least(column), 0);
    return shown.map((column) => [
      column,
      least(column) +
        (growing.includes(column) || growing.length === 0
          ? Math.floor(spare / (growing.length || shown.length))
          : 0),
    ]);
  }

  return {
    current: () => current() ?? columns[across]?.heading,
    replace(rows, key = current()?.key) {
      columns = [];
      for (const row of rows) {
        if (row.heading) columns.push({ heading: row, cards: [] });
        else columns.at(-1)?.cards.push(row);
      }
      const column = columns.findIndex(({ cards }) => cards.some((card) => card.key === key));
      if (column < 0) goTo(across, down);
      else
        goTo(
          column,
          cardsAt(column).findIndex((card) => card.key === key),
        );
    },
    move(data) {
      const sideways = Number(pressed(data, "right")) - Number(pressed(data, "left"));
      const to = positionAfterKey(data, down, cardsAt(across).length, page);
      goTo(across + sideways, to ?? down);
      return sideways !== 0 || to !== undefined;
    },
    position: () => `column ${across + 1}/${columns.length}`,
    render(theme, width, height) {
      page = Math.max(1, Math.floor(height / TEXT_LINES));
      const drawn = layOut(width).map(([column, own]) => ({
        own,
        lines: drawColumn(theme, column, Math.max(4, own - 1), height),
      }));
      const length = Math.max(0, ...drawn.map(({ lines }) => lines.length));
      return Array.from({ length }, (_, at) => {
        const cells = drawn.map(
          ({ own, lines: { [at]: line = "" } }) => line + " ".repeat(Math.max(0, own - visibleWidth(line))),
        );
        return fitWidth(cells.join(""), width);
      });
    },
  };
}
