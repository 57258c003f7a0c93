// A first read, with every Task, beside plain remark and two other markdown parsers.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "../dist/index.js";
import { nestedTasks } from "./tasks.js";

const read = (text) => parse(text).tasks;
const lines = (length, make) => Array.from({ length }, (_, index) => `${make(index)}\n`).join("");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Each takes a share of its full size. */
const ODD_FILES = {
  "100,000 tasks": (share) => nestedTasks(100_000 * share),
  "200,000 blank lines": (share) => `- [ ] One\n${"\n".repeat(200_000 * share)}- [ ] Two\n`,
  "a paragraph of 16,000 lines": (share) => `- [ ] One\n${lines(16_000 * share, (n) => `  line ${n} of it`)}`,
  "5,000 tasks at depth 99": (share) =>
    lines(98 + 5000 * share, (n) => `${"  ".repeat(Math.min(n, 98))}- [ ] Task ${n}`),
};

/** What a new process can be asked for. The other parsers are imported late, so that they add nothing to its memory. */
const JOBS = {
  /** Warms up on every second file of a folder, and then times one reading of the others. */
  async unseen(folder, half, parser) {
    const markdownIt = new (await import("markdown-it")).default();
    const action = parser === "ours" ? read : (text) => markdownIt.parse(text, {});
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
    const texts = [...new Set(names.sort().map((name) => readFileSync(join(folder, name), "utf8")))];
    const [warming, unseen] = [0, 1].map((side) => texts.filter((_, at) => (at + Number(half)) % 2 === side));
    while (performance.now() < 1500) for (const text of warming) action(text);
    const start = performance.now();
    for (const text of unseen) action(text);
    return performance.now() - start;
  },
  memory(name) {
    read(ODD_FILES[name](1));
    return process.resourceUsage().maxRSS / 1024;
  },
};

const inNewProcess = (...args) => Number(execFileSync(process.execPath, [import.meta.filename, ...args]));

function realFiles(report, name, folder, runs) {
  const bothHalves = (parser) =>
    inNewProcess("unseen", folder, 0, parser) + inNewProcess("unseen", folder, 1, parser);
  const rounds = Array.from({ length: runs }, () => ["ours", "theirs"].map(bothHalves));
  const [ours, against] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  report(`${name}, not seen before`, ours, { against, baseline: "markdown-it", limit: 2 });
}

export default async function reading({ time, timeInTurns, report }) {
  if (process.env.CORPUS)
    realFiles(report, "the corpus's task files", join(process.env.CORPUS, "markdown"), 5);
  realFiles(report, "the markdown in node_modules", join(import.meta.dirname, "../node_modules"), 1);

  const { markdownIt, lezer, remark } = await import("./peers.js");
  for (const size of [100, 1000, 10_000]) {
    const text = nestedTasks(size);
    const name = `${size.toLocaleString("en")} tasks`;
    const actions = [() => read(text), () => markdownIt.parse(text, {}), () => lezer.parse(text)];
    await timeInTurns(actions, 5);
    const [ours, against, other] = await timeInTurns(actions, 11);
    const limit = size === 10_000 ? 1.5 : undefined;
    report(name, ours, { against, baseline: "markdown-it", limit });
    report("  markdown-it", against);
    report("  @lezer/markdown", other);
    const plain = await time(() => remark.parse(text), { runs: 3 });
    report("  remark-parse + remark-gfm", plain);
    if (!limit) continue;
    report(`${name}, again`, ours, { against: plain, baseline: "remark", limit: 0.2 });
    const rooted = nestedTasks(size, { root: true });
    report("the same under one root", await time(() => read(rooted)), {
      against: ours,
      baseline: "flat",
      limit: 2,
    });
  }

  for (const [name, make] of Object.entries(ODD_FILES)) {
    const [tenth, whole] = [make(0.1), make(1)];
    const [against, ours] = await timeInTurns([() => read(tenth), () => read(whole)], 7);
    report(name, ours, { against, baseline: "a tenth of it", limit: 15 });
    report("  its peak memory", inNewProcess("memory", name), {
      unit: "MB",
      limit: name === "100,000 tasks" ? 600 : 200,
    });
  }
}

if (process.argv[1] === import.meta.filename)
  console.log(await JOBS[process.argv[2]](...process.argv.slice(3)));
