// Random edits for the property tests. A wish fits any document, and becomes an operation on its tasks.
import fc from "fast-check";
import { family } from "./judge.js";

const fields = fc.record(
  {
    status: fc.constantFrom("open", "in-progress", "done", "done", "failed", "cancelled"),
    description: fc.constantFrom("Tests", "Docs", "Renamed #tag"),
    due: fc.constantFrom("2027-04-01", null),
    priority: fc.constantFrom("low", null),
    note: fc.constantFrom("Seen", "[ ] not a task"),
    spec: fc.constant(true),
  },
  { requiredKeys: [] },
);

export const wish = fc.record({
  type: fc.constantFrom("add", "edit", "edit", "move", "move", "remove"),
  how: fc.constantFrom("parent", "before", "after", "section", "top"),
  subject: fc.nat(),
  other: fc.nat(),
  fields,
});

/** Makes a wish into an operation on this document's tasks, and says where the task should then be. */
export function operationFor(doc, { type, how, subject, other, fields }) {
  const { tasks } = doc;
  const task = tasks[subject % tasks.length];
  const targets = type === "move" ? tasks.filter((each) => !family(doc, task).includes(each)) : tasks;
  const target = targets[other % targets.length];
  const section = { section: other % 2 ? "Now" : "Later" };
  const place =
    how === "top" ? { parent: null } : how === "section" || !target ? section : { [how]: target.id };
  if (type === "add" || !task) return { type: "add", fields: { description: "Tests", ...fields }, place };
  return { type, id: task.id, ...(type === "edit" && { fields }), ...(type === "move" && { place }) };
}
