// Finds the open task that a new one repeats.

import { foldText } from "../../text/fold.ts";
import { isFinished } from "../line/status.ts";
import type { Task, TaskDocument } from "../types.ts";
import { viewOf } from "../view/of-document.ts";
import { type MentionedTask, mention, nameAndText, twinWarning } from "./mention.ts";

/** The same words under another parent are usually other work, as "Write the tests" is. */
export function twinWarnings(doc: TaskDocument, task: Task): string[] {
  const view = viewOf(doc);
  const wordsOf = (each: MentionedTask): string => nameAndText(each).text;
  const own = wordsOf(task);
  const twin = view.entries.all.find((entry) => {
    if (entry.id === task.id || entry.parent?.id !== task.parent) return false;
    const words = wordsOf(view.named(entry));
    return (
      words.length === own.length &&
      foldText(words) === foldText(own) &&
      !isFinished(view.dialect.statusOf(view.lineOf(entry)))
    );
  });
  return twin ? [twinWarning(mention(view.named(twin)))] : [];
}
