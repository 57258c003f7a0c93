// Changes that a plugin might make. Each takes a tree and `pick`, which chooses from an array, and gives
// the node it chose, its parent, and whether it `inserted` beside it or `moved` it. With no such node: undefined.
import { attribute, directive, element, item, list, nodesOf, paragraph, text } from "./support.js";

const HOLDS_BLOCKS = [
  "root",
  "blockquote",
  "listItem",
  "footnoteDefinition",
  "mdxJsxFlowElement",
  "containerDirective",
];
const isBlock = ({ node, parent }) =>
  HOLDS_BLOCKS.includes(parent.type) && node.type !== "yaml" && !node.data?.directiveLabel;
/** The first block of an item shares its line with the item's marker and box: that line is the item's. */
const isFreeBlock = (entry) =>
  isBlock(entry) &&
  !(entry.parent.type !== "root" && entry.parent.type !== "blockquote" && indexOf(entry) === 0);
const indexOf = ({ node, parent }) => parent.children.indexOf(node);
const ofType =
  (...types) =>
  ({ node }) =>
    types.includes(node.type);
const hasSiblings = ({ parent }) => parent.children.length > 1;

const change = (suits, act) => Object.assign((tree, pick) => apply(suits, act, tree, pick), { suits });

function apply(suits, act, tree, pick) {
  const entries = nodesOf(tree);
  const candidates = entries.filter(suits);
  if (candidates.length === 0) return undefined;
  const entry = pick(candidates);
  const result = act(entry.node, { ...entry, pick, entries, tree });
  // Bare URLs that GFM finds late have no position, but the node that holds them has.
  const block = entries.find(({ node }) => node === entry.parent)?.parent;
  return { ...entry, block, inserted: result?.inserted, moved: result?.moved };
}

const remove = (_, entry) => entry.parent.children.splice(indexOf(entry), 1);
const move = (node, entry) => {
  const { parent, pick } = entry;
  const from = indexOf(entry);
  const fixed = (at) =>
    at === 0 && node.type !== "listItem" && !isFreeBlock({ node: parent.children[0], parent });
  const places = [...parent.children.keys()].filter((at) => at !== from && !fixed(at));
  parent.children.splice(from, 1);
  parent.children.splice(places.length > 0 ? pick(places) : from, 0, node);
  return { moved: true };
};

const newBlock = (pick) =>
  pick([
    paragraph("A new paragraph."),
    { type: "heading", depth: 2, children: [text("New heading")] },
    { type: "code", lang: "sh", value: "npm test\n\nnpm start" },
    { type: "blockquote", children: [paragraph("Quoted")] },
    { type: "thematicBreak" },
    list(item("one"), item("two", false)),
  ]);

/** The kinds of change that must leave every line outside their node alone. */
export const LOCAL_CHANGES = {
  link: change(ofType("link", "image", "definition"), (node) => {
    node.url = "https://example.com/new";
  }),
  word: change(
    ({ node }) => node.type === "text" && /\p{L}/u.test(node.value),
    (node, { pick }) => {
      const word = pick([...node.value.matchAll(/\p{L}+/gu)]);
      node.value = `${node.value.slice(0, word.index)}other${node.value.slice(word.index + word[0].length)}`;
    },
  ),
  heading: change(ofType("heading"), (node, { pick }) => {
    if (pick([true, false])) node.depth = (node.depth % 6) + 1;
    else node.children = [text("Another title")];
  }),
  cell: change(ofType("tableCell"), (node, { pick }) => {
    node.children = [text(pick(["x", "a | b", "a much longer text than there was before"]))];
  }),
  code: change(ofType("code"), (node, { pick }) => {
    Object.assign(node, pick([{ value: `${node.value}\nmore()` }, { value: "```\nnew" }, { lang: "text" }]));
  }),
  checked: change(
    ({ node }) => node.type === "listItem" && node.children[0]?.type === "paragraph",
    (node, { pick }) => {
      node.checked = pick([true, false, null].filter((value) => value !== node.checked));
    },
  ),
  "insert a block": change(isBlock, (_, entry) => {
    entry.parent.children.splice(indexOf(entry) + 1, 0, newBlock(entry.pick));
    return { inserted: true };
  }),
  "insert an item": change(ofType("listItem"), (_, entry) => {
    entry.parent.children.splice(indexOf(entry) + entry.pick([0, 1]), 0, item("New item", false));
    return { inserted: true };
  }),
  "remove a block": change(isFreeBlock, remove),
  "remove an item": change(ofType("listItem"), remove),
  "move a block": change((entry) => isFreeBlock(entry) && hasSiblings(entry), move),
  "move an item": change((entry) => entry.node.type === "listItem" && hasSiblings(entry), move),
};

const AWKWARD = [
  "*",
  "_a_",
  "1. x",
  "# ",
  "a\nb",
  " ",
  "[x]",
  "<b>",
  "`",
  "\\",
  "&amp;",
  "|",
  "!",
  "- ",
  "😀",
  ">",
  "=",
  "{",
  ":a",
  "$",
];
const isInline = ({ parent }) =>
  ["paragraph", "heading", "tableCell", "emphasis", "strong"].includes(parent.type);
const below = (node) => new Set([node, ...nodesOf(node).map((entry) => entry.node)]);

