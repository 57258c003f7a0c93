// Key presses, whichever way the terminal encodes them, and the hints that name them.
import { decodeKittyPrintable, type KeyId, matchesKey } from "@mariozechner/pi-tui";
import type { Binding, PaneRow } from "./types.ts";

export function pressed(data: string, ...keys: readonly string[]): boolean {
  return keys.some((key) => {
    if (key.length > 1) return matchesKey(data, key as KeyId);
    const name = /[A-Z]/.test(key) ? `shift+${key.toLowerCase()}` : key;
    return (decodeKittyPrintable(data) ?? data) === key || matchesKey(data, name as KeyId);
  });
}

const ARROWS = { h: "\x1b[D", j: "\x1b[B", k: "\x1b[A", l: "\x1b[C" };

/** For where letters are not typed: the arrow that `h`, `j`, `k` or `l` stands for. */
export function asArrow(data: string): string {
  return Object.entries(ARROWS).find(([letter]) => pressed(data, letter))?.[1] ?? data;
}

export const cancels = (data: string): boolean => pressed(data, "escape", "ctrl+c");

export function bindingFor<Listed extends PaneRow>(
  data: string,
  bindings: readonly Binding<Listed>[],
): Binding<Listed> | undefined {
  return bindings.find((binding) => pressed(data, ...binding.keys));
}

/** Where a movement key leads from `at`, among `length` places. Any other key gives undefined. */
export function positionAfterKey(data: string, at: number, length: number, page: number): number | undefined {
  const steps = { up: -1, down: 1, pageUp: -page, pageDown: page, home: -length, end: length };
  const step = Object.entries(steps).find(([key]) => pressed(data, key))?.[1];
  return step === undefined ? undefined : Math.max(0, Math.min(length - 1, at + step));
}

/** Packs hints into lines without splitting one. */
export function hintLines(hints: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const hint of hints) {
    const joined = `${lines.at(-1)} · ${hint}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(hint);
  }
  return lines;
}

/** Every key of a pane, as markdown. */
export function keysPage<Listed extends PaneRow>(
  bindings: readonly Binding<Listed>[],
  searches: boolean,
): string {
  const own = bindings.map(({ keys, hint = "", help = hint.replace(/^\S+ /, "") }) => [keys.join(" "), help]);
  const builtIn = [
    ["↑ ↓ k j", "move the cursor"],
    ...(searches ? [["/", "search"]] : []),
    ["esc q", "close"],
  ];
  return [...own, ...builtIn].flatMap(([keys, help]) => (help ? `- \`${keys}\` ${help}` : [])).join("\n");
}
