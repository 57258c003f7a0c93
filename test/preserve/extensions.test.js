// MDX, directives, math and a container of the test's own: the text before, the change, and the exact text after.
import remarkDirective from "remark-directive";
import remarkMdx from "remark-mdx";
import { expect, test } from "vitest";
import remarkPreserve from "../../src/remark/preserve.ts";
import { edit, insert, move, remove, replace, set, testCases } from "./cases.js";
import {
  all,
  attribute,
  directive,
  element,
  first,
  item,
  list,
  mdxPreserving,
  paragraph,
  reader,
  run,
  text,
} from "./support.js";

const [FLOW, INLINE, CONTAINER] = ["mdxJsxFlowElement", "mdxJsxTextElement", "containerDirective"];

const attributes =
  (change, type = FLOW) =>
  (tree) =>
    void change(first(tree, type).attributes);
const value = (index, to, type) => attributes((all) => Object.assign(all[index], { value: to }), type);
const add = (at, ...added) => attributes((all) => all.splice(at, 0, ...added));
const drop = (at) => attributes((all) => all.splice(at, 1));
const code = (value) => ({ type: "mdxJsxAttributeValueExpression", value });
const assign = (fields, type = CONTAINER) => attributes((all) => Object.assign(all, fields), type);
const addItem = (tree) => void first(tree, "list").children.push(item("new"));
const wrap = (make) => (tree) => {
  tree.children = [make(...tree.children)];
};
const label = (value) => ({ ...paragraph(value), data: { directiveLabel: true } });

const TALL = "<A\n\tx='1'\n\ty = \"2\"\n>\n\t_a_\n</A>\n";
const TABS =
  '<Tabs>\n\t<Tab label="a">\n\t\t- one\n\t</Tab>\n\t<Tab label="b">\n\t\t- two\n\t</Tab>\n</Tabs>\n';

