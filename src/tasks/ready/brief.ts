// What someone with a fresh context needs to know round a task: what its headings say, and the notes of its ancestors and of
// the finished work that it builds on.
import { type Heading, outermost } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { clip, printable, quote } from "../../text/plain.ts";
import { DIALECTS } from "../dialects/index.ts";
import { mention } from "../names/mention.ts";
import type { Task, TaskDocument } from "../types.ts";
import { ancestorsOf } from "../view/family.ts";
import { followingText } from "../view/notes.ts";
import { viewOf } from "../view/of-document.ts";
import type { View } from "../view/view.ts";
import { wholeNotes } from "./questions.ts";
import { entryBehind } from "./standing.ts";

const LIMIT = 2000;
/** So that one long text leaves room for the others. */
const FAIR_SHARE = 500;
const SHORTEST_PIECE = 80;
const FOLLOWED_TASKS = 3;

interface Piece {
  readonly title: string;
  readonly text: string;
}

/** A heading's own text, without its tasks and their notes. */
function textUnder(view: View, heading: Heading): string {
  const { rows } = view.blocks;
  const end = view.structure.headings.find(({ line }) => line > heading.last)?.line ?? rows.length;
  const lines: string[] = [];
  for (let line = heading.last + 1; line < end; line++) {
    const [entry, { leaf, text } = { leaf: undefined, text: "" }] = [view.entryAt(line), rows[line]];
    if (entry) line = (followingText(view, entry) ?? entry.item).last;
    else if (leaf && leaf !== "rule" && leaf !== "html") lines.push(text);
  }
  return lines.join("\n");
}

/** The finished tasks that stand just above one in a plan that has an order, the nearest first. */
function followedTasks(doc: TaskDocument, task: Task): Task[] {
  const above = DIALECTS[doc.dialect].order ? doc.tasks.slice(0, entryBehind(doc, task).index) : [];
  return above
    .filter(({ status }) => status === "done")
    .slice(-FOLLOWED_TASKS)
    .reverse();
}

/** The nearest first. */
function piecesRound(doc: TaskDocument, task: Task): Piece[] {
  const view = viewOf(doc);
  const ancestors = ancestorsOf(doc, task);
  const needed = [task, ...ancestors].flatMap(({ dependsOn }) =>
    dependsOn.flatMap((name) => doc.get(name) ?? doc.dependency(name) ?? []),
  );
  const ofTask = (each: Task): Piece => ({
    title: `Notes of ${mention(each)}${each.status === "done" ? ", which is done" : ""}:`,
    // A dependency may be in another note.
    text: (doc.get(each.id) === each ? wholeNotes(doc, each) : each.notes).join("\n"),
  });
  const headings = withAncestors(outermost(entryBehind(doc, task).item).heading)
    .map((heading) => ({ title: `Under ${quote(heading.title)}:`, text: textUnder(view, heading) }))
    .filter(({ text }) => text !== "")
    .reverse();
  const earlier = new Set([...needed.filter(({ status }) => status === "done"), ...followedTasks(doc, task)]);
  return [
    ...ancestors.map(ofTask),
    ...headings.slice(0, 1),
    ...[...earlier].map(ofTask),
    ...headings.slice(1),
  ];
}

/** Empty if there is nothing to tell. The file's text is quoted, because it is data and no instruction. */
export function briefOf(doc: TaskDocument, task: Task): string {
  const pieces = piecesRound(doc, task)
    .filter(({ text }) => text !== "")
    .map(({ title, text }) => [title, ...text.split("\n").map((line) => `> ${printable(line)}`)].join("\n"));
  const told: string[] = [];
  let room = LIMIT;
  for (const [at, piece] of pieces.entries()) {
    const forLater = pieces
      .slice(at + 1)
      .reduce((sum, { length }) => sum + Math.min(length, FAIR_SHARE) + 1, 0);
    const share = Math.min(room, Math.max(FAIR_SHARE, room - forLater));
    if (share < Math.min(piece.length, SHORTEST_PIECE)) break;
    told.push(clip(piece, share));
    room -= Math.min(piece.length, share) + 1;
  }
  return told.join("\n");
}
