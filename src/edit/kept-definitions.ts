// A link or footnote definition applies to the whole page, so an edit of one place must not take one from another.
// So do MDX's imports and the abbreviations of MkDocs and Jekyll.
import type { Blocks } from "../markdown/blocks.ts";
import { keptLines, type PlannedLine } from "../markdown/checked-edit.ts";
import { type Definition, definitionsIn, usedIn } from "../markdown/definitions.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { type Row, restOfLeaf } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { BLANK } from "./checked.ts";
import { blocksOfValue, type Fragment } from "./fragment.ts";

const INDENTED_DEFINITION = /^\s+\[[^[\]]+\]: +\S/;
const IMPORTED = /^import\s([^"']+)\sfrom\s+["']|^export\s+(?:const|let|function|class)\s+(\w+)/gm;
const ABBREVIATED = /^\*\[(.+)\]:/gm;

const textOf = (lines: readonly Pick<Row, "text">[]): string => lines.map(({ text }) => text).join("\n");

/** To remark, one in the body of `!!! note` is code. */
function linkDefinitionsIn(blocks: Blocks, span: LineSpan): Definition[] {
  const indented = blocks.rows
    .slice(span.first, span.last + 1)
    .filter(({ leaf, text }) => leaf === "code" && INDENTED_DEFINITION.test(text));
  const dedented = blocksOfValue(indented.map(({ text }) => text.trimStart()).join("\n"));
  return [
    ...definitionsIn(blocks, span),
    ...definitionsIn(dedented, { first: 0, last: dedented.rows.length - 1 }),
  ];
}

/** The paragraphs that give names to the page, as `import Tabs from "x"` and `*[HTML]: …` do, with those names. */
function declarationsIn(
  blocks: Blocks,
  { first, last }: LineSpan,
): { names: string[]; lines: PlannedLine[] }[] {
  return blocks.rows.slice(first, last + 1).flatMap((row, at) => {
    if (!row.first || row.leaf !== "paragraph" || !/^(?:import\s|export\s|\*\[)/.test(row.text)) return [];
    const lines = keptLines(blocks, first + at, first + at + 1 + restOfLeaf(blocks.rows, first + at).length);
    const imported = [...textOf(lines).matchAll(IMPORTED)].flatMap(
      ([, some, one]) => (some ?? one)?.match(/\b(?!as\b)\w+/g) ?? [],
    );
    const abbreviated = [...textOf(lines).matchAll(ABBREVIATED)].map(([, name]) => name as string);
    return { names: [...imported, ...abbreviated], lines };
  });
}

/** The lines of the definitions in `span` that are still needed once `value` stands in its place. */
export function neededDefinitions(blocks: Blocks, span: LineSpan, value?: Fragment): PlannedLine[] {
  const given = new Set([
    ...(value ? linkDefinitionsIn(value.blocks, value) : []).map(({ name }) => name),
    ...(value ? declarationsIn(value.blocks, value) : []).flatMap(({ names }) => names),
  ]);
  const definitions = linkDefinitionsIn(blocks, span).filter(({ name }) => !given.has(name));
  const declarations = declarationsIn(blocks, span).filter(
    ({ names }) => !names.some((name) => given.has(name)),
  );
  if (definitions.length + declarations.length === 0) return [];
  const others = blocks.rows
    .toSpliced(span.first, span.last + 1 - span.first)
    .concat(value?.blocks.rows ?? []);
  const text = declarations.length > 0 ? textOf(others) : "";
  const kept = [
    ...declarations.filter(({ names }) => names.some((name) => text.includes(name))),
    ...usedIn(others, definitions),
  ].map(({ lines }) => lines);
  // Below a footnote or a paragraph, a link's definition would be more of its text.
  return kept.flatMap((lines, at) =>
    at === 0 || kept[at - 1]?.at(-1)?.leaf === "definition" ? lines : [BLANK, ...lines],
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
  const given = new Map(definitionsIn(value.blocks, value).map((each) => [each.name, textOf(each.lines)]));
  if (replaced) for (const { name } of definitionsIn(blocks, replaced)) given.delete(name);
  if (given.size === 0) return;
  const rival = definitionsIn(blocks, others).find(
    (each) => given.has(each.name) && given.get(each.name) !== textOf(each.lines),
  );
  if (!rival) return;
  const reason = `${printable(rival.name)} has another definition in the page, and only the first counts. Give one of them another name.`;
  throw new TaskError("unsafe-edit", reason);
}
