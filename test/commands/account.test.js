import { expect, test } from "vitest";
import { lineText } from "../../src/commands/answer.ts";
import { acknowledge, consequences } from "../../src/commands/tasks/account.ts";
import { parse } from "../../src/tasks/document.ts";

const TEXT =
  "# Now\n- [ ] One 🆔 a\n  - [ ] Two 📅 2027-03-01 🔁 weekly 🆔 b\n- [ ] Three 🏁 delete 🆔 c\n- [ ] Plain\n";
const doc = parse(TEXT, { today: "2027-03-10", createId: () => "fresh1" });

function account(operation) {
  const change = doc.apply([operation]);
  return [acknowledge(change), ...consequences(change).map(lineText)].join("\n");
}

test.each([
  [
    { type: "add", fields: { description: "New" }, place: { parent: "a" } },
    'Added fresh1 "New" under a "One".',
  ],
  [{ type: "edit", id: "A", fields: { priority: "high" } }, 'Updated a "One".'],
  [{ type: "edit", id: "a", fields: { status: "open" } }, 'Nothing changed: a "One" is that way already.'],
  [{ type: "edit", id: "a", fields: { status: "open", priority: "low" } }, 'Updated a "One".'],
  [
    { type: "edit", id: "b", fields: { status: "done" } },
    'Completed b "Two".\nNext instance: fresh1 "Two", due 2027-03-08.',
  ],
  [
    { type: "edit", id: "c", fields: { status: "done" } },
    'Completed c "Three", and deleted it on completion.',
  ],
  [{ type: "move", id: "b", place: { parent: null } }, 'Moved b "Two", now at the top level.'],
  [{ type: "remove", id: "a" }, 'Deleted a "One" and 1 subtask.'],
])("%j", (operation, expected) => {
  expect(account(operation)).toBe(expected);
});

test("a rename that changes the handle gives the new one", () => {
  const { id } = doc.tasks.at(-1);
  const renamed = doc.edit(id, { description: "Other" }).task.id;
  expect(account({ type: "edit", id, fields: { description: "Other" } })).toBe(
    `Updated ${renamed} "Other". Its id is no longer ${id}.`,
  );
});
