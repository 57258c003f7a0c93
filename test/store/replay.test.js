import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inferSplices } from "../../src/store/lines/follow.ts";
import { replayChange, revertChange } from "../../src/store/lines/replay.ts";
import { applySplices, difference, tighten } from "../../src/text/splice.ts";
import { MARKDOWN_LINES } from "../../src/workspace/line-syntax.ts";

const rules = { syntax: MARKDOWN_LINES };
const replay = (change, text) => replayChange(change, text, rules);
const revert = (change, text, between) => revertChange(change, text, rules, between);

/** In the tables, `|` ends a line. */
const lines = (text) => text.replaceAll("|", "\n");
const change = (before, after) => ({ before, splices: tighten(before, difference(before, after)) });
const undone = (before, after, today) => revert(change(lines(before), lines(after)), lines(today));
const seeded = { seed: 4, numRuns: 1500 };

// biome-ignore format: a table reads best with a case a line
const KEPT = [
  ["edits on both sides", "a|[ ] b|c|", "a|[x] b|c|", "A|[x] b|C|", "A|[ ] b|C|"],
  ["new lines on both sides", "a|[ ] b|c|", "a|[x] b|c|", "a|1|[x] b|2|c|", "a|1|[ ] b|2|c|"],
  ["the line moved", "[ ] a|b|c|d|", "[x] a|b|c|d|", "b|c|d|[x] a|", "b|c|d|[ ] a|"],
  ["an add, and another after it", "a|", "a|b|", "a|b|c|", "a|c|"],
  ["an add that moved", "a|b|", "a|b|c|", "c|a|b|", "a|b|"],
  ["an add to a loose list", "a||b|", "a||b||c|", "a||b||c||d|", "a||b||d|"],
  ["a delete between edited lines", "a|b|c|", "a|c|", "A|C|", "A|b|C|"],
  ["a delete at the top", "a|b|c|", "b|c|", "b|C|", "a|b|C|"],
  ["a delete whose neighbour went too", "a|b|c|d|", "a|b|d|", "a|d|", "a|c|d|"],
  ["a delete whose neighbour moved away", "a|b|c|d|e|f|", "a|b|d|e|f|", "a|d|e|f|b|", "a|c|d|e|f|b|"],
  ["a delete below a new child", "a|b|c|", "a|c|", "a|  new|c|", "a|  new|b|c|"],
  ["a last child, before a new task", "a|  b|c|", "a|c|", "a|new|c|", "a|  b|new|c|"],
  ["a child whose parent moved", "a|  b|c|d|e|", "a|c|d|e|", "c|d|e|a|", "c|d|e|a|  b|"],
  ["a child whose parent was renamed", "x|Buy milk|  b|y|", "x|Buy milk|y|", "x|new|Buy oat milk|y|", "x|new|Buy oat milk|  b|y|"],
  ["a move, with the line ticked since", "[ ] a|b|c|", "b|c|[ ] a|", "b|c|[x] a|", "[x] a|b|c|"],
  ["a move under another line", "a|b|c|", "b|c|  a|", "B|c|  a|d|", "a|B|c|d|"],
  ["twins both ticked", "[ ] t|[ ] t|", "[ ] t|[x] t|", "[x] t|[x] t|", "[x] t|[ ] t|"],
  ["a new twin elsewhere", "a|[ ] t|b|", "a|[x] t|b|", "[x] t|a|[x] t|b|", "[x] t|a|[ ] t|b|"],
  ["twins under swapped headings", "# A|[ ] t|# B|[x] t|# C|[x] t|", "# A|[x] t|# B|[x] t|# C|[x] t|", "# C|[x] t|# B|[x] t|# A|[x] t|", "# C|[x] t|# B|[x] t|# A|[ ] t|"],
  ["twins under swapped parents", "a|  [ ] t|b|  [x] t|", "a|  [x] t|b|  [x] t|", "b|  [x] t|a|  [x] t|", "b|  [x] t|a|  [ ] t|"],
  ["no final newline", "a", "a|b", "A|b", "A"],
  ["no final newline, and a line after", "a", "a|b", "a|b|c", "a|c"],
  ["a final newline added since", "a", "a|b", "a|b|", "a|"],
  ["a last line restored", "a|b", "a", "A", "A|b"],
  ["line endings converted since", "a|b|c|", "a|c|", "a\r|c\r|", "a\r|b\r|c\r|"],
  ["a byte order mark added since", "a|b|", "b|", "\uFEFFb|", "\uFEFFa|b|"],
  ["the change taken back by hand", "[ ] a|", "[x] a|", "[ ] a|", "[ ] a|"],
];

