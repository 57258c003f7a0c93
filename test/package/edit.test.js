// `remark-tasks/edit` as it is published.
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { builtPackage } from "../support/built.js";

const bundled = (contents, options) =>
  build({
    stdin: { contents, resolveDir: builtPackage() },
    bundle: true,
    write: false,
    metafile: true,
    ...options,
  });

test("exports what the manual says, and no more", async () => {
  const names = Object.keys(await import(join(builtPackage(), "dist/edit/index.js")));
  expect(names.sort()).toEqual(["add", "get", "move", "outline", "remove", "set"]);
});

test.each([
  ["---\na: 1\n---\n\n# A\n", "---\na: 2\n---\n\n# A\n\nText\n"],
  ["+++\na = 1\n+++\n\n# A\n", "+++\na = 2\n+++\n\n# A\n\nText\n"],
])("bundles for a browser, and edits %j with nothing of Node", async (source, expected) => {
  const program = `
    import { chain, parse } from "remark-tasks";
    import { add, set } from "remark-tasks/edit";
    const edits = [(page) => set(page, { key: "a" }, "2"), (page) => add(page, { section: "A" }, "Text")];
    globalThis.result = chain(parse(source), ...edits).document.source;`;
  const { outputFiles } = await bundled(program, { platform: "browser", conditions: ["worker"] });
  const globals = { source, crypto, structuredClone, TextDecoder, TextEncoder };
  runInNewContext(outputFiles[0].text, globals);
  expect(globals.result).toBe(expected);
});

test("is the only export that loads src/edit or a parser of front matter", async () => {
  const loads = async (name) => {
    const { metafile } = await bundled(`export * from "remark-tasks${name}";`, {
      platform: "node",
      format: "esm",
    });
    return Object.keys(metafile.inputs).some((path) =>
      /dist\/edit\/|node_modules\/(?:yaml|[\w-]*toml[\w-]*)\//.test(path),
    );
  };
  const names = ["/edit", "", "/preserve", "/node", "/todotxt"];
  expect(await Promise.all(names.map(loads))).toEqual([true, false, false, false, false]);
});
