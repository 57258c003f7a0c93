// Closes a draft: makes sure that no handle has passed to another task, and reports what happened.
import { tighten } from "../../text/splice.ts";
import { waitingOn } from "../dependencies.ts";
import type { Entry } from "../entries.ts";
import { isFinished } from "../status.ts";
import type { Change, Task, TaskDocument } from "../types.ts";
import type { View } from "../view.ts";
import type { Draft, Effect, Mark } from "./draft.ts";

/** The tasks that now answer to a name which was another task's. */
function usurpers(draft: Draft): Entry[] {
  const { base, view } = draft;
  if (view.entries === base.entries) return [];
  return view.entries.unnamed.filter((entry) => {
    const owner = base.entries.byId.get(entry.id);
    return owner !== undefined && draft.locate(owner.index) !== entry;
  });
}

/** Writing one id changes the number of twins, which often settles the rest, so the subject is tried first. */
function keepHandles(draft: Draft, subject: Mark | undefined): void {
  for (let found = usurpers(draft); found[0]; found = usurpers(draft)) {
    const own = subject === undefined ? undefined : draft.locate(subject);
    const mark = draft.markOf(own && found.includes(own) ? own : found[0]);
    draft.write(mark, { values: { id: draft.base.entries.all[mark]?.id ?? draft.freshId() } });
  }
}

export function closeDraft(
  draft: Draft,
  subject: Mark | undefined,
  documentOf: (view: View) => TaskDocument,
): Change {
  keepHandles(draft, subject);
  const document = documentOf(draft.view);
  const current = (mark: Mark): Task | undefined => {
    const entry = draft.locate(mark);
    return entry && document.get(entry.id);
  };
  const tasksWith = (effect: Effect): Task[] => {
    const marks = new Set(draft.effects.filter((record) => record.effect === effect).map(({ mark }) => mark));
    return [...marks]
      .flatMap((mark) => current(mark) ?? [])
      .sort((a, b) => a.position.start.line - b.position.start.line);
  };
  const isOpen = (task: Task): boolean => !isFinished(task.status);
  const { source } = draft.base.blocks;
  return {
    source,
    splices: tighten(source, draft.splices),
    document,
    task: subject === undefined ? undefined : (current(subject) ?? draft.removed.get(subject)),
    warnings: draft.warnings,
    added: tasksWith("added"),
    moved: tasksWith("moved"),
    removed: [...draft.removed.values()],
    recurred: tasksWith("recurred"),
    started: tasksWith("started"),
    alreadyStarted: tasksWith("alreadyStarted"),
    unblocked: tasksWith("unblocked").filter(
      (task) => isOpen(task) && waitingOn(document, task).length === 0,
    ),
    finishable: tasksWith("finishable").filter(
      (task) => isOpen(task) && !task.children.some((id) => isOpen(document.require(id))),
    ),
    specified: tasksWith("specified"),
  };
}
