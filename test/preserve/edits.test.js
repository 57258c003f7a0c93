// One change at a time: the text before, the change, and the exact text after.
import { expect, test } from "vitest";
import remarkPreserve from "../../src/remark/preserve.ts";
import {
  append,
  cell,
  childrenOf,
  edit,
  insert,
  move,
  remove,
  replace,
  row,
  set,
  testCases,
} from "./cases.js";
import { all, first, item, list, paragraph, reader, run, text } from "./support.js";

const PADDED = "| Name  | Qty |\n| :---- | --: |\n| apple |   1 |\n| fig   |  20 |\n";

const addColumn =
  (at, side, ...values) =>
  (tree) => {
    first(tree, "table").align.splice(at, 0, side);
    for (const [index, node] of all(tree, "tableRow").entries())
      node.children.splice(at, 0, cell(values[index]));
  };

const CASES = {
  "part of a field": [
    [
      "a URL with brackets",
      "[a](/old_(b)&amp;c)\n",
      edit("link", "url", "old", "new"),
      "[a](/new_(b)&amp;c)\n",
    ],
    ["a URL that loses a bracket", "[a](/b_(c))\n", edit("link", "url", ")", ""), "[a](/b_\\(c)\n"],
    [
      "a title with escapes",
      "[a](/u 'old \\* b')\n",
      edit("link", "title", "old", "new"),
      "[a](/u 'new \\* b')\n",
    ],
    ["a link with no text", "[](<old>  'b')\n", edit("link", "url", "old", "new"), "[](<new>  'b')\n"],
    ["inline code", "`` old ` b ``\n", edit("inlineCode", "value", "old", "new"), "`` new ` b ``\n"],
    ["inline code that gains a backtick", "`a b`\n", edit("inlineCode", "value", " ", "`"), "``a`b``\n"],
    [
      "code behind tabs in an item",
      "- a\n\n\t\told\n",
      edit("code", "value", "old", "new"),
      "- a\n\n\t\tnew\n",
    ],
    [
      "code that is less indented than its fence",
      "  ```\nold\n  ```\n",
      edit("code", "value", "old", "new"),
      "  ```\nnew\n  ```\n",
    ],
    ["code whose fence never closes", "~~~~~\nold\n", edit("code", "value", "old", "new"), "~~~~~\nnew\n"],
    ["a row of one cell", "a | b\n-|-\nold\n", replace("old", "new"), "a | b\n-|-\nnew\n"],
    [
      "a cell that is off centre",
      "| a    |\n| ---- |\n|  old |\n",
      replace("old", "new"),
      "| a    |\n| ---- |\n|  new |\n",
    ],
  ],
  text: [
    [
      "a word among brackets",
      "- [>] fix [[wiki]] snake_case 2*3\n",
      replace("fix", "mend"),
      "- [>] mend [[wiki]] snake_case 2*3\n",
    ],
    ["a word inside brackets", "See [[Old page]].\n", replace("Old", "New"), "See [[New page]].\n"],
    [
      "a word among escapes",
      "a \\* &copy; &#35; old \\_ &nope;\n",
      replace("old", "new"),
      "a \\* &copy; &#35; new \\_ &nope;\n",
    ],
    ["two words far apart", "old [x] &amp; old\n", replace(/old/g, "new"), "new [x] &amp; new\n"],
    ["new text is escaped", "[a] old\n", replace("old", "*b*"), "[a] \\*b\\*\n"],
    ["a word that would open a list", "A. [b] c\n", replace("A", "1"), "1\\. [b] c\n"],
    ["a space that comes to end the line", "- [>] a b\n", replace("b", ""), "- [>] a&#x20;\n"],
    [
      "a lazy line",
      "> one\nold two  \n>    three\n",
      replace("old", "new"),
      "> one\nnew two  \n>    three\n",
    ],
    ["a new line gets its margin", "> - a old\n", replace("old", "b\nc"), "> - a b\n>   c\n"],
    [
      "text without positions",
      "[x www.a.com old_ \\* b\n",
      replace("old", "new"),
      "[x www.a.com new_ \\* b\n",
    ],
    ["inside emphasis", "__a _old_ b__\n", replace("old", "new"), "__a _new_ b__\n"],
    ["after a box and a tab", "-\t[X] **old** [a]\n", replace("old", "new"), "-\t[X] **new** [a]\n"],
    [
      "in a footnote",
      "a[^1]\n\n[^1]: b\n\n\told [c]\n",
      replace("old", "new"),
      "a[^1]\n\n[^1]: b\n\n\tnew [c]\n",
    ],
    ["inline code", "[a] ``b`` c_\n", set("inlineCode", { value: "d" }), "[a] `d` c_\n"],
    [
      "wrapped in strong",
      "- [>] a_ &amp; b\n",
      (tree) => {
        const node = first(tree, "paragraph");
        node.children = [{ type: "strong", children: node.children }];
      },
      "- **[>] a_ &amp; b**\n",
    ],
    [
      "split around a new link",
      "[[a]] see x &copy;\n",
      set("paragraph", {
        children: [text("[[a]] see "), { type: "link", url: "/x", children: [text("x")] }, text(" ©")],
      }),
      "[[a]] see [x](/x) &copy;\n",
    ],
  ],
  "escapes in changed text": [
    ["a wiki link", "See old.\n", replace("old", "[[Page]]"), "See [[Page]].\n"],
    ["signs that are no syntax", "old\n", replace("old", "2 * 3 < a_ & b&c ~ `"), "2 * 3 < a_ & b&c ~ `\n"],
    ["only the stars of emphasis", "old\n", replace("old", "2 * 3 *b c* [d]"), "2 * 3 \\*b c\\* [d]\n"],
    ["a star that would pair with an old one", "*a old\n", replace("old", "b*"), "*a b\\*\n"],
    ["a character reference", "old\n", replace("old", "[a] &copy;"), "[a] \\&copy;\n"],
    ["a backslash", "old\n", replace("old", "\\* a\\b"), "\\\\* a\\b\n"],
    ["a label that is defined", "old\n\n[B]: /b\n", replace("old", "[a] [b]"), "[a] \\[b]\n\n[B]: /b\n"],
    [
      "a footnote that is defined",
      "old\n\n[^1]: a\n",
      replace("old", "[^1] [^2]"),
      "\\[^1] [^2]\n\n[^1]: a\n",
    ],
    ["a URL", "See old\n", replace("old", "https://a.com/b_c?d&e"), "See https://a.com/b_c?d&e\n"],
    ["what would be a box", "- old\n", replace("old", "[x] [y]"), "- \\[x] [y]\n"],
    ["what would open a block", "> a old\n", replace("old", "[b]\n# c\n#d"), "> a [b]\n> \\# c\n> #d\n"],
    ["in a heading", "# old\n", replace("old", "C# [a] #"), "# C# [a] \\#\n"],
    ["in a cell", "| old |\n|-|\n", replace("old", "[a] | b"), "| [a] \\| b |\n|-|\n"],
    ["in a link", "[old](/u)\n", replace("old", "a [b] c"), "[a [b] c](/u)\n"],
  ],
  links: [
    ["a URL", "[a_ *b*]( <old>  't' )\n", set("link", { url: "new" }), "[a_ *b*]( <new>  't' )\n"],
    ["a URL that is also in the text", "[old](old)\n", set("link", { url: "new" }), "[old](new)\n"],
    ["a URL with a space", "[_a_](old 't')\n", set("link", { url: "a b" }), "[_a_](<a b> 't')\n"],
    ["an image", "![a *b*](old.png)\n", set("image", { url: "new.png" }), "![a *b*](new.png)\n"],
    [
      "a definition",
      "[A]:   old\n   (title)\n[b]: /b\n",
      set("definition", { url: "/new" }),
      "[A]:   /new\n   (title)\n[b]: /b\n",
    ],
    [
      "a bare URL stays bare",
      "See http://a.com/x now\n",
      set("link", { url: "https://a.com/x", children: [text("https://a.com/x")] }),
      "See https://a.com/x now\n",
    ],
    [
      "a bare URL that leads elsewhere",
      "See http://a.com\n",
      set("link", { url: "/b" }),
      "See [http://a.com](/b)\n",
    ],
    [
      "the text of a shortcut reference",
      "[old] [c]\n\n[old]: /a\n",
      replace("old", "new"),
      "[new][old] [c]\n\n[old]: /a\n",
    ],
    [
      "a definition that would capture text",
      "[a] b\n\n[c]\n",
      append("[a]: /a"),
      "\\[a] b\n\n[c]\n\n[a]: /a\n",
    ],
    ["a removed definition", "[a] b_\n\n[a]: /a\n", remove("root", 1), "[a] b_\n"],
    ["definitions stay together", "[a]: /a\n[b]: /b\n", append("[c]: /c"), "[a]: /a\n[b]: /b\n[c]: /c\n"],
  ],
  "headings and code": [
    ["depth", "##   [a]  ##\ntext\n", set("heading", { depth: 3 }), "###   [a]  ###\ntext\n"],
    ["depth of an underlined heading", "[a]\n=====\n", set("heading", { depth: 2 }), "[a]\n-----\n"],
    ["a depth that no underline has", "[a]\n=====\n", set("heading", { depth: 3 }), "### [a]\n"],
    ["a heading under a definition", "[a]: /a\nold\n===\n", replace("old", "new"), "[a]: /a\nnew\n===\n"],
    [
      "a line of code",
      "- a\n\n  ~~~~ js\n  b\n\n  c\n  ~~~~~\n",
      set("code", { value: "b\n\nd\n\te" }),
      "- a\n\n  ~~~~ js\n  b\n\n  d\n  \te\n  ~~~~~\n",
    ],
    ["indented code", "\ta\n\tb\n", set("code", { value: "a\nc" }), "\ta\n\tc\n"],
    ["a fence inside code", "a\n```\nb\n```\nc\n", set("code", { value: "```" }), "a\n````\n```\n````\nc\n"],
    [
      "code on the line after its marker",
      "-\n  ```\n  a\n  ```\n",
      set("code", { value: "```" }),
      "-\n  ````\n  ```\n  ````\n",
    ],
    ["a language", "````\na\n````\n", set("code", { lang: "js" }), "````js\na\n````\n"],
    ["a fence that never closed", "```\na\n", append("b"), "```\na\n```\n\nb\n"],
    ["HTML", "> <p>\n>   a\n> </p>\n", set("html", { value: "<p>\n  b\n</p>" }), "> <p>\n>   b\n> </p>\n"],
  ],
  tables: [
    ["a cell keeps its width", PADDED, replace("apple", "pear"), PADDED.replace("apple", "pear ")],
    ["a right-aligned cell", PADDED, replace("1", "300"), PADDED.replace("  1", "300")],
    [
      "a cell outgrows its column",
      PADDED,
      replace("fig", "a | banana"),
      PADDED.replace("fig  ", "a \\| banana"),
    ],
    ["a table that is not padded", "a|b\n-|-\nlong|[d]\n", replace("long", "c"), "a|b\n-|-\nc|[d]\n"],
    [
      "an empty cell",
      "| a | b |\n|-|-|\n| | d |\n",
      set("tableCell", { children: [text("c")] }, 2),
      "| a | b |\n|-|-|\n| c | d |\n",
    ],
    ["a new row", PADDED, insert("table", 3, row("kiwi", "7")), `${PADDED}| kiwi  |   7 |\n`],
    [
      "a new column",
      PADDED,
      addColumn(2, null, "Origin", "NZ", "Turkey, mostly"),
      "| Name  | Qty | Origin         |\n| :---- | --: | -------------- |\n| apple |   1 | NZ             |\n| fig   |  20 | Turkey, mostly |\n",
    ],
    [
      "a new column that repeats its neighbour",
      PADDED,
      addColumn(1, "right", "Price", "1", "20"),
      "| Name  | Price | Qty |\n| :---- | ----: | --: |\n| apple |     1 |   1 |\n| fig   |    20 |  20 |\n",
    ],
    [
      "a new column under a rule without spaces",
      "| a   |\n|-----|\n| bcd |\n",
      addColumn(0, "center", "e", "fghij"),
      "|   e   | a   |\n|:-----:|-----|\n| fghij | bcd |\n",
    ],
    [
      "a new column without outer pipes",
      "a    | b\n---- | ---\nlong | longer\n",
      addColumn(2, null, "c", "d"),
      "a    | b      | c\n---- | ------ | ---\nlong | longer | d\n",
    ],
    [
      "a new column in a table that is not padded",
      "a|b\n-|-\nlong|c\n",
      addColumn(2, null, "d", "wide"),
      "a|b|d\n-|-|---\nlong|c|wide\n",
    ],
    ["a removed row", PADDED, remove("table", 1), PADDED.replace("| apple |   1 |\n", "")],
    ["alignment", PADDED, set("table", { align: ["center", "right"] }), PADDED.replace(":----", ":---:")],
    [
      "a removed column",
      PADDED,
      (tree) => {
        first(tree, "table").align.shift();
        for (const node of all(tree, "tableRow")) node.children.shift();
      },
      "| Qty |\n| --: |\n|   1 |\n|  20 |\n",
    ],
  ],
  lists: [
    ["ticking", "*   [ ]  [a]\n    b\n", set("listItem", { checked: true }), "*   [x]  [a]\n    b\n"],
    ["unticking before emphasis", "- [X] _a_\n", set("listItem", { checked: false }), "- [ ] _a_\n"],
    ["a new box", "1) [[a]]\n", set("listItem", { checked: false }), "1) [ ] [[a]]\n"],
    ["a removed box", "- [x] _a_\n", set("listItem", { checked: null }), "- _a_\n"],
    ["a box that GFM does not know", "- [x] a\n", set("listItem", item("[-] a")), "- [-] a\n"],
    ["such a box in a new item", "- a\n", insert("list", 1, item("[>] b")), "- a\n- [>] b\n"],
    ["such a box in a new list", "a\n", insert("root", 1, list(item("[!] b"))), "a\n\n* [!] b\n"],
    ["such a box in text that is escaped anew", "- [>] [a]\n", append("[a]: /a"), "- [>] \\[a]\n\n[a]: /a\n"],
    ["an escaped box stays escaped", "- \\[>] old\n", replace("old", "new"), "- \\[>] new\n"],
    ["text that would become a checkbox", "- a\n", insert("list", 1, item("[x] b")), "- a\n- \\[x] b\n"],
    [
      "a new item follows its siblings",
      " +   a\n +   b\n",
      insert("list", 1, item("c\nd", false)),
      " +   a\n +   [ ] c\n     d\n +   b\n",
    ],
    [
      "a new item in a loose list",
      "> - a\n>\n> - b\n",
      insert("list", 2, item("c")),
      "> - a\n>\n> - b\n>\n> - c\n",
    ],
    [
      "a new item among tabs",
      "- a\n\t- b\n",
      (tree) => all(tree, "list")[1].children.push(item("c")),
      "- a\n\t- b\n\t- c\n",
    ],
    [
      "a new nested list",
      "- a\n- b\n\t- c\n",
      insert("listItem", 1, list(item("d"))),
      "- a\n\t- d\n- b\n\t- c\n",
    ],
    ["other numbers stay", "1. a\n2. b\n3. c\n", insert("list", 1, item("d")), "1. a\n2. d\n2. b\n3. c\n"],
    ["the next number", "8. a\n9. b\n", insert("list", 2, item("c\nd")), "8. a\n9. b\n10. c\n    d\n"],
    ["a list of ones", "1. a\n1. b\n", insert("list", 2, item("c")), "1. a\n1. b\n1. c\n"],
    ["the first number is the list's start", "1. a\n2. b\n3. c\n", remove("list", 0), "1. b\n3. c\n"],
    ["another start", "1. a\n2. [b]\n   c\n", set("list", { start: 9 }), "9. a\n10. [b]\n    c\n"],
    [
      "a sorted list is numbered afresh",
      "1. c_\n2. b\n3. a\n",
      (tree) => childrenOf(tree, "list").reverse(),
      "1. a\n2. b\n3. c_\n",
    ],
    [
      "bullets become numbers",
      "- [>] a\n  - b\n- c\n",
      set("list", { ordered: true }),
      "1. [>] a\n   - b\n2. c\n",
    ],
    ["a moved item", "- [>] a\n    * _b_\n-  c\n", move("list", 0, 1), "-  c\n- [>] a\n    * _b_\n"],
    [
      "an item moved to another depth",
      "- a\n\t* b\n- [>] c\nlazy\n  ```\n  d\n\n  ```\n",
      (tree) => {
        const [outer, inner] = all(tree, "list");
        inner.children.push(outer.children.pop());
      },
      "- a\n\t* b\n\t* [>] c\n\t  lazy\n\t  ```\n\t  d\n\n\t  ```\n",
    ],
    ["the last item goes, and its list", "a\n\n- b\n\nc\n", remove("list", 0), "a\n\nc\n"],
    ["the first of uneven items goes", "- a\n - b\n  - c\n", remove("list", 0), " - b\n  - c\n"],
    ["a list stays loose", "- a\n- b\n\n- c\n", remove("list", 2), "- a\n\n- b\n"],
    ["a list is made tight", "- [a]\n\n\n- b\n", set("list", { spread: false }), "- [a]\n- b\n"],
    ["a second paragraph", "- [a]\n- b\n", insert("listItem", 1, paragraph("c")), "- [a]\n\n  c\n- b\n"],
    ["lists that meet stay two", "- a\n- b\n\n# c\n\n- [>] d\n", remove("root", 1), "- a\n- b\n\n* [>] d\n"],
    ["code that would join a list", "- a\n\nb\n\n    c\n", remove("root", 1), "- a\n\n```\nc\n```\n"],
  ],
  blocks: [
    [
      "a block in the file's style",
      "T\n=\n\n+ _a_ __b__\n\n~~~\nc\n~~~\n\n- - -\n",
      append("## U\n\n* *d* **e**\n\n```\nf\n```\n\n> g"),
      "T\n=\n\n+ _a_ __b__\n\n~~~\nc\n~~~\n\n- - -\n\nU\n-\n\n+ _d_ __e__\n\n~~~\nf\n~~~\n\n> g\n",
    ],
    ["a removed block", "# a\n\n\nb\n\nc\n\n\n", remove("root", 1), "# a\n\n\nc\n\n\n"],
    ["a removed block between tight ones", "# a\nb\n- c\n", remove("root", 1), "# a\n- c\n"],
    ["a moved block", "a_ [b]  \nc\n\n#  d #\n", move("root", 0, 1), "#  d #\n\na_ [b]  \nc\n"],
    [
      "into a quote",
      "+ [>] a\n\n  b_\n",
      (tree) => {
        tree.children = [{ type: "blockquote", children: tree.children }];
      },
      "> + [>] a\n>\n>   b_\n",
    ],
    [
      "out of a quote",
      ">[a]\nb\n>\n> ~~~\n>  c\n> ~~~\n",
      (tree) => {
        tree.children = childrenOf(tree, "blockquote");
      },
      "[a]\nb\n\n~~~\n c\n~~~\n",
    ],
    [
      "a paragraph becomes a heading",
      "[a] _b_\n",
      set("paragraph", { type: "heading", depth: 2 }),
      "## [a] _b_\n",
    ],
    [
      "front matter before blank lines",
      "\n\n[a]\n",
      insert("root", 0, { type: "yaml", value: "b: 1" }),
      "---\nb: 1\n---\n\n[a]\n",
    ],
    ["inline nodes among blocks", "[a]\n", insert("root", 1, text("b")), "[a]\n\nb\n"],
    [
      "Markdown in an HTML node",
      "[a]\n\nb_\n",
      insert("root", 1, { type: "html", value: "**c**" }),
      "[a]\n\n**c**\n\nb_\n",
    ],
    ["an empty file", "", append("a"), "a\n"],
    ["everything goes", "a\n", remove("root", 0), ""],
  ],
  "line endings": [
    ["CRLF", "- a\r\n- b\r\n", insert("list", 1, item("c\nd")), "- a\r\n- c\r\n  d\r\n- b\r\n"],
    ["CRLF in code", "```\r\na\r\n```\r\n", set("code", { value: "a\nb" }), "```\r\na\r\nb\r\n```\r\n"],
    ["CR", "a\rold\r", replace("old", "b\nc"), "a\rb\rc\r"],
    ["mixed endings stay with their lines", "- a\n- b\r\n- c\n", remove("list", 2), "- a\n- b\r\n"],
    ["a new line ends as the one above", "- a\n- b\r\n", insert("list", 2, item("c")), "- a\n- b\r\n- c\r\n"],
    ["no final newline", "- a\n- b", insert("list", 2, item("c")), "- a\n- b\n- c"],
    ["no final newline after a move", "- [a]\n- b", move("list", 1, 0), "- b\n- [a]"],
    ["a byte order mark", "\uFEFF# [a] old\n", replace("old", "new"), "\uFEFF# [a] new\n"],
    ["a byte order mark stays first", "\uFEFFa\n", insert("root", 0, paragraph("b")), "\uFEFFb\n\na\n"],
  ],
};

