// A reference-style link or a footnote needs its definition in its own file, so the definitions that moved text uses are copied.
import type { Blocks } from "../../markdown/blocks.ts";
import { copyDefinitions, type Definition, definitionsIn, usedIn } from "../../markdown/definitions.ts";
import { spanOf } from "../../markdown/structure.ts";
import { printable } from "../../text/plain.ts";
import { type Draft, type TaskRef, unsafeEditError } from "../edit/draft.ts";
import { type Entry, withFlatSubtasks } from "../view/entries.ts";
import { followingText } from "../view/notes.ts";

/** It matches every link whose target depends on the file that it is in, and some more. */
export const MAY_BE_RELATIVE = /\][(:]\s*(?![\s/]|<?[a-z]+:)|\[\[|\b(?:href|src)\s*=/i;
const LINK_WITHIN_FILE = /(?:\][(:]\s*<?|\[\[|=\s*["']?)#/;

/** Of two with one name, the first counts. */
function definitionsByName(blocks: Blocks): Map<string, Definition> {
  const all = definitionsIn(blocks, { first: 0, last: blocks.rows.length - 1 });
  return new Map(all.toReversed().map((definition) => [definition.name, definition]));
}

const textOf = ({ lines }: Definition): string => lines.map(({ text }) => text).join("\n");

/** Whether one text of a definition leads to the same place from both files. */
function meansTheSame(definition: Definition, sharesFolder: boolean): boolean {
  // What follows a footnote's name is text, and no address.
  const text = textOf(definition).replace(/^\[\^.*?\]:/, "");
  return !(sharesFolder ? LINK_WITHIN_FILE : MAY_BE_RELATIVE).test(text);
}

/** `entries` are the tasks of `from` that have come. The copies go below the list of the task `last`. */
export function bringDefinitions(
  from: Draft,
  to: Draft,
  entries: readonly Entry[],
  last: TaskRef,
  sharesFolder: boolean,
): void {
  const rows = entries
    .flatMap(withFlatSubtasks)
    .flatMap((entry) => [spanOf(entry.item), followingText(from.view, entry) ?? []].flat())
    .flatMap((lines) => from.view.blocks.rows.slice(lines.first, lines.last + 1));
  const used = usedIn(rows, [...definitionsByName(from.view.blocks).values()].reverse());
  if (used.length === 0) return;
  const [before, now] = [definitionsByName(to.base.blocks), definitionsByName(to.view.blocks)];
  const missing = used
    .filter(({ name }) => !now.has(name))
    .map(({ name, lines }) => ({ name, lines: lines.map((line) => ({ ...line, ending: "" })) }));
  if (missing.length > 0) {
    const { item } = to.entry(last);
    const step = copyDefinitions(to.view.blocks, item, missing);
    if (!step) throw unsafeEditError("copy the link definitions that the task uses", item.last);
    to.commit(step);
  }
  for (const definition of used) {
    const other = before.get(definition.name);
    const isAlike = other && textOf(other) === textOf(definition);
    if (!other || (isAlike && meansTheSame(definition, sharesFolder))) continue;
    const how = isAlike ? "with an address that may lead elsewhere from this file" : "differently";
    const line = to.view.blocks.rows.findIndex(({ text }) => text.endsWith(other.lines[0]?.text ?? ""));
    to.warnings.push(
      `The moved text uses ${printable(definition.name)}, which line ${line + 1} defines ${how}. Check that link, or rename one of the two.`,
    );
  }
}
