// Invariant 6 for remark's remembered answers: a line's shape, and a state's made-up lines, drop nothing that counts.
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { blocksOfTree, parseBlocks, reparseBlocks } from "../../src/markdown/blocks.ts";
import { parseBlockTree, parseTree } from "../../src/markdown/remark.ts";
import { runs } from "../support/documents.js";

vi.mock("../../src/markdown/remark.ts", { spy: true });
beforeEach(() => void parseBlockTree.mockClear());

const INDENTS = [
  "",
  "",
  "",
  "",
  " ",
  "  ",
  "  ",
  "   ",
  "    ",
  "      ",
  "\t",
  " \t",
  "> ",
  ">",
  "  > ",
  "> > ",
  ">\t",
];
const MARKERS = [
  "- ",
  "- ",
  "* ",
  "+ ",
  "1. ",
  "2. ",
  "01. ",
  "10) ",
  "123456789.    ",
  "-\t",
  "-      ",
  "-",
  "1.",
  "> ",
];
/** By the kind of block that each could start, go on with or end. */
const TEXTS = [
  ["a", "[ ] a", "[ ]", "**a**", "1.5 a", "\u00A0", "\uFEFF", " ", "\t"],
  ["# a", "#", "####### a", "#a", "# a | b", "---", "===", "-", "- -", "***", "* * *", "_ _ _", "-----"],
  ["```", "````", "``` js", "```a`", "``", "~~~", "~~~ `a`", "``` |"],
  ["<div>", "</div>", "<div", "<a>", "<a> b", "<a b='c'>", '<a b="c" />', "</a> b", "<a:b>", "< a", "a > b"],
  [
    "<!--",
    "<!-- a -->",
    "<!-->",
    "a --> b",
    "<pre>",
    "<pre/>",
    '<pre a="</pre>">',
    "a </PRE>",
    "<?",
    "?>",
    "<!A",
    "<![CDATA[",
    "]]>",
  ],
  [
    "[a]: b",
    '[a]: b "c"',
    "[a]:",
    "[a]: b 'c",
    "d'",
    '"t"',
    "[a",
    "b]: c",
    "[a\\]: b]: c",
    "[a]: -->",
    "===",
  ],
  [
    "a | b",
    "| a | b |",
    "|a|",
    "a \\| b",
    "a \\\\| b",
    "|",
    "|   |",
    "-|-",
    "|-|",
    "| --- | :-: |",
    ":-",
    "- | -",
  ],
];

const one = (values) => fc.constantFrom(...values);
const marks = fc.oneof(fc.constant([]), fc.array(one(MARKERS), { minLength: 1, maxLength: 2 }));
const lineOf = (texts) =>
  fc.tuple(one(INDENTS), marks, one(["", "a", ...texts])).map((parts) => parts.flat().join(""));
const fileOf = (texts) =>
  fc
    .array(lineOf(texts), { minLength: 2, maxLength: 12, size: "max" })
    .map((lines) => `${lines.join("\n")}\n`);

function expectAsRemarkReads(blocks) {
  const expected = blocksOfTree(parseTree(blocks.source), blocks.source);
  if (JSON.stringify(blocks) !== JSON.stringify(expected)) expect(blocks).toEqual(expected);
}

test("a file of common lines is read with no question to remark, and any other line with few, once", () => {
  parseBlocks(
    `${nestedTasks(300)}\n## Code\n\n1. Run:\n\n   \`\`\`sh\n   a | b\n   \`\`\`\n\n> - [ ] Quoted\n`,
  );
  expect(parseBlockTree).toHaveBeenCalledTimes(0);
  parseBlocks("12345. One\n");
  parseBlocks("- Two\n\n  67890) Three\n");
  expect(parseBlockTree).toHaveBeenCalledTimes(1);
});

test.each([...TEXTS, TEXTS.flat()].map((texts) => [texts.slice(0, 3).join(" "), texts]))(
  "lines such as %s read as in a full parse, also after an edit",
  (_, texts) => {
    const property = fc.property(fileOf(texts), fc.nat(), lineOf(texts), (text, place, typed) => {
      const blocks = parseBlocks(text);
      expectAsRemarkReads(blocks);
      const at = place % text.length;
      expectAsRemarkReads(reparseBlocks(blocks, text.slice(0, at) + typed + text.slice(at)));
    });
    fc.assert(property, runs(80));
  },
);

test("the answers are forgotten when there are too many, and the reading stays right", () => {
  const rare = "1234567. Rare\n";
  parseBlocks(rare);
  // Each indent gives another shape.
  const many = Array.from({ length: 2000 }, (_, width) => `${" ".repeat(width)}a\n`).join("");
  expect(new Set(parseBlocks(many).rows.map(({ leaf }) => leaf))).toEqual(new Set(["paragraph"]));
  parseBlockTree.mockClear();
  expectAsRemarkReads(parseBlocks(rare));
  expect(parseBlockTree).toHaveBeenCalledTimes(1);
});

test.each([
  ["blank lines", `- a\n${"\n".repeat(5000)}  b\n`],
  ["a paragraph", `- a\n${"  b\n".repeat(5000)}  ---\n`],
  ["a table", `a | b\n-|-\n${"c | d\n".repeat(5000)}`],
  ["code", `~~~\n${"- [a]: b\n\n".repeat(2500)}~~~\n`],
  ["definitions", "[a]: b\n".repeat(5000)],
  ["deep items", Array.from({ length: 5000 }, (_, at) => `${"  ".repeat(at % 99)}- a\n`).join("")],
])("of 5,000 lines of %s, remark sees only a few", (_, text) => {
  expect(parseBlocks(text).rows.length).toBeGreaterThanOrEqual(5000);
  expect(parseBlockTree.mock.calls.join("\n").length).toBeLessThan(200);
});
