// What each link of a site leads to, by remark and github-slugger. It shares no code with src/.
import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter);
const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? node.alt ?? "";

function readPage(source) {
  const tree = parser.parse(source);
  const slugger = new GithubSlugger();
  const [headings, links, definitions] = [[], [], new Map()];
  visit(
    tree,
    "definition",
    ({ identifier, url }) => void definitions.set(identifier, definitions.get(identifier) ?? url),
  );
  visit(tree, (node, at, parent) => {
    if (node.type === "heading") {
      const [, title, id] = /^(.*?)(?: \{#(.+)\})?$/.exec(textOf(node));
      const text = textOf(parent.children[at + 1]).split(" ")[0];
      headings.push({ title, depth: node.depth, slug: id ?? slugger.slug(title), text });
    }
    if (node.url !== undefined && node.type !== "definition")
      links.push({ label: textOf(node), url: node.url });
    if (node.type.endsWith("Reference") && node.children)
      links.push({ label: textOf(node), url: definitions.get(node.identifier) });
    const pattern = {
      html: /href="(?<url>.*?)" title="(?<label>\w+)"/g,
      text: /\[\[(?<name>.*?)\|(?<label>\w+)\]\]/g,
    };
    if (node.type in pattern)
      links.push(...[...node.value.matchAll(pattern[node.type])].map(({ groups }) => groups));
  });
  return { headings, links, text: /^Page\d+/m.exec(source.replace("\uFEFF", ""))?.[0] };
}

function fileOfUrl(pages, page, path) {
  const whole = path.startsWith("/") ? path.slice(1) : posix.join(posix.dirname(page), path);
  return path === "" ? page : [whole, `${whole}.md`].find((each) => pages.has(each));
}

function fileOfName(pages, page, name) {
  if (name === "" || name.startsWith(".")) return fileOfUrl(pages, page, name);
  const fits = [...pages.keys()].filter((path) => `/${path}`.endsWith(`/${name}.md`));
  return fits.find((path) => path === `${name}.md`) ?? (fits.length === 1 ? fits[0] : undefined);
}

function headingOfTitles(headings, titles) {
  let found;
  for (const title of titles) {
    const below = headings.slice(headings.indexOf(found) + 1);
    found = below.find((each) => each.title === title && each.depth > (found?.depth ?? 0));
    if (!found) return undefined;
  }
  return found;
}

/** By each link's label: the page's own mark, or the first word under the heading that it leads to. `files` has texts by path. */
export function whereLinksLead(files) {
  const pages = new Map(Object.entries(files).map(([path, source]) => [path, readPage(source)]));
  const leads = {};
  for (const [page, { links }] of pages) {
    for (const { label, url, name } of links) {
      const [path, ...anchors] = url === undefined ? name.split("#") : url.split("#").map(decodeURIComponent);
      const target = pages.get((url === undefined ? fileOfName : fileOfUrl)(pages, page, path));
      const heading =
        url === undefined
          ? headingOfTitles(target?.headings ?? [], anchors)
          : target?.headings.find(({ slug }) => slug === anchors[0]);
      const text = (anchors.length > 0 ? heading : target)?.text;
      if (text) leads[label] = text;
    }
  }
  return leads;
}
