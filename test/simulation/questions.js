// What the oracle knows of questions. Each question and each answer has words of its own, and belongs to one task. An
// answer is to the questions that the person saw, wherever a merge may put its line.
import { Fault } from "./fault.js";
import { ancestors } from "./outline.js";

export const isQuestion = (note) => note.startsWith("Question: ");
export const isTurn = (note) => isQuestion(note) || note.startsWith("Answer: ");

export const nodesIn = ({ oracle }, tree) => oracle.identify(...tree.paths().map(tree.read));
export const isOver = ({ isDone, isDeleted }) => isDone || isDeleted;

/** Gives a function for the questions that any copy has on a task, each with its answers. */
export function questionsNow(world) {
  const copies = [
    ...world.trees.map((tree) => nodesIn(world, tree)),
    ...world.rejected.map(({ nodes }) => nodes),
  ];
  return (who) => {
    const notes = [...new Set(copies.flatMap((nodes) => nodes.get(who)?.notes ?? []))];
    return notes.filter(isQuestion).map((note) => ({
      note,
      answers: notes.filter((each) => world.turns.get(each)?.isTo?.includes(note)),
    }));
  };
}

export const stillOpen = (questions) =>
  questions.flatMap(({ note, answers }) => (answers.length > 0 ? [] : note));

/** A command may copy a task's own questions and answers from elsewhere. This adds those to what `node` should have. */
export function allowCopies(world, tree, node) {
  const notes = nodesIn(world, tree).get(node.who)?.notes ?? [];
  const own = notes.filter((note) => world.turns.get(note)?.who === node.who);
  node.notes = [...new Set([...node.notes, ...own])];
}

/** For a task that `take` has just given out. */
export function checkTaken(world, { name, tree }, node, { task, brief, notesElsewhere }) {
  const questionsOn = questionsNow(world);
  for (const each of [node, ...ancestors(node)].filter(({ box }) => box)) {
    allowCopies(world, tree, each);
    if (isOver(each.who) || node.who.isDeleted) continue;
    const got = `${name} got "${node.who.name}"`;
    const questions = questionsOn(each.who);
    const [open] = stillOpen(questions);
    if (open) throw new Fault("open question", `${got}, while "${each.who.name}" has "${open}"`);
    const told = each === node ? task.notes.join() : brief;
    // Where the task has other words in the copy with the answer, that is shown and not copied.
    const doubted = notesElsewhere.flatMap(({ text, isDoubtful }) => (isDoubtful ? text : []));
    for (const note of questions.flatMap(({ note, answers }) => [note, ...answers]))
      if (!doubted.includes(note) && (!each.notes.includes(note) || !told.includes(note)))
        throw new Fault("no answer", `${got} without "${note}" of "${each.who.name}"`);
    if (questions.length > 0) world.count("taken with an answer");
  }
}
