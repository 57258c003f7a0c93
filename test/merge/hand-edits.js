// Files with captions and repeated subtask names, and the edits that a person makes to them in an editor. Each task
// has a serial number that is never written, so a judge can follow it without the merge's own matching.
import fc from "fast-check";

const TITLES = ["**Today**", "Later:", "These can wait.", "## Next", "**Someday**"];
const SUBTASKS = ["Tests", "Docs", "Review"];
const POLISHES = [(words) => `**${words}**`, (words) => `The ${words}.`, (words) => words.toUpperCase()];
const NEW_MEANINGS = [(words) => `Not ${words}`, (words) => `${words} -5`, (words) => `${words} > 2`];

/** The words without what `POLISHES` adds. */
export const meaningOf = (words) => words.toLowerCase().replace(/\*|\.|the /g, "");

/** The word that a task keeps through every rewording. Only subtasks share theirs. */
export const familyOf = (words) => /job\d+|tests|docs|review/.exec(words.toLowerCase())[0];

const taskShape = fc.record({
  hasId: fc.constantFrom(false, false, false, true),
  subtasks: fc.subarray(SUBTASKS),
});

/** A root, its lists, and their tasks. */
export const captionedFile = fc
  .array(fc.array(taskShape, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 4 })
  .chain((lists) => fc.tuple(fc.constant(lists), fc.shuffledSubarray(TITLES, { minLength: lists.length })))
  .map(([lists, titles]) => {
    let serial = 0;
    const task = (words, hasId, children) => ({ serial: serial++, words, hasId, isDone: false, children });
    return lists.map((tasks, at) => ({
      title: titles[at],
      children: tasks.map(({ hasId, subtasks }) => {
        const children = subtasks.map((words) => task(words, false, []));
        return task(`Job${serial}`, hasId, children);
      }),
    }));
  });

export const handEdits = fc.array(
  fc.record({
    type: fc.constantFrom(
      "tick",
      "tick",
      "tick",
      "polish",
      "reword",
      "move",
      "move",
      "add",
      "remove",
      "clear",
    ),
    subject: fc.nat(),
    other: fc.nat(),
  }),
  { minLength: 1, maxLength: 3 },
);

/** Every task, with the list or the task that holds it. */
export function placedTasks(holders) {
  return holders.flatMap((holder) =>
    holder.children.flatMap((task) => [{ task, holder }, ...placedTasks([task])]),
  );
}

export function editedByHand(file, edits, side) {
  const lists = structuredClone(file);
  for (const [step, { type, subject, other }] of edits.entries()) {
    const all = placedTasks(lists);
    if (all.length === 0) break;
    const { task, holder } = all[subject % all.length];
    const pick = (choices) => choices[other % choices.length];
    const takeOut = () => holder.children.splice(holder.children.indexOf(task), 1);
    const put = (item) => {
      const { children } = pick([...lists, ...lists.flatMap((list) => list.children)]);
      children.splice(subject % (children.length + 1), 0, item);
    };
    const actions = {
      tick: () => Object.assign(task, { isDone: true }),
      polish: () => Object.assign(task, { words: pick(POLISHES)(task.words) }),
      reword: () => Object.assign(task, { words: pick(NEW_MEANINGS)(task.words) }),
      move: () => put(...takeOut()),
      add: () => put({ serial: `${side}${step}`, words: SUBTASKS[subject % 3], isDone: false, children: [] }),
      remove: takeOut,
      clear: () => lists.length > 1 && lists.splice(other % lists.length, 1),
    };
    actions[type]();
  }
  return lists;
}

/** A tight file has blank lines only where a paragraph needs one. */
export function textOfFile(lists, isTight) {
  const linesOf = (indent) => (task) => [
    `${indent}- [${task.isDone ? "x" : " "}] ${task.words}${task.hasId ? ` 🆔 id${task.serial}` : ""}\n`,
    ...task.children.flatMap(linesOf(`${indent}  `)),
  ];
  const blocks = lists.flatMap(({ title, children }) => [
    `${title}\n`,
    children.flatMap(linesOf("")).join(""),
  ]);
  const text = blocks.filter(Boolean).join("\n");
  return isTight ? text.replace(/(?<!wait\.)\n\n(?!These)/g, "\n") : text;
}
