// `mcp --markdown`: the server of md_read and md_edit.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCase, pageCases, toolCallOf } from "../support/command-cases.js";
import { tempFolder } from "../support/folder.js";
import { connect, ERAS } from "./client.js";

const PAGE = "# A\n\nOne.\n\n| N | V |\n|---|---|\n| a | 1 |\n";

async function serve(files = { "a.md": PAGE }, options = {}) {
  const cwd = options.cwd ?? tempFolder(files);
  const read = (name = "a.md") => readFileSync(join(cwd, name), "utf8");
  return { ...(await connect({ args: ["--markdown"], ...options, cwd })), cwd, read };
}

test.each(ERAS)(
  "has the two tools and no others, which the task server lacks, in the %s era",
  async (era) => {
    const { client, cwd } = await serve(undefined, { era });
    const { tools } = await client.listTools();
    expect(tools.map(({ name, annotations }) => [name, annotations])).toEqual([
      ["md_read", { readOnlyHint: true, openWorldHint: false }],
      ["md_edit", { readOnlyHint: false, openWorldHint: false }],
    ]);
    expect(JSON.stringify(tools).length + client.getInstructions().length).toBeLessThan(2400);
    const tasks = await connect({ cwd, era });
    await expect(tasks.call("md_edit", { action: "rm", file: "a.md", section: "A" })).rejects.toThrow(
      "no tool md_edit",
    );
  },
);

test("the table of cases", async () => {
  const cases = pageCases();
  // Each is a project of its own, so that no link is looked for in another.
  const files = cases.flatMap((each, at) =>
    Object.entries({ ...each.files, ".git/HEAD": "" }).map(([name, text]) => [`${at}/${name}`, text]),
  );
  const { call, cwd } = await serve(Object.fromEntries(files));
  for (const [at, example] of cases.entries()) {
    await checkCase(example, join(cwd, String(at)), async (step) => {
      const [name, args] = step.command === "undo" ? ["md_edit", { action: "undo" }] : toolCallOf(step);
      const { text, isError } = await call(name, {
        ...args,
        file: `${at}/${args.file ?? "a.md"}`,
        ...(args.to && { to: `${at}/${args.to}` }),
      });
      return { failed: isError, text };
    });
  }
});

test("reaches only markdown files in its project", async () => {
  const files = ["secret.md", "in/.git/a.md", "in/.env", "in/a.md"];
  const root = tempFolder(Object.fromEntries(files.map((name) => [name, PAGE])));
  symlinkSync("../secret.md", join(root, "in/out.md"));
  symlinkSync(".env", join(root, "in/env.md"));
  const { fails } = await serve(undefined, { cwd: join(root, "in") });
  for (const file of [
    "../secret.md",
    "../missing.md",
    join(root, "secret.md"),
    "out.md",
    "env.md",
    ".env",
    ".git/a.md",
  ]) {
    expect(await fails("md_read", { file })).toContain("Only .md files in");
    for (const args of [{ action: "rm", section: "A" }, { action: "undo" }])
      expect(await fails("md_edit", { ...args, file })).toContain("Only .md files in");
  }
  expect(files.map((name) => readFileSync(join(root, name), "utf8"))).toEqual(files.map(() => PAGE));
});

test("padding changes nothing, and a slip is refused", async () => {
  const { ok, fails, read } = await serve();
  const padding = {
    own: false,
    table: 0,
    row: "",
    key: null,
    value: "null",
    title: "",
    cells: [],
    data: "",
    before: "",
  };
  const place = { file: "@a.md", section: "A" };
  expect(await fails("md_edit", { ...padding, ...place, action: "set" })).toContain("value");
  expect(await fails("md_edit", { ...place, action: "rm", table: 0 })).toContain("from 1");
  for (const row of ["null", ""])
    expect(await fails("md_edit", { ...place, action: "rm", table: 1, row })).toContain("No row");
  expect(await fails("md_edit", { ...place, action: "rm", table: 0, value: "" })).toContain("from 1");
  expect(await fails("md_edit", { ...place, action: "rm", after: "A" })).toContain("does not apply to rm");
  expect(await fails("md_edit", { ...place, action: "undo" })).toContain("does not apply to undo");
  expect(await fails("md_edit", { ...place, action: "set", value: "x", force: true })).toContain(
    "Unknown parameter",
  );
  expect(read()).toBe(PAGE);
  expect(await ok("md_edit", { ...padding, ...place, action: "set", row: "a", cells: ["V=2"] })).toBe(
    'Set the row "a" of the section "A" (a.md:7).\nTaken out:\n> | a | 1 |',
  );
});

test("a long outline comes in pages, and a long section is never given in part", async () => {
  const text = `# All\n\n${Array.from({ length: 1000 }, (_, at) => `## Part ${at}\n\nSome words of text.\n\n`).join("")}`;
  const { ok, fails } = await serve({ "a.md": text });
  const [, offset] = /continue with offset (\d+)\.$/.exec(await ok("md_read", { file: "a.md" }));
  expect(await ok("md_read", { file: "a.md", offset })).toMatch(RegExp(`^## Part ${offset - 1} `));
  expect(await fails("md_read", { file: "a.md", section: "All" })).toContain("the limit is 25000");
});
