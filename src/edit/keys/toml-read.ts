// TOML as a tree of values. A table's lines can be spread over the text, so each table also lists them.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import {
  checkKeyDepth,
  KeySyntaxError,
  numberValue,
  type SingleValue,
  stringValue,
  type ValueGroup,
  type WrittenMember,
  type WrittenValue,
} from "./tree.ts";

/** A table or an array of tables, or an inline table. */
export interface TomlGroup extends ValueGroup<WrittenMember> {
  readonly members: WrittenMember[];
  readonly style: "block" | "flow";
  readonly start: number;
  readonly end: number;
  readonly parent: TomlGroup | undefined;
  readonly name: string;
  /** The sections and the dotted keys that define it or something in it. */
  readonly parts: (AST.TOMLTable | AST.TOMLKeyValue)[];
  /** Its own `[header]` with the keys below. */
  section?: AST.TOMLTable;
}

export interface TomlTree {
  readonly root: TomlGroup;
  /** The keys before the first header. */
  readonly top: readonly AST.TOMLKeyValue[];
}

export function isTomlGroup(value: WrittenValue): value is TomlGroup {
  return "parts" in value;
}

function singleOf(node: AST.TOMLValue, text: string): SingleValue {
  if (node.kind === "string") return stringValue(node.value);
  if (node.kind === "boolean") return { kind: "boolean", text, data: node.value };
  return typeof node.value === "number" ? numberValue(text, node.value) : { kind: "date", text, data: text };
}

/** It goes by TOML 1.0, which every site generator reads. */
export function bareToml(text: string): SingleValue | undefined {
  if (!/^[\w+-][\w+:. -]*(?<! )$/.test(text)) return undefined;
  try {
    const [pair] = parseTOML(`a = ${text}`, { tomlVersion: "1.0" }).body[0].body;
    const node = pair?.type === "TOMLKeyValue" ? pair.value : undefined;
    if (
      node?.type === "TOMLValue" &&
      node.kind === "integer" &&
      BigInt.asIntN(64, node.bigint) !== node.bigint
    )
      return undefined;
    return node?.type === "TOMLValue" ? singleOf(node, text) : undefined;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

function parseNodes(text: string): (AST.TOMLKeyValue | AST.TOMLTable)[] {
  try {
    return parseTOML(text.replace(/\r(?!\n)/g, "\n")).body[0].body;
  } catch (error) {
    if (error instanceof RangeError) checkKeyDepth(Infinity);
    throw error instanceof ParseError ? new KeySyntaxError(error.message, error.index) : error;
  }
}

export function readToml(text: string): TomlTree {
  const inner = new Map<TomlGroup, Map<string | number, TomlGroup>>();
  const newTable = (start: number, end: number): TomlGroup => {
    return { kind: "map", members: [], style: "block", start, end, parent: undefined, name: "", parts: [] };
  };

  /** The group at `steps` below `group`, to which `part` belongs. What is missing on the way is made. */
  function reach(group: TomlGroup, steps: (string | number)[], part: TomlGroup["parts"][number]): TomlGroup {
    return steps.reduce((parent, step, index) => {
      const known = inner.get(parent) ?? new Map<string | number, TomlGroup>();
      let value = known.get(step);
      if (!value) {
        const kind = typeof steps[index + 1] === "number" ? "list" : "map";
        value = { ...newTable(...part.range), kind, parent, name: typeof step === "string" ? step : "" };
        inner.set(parent, known.set(step, value));
        parent.members.push({ name: value.name, value, start: value.start });
      }
      value.parts.push(part);
      return value;
    }, group);
  }

  function addPair(table: TomlGroup, pair: AST.TOMLKeyValue, depth: number): void {
    const names = pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
    const value = writtenValue(pair.value, depth + names.length);
    const name = names.pop() ?? "";
    reach(table, names, pair).members.push({ name, value, start: pair.range[0] });
  }

  function writtenValue(node: AST.TOMLContentNode, depth: number): WrittenValue {
    checkKeyDepth(depth);
    const [start, end] = node.range;
    if (node.type === "TOMLValue") {
      const style = node.kind === "string" ? "quoted" : "bare";
      return { ...singleOf(node, text.slice(start, end)), style, start, end };
    }
    if (node.type === "TOMLArray") {
      const values = node.elements.map((element) => writtenValue(element, depth + 1));
      const members = values.map((value) => ({ name: "", value, start: value.start }));
      return { kind: "list", members, style: "flow", start, end };
    }
    const table: TomlGroup = { ...newTable(start, end), style: "flow" };
    for (const pair of node.body) addPair(table, pair, depth);
    return table;
  }

  const root = newTable(0, text.length);
  const nodes = parseNodes(text);
  const top = nodes.filter((node) => node.type === "TOMLKeyValue");
  for (const pair of top) addPair(root, pair, 0);
  for (const section of nodes.filter((node) => node.type === "TOMLTable")) {
    checkKeyDepth(section.resolvedKey.length);
    const table = reach(root, section.resolvedKey, section);
    table.section = section;
    for (const pair of section.body) addPair(table, pair, section.resolvedKey.length);
  }
  return { root, top };
}
