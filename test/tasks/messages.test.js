// Messages about what looks like a task or a field, and their repairs.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { applySplices } from "../../src/text/splice.ts";
import { runs, wildText } from "../support/documents.js";

const found = (text) => parse(text).messages.map(({ line, column, ruleId }) => `${line}:${column} ${ruleId}`);

test.each([
  ["- [ ] A\n        - [ ] B\n", "2:9 indented-too-far"],
  ["# H\n    - [ ] B\n", "2:5 indented-too-far"],
  ["- [ ] A\n-      [ ] B\n", "2:8 indented-too-far"],
  ["- [ ] A\n - [ ] B\n", "2:2 uneven-indent"],
  ["1. [ ] A\n  - [ ] B\n", "2:3 uneven-indent"],
  ["-[ ] A\n", "1:1 missing-space"],
  ["> 1.[x] A\n", "1:3 missing-space"],
  ["-\u00A0[ ] A\n", "1:1 missing-space"],
  ["- [ ] A\n\u00A0\u00A0- [ ] B\n", "2:1 missing-space"],
  ["- [ ] A\n- [ ](optional) B\n", "2:3 missing-space"],
  ["[ ] A\n", "1:1 missing-marker"],
  ["• [x] A\n", "1:1 missing-marker"],
  ["Steps:\n2. [ ] A\n", "2:1 missing-blank-line"],
  ["- [ ] A\n- [ok] B\n", "2:3 unknown-box"],
  ["- [ ] A\n- [ x] B\n", "2:3 unknown-box"],
  ["- [ ] A\n- [D] B\n", "2:3 unknown-box"],
  ["- [ ] A\n- ☐ B\n", "2:3 unknown-box"],
  ["<details>\n- [ ] A\n</details>\n", "2:1 in-html"],
  ["---\n\n# Plan\n\n- [ ] A\n\n---\n", "5:1 in-front-matter"],
  ["- [ ] A\n- ~~[x] B~~\n", "2:3 unknown-box"],
  ["Notes\n\n- milk\n- eggs\n", "3:1 no-boxes"],
  ["- [ ] A 📅 2027-02-30\n", "1:9 invalid-date"],
  ["- [ ] A 📅 tomorrow\n", "1:9 invalid-date"],
  ["- [ ] A 📅 03/04/2027\n", "1:9 ambiguous-date"],
  ["- [ ] A 📅 2027-03-05 or so\n", "1:9 misplaced-field"],
  ["- [ ] A (ID: `a`) or so\n", "1:9 misplaced-field"],
  ["- [ ] A\n  wrapped 📅 2027-03-05\n", "2:11 misplaced-field"],
  ["- [ ] A ⏫ 🔽\n", "1:11 repeated-field"],
  ["- [ ] A [priority:: 1]\n", "1:9 unknown-field"],
  ["- [ ] A 🔁 fortnightly\n", "1:9 unknown-rule"],
  ["- [ ] A 🆔 a\n- [ ] B 🆔 a\n", "2:9 duplicate-id"],
  ["- [ ] A ⛔ b\n", "1:9 unknown-dependency"],
  ["- [ ] A 🆔 a ⛔ b\n- [ ] B 🆔 b ⛔ a\n", "1:14 circular-dependency"],
  ["<<<<<<< HEAD\n", "1:1 conflict-marker"],
  [`${"<".repeat(32)} HEAD\n`, "1:1 conflict-marker"],
  ["- [ ] A 🆔 a\n  - [ ] B ⛔ a\n", "2:11 circular-dependency"],
  ["- [ ] A ⛔ c\n  - [ ] B 🆔 b\n- [ ] C 🆔 c ⛔ b\n", "3:14 circular-dependency"],
  ["- [x] A\n  - [ ] B\n    - [ ] C\n", "2:5 finished-parent"],
  ["- [ ] ~~A~~\n  - [ ] B\n", "2:5 finished-parent"],
  ["- [-] A\n  - [>] B\n", "2:5 finished-parent"],
  ["- [ ] A\n\n```sh\nmake\n\n- [ ] B\n", "3:1 unclosed-fence"],
  ["- [ ] A\n  ~~~\n  - [ ] B\n- [ ] C\n", "2:3 unclosed-fence"],
  ["```sh\nmake\n\n- [ ] B\n\n```js\nrun()\n```\n\n- [ ] C\n", "1:1 unclosed-fence"],
  ["```sh\nmake\n\n- [ ] B\n\n```\nrun()\n```\n", "1:1 unclosed-fence"],
  ["- \\[ \\] A\n- [ ] B\n", "1:3 escaped-box"],
  ["* Group\n  * \\[x] A\n* [ ] B\n", "2:5 escaped-box"],
  ["| Task | Done |\n|---|---|\n| A | [x] |\n| B | [ ] |\n", "3:7 in-table"],
])("%j gives %s", (text, message) => expect(found(text)).toEqual([message]));

