// Edits, batches and a merge in memory, on 10,000 tasks.
import { merge, parse } from "../dist/index.js";
import { markdownIt, remark } from "./peers.js";
import { handwrittenTasks, nestedTasks, taskId } from "./tasks.js";

const text = nestedTasks(10_000);
const doc = parse(text);

/** `apply` of one operation for every tenth task, or for every `step`th. It is also given the id of the task before. */
function applying(document, operationFor, step = 10) {
  const operations = document.tasks
    .filter((_, at) => at % step === 1)
    .map(({ id }, at) => operationFor(id, document.tasks[at * step].id));
  return () => document.apply(operations);
}

const editOf = (fields) => (id) => ({ type: "edit", id, fields });
const flattened = (nested) => nested.replace(/^ +/gm, "");

/** Work that is planned together and read once. Each is a name and an action. */
function batches() {
  const halfDone = parse(text.replace(/\[[ >]\]/g, (box, at) => (at < text.length / 2 ? "[x]" : box)));
  const handwritten = parse(handwrittenTasks(10_000));
  const flat = flattened(text);
  const recurring = parse(flat.replace(/\[.\](.*) ➕/g, "[ ]$1 🔁 weekly ➕"));
  const allWaiting = parse(`- [ ] First 🆔 first\n\n${text.replaceAll(" ➕", " ⛔ first ➕")}`);
  return [
    ["adding an outline of 1,000", () => doc.add({ outline: "- Step\n  - Check\n".repeat(500) })],
    ["archiving half", () => halfDone.archive()],
    ["archiving from 1,000 sections", () => handwritten.archive()],
    ["removing a task that all depend on", () => allWaiting.remove("first")],
    ["apply of 1,000 field edits", applying(doc, editOf({ due: "2028-01-01" }))],
    ["  removals", applying(parse(flat), (id) => ({ type: "remove", id }))],
    ["  completions that recur", applying(recurring, editOf({ status: "done" }))],
  ];
}

/** Each of these steps costs a reading. */
const SINGLE_STEPS = {
  dependencies: (id, other) => ({ type: "edit", id, fields: { dependsOn: [other] } }),
  adds: (after) => ({ type: "add", fields: { description: "New" }, place: { after } }),
  moves: (id, before) => ({ type: "move", id, place: { before } }),
  notes: editOf({ note: "Asked twice" }),
};

export default async function editing({ time, timeInTurns, report }) {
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

  const read = () => markdownIt.parse(text, {});
  async function besideRead(name, action, runs, limit) {
    const [against, elapsed] = await timeInTurns([read, action], runs);
    report(name, elapsed, { against, baseline: "markdown-it", limit });
  }
  report("markdown-it's read", await time(read, { runs: 15 }));
  // Buffer gives the flat string that a file does.
  const typed = Buffer.from(text.replace(" 5000 ", " 5000 by hand ")).toString();
  const reread = () => doc.tasks && doc.withSource(typed).tasks;
  await besideRead("withSource after a one-line hand edit, and its tasks", reread, 51, 0.15);
  for (const [name, batch] of batches()) await besideRead(name, batch, 5, 8);
  const thousand = parse(flattened(nestedTasks(1000)));
  for (const [name, operationFor] of Object.entries(SINGLE_STEPS)) {
    const elapsed = await time(applying(thousand, operationFor, 2), { runs: 3 });
    report(`apply of 500 ${name}, on 1,000 tasks`, elapsed, { limit: 1000 });
  }

  const ours = `${text.replace(/\[ \](.* \d*00 )/g, "[x]$1")}- [ ] Ours\n`;
  const theirs = `${text.replace(/ (\d*50) /g, " $1 and more ")}- [ ] Theirs\n`;
  await besideRead("a merge with changes all over both sides", () => merge(text, ours, theirs), 5, 15);
}
