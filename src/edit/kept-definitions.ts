// A link or footnote definition applies to the whole page, so an edit of one place must not take one from another.
import type { Blocks } from "../markdown/blocks.ts";
import type { PlannedLine } from "../markdown/checked-edit.ts";
import { type Definition, definitionsIn, usedIn } from "../markdown/definitions.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import type { Row } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { BLANK } from "./checked.ts";
import type { Fragment } from "./fragment.ts";

const textOf = ({ lines }: Definition): string => lines.map(({ text }) => text).join("\n");

/** The lines of the definitions in `span` that are still needed once `value` stands in its place. */
export function neededDefinitions(blocks: Blocks, span: LineSpan, value?: Fragment): PlannedLine[] {
  const given = new Set(value && definitionsIn(value.blocks, value).map(({ name }) => name));
  const inside = definitionsIn(blocks, span).filter(({ name }) => !given.has(name));
  if (inside.length === 0) return [];
  const others: Row[] = blocks.rows.toSpliced(span.first, span.last + 1 - span.first);
  const needed = usedIn(others.concat(value?.blocks.rows ?? []), inside);
  // Below a footnote, a link's definition would be more of its text.
  return needed.flatMap(({ lines }, at) =>
    needed[at - 1]?.name.startsWith("[^") ? [BLANK, ...lines] : lines,
  );
}

/**
 * Of two definitions with one name, only the first counts. So this refuses a value that has one which differs from one in
 * `others`, unless the lines that the value replaces had that name too.
 */
export function checkDefinitions(
  blocks: Blocks,
  value: Fragment,
  others: LineSpan,
  replaced?: LineSpan,
): void {
  const given = new Map(definitionsIn(value.blocks, value).map((each) => [each.name, textOf(each)]));
  if (replaced) for (const { name } of definitionsIn(blocks, replaced)) given.delete(name);
  if (given.size === 0) return;
  const rival = definitionsIn(blocks, others).find(
    (each) => given.has(each.name) && given.get(each.name) !== textOf(each),
  );
  if (!rival) return;
  const reason = `${printable(rival.name)} has another definition in the page, and only the first counts. Give one of them another name.`;
  throw new TaskError("unsafe-edit", reason);
}
