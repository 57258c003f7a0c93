// md_read and md_edit in a real Pi.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCase, pageCases, toolCallOf } from "../support/command-cases.js";
import { startPi } from "../support/pi-session.js";

const mdTools = async (pi) =>
  (await pi.request()).tools.map(({ name }) => name).filter((name) => name.startsWith("md_"));

test("they are off unless they are chosen", async () => {
  expect(await mdTools(await startPi({ files: { "a.md": "# A\n" }, preloaded: true }))).toEqual([]);
  expect(await mdTools(await startPi({ env: { PI_TASKS: "md" }, preloaded: true }))).toEqual([
    "md_read",
    "md_edit",
  ]);
});

test("they outlast a reload, and are the same holder as the task tools, with one history", async () => {
  const files = { "TODO.md": "## Now\n\n- [ ] One\n", "a.md": "---\na: 1\n---\n" };
  const pi = await startPi({ files, flags: { tasks: "tree,md" } });
  await pi.reload();
  const results = await pi.callAll([
    ["task_next", {}],
    ["md_edit", { action: "set", file: "TODO.md", section: "Now", value: "- [x] One" }],
    ["md_edit", { action: "set", file: "@a.md", key: "a", value: "2" }],
    ["md_read", { file: "a.md", key: "a" }],
    ["task_undo", {}],
  ]);
  expect(results.filter(({ isError, text }) => isError || text.includes("Warning"))).toEqual([]);
  expect(results[3].text).toBe("2");
  expect(Object.keys(files).map((name) => readFileSync(join(pi.cwd, name), "utf8"))).toEqual([
    "## Now\n\n- [x] One\n",
    files["a.md"],
  ]);
});

test.each(pageCases())("$name", async (example) => {
  const pi = await startPi({ files: example.files, flags: { tasks: "tree,md" }, preloaded: true });
  await checkCase(example, pi.cwd, async (step) => {
    const { isError, text } = await pi.call(...toolCallOf(step));
    return { failed: isError, text };
  });
});