testCases(
  {
    "an element's attributes": [
      [
        "one character",
        '<Box kind="a">\n\n- one\n\n</Box>\n',
        value(0, "b"),
        '<Box kind="b">\n\n- one\n\n</Box>\n',
      ],
      [
        "around an export",
        '<A b="c">\n\nexport const d = 1\n\n</A>\n',
        value(0, "e"),
        '<A b="e">\n\nexport const d = 1\n\n</A>\n',
      ],
      ["quotes and line breaks", TALL, value(1, "3"), TALL.replace("2", "3")],
      [
        "references",
        "<A b='old &copy; \\\\ &#39;old'/>\n",
        value(0, "new © \\\\ 'new"),
        "<A b='new &copy; \\\\ &#39;new'/>\n",
      ],
      ["the quote itself", "<A b='c'/>\n", value(0, `it's "&lt;"`), `<A b='it&#39;s "&amp;lt;"'/>\n`],
      [
        "a value on several lines",
        '> <A b="c\n>   old\n>   d"/>\n',
        value(0, "c\nnew\nd"),
        '> <A b="c\n>   new\n>   d"/>\n',
      ],
      ["a new one follows the others", "<A x='1' />\n", add(1, attribute("y", "2")), "<A x='1' y='2' />\n"],
      ["a new one on its own line", TALL, add(1, attribute("z")), TALL.replace("\ty", "\tz\n\ty")],
      ["a new first one", TALL, add(0, attribute("z")), TALL.replace("\tx", "\tz\n\tx")],
      ["the only one", "<A/>\n", add(0, attribute("b", "c")), '<A b="c"/>\n'],
      ["a removed one takes its line", TALL, drop(0), TALL.replace("\tx='1'\n", "")],
      ["a removed one leaves its line to the next", "<A a\n   b c>\n</A>\n", drop(1), "<A a\n   c>\n</A>\n"],
      [
        "a renamed one",
        "<A class='&amp;' b/>\n",
        attributes((all) => Object.assign(all[0], { name: "className" })),
        "<A className='&amp;' b/>\n",
      ],
      ["another order", "<A b='1' {...c} d/>\n", attributes((all) => all.reverse()), "<A d {...c} b='1'/>\n"],
      ["text becomes code", "<A b = 'c' d='e'/>\n", value(0, code("1")), "<A b = {1} d='e'/>\n"],
      [
        "a line of code",
        "<A>\n\t<B c={[\n\t\t1,\n\t\t2,\n\t]} />\n</A>\n",
        (tree) => {
          const { value } = all(tree, FLOW)[1].attributes[0];
          value.value = value.value.replace(/\n.*2,/, "$&$&").replace("2", "3");
        },
        "<A>\n\t<B c={[\n\t\t1,\n\t\t3,\n\t\t2,\n\t]} />\n</A>\n",
      ],
      ["a spread", "<A {...b} c='d'/>\n", value(0, "...e"), "<A {...e} c='d'/>\n"],
      [
        "in a line of text",
        "_a_ <B c='d' e>__f__</B> [g]\n",
        value(0, "h", INLINE),
        "_a_ <B c='h' e>__f__</B> [g]\n",
      ],
      [
        "with CRLF",
        TALL.replaceAll("\n", "\r\n"),
        add(2, attribute("z")),
        TALL.replace("\n>", "\n\tz\n>").replaceAll("\n", "\r\n"),
      ],
    ],
    "an element's name": [
      ["both tags", TALL, set(FLOW, { name: "B.C" }), TALL.replaceAll("A", "B.C")],
      ["no children", "<A b='c'></A >\n", set(FLOW, { name: "D" }), "<D b='c'></D >\n"],
      ["a fragment", "<>\n+ a\n</>\n", set(FLOW, { name: "B" }), "<B>\n+ a\n</B>\n"],
      ["in a line of text", "a <b>_c_</b> <br/>\n", set(INLINE, { name: "Kbd" }), "a <Kbd>_c_</Kbd> <br/>\n"],
      [
        "tags that share lines",
        "<A><B\n><C/> {d}\n+ e\n</B></A>\n",
        set(FLOW, { name: "X" }, 1),
        "<A><X\n><C/> {d}\n+ e\n</X></A>\n",
      ],
    ],
    "an element's children": [
      ["an item two elements deep", TABS, addItem, TABS.replace("one\n", "one\n\t\t- new\n")],
      [
        "with blank lines and no indent",
        "<A>\n\n<B>\n\n- a\n\n</B>\n\n</A>\n",
        addItem,
        "<A>\n\n<B>\n\n- a\n- new\n\n</B>\n\n</A>\n",
      ],
      [
        "in a list in a quote",
        "> 1. <A>\n>      + a\n>    </A>\n",
        (tree) => void all(tree, "list")[1].children.push(item("b")),
        "> 1. <A>\n>      + a\n>      + b\n>    </A>\n",
      ],
      [
        "a new tab follows the others",
        TABS,
        insert(FLOW, 2, element("Tab", [attribute("label", "c")], list(item("three")))),
        TABS.replace("</Tabs>", '\t<Tab label="c">\n\t\t- three\n\t</Tab>\n</Tabs>'),
      ],
      [
        "in an item with wide padding",
        "-      <A>\n       b\n       </A>\n",
        insert(FLOW, 1, element("C", [])),
        "-      <A>\n       b\n\n       <C />\n       </A>\n",
      ],
      ["a removed tab", TABS, remove(FLOW, 0), '<Tabs>\n\t<Tab label="b">\n\t\t- two\n\t</Tab>\n</Tabs>\n'],
      [
        "a moved tab",
        "<A>\n    <B x='1'/>\n    <C/>\n</A>\n",
        move(FLOW, 0, 1),
        "<A>\n    <C/>\n    <B x='1'/>\n</A>\n",
      ],
      [
        "a new first block",
        "<A>\n    _a_\n</A>\n",
        insert(FLOW, 0, paragraph("b")),
        "<A>\n    b\n\n    _a_\n</A>\n",
      ],
      ["a first child", "<A b='c' />\n", insert(FLOW, 0, paragraph("d")), "<A b='c'>\n  d\n</A>\n"],
      [
        "a first child between two tags",
        "<A b='c'>\n</A>\n",
        insert(FLOW, 0, paragraph("d")),
        "<A b='c'>\n  d\n</A>\n",
      ],
      [
        "a first child in a line of text",
        "a <B c='d' /> e\n",
        insert(INLINE, 0, text("f")),
        "a <B c='d'>f</B> e\n",
      ],
      ["the last child goes", "<A b='c'>\n\nd\n\n</A>\n", remove(FLOW, 0), "<A b='c'>\n</A>\n"],
      [
        "a paragraph after tags on one line",
        "<A><B/></A>\n",
        insert(FLOW, 1, paragraph("c")),
        "<A><B/>\n\nc\n</A>\n",
      ],
      ["tags on one line stay there", "<A/> <B/>{c}\n\n+ a\n", addItem, "<A/> <B/>{c}\n\n+ a\n+ new\n"],
      [
        "a new element does not indent an export",
        "_a_\n\nexport const b = 1\n",
        wrap((...children) => element("C", [], ...children)),
        "<C>\n  _a_\n\nexport const b = 1\n\n</C>\n",
      ],
      [
        "out of an element",
        "<A>\n\t+ a\n\t  b\n</A>\n",
        (tree) => void tree.children.splice(0, 1, ...tree.children[0].children),
        "+ a\n  b\n",
      ],
      [
        "text escapes only what MDX would read",
        "<A>\n  old\n</A>\n",
        replace("old", "[a] {b} c < d <e>"),
        "<A>\n  [a] \\{b} c < d \\<e>\n</A>\n",
      ],
    ],
    "code and math": [
      [
        "an expression",
        "<A>\n    {a +\n        old}\n</A>\n",
        edit("mdxFlowExpression", "value", "old", "b"),
        "<A>\n    {a +\n        b}\n</A>\n",
      ],
      [
        "an import",
        "import {a}  from 'old'\nimport b from \"c\"\n",
        edit("mdxjsEsm", "value", "old", "new"),
        "import {a}  from 'new'\nimport b from \"c\"\n",
      ],
      ["the fence of inline math", "a $$x$$ b\n", set("inlineMath", { value: "y" }), "a $$y$$ b\n"],
      ["its padding", "a $$ x $$ b\n", set("inlineMath", { value: "y^2" }), "a $$ y^2 $$ b\n"],
      ["a dollar in it", "a $x$ b\n", set("inlineMath", { value: "$y" }), "a $$ $y $$ b\n"],
      ["a block of math", "$$$\na\nold\n$$$\n", edit("math", "value", "old", "b"), "$$$\na\nb\n$$$\n"],
    ],
  },
  mdxPreserving,
);

