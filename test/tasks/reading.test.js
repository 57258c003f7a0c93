// What is read from a text.
import { VFile } from "vfile";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";

const only = (line, options) => parse(`- ${line}\n`, options).tasks[0];
const outline = (text) => parse(text).tasks.map(({ depth, description }) => "  ".repeat(depth) + description);

describe("boxes", () => {
  test.each([
    ["open", ["[ ]", "[]", "[\u00A0]", "[?]", "[🔥]", "[👩‍💻]", "[⚠️]", "[1️⃣]", "[🇩🇪]"]],
    ["done", ["[x]", "[X]", "[✓]", "[✔]", "[✔️]", "[✅]"]],
    ["in-progress", ["[>]", "[/]", "[~]"]],
    ["failed", ["[!]"]],
    ["cancelled", ["[-]"]],
  ])("%s", (status, boxes) => {
    for (const box of boxes)
      expect(only(`${box} One`)).toMatchObject({ status, symbol: box.slice(1, -1), description: "One" });
  });

  test.each(["[P] One", "[1] One", "[x](url)", "[x][ref]", "[x]: url", "[ok] One", "\\[ ] One", "[[ ]] One"])(
    "%s is none",
    (line) => {
      expect(only(line)).toBeUndefined();
    },
  );

  test("a letter is a box on a line with an annotation", () => {
    expect(only("[D] One ⏫")).toMatchObject({ status: "open", symbol: "D" });
  });

  test("in Kiro's dialect a dash is in progress, unless it is stamped", () => {
    const statusOf = (line) => only(line, { dialect: "kiro" }).status;
    expect([statusOf("[-] One"), statusOf("[-] One ❌ 2027-03-05")]).toEqual(["in-progress", "cancelled"]);
  });
});

describe("annotations", () => {
  test.each([
    ["One ⌛\u00A02027.03.05 📆2027/3/6", { description: "One", scheduled: "2027-03-05", due: "2027-03-06" }],
    ["One ⛔ a 📅\u202F2027-03-05 ⛔ b", { due: "2027-03-05", dependsOn: ["a", "b"] }],
    ["One📅 2027-03-05⏫", { description: "One", due: "2027-03-05", priority: "high" }],
    ["✅ tests pass ⏫ today", { description: "✅ tests pass ⏫ today", priority: undefined }],
    ["🔁 Retry the upload", { description: "🔁 Retry the upload", recurrence: undefined }],
    ["One 🗑️", { description: "One 🗑️", onCompletion: undefined }],
    ["One ⏫ 🏁 📅 2027-03-05", { description: "One ⏫ 🏁", onCompletion: undefined, due: "2027-03-05" }],
    ["One 🗑 (ID: `a`)", { description: "One", onCompletion: "delete", id: "a" }],
    ["One 🏁 (ID: `a`)", { onCompletion: "keep" }],
    ["One 🏁 DELETE (ID: `a`)", { onCompletion: "delete" }],
    ["One ⏫ 📅 2027-02-30", { description: "One", priority: "high", due: undefined }],
    ["One ⏫ 🔁 now and then", { priority: "high", recurrence: "now and then" }],
    ["One 📎 [spec](task-a.md)", { spec: "task-a.md" }],
    ["One 📎 [spec](task-../a.md)", { spec: undefined }],
    [
      "#a Fix #12 in `x #b` 📅 2027-03-05 #c ^id",
      { description: "#a Fix #12 in `x #b` #c", tags: ["#a", "#c"] },
    ],
  ])("%s", (text, expected) => expect(only(`[ ] ${text}`)).toMatchObject(expected));

  test("positions and spans count a byte order mark", () => {
    const source = "\uFEFF> - [x] One 📅 2027-03-05\r\n>   note\r\n";
    const [{ position, spans }] = parse(new VFile(new TextEncoder().encode(source))).tasks;
    expect(position).toEqual({
      start: { line: 1, column: 3, offset: 3 },
      end: { line: 2, column: 9, offset: 36 },
    });
    expect(Object.values(spans).map(({ start, end }) => source.slice(start, end))).toEqual([
      "x",
      "One",
      "📅 2027-03-05",
    ]);
  });
});