// biome-ignore format: a table reads best with a case a line
const REFUSED = [
  ["the line was edited", "a|[ ] b|", "a|[x] b|", "a|[x] b now|", [{ line: 2, text: "[x] b now" }]],
  ["the line was deleted", "a|[ ] b|c|", "a|[x] b|c|", "a|c|", [{ text: "[x] b" }]],
  ["an added line was edited", "a|", "a|[ ] b|", "a|[x] b|", [{ line: 2, text: "[x] b" }]],
  ["an added line has a child now", "a|", "a|b|", "a|b|  child|", [{ line: 3, text: "  child" }]],
  ["a deleted line's parent is gone", "a|b|  c|d|", "a|b|d|", "a|d|", [{ text: "  c" }]],
  ["a deleted line was typed again", "a|b|c|", "a|c|", "a|c|b|", [{ line: 3, text: "b" }]],
  ["the tick went to the twin", "# A|[ ] t|# B|[ ] t|", "# A|[x] t|# B|[ ] t|", "# A|[ ] t|# B|[x] t|", [{ line: 2, text: "[ ] t" }]],
  ["one twin is left", "[ ] t|[x] t|", "[x] t|[x] t|", "[x] t|", [{ text: "[x] t" }]],
  ["ours went, and its twin was ticked", "# A|[ ] t|# B|[>] t|", "# A|[x] t|# B|[>] t|", "# A|# B|[x] t|", [{ text: "[x] t" }]],
  ["ours went, and its twin was stamped", "# A|t|# B|t|", "# A|t done|# B|t|", "# A|# B|t done|", [{ text: "t done" }]],
  ["a twin was put beside it", "[ ] t|z|", "[x] t|z|", "[x] t|[x] t|z|", [{ text: "[x] t" }]],
];

describe("taking a change back", () => {
  test.each(KEPT)("keeps later edits: %s", (_, before, after, today, expected) => {
    const { splices, conflicts } = undone(before, after, today);
    expect(conflicts).toEqual([]);
    expect(applySplices(lines(today), splices)).toBe(lines(expected));
  });

  test.each(REFUSED)("is refused when %s", (_, before, after, today, conflicts) => {
    expect(undone(before, after, today)).toEqual({ splices: [], conflicts });
  });

  test("touches only what the change touched", () => {
    expect(undone("a|[ ] b|c|", "a|[x] b|c|", "A|[x] b|C|").splices).toEqual([
      { start: 3, end: 4, text: " " },
    ]);
  });
});

test("a change that sorts the file is replayed and taken back around another's line", () => {
  const sorted = change(lines("c|b|a|"), lines("a|b|c|d|"));
  const replayed = applySplices(lines("c|b|a|z|"), replay(sorted, lines("c|b|a|z|")).splices);
  expect(replayed).toBe(lines("a|b|c|d|z|"));
  expect(applySplices(replayed, revert(sorted, replayed).splices)).toBe(lines("c|b|a|z|"));
});

