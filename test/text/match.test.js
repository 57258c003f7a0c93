import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bomLength, splitLines } from "../../src/text/lines.ts";
import {
  changedRanges,
  invertMatches,
  matchBackwards,
  NO_MATCH,
  splicesBetween,
  splitAtAnchors,
  unmoved,
} from "../../src/text/match.ts";
import { longestIncreasing } from "../../src/text/order.ts";
import { applySplices } from "../../src/text/splice.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });
const list = (most, maxLength) => fc.array(fc.nat(most), { maxLength, size: "max" });
const rises = (ranks) => ranks.every((rank, at) => rank > (ranks[at - 1] ?? -1));
const numbers = (length) => Array.from({ length }, (_, index) => index);

/** `before` with each range replaced by what `after` has there. */
function patched(before, after, ranges) {
  const result = [...before];
  for (const { oldStart, oldEnd, newStart, newEnd } of ranges.toReversed()) {
    result.splice(oldStart, oldEnd - oldStart, ...after.slice(newStart, newEnd));
  }
  return result;
}

function longestCommonLength(one, other) {
  let row = new Array(other.length + 1).fill(0);
  for (const value of one) {
    const next = [0];
    for (const [at, each] of other.entries()) {
      next.push(value === each ? row[at] + 1 : Math.max(row[at + 1], next[at]));
    }
    row = next;
  }
  return row.at(-1);
}

describe("what stayed in place", () => {
  test("no other choice keeps more values, or as many with more preferred ones", () => {
    const value = fc.record({ rank: fc.integer({ min: -1, max: 8 }), preferred: fc.boolean() });
    const score = (values) => values.length * 100 + values.filter((each) => each.preferred).length;
    check(fc.array(value, { maxLength: 8 }), (values) => {
      const choices = values
        .reduce((subsets, each) => subsets.flatMap((subset) => [subset, [...subset, each]]), [[]])
        .filter((subset) => rises(subset.map((each) => each.rank)));
      const rise = longestIncreasing(
        values,
        (each) => each.rank,
        (each) => each.preferred,
      );
      expect(rises(rise.map((each) => each.rank))).toBe(true);
      expect(rises(rise.map((each) => values.indexOf(each)))).toBe(true);
      expect(score(rise)).toBe(Math.max(...choices.map(score)));
    });
  });

  test("of two neighbours that changed places, the one that now comes second stays", () => {
    expect(unmoved([0, 2, 1, NO_MATCH, 3])).toEqual([0, NO_MATCH, 1, NO_MATCH, 3]);
  });

  test("matches can be seen from the other side", () => {
    expect(invertMatches([2, NO_MATCH, 0], 4)).toEqual([2, NO_MATCH, 0, NO_MATCH]);
  });
});

describe("where lists differ", () => {
  test("the ranges turn one list into the other, and keep as much as can be kept", () => {
    check(list(4, 20), list(4, 20), (before, after) => {
      const ranges = changedRanges(before, after);
      expect(patched(before, after, ranges)).toEqual(after);
      expect(ranges.every((range, at) => range.oldStart > (ranges[at - 1]?.oldEnd ?? -1))).toBe(true);
      const sources = matchBackwards(before, after);
      expect(sources.map((from, to) => (from === NO_MATCH ? after[to] : before[from]))).toEqual(after);
      const kept = sources.filter((from) => from !== NO_MATCH);
      expect(rises(kept)).toBe(true);
      expect(kept).toHaveLength(longestCommonLength(before, after));
    });
  });

  test("a thousand edits in 10,000 lines are each found, among repeated lines too", () => {
    const before = numbers(10_000).map((index) => (index % 2 ? "" : `line ${index}`));
    const after = before.map((line, index) => (index % 10 ? line : `${line}!`));
    expect(changedRanges(before, after)).toEqual(
      numbers(1000).map((n) => ({
        oldStart: n * 10,
        oldEnd: n * 10 + 1,
        newStart: n * 10,
        newEnd: n * 10 + 1,
      })),
    );
  });

  test("lists with too many edits for an exact diff still give right ranges", () => {
    for (const most of [1, 400, 5000]) {
      const long = fc.array(fc.nat(most), { minLength: 1200, maxLength: 1200 });
      const [before, after] = fc.sample(fc.noBias(long), { seed: 1, numRuns: 2 });
      expect(patched(before, after, changedRanges(before, after))).toEqual(after);
    }
  });

  test("stretches add up to the lists, and every second one is an item that each list has once", () => {
    check(fc.array(list(9, 10), { minLength: 2, maxLength: 3 }), (lists) => {
      const stretches = splitAtAnchors(lists);
      expect(lists.map((_, at) => stretches.flatMap((stretch) => stretch[at]))).toEqual(lists);
      for (const stretch of stretches.filter((_, at) => at % 2 === 1)) {
        const once = lists.map((values) => values.filter((value) => value === stretch[0][0]));
        expect(stretch).toEqual(once);
        expect(stretch.flat()).toHaveLength(lists.length);
      }
    });
    expect(splitAtAnchors([[..."xxay"], [..."a"]])).toEqual([
      [["x", "x"], []],
      [["a"], ["a"]],
      [["y"], []],
    ]);
  });
});

describe("the splices between two texts", () => {
  const body = fc.string({ unit: fc.constantFrom("a", "b", "😀", "\n", "\r", "\r\n"), maxLength: 12 });
  const text = fc.tuple(fc.constantFrom("", "\uFEFF"), body).map((parts) => parts.join(""));
  const lineCount = (each) => splitLines(each.slice(bomLength(each))).length;

  test("give the second text, whichever lines are said to match", () => {
    check(text, text, list(12, 12), (before, after, picks) => {
      const targets = [...new Set(picks)].map((to) => (to < lineCount(after) ? to : NO_MATCH));
      const matches = numbers(lineCount(before)).map((from) => targets[from] ?? NO_MATCH);
      expect(applySplices(before, splicesBetween(before, after))).toBe(after);
      expect(applySplices(before, splicesBetween(before, after, matches))).toBe(after);
      expect(splicesBetween(before, before)).toEqual([]);
    });
  });

  test("touch only what changed in a line", () => {
    expect(splicesBetween("- [ ] a\n- [ ] b\n", "- [x] a\n- [x] b\n")).toEqual([
      { start: 3, end: 4, text: "x" },
      { start: 11, end: 12, text: "x" },
    ]);
  });

  test("remove the twin that the caller's matches name", () => {
    expect(splicesBetween("a\na\n", "a\n", [NO_MATCH, 0])).toEqual([{ start: 0, end: 2, text: "" }]);
    expect(splicesBetween("a\na\n", "a\n", [0, NO_MATCH])).toEqual([{ start: 2, end: 4, text: "" }]);
  });
});
