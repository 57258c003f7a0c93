// The notes on a held task that its holder has not seen. This runs before each of the holder's commands, so it reads only
// our own copy and those of the other worktrees, and runs no git.

import { join, relative } from "node:path";
import { laterSelf, versionOf } from "../merge/versions.ts";
import { digest } from "../store/state-folders.ts";
import { wholeNotes } from "../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { wholeNotesOf } from "../tasks/view/whole-notes.ts";
import { readCopy } from "./copy-text.ts";
import { otherWorktrees } from "./git/repository.ts";
import { placeOfClaims } from "./lookup.ts";
import type { ClaimRecord } from "./records.ts";

export interface UntoldNote {
  readonly text: string;
  /** Where it is, if not in our copy. */
  readonly branch?: string;
}

const LONGEST_GLANCE = 8000;

/** What stands between the line with a task's words and the next box, if those words occur just once and that box is near. */
function textBelow(text: string, { description }: Task): string | undefined {
  const at = text.indexOf(description);
  if (at < 0 || text.includes(description, at + 1)) return undefined;
  const rest = text.slice(at, at + LONGEST_GLANCE) + (at + LONGEST_GLANCE < text.length ? "" : "\n- [ ] ");
  return /\n(?:.*?\n)??[ \t]*[-*+] (?=\[.\] )/s.exec(rest)?.[0];
}

function notesInWorktrees(doc: TaskDocument, task: Task, path: string): UntoldNote[] {
  const { copy, repository } = placeOfClaims(path);
  const worktrees = repository ? otherWorktrees(repository) : [];
  if (!repository || worktrees.length === 0) return [];
  const below = task.children.length === 0 ? textBelow(doc.source, task) : undefined;
  return worktrees.flatMap(({ root, branch }) => {
    const text = readCopy(doc, join(root, relative(repository.root, copy))) ?? "";
    // This glance spares most copies a reading.
    if (below !== undefined && textBelow(text, task) === below) return [];
    const [view, pair] = [versionOf(doc, text), laterSelf(doc, task.id, doc.source, text)];
    return view && pair?.isSure ? wholeNotesOf(view, pair.now).map((note) => ({ text: note, branch })) : [];
  });
}

/** `path` is that of our copy. Another's note may also be an old one, which our side has changed since. */
export function notesInSight(doc: TaskDocument, task: Task, path: string): UntoldNote[] {
  return [...wholeNotes(doc, task).map((text) => ({ text })), ...notesInWorktrees(doc, task, path)];
}

/** There are none for a claim of 0.2.0, which did not store what its holder had seen. */
export function untoldNotes(doc: TaskDocument, task: Task, { told, copy }: ClaimRecord): UntoldNote[] {
  if (!told.notes) return [];
  const seen = new Set(told.notes);
  return notesInSight(doc, task, copy).filter(
    ({ text }) => !seen.has(digest(text)) && seen.add(digest(text)),
  );
}
