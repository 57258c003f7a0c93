// The instances of a recurring task, over several edits.
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";

const today = "2027-01-31";
const editFirst = (doc, ...steps) =>
  steps.reduce((now, fields) => now.edit(now.tasks[0].id, fields).document, doc);
const open = ({ tasks }) =>
  tasks.filter(({ status }) => status === "open").map((task) => `${task.description} ${task.due}`);
const [done, reopen] = [{ status: "done" }, { status: "open" }];
const RENT = "- [ ] Pay rent 🔁 monthly 📅 2027-01-01\n";

test.each([
  [{ description: "Wire the landlord" }, "Wire the landlord 2027-02-01"],
  [{ due: "2027-01-05" }, "Pay rent 2027-02-05"],
  [{ recurrence: "weekly" }, "Pay rent 2027-01-08"],
])("done, reopened, given %j and done again leaves one next instance", (fields, next) => {
  expect(open(editFirst(parse(RENT, { today }), done, reopen, fields, done))).toEqual([next]);
  expect(open(editFirst(parse(RENT, { today }), done, reopen, { ...fields, ...done }))).toEqual([next]);
});

test.each(["- [ ] Pay rent twice", "\nBob:\n- [ ] Pay rent"])(
  "another series is not taken for the instance: %j",
  (other) => {
    const doc = parse(`${RENT}${other} 🔁 monthly 📅 2027-02-01\n`, { today });
    expect(open(editFirst(doc, done))).toHaveLength(2);
    expect(editFirst(doc, { description: "Other" }).tasks[1].description).toBe(doc.tasks[1].description);
  },
);

test("renaming an instance that is finished leaves the next one", () => {
  expect(open(editFirst(parse(RENT, { today }), done, { description: "Late" }))).toEqual([
    "Pay rent 2027-02-01",
  ]);
});

test.each([
  ["monthly", "2027-01-31", {}, ["2027-02-28", "2027-03-31", "2027-04-30", "2027-05-31"]],
  ["monthly", "2027-01-30", {}, ["2027-02-28", "2027-03-30", "2027-04-30", "2027-05-30"]],
  ["monthly", "2027-02-28", {}, ["2027-03-28", "2027-04-28", "2027-05-28", "2027-06-28"]],
  ["yearly", "2028-02-29", {}, ["2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29"]],
  ["every month", "2027-01-31", { inVault: true }, ["2027-02-28", "2027-03-28", "2027-04-28", "2027-05-28"]],
])("%s from %s with %j", (rule, due, options, dates) => {
  let doc = parse(`- [ ] Bill 🔁 ${rule} 📅 ${due}\n`, { today, ...options });
  for (const _ of dates) doc = doc.edit(doc.tasks.at(-1).id, done).document;
  expect(doc.tasks.slice(1).map((task) => task.due)).toEqual(dates);
});
