// The forms in which the merge's cases are written.
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { text } from "../support/short-text.js";

export { text };
export const id = (name) => `(ID: \`${name}\`)`;
export const conflict = (ours, theirs) =>
  ["<<<<<<< ours", ours, "=======", theirs, ">>>>>>> theirs"].filter(Boolean).join(" / ");

/** `swapped` is the result with the sides the other way round, where that differs. */
export function merges(name, base, ours, theirs, result, swapped = result) {
  test(name, () => {
    expect(merge(text(base), text(ours), text(theirs))).toMatchObject({ text: text(result), clean: true });
    expect(merge(text(base), text(theirs), text(ours))).toMatchObject({ text: text(swapped), clean: true });
  });
}

export function conflicts(name, kind, base, ours, theirs, result) {
  test(name, () => {
    const merged = merge(text(base), text(ours), text(theirs));
    expect(merged).toMatchObject({ text: text(result), clean: false, conflicts: [{ kind }] });
    expect(merged.conflicts[0].line).toBe(merged.text.split("\n").indexOf("<<<<<<< ours") + 1);
    expect(merge(text(base), text(theirs), text(ours)).conflicts).toMatchObject([{ kind }]);
  });
}

/** For a conflict with markers in several places: taking one side of them all gives `kept`, by default that side. */
export function disputes(name, kind, base, ours, theirs, kept = [ours, theirs]) {
  test(name, () => {
    for (const order of [
      [0, 1],
      [1, 0],
    ]) {
      const merged = merge(text(base), ...order.map((at) => text([ours, theirs][at])));
      expect([...new Set(merged.conflicts.map((each) => each.kind))]).toEqual([kind]);
      expect([resolved(merged.text, "ours"), resolved(merged.text, "theirs")]).toEqual(
        order.map((at) => text(kept[at])),
      );
    }
  });
}

/** The text that is left by taking one side of every conflict. */
export function resolved(text, side) {
  const conflict = /(?<=^\uFEFF?)<{7} .*\r?\n([\s\S]*?)^={7}\r?\n([\s\S]*?)^>{7} .*\r?\n/gm;
  return text.replace(conflict, side === "ours" ? "$1" : "$2");
}
