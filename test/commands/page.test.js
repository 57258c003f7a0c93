import fc from "fast-check";
import { expect, test } from "vitest";
import { finderOf } from "../../src/claims/lookup.ts";
import { listingOf } from "../../src/commands/tasks/listing.ts";
import { listPage } from "../../src/commands/tasks/page.ts";
import { rowText } from "../../src/commands/tasks/rows.ts";
import { parse } from "../../src/tasks/document.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";

const page = (text, filter = {}, offset = 0) => pageOf(parse(text, { today: "2027-03-10" }), filter, offset);

function pageOf(doc, filter, offset) {
  const files = [{ path: "/TODO.md", name: "TODO.md", document: doc, prefix: () => "" }];
  const found = listPage(
    listingOf({ title: "TODO.md", files, unreadable: [], claimOf: finderOf(() => new Map()) }, filter),
    offset,
  );
  return {
    ...found,
    tasks: found.found,
    text: [found.head, ...found.rows.map(rowText), ...found.foot].join("\n"),
  };
}
const many = (length, line) =>
  Array.from({ length }, (_, n) => line(`Task ${n} `.padEnd(40, "x"), n)).join("\n");

const PLAN = `# Now
- [x] Schema ⏫ 📅 2027-01-01 🆔 a
- [>] Form ⏫ 📅 2027-03-09 🆔 b
# Later
- [ ] Ship 🛫 2027-04-01 ⛔ a,b 🆔 c
  - why
  - [ ] Tag 🔁 weekly 🆔 d
  - [-] Blog 🆔 e
`;

test("a tree under its headings, with marks", () => {
  expect(page(PLAN).text).toBe(`TODO.md: 5 tasks: 2 open, 1 in progress, 1 done, 1 cancelled.
# Now
[x] a Schema
[>] b Form (high, overdue 2027-03-09)
# Later
[ ] c Ship (1/2, starts 2027-04-01, blocked by b, 1 note)
  [ ] d Tag (blocked, repeats)
  [-] e Blog`);
});

test("filtered rows, and the first of a later page, say where they belong", () => {
  expect(page(PLAN, { status: "open" }).text).toMatch(
    /2 matching\.\n\[ \] c Ship \(.*, in "Later"\)\n\[ \] d Tag \(blocked by b, repeats, under c "Ship"\)$/,
  );
  expect(page(PLAN, { parent: "c" }).text).toMatch(/2 matching under c "Ship"\.\n\[ \] d Tag/);
  expect(page(PLAN, {}, 4).text).toMatch(/\n# Later\n {2}\[-\] e Blog \(under c "Ship"\)$/);
  expect(page(PLAN, { ready: true }).text).toMatch(/None ready\.$/);
  expect(() => page(PLAN, {}, 5)).toThrow("offset 5 is outside this list of 5 tasks");
});

test("25 tasks of 40 characters take at most 1,800", () => {
  const { text, tasks } = page(`# TODO\n${many(25, (words, n) => `${n % 5 ? "  " : ""}- [ ] ${words} ⏫`)}`);
  expect(tasks).toHaveLength(25);
  expect(text.length).toBeLessThanOrEqual(1800);
});

test("finished runs fold before anything is left out", () => {
  const old = many(300, (words, n) => `${n % 100 ? "" : `# Week ${n}\n`}- [x] ${words}`);
  const text = `${old}\n# Now\n- [x] A\n- [-] B\n- [x] Parent 🆔 p\n  - [x] C\n  - [ ] Open 🆔 o\n`;
  expect(page(text).text.split("\n").slice(1)).toEqual([
    "… 300 finished in 3 sections",
    "# Now",
    "… 2 finished",
    "[x] p Parent (1/2)",
    "  … 1 finished",
    "  [ ] o Open",
    '303 finished tasks folded: list them with status "x" or "-".',
    "1 problem in the file:",
    expect.stringMatching(/its parent on line \d+ is finished or/),
  ]);
  expect(page(text, { status: "done" }).tasks.length).toBeGreaterThan(100);
});

test("the file's problems come last, counted", () => {
  expect(page(`- [ ] One\n\n${"-[ ] Near\n\n".repeat(5)}`).text).toMatch(
    /\n5 problems in the file; the first 3:\n {2}line 3: .*\n {2}line 5: .*\n {2}line 7: .*$/,
  );
});

/** Follows the offsets that the pages name. */
function expectEveryTaskOnce(doc) {
  const seen = [];
  for (let offset = 0; offset >= 0; ) {
    const { text, rows } = pageOf(doc, {}, offset);
    expect(text.length).toBeLessThanOrEqual(8000);
    seen.push(...rows.flatMap((row) => row.task ?? row.tasks ?? []).map(({ id }) => id));
    offset = Number(/^\d+ more not shown: continue with offset (\d+)\.$/m.exec(text)?.[1] ?? -1);
  }
  expect(seen).toEqual(doc.tasks.map(({ id }) => id));
}

test("pages stay within the limit, and together cover every task once", () => {
  const line = fc.tuple(fc.nat(2), fc.constantFrom(..." xx->"), fc.nat(400), fc.nat(12));
  fc.assert(
    fc.property(fc.array(line, { minLength: 80, maxLength: 300 }), (lines) => {
      const text = lines.map(([depth, box, length, heading], n) =>
        heading ? `${"  ".repeat(depth)}- [${box}] ${n} ${"w".repeat(length)}` : `# ${"h".repeat(length)}`,
      );
      expectEveryTaskOnce(parse(text.join("\n")));
    }),
    { seed: 1, numRuns: 25 },
  );
});

describeCorpus("real files", () => {
  test("are covered by their pages", () => {
    for (const { text } of corpusFiles("markdown")) expectEveryTaskOnce(parse(text));
  });
});
