// Pages with a site generator's syntax, which remark reads as text: the text before, the change, and the exact text after.
import fc from "fast-check";
import rehypeStringify from "rehype-stringify";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { describe, expect, test } from "vitest";
import remarkPreserve from "../../src/remark/preserve.ts";
import { append, cell, edit, insert, move, remove, replace, row, set, testCases } from "./cases.js";
import { all, first, item, mdxPreserving, nodesOf, paragraph, run, text } from "./support.js";

const push = (type, node) => (tree) => void first(tree, type).children.push(structuredClone(node));
const removeAll = (type) => (tree) => {
  for (const { node, parent } of nodesOf(tree))
    if (node.type === type) parent.children.splice(parent.children.indexOf(node), 1);
};
const both =
  (...changes) =>
  (tree) => {
    for (const change of changes) change(tree);
  };

const CONTAINERS = [
  ["::: tip\n", ":::\n"],
  [":::note[Title]\n\n", "  :::\n\nText\n"],
  ["{{< note >}}\n", "{{< /note >}}"],
  ["{% if a %}\n", "{% endif %} <!-- a -->\n"],
  ["/// note\n", "///\n"],
  ["{% if a %}\n", "{% endif %}\nSome *text*\n"],
  [":::: tabs\n::: tab\n", ":::\n::::\n"],
  ["::: tip\n", ":::\n::: warning\nText\n:::\n"],
];

const TABLE = "| a |\n| - |\n| b |\n";

const IN_CONTAINER = [
  ["a new item", "- a\n- b\n", push("list", item("c")), "- a\n- b\n- c\n"],
  ["a new item in a loose list", "1. a\n\n2. b\n", push("list", item("c")), "1. a\n\n2. b\n\n3. c\n"],
  ["a new item after a nested one", "- a\n  - b\n", push("list", item("c")), "- a\n  - b\n- c\n"],
  ["the last item removed", "- a\n- b\n", remove("list", 1), "- a\n"],
  ["the last item moved", "- a\n- b\n- c\n", move("list", 2, 0), "- c\n- a\n- b\n"],
  ["the last item replaced", "- a\n- b\n", both(remove("list", 1), push("list", item("c"))), "- a\n- c\n"],
  ["the only item removed", "- a\n", remove("list", 0), ""],
  ["a block in the last item", "- a\n", push("listItem", paragraph("b")), "- a\n\n  b\n"],
  ["numbers", "- a\n", set("list", { ordered: true }), "1. a\n"],
  ["a block in a quote", "> a\n", push("blockquote", paragraph("b")), "> a\n>\n> b\n"],
  ["a new row", TABLE, push("table", row("c")), `${TABLE}| c |\n`],
  ["a first row", "| a |\n| - |\n", push("table", row("b")), TABLE],
  ["the last row moved", `${TABLE}| c |\n`, move("table", 2, 1), "| a |\n| - |\n| c |\n| b |\n"],
];

const inContainers = CONTAINERS.map(([above, below]) => [
  `in ${JSON.stringify(above + below)}`,
  IN_CONTAINER.map(([name, before, change, after]) => [
    name,
    above + before + below,
    change,
    above + after + below,
  ]),
]);

const lastParagraph = (change) => (tree) => void change(all(tree, "paragraph").at(-1));
const reverse = (tree) => void first(tree, "list").children.reverse();
const inEachRow = (change) => (tree) => {
  for (const node of all(tree, "tableRow")) change(node.children);
};
const link = (url) => ({ type: "link", url, children: [text("a")] });

