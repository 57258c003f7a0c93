// Invariant 6 for reading: remembered answers and partial rereads give what one full parse gives.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { blocksOfTree, parseBlocks, reparseBlocks } from "../../src/markdown/blocks.ts";
import { RowReader } from "../../src/markdown/reader.ts";
import { parseTree } from "../../src/markdown/remark.ts";
import { corpusFiles, describeCorpus, specExamples } from "../support/corpus.js";
import { runs, tidyText, wildLine, wildText } from "../support/documents.js";

const slowRows = (text) => blocksOfTree(parseTree(text), text).rows;

function expectSameRows(rows, expected) {
  if (JSON.stringify(rows) !== JSON.stringify(expected)) expect(rows).toEqual(expected);
}

const handEdit = fc.record({
  at: fc.nat(),
  length: fc.constantFrom(0, 0, 1, 2, 9, 40),
  text: fc.oneof(
    fc.constantFrom("", " ", "x", "\n", "\r", "\t", "`", ">", "|", ":", "]", "\\"),
    wildLine,
    wildLine.map((line) => `${line}\n`),
  ),
});

function edited(source, { at, length, text }) {
  const start = at % (source.length + 1);
  return source.slice(0, start) + text + source.slice(start + length);
}

describe("a first read", () => {
  test("equals a full parse of any text", () => {
    fc.assert(
      fc.property(wildText(200), (text) => expectSameRows(parseBlocks(text).rows, slowRows(text))),
      runs(60),
    );
  });

  test("equals a full parse inside one huge item", () => {
    const text = nestedTasks(600, { root: true });
    expectSameRows(parseBlocks(text).rows, slowRows(text));
  });
});

describe("reading again after an edit", () => {
  test.each([
    ["wild", wildText(30), 0.3],
    ["tidy", tidyText, 0.5],
  ])("equals a full parse of a %s text, and reuses rows", (_, texts, floor) => {
    let [reused, total] = [0, 0];
    const property = fc.property(texts, fc.array(handEdit, { minLength: 1, maxLength: 4 }), (text, edits) => {
      let blocks = parseBlocks(text);
      for (const edit of edits) {
        const old = new Set(blocks.rows);
        blocks = reparseBlocks(blocks, edited(blocks.source, edit));
        expectSameRows(blocks.rows, slowRows(blocks.source));
        reused += blocks.rows.filter((row) => old.has(row)).length;
        total += blocks.rows.length;
      }
    });
    fc.assert(property, runs(100));
    expect(reused / total).toBeGreaterThan(floor);
  });

  test("reads only the lines around the edit, however deep", () => {
    const before = parseBlocks(nestedTasks(500, { root: true }));
    const readAgain = (text) => {
      const { rows } = reparseBlocks(before, before.source.replace(" 250 ", text));
      return rows.filter((row) => !before.rows.includes(row)).length;
    };
    expect([readAgain(" changed "), readAgain("\nwrapped ")]).toEqual([1, 2]);
  });
});

describe("reading a text that differs in many places", () => {
  test("equals a full parse", () => {
    const texts = fc.oneof(wildText(60), tidyText);
    const property = fc.property(texts, fc.array(handEdit, { maxLength: 30 }), (text, edits) => {
      const changed = edits.reduce(edited, text).replace("[ ]", "[x]");
      const { source, rows } = reparseBlocks(parseBlocks(text), changed);
      expect(source).toBe(changed);
      expectSameRows(rows, slowRows(changed));
    });
    fc.assert(property, runs(100));
  });

  test.each(["\n", "\r\n", "\r"])("equals a first read after ticks far apart, with %j endings", (ending) => {
    const ticks = fc.array(fc.nat(99), { minLength: 2, maxLength: 5 });
    const ends = fc.constantFrom("", "\n", "\r", "-", "\uFEFF");
    const extra = fc.tuple(fc.array(handEdit, { maxLength: 1 }), ends, ends, ends, ends);
    const lines = nestedTasks(100).trim().split("\n").slice(2);
    const property = fc.property(ticks, extra, (ticked, [edits, oldStart, oldEnd, start, end]) => {
      const now = lines.map((line, at) =>
        ticked.includes(at) ? `${line.replace(/\[.\]/, "[-]")} ❌` : line,
      );
      const before = parseBlocks(oldStart + lines.join(ending) + oldEnd);
      for (const text of [oldStart + now.join(ending) + oldEnd, start + now.join(ending) + end]) {
        const changed = edits.reduce(edited, text);
        expect(reparseBlocks(before, changed)).toEqual(parseBlocks(changed));
      }
    });
    fc.assert(property, runs(100));
  });

  test("reads no line after ticks far apart", () => {
    const before = parseBlocks(nestedTasks(500));
    const read = vi.spyOn(RowReader.prototype, "read");
    onTestFinished(() => read.mockRestore());
    const { rows } = reparseBlocks(before, before.source.replace(/\[.\](?=.* \d00 )/g, "[-]"));
    expect(rows.filter((row) => !before.rows.includes(row))).toHaveLength(4);
    expect(read).not.toHaveBeenCalled();
  });

  test("reads only the lines around them", () => {
    const before = parseBlocks(nestedTasks(500));
    const { rows } = reparseBlocks(
      before,
      before.source.replace(/ (\d00) /g, " ($1) ").replace(" 250 ", "\nwrapped "),
    );
    expect(rows.filter((row) => !before.rows.includes(row)).length).toBeLessThan(12);
  });
});

describeCorpus("on the corpus", () => {
  test("every file reads as a full parse does", () => {
    for (const { text } of corpusFiles("markdown")) expectSameRows(parseBlocks(text).rows, slowRows(text));
  });

  test("every spec example reads as a full parse does", () => {
    for (const { text } of specExamples()) expectSameRows(parseBlocks(text).rows, slowRows(text));
  });

  test("mixes of pieces of the files read as a full parse does", () => {
    const lines = corpusFiles("markdown").flatMap(({ text }) => text.split(/(?<=\n)/));
    const piece = fc.noBias(fc.nat(lines.length)).map((at) => lines.slice(at, at + 1 + (at % 7)).join(""));
    const mix = fc.array(piece, { minLength: 5, maxLength: 20 }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(mix, (text) => expectSameRows(parseBlocks(text).rows, slowRows(text))),
      runs(100),
    );
  });

  test("mixes of the spec examples read as a full parse does", () => {
    const mix = fc.array(fc.constantFrom(...specExamples().map(({ text }) => text)), {
      minLength: 20,
      maxLength: 50,
    });
    const property = fc.property(mix, handEdit, (parts, edit) => {
      const blocks = parseBlocks(parts.join(""));
      expectSameRows(blocks.rows, slowRows(blocks.source));
      const after = reparseBlocks(blocks, edited(blocks.source, edit));
      expectSameRows(after.rows, slowRows(after.source));
    });
    fc.assert(property, runs(60));
  });
});