const NOTE = ":::::note[A _b_]{#c .d.e f='g &amp; h' i=j}\n\n+ k\n\n:::::\n";
const changed = (name, change, from, to) => [name, NOTE, change, NOTE.replace(from, to)];

testCases(
  {
    "a directive's own syntax": [
      changed("its name", set(CONTAINER, { name: "tip" }), "note", "tip"),
      changed("a quoted value", assign({ f: "x & h" }), "'g", "'x"),
      changed("a bare value", assign({ i: "x" }), "i=j", "i=x"),
      changed("a bare value that needs quotes", assign({ i: "x y" }), "i=j", "i='x y'"),
      changed("its id", assign({ id: "x" }), "#c", "#x"),
      changed("one class", assign({ class: "d x" }), ".e", " .x"),
      changed("a removed class", assign({ class: "e" }), ".d", ""),
      changed("a new attribute", assign({ x: "y", z: "" }), "i=j", "i=j x='y' z"),
      changed("a removed attribute", assign({ id: undefined }), "#c ", ""),
      changed("all attributes go", set(CONTAINER, { attributes: {} }), /\{.*\}/, ""),
      changed("a word of its label", replace("A", "[x] y"), "A", "[x] y"),
      changed("its label goes", remove(CONTAINER, 0), "[A _b_]", ""),
      [
        "attributes in another order are no change",
        "::a{b=1 c=2}\n",
        set("leafDirective", { attributes: { c: "2", b: "1" } }),
        "::a{b=1 c=2}\n",
      ],
      ["a first attribute", "::::a\n+ b\n::::\n", assign({ class: "c" }), "::::a{.c}\n+ b\n::::\n"],
      [
        "a new label",
        "::::a{b=c}\n+ d\n::::\n",
        insert(CONTAINER, 0, label("e")),
        "::::a[e]{b=c}\n+ d\n::::\n",
      ],
      ["a leaf", "::a[_b_]{c='d' e=f}\n", assign({ c: "x" }, "leafDirective"), "::a[_b_]{c='x' e=f}\n"],
      [
        "in a line of text",
        "[a] :b[]{c='d'} e\n",
        set("textDirective", { name: "x" }),
        "[a] :x[]{c='d'} e\n",
      ],
      ["a name that would run on", "[a] :b{c}d\n", set("textDirective", { attributes: {} }), "[a] :b{}d\n"],
    ],
    "a directive's children": [
      [
        "an item two deep",
        "::::a\n:::b\n- one\n:::\n:::c\n- two\n:::\n::::\n",
        addItem,
        "::::a\n:::b\n- one\n- new\n:::\n:::c\n- two\n:::\n::::\n",
      ],
      [
        "indented",
        "::::a\n  :::b\n  - one\n  :::\n::::\n",
        addItem,
        "::::a\n  :::b\n  - one\n  - new\n  :::\n::::\n",
      ],
      changed("a new first block", insert(CONTAINER, 1, paragraph("x")), "+ k", "x\n\n+ k"),
      [
        "a first child",
        "::::a{b='c'}\n::::\n",
        insert(CONTAINER, 0, paragraph("d")),
        "::::a{b='c'}\nd\n::::\n",
      ],
      ["the last child goes", "::::a[b]\nc\n::::\n", remove(CONTAINER, 1), "::::a[b]\n::::\n"],
      [
        "more colons for a directive inside",
        ":::a{b='c'}\n+ d\n:::\n",
        insert(CONTAINER, 1, directive("e", paragraph("f"))),
        "::::a{b='c'}\n+ d\n\n:::e\nf\n:::\n::::\n",
      ],
      ["one that an item ends", "- :::a\n  b\n-   _c_\n", assign({ id: "d" }), "- :::a{#d}\n  b\n-   _c_\n"],
      ["an empty one keeps its lines", "-\t:::a\n\n\t:::\n", assign({ id: "b" }), "-\t:::a{#b}\n\n\t:::\n"],
      [
        "in an item that only it makes loose",
        "- a\n  :::b\n  - c\n\n  d\n  :::\n",
        assign({ id: "e" }),
        "- a\n  :::b{#e}\n  - c\n\n  d\n  :::\n",
      ],
      ["one that never closed stays open", ":::a\n+ b\n", addItem, ":::a\n+ b\n+ new\n"],
      [
        "until something follows it",
        ":::a{b='c'}\n+ d\n",
        insert("root", 1, paragraph("e")),
        ":::a{b='c'}\n+ d\n:::\n\ne\n",
      ],
      [
        "a new one around another",
        ":::a\n+ b\n:::\n",
        wrap((node) => directive("c", node)),
        "::::c\n:::a\n+ b\n:::\n::::\n",
      ],
    ],
  },
  reader().use(remarkDirective).use(remarkPreserve),
);

