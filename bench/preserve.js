// remarkPreserve against remark-stringify, each as a whole pipeline: parse, change, compile.
import remarkDirective from "remark-directive";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import remarkPreserve, { verbatim } from "../dist/remark/preserve.js";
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

const tabs = (index) => `## Part ${index}

<Tabs group='part-${index}'>
\t<Tab label="npm">
\t\t- install part ${index}
\t</Tab>
</Tabs>

:::note{.small}
Some _prose_ about part ${index}.
:::
`;

const itemsOf = (tree) => tree.children[1].children;
const middle = (nodes) => nodes[nodes.length >> 1];
const prose = (tree) => middle(tree.children.filter((node) => node.type === "paragraph"));

const TASKS = nestedTasks(1000);
const GUIDE = Array.from({ length: 200 }, (_, index) => section(index)).join("\n");

const MANUAL = Array.from({ length: 200 }, (_, index) => tabs(index)).join("\n");
const element = (tree) => middle(tree.children.filter((node) => node.type === "mdxJsxFlowElement"));
const MDX = [remarkMdx, remarkDirective];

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
  [
    "200 sections of MDX, one attribute",
    MANUAL,
    (tree) => (element(tree).attributes[0].value = "other"),
    MDX,
  ],
  [
    "200 sections of MDX, one nested item",
    MANUAL,
    (tree) => element(tree).children[0].children[0].children.push(...verbatim("- [[New]]")[0].children),
    MDX,
  ],
];

export default async ({ time, report }) => {
  for (const [label, source, change, syntax = []] of CASES) {
    const measure = (compiler) => {
      const plugin = () => (tree) => void change(tree);
      const processor = unified()
        .use([remarkParse, remarkGfm, remarkFrontmatter, ...syntax, plugin, compiler])
        .freeze();
      return time(() => processor.processSync(source), { runs: 7 });
    };
    const against = await measure(remarkStringify);
    const limits = { against, baseline: "remark-stringify", limit: 2.5 };
    report(`remarkPreserve: ${label}`, await measure(remarkPreserve), limits);
  }
};
