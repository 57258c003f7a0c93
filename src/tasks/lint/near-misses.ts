// Lines that look like tasks and are not, or that do not nest as they seem to.

import { rowAt } from "../../markdown/blocks.ts";
import { itemPrefixOf } from "../../markdown/item-prefix.ts";
import { isInSpans } from "../../markdown/line-span.ts";
import { expandTabs, followPath, fromColumn, prefixOf, skipSpace, widthOf } from "../../markdown/prefix.ts";
import { type Row, restOfLeaf, textStart } from "../../markdown/rows.ts";
import { type Item, itemsBetween } from "../../markdown/structure.ts";
import { childPrefix } from "../../markdown/style.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { quote } from "../../text/plain.ts";
import { boxedOn, taskOn } from "../line/line.ts";
import { saysHowFarItIs } from "../plan/unboxed.ts";
import type { View } from "../view/view.ts";
import { looksLikeTask, MARKED_BOX, startsWithBox } from "./boxes.ts";
import { brokenFences } from "./fences.ts";
import type { Problem, Repair } from "./problem.ts";

/** Brackets with a status in them that is not one character, and the boxes of other systems. */
const ODD_BOX =
  /^(?:\[(?:\s*[xX✓✔]?\s*|[xX]{2}|ok|done|todo|to do|wip|doing|in progress|blocked|skip(?:ped)?|n\/a)\](?![([])|[【［]\s*[xX✓✔]?\s*[】］]|[☐☑☒])/iu;

/** A box with a backslash in front, as remark-stringify and some editors write one that they do not know. */
const ESCAPED_BOX = /^\\\[[ xX>/~!-]?\\?\](?![([])/;

/** A box that opens a cell, or a line that was broken inside one. */
const BOX_IN_CELL = /(?<=(?:^|\||<br\s*\/?>)\s*(?:[-*+] )?)\[[ xX]\](?![([])/;

/** What every line that is nearly a task has. */
const ANY_BOX = /[[【［☐☑☒]/;

const columnOf = (row: Row): number => skipSpace(expandTabs(row.text), followPath(row.text, row.path).column);

/** Moves a line that is too deep to where a subtask belongs, with the lines of its block that are as deep. */
function outdent(view: View, line: number): Repair[] {
  const { blocks, structure } = view;
  const row = rowAt(blocks, line);
  const around = itemsBetween(structure, 0, line).findLast(({ last }) => last >= line);
  const { depth } = followPath(row.text, row.path);
  const indent =
    around?.level === depth - 1
      ? childPrefix(blocks, structure, itemPrefixOf(blocks, around)).indent
      : prefixOf(row.path.slice(0, depth));
  const repairs: Repair[] = [];
  for (const at of [line, ...restOfLeaf(blocks.rows, line)]) {
    const { text } = rowAt(blocks, at);
    if (text.trim() === "") continue;
    if (columnOf(rowAt(blocks, at)) < columnOf(row) || followPath(text, row.path).depth !== depth) break;
    repairs.push({ line: at, text: indent + fromColumn(text, columnOf(row)) });
  }
  return repairs;
}

type LineProblem = Omit<Problem, "line" | "at">;

/** A line with a marker and a box, which markdown did not read as a list item. */
function unreadItem(view: View, line: number, start: number, parts: readonly string[]): LineProblem {
  const row = rowAt(view.blocks, line);
  const [, indent = "", marker = "", gap = "", rest = ""] = parts;
  const prefix = row.text.slice(0, start);
  if (row.leaf === "html") {
    return {
      code: "in-html",
      reason: "This task is inside an HTML block. Put a blank line between the tag and the list.",
    };
  }
  if (indent !== "" || !/^[ \t]+$/.test(gap)) {
    const text = `${prefix}${" ".repeat(indent.length)}${marker} ${rest}`;
    const reason = `This is not a task, because ${gap === "" ? "no space follows its marker" : "it has a space that is not an ordinary one"}.`;
    return { code: "missing-space", reason, repair: () => [{ line, text }] };
  }
  if (columnOf(row) - followPath(row.text, row.path).column >= 4) {
    const reason = `This task is indented too far, so it reads as ${row.leaf === "code" ? "code" : "part of the text above"}.`;
    return { code: "indented-too-far", reason, repair: () => outdent(view, line) };
  }
  const reason = `${marker} cannot start a list directly under text, so this is not a task. Put a blank line above it.`;
  return { code: "missing-blank-line", reason };
}

/** A list item whose text starts with something like a box. */
function unreadBox(row: Row, line: number, start: number, amongTasks: boolean): LineProblem | undefined {
  const [prefix, text] = [row.text.slice(0, start), row.text.slice(start)];
  const writes = (repaired: string) => (): Repair[] => [{ line, text: repaired }];
  if (startsWithBox(text.trimStart())) {
    const code = row.leaf === "code" ? "indented-too-far" : "missing-space";
    const reason =
      "This is not a task, because more than ordinary spacing stands between its marker and its box.";
    return { code, reason, repair: writes(`${prefix.trimEnd()} ${text.trimStart()}`) };
  }
  if (/^\[ \][(:[]/.test(text)) {
    const reason = "This box touches the text after it and reads as a link. Put a space after it.";
    return { code: "missing-space", reason, repair: writes(`${prefix}[ ] ${text.slice(3)}`) };
  }
  if (/^[*_~]+\[[ xX]\] /.test(text)) {
    return {
      code: "unknown-box",
      reason: "This box is inside emphasis, so this is not a task. Put the box first.",
    };
  }
  const box = (ODD_BOX.exec(text) ?? (amongTasks ? /^\[\p{L}\](?![([:])/u.exec(text) : null))?.[0];
  if (!box) return undefined;
  const padded = /^\[\s*([xX]?)\s*\]$/.exec(box);
  return {
    code: "unknown-box",
    reason: `${quote(box)} is not a box, so this is not a task. Use [ ], [x], [>], [!] or [-].`,
    repair: padded ? writes(`${prefix}[${padded[1] || " "}]${text.slice(box.length)}`) : undefined,
  };
}

function problemOn(view: View, line: number, start: number): LineProblem | undefined {
  const row = rowAt(view.blocks, line);
  const text = row.text.slice(start);
  const parts = MARKED_BOX.exec(text);
  if (parts && startsWithBox(parts[4] ?? "")) return unreadItem(view, line, start, parts);
  if (row.opens.at(-1)?.type === "item") {
    const item = itemsBetween(view.structure, line, line).at(-1);
    const isTaskItem = (other: Item | undefined): boolean =>
      other !== undefined && view.entryAt(other.line) !== undefined;
    // In a task's notes, the backslash is how a note that starts with a box is written.
    if (ESCAPED_BOX.test(text) && !withAncestors(item?.parent).some(isTaskItem)) {
      return {
        code: "escaped-box",
        reason: "This box is escaped, so this is not a task. Take out the backslashes.",
      };
    }
    return unreadBox(
      row,
      line,
      start,
      view.entries.all.length === 0 || isTaskItem(item?.previous) || isTaskItem(item?.next),
    );
  }
  const isText = row.leaf === "paragraph" || row.leaf === "heading";
  if (!isText || !/^(?:#+ |[^\p{L}\p{N}\s`\\|]\s+|[•–—]|\d+ )?\[[ xX>/~!-]?\](?![([:])/u.test(text))
    return undefined;
  return {
    code: "missing-marker",
    reason: 'This is not a task, because it is no list item. Start it with "- ".',
  };
}

/**
 * Whether the indented code at `start` was probably meant to be code: it follows prose or a colon, or its block has lines
 * that are no list items. Directly under a task or a heading, it is a task that slipped.
 */
function isCodeSample({ blocks }: View, start: number): boolean {
  const first = rowAt(blocks, start);
  if (first.opens.length > 0) return false;
  for (const line of [start, ...restOfLeaf(blocks.rows, start)]) {
    const row = rowAt(blocks, line);
    const text = row.text.slice(textStart(row));
    // Deeper text could be an item's note.
    if (text !== "" && textStart(row) <= textStart(first) && !/^(?:[-*+]|\d+[.)])/.test(text)) return true;
  }
  let above = start - 1;
  while (above >= 0 && !rowAt(blocks, above).first) above--;
  const row = blocks.rows[above];
  return row?.leaf === "paragraph" && (taskOn(row)?.description.endsWith(":") ?? true);
}

function* unreadLines(view: View): Generator<Problem> {
  // Comments and preformatted text hold no tasks, on purpose.
  let isHidden = false;
  let isSample = false;
  const conflicts = new Set(view.structure.conflicts);
  const { rows } = view.blocks;
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    if (row.first) {
      isHidden = false;
      isSample = row.leaf === "code" && isCodeSample(view, line);
    }
    if (conflicts.has(line)) {
      yield {
        code: "conflict-marker",
        line,
        at: 0,
        reason: "This is a git conflict marker. No edit is made until it is resolved.",
      };
    } else if (
      row.leaf &&
      row.leaf !== "fence" &&
      row.leaf !== "front-matter" &&
      !isHidden &&
      !taskOn(row) &&
      !view.dialect.declaredBoxes?.has(boxedOn(row)?.symbol ?? "") &&
      ANY_BOX.test(row.text)
    ) {
      const at = textStart(row);
      const finding = problemOn(view, line, at);
      if (finding) yield { ...finding, line, at, repair: isSample ? undefined : finding.repair };
    }
    const tag =
      row.leaf === "html"
        ? row.text.match(/<!--|-->|<\/?(?:pre|script|style|textarea)\b/gi)?.at(-1)
        : undefined;
    if (tag) isHidden = tag !== "-->" && !tag.startsWith("</");
  }
}

/** A task that is indented more than the item above it, but too little to be its child. */
function* unevenItems(view: View): Generator<Problem> {
  const above: Item[] = [];
  const indentOf = (item: Item): number => widthOf(itemPrefixOf(view.blocks, item).indent);
  for (const item of view.structure.items) {
    const other = above[item.level];
    above[item.level] = item;
    const isNeighbour =
      other && (other === item.previous || (other.parent === item.parent && other.last === item.line - 1));
    if (!isNeighbour || item.opener.start <= other.opener.start || !view.entryAt(item.line)) continue;
    if (indentOf(item) <= indentOf(other)) continue;
    const reason = `This task is indented more than the item on line ${other.line + 1}, but not up to its text, so it is a sibling and no subtask.`;
    yield { code: "uneven-indent", line: item.line, at: item.opener.start, reason };
  }
}

/** A file that opens with a rule and has another further down. Real front matter names a key before any list. */
function* hiddenByRule({ blocks }: View): Generator<Problem> {
  for (const [line, { text }] of blocks.rows.slice(0, blocks.frontMatter).entries()) {
    if (/^["\w][^:=]*(?::(?: |$)|=)/.test(text)) return;
    if (!looksLikeTask(text)) continue;
    const reason =
      "This task is not read, because the rule on line 1 makes all down to the next rule front matter. Remove that rule.";
    yield { code: "in-front-matter", line, at: skipSpace(text, 0), reason };
  }
}

/** One message for each table, at its first box. */
function* boxesInTables({ blocks }: View): Generator<Problem> {
  let isReported = false;
  for (let line = 0; line < blocks.rows.length; line++) {
    const { text, leaf, first } = rowAt(blocks, line);
    if (first) isReported = false;
    const at = leaf === "table" && !isReported ? text.search(BOX_IN_CELL) : -1;
    if (at < 0) continue;
    isReported = true;
    yield {
      code: "in-table",
      line,
      at,
      reason: "A box in a table is not a task. Move the table's tasks into a list.",
    };
  }
}

/** A comment with no end runs to the end of the file, or of the list item that it is in. */
function* unclosedComments({ blocks: { source, rows } }: View): Generator<Problem> {
  if (!source.includes("<!--")) return;
  for (const [line, row] of rows.entries()) {
    if (row.leaf !== "html" || !row.first || !row.text.startsWith("<!--", textStart(row))) continue;
    const texts = [line, ...restOfLeaf(rows, line)].map((at) => rowAt({ rows }, at).text);
    if (texts.some((text) => text.includes("-->")) || !texts.some(looksLikeTask)) continue;
    const reason = "This comment is never closed, so the tasks below it are not read. End it with -->.";
    yield { code: "in-html", line, at: textStart(row), reason };
  }
}

function* inWholeText(view: View): Generator<Problem> {
  yield* brokenFences(view);
  yield* unclosedComments(view);
  yield* boxesInTables(view);
  yield* hiddenByRule(view);
  yield* unreadLines(view);
  yield* unevenItems(view);
  const [first] = view.structure.items;
  if (first && view.entries.all.length === 0 && !saysHowFarItIs(view)) {
    const reason =
      'This file has bullets but no boxes, so it has no tasks. Write "- [ ] ", or run: remark-tasks lint --fix --bullets';
    yield { code: "no-boxes", line: first.line, at: first.opener.start, reason };
  }
}

export function* nearMisses(view: View): Generator<Problem> {
  for (const problem of inWholeText(view))
    if (problem.code === "conflict-marker" || !isInSpans(view.hidden, problem.line)) yield problem;
}
