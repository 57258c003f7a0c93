// Pi's loader takes about a millisecond for each module, and the package may add 30 ms to Pi's start.
import { build } from "esbuild";
import { expect, test } from "vitest";
import { CHECKOUT } from "../support/pi-host.js";

test("Pi's start loads at most 13 modules, and leaves the rest to import()", async () => {
  const { metafile } = await build({
    absWorkingDir: CHECKOUT,
    entryPoints: ["index.ts"],
    bundle: true,
    format: "esm",
    packages: "external",
    platform: "node",
    metafile: true,
    write: false,
  });
  const loaded = new Set(["index.ts"]);
  for (const name of loaded) {
    for (const { path, kind } of metafile.inputs[name]?.imports ?? []) {
      if (kind === "import-statement" && !path.startsWith("node:")) loaded.add(path);
    }
  }
  expect(loaded).toContain("src/commands/catalog.ts");
  expect([...loaded].filter((name) => /src\/edit\/|commands\/md\/|yaml|toml/.test(name))).toEqual([]);
  expect(loaded.size, [...loaded].join("\n")).toBeLessThanOrEqual(13);
});
