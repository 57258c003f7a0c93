// A link or footnote definition applies to the whole page, so an edit of one place must not take one from another.
// So do MDX's imports and the abbreviations of MkDocs and Jekyll.
import type { Blocks } from "../markdown/blocks.ts";
import type { PlannedLine } from "../markdown/checked-edit.ts";
import { type Definition, definitionsIn, usedIn } from "../markdown/definitions.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { type Row, restOfLeaf } from "../markdown/rows.ts";
import { isAdmonitionLine } from "../markdown/site-marks.ts";
import { TaskError } from "../text/error.ts";
import { printable, quote } from "../text/plain.ts";
import { BLANK, removeBlocks } from "./checked.ts";
import { blocksOfValue, type Fragment, fragmentOf } from "./fragment.ts";

const INDENTED_DEFINITION = /^\s+\[[^[\]]+\]: +\S/;
const DECLARATION =
  /^import\s[^"']+\sfrom\s+["']([^"'\n]*).*|^export\s+(?:const|let|var|class|(?:async\s+)?function)\s+(\w+)|^\*\[(.+)\]:.*/gm;

/** Docusaurus runs what stands in such a fence. */
const LIVE_FENCE = /^`{3,}mdx-code-block/;

/** What gives names to the page, as `import Tabs from "x"` and `*[HTML]: …` do. */
interface Declaration {
  readonly names: readonly string[];
  /** Of an export, only the start. */
  readonly text: string;
  /** It is missing in a fence, and for an export, since only a reader of JavaScript can tell where that ends. */
  readonly lines: readonly PlannedLine[] | undefined;
  /** What an import is from, as it is written. */
  readonly module: string | undefined;
}

/** Whether an import from `inSource` in one page, and one from `inTarget` in the other, mean one module. */
export type SameModule = (inSource: string, inTarget: string) => boolean;

export const textOfLines = (lines: readonly Pick<Row, "text">[]): string =>
  lines.map(({ text }) => text).join("\n");

const hasName = (text: string, name: string): boolean =>
  new RegExp(`(?<!\\w)${name.replace(/\W/g, "\\$&")}(?!\\w)`).test(text);

/** To remark, one in the body of `!!! note` is code. */
function linkDefinitionsIn(blocks: Blocks, span: LineSpan): Definition[] {
  let isInBody = false;
  const indented = blocks.rows.slice(span.first, span.last + 1).filter(({ leaf, text }) => {
    if (leaf && leaf !== "code") isInBody = isAdmonitionLine(text.trim());
    return isInBody && leaf === "code" && INDENTED_DEFINITION.test(text);
  });
  const dedented = blocksOfValue(indented.map(({ text }) => text.trimStart()).join("\n"));
  return [
    ...definitionsIn(blocks, span),
    ...definitionsIn(dedented, { first: 0, last: dedented.rows.length - 1 }),
  ];
}

/** A line may have several imports. */
function importedBy(text: string): string[] {
  const lists = text.match(/(?<=\bimport\s)[^"']+(?=\sfrom\s)/g) ?? [];
  return lists.flatMap((list) => list.match(/(?<![\w$])(?!as\b)[\w$]+/g) ?? []);
}

function declarationsIn({ rows }: Blocks, { first, last }: LineSpan): Declaration[] {
  return rows.slice(first, last + 1).flatMap((row, at) => {
    const isFenced = row.leaf === "fence" && LIVE_FENCE.test(row.text);
    const isBare = row.leaf === "paragraph" && /^(?:import\s|export\s|\*\[)/.test(row.text);
    if (!row.first || !(isFenced || isBare)) return [];
    const text = textOfLines(rows.slice(first + at, first + at + 1 + restOfLeaf(rows, first + at).length));
    return [...text.matchAll(DECLARATION)].map(([whole, module, exported, abbreviated]) => ({
      names: module === undefined ? [(exported ?? abbreviated) as string] : importedBy(whole),
      text: whole,
      module,
      lines:
        exported || isFenced
          ? undefined
          : whole.split("\n").map((line, index) => ({ ...row, text: line, first: index === 0 })),
    }));
  });
}

/** The lines of the definitions in `span` that are still needed once `value` stands in its place. */
export function neededDefinitions(blocks: Blocks, span: LineSpan, value?: Fragment): PlannedLine[] {
  const given = new Set([
    ...(value ? linkDefinitionsIn(value.blocks, value) : []).map(({ name }) => name),
    ...(value ? declarationsIn(value.blocks, value) : []).flatMap(({ names }) => names),
  ]);
  const definitions = linkDefinitionsIn(blocks, span).filter(({ name }) => !given.has(name));
  const declarations = declarationsIn(blocks, span);
  if (definitions.length + declarations.length === 0) return [];
  const others = blocks.rows
    .toSpliced(span.first, span.last + 1 - span.first)
    .concat(value?.blocks.rows ?? []);
  const text = declarations.length > 0 ? textOfLines(others) : "";
  const needed = declarations.flatMap(({ names, lines }) => {
    const lost = names.find((name) => !given.has(name) && hasName(text, name));
    if (lost === undefined) return [];
    if (lines && !names.some((name) => given.has(name))) return [lines];
    throw new TaskError(
      "unsafe-edit",
      `${quote(lost)} would be parted from its declaration, which cannot be copied as it stands. Move or copy that declaration first.`,
    );
  });
  const kept = [...needed, ...usedIn(others, definitions).map(({ lines }) => lines)];
  // Below a footnote or a paragraph, a link's definition would be more of its text.
  return kept.flatMap((lines, at) =>
    at === 0 || kept[at - 1]?.at(-1)?.leaf === "definition" ? lines : [BLANK, ...lines],
  );
}

/** The lines of the definitions outside `span` that its text uses. A declaration that `target` has too is left out. */
export function definitionsFor(blocks: Blocks, span: LineSpan, target: Blocks): PlannedLine[] {
  const rest = removeBlocks(blocks, span.first, span.last).blocks;
  const declared = declarationsIn(target, { first: 0, last: target.rows.length - 1 }).map(({ text }) => text);
  const text = textOfLines(blocks.rows.slice(span.first, span.last + 1));
  const value = fragmentOf([...declared, text].join("\n\n"));
  return neededDefinitions(rest, { first: 0, last: rest.rows.length - 1 }, value);
}

/** Refuses if the text in `span` has a name that its own page and `target` both declare, but not alike, or imports it again. */
export function checkDeclarations(
  blocks: Blocks,
  span: LineSpan,
  target: Blocks,
  isSameModule: SameModule,
): void {
  const allIn = (page: Blocks): Declaration[] =>
    declarationsIn(page, { first: 0, last: page.rows.length - 1 });
  function isAlike(own: Declaration, other: Declaration): boolean {
    if (own.module && other.module) return isSameModule(own.module, other.module);
    return !!own.lines && textOfLines(own.lines) === textOfLines(other.lines ?? []);
  }
  const text = textOfLines(blocks.rows.slice(span.first, span.last + 1));
  const others = allIn(target);
  for (const own of allIn(blocks)) {
    const rivals = others.filter((other) => !isAlike(own, other)).flatMap(({ names }) => names);
    const name = own.names.find((each) => rivals.includes(each) && hasName(text, each));
    if (name === undefined) continue;
    const reason = `Both pages declare ${quote(name)}, perhaps differently, and the section uses it. Give one of them another name.`;
    throw new TaskError("unsafe-edit", reason);
  }
  const imported = declarationsIn(blocks, span).flatMap(({ names, module }) => (module ? names : []));
  const doubled = imported.find((name) => others.some(({ names }) => names.includes(name)));
  if (doubled === undefined) return;
  const reason = `The section imports ${quote(doubled)}, which the other page has too, and MDX allows that only once. Move the import above the section first.`;
  throw new TaskError("unsafe-edit", reason);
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
  const given = new Map(
    definitionsIn(value.blocks, value).map((each) => [each.name, textOfLines(each.lines)]),
  );
  if (replaced) for (const { name } of definitionsIn(blocks, replaced)) given.delete(name);
  if (given.size === 0) return;
  const rival = definitionsIn(blocks, others).find(
    (each) => given.has(each.name) && given.get(each.name) !== textOfLines(each.lines),
  );
  if (!rival) return;
  const reason = `${printable(rival.name)} has another definition in the page, and only the first counts. Give one of them another name.`;
  throw new TaskError("unsafe-edit", reason);
}
