// An answer closes every question above it. So among a task's notes, the merge's order must not close one that is open.
import { TURN, turnOf } from "../tasks/view/whole-notes.ts";
import { anyPart, type MergeNode } from "./nodes.ts";
import { isAnswerPart, type MergePart } from "./parts.ts";
import { SIDES } from "./sides.ts";

const partsOfSides = (node: MergeNode): MergePart[] => SIDES.flatMap((side) => node[side] ?? []);

/** The answers that were typed right below a note's first line, with no bullet. */
const answerLinesIn = ({ head, lines }: MergePart): string[] =>
  head ? lines.map(({ inner }) => inner.trim()).filter((line) => turnOf(line) === "answer") : [];

function holdsAnswer(part: MergePart): boolean {
  if (part.task) return false;
  const answers = [...(turnOf(part.name) === "answer" ? [part.name] : []), ...answerLinesIn(part)];
  const hasText = (answer: string): boolean =>
    answer.replace(TURN, "") !== "" || part.lines.length + part.children.length > 0;
  return answers.some(hasText) || part.children.some(holdsAnswer);
}

function isOpenQuestion(node: MergeNode): boolean {
  const { task, name } = anyPart(node);
  const isAnswered = (part: MergePart): boolean =>
    part.parent?.children.slice(part.place).some(holdsAnswer) === true;
  return !task && turnOf(name) === "question" && !partsOfSides(node).some(isAnswered);
}

/** `children` are a task's. An answer that `take` has copied as a bullet is left out where the question has it as a line. */
export function withTurnsInOrder(children: readonly MergeNode[]): MergeNode[] {
  const typed = children.flatMap(partsOfSides).flatMap((part) => (part.task ? [] : answerLinesIn(part)));
  const isCopy = (node: MergeNode): boolean => {
    const part = anyPart(node);
    return (
      !node.base &&
      isAnswerPart(part) &&
      part.lines.length + part.children.length === 0 &&
      typed.includes(part.name)
    );
  };
  const kept = children.filter((node) => !isCopy(node));
  const end = kept.findLastIndex((node) => partsOfSides(node).some(holdsAnswer)) + 1;
  const open = kept.slice(0, end).filter(isOpenQuestion);
  return [...kept.slice(0, end).filter((node) => !open.includes(node)), ...open, ...kept.slice(end)];
}
