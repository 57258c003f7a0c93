// `transform`: any edit of a document's tree, as a Change.
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { applySplices, chain, parse } from "../../src/index.ts";
import remarkPreserve, { transform } from "../../src/remark/preserve.ts";
import { all, first, item, mdxReader, reader } from "../preserve/support.js";

const SOURCE = "\uFEFF+++\na = 1\n+++\n\nSee [the  guide](<v1/a.md>).\n\n1. [>] Fix the link\n2. [ ] Ship\n";
const fixLink = (tree) => (first(tree, "link").url = "v2/a.md");

test("gives the smallest splices, and leaves the document as it was", () => {
  const doc = parse(SOURCE);
  const change = transform(doc, fixLink);
  const at = SOURCE.indexOf("v1") + 1;
  expect(change.splices).toEqual([{ start: at, end: at + 1, text: "2" }]);
  expect(change.document.source).toBe(applySplices(SOURCE, change.splices));
  expect(first(doc.tree, "link").url).toBe("v1/a.md");
  expect(transform(doc, () => {}).splices).toEqual([]);
});

test("chains with an edit of a task", () => {
  const change = chain(
    parse(SOURCE),
    (doc) => transform(doc, fixLink),
    (doc) => doc.edit(doc.tasks[0].id, { status: "done" }),
  );
  expect(change.document.source).toBe(SOURCE.replace("v1", "v2").replace("[>]", "[x]"));
});

test("has the tasks on its tree, so that `checked` sets any box", () => {
  const change = transform(parse(SOURCE), (tree) => {
    const node = first(tree, "listItem");
    node.checked = node.data.task.status === "in-progress";
  });
  expect(change.document.source).toBe(SOURCE.replace("[>]", "[x]"));
});

test.each(["<A>\n- [>] b\n</A>\n", "<A>\n\n\t- [>] b\n\n</A>\n", ":::a\n- [>] b\n:::\n"])(
  "has the task in %j too, given a processor that reads it",
  (source) => {
    const tick = (tree) => {
      const node = first(tree, "listItem");
      node.checked = node.data.task.status === "in-progress";
    };
    expect(transform(parse(source), tick, mdxReader).document.source).toBe(source.replace("[>]", "[x]"));
  },
);

test("takes a root that is returned, and writes front matter", () => {
  const { document } = transform(parse("_a_\n"), (tree) => ({
    type: "root",
    children: [{ type: "yaml", value: "b: 1" }, ...tree.children],
  }));
  expect(document.source).toBe("---\nb: 1\n---\n\n_a_\n");
});

test("uses the syntax and the options of a processor", () => {
  const rename = (tree) => (first(tree, "mdxJsxFlowElement").name = "B");
  expect(transform(parse("<A>\n+ c\n</A>\n"), rename, mdxReader).document.source).toBe("<B>\n+ c\n</B>\n");
  const insert = (tree) => first(tree, "list").children.unshift(item("c"));
  const renumbering = reader().use(remarkPreserve, { renumber: true });
  expect(transform(parse("1. a\n2. b\n"), insert, renumbering).document.source).toBe("1. c\n2. a\n3. b\n");
});

test.each(["---\ntitle: Tabs\ndescription: x\n---\n", "+++\ntitle = 'Tabs {'\n+++\n", "---\n"])(
  "keeps %j and GFM, although the processor knows neither",
  (top) => {
    const edit = (tree) => {
      for (const node of all(tree, "text")) node.value = node.value.replace("Tabs", "Panes");
      first(tree, "list").children.push(item("c", false));
      first(tree, "delete").type = "strong";
    };
    const { document } = transform(
      parse(`${top}\n- [ ] ~~Tabs~~ <B />\n`),
      edit,
      unified().use(remarkParse).use(remarkMdx),
    );
    expect(document.source).toBe(`${top}\n- [ ] **Panes** <B />\n- [ ] c\n`);
  },
);

test("keeps a box first when words are put before it", () => {
  const prefix = (tree) => (first(tree, "text").value = `URGENT ${first(tree, "text").value}`);
  expect(transform(parse("- [>] [[b]]\n"), prefix).document.source).toBe("- [>] URGENT [[b]]\n");
  const rebox = (tree) => (first(tree, "text").value = "[!] was [>] b");
  expect(transform(parse("- [>] b\n"), rebox).document.source).toBe("- [!] was [>] b\n");
});

test.each([
  [
    "a plugin list for a processor",
    () => transform(parse(SOURCE), fixLink, [remarkMdx]),
    /unified processor/,
  ],
  ["a text for a document", () => transform(SOURCE, fixLink), /parse\(text\)/],
  ["a function that gives a promise", () => transform(parse(SOURCE), async () => {}), /promise/],
])("refuses %s", (_, call, message) => {
  expect(call).toThrow(
    expect.objectContaining({ code: "invalid-argument", message: expect.stringMatching(message) }),
  );
});