describe("structure", () => {
  test("the parent is the nearest task, through plain bullets and quotes", () => {
    expect(outline("- [ ] A\n  - plain\n    > 1) [ ] B\n- plain\n  - [ ] C\n")).toEqual(["A", "  B", "C"]);
  });

  test("a rule at the top that nothing closes is not front matter", () => {
    expect(outline("---\n- [ ] A\n")).toEqual(["A"]);
    expect(parse("---\n- [ ] A\n").tree.children.map(({ type }) => type)).toEqual(["thematicBreak", "list"]);
    expect(outline("+++\n- [ ] A\n+++\n- [ ] B\n")).toEqual(["B"]);
  });

  test("a lone carriage return ends a line", () =>
    expect(outline("- [ ] A\r  - [ ] B\r")).toEqual(["A", "  B"]));

  test("the section is the nearest heading outside any list", () => {
    const doc = parse("- [ ] A\n\nBig *plan*\n===\n- [ ] B\n  # Inner\n- [ ] C\n> ## Quoted ##\n- [ ] D\n");
    expect(doc.tasks.map(({ section }) => section)).toEqual([
      undefined,
      "Big *plan*",
      "Big *plan*",
      "Quoted",
    ]);
  });

  test("notes are the rest of the item, a block each", () => {
    const [task] = parse(
      "- [ ] A\n  wrapped\n  - \\[ ] bullet\n    more\n  - [ ] B\n    not A's\n\n  ```\n   code\n  ```\n",
    ).tasks;
    expect(task.notes).toEqual(["wrapped", "[ ] bullet\nmore", "```\n code\n```"]);
  });

  test.each([
    ["- [ ] A\n", {}, "pi"],
    ["- [ ] A 🆔 a\n", {}, "obsidian"],
    ["- [ ] A\n", { inVault: true }, "obsidian"],
    ["- [ ] A 🆔 a\n- [ ] B (ID: `b`)\n", { inVault: true }, "obsidian"],
    ["- [ ] A 🆔 a\n- [ ] B (ID: `b`)\n", {}, "pi"],
    ["- [ ] A  [due:: 2027-03-05]\n", {}, "obsidian"],
    ["---\n\nkanban-plugin: board\n\n---\n", { inVault: true }, "kanban"],
    ["- [ ] B (ID: `b`)\n", { dialect: "obsidian" }, "obsidian"],
  ])("the dialect of %j with %j is %s", (text, options, dialect) =>
    expect(parse(text, options).dialect).toBe(dialect),
  );
});

describe("limits", () => {
  const refusal = (text) => {
    try {
      return parse(text).tasks.length;
    } catch ({ code, message }) {
      return `${code}: ${message}`;
    }
  };
  const stairs = (levels) =>
    Array.from({ length: levels }, (_, level) => `${"  ".repeat(level)}- [ ] A\n`).join("");

  test("20 MB counts bytes", () => expect(refusal("界".repeat(7_000_000))).toMatch(/^too-large: .*20 MB/));

  test.each([
    ["quotes", `${">".repeat(20_000)} a`, 1],
    ["bullets", `text\n\n${"- ".repeat(10_000)}a`, 3],
    ["indent", stairs(300), 101],
    ["bullets after HTML", `<br>\n\n${"1. ".repeat(10_000)}a`, 3],
  ])("nesting by %s", (_, text, line) =>
    expect(refusal(text)).toMatch(new RegExp(`^too-deep: Line ${line} .*100`)),
  );

  test("what is within the limit, or only looks deep, is read", () => {
    expect(refusal(stairs(100))).toBe(100);
    expect(refusal(`\`\`\`\n${">".repeat(500)}\n\`\`\`\n${"- ".repeat(500)}\n- [ ] A\n`)).toBe(1);
  });

  test("an edit cannot pass them either", () => {
    const doc = parse(stairs(100));
    expect(() => doc.add({ description: "B" }, { parent: doc.tasks[99].id })).toThrow(/limit of 100/);
    expect(() => doc.add({ description: "B".repeat(10_001) })).toThrow(/10,000 characters/);
  });

  test("bytes must be UTF-8", () => expect(refusal(new VFile(Uint8Array.of(0xe9)))).toMatch(/^not-utf8/));
});
