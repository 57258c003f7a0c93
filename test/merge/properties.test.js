// What holds for any two sequences of edits, on generated files in every style.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";
import { runs, tidyText, wildLine, wildText } from "../support/documents.js";
import { bothEdit, expectBoth, keyed, sequence, untracked } from "./edits.js";
import { resolved } from "./support.js";

/** A side may put its task under one of the other's, which the other may have turned into its next instance. */
const isUnderNextInstance = ({ message }) =>
  /got a subtask, .* it was given the dates of a next/.test(message);

/** The other conflict that edits to different tasks can have: a status or note below new words, with no id on either. */
function isUnderNewWords({ message }, base) {
  const keys = message.match(/k\d+k/g) ?? [];
  const hasId = (key) => new RegExp(`${key}.*\\(ID: `).test(base);
  return message.includes("above it was reworded") && keys.length > 0 && !keys.some(hasId);
}

describe("two sequences of edits to different tasks", () => {
  test("always merge cleanly into a file with both", () => {
    let merged = 0;
    const property = fc.property(tidyText, fc.nat(), sequence, sequence, (text, split, one, other) => {
      const base = keyed(text);
      const { ours, theirs } = bothEdit(base, split, one, other);
      for (const sides of [
        [ours, theirs],
        [theirs, ours],
      ]) {
        const result = merge(base, ...sides);
        const isExpected = (conflict) => isUnderNextInstance(conflict) || isUnderNewWords(conflict, base);
        expect(result.conflicts.filter((conflict) => !isExpected(conflict))).toEqual([]);
        if (result.clean) expectBoth(base, ours, theirs, result.text);
      }
      if (ours !== base && theirs !== base) merged++;
    });
    fc.assert(property, runs(60));
    expect(merged).toBeGreaterThan(36);
  });

  test("among twins without ids, never lose or repeat a change", () => {
    let clean = 0;
    const lines = (text) => parse(text).tasks.map((task) => [task.description, task.status, task.due].join());
    const property = fc.property(tidyText, fc.nat(), sequence, sequence, (base, split, one, other) => {
      const isOurs = (index) => (split >> (index % 30)) % 2 === 1;
      const ours = untracked(base, one, isOurs, "o");
      const theirs = untracked(base, other, (index) => !isOurs(index), "t");
      const result = merge(base, ours, theirs);
      if (!result.clean) return;
      clean++;
      expect([...lines(result.text), ...lines(base)].sort()).toEqual(
        [...lines(ours), ...lines(theirs)].sort(),
      );
    });
    fc.assert(property, runs(50));
    expect(clean).toBeGreaterThan(45 * Number(process.env.RUNS ?? 1));
  });
});

describe("edits to any tasks", () => {
  test("conflict so that either side of the markers is a sound file with all that its author wrote", () => {
    let conflicts = 0;
    const property = fc.property(tidyText, sequence, sequence, (text, one, other) => {
      const base = keyed(text);
      const sides = bothEdit(base, undefined, one, other);
      const result = merge(base, sides.ours, sides.theirs);
      expect(result.clean).toBe(!/^\uFEFF?<{7} /m.test(result.text));
      for (const { kind, line } of result.conflicts) {
        expect(kind).not.toBe("structure");
        expect(result.text.split("\n")[line - 1]).toMatch(/^\uFEFF?<{7} ours/);
      }
      conflicts += Number(!result.clean);
      for (const [side, written] of Object.entries(sides)) {
        const kept = resolved(result.text, side);
        for (const word of written.match(/\b[ot]\d+[a-z]+\b/g) ?? []) {
          if (word[0] === side[0]) expect(kept).toContain(word);
        }
        expect(parse(kept).messages.filter(({ ruleId }) => /duplicate|circular|cycle/.test(ruleId))).toEqual(
          [],
        );
      }
    });
    fc.assert(property, runs(50));
    expect(conflicts).toBeGreaterThan(5);
  });
});

describe("any change to any text", () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.option(wildLine)), {
    minLength: 1,
    maxLength: 3,
  });
  const changed = (text, wishes, word) => {
    const lines = text.split("\n");
    for (const [index, [at, removed, line]] of wishes.entries()) {
      const added = line === null ? [] : [line.replace(/(?<=\] \w|text)/, ` ${word}${index}`)];
      lines.splice(at % (lines.length + 1), removed, ...added);
    }
    return lines.join("\n");
  };

  test("merges without an error, and drops no word that a side wrote", () => {
    const property = fc.property(fc.oneof(wildText(), tidyText), changes, changes, (base, one, other) => {
      const [ours, theirs] = [changed(base, one, "OURS"), changed(base, other, "THEIRS")];
      const { text } = merge(base, ours, theirs, { conflictStyle: "diff3" });
      for (const word of (ours + theirs).match(/(?:OURS|THEIRS)\d/g) ?? []) expect(text).toContain(word);
    });
    fc.assert(property, runs(100));
  });

  test("comes through byte for byte beside a change to other lines", () => {
    const [before, after] = ["- [ ] Own\n\n# Rest\n\n", "- [x] Own\n\n# Rest\n\n"];
    const property = fc.property(fc.oneof(wildText(), tidyText), changes, (text, wishes) => {
      const base = text.replaceAll("\r", "");
      const rest = changed(base, wishes, "word");
      expect(merge(before + base, after + base, before + rest).text).toBe(after + rest);
      expect(merge(before + base, before + rest, after + base).text).toBe(after + rest);
    });
    fc.assert(property, runs(80));
  });
});
