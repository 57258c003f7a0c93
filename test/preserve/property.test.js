// Random documents under random changes: the output means the tree wherever remark-stringify's does,
// and checking an excerpt of the output gives what checking all of it does.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import remarkPreserve from "../../src/remark/preserve.ts";
import { describeCorpus, specExamples } from "../support/corpus.js";
import { CHANGES, EXTENSION_CHANGES, picker } from "./changes.js";
import {
  mdxPreserving,
  mdxReader,
  mdxReprinting,
  means,
  preserving,
  reader,
  reprinting,
  withoutPositions,
} from "./support.js";

const excerpts = vi.hoisted(() => ({ allowed: true }));
vi.mock("../../src/preserve/excerpt.ts", async (original) => {
  const real = await original();
  const createExcerpter = (...given) => (excerpts.allowed ? real.createExcerpter(...given) : () => undefined);
  return { ...real, createExcerpter };
});

const SCALE = Number(process.env.RUNS ?? 1);
const SEED = Number(process.env.SEED ?? 5);

const BLOCKS = [
  "plain *one* and __two__ with snake_case\n",
  "[[wiki]] \\* &copy; `code` <b>html</b>  \nnext line\\\nlast ~~gone~~\n",
  "a [link](/u 'title'), ![image](<a b>), [foo], www.example.com and [x www.late.org\n",
  "# Heading #\n",
  "Underlined *heading*\n---\n",
  "- [ ] open\n- [X] **done**\n  lazy\n- [>] started\n  - nested\n\n    more\n",
  "* a\n\n* b\n\t* tabbed\n*\n",
  "1. one\n2. two\n   1) inner\n10. ten\n",
  "> quote\nlazy\n>\n> - item\n> - other\n",
  "```js meta\ncode\n\n  more\n```\n",
  "    indented\n",
  "| a | b |\n|:--|--:|\n| c \\| d | `e` |\n| f |\n",
  "g | h\n-|-\ni | j\n",
  "<div>\nblock\n</div>\n",
  "* * *\n",
  '[label]: /url\n  "title"\n',
  "note[^1]\n\n[^1]: text\n\n    more\n",
];

/** MDX has no HTML, indented code or `<url>`. */
const MDX_BLOCKS = [
  ...BLOCKS.filter((block) => !/<a b>|<div>|^ {4}/.test(block)).slice(0, 9),
  "<Box kind='a &amp; b' open>\n\n- one\n- two\n\n</Box>\n",
  '<Tabs>\n\t<Tab\n\t\tlabel="a"\n\t\t{...rest}\n\t>\n\t\t+ _one_\n\t</Tab>\n\t<Tab label="b">\n\t\ttext\n\n\t\t```js\n\t\tcode\n\t\t```\n\t</Tab>\n</Tabs>\n',
  "<Image src={url} sizes={[\n  1,\n  2,\n]} />\n",
  "<A><B/> {c}</A> <D>\n</D>\n",
  "text <Kbd a='b'>c *d*</Kbd>, <br/> {e} $$f$$ and :g[h]{i=j}\n",
  "<Box>\n\nexport const a = 1\n\n> quote\n\n</Box>\n",
  "{/* a\n   comment */}\n",
  "::::outer[A *label*]{#a .b.c d='e'}\n:::inner\n- one\n:::\n\ntext\n::::\n",
  ":::empty{a}\n:::\n",
  "::leaf[label]{a=b}\n",
  "$$\nx\n$$\n",
];

