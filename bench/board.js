// Listing a board of 1,000 todos, against reading its files and doing nothing with them.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createJiti } from "jiti";
import { openBoard } from "../dist/workspace/index.js";

const { boardCounts, boardPage } = await createJiti(import.meta.url).import("../src/commands/board/lines.ts");

const TODOS = 1000;
const RUNS = 41;
const PROSE = "The parser drops a `config.json` key → see **the guide**, and [the notes](docs/notes.md).\n\n";

/** Like those on real boards: a body of 0 to 3 KB, and a checklist in one of four. */
function todoText(id, index) {
  const status = ["open", "closed", "open", "in-progress", "done"][index % 5];
  const created_at = new Date(Date.UTC(2026, 0, 1, (index * 389) % TODOS)).toISOString();
  const fields = {
    id,
    title: `Fix the login flow after timeout ${index}`,
    tags: ["bug", "auth"],
    status,
    created_at,
  };
  const checklist = index % 4 === 0 ? "- [x] Write the test\n- [ ] Make it pass\n".repeat(3) : "";
  return `${JSON.stringify(fields, null, 2)}\n\n${PROSE.repeat(index % 33)}${checklist}`;
}

export default async ({ time, report }) => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const readBlocking = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const readAwaiting = async () =>
    Promise.all((await readdir(folder)).map((name) => readFile(join(folder, name), "utf8")));
  const page = async (board) => {
    const todos = await board.list();
    return boardPage(todos, boardCounts(todos));
  };
  try {
    for (let index = 0; index < TODOS; index++) {
      const id = ((index * 2654435761) >>> 0).toString(16).padStart(8, "0");
      writeFileSync(join(folder, `${id}.md`), todoText(id, index));
    }
    const median = (work) => time(work, { runs: RUNS });
    const against = await median(readBlocking);
    const ratio = { against, baseline: "readFileSync of each", limit: 2 };
    const kept = openBoard(folder);
    report("1,000 todos: readFileSync of each", against);
    report("1,000 todos: readFile of all at once", await median(readAwaiting));
    report("list(), newly opened", await median(() => openBoard(folder).list()), ratio);
    report(
      "the tool's list with checklists, newly opened",
      await median(() => page(openBoard(folder))),
      ratio,
    );
    report("the tool's list with checklists, repeated", await median(() => page(kept)), ratio);
  } finally {
    rmSync(folder, { recursive: true });
  }
};
