// The golden cases in fixtures/edits. In operations.json, "@Text" is the id of the task with that description.
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { loadFixtures } from "../support/fixtures.js";
import { judged } from "../support/judge.js";

test.each(loadFixtures("edits", "operations.json"))("$name", ({ input, output, spec }) => {
  let count = 0;
  const options = { today: "2027-03-01", createId: () => `New00${++count}`, ...spec.options };
  let doc = parse(String(input), options);
  for (const operation of spec.operations) {
    const idOf = (_, value) =>
      value?.[0] === "@" ? doc.tasks.find((task) => `@${task.description}` === value).id : value;
    doc = judged(doc, JSON.parse(JSON.stringify(operation), idOf), options).document;
  }
  expect(doc.source).toBe(String(output));
});
