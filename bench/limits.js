// How long a new process takes to refuse a file that is past a limit, and the memory that it uses.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nestedTasks } from "./tasks.js";

const CLI = join(import.meta.dirname, "../dist/cli/main.js");

const FILES = {
  "21 MB": () => "- [ ] A task\n".repeat(1_700_000),
  "20,000 nested quotes": () => `${">".repeat(20_000)} a`,
  "2,000 levels of indent": () =>
    Array.from({ length: 2000 }, (_, level) => `${"  ".repeat(level)}- a\n`).join(""),
  "10,000 nested bullets below 100,000 tasks": () => `${nestedTasks(100_000)}${"- ".repeat(10_000)}a`,
};

const SCRIPT = `
  import { read } from "${new URL("../dist/workspace/index.js", import.meta.url)}";
  const { code } = await read(process.argv[1]).catch((error) => error);
  console.log(JSON.stringify({ code, ms: performance.now(), megabytes: process.memoryUsage.rss() / 2 ** 20 }));`;

export default function limits({ report }) {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  const path = join(folder, "TODO.md");
  try {
    for (const [name, text] of Object.entries(FILES)) {
      writeFileSync(path, text());
      const { code, ms, megabytes } = JSON.parse(
        execFileSync(process.execPath, ["--input-type=module", "-e", SCRIPT, path]),
      );
      if (!code?.startsWith("too-")) throw new Error(`${name} was not refused`);
      report(`refusing ${name}`, ms, { limit: 1000 });
      report("its memory", megabytes, { unit: "MB", limit: 200 });
    }
    writeFileSync(path, "# TODO\n");
    const start = performance.now();
    const input = "- Step\n  - Check\n".repeat(500_000);
    const { stderr } = spawnSync(process.execPath, [CLI, "add"], { cwd: folder, input });
    if (!stderr.includes("longer than the limit")) throw new Error("The outline was not refused");
    report("refusing an outline of a million items, with the CLI", performance.now() - start, {
      limit: 1000,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