testCases({
  ...Object.fromEntries(inContainers),
  closers: [
    ["CRLF", "::: tip\r\n- a\r\n:::\r\n", push("list", item("b")), "::: tip\r\n- a\r\n- b\r\n:::\r\n"],
    [
      "a byte order mark",
      "\uFEFF::: tip\n- a\n:::\n",
      push("list", item("b")),
      "\uFEFF::: tip\n- a\n- b\n:::\n",
    ],
    ["in a quote", "> ::: tip\n> - a\n> :::\n", push("list", item("b")), "> ::: tip\n> - a\n> - b\n> :::\n"],
    ["an attribute list", "- a\n- b\n{: .wide}\n", remove("list", 1), "- a\n{: .wide}\n"],
    ["an attribute list goes with its list", "a\n\n- b\n{: .wide}\n", remove("root", 1), "a\n"],
    [
      "a copy of the last item",
      "::: tip\n- a\n:::\n",
      (tree) => push("list", first(tree, "listItem"))(tree),
      "::: tip\n- a\n- a\n:::\n",
    ],
    [
      "words after the last item's",
      "::: tip\n- a\n:::\n",
      lastParagraph((node) => node.children.push(text(" (new)"))),
      "::: tip\n- a (new)\n:::\n",
    ],
    [
      "the last item's text replaced",
      "::: tip\n- a\n:::\n",
      lastParagraph((node) => (node.children = [text("b")])),
      "::: tip\n- b\n:::\n",
    ],
    [
      "the last item struck out",
      "::: tip\n- a\n:::\n",
      lastParagraph((node) => (node.children = [{ type: "delete", children: node.children }])),
      "::: tip\n- ~~a~~\n:::\n",
    ],
    [
      "a change to the text after a closer",
      "::: tip\n- a\n:::\nold\n",
      both(replace("old", "new"), push("list", item("b"))),
      "::: tip\n- a\n- b\n:::\nnew\n",
    ],
    [
      "two containers that remark reads as one list",
      "::: tip\n- a\n- b\n:::\n::: warning\n- c\n:::\n",
      both(remove("list", 1), push("list", item("d"))),
      "::: tip\n- a\n:::\n::: warning\n- c\n- d\n:::\n",
    ],
    [
      "a container inside an item goes with it",
      "- a\n- b\n  ::: tip\n  c\n  :::\n",
      move("list", 1, 0),
      "- b\n  ::: tip\n  c\n  :::\n- a\n",
    ],
    [
      "a container that is removed whole",
      "a\n\n::: tip\n- b\n:::\n",
      (tree) => tree.children.splice(1),
      "a\n",
    ],
    [
      "marks that a plugin takes out",
      "::: tip\n- a\n:::\n",
      both(remove("root", 0), replace("\n:::", "")),
      "- a\n",
    ],
    [
      "a new column",
      `::: tip\n${TABLE}:::\n`,
      (tree) => {
        for (const node of all(tree, "tableRow")) node.children.push(cell("x"));
      },
      "::: tip\n| a | x   |\n| - | --- |\n| b | x   |\n:::\n",
    ],
    [
      "a closer that is removed as a row",
      `::: tip\n${TABLE}:::\n`,
      remove("table", 2),
      `::: tip\n${TABLE}:::\n`,
    ],
    [
      "a tag that closes nothing",
      "- a\n{% include a %}\n- b\n{% include b %}\n",
      reverse,
      "- b\n{% include b %}\n- a\n{% include a %}\n",
    ],
    [
      "a new order on one side of a mark",
      "- a\n- b\n{% if x %}\n- c\n{% endif %}\n",
      move("list", 1, 0),
      "- b\n- a\n{% if x %}\n- c\n{% endif %}\n",
    ],
    [
      "a first column removed",
      "|a|b|\n|-|-|\n{% for x in y | sort %}\n|1|2|\n{% endfor %}\n",
      inEachRow((cells) => cells.shift()),
      "|b|\n|-|\n{% for x in y | sort %}\n|2|\n{% endfor %}\n",
    ],
    [
      "a new first column",
      "::: tip\n|a|b|\n|-|-|\n:::\n",
      inEachRow((cells) => cells.unshift(cell("z"))),
      "::: tip\n|z|a|b|\n|---|-|-|\n:::\n",
    ],
    [
      "a reworded tag in a table",
      `${TABLE}{% if x %}\n| c |\n{% endif %}\n`,
      replace("x", "y"),
      `${TABLE}{% if y %}\n| c |\n{% endif %}\n`,
    ],
    [
      "new words before a closer on their line",
      "{{< a >}}\n- b{{< /a >}}\n",
      replace("b", "c"),
      "{{< a >}}\n- c{{< /a >}}\n",
    ],
    ...[
      [2, "{% if x %}\n| n |\n| b |\n{% else %}\n| c |\n{% endif %}\n| d |\n"],
      [4, "{% if x %}\n| b |\n{% else %}\n| n |\n| c |\n{% endif %}\n| d |\n"],
      [6, "{% if x %}\n| b |\n{% else %}\n| c |\n{% endif %}\n| n |\n| d |\n"],
    ].map(([index, rows]) => [
      `a new row ${index} directly below a tag`,
      `| a |\n| - |\n${rows.replace("| n |\n", "")}`,
      insert("table", index, row("n")),
      `| a |\n| - |\n${rows}`,
    ]),
    [
      "a closer that a plugin puts in another node",
      "::: tip\n\n<br>\n:::\n",
      both(remove("root", 1), insert("root", 1, paragraph(":::"))),
      "::: tip\n\n:::\n",
    ],
  ],
  admonitions: [
    [
      "an escape in an item's admonition",
      "- a\n\n    !!! note\n        [b]\n",
      append("[b]: /c"),
      "- a\n\n    !!! note\n        \\[b]\n\n[b]: /c\n",
    ],
    [
      "a removed line above a tab",
      '=== "A"\n    ![a](b)\n=== "B"\n    c\n',
      removeAll("image"),
      '=== "A"\n=== "B"\n    c\n',
    ],
    [
      "a reworded line",
      '=== "A"\n    a\n=== "B"\n    b\n',
      replace('=== "B"', "B"),
      '=== "A"\n    a\nB\n    b\n',
    ],
    [
      "a new line in one of two tabs",
      '=== "A"\n    x\n=== "B"\n    y\n',
      replace("x", "x\nz"),
      '=== "A"\n    x\n    z\n=== "B"\n    y\n',
    ],
    [
      "a new line in an inner body",
      "a\n!!! note\n    !!! tip\n        x\nb\n",
      replace("x", "y\nz"),
      "a\n!!! note\n    !!! tip\n        y\n        z\nb\n",
    ],
    ...[
      "- a\n\n    !!! note\n        ```\n        x\n        ```\n",
      "!!! note\n    ```py\n    if a:\n        x\n    ```\n",
      "> !!! note\r\n>     ````\r\n>     x\r\n>     ````\r\n",
    ].map((source) => [
      `a fence directly below its line, in ${JSON.stringify(source)}`,
      source,
      edit("inlineCode", "value", "x", "y | z"),
      source.replace("x", "y | z"),
    ]),
    ["below the only item", "- a\n!!! note\n\n    b", remove("list", 0), "!!! note\n\n    b"],
    [
      "blank lines round its body",
      "!!! note\n\n    a\n",
      set("code", { value: "\nb\n" }),
      "!!! note\n\n    b\n",
    ],
    ["an emptied body", "!!! note\n\n    a\n", set("code", { value: "" }), "!!! note\n"],
    [
      "with a list, below a removed item",
      "- a\n- b\n!!! note\n\n    - c\n",
      remove("list", 1),
      "- a\n!!! note\n\n    - c\n",
    ],
    [
      "below a nested item",
      "1. a\n   - b\n!!! note\n\n    c\n",
      push("list", item("d")),
      "1. a\n   - b\n2. d\n!!! note\n\n    c\n",
    ],
    ["below a list", "- a\n!!! note\n\n    b\n", push("list", item("c")), "- a\n- c\n!!! note\n\n    b\n"],
    ["below a removed item", "- a\n- b\n!!! note\n    c\n", remove("list", 1), "- a\n!!! note\n    c\n"],
    [
      "a block after its line",
      "!!! note\n\n    a\n",
      insert("root", 1, paragraph("b")),
      "!!! note\n\n    a\n\nb\n",
    ],
    ["its line moved", 'a\n\n=== "Tab"\n\n    b\n', move("root", 1, 0), '=== "Tab"\n\n    b\n\na\n'],
    ["a language for all code", "!!! note\n\n    a\n", set("code", { lang: "text" }), "!!! note\n\n    a\n"],
    ["a new line in its body", "!!! note\n    a\n", replace("a", "b\nc"), "!!! note\n    b\n    c\n"],
  ],
  escapes: [
    [
      "curly quotes around a bare URL",
      '> [!NOTE]\n> See [[Page]], {{< a_b >}}, \\* &copy; and "https://a.example" or https://b.example\n',
      (tree) => {
        const [before, url, after] = first(tree, "paragraph").children;
        url.url = url.children[0].value = "https://a.example";
        before.value = before.value.replace('"', "“");
        after.value = `”${after.value.replace('"', "")}`;
      },
      "> [!NOTE]\n> See [[Page]], {{< a_b >}}, \\* &copy; and “<https://a.example>” or https://b.example\n",
    ],
    ["a new definition", "[[Page]] \\_ [a]\n", append("[a]: /url"), "[[Page]] \\_ \\[a]\n\n[a]: /url\n"],
    ["in an indented paragraph", "- a\n\n    [b]\n", append("[b]: /c"), "- a\n\n    \\[b]\n\n[b]: /c\n"],
    ["a star that gets a partner", "[[Page]] *a b\n", replace("b", "b*"), "[[Page]] *a b\\*\n"],
    [
      "new blocks",
      "a\n",
      append("> [!NOTE]\n> See ![[a_ b]] and {{< ref *a >}}.\n\n- [[Page]] \\*\n\n# {% a _b %}"),
      "a\n\n> [!NOTE]\n> See ![[a_ b]] and {{< ref *a >}}.\n\n* [[Page]] \\*\n\n# {% a _b %}\n",
    ],
    ...['=== "Tab"', '{% include {{ a_b }} c_d="e" %}'].map((mark) => [
      `a new ${mark}`,
      "a\n",
      insert("root", 1, paragraph(mark)),
      `a\n\n${mark}\n`,
    ]),
    ["a new item", "- a\n", push("list", item("[[Page]]")), "- a\n- [[Page]]\n"],
    [
      "new text that would not read back",
      "a\n",
      insert("root", 1, paragraph("[[b]] {{ *c* }}")),
      "a\n\n[[b]] {{ \\*c\\* }}\n",
    ],
    ["a pipe in a new row", TABLE, push("table", row("[[b|c]]")), `${TABLE}| [[b\\|c]] |\n`],
    ["a changed URL", "[a](/b)\n", edit("link", "url", "/b", "{{url(b)}}?c&d"), "[a]({{url(b)}}?c&d)\n"],
    ["a new link", "b\n", push("paragraph", link("{{<ref(b)>}}")), "b[a]({{<ref(b)>}})\n"],
  ],
  "the space beside a removed node": [
    ["a badge after a title", "# Title ![a](b) ![c](d)\n", removeAll("image"), "# Title\n"],
    ["a badge in mid-line", "a ![b](c) ![d](e) f  g\n", removeAll("image"), "a f  g\n"],
    ["a badge after a break", "a  \n![b](c)\n", removeAll("image"), "a\n"],
    ["a badge before a break", "![a](b)  \nc  \n![d](e)  \nf\n", removeAll("image"), "c  \nf\n"],
    [
      "a badge gives way to an anchor",
      "# T ![a](b)\n",
      both(removeAll("image"), insert("heading", 0, { type: "html", value: "<a id=x></a>" })),
      "# <a id=x></a>T\n",
    ],
    ["a space that is spelled out", "&#32;a ![b](c)\n", removeAll("image"), "&#32;a\n"],
    ["an icon in a link", "[![a](b) Text](c)\n", removeAll("image"), "[Text](c)\n"],
    ["a badge before text", "- [![a](b)](c) Text\n", removeAll("link"), "- Text\n"],
    [
      "badges on their own lines",
      "![a](b)\n![c](d)\nText\n![e](f)\nMore\n",
      removeAll("image"),
      "Text\nMore\n",
    ],
    ["nothing but badges", "a\n\n![a](b) ![c](d)\n\nb\n", removeAll("image"), "a\n\nb\n"],
    [
      "a comment at the end of a line",
      "a <!-- b -->\nc **d <!-- e -->**\n",
      removeAll("html"),
      "a\nc **d**\n",
    ],
    ["a comment in a cell", "a | b\n-|-\nc <!-- d --> | e\n", removeAll("html"), "a | b\n-|-\nc | e\n"],
  ],
});

