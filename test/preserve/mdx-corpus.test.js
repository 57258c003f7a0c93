// Public MDX files: each kind of change is made to every node that can take it, one at a time. It must change only
// that node's own lines, and parse back to the changed tree.
import { expect, test } from "vitest";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { all, attribute, item, mdxPreserving, mdxReader, means, nodesOf } from "./support.js";

const isElement = ({ type }) => type.startsWith("mdxJsx");
const elementsOf = (tree) => nodesOf(tree).flatMap(({ node }) => (isElement(node) ? node : []));
const attributesOf = (tree) =>
  elementsOf(tree).flatMap((element) => element.attributes.map((own) => ({ element, own })));
const nestedItemsOf = (tree) => {
  const lists = new Set(elementsOf(tree).flatMap((element) => all(element, "list")));
  return [...lists].flatMap((list) => list.children.map((own) => ({ list, own })));
};

const linesOf = ({ position }) => [position.start.line, position.end.line];
const without = (nodes, node) => nodes.filter((other) => other !== node);

/** For each kind: what it can be made to, and the change, which gives the ranges of lines that may differ. */
const KINDS = {
  "rename an element": [
    elementsOf,
    (element) => {
      element.name = "Other";
      return linesOf(element).map((line) => [line, line]);
    },
  ],
  "change an attribute": [
    attributesOf,
    ({ own }) => {
      own.value = "it's new";
      return [linesOf(own)];
    },
  ],
  "add an attribute": [
    elementsOf,
    (element) => {
      const line = element.attributes.at(-1)?.position.end.line ?? element.position.start.line;
      element.attributes.push(attribute("added", "yes"));
      return [[line, line]];
    },
  ],
  "remove an attribute": [
    attributesOf,
    ({ element, own }) => {
      element.attributes = without(element.attributes, own);
      return [linesOf(own)];
    },
  ],
  "add a nested item": [
    nestedItemsOf,
    ({ list, own }) => {
      list.children.splice(list.children.indexOf(own) + 1, 0, item("New item"));
      return [];
    },
  ],
  "remove a nested item": [
    // Markdown has no empty list, and the first number of a list is its start.
    (tree) =>
      nestedItemsOf(tree).filter(
        ({ list, own }) => list.children.length > 1 && !(list.ordered && list.children[0] === own),
      ),
    ({ list, own }) => {
      list.children = without(list.children, own);
      return [linesOf(own)];
    },
  ],
};

/**
 * Whether every line outside `ranges` is still there, in order, and no more than one line is new besides. An item
 * that comes or goes may take one blank line along.
 */
function keepsOtherLines(before, after, ranges) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const others = old.filter(
    (_, index) => !ranges.some(([first, last]) => first <= index + 1 && index + 1 <= last),
  );
  const solid = (lines) => lines.filter((line) => line !== "");
  const wanted = solid(others);
  let found = 0;
  for (const line of solid(now)) if (line === wanted[found]) found++;
  const blanks = (lines) => lines.length - solid(lines).length;
  return (
    found === wanted.length &&
    solid(now).length <= solid(old).length + 1 &&
    Math.abs(blanks(now) - blanks(others)) <= 1
  );
}

describeCorpus("every MDX file", () => {
  test("comes back byte for byte, also with a word changed in every text", () => {
    for (const { name, text } of corpusFiles("mdx")) {
      const tree = mdxPreserving.parse(text);
      expect(mdxPreserving.stringify(tree), name).toBe(text);
      for (const node of all(tree, "text")) node.value = node.value.replace(/(?<= )[a-z]+(?= )/, "$&Ж");
      const output = mdxPreserving.stringify(tree);
      expect(output, name).toContain("Ж");
      expect(output.replaceAll("Ж", ""), name).toBe(text);
    }
  });

  test.each(Object.entries(KINDS))("%s", (kind, [targetsOf, change]) => {
    let tries = 0;
    for (const { name, text } of corpusFiles("mdx")) {
      const original = mdxPreserving.parse(text);
      for (const index of targetsOf(original).keys()) {
        const tree = structuredClone(original);
        const ranges = change(targetsOf(tree)[index]);
        const output = mdxPreserving.stringify(tree);
        const where = `${name}, ${kind} ${index}`;
        expect(keepsOtherLines(text, output, ranges), where).toBe(true);
        expect(means(output, tree, mdxReader), where).toBe(true);
        tries++;
      }
    }
    expect(tries).toBeGreaterThan(20);
  });
});
