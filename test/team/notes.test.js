// A note of several lines.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../src/index.ts";
import { viewOf } from "../../src/tasks/view/of-document.ts";
import { wholeNotesOf } from "../../src/tasks/view/whole-notes.ts";

function noted(source, note) {
  const { document } = parse(source).edit("a", { note });
  const view = viewOf(document);
  return { document, notes: wholeNotesOf(view, view.entries.byId.get("a")) };
}

test("keeps its lists and its code, and reads back as it was given", () => {
  const note = "Tried:\n- [ ] the old key\n  1. twice\n\n# No title\n```sh\n- [ ] make\n\n  all\n```";
  const { document, notes } = noted("- [ ] A 🆔 a\n", note);
  expect(document.source).toBe(
    "- [ ] A 🆔 a\n  - Tried:\n    - \\[ ] the old key\n      1. twice\n\n    \\# No title\n    ```sh\n    - [ ] make\n\n      all\n    ```\n",
  );
  expect(notes).toEqual([note]);
});

test("closes a fence that it leaves open, and has the file's line endings", () => {
  expect(noted("- [ ] A 🆔 a\r\n", "Log:\n~~~~\nfailed").document.source).toBe(
    "- [ ] A 🆔 a\r\n  - Log:\r\n    ~~~~\r\n    failed\r\n    ~~~~\r\n",
  );
});

const LINES = [
  ...[
    "Text",
    "",
    "- [ ] box",
    "* [x] box",
    "1. [ ] box",
    "[ ] box",
    "  - [ ] deep",
    "      - [ ] code",
    "- a",
    "-",
  ],
  ...[
    "> - [ ] quoted",
    "> q",
    "```",
    "~~~",
    "  ```",
    "# Title",
    "===",
    "---",
    "<!--",
    "<div>",
    "[a]: b",
    "[^1]: c",
  ],
  ...[
    "| a | b |",
    "|---|---|",
    "Answer: no",
    "- Question: why",
    "::: tip",
    ":::",
    "\ttab",
    "<<<<<<< a",
    "=======",
  ],
];
const FILES = [
  "- [ ] A 🆔 a\n- [ ] B\n",
  "1. [ ] A 🆔 a\r\n\t- [ ] Sub\r\n\r\n## Next\r\n\r\n- [ ] B",
  "> - [ ] A 🆔 a\n>   - Old\n> - [ ] B\n",
];

test("adds no task, section or message, whatever it holds", () => {
  const note = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 7 });
  const outline = ({ tasks, sections, messages }) => [
    tasks.map(({ description, depth }) => [description, depth]),
    sections.map(({ title }) => title),
    messages.map(({ reason }) => reason),
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...FILES),
      fc.constantFrom("See:", "```", "- a"),
      note,
      (source, first, lines) => {
        const { document, notes } = noted(source, [first, ...lines, "End"].join("\n"));
        expect(outline(document)).toEqual(outline(parse(source)));
        expect(notes.filter((text) => text !== "Old")).toHaveLength(1);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
