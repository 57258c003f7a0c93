// Pages move, headings are renamed and sections move in a generated site. Every link that resolved must lead to the same text.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import fc from "fast-check";
import { slug } from "github-slugger";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { runs } from "../support/documents.js";
import { whereLinksLead } from "../support/link-oracle.js";

const FOLDERS = ["", "docs/", "docs/deep/", "my notes/"];
const NAMES = ["a", "b", "index", "Set up", "é (1)", "v1.2", "50%"];
const ODD_NAMES = ["C#", "[x]", "a&b", "it's"];
const TITLES = ["Usage", "Usage", "Usage 1", "Set up", "Café"];

const encode = (path) => path.replace(/[ ()%]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** `pick` chooses one of a list. */
function generateSite(pick, isVault) {
  let serial = 0;
  const paths = [...new Set([1, 2, 3, 4].map(() => `${pick(FOLDERS)}${pick(NAMES)}.md`))];
  const titles = new Map(paths.map((path) => [path, [1, 2, 3].map(() => pick(TITLES))]));

  function link(page, definitions) {
    const [label, target] = [`L${serial++}`, pick(paths)];
    const title = pick(titles.get(target));
    const near = posix.relative(posix.dirname(page), target);
    const path = pick([near, `./${near}`, near.slice(0, -3), `/${target}`, target === page ? "" : near]);
    const anchor = pick([path ? "" : "#usage", `#${slug(title)}`, `#${slug(title)}`, "#usage-1"]);
    const url = encode(path) + anchor;
    const name = pick([posix.basename(target, ".md"), target.slice(0, -3)]) + pick(["", `#${title}`]);
    const form = pick([
      "inline",
      "angled",
      "image",
      "html",
      "reference",
      ...(isVault ? ["wiki", "wiki"] : []),
    ]);
    if (form === "reference") definitions.push(`[r${label}]: ${url}`);
    return {
      inline: `[${label}](${url} "Title")`,
      angled: `[${label}](<${path.replace("%", "%25")}${anchor}>)`,
      image: `![${label}](${url})`,
      html: `<a href="${url}" title="${label}">x</a>`,
      reference: `[${label}][r${label}]`,
      wiki: `[[${name}|${label}]]`,
    }[form];
  }

  function page(path, at) {
    const definitions = [];
    const sections = titles.get(path).map((title) => {
      const heading = `${pick(["##", "##", "###"])} ${title}${pick(["", "", "", ` {#id${serial++}}`])}`;
      const links = [1, 2, 3].map(() => link(path, definitions));
      return `${heading}\n\nText${serial++} ${links[0]}\n\n${pick(["- ", "> "])}${links[1]}\n  ${links[2]}`;
    });
    const text = `${[`Page${at}`, ...sections, definitions.join("\n")].join("\n\n")}\n`;
    return pick(["", "\uFEFF"]) + text.replaceAll("\n", pick(["\n", "\r\n"]));
  }
  return Object.fromEntries(paths.map((path, at) => [path, page(path, at)]));
}

function pagesIn(cwd) {
  const names = readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith(".md"));
  return Object.fromEntries(
    names.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(cwd, name), "utf8")]),
  );
}

async function generateStep(pick, { cwd, run }) {
  const paths = Object.keys(pagesIn(cwd)).sort();
  const [file, other] = [pick(paths), pick(paths)];
  const fresh = `${pick(FOLDERS)}${pick([...NAMES, ...ODD_NAMES])}.md`;
  const sectionOf = async (path) =>
    pick(JSON.parse((await run(["md", "outline", path, "--json"])).out).sections)?.anchor;
  const [section, neighbour] = [await sectionOf(file), await sectionOf(other)];
  const place = [file, "--section", `#${section}`];
  const beside = neighbour ? [pick(["--before", "--after"]), `#${neighbour}`] : [];
  const onSections = [
    ["set", ...place, "--title", pick(TITLES)],
    ["move", ...place, "--to", pick([other, fresh])],
    ["move", ...place, "--to", other, ...beside],
  ];
  return ["md", ...pick([["mv", file, fresh], ...(section ? onSections : [])])];
}

test.each([false, true])(
  "every link leads where it did, in a vault: %s",
  { timeout: 600_000 },
  async (isVault) => {
    const seen = { steps: 0, made: 0, relinked: 0 };
    const property = fc.asyncProperty(
      fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat()))),
      async (numbers) => {
        const pick = (list) => list[numbers.next().value % list.length];
        const here = machine().folder({
          ...generateSite(pick, isVault),
          ...(isVault && { ".obsidian/app.json": "{}" }),
        });
        for (let step = 0; step < 4; step++) {
          const before = pagesIn(here.cwd);
          const words = await generateStep(pick, here);
          const { code, out, err } = await here.run(words);
          const after = pagesIn(here.cwd);
          const story = JSON.stringify({ words, out, err, before, after }, undefined, 1);
          const leads = whereLinksLead(before);
          // In text that comes into or leaves an index page, a link without `.md` is only listed.
          if (words.some((word) => word.endsWith("index.md")))
            for (const label of (out + err).match(/(?<=^ {2}\S.*:\d+: .*)L\d+/gm) ?? []) delete leads[label];
          if (code === 0) expect(whereLinksLead(after), story).toMatchObject(leads);
          else expect(after, story).toEqual(before);
          seen.steps++;
          if (code === 0) seen.made++;
          if (out.includes("Updated")) seen.relinked++;
        }
      },
    );
    await fc.assert(property, runs(10));
    expect(seen.made).toBeGreaterThan(seen.steps * 0.6);
    expect(seen.relinked).toBeGreaterThan(seen.steps * 0.4);
  },
);