function moveElsewhere(suits) {
  return change(suits, (node, entry) => {
    const inside = below(node);
    const targets = entry.entries.filter((other) => suits(other) && !inside.has(other.node));
    if (targets.length === 0) return;
    const target = entry.pick(targets);
    if (entry.pick([true, true, false])) remove(node, entry);
    target.parent.children.splice(indexOf(target) + entry.pick([0, 1]), 0, structuredClone(node));
  });
}

const replace = (entry, ...nodes) => entry.parent.children.splice(indexOf(entry), 1, ...nodes);

/** Those, and changes that invite the source that is kept to mean something else. */
export const CHANGES = {
  ...LOCAL_CHANGES,
  "awkward text": change(ofType("text", "inlineCode", "code"), (node, { pick }) => {
    const characters = [...node.value];
    characters.splice(pick([...characters.keys(), characters.length]), pick([0, 1, 3]), pick(AWKWARD));
    node.value = characters.join("");
  }),
  "remove any block": change(isBlock, remove),
  "insert a first block": change(isBlock, (_, entry) => entry.parent.children.unshift(newBlock(entry.pick))),
  "remove an inline": change(isInline, remove),
  "block elsewhere": moveElsewhere(isBlock),
  "item elsewhere": moveElsewhere(ofType("listItem")),
  "inline elsewhere": moveElsewhere(isInline),
  "wrap an inline": change(isInline, (node, entry) => {
    const wrappers = [
      { type: "emphasis" },
      { type: "strong" },
      { type: "delete" },
      { type: "link", url: "/x" },
    ];
    replace(entry, { ...entry.pick(wrappers), children: [node] });
  }),
  "wrap a block": change(isBlock, (node, entry) => {
    const wrappers = [{ type: "blockquote", children: [node] }, list({ ...item(""), children: [node] })];
    replace(entry, entry.pick(wrappers));
  }),
  unwrap: change(ofType("blockquote", "emphasis", "strong", "link"), (node, entry) =>
    replace(entry, ...node.children),
  ),
  "list kind": change(ofType("list"), (node, { pick }) => {
    Object.assign(
      node,
      pick([{ ordered: false, start: null }, ...[1, 9].map((start) => ({ ordered: true, start }))]),
    );
  }),
  spread: change(ofType("list", "listItem"), (node) => {
    node.spread = !node.spread;
  }),
  reverse: change(ofType("list", "table", "blockquote", "paragraph"), (node) => node.children.reverse()),
  column: change(ofType("table"), (node, { pick }) => {
    const [at, removed] = [pick([...node.align.keys()]), pick([0, 1])];
    node.align.splice(at, removed, pick([null, "left", "center"]));
    for (const row of node.children)
      row.children.splice(at, removed, { type: "tableCell", children: [text("new")] });
  }),
  "define a label": change(isBlock, (_, { tree }) => {
    tree.children.push({ type: "definition", identifier: "foo", label: "foo", url: "/foo" });
  }),
};

const isElement = ({ node }) => node.type.startsWith("mdxJsx") && node.name;
const isDirective = ({ node }) => node.type.endsWith("Directive");
const VALUES = ["new", "two words", `"it's"`, "a &amp; b", "a\nb", "", "}>"];

/** Changes to the tags of MDX elements. */
const ELEMENT_CHANGES = {
  "rename an element": change(isElement, (node) => {
    node.name = "Other";
  }),
  "change an attribute": change(
    (entry) => isElement(entry) && entry.node.attributes.some(({ name }) => name),
    (node, { pick }) => {
      const code = { type: "mdxJsxAttributeValueExpression", value: "1 + 1" };
      pick(node.attributes.filter(({ name }) => name)).value = pick([...VALUES, code, null]);
    },
  ),
  "add an attribute": change(isElement, ({ attributes }, { pick }) => {
    attributes.splice(pick([...attributes.keys(), attributes.length]), 0, attribute("added", pick(VALUES)));
  }),
  "remove an attribute": change(
    (entry) => isElement(entry) && entry.node.attributes.length > 0,
    ({ attributes }, { pick }) => {
      attributes.splice(pick([...attributes.keys()]), 1);
    },
  ),
};

/** Those, and changes to the other syntax of documentation sites. */
export const EXTENSION_CHANGES = {
  ...ELEMENT_CHANGES,
  "rename a directive": change(isDirective, (node) => {
    node.name = "other";
  }),
  "set a directive's attribute": change(isDirective, ({ attributes }, { pick }) => {
    const name = pick([...Object.keys(attributes), "added", "id"]);
    attributes[name] = name === "class" ? pick(["x", "b x a", undefined]) : pick([...VALUES, undefined]);
  }),
  "code or math": change(
    ofType("mdxFlowExpression", "mdxTextExpression", "inlineMath", "math"),
    (node, { pick }) => {
      node.value = pick([`${node.value} + $`, `z +\n${node.value}`, "z"]);
    },
  ),
  "wrap in a container": change(isBlock, (node, entry) => {
    replace(entry, entry.pick([element("New", [], node), directive("new", node)]));
  }),
  "unwrap a container": change(ofType("mdxJsxFlowElement", "containerDirective"), (node, entry) => {
    replace(entry, ...node.children.filter((child) => !child.data?.directiveLabel));
  }),
  "add a child": change(ofType("mdxJsxFlowElement", "containerDirective"), (node, { pick }) => {
    node.children.push(pick([newBlock(pick), element("New", []), directive("new", paragraph("a"))]));
  }),
};

/** Chooses from arrays by a fixed sequence of numbers. */
export function picker(seed) {
  let state = (seed % 2147483646) + 1;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[(state >> 4) % choices.length];
  };
}
