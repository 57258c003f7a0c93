import { TURN, turnOf } from "../tasks/view/whole-notes.ts";
import { foldText } from "../text/fold.ts";
import { anyPart, type MergeNode } from "./nodes.ts";
import { isAnswerPart, type MergePart, ownText } from "./parts.ts";
import { SIDES, VERSION_NAMES } from "./sides.ts";

export const partsOfSides = (node: MergeNode): MergePart[] => SIDES.flatMap((side) => node[side] ?? []);

const unquoted = (text: string): string => text.replace(/^[ \t>]+/gm, "");

/** The answers that were typed right below a note's first line, with no bullet. */
const answerLinesIn = ({ head, lines }: MergePart): string[] =>
  head ? lines.map(({ inner }) => inner.trim()).filter((line) => turnOf(line) === "answer") : [];

export function holdsAnswer(part: MergePart): boolean {
  if (part.task) return false;
  const name = unquoted(part.name);
  const answers = [...(turnOf(name) === "answer" ? [name] : []), ...answerLinesIn(part)];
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

/** Of two runs of notes that go in at one spot, the lower goes first: one that starts with the answer to an old question. */
export function turnPrecedence(nodes: readonly MergeNode[], from: number): number {
  const turns = nodes
    .slice(from)
    .flatMap((node) => (!anyPart(node).task && turnOf(unquoted(anyPart(node).name))) || []);
  return turns[0] === "answer" ? 0 : 1;
}

/** The questions and answers in a note's own lines, without their layout. */
function turnsIn(part: MergePart): string[] {
  if (part.task) return [];
  const turns: string[] = [];
  for (const line of unquoted(ownText(part)).split("\n")) {
    if (turnOf(line)) turns.push(line);
    else if (turns.length > 0) turns.push(`${turns.pop()} ${line}`);
  }
  return turns.map(foldText);
}

function turnsAbove({ parent, place }: MergePart): string[] {
  if (!parent) return [];
  const outer = parent.task ? [] : [...turnsAbove(parent), ...turnsIn(parent)];
  return [...outer, ...parent.children.slice(0, place).flatMap(turnsIn)];
}

/** Each of a note's answers with the questions above it, since two questions may both get "Yes". */
function answerKeys(part: MergePart): string[] {
  const own = turnsIn(part);
  return own.flatMap((turn, at) => {
    if (turnOf(turn) !== "answer") return [];
    const above = [...turnsAbove(part), ...own.slice(0, at)];
    return JSON.stringify([above.filter((each) => turnOf(each) === "question"), turn]);
  });
}

/** The keys of the answers with no bullet of their own, in a note or under it. */
function typedKeys(part: MergePart): string[] {
  if (part.task) return [];
  return [...answerKeys(part).slice(isAnswerPart(part) ? 1 : 0), ...part.children.flatMap(typedKeys)];
}

/** All that a part's notes say, and how they are nested. */
const notesText = ({ children }: MergePart): string =>
  JSON.stringify(children.flatMap((child) => (child.task ? [] : [ownText(child), notesText(child)])));

/** Whether each side has changed a node's notes in its own way. If only one has, even a question that it put above an answer stays there. */
export function hasNotesOfBothSides(node: MergeNode): boolean {
  const texts = VERSION_NAMES.map((version) => (node[version] ? notesText(node[version]) : "[]"));
  return new Set(texts).size === texts.length;
}

/** `children` are a task's. An answer that `take` has copied as a bullet gives its place to the one that was typed with none. */
export function withTurnsInOrder(children: readonly MergeNode[]): MergeNode[] {
  const typed = new Map(
    children.flatMap((node) => {
      const old = node.base ? typedKeys(node.base) : [];
      const added = partsOfSides(node)
        .flatMap(typedKeys)
        .filter((key) => !old.includes(key));
      return added.map((key) => [key, node] as const);
    }),
  );
  const originalOf = (node: MergeNode): MergeNode => {
    const part = anyPart(node);
    if (node.base || !isAnswerPart(part) || part.children.length > 0 || turnsIn(part).length !== 1)
      return node;
    const key = answerKeys(part)[0] ?? "";
    const original = typed.get(key);
    // A side that has it in both forms has written two answers.
    const hasBoth = SIDES.some(
      (side) => node[side] && original?.[side] && typedKeys(original[side]).includes(key),
    );
    return original && !hasBoth ? original : node;
  };
  const kept = [...new Set(children.map(originalOf))];
  const end = kept.findLastIndex((node) => partsOfSides(node).some(holdsAnswer)) + 1;
  const open = kept.slice(0, end).filter(isOpenQuestion);
  return [...kept.slice(0, end).filter((node) => !open.includes(node)), ...open, ...kept.slice(end)];
}

/** The task and those of its notes that have a question or an answer in their own lines. */
export function partsWithTurns(part: MergePart): MergePart[] {
  const hasTurn = unquoted(ownText(part)).split("\n").some(turnOf);
  return [...(hasTurn ? [part] : []), ...part.children.filter(({ task }) => !task).flatMap(partsWithTurns)];
}
