// Writes values into YAML, in the style of what is around them.
import type { Splice } from "../../text/splice.ts";
import {
  cutOut,
  endOfLineAt,
  indentBefore,
  offsetPast,
  regroupBrackets,
  startOfLineAt,
  startOfNextLine,
  textAt,
} from "./layout.ts";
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
import { readYaml } from "./yaml-read.ts";
import { bareYaml, yamlBlockScalar, yamlKey, yamlScalar } from "./yaml-scalars.ts";

/** `value` on one line. */
function inline(value: KeyValue, inBrackets: boolean, like?: string): string {
  if (!isValueGroup(value)) return yamlScalar(value, inBrackets, like);
  const members = value.members.map((member) => inlineMember(value.kind, member)).join(", ");
  return value.kind === "list" ? `[${members}]` : `{${members}}`;
}

function inlineMember(kind: "list" | "map", { name, value }: ValueMember, like?: string): string {
  return kind === "list" ? inline(value, true, like) : `${yamlKey(name, true)}: ${inline(value, true)}`;
}

export function parseYamlKeys(text: string): ParsedKeys {
  const { root, heads } = readYaml(text);
  const column = (offset: number): number => offset - startOfLineAt(text, offset);
  const written = (value: WrittenValue | undefined): string =>
    value ? text.slice(value.start, value.end) : "";

  // New lists and maps look like the first ones at the top level.
  const examples = root.members.map(({ value }) => value).filter((value) => value.style !== "alias");
  const listsAreInline = examples.find(({ kind }) => kind === "list")?.style === "flow";
  function stepOf(kind: "list" | "map"): number {
    const example = examples.find((value) => value.kind === kind && value.style === "block");
    return example ? column(example.start) - column(root.start) : 2;
  }

  /** What follows the colon or dash of a member at column `indent`: the rest of that line, then whole lines. */
  function linesOf(parent: "list" | "map", value: KeyValue, indent: number, like?: string): string[] {
    if (!isValueGroup(value) || value.members.length === 0) return [` ${inline(value, false, like)}`];
    const isFlat = value.kind === "list" && !value.members.some((member) => isValueGroup(member.value));
    if (isFlat && listsAreInline) return [` ${inline(value, false)}`];
    const inner = indent + (parent === "list" ? 2 : stepOf(value.kind));
    const lines = value.members.flatMap((member) => memberLines(value.kind, member, inner));
    return parent === "list" ? lines.with(0, ` ${lines[0]?.trimStart()}`) : ["", ...lines];
  }

  function memberLines(kind: "list" | "map", member: ValueMember, indent: number, like?: string): string[] {
    const lines = linesOf(kind, member.value, indent, like);
    const head = kind === "list" ? "-" : `${yamlKey(member.name, false)}:`;
    return lines.with(0, " ".repeat(indent) + head + lines[0]);
  }

  function replace(group: WrittenGroup, member: WrittenMember, value: KeyValue): Splice[] {
    const { start, end, style } = member.value;
    const head = heads.get(member) ?? start;
    const old = written(member.value);
    const inBrackets = group.style === "flow";
    if (inBrackets || style === "flow" || (style !== "block" && !isValueGroup(value)))
      return [{ start, end, text: (old ? "" : " ") + inline(value, inBrackets, old) }];

    const isBlockScalar = style === "block" && !isValueGroup(member.value);
    const block = isBlockScalar && value.kind === "string" ? yamlBlockScalar(value.text, old) : undefined;
    const lines = block?.with(0, ` ${block[0]}`) ?? linesOf(group.kind, value, column(member.start));
    // The comment on the key's line stays there.
    const commentAt = style !== "block" ? end : isBlockScalar ? offsetPast(/\S+/y, text, start) : head;
    const comment = text.slice(commentAt, offsetPast(/[ \t]+#[^\r\n]*/y, text, commentAt));
    // So do those between the key and its first member.
    const below = isValueGroup(member.value) ? (text.slice(head, start).match(/^[ \t]*#.*/gm) ?? []) : [];
    const kept = [lines[0] + comment, ...below.slice(comment ? 1 : 0), ...lines.slice(1)];
    return [{ start: head, end: endOfLineAt(text, end), text: kept.join("\n") }];
  }

  /** How the member of a list is written that new ones after `member` should look like. */
  function modelIn({ kind, members }: WrittenGroup, member: WrittenMember | undefined): string {
    return kind === "list" ? written((member ?? members[0])?.value) : "";
  }

  function regroupBlock(group: WrittenGroup, { removed, added }: Regrouping): Splice[] | undefined {
    const firstKept = group.members.findIndex((member) => !removed.has(member));
    if (firstKept < 0 && group !== root) return undefined;
    const indent = column(group.start);
    const splices = [...added].map(([after, members]) => {
      const lines = members.flatMap((member) =>
        memberLines(group.kind, member, indent, modelIn(group, after)),
      );
      const block = `${lines.join("\n")}\n`;
      if (after) return textAt(startOfNextLine(text, after.value.end), block);
      if (firstKept < 0) return textAt(text.length, block);
      return textAt(group.start, block.slice(indent) + " ".repeat(indent));
    });
    // In `- a: 1`, the dash stays, and what follows the members that go moves up to it.
    const sharesLine = indentBefore(text, group.start) === undefined;
    for (const [index, member] of group.members.entries()) {
      if (!removed.has(member)) continue;
      const end = startOfNextLine(text, member.value.end);
      const movesUp = index < firstKept && (sharesLine || added.has(undefined));
      if (movesUp) splices.push(cutOut(member.start, offsetPast(/\s*/y, text, end)));
      else splices.push(cutOut(startOfLineAt(text, member.start), end));
    }
    return splices;
  }

  function regroup(group: WrittenGroup, change: Regrouping): Splice[] | undefined {
    if (group.style === "block") return regroupBlock(group, change);
    const like = modelIn(group, group.members.at(-1));
    const splices = regroupBrackets(text, group, change, (member) => inlineMember(group.kind, member, like));
    if (splices || group !== root) return splices;
    const members = change.added.get(undefined) ?? [];
    return [{ start: root.start, end: root.end, text: inline({ kind: "map", members }, true) }];
  }

  const textOf = (group: WrittenGroup): string =>
    (group.style === "block" ? " ".repeat(column(group.start)) : "") + written(group);
  return { root, bare: bareYaml, textOf, replace, regroup };
}
