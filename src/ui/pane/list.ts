// The list component that every pane is: rows, a search, one dialog at a time and a line for messages.

import type { Component } from "@mariozechner/pi-tui";
import { createQueue } from "../../commands/queue.ts";
import { messageOf } from "../../text/error.ts";
import type { Screen } from "../host.ts";
import { paint, paintWrapped, type StyledLine, type StyledText } from "../paint.ts";
import { createColumns } from "./columns.ts";
import { confirmation, createField, type Dialog, menu, prompt, reader } from "./dialogs.ts";
import { asArrow, bindingFor, cancels, hintLines, keysPage, pressed } from "./keys.ts";
import { createRows, type RowWindow } from "./rows.ts";
import type { Pane, PaneAction, PaneOptions, PaneRow } from "./types.ts";

const MIN_ROWS = 3;
const ROW_LOST = "Someone has just changed or removed what the cursor was on.";

interface PaneFrame {
  /** How many lines the pane may take. */
  height(): number;
  /** It is all that is on the screen, so its foot stays at the bottom. */
  readonly fills: boolean;
  /** In place of `options.load`. */
  load(): Promise<void>;
  close: Pane["close"];
}

/** `frame.load` has run once already. */
export function createList<Listed extends PaneRow>(
  options: PaneOptions<Listed>,
  screen: Screen,
  frame: PaneFrame,
): Component & { reload(): Promise<void> } {
  // Keys wait for the action before them, so that quick typing acts on the rows that it will see.
  const inTurn = createQueue();
  const layouts = { rows: createRows<Listed>(options.wraps), columns: createColumns<Listed>() };
  const layout = (): RowWindow<Listed> => (options.inColumns ? layouts.columns : layouts.rows);
  let rows = layout();
  let search = createField(options.searchFor);
  let searching = options.search === "typing";
  let dialog: Dialog | undefined;
  let message: StyledText | undefined;
  let loadFailure: StyledText | undefined;
  let wanted: string | undefined;
  /** The cursor has been put on another row by someone else's change. The next key may be meant for the old one. */
  let isDisplaced = false;
  let closed = false;

  const open = (next: Dialog): void => {
    dialog = next;
  };
  const pane: Pane = {
    select(key) {
      wanted = key;
    },
    say(text, color = "muted") {
      message = { text, color };
    },
    ask: (label, value, submit) => open(prompt(label, value, submit)),
    confirm: (question, yes) => open(confirmation(question, yes)),
    menu: (title, choices) => open(menu(title, choices, options.wraps)),
    read: (title, markdown, bindings = []) =>
      open(reader(title, () => markdown, bindings, pane, screen.markdownTheme)),
    close(draft) {
      closed = true;
      frame.close(draft);
    },
  };

  async function load(): Promise<void> {
    try {
      await frame.load();
      loadFailure = undefined;
      const key = wanted ?? rows.current()?.key;
      rows = layout();
      rows.replace(options.rows(search.text()), key);
    } catch (error) {
      loadFailure = { text: messageOf(error), color: "error" };
    }
    wanted = undefined;
  }

  async function followOthers(): Promise<void> {
    const before = rows.current();
    await load();
    if (!before || before.heading || rows.current()?.key === before.key) return;
    const successor = options.successor?.(before);
    if (successor) rows.replace(options.rows(search.text()), successor);
    isDisplaced = true;
    pane.say(ROW_LOST, "warning");
  }

  async function act(action: PaneAction, from?: Dialog): Promise<void> {
    try {
      await action();
      if (dialog === from) dialog = undefined;
    } catch (error) {
      message = { text: messageOf(error), color: "error" };
      if (!from?.retries) dialog = undefined;
    }
    if (!closed) await load();
  }

  function type(data: string): void {
    const before = search.text();
    search.type(data);
    if (search.text() === before) return;
    const found = options.rows(search.text());
    rows.replace(found, found.find((row) => !row.heading)?.key);
  }

  /** Escape leaves the innermost thing: a dialog, then the search, then the pane. */
  function back(): void {
    if (dialog) dialog = undefined;
    else if (search.text() !== "" || (searching && options.search === "slash")) {
      search = createField();
      searching = options.search === "typing";
      rows.replace(options.rows(""));
    } else pane.close();
  }

  async function press(data: string): Promise<void> {
    const wasDisplaced = isDisplaced;
    [message, isDisplaced] = [undefined, false];
    if (cancels(data)) return back();
    if (dialog) {
      const action = dialog.press(data);
      return action && act(action, dialog);
    }
    if (rows.move(searching ? data : asArrow(data))) return;
    if (options.search === "slash" && pressed(data, searching ? "enter" : "/")) {
      searching = !searching;
      return;
    }
    const binding =
      options.search === "slash" && searching
        ? undefined
        : bindingFor(searching ? data : asArrow(data), options.bindings);
    if (binding?.needsRow && wasDisplaced)
      pane.say(`${ROW_LOST} Press the key again for this one.`, "warning");
    else if (binding) await act(() => binding.run(rows.current(), pane));
    else if (searching) type(data);
    else if (pressed(data, "?")) pane.read("Keys", keysPage(options.bindings, options.search === "slash"));
    else if (pressed(data, "q")) pane.close();
  }

  function hints(): readonly string[] {
    if (dialog) return dialog.hints;
    if (options.search === "slash" && searching) return ["enter keep", "esc clear"];
    const own = options.bindings.flatMap((binding) => binding.hint ?? []);
    const find = { slash: ["/ search"], typing: ["type to search"], none: [] }[options.search ?? "none"];
    // Where there is no room for all, it is the last that are left out.
    return [...(searching ? [] : ["? help"]), ...own, ...find, search.text() ? "esc clear" : "esc close"];
  }

  function render(width: number): string[] {
    const { theme } = screen;
    const line = (styled: StyledLine): string => paint(theme, styled, width);
    const dim = (text: string): string => line([{ text, color: "dim" }]);
    const rule = line([{ text: "─".repeat(width), color: "border" }]);
    const notice = message ?? loadFailure;
    const foot = [
      ...(dialog && !dialog.title ? dialog.render(theme, width, 0) : []),
      ...(notice ? paintWrapped(theme, [notice], width - 1).slice(0, 4) : []).map((text) => ` ${text}`),
      ...hintLines(hints(), width - 1)
        .slice(0, 3)
        .map((text) => dim(` ${text}`)),
      rule,
    ];
    const framed = (lines: readonly string[]): string[] => [
      ...lines,
      ...Array<string>(frame.fills ? Math.max(0, frame.height() - lines.length - foot.length) : 0).fill(""),
      ...foot,
    ];
    const room = (above: number): number => Math.max(MIN_ROWS, frame.height() - foot.length - above);
    if (dialog?.title) {
      const title = line([" ", { text: dialog.title, color: "accent", bold: true }]);
      return framed([rule, title, ...dialog.render(theme, width, room(2))]);
    }
    const field = searching && !dialog ? search.draw(width) : search.text() && dim(`> ${search.text()}`);
    const body = rows.render(theme, width, room(field ? 3 : 2));
    if (body.length === 0) body.push(dim(`  ${search.text() ? "Nothing matches." : options.empty}`));
    const title = line(
      [" ", options.title(), { text: `  ${rows.position()}`, color: "dim" } as const].flat(),
    );
    return framed([rule, title, ...(field ? [field] : []), ...body]);
  }

  const step = (job: () => Promise<void>): Promise<void> =>
    inTurn(async () => {
      if (closed) return;
      await job();
      screen.redraw();
    });

  rows.replace(options.rows(search.text()), options.first?.());
  return {
    render,
    invalidate() {},
    handleInput: (data) => void step(() => press(data)),
    reload: () => step(followOthers),
  };
}
