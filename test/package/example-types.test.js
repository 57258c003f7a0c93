// The manual's programs for remark pass strict tsc against the published types.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtPackage } from "../support/built.js";
import { CHECKOUT } from "../support/pi-host.js";

const built = builtPackage();

/** What docs/compiler.md says in a sentence. */
const ITEMS = `import type { List, Paragraph, PhrasingContent } from "mdast";
import { verbatim } from "remark-tasks/preserve";
export const addTo = (list: List) => list.children.push(...verbatim<List>("- [[Page]]")[0].children);
export const extend = (text: Paragraph) => text.children.push(...verbatim<PhrasingContent>(" [[Page]]"));
`;

test("the examples of the compiler and the plugin are type-checked", () => {
  const cwd = mkdtempSync(join(built, "example-"));
  writeFileSync(join(cwd, "items.ts"), ITEMS);
  for (const page of ["compiler", "remark"]) {
    const blocks = [
      ...readFileSync(join(CHECKOUT, `docs/${page}.md`), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ];
    expect(blocks.length).toBeGreaterThan(0);
    for (const [index, [, code]] of blocks.entries())
      writeFileSync(join(cwd, `${page}-${index + 1}.js`), code);
  }
  const checks = { strict: true, checkJs: true, noEmit: true, skipLibCheck: true };
  const compilerOptions = { ...checks, module: "nodenext", target: "es2023", types: ["node"] };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = join(CHECKOUT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8" });
  expect([status, stdout]).toEqual([0, ""]);
});
