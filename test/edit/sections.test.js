// Sections, as given / running / produces.
import { describe, expect, test } from "vitest";
import * as md from "../../src/edit/index.ts";
import { chain, parse } from "../../src/index.ts";
import { editing, refusal } from "./support.js";

const GUIDE =
  "Guide\n=====\n\n## Install\n\nRun it.\n\n### Linux\n\n* apt\n\n## Use\n\n### Linux\n\nType __go__.\n";
const textOf = (source, section, own) => md.get(parse(source), { section, own }).text;

describe("naming", () => {
  test.each([
    ["Use > Linux"],
    ["use>linux"],
    ["Guide › Use › Linux"],
    ["Linux[2]"],
    ["#linux-1"],
    ["linux-1"],
    ["### Linux[2]"],
  ])("%s is the second Linux", (name) => {
    expect(textOf(GUIDE, name)).toBe("Type __go__.\n");
  });

  test.each([
    ["## **Set** `up`", "set up"],
    ["## [1.0.0](https://example.org) - 2020", "1.0.0 - 2020"],
    ["## [Unreleased]", "Unreleased"],
    ["## Café", "cafe"],
    ["## A > B", "A > B"],
    ["## a[1]", "a[1]"],
    ["## `Other[1]`", "Other[1]"],
    ["## `*.md` and `_id`", "*.md and _id"],
    ["## Q &amp; A", "q & a"],
    ["## `<Aside>` Props", "<Aside> Props"],
    ["## Keys {#tokens}", "#tokens"],
    ["## Keys { #tokens .wide }", "Keys"],
    ["## Keys {/* #tokens */}", "#tokens"],
    ["## Keys <!-- #tokens -->", "tokens"],
    ['## <a name="tokens"></a>Keys', "#tokens"],
    ["## _My_ [link](a.md) &amp; more_x", "#my-link--more_x"],
  ])("%s goes by %s", (heading, name) => {
    expect(textOf(`## Other\n\nNo.\n\n${heading}\n\nYes.\n`, name)).toBe("Yes.\n");
  });

  test.each([
    ["Linux", "ambiguous", /Install > Linux \(line 8\).*Use > Linux \(line 14\)/],
    ["linux", "ambiguous", /2 sections/],
    ["Instal", "not-found", /nearest: Guide > Install/],
    ["Linux[3]", "not-found", /Linux/],
    ["Guide > Linux", "not-found", /Linux/],
    ["", "not-found", /There are: Guide/],
    ["x".repeat(1001), "too-large", /limit/],
  ])("%.20s is refused", (section, code, message) => {
    expect(refusal(() => textOf(GUIDE, section))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  test("the outline gives each section a name of its own", () => {
    const { sections } = md.outline(parse(`${GUIDE}\n### Linux\n`));
    expect(sections.map(({ name }) => name)).toEqual([
      "Guide",
      "Install",
      "Install > Linux",
      "Use",
      "Linux[2]",
      "Linux[3]",
    ]);
    expect(sections[1]).toEqual({
      name: "Install",
      title: "Install",
      level: 2,
      anchor: "install",
      line: 4,
      lastLine: 10,
      size: 38,
    });
  });

  test("a heading of any markup has an anchor", () => {
    const title = `${"_a *b [".repeat(5000)}${"a_ ".repeat(5000)}`;
    expect(md.outline(parse(`# ${title}\n`)).sections[0].anchor).toMatch(/^_a-b-_a/);
  });

  test("the outline survives front matter that does not parse", () => {
    expect(md.outline(parse("---\na: 1\na: 2\n---\n# A\n"))).toMatchObject({
      sections: [{ title: "A" }],
      keys: [],
      warnings: [expect.stringMatching(/line 3/i)],
    });
  });
});

test.each([
  ["a fence that repeats the next heading", "## A\n```\n## B\n```\n## B\n", "```\n## B\n```\n"],
  ["a heading in a quote", "## A\n\n> ## B\n\nText\n", "> ## B\n\nText\n"],
  ["::: round it", "::: tip\n## A\n\n- One\n:::\n\nAfter\n", "- One\n"],
  ["::: in it", "## A\n\n::: tip\nOne\n:::\n\nTwo\n", "::: tip\nOne\n:::\n\nTwo\n"],
  ["a closer above a rule", "::: tip\n## A\nOne\n:::\n---\n", "One\n"],
  ["a shortcode", "{{% note %}}\n## A\n{{< figure >}}\n{{% /note %}}\nAfter\n", "{{< figure >}}\n"],
  ["else", "{% if a %}\n## A\n{% include b %}\n{% else %}\nTwo\n{% endif %}\n", "{% include b %}\n"],
  ["details", "<details>\n<summary>S</summary>\n\n## A\n\nOne<br>\n\n</details>\n\nAfter\n", "One<br>\n"],
  [
    "a component",
    '<Tabs>\n<Tab\n  name="a">\n\n## A\n\n<Icon />\n\nOne\n</Tab>\n</Tabs>\n',
    "<Icon />\n\nOne\n",
  ],
  ["the next heading's container", "## A\n\nOne\n\n{% if a %}\n## B\n{% endif %}\n", "One\n"],
  ["the next heading's anchor", '## A\n\nOne\n\n<a id="b"></a>\n## B\n', "One\n"],
  [
    "two anchors and a comment",
    '## A\nOne\n\n<a id="b"></a>\n<a id="c"></a>\n\n<!-- prettier-ignore -->\n## B\n',
    "One\n",
  ],
  ["an id below it", "## A\n{: #a}\n\nOne\n", "One\n"],
  ["an opener of two lines", '{{< note\n  title="a" >}}\n\n## A\n\nOne\n\n{{< /note >}}\n', "One\n"],
  ["marks that share their lines", "{% if a %} Read\n## A\nOne\n\nTwo {% endif %}\n", "One\n"],
  ["a closing tag after text", "<details>\n\n## A\n`</details>`\n\nTwo</details>\n", "`</details>`\n"],
  ["Markdoc", "{% tab %}\n## A\nOne\n{% /tab %}\n", "One\n"],
  ["slashes", "/// note\n## A\nOne\n///\n", "One\n"],
  ["an indented component", "<Tab>\n\n## A\nOne\n\n    </Tab>\n", "One\n"],
  [
    "a comment in code",
    "## A\n{% highlight sh %}\n# x\n{% endhighlight %}\n",
    "{% highlight sh %}\n# x\n{% endhighlight %}\n",
  ],
  ["prices", "## A\n- $$\n\n## B\n- $$\n", "- $$\n"],
  ["formulas that share their lines", "A\n---\n\n$$a\nb$$.\n\nB\n---\n\nLet $$\nx\n$$\n", "$$a\nb$$.\n"],
  [
    "HTML above a heading in HTML",
    "## A\n<details>\n\nx\n\n</details>\n<h2>B</h2>\n",
    "<details>\n\nx\n\n</details>\n",
  ],
  [
    "comments round a component's opener",
    "<!-- x-start -->\n<Tabs>\n<!-- x-end -->\n\n## A\nOne\n\n</Tabs>\n",
    "One\n",
  ],
  [
    "a like comment inside a pair",
    "<!-- BEGIN_DOCS -->\n## A\n<!-- docs note -->\n<!-- END_DOCS -->\n",
    "<!-- docs note -->\n",
  ],
  ["a word that ends in end", "## A\n<!-- backend -->\n## B\n<!-- backend -->\n", "<!-- backend -->\n"],
  ["a date in a comment", "## A\n- a %%due 5%%\n## B\n- b %%due 6%%\n", "- a %%due 5%%\n"],
  ["a comment that starts with a word", "## A\nx %%y\n%%\n## B\n%%\nz\n%%\n", "x %%y\n%%\n"],
  [
    "any element above a heading in HTML",
    "## A\n<picture>\n<img>\n</picture>\n<h2>B</h2>\n",
    "<picture>\n<img>\n</picture>\n",
  ],
  ["a closer after a comment", "<details>\n\n## A\nOne\n\n<!-- c --></details>\n", "One\n"],
  ["a centred heading", '## A\nOne\n\n<p>\n<a href="x">y</a>\n<h2>B</h2>\n</p>\n', "One\n"],
  [
    "a word with end in it",
    "## A\n<!-- TODO: a -->\n## B\n<!-- TODO: backend docs -->\n",
    "<!-- TODO: a -->\n",
  ],
  ["a void element's closer", "## A\nx\n\n<p>\nhi</br>\n<h2>B</h2>\n</p>\n", "x\n"],
  ["an item with no closer", "## A\n<ul>\n<li>a\n</ul>\n<h2>B</h2>\n", "<ul>\n<li>a\n</ul>\n"],
  [
    "end in a comment's argument",
    "## A\n<!-- TODO: a -->\n## B\n<!-- TODO: end date? -->\n",
    "<!-- TODO: a -->\n",
  ],
  [
    "end as a comment's last word",
    "## A\n<!-- TODO: a -->\n## B\n<!-- TODO: front end -->\n",
    "<!-- TODO: a -->\n",
  ],
  [
    "start and end in prose",
    "## A\n<!-- TODO: add start date -->\n## B\n<!-- TODO: add end date -->\n",
    "<!-- TODO: add start date -->\n",
  ],
  ["percent signs", "## A\nUse 100%% here\n## B\nAnd %% here\n", "Use 100%% here\n"],
  ["a longer formula", "## A\n$$\na\n=\nb\n=\nc\n$$\n## B\n", "$$\na\n=\nb\n=\nc\n$$\n"],
  [
    "a comment that ends a sentence",
    "## A\n<!-- TODO: a -->\n## B\n<!-- TODO: move it to the end -->\n",
    "<!-- TODO: a -->\n",
  ],
  ["a heading inside HTML", "## A\nOne\n\n<p>\n<h2>B</h2>\n</p>\n", "One\n"],
  ["generated text below", "## A\nOne\n\n<!-- BEGIN_TF_DOCS -->\n## B\n<!-- END_TF_DOCS -->\n", "One\n"],
  [
    "doctoc",
    "<!-- START doctoc generated -->\n<!-- DON'T EDIT -->\n## A\nOne\n<!-- END doctoc generated -->\n",
    "One\n",
  ],
  ["a region", "<!-- #region a -->\n## A\nOne\n<!--#endregion-->\n", "One\n"],
  ["contributors", "<!-- ALL-LIST:START - Do not remove -->\n## A\nOne\n<!-- ALL-LIST:END -->\n", "One\n"],
  ["a heading in HTML", '## A\n<h3>a</h3>\n\n<h2 id="b">B</h2>\n\nTwo\n', "<h3>a</h3>\n"],
  ["a comment that starts in a line", "## A\nx %% y\n%%\n## B\n%%\nc\n%%\n", "x %% y\n%%\n"],
  ["a role after the name", "<!-- TOC start -->\n## A\nOne\n<!-- TOC end -->\n", "One\n"],
  ["a hook's comments", "<!-- BEGINNING OF DOCS HOOK -->\n## A\nOne\n<!-- END OF DOCS HOOK -->\n", "One\n"],
  [
    "comments that are no pair",
    "## A\n<!-- Start of steps -->\n## B\n<!-- End of file -->\n",
    "<!-- Start of steps -->\n",
  ],
  ["comments round each mark", "<!-- x-start -->\n::: tip\n<!-- x-end -->\n## A\nOne\n:::\n", "One\n"],
  [
    "HTML as an example",
    "## A\n{% highlight html %}\n<h1>a</h1>\n{% endhighlight %}\n\n<!--\n<h1>b</h1>\n-->\n",
    "{% highlight html %}\n<h1>a</h1>\n{% endhighlight %}\n\n<!--\n<h1>b</h1>\n-->\n",
  ],
  ["math", "## A\n$$\na\n=\nb\n$$\n", "$$\na\n=\nb\n$$\n"],
  ["a heading in comments", "## A\n{/*\n## B\n*/}\n%%\n## C\n%%\n", "{/*\n## B\n*/}\n"],
  ["front matter below a blank line", "\n+++\n# A\nb = 1\n+++\n# A\nOne\n", "One\n"],
  ["no text", "## A\n\n\n## B\n", ""],
])("where a section ends, with %s", (_, source, body) => {
  expect(textOf(source, "A")).toBe(body);
});

test.each([
  ["TOC depthFrom:2", "/TOC"],
  ["commands", "commandsstop"],
  ["api-docs", "api-docs-end"],
  ["docsStart", "docsEnd"],
  ["my own long list start", "my own long list stop"],
  ["README.md-how-to-download start", "README.md-how-to-download end"],
  ["DOCS: MAIN START", "DOCS: MAIN END"],
  ["BEGIN: stop", "END: stop"],
  ["START: start", "END: start"],
  ["readme: owners,helpers,a-bot/- -start", "readme: owners,helpers,a-bot/- -end"],
  ["#region Front end", "#endregion"],
  ["readme: contributors -start", "readme: contributors -end"],
  ["include: front-end.md", "endInclude"],
  ["#region Stop server", "#endregion"],
  ["badges: start", "badges: end"],
  ["AUTO-GENERATED START: my long config", "AUTO-GENERATED END: my long config"],
  ["=== BEGIN DOCS ===", "=== END DOCS ==="],
  ["sponsors start here", "sponsors end here"],
  ["BEGIN GENERATED: backend", "END GENERATED"],
  ["include: send.md", "endInclude"],
  ["--8<-- [start:a-b-c]", "--8<-- [end:a-b-c]"],
  ["start-here-start", "start-here-end"],
  ["end-user-docs-start", "end-user-docs-end"],
  ["start quickstart", "end quickstart"],
  ["#region quickstart", "#endregion quickstart"],
  ["backend", "/backend"],
  ["backend start", "backend end"],
  ["sponsorsstart", "sponsorsend"],
  ["sponsors start - do not edit", "sponsors end - do not edit"],
  ["GENERATED DOCS START", "GENERATED DOCS END"],
  ["automd:badges", "/automd"],
])("the comments %s and %s are a container", (opener, closer) => {
  expect(textOf(`<!-- ${opener} -->\n{% include a %}\n## A\nOne\n<!-- ${closer} -->\n`, "A")).toBe("One\n");
});

const A = { section: "A" };

describe.each([
  [
    "set",
    [
      ["an empty section", "## A\n\n## B\n", [A, "One"], "## A\n\nOne\n\n## B\n"],
      [
        "a last heading with no line ending",
        "x\r\n\r\n## A",
        [A, "One\nTwo\n"],
        "x\r\n\r\n## A\r\n\r\nOne\r\nTwo",
      ],
      ["a page with no blank lines", "## A\nOne\n## B\n", [A, "\n\nTwo\n\n"], "## A\nTwo\n## B\n"],
      ["nothing", "## A\n\nOne\n\n## B\n", [A, ""], "## A\n\n## B\n"],
      ["text above an underlined heading", "## A\n```\n```\nB\n--\n", [A, "Two"], "## A\nTwo\n\nB\n--\n"],
      [
        "a value that looks like front matter",
        "## A\n\nOne\n",
        [A, "\uFEFF---\n\nx\n\n---\n"],
        "## A\n\n---\n\nx\n\n---\n",
      ],
      [
        "mixed endings",
        "## A\n\nOne\r\nTwo\nSix\r\n",
        [A, "One\nNew\nTwo\nSix"],
        "## A\n\nOne\r\nNew\nTwo\nSix\r\n",
      ],
      [
        "a table above a closer",
        "::: tip\n## A\nOne\n:::\n",
        [A, "a|b\n-|-"],
        "::: tip\n## A\na|b\n-|-\n\n:::\n",
      ],
      [
        "text for a table above a closer",
        "::: tip\n## A\na|b\n-|-\n:::\nx\n",
        [A, "One"],
        "::: tip\n## A\nOne\n:::\nx\n",
      ],
      [
        "definitions that others use",
        "[a][^n]\n## A\nx\n\n[^n]: See [b]\n\n[b]: /b\n[c]: /c\n[a]: /a\n",
        [A, "y"],
        "[a][^n]\n## A\ny\n\n[^n]: See [b]\n\n[b]: /b\n[a]: /a\n",
      ],
      ["a definition that the value uses", "## A\n\nx\n\n[a]: /a\n", [A, "[A]"], "## A\n\n[A]\n\n[a]: /a\n"],
      ["a definition that the value changes", "[a]\n## A\n[a]: /a\n", [A, "[a]: /b"], "[a]\n## A\n[a]: /b\n"],
      [
        "HTML right above a closer",
        "<!-- a -->\n## A\n<p>x</p>\n<!-- /a -->\n",
        [A, "y"],
        "<!-- a -->\n## A\ny\n<!-- /a -->\n",
      ],
      [
        "one of two imports",
        "<Y/>\n\n## A\nimport X from 'x'\nimport Y from 'y'\n",
        [A, "import X from 'x'"],
        "<Y/>\n\n## A\nimport X from 'x'\n\nimport Y from 'y'\n",
      ],
      [
        "code that shows a definition",
        "## A\n\n    [x]: /a\n\n## B\n[x]\n",
        [A, "y"],
        "## A\n\ny\n\n## B\n[x]\n",
      ],
      [
        "a title before a comment",
        "## A <!-- omit in toc -->\n",
        [A, { title: "B" }],
        "## B <!-- omit in toc -->\n",
      ],
      ["a title and a body", "## A\n\nx\n", [A, { title: "B", value: "y" }], "## B\n\ny\n"],
      ["a title that ends in a sign", "#  A  #\n", [A, { title: "$& #" }], "#  $& \\#  #\n"],
      ["a title that would be a list", "A\n=\n", [A, { title: "1. Go" }], "1\\. Go\n=\n"],
      ["a title with an id", "## A {#a}\n", [A, { title: "B {#b}" }], "## B {#b}\n"],
      ["a title beside a tag", '## <a name="a"></a>a\n', [A, { title: "B" }], '## <a name="a"></a>B\n'],
      ["a title of two lines", "A\nb {#x}\n---\n", [{ section: "#x" }, { title: "C" }], "C {#x}\n---\n"],
    ],
  ],
  [
    "add",
    [
      ["text before the subsections", "## A\n\nOne\n\n### B\n", [A, "Two"], "## A\n\nOne\n\nTwo\n\n### B\n"],
      [
        "items to a loose numbered list",
        "## A\n\n1) a\n\n2) b\n\nEnd\n",
        [A, "- c\n  - d\n- e"],
        "## A\n\n1) a\n\n2) b\n\n3) c\n   - d\n\n4) e\n\nEnd\n",
      ],
      ["an item above a closer", "## A\n::: tip\n- a\n:::\n", [A, "* b"], "## A\n::: tip\n- a\n- b\n:::\n"],
      [
        "an item to the list outside a container",
        "## A\n- a\n\n::: danger\n- b\n:::\n",
        [A, "- c"],
        "## A\n- a\n- c\n\n::: danger\n- b\n:::\n",
      ],
      [
        "an item below a loop",
        "## A\n{% for a in b %}\n- b\n{% endfor %}\n",
        [A, "- c"],
        "## A\n{% for a in b %}\n- b\n{% endfor %}\n\n- c\n",
      ],
      [
        "an item below a table of contents",
        "## A\n* TOC\n{:toc}\n\nx\n",
        [A, "- c"],
        "## A\n* TOC\n{:toc}\n\nx\n\n- c\n",
      ],
      [
        "code with a comment",
        "## A\n",
        [A, "{{< highlight sh >}}\n# x\n{{< /highlight >}}"],
        "## A\n\n{{< highlight sh >}}\n# x\n{{< /highlight >}}\n",
      ],
      [
        "above the footnotes that end a page",
        "## A\nx[^1]\n\n[^1]: n\n\n    m\n",
        [A, "y"],
        "## A\nx[^1]\n\ny\n\n[^1]: n\n\n    m\n",
      ],
      [
        "an item past a formula",
        "## A\n- a\n\n$$\nx\n- y\n$$\n",
        [A, "- b"],
        "## A\n- a\n- b\n\n$$\nx\n- y\n$$\n",
      ],
      [
        "a diagram with a comment",
        "## A\n",
        [A, "{{< mermaid >}}\n%% x\n{{< /mermaid >}}"],
        "## A\n\n{{< mermaid >}}\n%% x\n{{< /mermaid >}}\n",
      ],
      ["steps below bullets", "## A\n- a\n\nDo:\n", [A, "1. b"], "## A\n- a\n\nDo:\n\n1. b\n"],
      [
        "an item below a generated list",
        "## A\n<!-- toc -->\n- a\n<!-- tocstop -->\n",
        [A, "- b"],
        "## A\n<!-- toc -->\n- a\n<!-- tocstop -->\n\n- b\n",
      ],
      ["a first list", "## A\n\n### B\n\n- b\n", [A, "* a"], "## A\n\n* a\n\n### B\n\n- b\n"],
      ["a subsection", "# A\n\n### B\n", [A, "C\n=\n\nD\n-\n"], "# A\n\n### C\n\n#### D\n\n### B\n"],
      [
        "above the definitions that end a page",
        "## A\n\n[a]\n\n[a]: /a\n",
        [{ after: "A" }, "# B"],
        "## A\n\n[a]\n\n## B\n\n[a]: /a\n",
      ],
      [
        "with the page's spacing",
        "## A\nx\n\n\n## C\n",
        [{ before: "C" }, "B\n=\ny"],
        "## A\nx\n\n\nB\n-\ny\n\n\n## C\n",
      ],
      [
        "inside a container",
        "::: tip\n## A\nx\n:::\n",
        [{ after: "A" }, "# B #"],
        "::: tip\n## A\nx\n\n## B ##\n:::\n",
      ],
    ],
  ],
  [
    "move",
    [
      [
        "the last one up",
        "## A\n\nx\n\n## B\n\ny",
        [{ section: "B" }, { before: "A" }],
        "## B\n\ny\n\n## A\n\nx",
      ],
      [
        "out of its parent",
        "## P\n\n### A\n\n#### a\n\n### B\n",
        [A, { after: "P" }],
        "## P\n\n### B\n\n## A\n\n### a\n",
      ],
      ["a level down", "## P\n\n### B\n\n## A\n", [A, { after: "B" }], "## P\n\n### B\n\n### A\n"],
      ["to where it is", "## A\n\n\n## B\n## C\n", [A, { before: "B" }], "## A\n\n\n## B\n## C\n"],
      [
        "with its anchor",
        '## B\n\n<a id="a"></a>\n## A\n',
        [A, { before: "B" }],
        '<a id="a"></a>\n## A\n\n## B\n',
      ],
    ],
  ],
  [
    "remove",
    [
      ["one between two", "# T\n\n## A\n\n### a\n\n## B\n", [A], "# T\n\n## B\n"],
      ["the last", "\uFEFF# T\n\n## A\n\nx", [A], "\uFEFF# T"],
      [
        "an import and an abbreviation that others use",
        '<B /> XML\n\n## A\n\nimport { A as B } from "b"\n\nimport C from "c"\n\n*[XML]: x\n',
        [A],
        '<B /> XML\n\nimport { A as B } from "b"\n\n*[XML]: x\n',
      ],
      [
        "a definition in an admonition",
        "[a]\n\n## A\n!!! note\n\n    x\n\n    [a]: /a\n",
        [A],
        "[a]\n\n[a]: /a\n",
      ],
      ["the only one", "## A\nx\n", [A], ""],
      ["only its own text", "## A\n\nx\n\n### B\n", [{ ...A, own: true }], "## A\n\n### B\n"],
      ["one in a container", "::: tip\nx\n\n## A\n\ny\n\n:::\n", [A], "::: tip\nx\n\n:::\n"],
      ["a definition below a paragraph", "[a]\n## A\n> [a]: /a\n", [A], "[a]\n\n[a]: /a\n"],
      [
        "a definition that an admonition uses",
        "!!! note\n\n    [a]\n\n## A\n\n[a]: /a\n",
        [A],
        "!!! note\n\n    [a]\n\n[a]: /a\n",
      ],
    ],
  ],
])("%s", (verb, cases) => {
  test.each(cases)("%s", (_, source, args, result) => {
    expect(editing(source, verb, ...args)).toBe(result);
  });
});

test.each([
  ["set", [{ section: "Install" }, "x"], /1 subsection.*--own/],
  ["set", [{ section: "Use" }, "## Use\n\nx"], /would end the section/],
  ["set", [{ section: "Install > Linux" }, "```sh\napt"], /read differently/],
  ["set", [{ section: "Install > Linux" }, "<!-- apt"], /read differently/],
  ["set", [{ section: "Install > Linux" }, "::: tip\napt"], /"::: tip" would lack/],
  ["add", [{ section: "Use" }, "<details>\n\nx"], /"<details>" would lack/],
  ["add", [{ section: "Use" }, "%% open"], /would lack/],
  ["add", [{ section: "Use" }, "{% if a %}"], /would lack/],
  ["add", [{ section: "Use" }, "{{< /note >}}"], /would lack/],
  ["set", [{ section: "Use" }, { title: "a\nb" }], /line break/],
  ["set", [{ section: "Use" }, {}], /Give --value or --title/],
  ["set", [{ section: "Use" }, { data: 1 }], /--data does not go with/],
  ["set", [{ sections: "Use" }, "x"], /no --sections/],
  ["set", [{}, "x"], /Give a place/],
  ["add", [{ section: "Use" }, " \n"], /empty/],
  ["add", [{ after: "Use" }, "Text\n\n# B"], /start with a heading/],
  ["add", [{ after: "Use > Linux" }, "# a\n##### b"], /only six/],
  ["add", [{ after: "Use", before: "Use" }, "# B"], /only one of/],
  ["move", [{ section: "Use" }, { after: "Use > Linux" }], /its own subsections/],
  ["move", [{ key: "a" }, { after: "b" }], /--key does not go with/],
])("%s %j is refused", (verb, args, message) => {
  expect(refusal(() => editing(GUIDE, verb, ...args)).message).toMatch(message);
});

test.each([
  [
    "close the container round it",
    "::: tip\n## A\nx\n:::\n",
    "set",
    [A, "y\n:::\nz"],
    /container that opens on line 1/,
  ],
  ["take the container's closer", "<div>\n\n## A\n\nx\n\n</div>\n", "set", [A, "<div>"], /container/],
  ["adopt a subsection", "# A\n\n### B\n", "set", [{ ...A, own: true }, "## C"], /line 3 would become part/],
  ["redirect a link", "## A\n## B\n[a]\n\n[a]: /a\n", "set", [A, "[a]: /b"], /another definition/],
  [
    "leave a heading in HTML at its level",
    "## A\n<h3>a</h3>\n\n## B\n### C\n",
    "move",
    [A, { after: "C" }],
    /in HTML/,
  ],
  ["lose an export", "<X/>\n\n## A\nexport const X = () => {\n\n}\n", "remove", [A], /"X" would be parted/],
  [
    "swap two definitions",
    "## A\n[a]: /a\n## B\n[a]: /b\n",
    "move",
    [A, { after: "B" }],
    /another definition/,
  ],
  [
    "make front matter",
    "## A\n\n## B\n\n---\n\nx\n\n---\n",
    "add",
    [{ before: "A" }, "---\n"],
    /start with a heading/,
  ],
  ["settle a conflict", "## A\n<<<<<<< ours\nx\n=======\n>>>>>>> theirs\n", "remove", [A], /conflict marker/],
])("an edit that would %s is refused", (_, source, verb, args, message) => {
  expect(refusal(() => editing(source, verb, ...args)).message).toMatch(message);
});

test("edits chain with those of tasks, and work on anything that can splice", () => {
  const change = chain(
    parse("## Notes\n\n- [ ] Dig\n"),
    (doc) => md.add(doc, { section: "Notes" }, "- [ ] Plant"),
    (doc) => doc.remove(doc.tasks[0].id),
  );
  expect(change.document.source).toBe("## Notes\n\n- [ ] Plant\n");
  const page = { source: "# A\n", splice: (splices) => splices };
  expect(md.set(page, A, { title: "B" })).toEqual([{ start: 2, end: 3, text: "B" }]);
});
