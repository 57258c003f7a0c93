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