/** A container that the compiler knows nothing of. It reads `<Aside title>` elements, and indents by three. */
function asides() {
  const { parser } = this;
  this.parser = (source, file) => {
    const tree = parser(source, file);
    for (const node of all(tree, FLOW)) {
      Object.assign(node, { type: "aside", title: node.attributes[0].name, attributes: undefined });
    }
    return tree;
  };
  const aside = (node, _, state, info) =>
    `<Aside ${node.title}>\n${state.containerFlow(node, info).replace(/^(?=.)/gm, "   ")}\n</Aside>`;
  this.data("toMarkdownExtensions").push({ handlers: { aside } });
}

const ASIDES = "<Aside  a>\n\n\t<Aside b>\n\t\t+ _c_\n\t</Aside>\n\n</Aside>\n";

testCases(
  {
    "a container of any other extension": [
      ["an item two deep", ASIDES, addItem, ASIDES.replace("_c_\n", "_c_\n\t\t+ new\n")],
      ["a new block", ASIDES, insert("aside", 0, paragraph("d")), ASIDES.replace("\n\n", "\n\n\td\n\n")],
      ["its own syntax", ASIDES, set("aside", { title: "x" }), ASIDES.replace("  a>", " x>")],
    ],
  },
  reader().use(remarkMdx).use(asides).use(remarkPreserve),
);

