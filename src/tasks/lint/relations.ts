// Ids, dependencies and subtasks that do not add up.

import { rowAt } from "../../markdown/blocks.ts";
import { quote } from "../../text/plain.ts";
import { labelsInPhrases, phrasesIn } from "../line/dependency-phrase.ts";
import { fullDescriptionOf, isBlankDescription, isStruckThrough } from "../line/description.ts";
import type { FieldName } from "../line/fields.ts";
import { isOwnId, prefixOfOwnId } from "../line/own-ids.ts";
import { rewrite } from "../line/rewrite.ts";
import { isFinished } from "../line/status.ts";
import { findElsewhere, findEntry, holdersOfRepeated } from "../names/lookup.ts";
import { onlyGroups } from "../plan/groups.ts";
import { judgesItsParent } from "../plan/roles.ts";
import { cycleAcrossNotes, describeCycle, linksOf } from "../ready/dependencies.ts";
import { ancestorsIn, deadlocks } from "../ready/graph.ts";
import type { OtherNotes } from "../types.ts";
import type { Entry } from "../view/entries.ts";
import { dependencyNames, dependentsIn } from "../view/notes.ts";
import { isOptional } from "../view/task.ts";
import type { View } from "../view/view.ts";
import type { Problem, Repair } from "./problem.ts";

function placeOfField(view: View, entry: Entry, field: FieldName): Pick<Problem, "line" | "at" | "end"> {
  const { line, opener } = entry.item;
  const { annotations, head, description } = view.lineOf(entry);
  const annotation = annotations.find((each) => each.field === field);
  const span = annotation ?? phrasesIn(description)[0];
  const offset = opener.content + (annotation ? 0 : head.start);
  return { line, at: offset + (span?.start ?? 0), end: span && offset + span.end };
}

function handleAsId(view: View, entry: Entry): Repair[] {
  const { line, opener } = entry.item;
  const { text } = rewrite(view.lineOf(entry), { values: { id: entry.id } }, view.dialect).line;
  return [{ line, text: rowAt(view.blocks, line).text.slice(0, opener.content) + text }];
}

/** "(depends on JIRA-12)" is only a remark in a file that has no such ids. */
function isTicketElsewhere(view: View, entry: Entry, name: string): boolean {
  const isOfItsKind = (label: string): boolean => prefixOfOwnId(label) === prefixOfOwnId(name);
  const isInPhrase = labelsInPhrases(view.lineOf(entry).description).includes(name);
  return isOwnId(name) && isInPhrase && ![...view.entries.byLabel.keys()].some(isOfItsKind);
}

export function* idProblems(view: View, otherNotes: OtherNotes | undefined): Generator<Problem> {
  const { entries } = view;
  for (const [id, [first, ...later]] of entries.shared) {
    const reason = `The id ${id} is also on line ${(first?.item.line ?? 0) + 1}, so it names neither task. Give one of them another.`;
    for (const entry of later) {
      const repair = (): Repair[] => handleAsId(view, entry);
      yield { code: "duplicate-id", ...placeOfField(view, entry, "id"), reason, repair };
    }
  }
  for (const entry of dependentsIn(view)) {
    for (const id of dependencyNames(view, entry, view.lineOf(entry))) {
      if (findEntry(entries, id) || holdersOfRepeated(entries, id) || entries.hiddenIds.has(id)) continue;
      if (isTicketElsewhere(view, entry, id)) continue;
      const place = placeOfField(view, entry, "dependsOn");
      if (!findElsewhere(entries, id, otherNotes)) {
        const reason = `No task has the id ${quote(id)}, so this dependency blocks nothing.`;
        yield { code: "unknown-dependency", ...place, reason };
        continue;
      }
      const cycle = cycleAcrossNotes(view, otherNotes, entry.id, id);
      const reason = `These tasks wait for each other, through another note: ${cycle?.join(" → ")}. Remove one of the dependencies.`;
      if (cycle) yield { code: "circular-dependency", ...place, reason };
    }
  }
}

/** Each is reported at a dependency that is part of it, which may be one that a subtask inherits. */
export function* deadlockProblems(view: View): Generator<Problem> {
  const links = linksOf(view);
  const reported = new Set<Entry>();
  for (const path of deadlocks(links, dependentsIn(view))) {
    const [holder] = path.flatMap((entry, at) =>
      [entry, ...ancestorsIn(links, entry)].filter((each) =>
        links.dependenciesOf(each).includes(path[(at + 1) % path.length] as Entry),
      ),
    );
    if (!holder || reported.has(holder)) continue;
    reported.add(holder);
    const reason = `These tasks wait for each other: ${describeCycle(path.map(view.named))}. Remove one of the dependencies.`;
    yield { code: "circular-dependency", ...placeOfField(view, holder, "dependsOn"), reason };
  }
}

/** Nothing waits for such a task, so without a message its work would be forgotten. */
export function* leftUnderFinished(view: View): Generator<Problem> {
  const { dialect } = view;
  const isOver = (entry: Entry): boolean =>
    isFinished(dialect.statusOf(view.lineOf(entry))) || isStruckThrough(fullDescriptionOf(view, entry));
  for (const entry of view.entries.all) {
    if (!entry.parent || !isOver(entry.parent) || isOver(entry)) continue;
    if (
      isOptional(view, entry) ||
      judgesItsParent(view, entry) ||
      isBlankDescription(fullDescriptionOf(view, entry), dialect.numbersAreLabels)
    )
      continue;
    const isOffered = dialect.subtasksOutliveParent && dialect.statusOf(view.lineOf(entry.parent)) === "done";
    const offered = onlyGroups(view, entry.parent)
      ? "the parent's box is not believed"
      : "it is offered last and nothing waits for it";
    const fate = isOffered ? offered : "it is never offered";
    const reason = `This task is unfinished, but its parent on line ${entry.parent.item.line + 1} is finished or struck through, so ${fate}. Finish it, move it, or reopen the parent.`;
    yield { code: "finished-parent", line: entry.item.line, at: entry.item.opener.content, reason };
  }
}
