// The layout that YAML and TOML share: lines, comments, double quotes, and members between brackets.
import { matchAt } from "../../text/search.ts";
import type { Splice } from "../../text/splice.ts";
import type { Regrouping, ValueMember, WrittenGroup, WrittenMember } from "./tree.ts";

/** Characters that only an escape can spell safely. */
export const NEEDS_ESCAPE = /[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

export function doubleQuoted(text: string): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(NEEDS_ESCAPE, escaped);
}

/** The end of what the sticky `pattern` matches at `offset`, or else `offset`. */
export function offsetPast(pattern: RegExp, text: string, offset: number): number {
  return offset + (matchAt(pattern, text, offset)?.[0].length ?? 0);
}

export function pastComments(text: string, offset: number): number {
  return offsetPast(/(?:[ \t\r\n]+|#.*)*/y, text, offset);
}

export function startOfLineAt(text: string, offset: number): number {
  while (offset > 0 && text[offset - 1] !== "\n" && text[offset - 1] !== "\r") offset--;
  return offset;
}

/** Before the line ending. */
export function endOfLineAt(text: string, offset: number): number {
  return offsetPast(/[^\r\n]*/y, text, offset);
}

export function startOfNextLine(text: string, offset: number): number {
  return offsetPast(/[^\r\n]*(?:\r\n?|\n)?/y, text, offset);
}

/** The indentation before `offset`, unless something else precedes it on its line. */
export function indentBefore(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || /[\r\n]/.test(text.charAt(start - 1)) ? text.slice(start, offset) : undefined;
}

export function textAt(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function cutOut(start: number, end: number): Splice {
  return { start, end, text: "" };
}

/** Gives brackets wholly new members, a line each, below their comments. With no comment, it gives `undefined`. */
function refillBrackets(
  text: string,
  { members, start, end }: WrittenGroup,
  written: readonly string[],
): Splice[] | undefined {
  const starts = [...members.map((member) => member.start), end];
  const gaps = [start, ...members.map(({ value }) => value.end)].map((from, at) =>
    text.slice(from, starts[at]),
  );
  const comments = gaps.flatMap((gap) => gap.match(/#[^\r\n]*/g) ?? []);
  if (comments.length === 0) return undefined;
  const margin = indentBefore(text, end - 1) ?? "";
  const indent = indentBefore(text, offsetPast(/\s*/y, text, start + 1)) || `${margin}  `;
  const lines = [...comments, ...written.map((member) => `${member},`)].map((line) => `\n${indent}${line}`);
  return [{ start: start + 1, end: end - 1, text: `${lines.join("")}\n${margin}` }];
}

/** Changes the members of `[a, b]` or `{a: 1}`, with the separator and the last comma that it has. */
export function regroupBrackets(
  text: string,
  group: WrittenGroup,
  { removed, added }: Regrouping,
  write: (member: ValueMember) => string,
): Splice[] | undefined {
  const { members } = group;
  const lastKept = members.findLast((member) => !removed.has(member));
  const [first, second] = members;
  if (!first || !lastKept) return refillBrackets(text, group, [...added.values()].flat().map(write));

  const commaAfter = ({ value }: WrittenMember): number | undefined => {
    const offset = pastComments(text, value.end);
    return text[offset] === "," ? offset : undefined;
  };
  /** What stands between a comma and the next member, beside `member`. */
  const gapAt = (member: WrittenMember): string => {
    const indent = indentBefore(text, member.start);
    if (indent !== undefined) return `\n${indent}`;
    return second && text[second.start - 1] === "," ? "" : " ";
  };
  const endsInComma = commaAfter(members.at(-1) ?? first) !== undefined;
  const leading = (added.get(undefined) ?? []).map((member) => `${write(member)},${gapAt(first)}`);
  const splices = [textAt(first.start, leading.join(""))];

  for (const member of members) {
    const { start, value } = member;
    const comma = commaAfter(member);
    const indent = indentBefore(text, start);
    const rest = matchAt(/[ \t]*,?[ \t]*(#[^\r\n]*)?(?=[\r\n])/y, text, value.end);
    if (removed.has(member)) {
      const end = comma === undefined ? value.end : comma + 1;
      if (indent !== undefined && rest)
        splices.push(cutOut(start - indent.length, startOfNextLine(text, end)));
      else if (start < lastKept.start) splices.push(cutOut(start, offsetPast(/ +(?=[^ #])/y, text, end)));
      else splices.push(cutOut(indent === undefined ? text.slice(0, start).trimEnd().length : start, end));
      continue;
    }
    const written = (added.get(member) ?? []).map(write);
    const needsComma = member !== lastKept || endsInComma;
    if (written.length > 0 && rest?.[1]) {
      // The comment stays beside the member that it is about.
      const gap =
        indent === undefined ? `\n${" ".repeat(start - startOfLineAt(text, start))}` : gapAt(member);
      if (comma === undefined) splices.push(textAt(value.end, ","));
      splices.push(
        textAt(endOfLineAt(text, value.end), gap + written.join(`,${gap}`) + (needsComma ? "," : "")),
      );
    } else {
      splices.push(textAt(value.end, written.map((one) => `,${gapAt(member)}${one}`).join("")));
      if (comma !== undefined && !needsComma) splices.push(cutOut(comma, comma + 1));
    }
  }
  return splices;
}
