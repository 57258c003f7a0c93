// Reading a todo's text and changing it: golden cases, any layout, and files that are not ours.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainProgress } from "../../src/board/checklist.ts";
import { appendToTodo, claimTodo, releaseTodo, updateTodo } from "../../src/board/edit.ts";
import { todoId } from "../../src/board/ids.ts";
import { frontMatterOf, parseTodo } from "../../src/board/todo.ts";
import { boardPage, boardRowText, boardText } from "../../src/commands/board/lines.ts";
import { parse } from "../../src/tasks/document.ts";
import { progressOf } from "../../src/tasks/view/family.ts";
import { applySplices } from "../../src/text/splice.ts";
import { openBoard, undo } from "../../src/workspace/index.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { loadFixtures } from "../support/fixtures.js";
import { tempFolder } from "../support/folder.js";
import { ID, tempBoard, todoText } from "./support.js";

const view = (fields) => parseTodo(ID, todoText(fields));

test.each(loadFixtures("board", "calls.json"))("$name, and undo", async ({ input, output, spec }) => {
  const { board, folder, read } = tempBoard(input);
  for (const { action, value } of spec.calls) await board[action](ID, value);
  expect(read()).toBe(output.toString());
  for (const _ of spec.calls) await undo(folder);
  expect(read()).toBe(input.toString());
});

describe("reading", () => {
  test.each(["TODO-9e247ca1", " #todo-9E247CA1 ", "#9e247ca1", "9e247ca1", "`TODO-9e247ca1`"])(
    "the id %j",
    (id) => expect(todoId(id)).toBe(ID),
  );

  test.each(["9e247ca", "../9e247ca1", "9e247ca1.md", "settings", ""])("%j is no id", (id) =>
    expect(() => todoId(id)).toThrow(/is not a todo id/),
  );

  test("which statuses are closed", () => {
    const closed = ["closed", "DONE", "Completed", "complete", "cancelled", "canceled", "done "];
    const statuses = [...closed, "open", "not done", "incomplete", "ready-for-agent", ""];
    expect(statuses.filter((status) => view({ status }).closed)).toEqual(closed);
  });

  test("values as people type them, and values that mean nothing", () => {
    expect(
      view({ id: "other", title: 2027, tags: "a, b", status: null, assigned_to_session: "" }),
    ).toMatchObject({
      id: ID,
      title: "2027",
      tags: ["a", "b"],
      status: "open",
      assignedTo: undefined,
      problem: undefined,
    });
    expect(view({ title: {}, tags: [null, "a"], created_at: [] })).toMatchObject({
      title: "",
      tags: ["a"],
      createdAt: "",
    });
  });

  test.each([
    [
      "an escaped star",
      todoText({ title: "a * b" }).replace("*", "\\*"),
      /not valid JSON at line 3, .*a \\\* b/,
    ],
    ["a comma too many", todoText().replace('Z"', 'Z",'), /not valid JSON at line 7/],
    ["a bare word", todoText().replace('"open"', "open"), /not valid JSON.*'o'/],
    ["a cut file", todoText().slice(0, 44), /not valid JSON/],
    ["conflict markers", todoText().replace('  "tags', '<<<<<<< HEAD\n  "tags'), /line 4, "<<<<<<< HEAD"/],
    ["YAML", '---\ntitle: "Water"\n---\nNotes\n', /between --- lines/],
    ["prose", "# Water\n", /does not start with a JSON object/],
    ["nothing", "", /is empty/],
  ])("%s is listed with the cause, and never overwritten", async (_name, text, cause) => {
    const { board, read } = tempBoard(text);
    expect(boardText(await board.list())).toMatch(cause);
    for (const [action, value] of [["update", { body: "x" }], ["append", "x"], ["claim"], ["release"]]) {
      await expect(board[action](ID, value)).rejects.toMatchObject({
        code: "broken-front-matter",
        message: expect.stringMatching(cause),
      });
    }
    expect(read()).toBe(text);
  });

  test("progress is that of the task view", () => {
    expect(view({ body: "- [x] a\n  - [ ] b\n- [-] c\n\n```\n- [ ] code\n```" }).progress).toEqual({
      finished: 2,
      total: 3,
    });
    expect(JSON.stringify(view({ body: "- [ ] a" }))).toContain('"progress":{"finished":0,"total":1}');
    expect(view({ body: `${"> ".repeat(200)}- [ ] deep` }).progress).toBeUndefined();
  });

  test("the count without a parse equals the count with one", () => {
    const starts = ["", "", "", "  ", "   ", "    ", "\t", "> ", "- ", "1. ", "2) ", "[^a]: ", "\uFEFF"];
    const boxes = [
      "- [ ] a",
      "* [x] b | c",
      "+ [X] [d]",
      "- [ ] e. [f]",
      "- [-] g",
      "- [ ]",
      "[ ] h",
      "- [x](i)",
    ];
    const others = [
      "",
      "",
      "text",
      "-",
      "---",
      "+++",
      "===",
      "```",
      "```js",
      "````",
      "~~~",
      "<div>",
      "<!--",
      "-|-",
      ":-",
      "[a]: b '",
    ];
    const line = fc.oneof(
      { weight: 2, arbitrary: fc.constantFrom(...boxes.slice(0, 3)).map((box) => ["", box]) },
      { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...boxes)) },
      { weight: 3, arbitrary: fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...others)) },
    );
    const seen = { none: 0, plain: 0, parsed: 0 };
    fc.assert(
      fc.property(fc.array(line, { maxLength: 6 }), fc.constantFrom("\n", "\r\n", "\r"), (lines, ending) => {
        const body = lines.map((parts) => parts.join("")).join(ending);
        const quick = plainProgress(body);
        seen[quick ? (quick.total > 0 ? "plain" : "none") : "parsed"]++;
        if (quick) expect(quick).toEqual(progressOf(parse(body).tasks));
      }),
      { seed: 7, numRuns: 2000 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(200);
  });
});

