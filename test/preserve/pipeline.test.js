// The ways in which pipelines and plugins hand trees and files around.
import { build } from "esbuild";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { VFile } from "vfile";
import { describe, expect, test } from "vitest";
import * as entry from "../../src/remark/preserve.ts";
import {
  all,
  first,
  item,
  list,
  nodesOf,
  paragraph,
  preserving,
  reader,
  run,
  text,
  withoutPositions,
} from "./support.js";

const { default: remarkPreserve, preserveSplices, applySplices } = entry;

const SOURCE = "Title\n=====\n\n+ [ ] a_b [c]\n+ [>] __d__\n";
const TICKED = SOURCE.replace("[ ]", "[x]");
const tick = (tree) => {
  first(tree, "listItem").checked = true;
  return tree;
};

test("the entry point exports the plugin and the functions underneath", () => {
  expect(Object.keys(entry).sort()).toEqual([
    "applySplices",
    "default",
    "preserveSplices",
    "transform",
    "verbatim",
  ]);
});

test("the entry point bundles for a browser", async () => {
  const { outputFiles } = await build({
    entryPoints: ["src/remark/preserve.ts"],
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
  });
  expect(outputFiles[0].text).toContain("preserveSplices");
  expect(outputFiles[0].text).not.toMatch(/["']node:/);
});

describe("a plugin may", () => {
  const everyNode = (act) => (tree) => {
    for (const { node } of nodesOf(tree)) act(node);
    return tick(tree);
  };
  const positionsOf = (tree) => nodesOf(tree).map(({ node }) => node.position);

  test.each([
    ["return a clone", (tree) => tick(structuredClone(tree))],
    ["return a new root", (tree) => tick({ type: "root", children: tree.children })],
    ["return a tree without positions", (tree) => tick(withoutPositions(tree))],
    ["add data and fields", everyNode((node) => Object.assign(node, { data: { act() {} }, note: 1 }))],
    [
      "link nodes to their parents",
      (tree) => {
        for (const { node, parent } of nodesOf(tree)) node.parent = parent;
        return tick(tree);
      },
    ],
    ["shift positions", everyNode((node) => node.position.start.offset++)],
    [
      "mix positions up",
      (tree) => {
        const positions = positionsOf(tree);
        return everyNode((node) => Object.assign(node, { position: positions.pop() }))(tree);
      },
    ],
    [
      "overwrite file.value",
      (tree, file) => {
        file.value = "something else";
        return tick(structuredClone(tree));
      },
    ],
  ])("%s", (_, change) => {
    expect(run(SOURCE, change)).toBe(TICKED);
  });

  test("copy a node, position and all", () => {
    const output = run(SOURCE, (tree) => {
      const { children } = first(tree, "list");
      const copy = structuredClone(children[1]);
      first(copy, "strong").children = [text("e")];
      children.push(children[0], copy);
    });
    expect(output).toBe(`${SOURCE}+ [ ] a_b [c]\n+ [>] __e__\n`);
  });

  test("insert a tree parsed from another text", () => {
    const output = run(SOURCE, (tree) => tree.children.unshift(reader.parse("Other\n=====\n\n*text*\n")));
    expect(output).toBe(`Other\n=====\n\n*text*\n\n${SOURCE}`);
  });

  test("change file.value and parse it again", () => {
    const processor = preserving().use(function () {
      return (_, file) => {
        file.value = "*  [ ] new [text]\n";
        return tick(this.parse(file));
      };
    });
    expect(String(processor.processSync(SOURCE))).toBe("*  [x] new [text]\n");
  });

  test("add a node that only its own handler can write", () => {
    const shout = (node) => `!!${node.data.word}!!`;
    const processor = preserving().use(function () {
      this.data("toMarkdownExtensions").push({ handlers: { shout } });
      return (tree) => void first(tree, "paragraph").children.push({ type: "shout", data: { word: "hey" } });
    });
    expect(String(processor.processSync("_a_\n\n+ [b]\n"))).toBe("_a_!!hey!!\n\n+ [b]\n");
  });

  test("not add a node that nothing can write", () => {
    expect(() => run(SOURCE, (tree) => tree.children.push({ type: "mystery" }))).toThrow(
      /unknown node `mystery`/,
    );
  });
});

describe("a syntax extension", () => {
  /** Inline code is a key, whose name lives in `data`, and `!!` is a syntax error. */
  function keys() {
    const { parser } = this;
    this.parser = (source, file) => {
      if (/(?<!\\)!!/.test(source)) throw new Error("Syntax error");
      const tree = parser(source, file);
      for (const node of all(tree, "inlineCode"))
        Object.assign(node, { type: "key", data: { key: node.value } });
      return tree;
    };
    const handlers = { key: (node) => `\`${node.data.key}\`` };
    this.data("toMarkdownExtensions").push({ handlers, unsafe: [{ character: "!" }] });
  }
  const processor = reader().use(keys).use(remarkPreserve).freeze();

  test("may keep what it writes in data", () => {
    const tree = processor.parse("[a] ``b`` ``c``\n");
    first(tree, "key").data.key = "d";
    expect(processor.stringify(tree)).toBe("[a] `d` ``c``\n");
  });

  test("may throw on a first try", () => {
    const tree = processor.parse("[a] b! !\n\n[c]\n");
    first(tree, "text").value = "[a] b!!";
    expect(processor.stringify(tree)).toBe("[a] b\\!\\!\n\n[c]\n");
  });
});

describe("parse, run and stringify apart", () => {
  test("without a file, for several trees at once", () => {
    const trees = [SOURCE, "*  [ ] b\n"].map((source) => tick(preserving.parse(source)));
    expect(trees.map((tree) => preserving.stringify(tree))).toEqual([TICKED, "*  [x] b\n"]);
  });

  test("with a clone and no file", () => {
    expect(preserving.stringify(tick(structuredClone(preserving.parse(SOURCE))))).toBe(TICKED);
  });

  test("with a tree that another processor parsed, and its text", () => {
    expect(preserving.stringify(tick(reader.parse(SOURCE)), SOURCE)).toBe(TICKED);
  });

  test("one tree again and again", () => {
    const tree = preserving.parse(SOURCE);
    expect([preserving.stringify(tree), preserving.stringify(tick(tree))]).toEqual([SOURCE, TICKED]);
  });

  test("a tree with no source, or a part of a tree, is printed plainly", () => {
    const tree = preserving.parse(SOURCE);
    expect(preserving.stringify({ type: "root", children: [list(item("a"))] })).toBe("* a\n");
    expect(preserving.stringify(tree.children[0], SOURCE)).toBe("# Title\n");
    expect(unified().use(remarkPreserve).stringify(paragraph("a"))).toBe("a\n");
  });
});

test("one frozen processor serves many files at once", async () => {
  const later = () => async (tree) => tick(structuredClone(await tree));
  const processor = preserving().use(later).freeze();
  const sources = ["+ [ ] a\n", "*   [ ] b\r\n", "1) [ ] c"];
  const files = await Promise.all(sources.map((source) => processor.process(source)));
  expect(files.map(String)).toEqual(sources.map((source) => source.replace("[ ]", "[x]")));
});

test.each([
  ["before the parser", () => unified().use(remarkPreserve).use(remarkParse)],
  ["after remark-stringify", () => unified().use(remarkParse).use(remarkStringify).use(remarkPreserve)],
  ["with null options", () => unified().use(remarkParse).use(remarkPreserve, null)],
])("it works %s", (_, create) => {
  const processor = create();
  const tree = processor.parse(SOURCE);
  all(tree, "text")[0].value = "Name";
  expect(processor.stringify(tree)).toBe(SOURCE.replace("Title", "Name"));
});

test("settings and options shape new nodes only, and a new item still joins its list", () => {
  const change = () => (tree) => {
    first(tree, "list").children.push(item("e"));
    tree.children.unshift(list(item("f")), {
      type: "paragraph",
      children: [{ type: "strong", children: [text("g")] }],
    });
  };
  const processor = reader()
    .data("settings", { bullet: "-", strong: "_" })
    .use(change)
    .use(remarkPreserve, { strong: "*" });
  expect(String(processor.processSync(SOURCE))).toBe(`- f\n\n**g**\n\n${SOURCE}+ e\n`);
});

describe("a file of bytes", () => {
  test("keeps its byte order mark", () => {
    const bytes = () => new VFile(Buffer.from(`\uFEFF${SOURCE}`));
    expect(preserving.processSync(bytes()).value).toBe(`\uFEFF${SOURCE}`);
    expect(run(bytes(), tick)).toBe(`\uFEFF${TICKED}`);
  });

  test("is refused if it is not UTF-8", () => {
    const file = new VFile({ path: "old.md", value: Buffer.from("caf\xe9\n", "latin1") });
    expect(() => preserving.processSync(file)).toThrow(/^old\.md is not UTF-8/);
  });
});

describe("preserveSplices", () => {
  test("gives none for no change", () => {
    expect(preserveSplices(SOURCE, reader.parse(SOURCE))).toEqual([]);
  });

  test("gives one small splice for each change, counting a byte order mark", () => {
    const source = `\uFEFF${SOURCE}`;
    const tree = tick(reader.parse(source));
    first(tree, "text").value = "Tile";
    first(tree, "list").children.push(item("e"));
    const splices = preserveSplices(source, tree);
    expect(splices).toEqual([
      { start: 3, end: 4, text: "" },
      { start: 17, end: 18, text: "x" },
      { start: source.length, end: source.length, text: "+ e\n" },
    ]);
    expect(applySplices(source, splices)).toBe(`\uFEFF${TICKED.replace("Title", "Tile")}+ e\n`);
  });

  test("stays small where there are very many changes", () => {
    const source = Array.from({ length: 500 }, (_, index) => `- [ ] ${index}\n  - b ${index}\n`).join("");
    const tree = reader.parse(source);
    for (const node of first(tree, "list").children) node.checked = true;
    first(tree, "list").children.push(item("c"));
    expect(preserveSplices(source, tree).map((splice) => splice.text)).toEqual([
      ...Array(500).fill("x"),
      "- c\n",
    ]);
  });

  test("reads the source as the given processor does", () => {
    const commonMark = unified().use(remarkParse);
    const source = "~~a~~ old\n";
    const tree = commonMark.parse(source);
    first(tree, "text").value = "~~a~~ new";
    expect(preserveSplices(source, tree, commonMark)).toEqual([{ start: 6, end: 9, text: "new" }]);
  });
});