testCases(CASES);

testCases(
  {
    renumber: [
      ["a new item", "1. a\n2. b\n3. c\n", insert("list", 1, item("d")), "1. a\n2. d\n3. b\n4. c\n"],
      ["a removed item", "0) a\n1) b\n2) c\n", remove("list", 1), "0) a\n1) c\n"],
      ["a moved item", "1. a\n2. b\n3. c\n", move("list", 2, 0), "1. c\n2. a\n3. b\n"],
      [
        "a wider number",
        "8. a\n9. b\n   - c\n",
        insert("list", 0, item("d")),
        "8. d\n9. a\n10. b\n    - c\n",
      ],
      ["leading zeros", "01. a\n02. b\n", insert("list", 1, item("c")), "01. a\n02. c\n03. b\n"],
      ["a list of ones stays one", "1. a\n1. b\n", insert("list", 1, item("c")), "1. a\n1. c\n1. b\n"],
      ["a list that skips keeps its numbers", "1. a\n2. b\n5. c\n", remove("list", 1), "1. a\n5. c\n"],
    ],
  },
  reader().use(remarkPreserve, { renumber: true }),
);

test("of two items that mean the same, the one that was removed goes", () => {
  expect(run("- *a*\n- _a_\n", remove("list", 0))).toBe("- _a_\n");
  expect(run("- *a*\n- _a_\n", remove("list", 1))).toBe("- *a*\n");
});

test("a change to every one of many items keeps the rest of each", () => {
  const lines = (word) => Array.from({ length: 400 }, (_, index) => `+ [>] ${word} _${index}_\n`).join("");
  expect(run(lines("old"), replace("old", "new"))).toBe(lines("new"));
});

test("a quoted list keeps the blank lines that the parser did not count", () => {
  const source = "> - [ ] a\n>   - n\n>\n> - [ ] b\n>   - n\n>\n> - [ ] c\n";
  expect(run(source, (tree) => first(tree, "list").children[1].children.push(paragraph("M")))).toBe(
    source.replace("> - [ ] c", ">   M\n>\n$&"),
  );
});
