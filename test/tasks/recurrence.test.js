// Recurrence, and what day it is.
import fc from "fast-check";
import rrule from "rrule";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { addDays, relativeDay } from "../../src/tasks/line/dates.ts";
import { runs } from "../support/documents.js";

function complete(annotations, today = "2027-03-01") {
  return parse(`- [ ] A ${annotations} 🆔 a\n`, { today }).edit("a", { status: "done" });
}

const nextDue = (rule, due) => complete(`🔁 ${rule} 📅 ${due}`).recurred[0]?.due;

test.each([
  ["Daily", "2027-12-31", "2028-01-01"],
  ["every other week", "2027-03-01", "2027-03-15"],
  ["yearly", "2028-02-29", "2029-02-28"],
  ["weekly on Monday", "2027-03-03", "2027-03-08"],
  ["every 2 weeks on Monday", "2027-03-03", "2027-03-15"],
  ["every 2 weeks on Friday", "2027-03-03", "2027-03-05"],
  ["monthly on Monday", "2027-03-01", "2027-04-05"],
  ["every 3 days on Sun", "2027-03-01", "2027-03-07"],
  ["every weekday", "2027-03-05", "2027-03-08"],
  ["every month on the 1st and 3rd Monday", "2027-03-01", "2027-03-15"],
  ["every April and December", "2027-05-31", "2027-12-31"],
  ["every February", "2027-03-31", "2028-02-29"],
  ["every year on March 5th", "2027-03-05", "2028-03-05"],
  ["every 9999 years", "2027-03-01", undefined],
])("%s after %s is %s", (rule, due, next) => expect(nextDue(rule, due)).toBe(next));

test("weekday and month-day rules agree with rrule", () => {
  const phrases = [
    ...[
      "weekday",
      "week on Tuesday, Friday",
      "2 weeks on Sunday",
      "3 weeks on Monday and Saturday",
      "month on the 31st",
    ],
    ...[
      "month on the last",
      "month on the 2nd last Friday",
      "6 months on the 2nd Wednesday",
      "February on the last",
    ],
    ...["April and December on the 1st and 24th", "2 months on the 5th Monday"],
  ];
  const property = fc.property(fc.constantFrom(...phrases), fc.nat(3000), (phrase, days) => {
    const due = addDays("2024-01-01", days);
    const dtstart = new Date(due);
    const expected = new rrule.RRule({ ...rrule.RRule.parseText(`every ${phrase}`), dtstart }).after(dtstart);
    expect(nextDue(`every ${phrase}`, due)).toBe(expected.toISOString().slice(0, 10));
  });
  fc.assert(property, runs(300));
});

test("a task with no date gets a due date, and only one instance however often it is completed", () => {
  const { document, recurred } = complete("🔁 weekly");
  expect(recurred[0].due).toBe("2027-03-08");
  const again = parse(document.edit("a", { status: "open" }).document.source, { today: "2027-03-04" });
  expect(again.edit("a", { status: "done" })).toMatchObject({
    recurred: [],
    warnings: [expect.stringContaining("already")],
  });
});

test.each([
  ["on another weekday", "- [ ] Gym 🔁 weekly 📅 2027-03-01 🆔 a\n- [ ] Gym 🔁 weekly 📅 2027-03-04\n", 1],
  [
    "under another bullet",
    "- Up\n  - [ ] Gym 🔁 weekly 📅 2027-03-01 🆔 a\n- Down\n  - [ ] Gym 🔁 weekly 📅 2027-03-08\n",
    1,
  ],
  [
    "that an archived task left",
    "- [ ] Gym 🔁 weekly 📅 2027-03-08\n# Archive\n- [ ] Gym 🔁 weekly 📅 2027-03-01 🆔 a\n",
    0,
  ],
])("with a twin %s", (_, text, made) => {
  expect(parse(text).edit("a", { status: "done" }).recurred).toHaveLength(made);
});

test("the same chore under two parents recurs under each", () => {
  const chore = "  - [ ] Water 📅 2027-03-01 🔁 weekly";
  const doc = parse(`- [ ] Fern\n${chore} 🆔 a\n- [ ] Ivy\n${chore} 🆔 b\n`);
  expect(
    doc.apply(["a", "b"].map((id) => ({ type: "edit", id, fields: { status: "done" } }))).recurred,
  ).toHaveLength(2);
});

test.each([
  ["🔁 fortnightly", /"fortnightly" is not a known rule/],
  ["🔁 daily 📅 2027-02-30", /"2027-02-30" is not a real date/],
])("%s completes with a warning", (annotations, warning) => {
  expect(complete(annotations)).toMatchObject({
    task: { status: "done" },
    recurred: [],
    warnings: [expect.stringMatching(warning)],
  });
});

test("the Obsidian dialect spells every rule with every", () => {
  const written = (recurrence) => parse("- [ ] A 🆔 a\n").edit("a", { recurrence }).task.recurrence;
  expect(["Daily", "weekly on Monday", "every other month"].map(written)).toEqual([
    "every day",
    "every week on Monday",
    "every 2 months",
  ]);
});

test("relative days", () => {
  const days = ["today", "Tomorrow", "+3d", "+2w", "+1m", "2027-05-05"].map((text) =>
    relativeDay(text, "2027-01-31"),
  );
  expect(days).toEqual(["2027-01-31", "2027-02-01", "2027-02-03", "2027-02-14", "2027-02-28", "2027-05-05"]);
});

describe("today is the local calendar day", () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });

  test.each([
    ["Australia/Sydney", "2027-04-03T12:59:59Z", "2027-04-03", "2027-04-04"],
    ["Australia/Sydney", "2027-04-03T13:00:00Z", "2027-04-04", "2027-04-05"],
    ["Australia/Sydney", "2027-04-04T13:59:59Z", "2027-04-04", "2027-04-05"],
    ["Australia/Sydney", "2027-10-02T14:00:00Z", "2027-10-03", "2027-10-04"],
    ["America/Los_Angeles", "2027-03-14T07:59:59Z", "2027-03-13", "2027-03-14"],
    ["America/Los_Angeles", "2027-03-14T08:00:00Z", "2027-03-14", "2027-03-15"],
    ["America/Los_Angeles", "2027-11-07T07:00:00Z", "2027-11-07", "2027-11-08"],
    ["America/Los_Angeles", "2027-11-08T07:59:59Z", "2027-11-07", "2027-11-08"],
  ])("in %s at %s", (zone, now, today, tomorrow) => {
    const doc = parse("- [ ] A 🔁 every day when done 🛫 2027-01-01 📅 2027-01-02 🆔 a\n");
    vi.stubEnv("TZ", zone);
    vi.useFakeTimers({ now: new Date(now), toFake: ["Date"] });
    expect(doc.edit("a", { status: "done" })).toMatchObject({
      task: { done: today },
      recurred: [{ start: today, due: tomorrow }],
    });
  });
});