test("a new attribute has the quotes that remark-mdx was asked for", () => {
  const processor = reader().use(remarkMdx, { quote: "'" }).use(remarkPreserve);
  expect(run("<A/>\n", add(0, attribute("b", "c")), processor)).toBe("<A b='c'/>\n");
});

const unwrap = (tree) => tree.children.splice(0, 1, ...first(tree, "listItem").children);
const inCell = (content) => `| a |\n|-|\n| ${content} |\n`;
const lastCell = (tree) => all(tree, "tableCell").at(-1);

testCases(
  {
    "words that MDX takes for code": [
      [
        "a changed word",
        "Import the __file__ &amp;c.\n",
        replace("I", "i"),
        "&#x69;mport the __file__ &amp;c.\n",
      ],
      ["a paragraph that leaves its list", "- export the data\n", unwrap, "&#x65;xport the data\n"],
      ["an underlined heading", "Import it\n===\n", replace("I", "i"), "&#x69;mport it\n===\n"],
      ["in an element", "<A>\nImport it\n</A>\n", replace("I", "i"), "<A>\n&#x69;mport it\n</A>\n"],
      ["a new paragraph", "a\n", insert("root", 1, paragraph("import it")), "a\n\n&#x69;mport it\n"],
      ["not in an item", "- Import it\n", replace("I", "i"), "- import it\n"],
      ["not on a second line", "a\nImport it\n", replace("I", "i"), "a\nimport it\n"],
    ],
    "an attribute in a table": [
      ["a pipe", inCell("<B t='x'/>"), value(0, "a | b", INLINE), inCell("<B t='a &#124; b'/>")],
      ["a line break", inCell("<B t='x'/>"), value(0, "a\nb", INLINE), inCell("<B t='a&#10;b'/>")],
      [
        "of a directive",
        inCell(":b{#x t=y}"),
        assign({ id: "a|b", t: "c|d" }, "textDirective"),
        inCell(':b{id="a&#124;b" t="c&#124;d"}'),
      ],
      [
        "of new nodes",
        inCell("c"),
        (tree) =>
          lastCell(tree).children.push(
            { ...element("B", [attribute("t", "a|b")]), type: INLINE },
            { type: "textDirective", name: "d", attributes: { id: "a|b" }, children: [] },
          ),
        inCell('c<B t="a&#124;b" />:d{id="a&#124;b"}'),
      ],
      [
        "of an element that moves there",
        `${inCell("c")}\nd <B t="a|b" />\n`,
        (tree) => lastCell(tree).children.push(tree.children.pop().children[1]),
        inCell('c<B t="a&#124;b" />'),
      ],
      ["not outside one", "a <B t='x'/>\n", value(0, "a|b", INLINE), "a <B t='a|b'/>\n"],
    ],
  },
  mdxPreserving,
);

test("without MDX, `import` is a word like any other", () => {
  expect(run("Import it\n", replace("I", "i"))).toBe("import it\n");
});
