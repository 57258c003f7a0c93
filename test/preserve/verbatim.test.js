// Nodes from `verbatim`: the text before, where they are put, and the exact text after.
import { expect, test } from "vitest";
import { verbatim } from "../../src/remark/preserve.ts";
import { insert, set, testCases } from "./cases.js";
import { first, item, list, mdxPreserving, mdxReader, reprinting, text } from "./support.js";

const put = (type, index, markdown, processor) => insert(type, index, ...verbatim(markdown, processor));
const ODD = "Title\n=====\n+   __a__ [[b]]\n+ c\n\n\n|d|e|\n|-|-|\n\n~~~~\nf\n~~~~";

testCases({
  blocks: [
    ["with their own spaces", "a\n", put("root", 1, "  b \n\n * c"), "a\n\n  b \n\n * c\n"],
    ["an alert", "a\n", put("root", 1, "> [!NOTE]\n> See [[Page]]."), "a\n\n> [!NOTE]\n> See [[Page]].\n"],
    ["several, with the lines between them", "# a\n\n* b\n", put("root", 1, ODD), `# a\n\n${ODD}\n\n* b\n`],
    [
      "at the margin of their place",
      "> 1. a\n",
      put("listItem", 1, "> [!TIP]\n>\n> b"),
      "> 1. a\n>    > [!TIP]\n>    >\n>    > b\n",
    ],
    [
      "with the file's line endings",
      "a\r\n",
      put("root", 1, "[[b]]\n[[c]]\n"),
      "a\r\n\r\n[[b]]\r\n[[c]]\r\n",
    ],
    [
      "a reference to the file's definition",
      "[a]: /a\n",
      put("root", 0, "See [a]."),
      "See [a].\n\n[a]: /a\n",
    ],
    ["a list beside one with its bullet", "- a\n", put("root", 1, "- [[b]]"), "- a\n\n* [[b]]\n"],
    [
      "only its own bullets give way",
      "- a\n",
      put("root", 0, "-   [[b]]\n    - c\n\n - d"),
      "*   [[b]]\n    - c\n\n * d\n\n- a\n",
    ],
    ["and so do its signs", "1. a\n", put("root", 1, "9. b\n10. c"), "1. a\n\n9) b\n10) c\n"],
    [
      "a new list gives way to it",
      "a\n",
      insert("root", 1, list(item("b")), ...verbatim("* c")),
      "a\n\n- b\n\n* c\n",
    ],
    [
      "items take the bullet of their list",
      "+ a\n",
      insert("list", 1, ...verbatim("- [ ] [[b]] __c__")[0].children),
      "+ a\n+ [ ] [[b]] __c__\n",
    ],
    [
      "inside new nodes",
      "a\n",
      insert("root", 1, list({ ...item("", true), children: verbatim("[[b]]") })),
      "a\n\n* [x] [[b]]\n",
    ],
    [
      "in place of the same in another spelling",
      "\\[[a]] *b*\n",
      set("paragraph", { children: verbatim("[[a]] _b_") }),
      "[[a]] _b_\n",
    ],
  ],
  inline: [
    [
      "a paragraph among inline nodes",
      "_See_\n",
      put("paragraph", 1, " [[a|b]] and #c "),
      "_See_ [[a|b]] and #c \n",
    ],
    [
      "the children of one",
      "# See\n",
      insert("heading", 1, text(" "), ...verbatim("[[a]]")[0].children),
      "# See [[a]]\n",
    ],
    ["in a cell", "| a |\n|-|\n", set("tableCell", { children: verbatim("[[b]]") }), "| [[b]] |\n|-|\n"],
    [
      "what a plugin changes afterwards is written anew",
      "a\n",
      (tree) => {
        tree.children.push(...verbatim("> __b__ [[c]] _old_"));
        first(tree, "emphasis").children[0].value = "*";
      },
      "a\n\n> __b__ [[c]] *\\**\n",
    ],
  ],
});

testCases(
  {
    MDX: [
      [
        "an element",
        "<A>\n\tb\n</A>\n",
        put("mdxJsxFlowElement", 1, "<C d='e'\n   f/>", mdxReader),
        "<A>\n\tb\n\n\t<C d='e'\n\t   f/>\n</A>\n",
      ],
    ],
  },
  mdxPreserving,
);

test("to other plugins and compilers they are ordinary nodes, without positions", () => {
  const nodes = verbatim("> __a__");
  expect(nodes).toMatchObject([{ type: "blockquote", children: [{ children: [{ type: "strong" }] }] }]);
  expect(JSON.stringify(nodes)).not.toContain("position");
  expect(reprinting.stringify({ type: "root", children: nodes })).toBe("> **a**\n");
});

test("it takes only a string", () => {
  expect(verbatim("")).toEqual([]);
  expect(() => verbatim(undefined)).toThrow(expect.objectContaining({ code: "invalid-argument" }));
});
