// remarkPreserve against remark-stringify, each as a whole pipeline: parse, change, compile.
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import remarkPreserve from "../dist/remark/preserve.js";
import { nestedTasks } from "./tasks.js";

const section = (index) => `## Part ${index}

Some _prose_ about part ${index}, with a [link](https://example.com/${index}), \`code\` and snake_case.
It runs over two lines &mdash; see [[Notes]].

| Key  | Value |
| ---- | ----: |
| size | ${String(index).padStart(5)} |

\`\`\`js
run(${index});
\`\`\`

> - [ ] check part ${index}
`;

const itemsOf = (tree) => tree.children[1].children;
const middle = (nodes) => nodes[nodes.length >> 1];
const prose = (tree) => middle(tree.children.filter((node) => node.type === "paragraph"));

const TASKS = nestedTasks(1000);
const GUIDE = Array.from({ length: 200 }, (_, index) => section(index)).join("\n");

const CASES = [
  ["1,000 tasks, no change", TASKS, () => {}],
  ["1,000 tasks, one box", TASKS, (tree) => (middle(itemsOf(tree)).checked = !middle(itemsOf(tree)).checked)],
  ["1,000 tasks, one item moved", TASKS, (tree) => itemsOf(tree).unshift(itemsOf(tree).pop())],
  ["200 sections, one word", GUIDE, (tree) => (prose(tree).children[0].value = "More ")],
  [
    "200 sections, one block removed",
    GUIDE,
    (tree) => tree.children.splice(tree.children.indexOf(prose(tree)), 1),
  ],
  [
    "200 sections, one word that needs a second try",
    GUIDE,
    (tree) => (prose(tree).children[0].value = "Some"),
  ],
];

export default async ({ time, report }) => {
  for (const [label, source, change] of CASES) {
    const measure = (compiler) => {
      const plugin = () => (tree) => void change(tree);
      const processor = unified().use([remarkParse, remarkGfm, remarkFrontmatter, plugin, compiler]).freeze();
      return time(() => processor.processSync(source), { runs: 7 });
    };
    const against = await measure(remarkStringify);
    const limits = { against, baseline: "remark-stringify", limit: 2.5 };
    report(`remarkPreserve: ${label}`, await measure(remarkPreserve), limits);
  }
};