test.each([
  "```\n-[ ] A\n```\n",
  "<!--\n- [ ] A\n-->\n",
  "<div>\n<!--\n- [ ] A\n-->\n</div>\n",
  "---\nsteps:\n- [ ] A\n---\n",
  "> [!NOTE]\n> [x](url) and [x]: too\n",
  "- [ ] A `📅 2027-03-05` ✅ passes\n  - \\[ ] note\n- [1] Smith\n",
  "- [ ] A ⛔ b\n  - [ ] B 🆔 b\n  - [ ] C\n",
  "- [x] A\n  - [ ] ~~B~~\n  - [ ] \n",
  "```md\n- [ ] A\n```\n\n```\n- [ ] B\n```\n",
  "````md\n- [ ] A\n```js\n```\n````\n",
  "- [ ] A\n\n```sh\nmake\n",
  "| a[x] | [x](url) |\n|---|---|\n",
  "<<< back\n\n>>> print(1)\n",
  " 9. [ ] A\n10. [ ] B\n",
])("%j gives none", (text) => expect(found(text)).toEqual([]));

describe("fix", () => {
  test.each([
    ["-[ ] A\n- [ x]B\n*\u00A0[ ] C\n", "- [ ] A\n- [x]B\n* [ ] C\n"],
    [
      "- [ ] A\r\n        - [ ] B\r\n                - [ ] C\r\n        - [ ] D\r\n",
      "- [ ] A\r\n  - [ ] B\r\n    - [ ] C\r\n  - [ ] D\r\n",
    ],
    ["# H\n\n\t- [ ] A\n\t\t- [ ] B\n", "# H\n\n- [ ] A\n\t- [ ] B\n"],
    ["   - [ ] A\n\t- [ ] B\n      - [ ] C\n\n-[ ] D\n", "   - [ ] A\n\t- [ ] B\n      - [ ] C\n\n- [ ] D\n"],
    ["- [ok] A\n[ ] B\n- plain\n", "- [ok] A\n[ ] B\n- plain\n"],
  ])("%j gives %j", (before, after) => expect(parse(before).fix().document.source).toBe(after));

  test.each([
    "Example:\n\n    - [ ] sample\n\n- [ ] Real\n",
    "Write it so.\n\n    -[ ] sample\n",
    "- [ ] Document this:\n\n      - [ ] sample\n",
    "- [ ] A\n\n      - [ ] sample\n      echo hi\n",
    "# H\n\n    $ cat TODO.md\n    - [ ] sample\n",
  ])("leaves the code sample in %j", (text) => expect(parse(text).fix().splices).toEqual([]));

  test("gives a bullet the status that its words have", () => {
    const doc = parse("- DONE a\n- CANCELED b\n- DOING c\n- TODO d\n- ✅ e\n- ~~f~~\n- Done deal\n");
    expect(
      doc
        .fix({ bullets: true })
        .document.tasks.map(({ symbol }) => symbol)
        .join(""),
    ).toBe("x-> xx ");
  });

  test("gives a later holder of an id its own", () => {
    const doc = parse("- [ ] A (ID: `twice`)\n- [ ] B (ID: `twice`)\n");
    expect(doc.fix().document.source).toBe(`- [ ] A (ID: \`twice\`)\n- [ ] B (ID: \`${doc.tasks[1].id}\`)\n`);
  });

  test("with bullets, makes tasks of all but notes", () => {
    const { document } = parse("- A\n  1. B\n- [ ] C\n  - note\n-\n").fix({ bullets: true });
    expect(document.source).toBe("- [ ] A\n  1. [ ] B\n- [ ] C\n  - note\n-\n");
  });

  test("changes only spaces and ids, loses no task, and is done after one run", () => {
    const words = (text) => text.replace(/\s|\(ID: `\w+`\)/g, "");
    const property = fc.property(wildText(), (text) => {
      const doc = parse(text);
      const { document, splices } = doc.fix();
      expect(applySplices(text, splices)).toBe(document.source);
      expect(words(document.source)).toBe(words(text));
      expect(document.tasks.length).toBeGreaterThanOrEqual(doc.tasks.length);
      expect(document.fix().splices).toEqual([]);
    });
    fc.assert(property, runs(300));
  });
});
