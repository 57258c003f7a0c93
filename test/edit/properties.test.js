// Edits of generated and of real pages, judged by what plain remark makes of the result.
import fc from "fast-check";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { describe, expect, test } from "vitest";
import * as md from "../../src/edit/index.ts";
import { parse, TaskError } from "../../src/index.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { runs } from "../support/documents.js";

const remark = unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter, ["yaml", "toml"]);
const bare = (node) =>
  JSON.stringify(node, (key, value) => (key === "position" ? undefined : value)).replaceAll("\\r", "");
const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? "";

/** The page's parts: each top-level heading with the blocks up to the next. Definitions belong to the whole page. */
function partsOf(source) {
  const parts = [{ title: "", depth: 0, blocks: [] }];
  for (const node of remark.parse(`${source}\n`).children) {
    if (node.type === "heading") parts.push({ title: textOf(node), depth: node.depth, blocks: [] });
    else if (node.type !== "definition") parts.at(-1).blocks.push(bare(node));
  }
  return parts;
}

function endOf(parts, at) {
  const next = parts.findIndex(({ depth }, index) => index > at && depth <= parts[at].depth);
  return next < 0 ? parts.length : next;
}

const one = (...values) => fc.constantFrom(...values);
const BLOCKS = [
  ...[
    "Text",
    "Two\nlines",
    "- a\n- b",
    "1. a\n\n   b",
    "* [ ] task",
    "> quote\n> # in it",
    "***",
    "    code",
  ],
  ...["```\n# no\n```", "<div>\nx\n</div>", "<!-- c -->", "a|b\n-|-\n1|2", "See [ref].", "- a\n\n  ## in it"],
];
const gap = one("\n", "\n\n", "\n\n", "\n\n\n");
const body = fc.array(fc.tuple(one(...BLOCKS), gap), { maxLength: 3 }).map((all) => all.flat().join(""));
const page = fc
  .tuple(
    one("", "", "\uFEFF", "---\na: 1\n---\n"),
    fc.array(fc.tuple(one("#", "##", "##", "###", "=", "-"), gap, body), { minLength: 2, maxLength: 5 }),
    one("", "\n[ref]: /ref\n"),
    one("\n", "\r\n"),
    fc.boolean(),
  )
  .map(([top, sections, bottom, ending, isTrimmed]) => {
    const texts = sections.map(([mark, below, text], at) =>
      mark[0] === "#" ? `${mark} S${at}${below}${text}` : `\nS${at}\n${mark.repeat(3)}${below}${text}`,
    );
    const text = top + texts.join("") + bottom;
    return (isTrimmed ? text.trimEnd() : text).replaceAll("\n", ending);
  });

/** Runs `check` on generated pages. Most edits must go through, or a test could pass on refusals alone. */
function forPages(others, check) {
  const tally = { made: 0, refused: 0 };
  const property = fc.property(page, fc.nat(), ...others, (source, pick, ...values) => {
    const parts = partsOf(source);
    const at = 1 + (pick % (parts.length - 1));
    fc.pre(parts.length > 2);
    try {
      check(parse(source), parts, at, ...values);
      tally.made++;
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      tally.refused++;
    }
  });
  fc.assert(property, runs(150));
  expect(tally.made).toBeGreaterThan(2 * tally.refused);
}

const partsAfter = ({ document }) => partsOf(document.source);
const shifted = (parts, depth) =>
  parts.map((part) => ({ ...part, depth: part.depth + depth - parts[0].depth }));

describe("in plain remark's reading, nothing else changes when a section", () => {
  test("gets other text", () => {
    forPages([body], (doc, parts, at, value) => {
      const change = md.set(doc, { section: parts[at].title, own: true }, value);
      const definition = doc.source.includes("[ref]:") ? "\n\n[ref]: /ref" : "";
      const [, { blocks }] = partsOf(`# x\n${value}${definition}`);
      expect(partsAfter(change)).toEqual(parts.with(at, { ...parts[at], blocks }));
    });
  });

  test("is set to what it has", () => {
    forPages([fc.boolean()], (doc, parts, at, own) => {
      const place = { section: parts[at].title, own };
      expect(md.set(doc, place, md.get(doc, place).text).splices).toEqual([]);
    });
  });

  test("is renamed", () => {
    forPages(
      [one("New", "1. New", "- New", "New #", "# New", "> New", "===", "a | b", "+")],
      (doc, parts, at, title) => {
        const change = md.set(doc, { section: parts[at].title }, { title });
        expect(partsAfter(change)).toEqual(parts.with(at, { ...parts[at], title }));
      },
    );
  });

  test("is removed", () => {
    forPages([], (doc, parts, at) => {
      const change = md.remove(doc, { section: parts[at].title });
      expect(partsAfter(change)).toEqual(parts.toSpliced(at, endOf(parts, at) - at));
    });
  });

  test("gets a paragraph", () => {
    forPages([], (doc, parts, at) => {
      const blocks = [...parts[at].blocks, ...partsOf("New")[0].blocks];
      expect(partsAfter(md.add(doc, { section: parts[at].title }, "New"))).toEqual(
        parts.with(at, { ...parts[at], blocks }),
      );
    });
  });

  test("gets a neighbour", () => {
    forPages([one("before", "after"), one("# N\nx\n## n", "N\n=\n- x")], (doc, parts, at, side, value) => {
      const added = shifted(partsOf(value).slice(1), parts[at].depth);
      const change = md.add(doc, { [side]: parts[at].title }, value);
      expect(partsAfter(change)).toEqual(
        parts.toSpliced(side === "before" ? at : endOf(parts, at), 0, ...added),
      );
    });
  });

  test("is moved", () => {
    forPages([one("before", "after"), fc.nat()], (doc, parts, at, side, pick) => {
      const rest = parts.toSpliced(at, endOf(parts, at) - at);
      fc.pre(rest.length > 1);
      const other = 1 + (pick % (rest.length - 1));
      const moved = shifted(parts.slice(at, endOf(parts, at)), rest[other].depth);
      const change = md.move(doc, { section: parts[at].title }, { [side]: rest[other].title });
      expect(partsAfter(change)).toEqual(
        rest.toSpliced(side === "before" ? other : endOf(rest, other), 0, ...moved),
      );
    });
  });
});