const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });

test.each([
  ["- a\n{% if x %}\n- b\n{% endif %}\n- c\n", reverse, 'across "{% if x %}" on line 2'],
  ["::: tip\n- a\n:::\n::: danger\n- b\n:::\n", reverse, 'across ":::" on line 3'],
  [`${TABLE}{% if x %}\n| c |\n{% endif %}\n`, move("table", 1, 4), 'across "{% if x %}"'],
  ["{{< a >}}\n- b\n- c{{< /a >}}\n", remove("list", 1), "beside the mark"],
  ["{{< a >}}\n- b{{< /a >}}\n", push("list", item("c")), "beside the mark"],
  ["{{< a >}}\n- b{{< /a >}}\n", lastParagraph((node) => (node.children = [text("c")])), "beside the mark"],
  [
    "|a|b|\n|-|-|\n{% for x in y %}|1|2|\n{% endfor %}\n",
    inEachRow((cells) => cells.shift()),
    "beside the mark",
  ],
  ["::: tip\n\na\n:::\n", remove("root", 1), 'remove the closer ":::" on line 4'],
  ["{{< a >}}\n\n<img src=b>\n{{< /a >}}\n", removeAll("html"), "remove the closer"],
  ["!!! note\n    ```\n    x\n    ```\n", set("inlineCode", { value: "y" }), "break the fence on line 2"],
  ["!!! note\n    ```\n    x\n    ```\n", edit("inlineCode", "value", "x", "x\n\ny"), "break the fence"],
  ["::: tip\n- a\n:::\n", replace("\n", " "), "join other text"],
  ["::: tip\n1. a\n:::\n2. b\n", both(remove("list", 0), set("list", { start: 2 })), "alter the meaning"],
])("a change that would break a container in %j is refused", (source, change, words) => {
  expect(() => run(source, change)).toThrow(refusal("unsafe-edit", words));
});

