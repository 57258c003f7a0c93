// Changes the fields of one task, with all that follows from a new status.
import { dependenciesOf } from "../dependencies.ts";
import { type Entry, subtree } from "../entries.ts";
import { mayBeLabel } from "../line.ts";
import { labels } from "../lookup.ts";
import { notesOf } from "../notes.ts";
import { type LineChanges, rewrite } from "../rewrite.ts";
import { isFinished } from "../status.ts";
import type { Draft, Mark } from "./draft.ts";
import { dependencyValue, specValue } from "./links.ts";
import { addNote } from "./note.ts";
import { recur } from "./recur.ts";
import { removeTask } from "./remove.ts";
import type { Request } from "./request.ts";
import { withStatus } from "./stamps.ts";

function warnOfUnfinished(draft: Draft, entry: Entry, what: string, others: readonly Entry[]): void {
  const unfinished = others.filter((other) => !isFinished(draft.status(other)));
  if (unfinished.length > 0)
    draft.warnings.push(
      `${draft.quoted(entry)} has unfinished ${what}: ${labels(unfinished.map(draft.view.named))}.`,
    );
}

/** Names the tasks that may now be free. Whether they are is decided when the change is complete. */
function finish(draft: Draft, entry: Entry): void {
  const { view } = draft;
  warnOfUnfinished(draft, entry, "dependencies", dependenciesOf(view, entry));
  warnOfUnfinished(draft, entry, "subtasks", subtree(entry).slice(1));
  if (entry.parent) draft.record("finishable", draft.markOf(entry.parent));
  for (const other of view.entries.dependents) {
    if (dependenciesOf(view, other).includes(entry)) draft.record("unblocked", draft.markOf(other));
  }
}

function complete(draft: Draft, mark: Mark): void {
  recur(draft, mark);
  const entry = draft.entry(mark);
  if (draft.view.lineOf(entry).values.onCompletion !== "delete") return;
  const held = entry.children.length > 0 ? "subtasks" : notesOf(draft.view, entry).length > 0 && "notes";
  if (held)
    draft.warnings.push(`${draft.quoted(entry)} was not deleted on completion, because it has ${held}.`);
  else removeTask(draft, mark);
}

export function editTask(draft: Draft, mark: Mark, request: Request): void {
  const { description, status, note, dependsOn, spec } = request;
  const old = draft.view.lineOf(draft.entry(mark));
  const oldStatus = draft.status(draft.entry(mark));
  // A letter in the box is open only by default, so asking for open does change it.
  const newStatus = status === oldStatus && !mayBeLabel(old) ? undefined : status;

  const values = { ...request.values };
  if (dependsOn) values.dependsOn = dependencyValue(draft, mark, dependsOn);
  if (spec !== undefined) values.spec = spec ? specValue(draft, mark) : null;
  const own: LineChanges = newStatus
    ? withStatus(draft, newStatus, old.annotations.length === 0, values)
    : { values };
  const changes = { ...own, description };

  const result = rewrite(draft.view.lineOf(draft.entry(mark)), changes, draft.dialect);
  const isStamped = old.hasPiId && draft.dialect.stampsModified && result.line.values.created !== draft.today;
  if (isStamped && values.modified === undefined && (result.splices.length > 0 || note !== undefined)) {
    changes.values = { ...changes.values, modified: draft.today };
  }
  draft.write(mark, changes);
  if (note !== undefined) addNote(draft, mark, note);

  const entry = draft.entry(mark);
  if (status === "in-progress") {
    draft.record(newStatus ? "started" : "alreadyStarted", mark);
    if (newStatus) warnOfUnfinished(draft, entry, "dependencies", dependenciesOf(draft.view, entry));
    else draft.warnings.push(`${draft.quoted(entry)} was already in progress.`);
  }
  if (newStatus && isFinished(newStatus) && !isFinished(oldStatus)) finish(draft, entry);
  if (newStatus === "done") complete(draft, mark);
}