test("a cell holds any value as one cell, and no other cell changes", () => {
  const value = fc.array(one("a", "|", "\\", "`", " ", "- ", "# ", "> ", "1. ", "<div>", "{", ":::", "^"), {
    maxLength: 4,
  });
  const gridOf = (source) => {
    const grid = [];
    visit(remark.parse(source), "tableRow", ({ children }) => {
      grid.push([0, 1].map((at) => bare(children[at]?.children ?? [])).concat(children.slice(2)));
    });
    return grid;
  };
  const tables = one(
    "| a   | b |\n|-----|---|\n| k   | 2 |\n",
    "a|b\n-|-\nk|2\n",
    "> a | b\n> --|--\n> k |\n",
    "- |a|b\n  |-|-\n  |k|2",
  );
  const property = fc.property(tables, value, one(0, 1), fc.boolean(), (source, parts, column, isNew) => {
    const text = parts.join("").trim();
    const content = { cells: { ["ab"[column]]: text } };
    const { document } = isNew
      ? md.add(parse(source), {}, content)
      : md.set(parse(source), { row: "k" }, content);
    const escaped = text.replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found));
    const [[cell]] = gridOf(`| ${escaped} |\n|-|\n`);
    const rows = isNew ? [...gridOf(source), ["[]", "[]"]] : gridOf(source);
    expect(gridOf(document.source)).toEqual(rows.with(-1, rows.at(-1).with(column, cell)));
    expect(md.get(document, { table: 1 }).data).toHaveLength(rows.length - 1);
  });
  fc.assert(property, runs(300));
});

describeCorpus("on every real page", () => {
  const pages = () =>
    ["flavours", "markdown", "mdx", "plans"]
      .flatMap(corpusFiles)
      .filter(({ name, text }) => /\.(md|mdx|markdown)$/.test(name) && !/^<{7} /m.test(text));
  const onlyChange = ({ source, splices }) =>
    splices.map(({ start, end, text }) => [source.slice(start, end), text]);

  test("each section is set back unchanged, and changed with no other byte touched", {
    timeout: 300_000,
  }, () => {
    let count = 0;
    for (const { name: file, text: source } of pages()) {
      const doc = parse(source);
      for (const { name: section, line } of md.outline(doc).sections) {
        const where = `${file}:${line}`;
        for (const own of [false, true]) {
          const { text } = md.get(doc, { section, own });
          expect(md.set(doc, { section, own }, text).splices, where).toEqual([]);
        }
        const { text } = md.get(doc, { section, own: true });
        const grown = md.set(doc, { section, own: true }, `Fresh words.\n\n${text}`.replace(/\n\n$/, ""));
        expect(
          onlyChange(grown).map(([old, now]) => [old, now.length >= 12 && now.length <= 18]),
          where,
        ).toEqual([["", true]]);
        const renamed = md.set(doc, { section }, { title: "§" });
        expect(md.outline(renamed.document).sections.find((each) => each.line === line).title, where).toBe(
          "§",
        );
        expect(renamed.splices, where).toHaveLength(1);
        count++;
      }
    }
    expect(count).toBeGreaterThan(500);
  });

  test("each row is set back unchanged, and changed with no other line touched", { timeout: 300_000 }, () => {
    let count = 0;
    for (const { name: file, text: source } of pages()) {
      const doc = parse(source);
      for (const { table, columns } of md.outline(doc).tables) {
        const rows = md.get(doc, { table }).data;
        expect(md.set(doc, { table }, md.get(doc, { table }).text).splices, file).toEqual([]);
        for (const [at, cells] of rows.entries()) {
          const key = cells[columns[0]];
          const row = `${key}[${rows.slice(0, at + 1).filter((each) => each[columns[0]] === key).length}]`;
          const { text, line } = md.get(doc, { table, row });
          const where = `${file}:${line}`;
          expect(md.set(doc, { table, row }, { cells }).splices, where).toEqual([]);
          expect(md.set(doc, { table, row }, text).splices, where).toEqual([]);
          const { document } = md.set(doc, { table, row }, { cells: { [columns.at(-1)]: "a|b" } });
          expect(md.get(document, { table }).data, where).toEqual(
            rows.with(at, { ...cells, [columns.at(-1)]: "a|b" }),
          );
          const others = (text) => text.split("\n").toSpliced(line - 1, 1);
          expect(others(document.source), where).toEqual(others(source));
          count++;
        }
      }
    }
    expect(count).toBeGreaterThan(100);
  });
});
