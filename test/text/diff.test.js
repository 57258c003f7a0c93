import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "../../src/text/diff.ts";
import { applySplices } from "../../src/text/splice.ts";
import { tempFolder } from "../support/folder.js";

const numbered = (length) => Array.from({ length }, (_, n) => `line ${n + 1}\n`).join("");
const replacing = (source, old, text) => ({
  start: source.indexOf(old),
  end: source.indexOf(old) + old.length,
  text,
});

test("near changes share a hunk, and far ones do not", () => {
  const source = numbered(30);
  const splices = [
    replacing(source, "2", "two"),
    replacing(source, "line 4\n", ""),
    replacing(source, "30\n", "30\nend"),
  ];
  expect(unifiedDiff(source, splices, "a.md")).toBe(
    "--- a/a.md\n+++ b/a.md\n@@ -1,7 +1,6 @@\n line 1\n-line 2\n+line two\n line 3\n-line 4\n line 5\n line 6\n line 7\n" +
      "@@ -28,3 +27,4 @@\n line 28\n line 29\n line 30\n+end\n\\ No newline at end of file\n",
  );
});

test("no change is no diff, and a new file starts at line 0", () => {
  expect(unifiedDiff("a\n", [{ start: 0, end: 1, text: "a" }], "a.md")).toBe("");
  expect(unifiedDiff("", [{ start: 0, end: 0, text: "a\n" }])).toBe("@@ -0,0 +1,1 @@\n+a\n");
});

test("git applies it, with repeated lines, CRLF and a change too large to compare", () => {
  const source = `${"same\r\n".repeat(20)}${numbered(900)}last`;
  const block = source.slice(source.indexOf("line 100"), source.indexOf("line 800"));
  const splices = [{ start: 30, end: 36, text: "" }, replacing(source, block, block.toUpperCase())];
  const cwd = tempFolder({ "a.md": source });
  const input = unifiedDiff(source, splices, "a.md");
  expect(input).toContain("\n line 800\n");
  execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], { cwd, input });
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(applySplices(source, splices));
});

test("any diff turns the source into the result", () => {
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "b", "\n", "\n"), maxLength, size: "max" });
  const cuts = fc.array(fc.tuple(fc.nat(25), fc.nat(4), text(5)), { maxLength: 5 });
  fc.assert(
    fc.property(text(80), cuts, (source, steps) => {
      let end = 0;
      const splices = steps.map(([gap, length, inserted]) => {
        const start = Math.min(source.length, end + gap);
        end = Math.min(source.length, start + length);
        return { start, end, text: inserted };
      });
      expect(applyPatch(source, unifiedDiff(source, splices))).toBe(applySplices(source, splices));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
