// Writes values into TOML, in the style of what is around them.
import { TaskError } from "../../text/error.ts";
import type { Span, Splice } from "../../text/splice.ts";
import {
  cutOut,
  doubleQuoted,
  indentBefore,
  NEEDS_ESCAPE,
  regroupBrackets,
  startOfLineAt,
  startOfNextLine,
  textAt,
} from "./layout.ts";
import { bareToml, isTomlGroup, readToml, type TomlGroup } from "./toml-read.ts";
import {
  isValueGroup,
  type KeyValue,
  type ParsedKeys,
  type Regrouping,
  type ValueMember,
  type WrittenGroup,
  type WrittenMember,
  type WrittenValue,
} from "./tree.ts";

function tomlString(text: string, like: string): string {
  const quotes = /^(?:'''|"""|')/.exec(like)?.[0];
  if (!quotes) return doubleQuoted(text);
  const isLong = quotes.length === 3;
  const fits =
    (isLong ? text.replaceAll("\n", "") : text).search(NEEDS_ESCAPE) < 0 &&
    !(quotes === '"""' ? /["\\]/ : /'/).test(text) &&
    !text.includes("+++");
  if (!fits) return doubleQuoted(text);
  // A line break right after the opening quotes is no part of the string.
  const opensLine = isLong && (/^...[\r\n]/.test(like) || text.startsWith("\n"));
  return quotes + (opensLine ? "\n" : "") + text + quotes;
}

/** `like` is how the value that it replaces or follows is written. */
function inline(value: KeyValue, like = ""): string {
  if (value.kind === "null")
    throw new TaskError("invalid-argument", "TOML has no null. Remove the key instead.");
  if (value.kind === "string") return tomlString(value.text, like);
  // A reader with fixed types takes no `2` where `1.5` was.
  if (!isValueGroup(value))
    return value.text + (/^[-+]?\d+\.\d+$/.test(like) && /^-?\d+$/.test(value.text) ? ".0" : "");
  if (value.kind === "list") return `[${value.members.map((member) => inline(member.value)).join(", ")}]`;
  return value.members.length === 0 ? "{}" : `{ ${value.members.map(inlinePair).join(", ")} }`;
}

function dotted(names: readonly string[]): string {
  return names.map((name) => (/^[\w-]+$/.test(name) ? name : doubleQuoted(name))).join(".");
}

function inlinePair({ name, value }: ValueMember): string {
  return `${dotted([name])} = ${inline(value)}`;
}

/** A line for each value. Dotted keys need no header, which would take in the keys below it. */
function pairLines(names: readonly string[], members: readonly ValueMember[]): string[] {
  return members.flatMap(({ name, value }) =>
    value.kind === "map" && value.members.length > 0
      ? pairLines([...names, name], value.members)
      : `${dotted([...names, name])} = ${inline(value)}\n`,
  );
}

function namesOf({ parent, name }: TomlGroup): string[] {
  return !parent ? [] : parent.kind === "list" ? namesOf(parent) : [...namesOf(parent), name];
}

/** Whether `value` is made by dotted keys or headers, and so has no one span of its own. */
function isSpread(value: WrittenValue): value is TomlGroup & { style: "block" } {
  return value.style === "block";
}

function isInsideBraces(group: TomlGroup): boolean {
  return group.style === "flow" || (group.parent !== undefined && isInsideBraces(group.parent));
}

export function parseTomlKeys(text: string): ParsedKeys {
  const { root, top } = readToml(text);
  const written = (span: Span | undefined): string => (span ? text.slice(span.start, span.end) : "");
  const wholeLines = (start: number, end: number): Span => ({
    start: startOfLineAt(text, start),
    end: startOfNextLine(text, end),
  });
  /** The blank line above the line at `offset`, if there is one. */
  const gapAbove = (offset: number): string =>
    /(?:\n|\r(?!\n))(\r\n?|\n)$/.exec(text.slice(Math.max(0, offset - 3), offset))?.[1] ?? "";

  function remove({ start, value }: WrittenMember): Splice[] {
    if (!isSpread(value)) return [{ ...wholeLines(start, value.end), text: "" }];
    return value.parts.map(({ type, range }) => {
      const { start, end } = wholeLines(...range);
      return cutOut(start - (type === "TOMLTable" ? gapAbove(start).length : 0), end);
    });
  }

  /** Puts keys after the last line of `table`. One without a header gets dotted keys in the table above it. */
  function addKeys(table: TomlGroup, members: readonly ValueMember[]): Splice {
    let [home, names]: [TomlGroup, string[]] = [table, []];
    while (home.parent && !home.section) [home, names] = [home.parent, [home.name, ...names]];
    const last =
      table.parts.findLast(({ type }) => type === "TOMLKeyValue") ??
      (home.section ? (home.section.body.at(-1) ?? home.section) : top.at(-1));
    const indent = last ? (indentBefore(text, last.range[0]) ?? "") : "";
    const lines = pairLines(names, members).map((line) => indent + line);
    if (last) return textAt(startOfNextLine(text, last.range[1]), lines.join(""));
    return textAt(root.members.length === 0 ? text.length : 0, lines.join(""));
  }

  function addTables(
    list: TomlGroup,
    after: WrittenValue | undefined,
    members: readonly ValueMember[],
  ): Splice {
    const lastHeader = startOfLineAt(text, list.members.at(-1)?.start ?? 0);
    const gap = gapAbove(lastHeader) && "\n";
    const tables = members.map(({ value }) => {
      const lines = isValueGroup(value) ? pairLines([], value.members) : [];
      return `[[${dotted(namesOf(list))}]]\n${lines.join("")}`;
    });
    const last = after && isSpread(after) ? after.parts.at(-1) : undefined;
    if (last) return textAt(startOfNextLine(text, last.range[1]), gap + tables.join(gap));
    return textAt(startOfLineAt(text, list.start), tables.join(gap) + gap);
  }

  function regroup(group: WrittenGroup, change: Regrouping): Splice[] | undefined {
    if (!isSpread(group)) {
      if (group.members.some(({ value }) => isSpread(value))) return undefined;
      const like = written(group.members.at(-1)?.value);
      const write = (member: ValueMember): string =>
        group.kind === "list" ? inline(member.value, like) : inlinePair(member);
      return regroupBrackets(text, group, change, write);
    }
    const added = [...change.added.values()].flat();
    const isEmptied = change.removed.size === group.members.length && added.length === 0;
    if (isInsideBraces(group) || (isEmptied && group !== root && !group.section)) return undefined;
    const removals = [...change.removed].flatMap(remove);
    if (group.kind === "map") return [...removals, addKeys(group, added)];
    if (added.some(({ value }) => value.kind !== "map")) return undefined;
    return [
      ...removals,
      ...[...change.added].map(([after, members]) => addTables(group, after?.value, members)),
    ];
  }

  function replace(group: WrittenGroup, member: WrittenMember, value: KeyValue): Splice[] | undefined {
    const old = member.value;
    if (!isSpread(old)) return [{ start: old.start, end: old.end, text: inline(value, written(old)) }];
    if (!isTomlGroup(group) || group.kind === "list" || isInsideBraces(group)) return undefined;
    return [...remove(member), addKeys(group, [{ name: member.name, value }])];
  }

  function textOf(group: WrittenGroup): string {
    if (!isSpread(group)) return written(group);
    return group.parts.map(({ range }) => text.slice(...range)).join("\n");
  }

  return { root, bare: bareToml, textOf, replace, regroup };
}