const DRESSES = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\uFEFF${text.replace(/\n$/, "")}`,
  (text) => text.replace(/^(?=.|\n)/gm, "> "),
  (text) => `-\t${text.replace(/\n(?=.)/g, "\n\t")}`,
];

const documents = (blocks, size) =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...blocks), size),
      fc.constantFrom("\n", "\n", ""),
      fc.constantFrom(...DRESSES),
    )
    .map(([parts, gap, dress]) => dress(parts.join(gap)));

const editsFrom = (...tables) =>
  fc.record({
    names: fc.array(fc.oneof(...tables.map((table) => fc.constantFrom(...Object.keys(table)))), {
      minLength: 1,
      maxLength: 3,
    }),
    seed: fc.noBias(fc.nat()),
    positions: fc.boolean(),
  });

const MARKDOWN = { reader, preserving, reprinting, edits: editsFrom(CHANGES) };
const MDX = {
  reader: mdxReader,
  preserving: mdxPreserving,
  reprinting: mdxReprinting,
  edits: editsFrom(CHANGES, EXTENSION_CHANGES),
};

/** MDX has syntax errors, and blocks with no blank line between them can make one. */
function parses(processor, source) {
  try {
    return !!processor.parse(source);
  } catch {
    return false;
  }
}

function edited(processor, source, { names, seed, positions }) {
  const tree = processor.parse(source);
  const pick = picker(seed);
  for (const name of names) (CHANGES[name] ?? EXTENSION_CHANGES[name])(tree, pick);
  if (!positions) tree.children = withoutPositions(tree).children;
  return tree;
}

/** A removed inline node takes along the space beside it, and a break that is left with no line to end. */
function withoutEdgeSpace(node) {
  if (!node.children) return node;
  const joined = [];
  for (const child of node.children.map(withoutEdgeSpace)) {
    if (child.type === "text" && joined.at(-1)?.type === "text") joined.at(-1).value += child.value;
    else joined.push({ ...child });
  }
  for (const [at, child] of joined.entries()) {
    if (child.type !== "text") continue;
    child.value = child.value.replace(/\s*[\r\n]\s*/g, "\n").replace(/([ \t])[ \t]+/g, "$1");
    if ((joined[at - 1]?.type ?? "break") === "break") child.value = child.value.trimStart();
    if ((joined[at + 1]?.type ?? "break") === "break") child.value = child.value.trimEnd();
  }
  const children = joined
    .filter(({ type, value }) => type !== "text" || value)
    .filter(({ type }, at, all) => type !== "break" || (all[at - 1]?.type ?? "break") !== "break");
  if (children.at(-1)?.type === "break") children.pop();
  return { ...node, children };
}

function checkMeaning(blocks, numRuns, { reader, preserving, reprinting, edits } = MARKDOWN) {
  let [judged, kept] = [0, 0];
  const property = fc.property(documents(blocks, { minLength: 1, maxLength: 4 }), edits, (source, edit) => {
    fc.pre(parses(reader, source));
    const tree = edited(preserving, source, edit);
    const [output, plain] = [preserving.stringify(tree), reprinting.stringify(tree)];
    if (!means(plain, tree, reader)) return;
    const takesInline = edit.names.some((name) => /remove an inline|inline elsewhere|unwrap/.test(name));
    const trimming = { parse: (text) => withoutEdgeSpace(reader.parse(text)) };
    const isRight = takesInline
      ? means(output, withoutEdgeSpace(tree), trimming)
      : means(output, tree, reader);
    expect(isRight, output).toBe(true);
    judged++;
    if (output !== plain) kept++;
  });
  fc.assert(property, { seed: SEED, numRuns });
  // Neither skipping most cases nor falling back on a plain reprint may pass.
  expect(judged).toBeGreaterThan(numRuns * 0.7);
  expect(kept).toBeGreaterThan(judged * 0.7);
}

test("the output means the changed tree wherever remark-stringify's does", () => {
  checkMeaning(BLOCKS, 150 * SCALE);
});

test("so it does with MDX, directives and math", () => {
  checkMeaning(MDX_BLOCKS, 250 * SCALE, MDX);
});

describeCorpus("on the examples of the specifications", () => {
  test("the output means the changed tree wherever remark-stringify's does", () => {
    checkMeaning(
      specExamples().map(({ text }) => text),
      200 * SCALE,
    );
  });
});

/** How many characters have been parsed since `countParsed` was added. */
let parsed = 0;
function countParsed() {
  const { parser } = this;
  this.parser = (text, file) => {
    parsed += text.length;
    return parser(text, file);
  };
}

test.each([
  ["Markdown", BLOCKS, MARKDOWN, 50],
  ["MDX", MDX_BLOCKS, MDX, 25],
])(
  "checking an excerpt of %s gives the same output as checking everything, and parses less",
  (_, blocks, { reader, edits }, count) => {
    const counting = reader().use(countParsed).use(remarkPreserve);
    let cheaper = 0;
    const property = fc.property(
      documents(blocks, { minLength: 25, maxLength: 30 }),
      edits,
      (source, edit) => {
        fc.pre(parses(reader, source));
        const tree = edited(counting, source, edit);
        const [slow, fast] = [false, true].map((allowed) => {
          [excerpts.allowed, parsed] = [allowed, 0];
          return { output: counting.stringify(tree), parsed };
        });
        expect(fast.output).toBe(slow.output);
        if (fast.parsed < slow.parsed) cheaper++;
      },
    );
    const numRuns = count * SCALE;
    fc.assert(property, { seed: SEED, numRuns });
    expect(cheaper).toBeGreaterThan(numRuns / 5);
  },
);

test("one change in a long list is checked by parsing a few lines", () => {
  const counting = reader().use(countParsed).use(remarkPreserve);
  const source = Array.from({ length: 200 }, (_, index) => `- [ ] task ${index}\n`).join("");
  const tree = counting.parse(source);
  tree.children[0].children[100].checked = true;
  parsed = 0;
  expect(counting.stringify(tree)).toBe(source.replace("[ ] task 100", "[x] task 100"));
  expect(parsed).toBeGreaterThan(0);
  expect(parsed).toBeLessThan(source.length / 10);
});
