// Edits, batches and a merge in memory, on 10,000 tasks.
import { merge, parse } from "../dist/index.js";
import { markdownIt, remark } from "./peers.js";
import { handwrittenTasks, nestedTasks, taskId } from "./tasks.js";

const text = nestedTasks(10_000);
const doc = parse(text);

/** `apply` of one operation for every tenth task. */
function applying(document, operationFor) {
  const operations = document.tasks
    .filter((_, at) => at % 10 === 1)
    .map(({ id }, at) => operationFor(id, document.tasks[at * 10].id));
  return () => document.apply(operations);
}

/** Each is a name, an action and its limit. Steps that add or move lines are planned one by one, and have the higher. */
function batches() {
  const halfDone = parse(text.replace(/\[[ >]\]/g, (box, at) => (at < text.length / 2 ? "[x]" : box)));
  const handwritten = parse(handwrittenTasks(10_000));
  const flat = text.replace(/^ +/gm, "");
  const [separate, recurring] = [parse(flat), parse(flat.replace(/\[.\](.*) ➕/g, "[ ]$1 🔁 weekly ➕"))];
  const allWaiting = parse(`- [ ] First 🆔 first\n\n${text.replaceAll(" ➕", " ⛔ first ➕")}`);
  const editing = (document, fields) => applying(document, (id) => ({ type: "edit", id, fields }));
  const adding = (after) => ({ type: "add", fields: { description: "New" }, place: { after } });
  const waiting = (id, other) => ({ type: "edit", id, fields: { dependsOn: [other] } });
  return [
    ["adding an outline of 1,000", () => doc.add({ outline: "- Step\n  - Check\n".repeat(500) }), 8],
    ["archiving half", () => halfDone.archive(), 8],
    ["removing a task that all depend on", () => allWaiting.remove("first"), 8],
    ["apply of 1,000 field edits", editing(doc, { due: "2028-01-01" }), 8],
    ["  dependencies", applying(separate, waiting), 8],
    ["  removals", applying(separate, (id) => ({ type: "remove", id })), 15],
    ["  adds", applying(separate, adding), 15],
    ["  moves", applying(separate, (id, before) => ({ type: "move", id, place: { before } })), 15],
    ["  notes", editing(doc, { note: "Asked twice" }), 15],
    ["  completions that recur", editing(recurring, { status: "done" }), 15],
    ["archiving from 1,000 sections", () => handwritten.archive(), 15],
  ];
}

export default async function editing({ time, report }) {
  const tree = remark.parse(text);
  const both = await time(() => remark.parse(text) && remark.stringify(tree), { runs: 3 });
  report("remark's parse + stringify", both);
  const id = (run, shift = 0) => taskId(1000 + run * 150 + shift);
  const edits = [
    ["a field edit", 0.001, (run) => doc.edit(id(run), { status: "failed", due: "2027-05-01" })],
    ["a rename", 0.001, (run) => doc.edit(id(run), { description: "Another name" })],
    ["add", 0.003, (run) => doc.add({ description: "New" }, { after: id(run) })],
    ["move", 0.003, (run) => doc.move(id(run), { parent: id(run, -500) })],
    ["remove", 0.003, (run) => doc.remove(id(run))],
  ];
  for (const [name, limit, edit] of edits) {
    report(name, await time(edit, { runs: 51 }), { against: both, baseline: "parse + stringify", limit });
  }

  const read = {
    against: await time(() => markdownIt.parse(text, {}), { runs: 15 }),
    baseline: "markdown-it",
  };
  report("markdown-it's read", read.against);
  // Buffer gives the flat string that a file does.
  const typed = Buffer.from(text.replace(" 5000 ", " 5000 by hand ")).toString();
  const reread = await time(() => doc.tasks && doc.withSource(typed).tasks, { runs: 51 });
  report("withSource after a one-line hand edit, and its tasks", reread, { ...read, limit: 0.15 });
  for (const [name, batch, limit] of batches())
    report(name, await time(batch, { runs: 3 }), { ...read, limit });

  const ours = `${text.replace(/\[ \](.* \d*00 )/g, "[x]$1")}- [ ] Ours\n`;
  const theirs = `${text.replace(/ (\d*50) /g, " $1 and more ")}- [ ] Theirs\n`;
  report(
    "a merge with changes all over both sides",
    await time(() => merge(text, ours, theirs), { runs: 3 }),
    { ...read, limit: 15 },
  );
}
