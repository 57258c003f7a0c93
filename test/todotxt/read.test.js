import { expect, test } from "vitest";
import * as library from "../../src/todotxt/index.ts";
import { parse, refusal } from "./support.js";

const one = (line) => parse(line).tasks[0];

test("the exports", () => {
  expect(Object.keys(library).sort()).toEqual(["parseTodoTxt", "selectTodoTxt"]);
});

test("every part has its value and its span", () => {
  const source =
    "\uFEFF# list\r\n(A) 2026-01-01 Call 😀 +home @phone due:2026-02-02 +home \r\nx 2026-01-03 2026-01-02 Pay pri:B\r\n";
  const [open, done] = parse(source).tasks;
  const cut = ({ start, end }) => source.slice(start, end);
  const parts = ({ spans }) =>
    Object.fromEntries(Object.entries(spans).map(([name, span]) => [name, cut(span)]));
  expect(open).toMatchObject({
    line: 2,
    done: false,
    priority: "A",
    created: "2026-01-01",
    completed: undefined,
  });
  expect(open).toMatchObject({ projects: ["home"], contexts: ["phone"], metadata: { due: "2026-02-02" } });
  expect(parts(open)).toEqual({ raw: open.raw, priority: "(A)", created: "2026-01-01", text: open.text });
  expect(open.text).toBe("Call 😀 +home @phone due:2026-02-02 +home");
  expect(open.tags.map(cut)).toEqual(["+home", "@phone", "due:2026-02-02", "+home"]);
  expect(done).toMatchObject({ done: true, priority: "B", text: "Pay", metadata: { pri: "B" } });
  expect(parts(done)).toEqual({
    raw: "x 2026-01-03 2026-01-02 Pay pri:B",
    done: "x",
    completed: "2026-01-03",
    created: "2026-01-02",
    text: "Pay",
    priority: "pri:B",
  });
});

test.each([
  "see https://example.com/a?b=c:d and file:///tmp/x",
  "at 10:30 or 9:15:00pm, 16:9",
  "mail me@example.com or mailto:me@example.com",
  "learn C++ and 2+2, ++i, a += 1, +/- + @ @@",
  "std::vector in C:\\temp, Note: this, example.com:8080",
  "#123 fix it",
  "##tag",
  "Work:",
  "xterm is slow",
  "X Ray",
  "X 2026-01-01 shouting",
  "x",
  "x = 5",
  "x += 1",
  "(A)",
  "(A)->no space",
  "(AB) two letters",
  "Call (A) later 2026-01-01",
  "2026-01-01",
])("%s is plain text", (line) => {
  expect(one(line)).toMatchObject({
    text: line,
    done: false,
    priority: undefined,
    created: undefined,
    tags: [],
  });
});

test.each([
  ["(b) lower", { priority: "B", text: "lower" }],
  ["(A)\u00A02026-01-01\u00A0a\u00A0+b", { priority: "A", created: "2026-01-01", projects: ["b"] }],
  ["(A) x open", { done: false, text: "x open" }],
  ["x undated", { done: true, completed: undefined, text: "undated" }],
  ["x 2026-01-02", { done: true, completed: "2026-01-02", text: "", raw: "x 2026-01-02" }],
  ["x 2026-01-02 (B) 2026-01-01 a", { priority: "B", completed: "2026-01-02", created: "2026-01-01" }],
  ["x (B) 2026-01-02 2026-01-01 a", { priority: "B", completed: "2026-01-02", created: "2026-01-01" }],
  ["x (B) 2026-01-01 a", { priority: "B", completed: undefined, created: "2026-01-01" }],
  ["open pri:A", { priority: undefined, text: "open pri:A", metadata: { pri: "A" } }],
  ["  (A) indented\t+tab", { priority: "A", raw: "(A) indented\t+tab", projects: ["tab"] }],
  ["买菜\u3000+家 @店 截止:明天", { projects: ["家"], contexts: ["店"], metadata: { 截止: "明天" } }],
  ["a t:2026-01-01T10:30 constructor:x", { metadata: { t: "2026-01-01T10:30", constructor: "x" } }],
])("%s", (line, expected) => {
  expect(one(line)).toMatchObject(expected);
});

test("comments and blank lines are no tasks, and a list is sorted across them", () => {
  const doc = parse("x 2026-01-01 done pri:A\nplain\n\n# note\n  # note\n \t\n(B) b\r(A) a");
  expect(doc.tasks.map(({ line }) => line)).toEqual([1, 2, 7, 8]);
  expect(doc.sorted.map(({ text }) => text)).toEqual(["a", "b", "plain", "done"]);
});

test.each(["#", "###", "## Home", "#\tnote", "-----", "<<<<<<<<< HEAD"])("%j is no task", (line) => {
  expect(parse(line).tasks).toEqual([]);
});

test("a query takes words in any case, and tags whole", () => {
  const doc = parse("Fix +app\n(A) fix +apple\nx 2026-01-01 fix +app pri:A\n");
  const lines = (filter) => library.selectTodoTxt(doc, filter).map(({ line }) => line);
  expect(lines({ query: "FI +app" })).toEqual([1, 3]);
  expect(lines({ priority: "a" })).toEqual([2, 3]);
  expect(lines({ done: false })).toEqual([2, 1]);
});

test("what is past the limits is refused", () => {
  expect(() => parse(Buffer.from([0x63, 0xe9, 0x0a]))).toThrow(refusal("not-utf8"));
  expect(() => parse("a".repeat(21 * 1024 * 1024))).toThrow(refusal("too-large"));
  expect(() => library.parseTodoTxt("", { today: "tomorrow" })).toThrow(refusal("invalid-date"));
});

test("long lines of awkward characters are read", () => {
  for (const piece of [" ", "a", "a:", "+", " pri:A", "="]) {
    expect(parse(`x (A) ${piece.repeat(20_000)} b`).tasks).toHaveLength(1);
  }
});
