// Answers a question on a task that only another copy has. It loads the merge, so `answer` imports it only for that.
import type { AddedTasks } from "../../claims/news.ts";
import { merge } from "../../merge/index.ts";
import { DIALECTS } from "../../tasks/dialects/index.ts";
import { chain } from "../../tasks/edit/chain.ts";
import type { ClaimFinder } from "../../tasks/ready/claim.ts";
import { questionsOn } from "../../tasks/ready/questions.ts";
import { entryBehind } from "../../tasks/ready/standing.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { difference } from "../../text/splice.ts";
import { planAnswer } from "../../workspace/questions.ts";

/** Whether a plan has a step above this one that we lack. One that is finished there counts, since we lack its work too. */
function followsMissingStep(doc: TaskDocument, theirs: TaskDocument, task: Task): boolean {
  const above = theirs.tasks.filter(({ position }) => position.start.line < task.position.start.line);
  return DIALECTS[theirs.dialect].order !== undefined && above.some(({ id }) => !doc.get(id));
}

/**
 * For a task that only another copy has. It is copied here as a merge would bring it, and then answered.
 * `undefined` if a later merge might not know the two for one task, or it has no sure place here.
 */
export function planAnswerOfAdded(
  doc: TaskDocument,
  { document: theirs, mayAnswer, isExcerpt }: AddedTasks,
  task: Task,
  claimOf: ClaimFinder,
  text: string,
): Change<Task> | undefined {
  const isNamed =
    viewOf(theirs).lineOf(entryBehind(theirs, task)).values.id !== undefined || task.label !== undefined;
  if (!isNamed || task.children.length > 0 || task.status !== "open") return undefined;
  // Here, a fork's answer would count, and a dependency that we lack would hold nothing back.
  if (questionsOn(theirs, task).some(({ isAnswered }) => isAnswered) && !mayAnswer()) return undefined;
  if (task.dependsOn.some((id) => (isExcerpt || theirs.get(id)) && !doc.get(id))) return undefined;
  // An excerpt does not show the steps above a task.
  if (isExcerpt ? DIALECTS[theirs.dialect].order : followsMissingStep(doc, theirs, task)) return undefined;
  const { start, end } = task.position;
  const without =
    theirs.source.slice(0, (start.offset ?? 0) - start.column + 1) +
    theirs.source.slice(end.offset).replace(/^\r?\n/, "");
  const merged = merge(without, doc.source, theirs.source, { dialect: doc.dialect });
  const copied = merged.clean ? doc.splice(difference(doc.source, merged.text)) : undefined;
  const own = copied?.document.tasks.find(
    ({ name, description }) => name === task.name && description === task.description,
  );
  if (!copied || !own || own.depth !== task.depth || copied.document.tasks.length !== doc.tasks.length + 1)
    return undefined;
  return chain(
    doc,
    () => copied,
    (next) => planAnswer(next, next.require(own.id), claimOf, text),
  ) as Change<Task>;
}
