// Reading and editing in memory, beside plain remark and two other markdown parsers.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GFM, parser } from "@lezer/markdown";
import MarkdownIt from "markdown-it";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { parse } from "../dist/index.js";
import { nestedTasks, taskId } from "./tasks.js";

const remark = unified().use(remarkParse).use(remarkGfm).use(remarkStringify);
const markdownIt = new MarkdownIt();
const lezer = parser.configure(GFM);

/** A read is not done until every task is there. */
const read = (text) => parse(text).tasks;

/** The largest file of the corpus, if CORPUS names one. */
function realFile() {
  if (!process.env.CORPUS) return [];
  const folder = join(process.env.CORPUS, "markdown");
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const [text] = texts.sort((a, b) => b.length - a.length);
  return [[`a real file of ${Math.round(text.length / 1000)} KB`, text]];
}

/** The peak memory, in MB, of a process that does nothing but read `count` tasks. */
function peakMemory(count) {
  const script = `
    import { parse } from "${new URL("../dist/index.js", import.meta.url)}";
    import { nestedTasks } from "${new URL("tasks.js", import.meta.url)}";
    parse(nestedTasks(${count})).tasks;
    console.log(process.resourceUsage().maxRSS / 1024);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }));
}

export default async function engine({ time, report }) {
  const text = nestedTasks(10_000);
  read(text);

  async function compare(name, source, runs, limit) {
    const plain = await time(() => remark.parse(source), { runs: Math.min(runs, 3) });
    const first = await time(() => read(source), { runs });
    report(`${name}: first read`, first, { against: plain, baseline: "remark", limit });
    report(`${name}: remark-parse + remark-gfm`, plain);
    report(`${name}: markdown-it`, await time(() => markdownIt.parse(source, {}), { runs }));
    report(`${name}: @lezer/markdown`, await time(() => lezer.parse(source), { runs }));
    return { plain, first };
  }
  for (const [name, source] of [
    ["100 tasks", nestedTasks(100)],
    ["1,000 tasks", nestedTasks(1000)],
    ...realFile(),
  ]) {
    await compare(name, source, 11);
  }
  const { plain, first } = await compare("10,000 tasks", text, 5, 0.2);

  const tree = remark.parse(text);
  const both = plain + (await time(() => remark.stringify(tree), { runs: 3 }));
  report("10,000 tasks: remark's parse + stringify", both);
  const ofFirst = { against: first, baseline: "first read" };
  const rooted = nestedTasks(10_000, { root: true });
  report("the same tasks under one root", await time(() => read(rooted)), { ...ofFirst, limit: 2 });

  const doc = parse(text);
  const id = (run, shift = 0) => taskId(1000 + run * 150 + shift);
  const edits = [
    ["a field edit", 0.001, (run) => doc.edit(id(run), { status: "failed", due: "2027-05-01" })],
    ["a rename", 0.001, (run) => doc.edit(id(run), { description: "Another name" })],
    ["add", 0.003, (run) => doc.add({ description: "New" }, { after: id(run) })],
    ["move", 0.003, (run) => doc.move(id(run), { parent: id(run, -500) })],
    ["remove", 0.003, (run) => doc.remove(id(run))],
  ];
  for (const [name, limit, edit] of edits) {
    report(name, await time(edit, { runs: 51 }), { against: both, baseline: "parse + stringify", limit });
  }
  // Buffer gives the flat string that a file does.
  const typed = Buffer.from(text.replace(" 5000 ", " 5000 by hand ")).toString();
  const reread = await time(() => doc.withSource(typed).tasks, { runs: 51 });
  report("withSource after a one-line hand edit, and its tasks", reread, { ...ofFirst, limit: 0.02 });

  const halfDone = parse(text.replace(/\[[ >]\]/g, (box, at) => (at < text.length / 2 ? "[x]" : box)));
  const redate = (_, index) => ({ type: "edit", id: taskId(index * 10), fields: { due: "2028-01-01" } });
  const batches = [
    ["adding an outline of 1,000", () => doc.add({ outline: "- Step\n  - Check\n".repeat(500) })],
    ["apply of 1,000 field edits", () => doc.apply(Array.from({ length: 1000 }, redate))],
    ["archiving half", () => halfDone.archive()],
  ];
  for (const [name, batch] of batches) report(name, await time(batch, { runs: 3 }), ofFirst);

  const large = nestedTasks(100_000);
  report("first read of 100,000", await time(() => read(large), { runs: 3 }), { ...ofFirst, limit: 15 });
  report("its peak memory", peakMemory(100_000), { unit: "MB", limit: 600 });
}
