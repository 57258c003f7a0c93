import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { TaskError } from "../../src/text/error.ts";
import { read, undo, update } from "../../src/workspace/index.ts";
import { readSpec } from "../../src/workspace/specs.ts";
import { createTaskFile } from "../../src/workspace/tasks.ts";
import { refusal, tempFile, text, workspace } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const create = (path) => createTaskFile(workspace, path);
const first = (fields) => (doc) => doc.edit(doc.tasks[0].id, fields);
const byHand = (path, from, to) => fs.writeFileSync(path, text(path).replace(from, to));

describe("read", () => {
  test("gives an empty list for a missing file, and creates nothing", async () => {
    const path = tempFile();
    expect(await read(path)).toMatchObject({ source: "", tasks: [] });
    expect(fs.readdirSync(dirname(path))).toEqual([]);
  });

  test("takes the dialect from the file's place, unless it is told", async () => {
    const list = "- [-] a\n";
    const root = tempFolder({
      ".kiro/specs/tasks.md": list,
      "v/.obsidian/x": "",
      "v/n/TODO.md": list,
      "TODO.md": list,
    });
    const dialect = async (name, options) => (await read(join(root, name), options)).dialect;
    expect(await dialect(".kiro/specs/tasks.md")).toBe("kiro");
    expect(await dialect(".kiro/specs/tasks.md", { dialect: "pi" })).toBe("pi");
    expect(await dialect("v/n/TODO.md")).toBe("obsidian");
    expect(await dialect("TODO.md")).toBe("pi");
  });

  test("reuses the last document, but not for other text or options", async () => {
    const path = tempFile("- [ ] a\n");
    const { document } = await update(path, first({ status: "done" }));
    expect(await read(path)).toBe(document);
    byHand(path, "a", "b");
    expect((await read(path)).tasks[0].description).toBe("b");
    expect((await read(path, { today: "2020-02-02" })).today).toBe("2020-02-02");
  });

  test("names the file when its text is refused", async () => {
    await expect(read(tempFile(">".repeat(500)))).rejects.toMatchObject(refusal("too-deep", /TODO\.md/));
  });
});

describe("update", () => {
  test("starts a missing file, and undo removes it", async () => {
    const path = tempFile();
    await update(path, (doc) => doc.add({ description: "a" }), {
      today: "2027-01-02",
      createId: () => "Aa0001",
    });
    expect(text(path)).toBe("# TODO\n\n- [ ] a ➕ 2027-01-02 (ID: `Aa0001`)\n");
    await undo(path);
    expect(fs.readdirSync(dirname(path))).toEqual([]);
  });

  test.each([
    ["a Change to another text", () => first({ status: "done" })(parse("- [ ] b\n")), "stale-change"],
    ["no Change", () => undefined, "invalid-argument"],
    ["an unknown id", (doc) => doc.remove("Zz9999"), "not-found"],
  ])("refuses %s", async (_, edit, code) => {
    const path = tempFile("- [ ] a\n");
    await expect(update(path, edit)).rejects.toMatchObject(refusal(code));
    expect([text(path), fs.readdirSync(dirname(path))]).toEqual(["- [ ] a\n", ["TODO.md"]]);
  });

  test("create starts a list once, and leaves even an empty file alone", async () => {
    const [path, empty] = [tempFile(), tempFile("")];
    expect((await Promise.all([create(path), create(path)])).sort()).toEqual([false, true]);
    expect([text(path), await create(empty), text(empty)]).toEqual(["# TODO\n\n", false, ""]);
  });
});

describe("a spec file", () => {
  const LIST = "- [ ] One (ID: `Aa0001`)\n";

  test("is made beside the list, never overwritten, and outlives an undo", async () => {
    const path = tempFile(LIST);
    const { task } = await update(path, first({ spec: true }));
    expect(await readSpec(workspace, path, task)).toBe("# One\n");
    fs.writeFileSync(join(dirname(path), "task-Aa0001.md"), "mine");
    await undo(path);
    expect(await readSpec(workspace, path, (await read(path)).tasks[0])).toBeUndefined();
    await update(path, first({ spec: true }));
    expect(await readSpec(workspace, path, task)).toBe("mine");
  });

  test("is not left by a dry run, a failed write or an attempt that was redone", async () => {
    const path = tempFile(LIST);
    await update(path, first({ spec: true }), { dryRun: true });
    fs.chmodSync(path, 0o444);
    await expect(update(path, first({ spec: true }))).rejects.toMatchObject(refusal("unwritable"));
    expect([text(path), fs.readdirSync(dirname(path))]).toEqual([LIST, ["TODO.md"]]);
    fs.chmodSync(path, 0o644);
    await update(path, (doc) => {
      byHand(path, "Aa0001", "Bb0002");
      return first({ spec: true })(doc);
    });
    expect(fs.readdirSync(dirname(path)).sort()).toEqual(["TODO.md", "task-Bb0002.md"]);
  });
});

describe("any sequence of edits, undone", () => {
  const START = [
    "# Plan",
    "",
    "Prose.  ",
    "",
    "- [ ] twin",
    "  - [x] twin",
    "    - a note",
    "- [ ] water 🔁 weekly 📅 2027-01-04",
    "- [ ] twin",
    "",
    "## Later",
    "",
    "1. [>] one (ID: `Aa0001`)",
    "2. [ ] two ⛔ Aa0001",
  ];
  const source = fc
    .tuple(fc.constantFrom("", "\uFEFF"), fc.constantFrom("\n", "\r\n"), fc.boolean())
    .map(([mark, ending, closed]) => mark + START.join(ending) + (closed ? ending : ""));
  const EDITS = [
    (doc, id) => doc.add({ description: "twin" }, { parent: id }),
    (doc) => doc.add({ description: "new", due: "2027-02-03" }, { section: "Inbox" }),
    (doc, id) => doc.edit(id, { status: "done" }),
    (doc, id) => doc.edit(id, { description: "renamed 😀", note: "why" }),
    (doc, id, to) => doc.move(id, { parent: to }),
    (doc, id, to) => doc.move(id, { before: to }),
    (doc, id) => doc.remove(id),
  ];
  const edits = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat()), {
    minLength: 1,
    maxLength: 8,
  });

  /** Makes the edits that are not refused, and gives the text before each that changed anything. */
  async function perform(path, sequence) {
    const texts = [];
    for (const [edit, ...picks] of sequence) {
      const pick = (doc) => picks.map((at) => doc.tasks[at % doc.tasks.length]?.id ?? "none");
      try {
        const change = await update(path, (doc) => edit(doc, ...pick(doc)));
        if (change.splices.length > 0) texts.push(change.source);
      } catch (error) {
        if (!(error instanceof TaskError)) throw error;
      }
    }
    return texts;
  }

  test.each([
    ["gives the original bytes", (same) => same],
    [
      "keeps an edit by hand, and gives all other bytes back",
      (old) => old.replace("Prose.", "Better prose."),
    ],
  ])("%s", async (_, edit) => {
    let undone = 0;
    const property = fc.asyncProperty(source, edits, async (original, sequence) => {
      const path = tempFile(original);
      const texts = await perform(path, sequence);
      fs.writeFileSync(path, edit(text(path)));
      for (const expected of texts.reverse()) {
        await undo(path);
        expect(text(path)).toBe(edit(expected));
        undone++;
      }
      expect(fs.readFileSync(path)).toEqual(Buffer.from(edit(original)));
    });
    await fc.assert(property, { seed: 4, numRuns: 25 });
    expect(undone).toBeGreaterThan(50);
  });
});
