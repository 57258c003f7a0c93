// Splices as data.
import fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices, composeSplices, difference, tighten } from "../../src/text/splice.ts";
import { runs } from "../support/documents.js";

const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n", "📅", "📆"), maxLength: 12 });
const cuts = fc.array(fc.tuple(fc.nat(3), fc.nat(3), text), { maxLength: 4 });

function splicesFor({ length }, wishes) {
  let end = 0;
  return wishes.map(([gap, size, added]) => {
    const start = Math.min(length, end + gap);
    end = Math.min(length, start + size);
    return { start, end, text: added };
  });
}

test("two insertions at one offset land in the order given", () => {
  expect(
    applySplices("ad", [
      { start: 1, end: 1, text: "b" },
      { start: 1, end: 1, text: "c" },
    ]),
  ).toBe("abcd");
});

test("splices that overlap, or lie outside, are refused", () => {
  expect(() =>
    applySplices("abc", [
      { start: 0, end: 2, text: "" },
      { start: 1, end: 3, text: "" },
    ]),
  ).toThrow(/disjoint/);
  expect(() => applySplices("abc", [{ start: 3, end: 4, text: "" }])).toThrow(/inside/);
});

test("composing and tightening give the same text", () => {
  const property = fc.property(text, cuts, cuts, (source, one, two) => {
    const first = splicesFor(source, one);
    const middle = applySplices(source, first);
    const second = splicesFor(middle, two);
    expect(applySplices(source, tighten(source, composeSplices(first, middle, second)))).toBe(
      applySplices(middle, second),
    );
  });
  fc.assert(property, runs(2000));
});

test("a difference never cuts a character or a line ending in two", () => {
  expect(difference("a📅b", "a📆b")).toEqual([{ start: 1, end: 3, text: "📆" }]);
  expect(difference("a\r\nb", "a\nb")).toEqual([{ start: 1, end: 3, text: "\n" }]);
});
