// A clean merge of any edits by hand loses no task, and puts no tick on words that its author never saw.
import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";
import { runs } from "../support/documents.js";
import {
  captionedFile,
  editedByHand,
  familyOf,
  handEdits,
  meaningOf,
  placedTasks,
  textOfFile,
} from "./hand-edits.js";

const count = (values, wanted) => values.filter((value) => value === wanted).length;

/**
 * How many tasks of a family the result must have: those that neither side took from their place, and those that a
 * side put somewhere. It counts by place, as the text cannot show which of two twins was moved.
 */
function fewestOf(family, files) {
  const homes = files.map((lists) =>
    placedTasks(lists)
      .filter(({ task }) => familyOf(task.words) === family)
      .map(({ holder }) => holder.title ?? holder.serial),
  );
  let fewest = 0;
  for (const home of new Set(homes.flat())) {
    const [base, ours, theirs] = homes.map((each) => count(each, home));
    const takenAway = Math.max(0, base - ours) + Math.max(0, base - theirs);
    fewest += Math.max(0, base - takenAway) + Math.max(0, ours - base, theirs - base);
  }
  return fewest;
}

/** For each ticked task with no id: its meaning, and that of its parent unless the parent has an id. */
function ticksIn(text) {
  const doc = parse(text);
  const hasId = (task) => task.spans.id !== undefined;
  const identity = (task) => (hasId(task) ? task.id : meaningOf(task.description));
  return doc.tasks
    .filter((task) => task.status === "done" && !hasId(task))
    .map((task) => ({
      meaning: identity(task),
      parent: task.parent && identity(doc.get(task.parent)),
      mayMove: task.children.length > 0 || count(doc.tasks.map(identity), identity(task)) === 1,
    }));
}

test("edits by hand to captioned lists with repeated subtasks", () => {
  const seen = { clean: 0, conflicts: 0, ticks: 0 };
  const property = fc.property(
    captionedFile,
    fc.boolean(),
    handEdits,
    handEdits,
    (file, isTight, one, other) => {
      const files = [file, editedByHand(file, one, "o"), editedByHand(file, other, "t")];
      const [base, ours, theirs] = files.map((each) => textOfFile(each, isTight));
      const merged = merge(base, ours, theirs);
      seen[merged.clean ? "clean" : "conflicts"]++;
      if (!merged.clean) return;
      const story = [base, ours, theirs, merged.text].join("\n-----\n");

      const [old, ourTasks, theirTasks, result] = [base, ours, theirs, merged.text].map(
        (text) => parse(text).tasks,
      );
      const familiesOf = (tasks) => tasks.map(({ description }) => familyOf(description));
      const wordsOf = (tasks) => tasks.map(({ description }) => description);
      const ticked = (tasks) => familiesOf(tasks.filter(({ status }) => status === "done"));
      for (const side of [ourTasks, theirTasks]) {
        for (const family of new Set(familiesOf(side))) {
          expect(count(familiesOf(result), family), story).toBeGreaterThanOrEqual(fewestOf(family, files));
          expect(count(ticked(result), family), story).toBeGreaterThanOrEqual(count(ticked(side), family));
        }
        const newWords = wordsOf(side).filter((words) => !wordsOf(old).includes(words));
        expect(wordsOf(result), story).toEqual(expect.arrayContaining(newWords));
      }

      const written = [ours, theirs].flatMap(ticksIn);
      const wasTopLevel = (meaning) => familyOf(meaning).startsWith("job");
      for (const { meaning, parent } of ticksIn(merged.text)) {
        seen.ticks++;
        const isSeen = (tick) =>
          tick.meaning === meaning && (tick.parent === parent || (tick.mayMove && wasTopLevel(meaning)));
        expect(written.some(isSeen), story).toBe(true);
      }
    },
  );
  fc.assert(property, runs(150));
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(25);
});
