// People type answers in many forms. Every pair of edits to one task must conflict, or keep what each side's notes mean.
import { expect, test } from "vitest";
import { merge, parse } from "../../src/index.ts";
import { questionsOn, wholeNotes, wordsOfTurn } from "../../src/tasks/ready/questions.ts";

const FORMS = {
  bullet: (words) => `  - Answer: ${words}\n`,
  nested: (words) => `    - Answer: ${words}\n`,
  line: (words) => `    Answer: ${words}\n`,
  "outer line": (words) => `  Answer: ${words}\n`,
  paragraph: (words) => `\n  Answer: ${words}\n`,
  quote: (words) => `  > Answer: ${words}\n`,
  "nested quote": (words) => `    > Answer: ${words}\n`,
  "two lines": (words) => `  - Answer: ${words}\n    at last\n`,
};
const [TASK, PORT, HOST] = ["- [ ] Serve\n", "  - Question: Port?\n", "  - Question: Host?\n"];
const inEachForm = (name, textOf) =>
  Object.entries(FORMS).map(([form, write]) => [`${name} (${form})`, textOf(write)]);
const BASES = [
  ["no question", TASK],
  ["open", TASK + PORT],
  ...inEachForm("answered", (write) => TASK + PORT + write("old")),
];

function read(text) {
  const doc = parse(text);
  const [task] = doc.tasks;
  return { doc, task, notes: wholeNotes(doc, task), questions: questionsOn(doc, task) };
}

/** Each by its name. A "rival" gives other words than "answer" does, and "alike" the same words to another question. */
function editsOf(base) {
  const asked = base.includes(PORT) ? base : base + PORT;
  const [old] = read(base).questions.flatMap(({ answers }) => answers);
  const bulleted = old && `${TASK}${PORT}  - ${old.replace("\n", "\n    ")}\n`;
  const edits = [
    ["nothing", base],
    ["ask", base + HOST],
    ["note", `${base}  - Hurry\n`],
    ["subtask", `${base}  - [ ] Listen\n`],
    ["tick", base.replace("[ ]", "[x]")],
    ["rival", asked + FORMS.bullet("stale")],
    ["typed rival", asked + FORMS.line("stale")],
    ...inEachForm("answer", (write) => asked + write("new")),
    ["ask and answer", base + HOST + FORMS.bullet("local")],
    ...["bullet", "line", "paragraph"].map((form) => [
      `ask and answer alike (${form})`,
      base + HOST + FORMS[form]("new"),
    ]),
  ];
  if (old) edits.push(["correct", base.replace("old", "right")], ["give a bullet", bulleted]);
  return edits;
}

/** What a worker may make of `base` once `take` has copied the notes that `other` added. */
function copiesOf(base, other) {
  const { doc, task, notes } = read(base);
  const added = read(other).notes.filter((note) => /^(Question|Answer)/.test(note) && !notes.includes(note));
  if (added.length === 0) return [];
  const copy = doc.apply(added.map((note) => ({ type: "edit", id: task.id, fields: { note } }))).document
    .source;
  const again = `${copy}  - Question: When?\n`;
  return [
    ["copy", copy],
    ["copy and ask", again],
    ["copy, ask and answer", again + FORMS.bullet("new")],
  ];
}

const meanings = new Map();

/** What a text says, whatever its layout. */
function meaningOf(text) {
  if (meanings.has(text)) return meanings.get(text);
  const { doc, task, notes, questions } = read(text);
  const facts = [
    ...questions.flatMap(({ note, isAnswered, answers }) => [
      note,
      ...(isAnswered ? [`${note} is answered`] : []),
      ...answers.map((answer) => `${note} -> ${wordsOfTurn(answer)}`),
    ]),
    ...notes.filter((note) => !note.startsWith("Question")).map((note) => (/^Answer/.test(note) ? [] : note)),
    `${task.status} task`,
    ...doc.tasks.map(({ description }) => description),
  ].flat();
  const answerCount = text.split("Answer:").length - 1;
  const strays = answerCount - questions.flatMap(({ answers }) => answers).length;
  meanings.set(text, { facts, questions, strays });
  return meanings.get(text);
}

/** Why a clean result is wrong, if it is. */
function faultOf(...texts) {
  const [base, one, other, result] = texts.map(meaningOf);
  const isKept = (fact) =>
    !base.facts.includes(fact) || [one, other].every(({ facts }) => facts.includes(fact));
  const expected = [...new Set([...one.facts, ...other.facts])].filter(isKept);
  if (result.facts.toSorted().join() !== expected.toSorted().join())
    return "a note is lost, doubled or misplaced";
  if (result.strays !== 0) return "an answer has no question";
  for (const { note, answers } of result.questions) {
    const [old, ...sides] = [base, one, other].map(
      ({ questions }) => questions.find((each) => each.note === note)?.answers ?? [],
    );
    const added = answers.filter((answer) => !old.includes(answer));
    const isCorrected = old.some((answer) => !answers.includes(answer));
    if (!isCorrected && !sides.some((side) => added.every((answer) => side.includes(answer))))
      return "two answers are kept, and nothing shows which is the later";
    if (answers.length > 0 && !sides.some((side) => side.at(-1) === answers.at(-1)))
      return "a stale answer is the last";
  }
  return undefined;
}

const COMMON = /^(nothing|ask|note|subtask|tick|ask and answer|answer \(bullet\))$/;

