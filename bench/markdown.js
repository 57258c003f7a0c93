// Editing any page: as whole processes beside a script that uses markdown-patch, which is installed into a temporary
// folder, and in this process beside markdown-it's reading. Every process has no network and an empty environment.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { add, get, move, outline, remove, set } from "../dist/edit/index.js";
import { parse, TaskError } from "../dist/index.js";
import { corpusPages, installedPages } from "./pages.js";
import { markdownIt } from "./peers.js";

const PEER = "markdown-patch@0.4.0";
const CLI = join(import.meta.dirname, "../dist/cli/main.js");

const PEER_SCRIPT = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { applyPatch } from "markdown-patch";
  const [file, content, ...target] = process.argv.slice(2);
  const patch = { operation: "replace", targetType: "heading", target, content: "\\n" + content + "\\n\\n" };
  writeFileSync(file, applyPatch(readFileSync(file, "utf8"), patch));`;

const part = (n) => `## Part ${n}

Step ${n} reads the **settings** from \`config-${n}.json\`, and then [starts the server](https://example.org/${n}).
It takes a second or two, and prints *one line* for each plugin that it finds.

- Install it with your package manager
- Run it once, so that it can make its folders

\`\`\`sh
tool start --step ${n}
\`\`\`

### Options of part ${n}

| Option | Default | Meaning |
|--------|---------|---------|
| port-${n} | 8080 | Where it listens |
| quiet-${n} | false | Prints nothing |

`;

function generatedPage(length) {
  let text = "---\ntitle: 'A guide' # shown in the tab\ntags: [docs, guide]\n---\n\n# Guide\n\n";
  for (let n = 1; text.length < length; n++) text += part(n);
  return text;
}

/** The middle one of the sections that have no subsections, and the titles that lead to it. */
function middleSection(text) {
  const { sections } = outline(parse(text));
  const leaves = sections.filter(({ level }, at) => !(sections[at + 1]?.level > level));
  const section = leaves[leaves.length >> 1];
  const around = sections.filter(({ line, lastLine }) => line <= section?.line && section.line <= lastLine);
  return { name: section?.name, path: around.map(({ title }) => title), first: leaves[0]?.name };
}

/** Every kind of edit that a page has a place for. */
function editsOf(text) {
  const page = parse(text);
  const { name: section, first } = middleSection(text);
  const { tables, keys } = outline(page);
  const { table, columns } = tables[tables.length >> 1] ?? {};
  const row = table && Object.values(get(page, { table }).data[0] ?? {})[0];
  const cells = table && { [columns.at(-1)]: "New" };
  const key = keys[0] ?? "title";
  const edits = {
    "set a section": (doc) => set(doc, { section }, "New text."),
    "rename a section": (doc) => set(doc, { section }, { title: "New title" }),
    "add to a section": (doc) => add(doc, { section }, "- New item"),
    "add a section": (doc) => add(doc, { after: section }, "# New\n\nText."),
    "move a section": (doc) => move(doc, { section }, { before: first }),
    "remove a section": (doc) => remove(doc, { section }),
    "set a cell": (doc) => set(doc, { table, row }, { cells }),
    "add a row": (doc) => add(doc, { table }, { cells }),
    "remove a row": (doc) => remove(doc, { table, row }),
    "set a key": (doc) => set(doc, { key }, "New"),
    "remove a key": (doc) => remove(doc, { key }),
  };
  return Object.entries(edits).filter(([name, edit]) => {
    if (/row|cell/.test(name) && row === undefined) return false;
    try {
      return edit(page).splices.length > 0;
    } catch (error) {
      if (error instanceof TaskError) return false;
      throw error;
    }
  });
}

/** The times of each kind of edit of a page, on a document that has only just been read, and the time of that reading. */
async function timesOf(text, timeInTurns) {
  const edits = editsOf(text);
  let page;
  const reading = () => {
    page = parse(text);
  };
  const actions = [
    () => markdownIt.parse(text, {}),
    ...edits.flatMap(([, edit]) => [reading, () => edit(page)]),
  ];
  const runs = text.length < 500_000 ? 31 : 7;
  // The first round only warms up.
  await timeInTurns(actions, runs);
  const [against, ...times] = await timeInTurns(actions, runs);
  return edits.map(([name], at) => ({ name, against, read: times[2 * at], edit: times[2 * at + 1] }));
}

/** Of several pages, the one with the worst ratio is reported. */
async function inProcess(title, pages, { timeInTurns, report }) {
  const all = [];
  for (const text of pages) all.push(...(await timesOf(text, timeInTurns)));
  const reportWorst = (label, some, timeOf, limit) => {
    const [worst] = some.toSorted((a, b) => timeOf(b) / b.against - timeOf(a) / a.against);
    report(`${title}: ${label}`, timeOf(worst), { against: worst.against, baseline: "markdown-it", limit });
  };
  for (const name of new Set(all.map((each) => each.name)))
    reportWorst(
      name,
      all.filter((each) => each.name === name),
      ({ edit }) => edit,
      1,
    );
  reportWorst("the slowest, with parse()", all, ({ read, edit }) => read + edit);
}

async function asProcesses(pages, { timeInTurns, report }) {
  const cwd = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const env = { HOME: cwd, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  const node = (...words) =>
    execFileSync("unshare", ["-rn", process.execPath, ...words], { cwd, env, stdio: "pipe" });
  try {
    execFileSync("npm", ["install", "--prefix", cwd, "--prefer-offline", "--ignore-scripts", PEER]);
    writeFileSync(join(cwd, "patch.mjs"), PEER_SCRIPT);
    for (const [index, { title, text, runs, limit }] of pages.entries()) {
      const { name, path } = middleSection(text);
      const files = [`theirs-${index}.md`, `ours-${index}.md`];
      for (const file of files) writeFileSync(join(cwd, file), text);
      const [against, time] = await timeInTurns(
        [
          (run) => node("patch.mjs", files[0], `Run ${run}.`, ...path),
          (run) => node(CLI, "md", "set", files[1], "--section", name, "--value", `Run ${run}.`),
        ],
        runs,
      );
      for (const file of files) {
        const body = get(parse(readFileSync(join(cwd, file), "utf8")), { section: name }).text;
        if (body.trim() !== `Run ${runs - 1}.`) throw new Error(`In ${title}, ${file} has: ${body}`);
      }
      report(`${title}: a script with ${PEER}`, against);
      report(`${title}: md set --section`, time, { against, baseline: "the script", limit });
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export default async function markdown(tools) {
  const real = corpusPages();
  const distance = (text) => Math.abs(text.length - 5000);
  const [small] = real.filter((text) => middleSection(text).name).sort((a, b) => distance(a) - distance(b));
  await asProcesses(
    [
      { title: "5 KB", text: generatedPage(5000), runs: 21, limit: 1.2 },
      ...(small ? [{ title: "5 KB, real", text: small, runs: 21, limit: 1.2 }] : []),
      { title: "1 MB", text: generatedPage(1_000_000), runs: 3, limit: 0.1 },
    ],
    tools,
  );
  await inProcess("50 KB", [generatedPage(50_000)], tools);
  await inProcess("1 MB", [generatedPage(1_000_000)], tools);
  if (real.length === 0) return;
  // The corpus has few pages of that size.
  const all = [...real, ...installedPages()];
  const large = [...new Set(all.filter((text) => text.length >= 50_000))];
  await inProcess(`worst of ${large.length} real`, large, tools);
}
