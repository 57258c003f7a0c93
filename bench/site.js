// One change across a site of 2,000 real pages, as whole processes with no network and an empty environment.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { set } from "../dist/edit/index.js";
import { parse, TaskError } from "../dist/index.js";
import { corpusPages, installedPages } from "./pages.js";
import { READ_ALL } from "./peers.js";

const CLI = join(import.meta.dirname, "../dist/cli/main.js");
const [PAGES, FOLDERS, RUNS] = [2000, 40, 5];
/** One page in this many links to the page that is moved. */
const LINKING = 10;

/** With synchronous calls, which for small files take less than half the time of those in rewrite.js. */
const REWRITE_ALL = `
  import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
  import { dirname } from "node:path";
  const names = readdirSync(".", { recursive: true }).filter((name) => name.endsWith(".md"));
  for (const name of names) {
    writeFileSync(name + ".tmp", readFileSync(name), { flush: true });
    renameSync(name + ".tmp", name);
    const folder = openSync(dirname(name));
    fsyncSync(folder);
    closeSync(folder);
  }
  console.log(names.length);`;

/** One page with broken front matter would rightly stop the whole change. */
function takesKey(text) {
  try {
    return Boolean(set(parse(text), { key: "reviewed" }, "1"));
  } catch (error) {
    if (error instanceof TaskError) return false;
    throw error;
  }
}

/** There are fewer real pages than that, so they repeat. Some changelogs are far longer than any site's page, and are left out. */
function writeSite(folder) {
  const real = [...new Set([...corpusPages(), ...installedPages()])];
  const texts = real.filter((text) => text.length < 50_000 && takesKey(text));
  mkdirSync(join(folder, ".git"), { recursive: true });
  let bytes = 0;
  for (let number = 0; number < PAGES; number++) {
    const path = join(folder, `docs/part-${number % FOLDERS}/${number ? `page-${number}` : "install"}.md`);
    const link = number % LINKING === 1 ? "\n\nSee [how to install it](../part-0/install.md).\n" : "";
    const text = texts[number % texts.length] + link;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    bytes += Buffer.byteLength(text);
  }
  console.log(`  ${texts.length} different pages, and ${(bytes / 1e6).toFixed(1)} MB in all`);
}

export default async function site({ timeInTurns, report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const cwd = join(root, "site");
  const env = { HOME: root, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  function node(words, expected) {
    const options = { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
    const printed = execFileSync("unshare", ["-rn", process.execPath, ...words], options);
    if (!expected.test(printed)) throw new Error(`${words.join(" ")} printed: ${printed.slice(-500)}`);
  }
  const script = (text) => () => node(["--input-type=module", "-e", text], /^[1-9]/);
  const places = ["docs/part-0/install.md", "docs/guide/install.md"];
  const move = (run) =>
    node([CLI, "md", "mv", places[run % 2], places[1 - (run % 2)]], /\+See \[how to install/);
  const setKey = (run) =>
    node([CLI, "md", "set", "docs/**/*.md", "--key", "reviewed", "--value", `round ${run}`], /in 2000 files/);
  try {
    writeSite(cwd);
    const [reading, moving] = await timeInTurns([script(READ_ALL), move], RUNS);
    report("a script that reads them with markdown-it", reading);
    report("md mv of the most-linked page", moving, { against: reading, baseline: "the script", limit: 1 });

    const rewrite = script(REWRITE_ALL);
    const fresh = (run) => {
      env.XDG_STATE_HOME = join(root, `state-${run}`);
      setKey(`${run}, new`);
    };
    const undo = () => node([CLI, "undo"], /Took back: set the key/);
    const [bare, first, again, undoing] = await timeInTurns([rewrite, fresh, setKey, undo], RUNS);
    const beside = { against: bare, baseline: "the rewrite" };
    report("a bare atomic, flushed rewrite of each", bare);
    report("md set --key in all, which starts their journals", first, { ...beside, limit: 3 });
    report("md set --key in all, again", again, { ...beside, limit: 3 });
    report("undo of that", undoing, beside);
  } finally {
    rmSync(root, { recursive: true });
  }
}
