// Adds one entry to a JSON settings file, or takes it out, and leaves every other byte. jsonc-parser says where things
// are. Its `modify` is not used, because that lays out the neighbouring lines anew.
import {
  createScanner,
  getNodeValue,
  type Node as JsonNode,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { TaskError } from "../../text/error.ts";
import { BOM, lineEnding } from "../../text/lines.ts";
import { applySplices, type Splice } from "../../text/splice.ts";
import type { SettingsSyntax } from "./hosts.ts";

/** The keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

export interface SettingsFile {
  /** As a refusal names it. */
  readonly name: string;
  readonly syntax: SettingsSyntax;
  readonly text: string;
}

const endOf = ({ offset, length }: JsonNode): number => offset + length;

export function settingsError(
  { name }: Pick<SettingsFile, "name">,
  line: number,
  problem: string,
): TaskError {
  return new TaskError(
    "unreadable",
    `${name}:${line}: ${problem}. Nothing was written. Mend that line, and run setup again.`,
  );
}

function errorAt(file: SettingsFile, offset: number, problem: string): TaskError {
  return settingsError(file, file.text.slice(0, offset).split(/\r\n?|\n/).length, problem);
}

/** `undefined` for a file with nothing in it but comments. */
function treeOf(file: SettingsFile): JsonNode | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: file.syntax === "jsonc", allowEmptyContent: true };
  const tree = parseTree(file.text.replace(BOM, " "), errors, options);
  const [error] = errors;
  if (!error) return tree;
  const words = printParseErrorCode(error.error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  throw errorAt(file, error.offset, `This is not valid JSON (${words})`);
}

/** The values along `path`, from the top, as far as the file has them. Of two equal keys, the last counts. */
function nodesAlong(file: SettingsFile, path: JsonPath): JsonNode[] {
  const nodes: JsonNode[] = [];
  let node = treeOf(file);
  for (const step of path) {
    if (!node) break;
    const type = typeof step === "number" ? "array" : "object";
    if (node.type !== type) throw errorAt(file, node.offset, `There should be an ${type} here`);
    nodes.push(node);
    const { children = [] } = node;
    node =
      typeof step === "number"
        ? children[step]
        : children.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
  }
  return node ? [...nodes, node] : nodes;
}

export function jsonAt(file: SettingsFile, path: JsonPath): unknown {
  const node = nodesAlong(file, path)[path.length];
  // The library's objects have no prototype, and would not equal ours.
  return node && structuredClone(getNodeValue(node));
}

/** The offset of the comma that follows `offset`, past any space and comments, if one does. */
function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentOfLine(text: string, offset: number): string {
  return /[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

const spaceStart = (text: string, offset: number): number => text.slice(0, offset).trimEnd().length;

/** With the file's own indent and line ending. A list of words stays on one line. */
function printed(text: string, value: unknown, indent: string): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return JSON.stringify(value, undefined, step)
    .replace(
      /\[\n\s*("[^\n]*(?:\n\s*"[^\n]*)*)\n\s*\]/g,
      (_, items: string) => `[${items.replace(/\n\s*/g, " ")}]`,
    )
    .replaceAll("\n", lineEnding(text) + indent);
}

/** Puts a member after the last one of `parent`, and after any comments that follow that. */
function appending(text: string, parent: JsonNode, key: string | number, value: unknown): Splice[] {
  const last = parent.children?.at(-1);
  const at = spaceStart(text, endOf(parent) - 1);
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const hasFinalComma = last !== undefined && commaAfter(text, endOf(last)) !== undefined;
  const comma = last && !hasFinalComma ? [{ start: endOf(last), end: endOf(last), text: "," }] : [];
  const isOneLine = !text.slice(parent.offset, endOf(parent)).includes("\n");
  const [eol, outer] = [lineEnding(text), indentOfLine(text, parent.offset)];
  const beginsLine = last && /\n[ \t]*$/.test(text.slice(parent.offset, last.offset));
  const indent = beginsLine
    ? indentOfLine(text, last.offset)
    : outer + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const member =
    last && isOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `${eol}${indent}${label}${printed(text, value, indent)}`;
  const closing = !last && isOneLine ? eol + outer : "";
  return [...comma, { start: at, end: at, text: `${member}${hasFinalComma ? "," : ""}${closing}` }];
}

/** The text with `value` at `path`, and with whatever objects and lists that takes. */
export function withJson(file: SettingsFile, path: JsonPath, value: unknown): string {
  const { text } = file;
  const nodes = nodesAlong(file, path);
  const wrapped = (from: number): unknown =>
    path
      .slice(from)
      .reduceRight((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
  const [last, key] = [nodes.at(-1), path[nodes.length - 1]];
  if (!last) {
    const gap = /[^\s\uFEFF][^\n]*$/.test(text) ? lineEnding(text) : "";
    return `${text}${gap}${printed(text, wrapped(0), "")}${lineEnding(text)}`;
  }
  if (key !== undefined) return applySplices(text, appending(text, last, key, wrapped(nodes.length)));
  return applySplices(text, [
    { start: last.offset, end: endOf(last), text: printed(text, value, indentOfLine(text, last.offset)) },
  ]);
}

/** Takes a value out with its key and its comma, in just the way that `appending` put it in. */
function removing(text: string, node: JsonNode): Splice[] {
  const member = node.parent?.type === "property" ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, endOf(member)) ?? (previous && commaAfter(text, endOf(previous)));
  // If more follows on its line, the line break before it may be all that ends a comment above.
  const endsLine = /^,?[ \t]*[\r\n]/.test(text.slice(endOf(member)));
  const start = spaceStart(text, member.offset);
  const keepsBreak = !endsLine && text.slice(start, member.offset).includes("\n");
  const own = { start: keepsBreak ? member.offset : start, end: endOf(member), text: "" };
  return comma === undefined
    ? [own]
    : [own, { start: comma, end: comma + 1, text: "" }].sort((a, b) => a.start - b.start);
}

/** The text without the value at `path`, and without the objects and lists that are empty then. */
export function withoutJson(file: SettingsFile, path: JsonPath): string {
  const nodes = nodesAlong(file, path);
  const node = nodes[path.length];
  if (!node) return file.text;
  if (path.length === 0)
    return file.text.slice(0, node.offset) + file.text.slice(endOf(node)).replace(/^\r?\n/, "");
  const next = { ...file, text: applySplices(file.text, removing(file.text, node)) };
  const parent = nodesAlong(next, path.slice(0, -1)).at(-1) as JsonNode;
  const isEmpty = next.text.slice(parent.offset + 1, endOf(parent) - 1).trim() === "";
  return isEmpty ? withoutJson(next, path.slice(0, -1)) : next.text;
}

/** With a `path`, only inside the value there. */
export function hasComments(file: SettingsFile, path?: JsonPath): boolean {
  const node = path && nodesAlong(file, path)[path.length];
  const text = node ? file.text.slice(node.offset, endOf(node)) : file.text;
  const errors: ParseError[] = [];
  parseTree(text.replace(BOM, " "), errors, { disallowComments: true, allowEmptyContent: true });
  return errors.some(({ error }) => printParseErrorCode(error) === "InvalidCommentToken");
}
