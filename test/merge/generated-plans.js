// Plans that are full of twins, and edits to them. Each task has a key that is never written, so a judge can follow it
// without the merge's own pairing.
import fc from "fast-check";

const TOPICS = ["Login", "Billing", "Search", "Export"];
const STEPS = ["Write tests", "Create the model", "Update docs", "Review"];

const dotted = (group, place) => `${group}.${place}`;
const serial = (_group, _place, count) => `T${String(count).padStart(3, "0")}`;

/** How each layout writes the line over a group, and what it calls and indents the tasks in it. */
const LAYOUTS = [
  { dialect: "spec-kit", title: (number) => `## Phase ${number}:`, label: serial, indent: "" },
  { dialect: "openspec", title: (number) => `## ${number}.`, label: dotted, indent: "" },
  { dialect: "kiro", title: (number) => `- [ ] ${number}.`, label: dotted, indent: "  " },
  { dialect: "kiro", title: (number) => `- [ ] ${number}.`, label: dotted, indent: "" },
];

function renumber({ layout, groups }) {
  let count = 0;
  for (const [at, group] of groups.entries()) {
    group.number = at + 1;
    for (const [place, task] of group.tasks.entries()) task.label = layout.label(at + 1, place + 1, ++count);
  }
}

export const generatedPlan = fc
  .tuple(
    fc.constantFrom(...LAYOUTS),
    fc.array(fc.shuffledSubarray(STEPS, { minLength: 1 }), { minLength: 2, maxLength: 4 }),
  )
  .map(([layout, lists]) => {
    const groups = lists.map((steps, at) => ({
      key: at,
      words: TOPICS[at],
      tasks: steps.map((words) => ({ key: `${at} ${words}`, words, box: " ", notes: [] })),
    }));
    renumber({ layout, groups });
    return { layout, groups };
  });

export const EDIT_TYPES = [
  "tick",
  "note",
  "reword",
  "overwrite",
  "move",
  "remove",
  "add",
  "retitle",
  "addGroup",
];

export const planEdits = (types = EDIT_TYPES) =>
  fc.array(fc.record({ type: fc.constantFrom(...types), subject: fc.nat(99), other: fc.nat(99) }), {
    minLength: 1,
    maxLength: 4,
  });

const tasksOf = ({ groups }) => groups.flatMap(({ tasks }) => tasks);

/** Edits only the groups and tasks that a side `owns`. What is new gets the next free label. */
export function editedPlan({ layout, groups: original }, edits, { side, renumbers, owns = () => true }) {
  const plan = { layout, groups: structuredClone(original) };
  const { groups } = plan;
  const used = new Set(tasksOf(plan).map(({ label }) => label));
  const newTask = (group, key, words) => {
    let count = 1;
    while (used.has(layout.label(group.number, count, count))) count++;
    const label = layout.label(group.number, count, count);
    used.add(label);
    return { key, words, label, box: " ", notes: [] };
  };

  for (const [step, { type, subject, other }] of edits.entries()) {
    const key = `${side}${step}`;
    const places = groups.flatMap((group) =>
      group.tasks.filter((task) => owns(task, group)).map((task) => [group, task]),
    );
    if (places.length === 0) break;
    const [group, task] = places[subject % places.length];
    const takeOut = () => group.tasks.splice(group.tasks.indexOf(task), 1);
    const put = (item) => group.tasks.splice(other % (group.tasks.length + 1), 0, item);
    const actions = {
      tick: () => Object.assign(task, { box: "x" }),
      note: () => task.notes.push(`Note ${key}`),
      reword: () => Object.assign(task, { words: `${task.words} for ${key}` }),
      overwrite: () => Object.assign(task, { words: `Quiz ${key}` }),
      move: () => put(...takeOut()),
      remove: takeOut,
      add: () => put(newTask(group, key, `Job ${key}`)),
      retitle: () => Object.assign(group, { words: `${group.words} ${key}` }),
      addGroup() {
        const added = { key, number: groups.length + 1, words: `Extra ${key}` };
        added.tasks = [
          newTask(added, `${key} step`, renumbers ? STEPS[subject % STEPS.length] : `Job ${key}`),
        ];
        groups.splice(renumbers ? other % groups.length : groups.length, 0, added);
      },
    };
    actions[type]();
  }
  if (renumbers) renumber(plan);
  return plan;
}

export function textOfPlan({ layout: { title, indent }, groups }) {
  const linesOf = ({ box, label, words, notes }) => [
    `${indent}- [${box}] ${label} ${words}\n`,
    ...notes.map((note) => `${indent}  - ${note}\n`),
  ];
  return groups
    .flatMap(({ number, words, tasks }) => [`${title(number)} ${words}\n`, ...tasks.flatMap(linesOf)])
    .join("");
}