test("whatever items are kept and in whatever order, each stays between its marks, or the change is refused", () => {
  const source = "- a\n- b\n{% if x %}\n- c\n- d\n{% else %}\n- e\n{% endif %}\n::: tip\n- f\n- g\n:::\n";
  const [items, parts] = [[..."abcdefg"], [0, 0, 1, 1, 2, 3, 3]];
  const marks = ["{% if x %}\n", "{% else %}\n", "{% endif %}\n::: tip\n", ":::\n"];
  const property = fc.property(fc.shuffledSubarray([...items.keys()], { minLength: 1 }), (order) => {
    const change = (tree) => {
      const list = first(tree, "list");
      list.children = order.map((at) => list.children[at]);
    };
    const linesIn = (part) => order.flatMap((at) => (parts[at] === part ? `- ${items[at]}\n` : [])).join("");
    if (order.some((at, index) => parts[at] < parts[order[index - 1]]))
      expect(() => run(source, change)).toThrow(refusal("unsafe-edit", "across"));
    else expect(run(source, change)).toBe(marks.map((mark, part) => linesIn(part) + mark).join(""));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

describe("a pipe in an expression in a cell", () => {
  const withCode = (code) => (tree) => {
    const [node] = first(tree, "tableRow").children[0].children;
    (node.attributes?.[0].value ?? node).value = code;
  };

  test.each([
    ["{a}", '"b|c" + `\\|`', '{"b\\|c" + `\\|`}'],
    ["<A b={c} />", "['d|e']", "<A b={['d\\|e']} />"],
  ])("of %s is escaped in a string", (before, code, after) => {
    expect(run(`| ${before} |\n|-|\n`, withCode(code), mdxPreserving)).toBe(`| ${after} |\n|-|\n`);
  });

  test.each(["a || b", "/a|b/", `\`\${a | b}\``])("is refused in %s, which has no other spelling", (code) => {
    expect(() => run("| {a} |\n|-|\n", withCode(code), mdxPreserving)).toThrow(
      refusal("invalid-text", "end the cell"),
    );
  });
});

describe("without remark-frontmatter", () => {
  const bare = unified().use(remarkParse).use(remarkPreserve).freeze();
  const deeper = (tree) => {
    for (const node of all(tree, "heading")) node.depth++;
  };

  test.each([
    ["---\ntitle: X\n---\n\n# A\n", deeper],
    ["---\ntitle: X\n---\n", insert("root", 0, paragraph("a"))],
    ['+++\ntitle = "X"\n+++\n', replace('"X"', "“X”")],
  ])("a change that reaches into %j names the plugin", (source, change) => {
    expect(() => run(source, change, bare)).toThrow(refusal("unsafe-edit", "remark-frontmatter"));
  });

  test("a change below the front matter is made", () => {
    expect(run("---\ntitle: X\n---\nold\n", replace("old", "new"), bare)).toBe("---\ntitle: X\n---\nnew\n");
  });
});

test("remarkPreserve wins over remark-stringify in either order, and gives way to HTML", () => {
  const output = (...plugins) => String(unified().use(remarkParse).use(plugins).processSync("+ __a__"));
  expect(output(remarkPreserve, remarkStringify)).toBe("+ __a__");
  expect(output(remarkStringify, remarkPreserve)).toBe("+ __a__");
  expect(output(remarkPreserve, remarkRehype, rehypeStringify)).toBe(
    "<ul>\n<li><strong>a</strong></li>\n</ul>",
  );
});
