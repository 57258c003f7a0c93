// What a run of operations is about, as far as that can be told before they are carried out.
import type { Heading } from "../../markdown/structure.ts";
import { type Entry, subtree } from "../entries.ts";
import { findEntry } from "../lookup.ts";
import { withOuterHeadings } from "../titles.ts";
import type { NewFields, Operation, Place } from "../types.ts";
import type { Draft } from "./draft.ts";
import { type Concerns, noConcerns } from "./involved.ts";
import { reachesFar } from "./left-out.ts";
import { holdsFinishedWork, isInbox } from "./section-roles.ts";
import { headingsNamed } from "./sections.ts";

/** As `Draft.find`, but it reads nothing and refuses nothing. */
function entryNamed(draft: Draft, id: string): Entry | undefined {
  const original = findEntry(draft.base.entries, id);
  return original ? draft.locate(draft.refFromWhole(original.index)) : findEntry(draft.view.entries, id);
}

/** Whether taking a task from its place could change what lines far from it are, or what is kept of it. */
export function holdsFarReachingLine({ view }: Draft, entry: Entry): boolean {
  return subtree(entry).some(({ item }) => view.blocks.rows.slice(item.line, item.last + 1).some(reachesFar));
}

/** Undefined if an operation needs the whole text: it has an outline, makes a heading, or names no task. */
export function concernsOf(draft: Draft, operations: readonly Operation[]): Concerns | undefined {
  const { view } = draft;
  const concerns = noConcerns();
  const titles = new Set<string>();
  let usesDefaultPlace = false;
  for (const operation of operations) {
    const { type } = operation;
    const { id, fields, place } = operation as { id?: string; fields?: NewFields; place?: Place };
    const { description, dependsOn, outline, onCompletion } = fields ?? {};
    const anchorIds = [place?.parent, place?.before, place?.after].filter(
      (each) => each !== undefined && each !== null,
    );
    const [subjects, anchors] = [type === "add" ? [] : [id], anchorIds].map((ids) =>
      ids.map((each) => entryNamed(draft, each as string)),
    ) as [Entry[], Entry[]];
    if (outline || ![...subjects, ...anchors].every(Boolean)) return undefined;
    const mayLeave = (entry: Entry): boolean =>
      type !== "edit" ||
      fields?.notes !== undefined ||
      Boolean(onCompletion ?? draft.lineOf(entry).values.onCompletion);
    if (subjects.some((entry) => mayLeave(entry) && holdsFarReachingLine(draft, entry))) return undefined;

    concerns.subjects.push(...subjects);
    concerns.anchors.push(...anchors);
    concerns.setsStatus ||= fields?.status !== undefined || view.kanban !== undefined;
    if (type === "move") concerns.awaited.push(...subjects);
    if (typeof description === "string") concerns.descriptions.push(description.trim());
    for (const name of Array.isArray(dependsOn) ? dependsOn : []) {
      const entry = entryNamed(draft, name);
      if (entry) concerns.awaited.push(entry);
      concerns.dependencies.push(String(name));
    }
    if (anchors.length > 0) continue;
    if (place?.section !== undefined && place.section !== null) titles.add(place.section);
    else usesDefaultPlace ||= type === "add";
  }

  const sections: Heading[][] = [...titles].map((title) => headingsNamed(view, title).found);
  // An excerpt of a board has all its headings.
  if (!view.kanban && sections.some((found) => found.length === 0)) return undefined;
  const named = new Set(sections.flat());
  if (view.dialect.plan)
    sections.push(
      view.structure.headings.filter((each) => withOuterHeadings(each).some((outer) => named.has(outer))),
    );
  if (usesDefaultPlace)
    sections.push(view.structure.headings.filter((each) => isInbox(each) || holdsFinishedWork(each)));
  return { ...concerns, sections: sections.flat() };
}