describe("against a model in which every line has an identity", () => {
  const print = (rows) => rows.map(({ done, name }) => `- [${done ? "x" : " "}] ${name}\n`).join("");
  const file = (name) =>
    fc
      .array(fc.record({ done: fc.boolean(), name }), { minLength: 1, maxLength: 8 })
      .map((rows) => rows.map((row, id) => ({ ...row, id })));
  const edit = (name, kinds = ["tick", "add", "delete"]) =>
    fc.record({ kind: fc.constantFrom(...kinds), at: fc.nat(), name, done: fc.boolean() });

  /** The rows after one edit, the splice that makes them, and the row concerned. */
  function perform(rows, { kind, at, name, done }, id) {
    const index = at % (rows.length + (kind === "add" || rows.length === 0 ? 1 : 0));
    const start = print(rows.slice(0, index)).length;
    const row = rows[index];
    if (kind === "add" || !row) {
      const added = { done, name, id };
      return {
        rows: rows.toSpliced(index, 0, added),
        splices: [{ start, end: start, text: print([added]) }],
        id,
      };
    }
    if (kind === "delete") {
      return {
        rows: rows.toSpliced(index, 1),
        splices: [{ start, end: start + print([row]).length, text: "" }],
        id: row.id,
      };
    }
    const splices = [{ start: start + 3, end: start + 4, text: row.done ? " " : "x" }];
    return { rows: rows.with(index, { ...row, done: !row.done }), splices, id: row.id };
  }

  /** Ticks a line, lets others edit, and takes the tick back. Gives whether that was refused. */
  function check(rows, at, edits, recorded) {
    const ours = perform(rows, { kind: "tick", at });
    const steps = [ours];
    for (const [index, next] of edits.entries()) steps.push(perform(steps.at(-1).rows, next, 100 + index));
    const today = steps.at(-1).rows;
    const between = recorded
      ? steps.slice(1).map((step) => ({ text: print(step.rows), splices: step.splices }))
      : [];
    const { splices, conflicts } = revert(
      { before: print(rows), splices: ours.splices },
      print(today),
      between,
    );
    const touched = steps.slice(1).some((step) => step.id === ours.id);
    // A line that is deleted and typed again is the same line to any reader, so the model has no say there.
    const { name } = rows[ours.id];
    fc.pre(
      today.some(({ id }) => id === ours.id) || !today.some((row) => row.id >= 100 && row.name === name),
    );
    fc.pre(![print(ours.rows), print(rows)].includes(print(today)));
    if (conflicts.length === 0) {
      const expected = today.map((row) => (row.id === ours.id ? rows[ours.id] : row));
      expect(applySplices(print(today), splices)).toBe(print(expected));
    }
    return { refused: conflicts.length > 0, touched };
  }

  const twin = fc.constantFrom("t", "u");

  test("after recorded changes the right twin is always found", () => {
    const property = fc.property(
      file(twin),
      fc.nat(),
      fc.array(edit(twin), { maxLength: 5 }),
      (rows, at, edits) => {
        const { refused, touched } = check(rows, at, edits, true);
        expect(refused && !touched).toBe(false);
      },
    );
    fc.assert(property, seeded);
  });

  test("after an edit by hand the wrong twin is never reverted", () => {
    let accepted = 0;
    const property = fc.property(file(twin), fc.nat(), edit(twin), (rows, at, next) => {
      if (!check(rows, at, [next], false).refused) accepted++;
    });
    fc.assert(property, seeded);
    expect(accepted).toBeGreaterThan(seeded.numRuns / 3);
  });

  test("with no twins, edits by hand to other lines never get in the way", () => {
    const property = fc.property(
      file(twin),
      edit(twin),
      fc.array(edit(twin), { maxLength: 5 }),
      (some, first, edits) => {
        const rows = some.map((row) => ({ ...row, name: `old ${row.id}` }));
        const ours = perform(rows, { ...first, name: "ours" }, 99);
        let today = ours.rows;
        for (const [index, next] of edits.entries()) {
          const step = perform(today, { ...next, name: `theirs ${index}` }, 100 + index);
          if (step.id !== ours.id) today = step.rows;
        }
        const { splices, conflicts } = revert({ before: print(rows), splices: ours.splices }, print(today));
        expect(conflicts).toEqual([]);
        const result = applySplices(print(today), splices).split(/(?<=\n)/);
        const original = print(rows.filter(({ id }) => id === ours.id));
        expect(result.filter((line) => line !== original).join("")).toBe(
          print(today.filter(({ id }) => id !== ours.id)),
        );
        expect(result.filter((line) => line && line === original)).toHaveLength(original ? 1 : 0);
      },
    );
    fc.assert(property, seeded);
  });
});

describe("on any texts", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    "[x] a",
    "[ ] a",
    "  ",
    "> ",
    "# ",
    "\n",
    "\n",
    "\n",
    "\r\n",
    "\r",
    "😀",
    "😁",
    "\uFEFF",
  );
  const anyText = fc.array(piece, { maxLength: 20, size: "max" }).map((pieces) => pieces.join(""));

  test("the splices between two give the second", () => {
    const property = fc.property(anyText, anyText, (one, other) => {
      expect(applySplices(one, inferSplices(MARKDOWN_LINES, one, other))).toBe(other);
    });
    fc.assert(property, seeded);
  });

  test("a line that someone else wrote is never lost", () => {
    const property = fc.property(anyText, anyText, anyText, anyText, (before, after, head, tail) => {
      const today = `${head}\ntheirs\n${tail}`;
      const { splices } = revert(change(before, after), today);
      expect(applySplices(today, splices).split("theirs")).toHaveLength(2);
    });
    fc.assert(property, seeded);
  });
});