/** Edits that have only bullets, and a copy of an answer in any form, unless an old paragraph or quote parts the two. */
function mustBeClean(base, one, other) {
  if (other === "copy") return !/\((paragraph|quote)\)/.test(base) && one !== "correct";
  return /^(no question|open|answered \(bullet\))$/.test(base) && COMMON.test(one) && COMMON.test(other);
}

test.each(BASES)("from a task with %s, a clean merge keeps every answer with its question", (name, base) => {
  const edits = editsOf(base);
  const faults = [];
  const counts = { clean: 0, conflict: 0 };
  for (const [at, [oneName, one]] of edits.entries()) {
    for (const [otherName, other] of [...edits.slice(at + 1), ...copiesOf(base, one)]) {
      for (const { clean, text } of [merge(base, one, other), merge(base, other, one)]) {
        counts[clean ? "clean" : "conflict"]++;
        const needless = mustBeClean(name, oneName, otherName) && "a needless conflict";
        const fault = clean ? faultOf(base, one, other, text) : needless;
        if (fault) faults.push({ fault, edits: `${oneName} + ${otherName}`, text });
      }
    }
  }
  expect(counts.clean).toBeGreaterThan(0);
  expect(faults).toEqual([]);
});

test.each([
  ["in place of a question", TASK + PORT, `${TASK}  - Hurry\n`, `${TASK}${PORT}  - Hurry\n`],
  ["below an answer", TASK + PORT, `${TASK}${PORT}  - Hurry\n`, `${TASK}${PORT}\n  Answer: 80\n  - Hurry\n`],
  [
    "in place of a nested note",
    `${TASK}  - Log\n    - Old\n`,
    `${TASK}  - Log\n    - Hurry\n`,
    `${TASK}  - Log\n    - Old\n    - Hurry\n`,
  ],
])("a note that both sides added, one of them %s, conflicts and is not doubled", (_, base, one, other) => {
  for (const { conflicts, text } of [merge(base, one, other), merge(base, other, one)]) {
    expect(conflicts.map(({ message }) => message).join()).toContain('its own note "Hurry"');
    for (const half of [/<{7}.*?={7}/gs, /={7}.*?>{7}/gs])
      expect(text.replace(half, "").match(/Hurry/g)).toHaveLength(1);
  }
});

/** In both orders, the merge conflicts, and each half of the conflict is its side's text. */
function expectEachHalfWhole(base, one, other) {
  for (const [ours, theirs] of [
    [one, other],
    [other, one],
  ]) {
    const { clean, text } = merge(base, ours, theirs);
    expect(clean).toBe(false);
    expect(text.replace(/^={7}.*?^>{7}.*?\n|^<{7}.*?\n/gms, "")).toBe(ours);
    expect(text.replace(/^<{7}.*?^={7}\n|^>{7}.*?\n/gms, "")).toBe(theirs);
  }
}

test("a note that one side moved to a task and the other copied there is there once", () => {
  const [note, ship] = ["  - Hurry\n", "- [ ] Ship\n"];
  const [base, moved, copied] = [TASK + ship + note, TASK + note + ship, TASK + note + ship + note];
  expect(merge(base, moved, copied)).toMatchObject({ clean: true, text: moved });
  expect(merge(base, copied, moved)).toMatchObject({ clean: true, text: moved });
});

test("an edit of a note does not follow its words to another task", () => {
  const [note, ship] = ["  - Hurry up\n", "- [ ] Ship\n"];
  const [base, moved, edited] = [
    TASK + ship + note,
    TASK + note + ship,
    `${TASK + ship}  - Hurry up, please\n`,
  ];
  expect(merge(base, moved, edited).conflicts).toMatchObject([{ kind: "delete" }]);
});

test("a question that one side moved under a note and the other copied there conflicts and is not doubled", () => {
  const log = `${TASK}  - Log\n`;
  const [base, moved, copied] = [log + PORT, `${log}  ${PORT}`, `${log}  ${PORT}${PORT}`];
  expectEachHalfWhole(base, moved, copied);
});

test("the same answer to two questions conflicts, and each half has it below its own question", () => {
  const [host, answer] = ["  - Question: Host?\n", "  - Answer: Any\n"];
  const [first, second] = [TASK + PORT + answer + host, TASK + PORT + host + answer];
  expectEachHalfWhole(TASK + PORT + host, first, second);
});

test("questions and answers that both sides reordered conflict, and each half has its own order", () => {
  const [answer, log] = ["  - Answer: Any\n", `  - Log\n  ${HOST}`];
  for (const notes of [
    [PORT + answer + log, log + PORT + answer, PORT + log + answer],
    [PORT + answer + HOST, HOST + PORT + answer, PORT + HOST + answer],
    [PORT + answer + HOST, HOST + PORT + answer, answer + HOST + PORT],
    [HOST + PORT + answer, HOST + answer + PORT, PORT + answer + HOST],
  ]) {
    expectEachHalfWhole(...notes.map((each) => TASK + each));
  }
});

test("a new question on another task is not taken for a removed one that was reworded", () => {
  const other = "- [ ] Write manual\n";
  const ours = TASK + other + HOST;
  expect(merge(TASK + PORT + other, ours, TASK + other)).toMatchObject({ clean: true, text: ours });
});

test("an answer that each side moved to another question with the same words is not doubled", () => {
  const no = FORMS.line("No");
  const [base, ours, theirs] = [
    [PORT, PORT, no, PORT, no],
    [PORT, PORT, PORT, no, no],
    [PORT, no, PORT, PORT, no],
  ].map((notes) => TASK + notes.join(""));
  expect(merge(base, ours, theirs).clean).toBe(false);
  expect(merge(base, theirs, ours).clean).toBe(false);
});
