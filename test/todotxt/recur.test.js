// `rec:`, `t:` and `h:1`. TODAY is a Wednesday.
import { describe, expect, test } from "vitest";
import { parseTodoTxt, selectTodoTxt } from "../../src/todotxt/index.ts";
import { checked, parse, TODAY } from "./support.js";

const setDone = (doc, id, done = true) => checked(doc.edit(id, { done }));
const openTexts = (doc) => doc.tasks.filter(({ done }) => !done).map(({ text }) => text);
const onDay = (today, { source, claims }) => parseTodoTxt(source, { today, claims });

function complete(source) {
  const doc = parse(source);
  return setDone(doc, doc.tasks[0].id);
}

test.each([
  ["due:2026-01-10 rec:3d", "due:2026-03-07 rec:3d"],
  ["due:2026-01-10 rec:+3d", "due:2026-01-13 rec:+3d"],
  ["rec:2w due:2026-05-01", "rec:2w due:2026-03-18"],
  ["due:2026-01-31 rec:+1m", "due:2026-02-28 rec:+1m"],
  ["due:2024-02-29 rec:+1y", "due:2025-02-28 rec:+1y"],
  ["due:2026-03-01 rec:3b", "due:2026-03-09 rec:3b"],
  ["due:2026-03-07 rec:+1b", "due:2026-03-09 rec:+1b"],
  ["due:2026-03-08 rec:+5b", "due:2026-03-13 rec:+5b"],
  ["t:2026-02-25 due:2026-03-01 rec:1w", "t:2026-03-07 due:2026-03-11 rec:1w"],
  ["t:2026-02-25 due:2026-03-01 rec:+1m", "t:2026-03-28 due:2026-04-01 rec:+1m"],
  ["t:2026-03-01 rec:1w", "t:2026-03-11 rec:1w"],
  ["t:2026-03-01 rec:+1w", "t:2026-03-08 rec:+1w"],
  ["rec:+1w", "rec:+1w due:2026-03-11"],
  ["rec:m", "rec:m due:2026-04-04"],
  ["DUE:2026-03-01  Rec:+1W", "DUE:2026-03-08  Rec:+1W"],
])("%s is followed by %s", (tags, next) => {
  const { recurred, task, warnings } = complete(`(B) 2025-01-01 Pay ${tags}\n`);
  expect(recurred.map(({ raw }) => raw)).toEqual([`(B) ${TODAY} Pay ${next}`]);
  expect(task).toMatchObject({ done: true, text: `Pay ${tags}` });
  expect(warnings).toEqual([]);
});

test.each([
  ["rec:weekly", /"rec:weekly" is not an interval/],
  ["rec:-1d", /not an interval/],
  ["rec:1w due:friday", /"due:friday" is not a real date/],
  ["rec:1w t:2026-02-30", /"t:2026-02-30" is not a real date/],
  ["rec:9999y", /past the year 9999/],
  ["rec:+9b due:9999-12-30", /past the year 9999/],
])("%s is completed with a warning", (tags, warning) => {
  const { document, recurred, warnings } = complete(`Pay ${tags}\n`);
  expect(document.source).toBe(`x ${TODAY} Pay ${tags}\n`);
  expect(recurred).toEqual([]);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("only a task that goes from open to done recurs, counted from its date of completion", () => {
  const doc = parse("Pay rec:1w\nx 2026-01-01 Paid rec:1w\n");
  const [open, done] = doc.tasks;
  expect(doc.edit(done.id, { done: true, priority: "A" }).recurred).toEqual([]);
  expect(doc.edit(open.id, { priority: "A" }).recurred).toEqual([]);
  expect(doc.add({ text: "Logged rec:1w", done: true }).recurred).toEqual([]);
  expect(doc.edit(open.id, { raw: "x 2026-03-01 Pay rec:1w" }).recurred[0].metadata.due).toBe("2026-03-08");
});

describe.each([
  "due:2026-03-01 rec:+1m",
  "due:2026-06-01 rec:1w",
  "t:2026-03-01 rec:2b",
  "rec:1d",
  "rec:+1w",
])("with %s", (tags) => {
  const { document, task, recurred } = complete(`Pay ${tags}\n`);

  test("done, reopened and done on a later day leaves one next instance", () => {
    const again = onDay("2026-03-06", setDone(document, task.id, false).document).edit(task.id, {
      done: true,
    });
    expect(openTexts(again.document)).toEqual([recurred[0].text]);
    expect(again.warnings).toEqual([expect.stringContaining(`there already: ${recurred[0].id}`)]);
  });

  test("so does a rewording in between", () => {
    const reworded = checked(document.edit(task.id, { done: false, text: `Settle up ${tags}` })).document;
    expect(openTexts(setDone(onDay(TODAY, reworded), task.id).document)).toEqual([recurred[0].text]);
  });

  test("the series goes on, however often it is completed in one day", () => {
    let change = { document, recurred };
    for (let round = 0; round < 3; round++) change = setDone(change.document, change.recurred[0].id);
    expect(openTexts(change.document)).toEqual([change.recurred[0].text]);
  });
});

test.each([
  ["other words", "Rent due:2026-03-01 rec:+1m\n2026-03-01 Gas due:2026-04-01 rec:+1m\n"],
  ["another weekday", "Gym due:2026-03-02 rec:+1w\n2026-02-26 Gym due:2026-03-05 rec:+1w\n"],
  ["a date of its own", "Gym due:2026-03-02 rec:1w\nGym due:2026-03-05 rec:1w\n"],
])("a series with %s is not taken for the next instance", (_name, source) => {
  expect(complete(source).recurred).toHaveLength(1);
});

test("a task is ready if it is open, its t: has come and it is not hidden", () => {
  const ready = ["plain", `now t:${TODAY}`, "past t:2020-01-01", "unreadable t:soon", "shown h:0"];
  const others = ["later t:2026-03-05", "later T:2026-03-05", "hidden h:1", "x 2026-01-01 done"];
  const doc = parse([...ready, ...others].join("\n"));
  const lines = (filter) => selectTodoTxt(doc, filter).map(({ raw }) => raw);
  expect(lines({ ready: true })).toEqual(ready);
  expect(lines({ ready: false })).toEqual(others);
  expect(lines()).toEqual([...ready, ...others]);
});