test("in any layout, an edit changes what was asked and nothing else", () => {
  const words = fc.stringMatching(/^[a-z{}[\]"\\:,é*]{1,8}$/);
  const space = fc.constantFrom("", " ", "\n  ", "\r\n\t");
  const member = fc.oneof(
    fc.tuple(fc.constantFrom("title", "status", "assigned_to_session"), words),
    fc.tuple(fc.constant("tags"), fc.array(words, { maxLength: 2 })),
    fc.tuple(words, fc.jsonValue({ maxDepth: 2 })),
  );
  const texts = fc
    .tuple(fc.array(member), space, space, fc.constantFrom("", "\n", "\n\nOld }\n", " Old", "\r\n \r\n\r\n"))
    .map(([members, lead, gap, rest]) => {
      const spelled = members.map(
        ([key, value]) => `${lead}${JSON.stringify(key)}:${gap}${JSON.stringify(value, null, gap)}`,
      );
      return `{${spelled.join(`${gap},`)}${lead}}${rest}`;
    });
  const asked = fc.record(
    { title: words, status: fc.constantFrom("doing", "done"), tags: fc.array(words), body: words },
    { requiredKeys: [] },
  );
  const contents = (text) => ({ ...frontMatterOf(text).data, body: parseTodo(ID, text).body.trim() });
  fc.assert(
    fc.property(texts, asked, words, (text, fields, word) => {
      const source = { todo: parseTodo(ID, text), text, path: "" };
      const after = (splices) => contents(applySplices(text, splices));
      const old = contents(text);
      const forced = { session: word, force: true };
      const wanted = { tags: [], ...old, ...fields };
      if (fields.status === "done") delete wanted.assigned_to_session;
      expect({ tags: [], ...after(updateTodo(source, fields)) }).toEqual(wanted);
      expect(after(claimTodo(source, forced))).toEqual({ ...old, assigned_to_session: word });
      expect(after(releaseTodo(source, forced))).toEqual({ ...old, assigned_to_session: undefined });
      const appended = appendToTodo(source, word);
      expect(after(appended).body.split(/\r?\n\r?\n/)).toEqual([old.body, word].filter(Boolean));
      expect(appended.map(({ start, end }) => end - start)).toEqual([0]);
    }),
    { seed: 7, numRuns: 1500 },
  );
});

describe("a list", () => {
  test("is a safe line for each todo", () => {
    const todos = [
      view({ assigned_to_session: "me", body: "- [x] a\n- [ ] b", tags: ["home", "soon"] }),
      view({ assigned_to_session: "01a2ca83-d0bf-74d1-8511-0014a79812d5", status: "doing" }),
      view({ title: "a\nb\x1b[2J" }),
      view({ title: "", status: "done" }),
    ];
    expect(boardText(todos, "me").split("\n")).toEqual([
      "Assigned (2)",
      "  TODO-9e247ca1 Water 1/2 (yours) #home #soon",
      "  TODO-9e247ca1 Water [doing] (session …a79812d5)",
      "Open (1)",
      "  TODO-9e247ca1 a b\uFFFD[2J",
      "Closed (1)",
      "  TODO-9e247ca1 (untitled) [done]",
    ]);
  });

  test("for a model stays within 8,000 characters, and its pages hold each todo once", () => {
    const long = (index) => "x".repeat(index % 7 === 0 ? 9000 : 20);
    const todos = Array.from({ length: 300 }, (_, index) =>
      view({ title: long(index), tags: [long(index + 1)] }),
    );
    const shown = [];
    for (let offset = 0; offset >= 0; ) {
      const { rows, foot } = boardPage(todos, "Head", "me", offset);
      const text = ["Head", ...rows.map((row) => boardRowText(row, "me")), ...foot].join("\n");
      expect(text.length).toBeLessThanOrEqual(8000);
      shown.push(...rows.filter((row) => row.id).map((row) => todos.indexOf(row)));
      offset = Number(/continue with offset (\d+)/.exec(text)?.[1] ?? -1);
    }
    expect(shown).toEqual([...todos.keys()]);
    expect(() => boardPage(todos, "Head", "me", 300)).toThrow(/outside this list of 300 todos/);
  });
});

describeCorpus("real boards", () => {
  test("every file is listed, and a new status changes only that value and the claim", async () => {
    const outcomes = { changed: 0, refused: 0 };
    for (const { path, text } of corpusFiles("pi-todos").filter(({ name }) => name.endsWith(".md"))) {
      const [id, name] = [basename(path, ".md"), basename(path)];
      expect(boardText(await openBoard(dirname(path)).list())).toContain(`TODO-${id}`);
      for (const status of ["blocked", "closed"]) {
        const folder = tempFolder({ [name]: text });
        const outcome = await openBoard(folder)
          .update(id, { status })
          .catch((error) => error);
        const isJson = text.startsWith("{");
        const claim = status === "closed" ? /,\n {2}"assigned_to_session": ".*"/ : "";
        const expected = text.replace(/"status": ".*"/, `"status": "${status}"`).replace(claim, "");
        expect(outcome.code).toBe(isJson ? undefined : "broken-front-matter");
        expect(readFileSync(join(folder, name), "utf8")).toBe(isJson ? expected : text);
        outcomes[isJson ? "changed" : "refused"]++;
      }
    }
    expect(Math.min(outcomes.changed, outcomes.refused)).toBeGreaterThan(0);
  });
});
