// How a careful person settles a conflict. They know which task is which, and carry the other side's changes over.
import { ancestors, attach, detach, newNode, number, print, statusOf } from "./outline.js";
import { isQuestion, isTurn } from "./questions.js";

const PROGRESS = ["open", "started", "failed", "done"];
const progressOf = (node) => PROGRESS.indexOf(statusOf(node));

/** A question that neither side has answered goes last, or the other side's answer would seem to be to it. */
function joinNotes(...sides) {
  const hasAnswer = (notes, question) =>
    notes.includes(question) &&
    notes.slice(notes.indexOf(question)).some((note) => isTurn(note) && !isQuestion(note));
  const isOpen = (note) => isQuestion(note) && !sides.some((notes) => hasAnswer(notes, note));
  return [...new Set(sides.flat())].sort((a, b) => isOpen(a) - isOpen(b));
}

/** Changes `ours`, and gives its text. Gives nothing if a task would be left with no place. */
export function resolve(kind, base, ours, theirs) {
  for (const [who, their] of theirs) {
    const was = base.get(who);
    if (!was && !ours.has(who)) ours.set(who, { ...newNode(their), who });
    const our = ours.get(who);
    if (!our || !their.parent) continue;

    for (const part of ["words", "fields"]) if (our[part] === was?.[part]) our[part] = their[part];
    // A start or a failure that one side has cleared does not return from the other, which has only left it as it was.
    const isLeft = (node) =>
      ["started", "failed"].includes(statusOf(node)) && was && statusOf(was) === statusOf(node);
    if (isLeft(our) || (!isLeft(their) && progressOf(their) > progressOf(our))) our.box = their.box;
    our.notes = joinNotes(our.notes, their.notes);
    if (our.parent && their.parent.who === (was ?? our).parent.who) continue;
    const parent = ours.get(their.parent.who);
    if (!parent || [parent, ...ancestors(parent)].includes(our)) return undefined;
    attach(our, parent, their.parent.children.indexOf(their));
  }

  const deleted = [...ours.values()].filter(({ who }) => base.has(who) && !theirs.has(who));
  if (deleted.some(({ children }) => children.some((child) => !deleted.includes(child)))) return undefined;
  deleted.forEach(detach);
  const [root] = ours.values();
  number(root, kind, true);
  return print(root);
}
