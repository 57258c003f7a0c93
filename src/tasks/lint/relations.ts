// Ids, dependencies and subtasks that do not add up.
import { rowAt } from "../../markdown/blocks.ts";
import { quote } from "../../text/plain.ts";
import { describeCycle, linksOf } from "../dependencies.ts";
import { fullDescriptionOf, isBlankDescription, isStruckThrough } from "../description.ts";
import type { DialectRules } from "../dialects/rules.ts";
import type { Entry } from "../entries.ts";
import type { FieldName } from "../fields.ts";
import { ancestorsIn, deadlocks } from "../graph.ts";
import { findEntry } from "../lookup.ts";
import { rewrite } from "../rewrite.ts";
import { isFinished } from "../status.ts";
import type { View } from "../view.ts";
import type { Problem, Repair } from "./problem.ts";

function placeOfField(view: View, entry: Entry, field: FieldName): Pick<Problem, "line" | "at" | "end"> {
  const { line, opener } = entry.item;
  const span = view.lineOf(entry).annotations.find((annotation) => annotation.field === field);
  return { line, at: opener.content + (span?.start ?? 0), end: span && opener.content + span.end };
}

function handleAsId(view: View, entry: Entry, dialect: DialectRules): Repair[] {
  const { line, opener } = entry.item;
  const { text } = rewrite(view.lineOf(entry), { values: { id: entry.id } }, dialect).line;
  return [{ line, text: rowAt(view.blocks, line).text.slice(0, opener.content) + text }];
}

function* idProblems(view: View, dialect: DialectRules): Generator<Problem> {
  const { entries } = view;
  for (const [id, [first, ...later]] of entries.shared) {
    const reason = `The id ${id} is also on line ${(first?.item.line ?? 0) + 1}, so it names neither task. Give one of them another.`;
    for (const entry of later) {
      const repair = (): Repair[] => handleAsId(view, entry, dialect);
      yield { code: "duplicate-id", ...placeOfField(view, entry, "id"), reason, repair };
    }
  }
  for (const entry of entries.dependents) {
    for (const id of view.lineOf(entry).dependsOn) {
      if (findEntry(entries, id) || entries.shared.has(id)) continue;
      const reason = `No task has the id ${quote(id)}, so this dependency blocks nothing.`;
      yield { code: "unknown-dependency", ...placeOfField(view, entry, "dependsOn"), reason };
    }
  }
}

/** Each is reported at a dependency that is part of it, which may be one that a subtask inherits. */
function* deadlockProblems(view: View): Generator<Problem> {
  const links = linksOf(view);
  const reported = new Set<Entry>();
  for (const path of deadlocks(links, view.entries.dependents)) {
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

/** Such a task is never offered, so without a message its work would be forgotten. */
function* leftUnderFinished(view: View, dialect: DialectRules): Generator<Problem> {
  const isOver = (entry: Entry): boolean =>
    isFinished(dialect.statusOf(view.lineOf(entry))) || isStruckThrough(fullDescriptionOf(view, entry));
  for (const entry of view.entries.all) {
    if (!entry.parent || !isOver(entry.parent) || isOver(entry)) continue;
    if (isBlankDescription(fullDescriptionOf(view, entry))) continue;
    const reason = `This task is unfinished, but its parent on line ${entry.parent.item.line + 1} is finished or struck through, so it is never offered. Finish it, move it, or reopen the parent.`;
    yield { code: "finished-parent", line: entry.item.line, at: entry.item.opener.content, reason };
  }
}

export function* relationProblems(view: View, dialect: DialectRules): Generator<Problem> {
  yield* idProblems(view, dialect);
  yield* deadlockProblems(view);
  yield* leftUnderFinished(view, dialect);
}
