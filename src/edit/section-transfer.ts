// Moving a section to another page, with copies of the definitions that it uses.
import { type Blocks, lineAt, startOf } from "../markdown/blocks.ts";
import type { CheckedEdit, PlannedLine } from "../markdown/checked-edit.ts";
import { type Definition, definitionsIn, usedIn } from "../markdown/definitions.ts";
import { nextText, type Row } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { printable, quote } from "../text/plain.ts";
import type { Span } from "../text/splice.ts";
import { BLANK, bothSteps, removeBlocks, rewriteLines } from "./checked.ts";
import { asNewLine, fragmentIn, linesOfFragment } from "./fragment.ts";
import {
  checkDeclarations,
  checkDefinitions,
  definitionsFor,
  type SameModule,
  textOfLines,
} from "./kept-definitions.ts";
import { idsIn } from "./links/anchors.ts";
import { withoutCodeSpans } from "./plain-text.ts";
import { oneOf } from "./request.ts";
import { insertBelow, insertBeside, removeSection, wholePage } from "./section-edits.ts";
import { sectionNamed } from "./section-names.ts";
import type { PageSection } from "./sections.ts";
import type { Beside } from "./types.ts";
import { refusePageConflicts } from "./verbs.ts";

export interface SectionTransfer {
  readonly removal: CheckedEdit;
  readonly insertion: CheckedEdit;
  /** Where the section stood, and where it stands with its definitions. */
  readonly left: Span;
  readonly arrived: Span;
}

/** The `[a]` of `[a](b)` or `[a][b]`, and an escaped bracket. No definition changes what these mean. */
const LABEL_OF_LINK = /\\.|\[[^[\]]*\](?=\(|\[[^\]])/g;

function checkIds(source: Blocks, { first, last }: PageSection, target: Blocks): void {
  const isMoved = (line: number): boolean => first <= line && line <= last;
  const [id] = [...idsIn(source)].find(([id, lines]) => lines.some(isMoved) && idsIn(target).has(id)) ?? [];
  if (id !== undefined)
    throw new TaskError(
      "unsafe-edit",
      `Both pages have the id ${quote(id)}. Give one of them another first.`,
    );
}

/** Beside a section it gets that one's level. At the end of the page it keeps its own. */
function insertSection(
  target: Blocks,
  beside: Beside,
  linesAt: (rank?: number) => PlannedLine[],
): CheckedEdit {
  if ((beside.before ?? beside.after) !== undefined) {
    const side = oneOf(beside, "before", "after");
    const neighbour = sectionNamed(target, beside[side] as string);
    return insertBeside(target, side, neighbour, linesAt(neighbour.heading.rank));
  }
  const last = nextText(target.rows, target.rows.length, -1);
  if (last < 0) return rewriteLines(target, { from: 0, to: 0, lines: linesAt() });
  return insertBelow(target, last, [BLANK], linesAt());
}

export function transferSection(
  source: Blocks,
  name: string,
  target: Blocks,
  beside: Beside,
  isSameModule: SameModule,
): SectionTransfer {
  for (const blocks of [source, target]) refusePageConflicts(blocks);
  const section = sectionNamed(source, name);
  const moved = fragmentIn(source, section);
  checkDefinitions(source, moved, { first: 0, last: section.first - 1 });
  checkIds(source, section, target);
  checkDeclarations(source, section, target, isSameModule);
  const copies = definitionsFor(source, section, target);
  const insertion = insertSection(target, beside, (rank) => {
    const lines = [...linesOfFragment(moved, rank), ...(copies.length > 0 ? [BLANK, ...copies] : [])];
    // A new page gets the line ending of the old one.
    const ending = target.rows.length === 0 ? (source.rows[0] as Row).ending : "";
    return lines.map((line) => ({ ...asNewLine(line), ending }));
  });
  const growth = insertion.blocks.source.length - target.source.length;
  return {
    removal: removeSection(source, section),
    insertion,
    left: { start: startOf(source, section.first), end: startOf(source, section.last + 1) },
    arrived: { start: insertion.splices[0]?.start ?? 0, end: (insertion.splices.at(-1)?.end ?? 0) + growth },
  };
}

/** Refuses if brackets that are plain text in `rows`, as in `argv[1]`, would become a link to one of `definitions`. */
function checkStaysPlain(rows: readonly Row[], definitions: readonly Definition[]): void {
  const prose = rows
    .filter(({ leaf }) => leaf === "paragraph" || leaf === "heading" || leaf === "table")
    .map((row) => ({ ...row, text: withoutCodeSpans(row.text).replace(LABEL_OF_LINK, " ") }));
  const [taken] = usedIn(prose, definitions);
  if (!taken) return;
  const reason = `${printable(taken.name)} is plain text in one page and has a definition in the other, so it would become a link. Give the definition another name, or escape the brackets.`;
  throw new TaskError("unsafe-edit", reason);
}

/**
 * Takes out each definition in `arrived` that the page had already, or that only `source` needs. It refuses one that differs
 * from the page's own, so it comes once links are spelled for this page.
 */
export function withoutSpareDefinitions(blocks: Blocks, arrived: Span, source: Blocks): CheckedEdit {
  const [first, last] = [lineAt(blocks, arrived.start), lineAt(blocks, arrived.end - 1)];
  const own = [
    ...definitionsIn(blocks, { first: 0, last: first - 1 }),
    ...definitionsIn(blocks, { first: last + 1, last: blocks.rows.length - 1 }),
  ];
  const stayed = new Set(definitionsIn(source, wholePage(source)).map(({ name }) => name));
  const text = blocks.rows.slice(first, last + 1).filter(({ leaf }) => leaf !== "definition");
  const carried = definitionsIn(blocks, { first, last });
  const used = new Set(usedIn(text, carried).map(({ name }) => name));
  checkStaysPlain(
    text,
    own.filter(({ name }) => !used.has(name)),
  );
  const added: Definition[] = [];
  let step: CheckedEdit = { blocks, splices: [] };
  for (let line = last; line >= first; line--) {
    const [definition] = definitionsIn(blocks, { first: line, last: line });
    if (!definition) continue;
    const { name, lines } = definition;
    const rival = own.find((each) => each.name === name);
    const isUnused = !used.has(name) && stayed.has(name);
    if (rival && !isUnused && textOfLines(rival.lines) !== textOfLines(lines)) {
      const reason = `${printable(name)} has another definition in the page that the section goes to, and only the first counts. Give one of them another name.`;
      throw new TaskError("unsafe-edit", reason);
    }
    const isAlone = blocks.rows[line]?.path.length === lines[0]?.path.length;
    if (!(rival || isUnused) || !isAlone) {
      if (!rival) added.push(definition);
      continue;
    }
    const end = line + lines.length;
    const isInRun = [line - 1, end].some((next) => step.blocks.rows[next]?.leaf === "definition");
    const removal = isInRun
      ? rewriteLines(step.blocks, { from: line, to: end, lines: [] })
      : removeBlocks(step.blocks, line, end - 1);
    step = bothSteps(step, removal);
  }
  checkStaysPlain(blocks.rows.toSpliced(first, last + 1 - first), added);
  return step;
}
