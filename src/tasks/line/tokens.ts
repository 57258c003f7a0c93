// The grammar of a list item's first line, from its box on. It yields the box and every token that could be an
// annotation; whatever lies between them is text. No pattern looks ahead to the end of the line, which keeps this
// linear, so it is the caller who picks the run of tokens that ends the line.
//
// Every read runs this on every task, so it is written as regular expressions, which are several times quicker than a
// generated parser.

import { matchAt } from "../../text/search.ts";
import type { Span } from "../../text/splice.ts";
import { FIELD_NAMES, FIELDS, type FieldName, ON_COMPLETION_SIGNS, type ValueKind } from "./fields.ts";

export interface TokenValue {
  readonly text: string;
  readonly start: number;
}

export type Token = Span &
  (
    | { readonly type: "field"; readonly sign: Sign; readonly value: TokenValue }
    | { readonly type: "pi-id"; readonly value: TokenValue }
    | { readonly type: "inline-field"; readonly key: string; readonly value: TokenValue }
    | { readonly type: "tag" }
    | { readonly type: "reminder" }
    | { readonly type: "block-id" }
  );

export interface TokenizedLine<Kind = Token> {
  readonly symbol: string;
  /** After Kiro's star, if the box has one. */
  readonly boxEnd: number;
  readonly tokens: readonly Kind[];
}

/** An emoji that opens a field. */
interface Sign {
  /** Without a variation selector. */
  readonly text: string;
  readonly field: FieldName;
  /** Matches what follows the sign, and captures the value. */
  readonly rest: RegExp;
}

const { raw } = String;

const SPACES = raw` \t\u00A0\u2000-\u200A\u202F\u3000`;
const GAP = `[${SPACES}]*`;
const NAME = raw`[\w-]+`;
const NOT_IN_RULE = raw`(#^\x60[\u2300-\u2BFF\uD800-\uDFFF\uFE0F`;

/** One character as a person sees it: an emoji may be several code points. */
const SYMBOL = raw`[^[\]\\](?:[\uFE0E\uFE0F\u20E3\u{1F1E6}-\u{1F1FF}\u{1F3FB}-\u{1F3FF}]|\u200D.)*`;
/** Kiro marks an optional task so. Prettier and other formatters escape the star. */
const STAR = raw`\\?\*(?=[${SPACES}]|$)`;
const BOX = new RegExp(raw`^\[((?:${SYMBOL})?)\](?![(:[])(?:${STAR})?`, "su");

const VALUES: Readonly<Record<ValueKind, string>> = {
  none: "",
  // Anything shaped like a date is taken, so that a wrong one does not hide the fields before it.
  date: raw`${GAP}(\d{1,4}[-/.]\d\d?[-/.]\d{1,4})(?!\d)`,
  // Likewise any words: the recurrence grammar says whether they are a rule.
  rule: `${GAP}([^${NOT_IN_RULE}${SPACES}](?:[^${NOT_IN_RULE}]*[^${NOT_IN_RULE}${SPACES}])?)`,
  ids: `${GAP}(${NAME}(?:${GAP},${GAP}${NAME})*)`,
  id: `${GAP}(${NAME})`,
  link: raw`${GAP}\[spec\]\((task-${NAME}\.md)\)`,
  action: `(?:${GAP}([Dd][Ee][Ll][Ee][Tt][Ee]|[Kk][Ee][Ee][Pp])(?![A-Za-z]))?`,
};

const SIGNS = new Map(
  FIELD_NAMES.flatMap((field) =>
    FIELDS[field].signs.map((written): [number | undefined, Sign] => {
      // Of the two signs for on-completion, only the flag takes a word.
      const kind = written === ON_COMPLETION_SIGNS.delete ? "none" : FIELDS[field].value;
      const rest = new RegExp(`\\uFE0F?${VALUES[kind]}`, "y");
      return [written.codePointAt(0), { text: written.replace("\uFE0F", ""), field, rest }];
    }),
  ),
);
const ANY_SIGN = [...SIGNS.values()].map(({ text }) => text).join("");

/** The first character of a token. */
const TOKEN_START = /[([#^\u2300-\u2BFF\uD83C-\uD83E]/g;
const PI_ID = new RegExp(raw`\(ID:${GAP}\x60(${NAME})\x60${GAP}\)`, "y");
/** It ends at the next bracket that is not a link's, so a line full of brackets is still read in one pass. */
const INLINE_VALUE = raw`[^[\]()]*(?:(?:\[\[[^[\]]*\]\]|\[[^[\]]*\]\([^()]*\))[^[\]()]*)*`;
/** Dataview's form, with any key. A comma may follow it. */
const INLINE_FIELD = new RegExp(
  raw`(.${GAP}(?![${SPACES}])([^:[\]()]+)::${GAP})(?![${SPACES}])(${INLINE_VALUE})([\])])(?:${GAP},)?`,
  "y",
);
/** The Reminder plugin's `(@2027-03-05 09:00)` or `⏰ 2027-03-05 09:00`. */
const REMINDER =
  /\(@(?:\[\[)?\d{4}-\d\d-\d\d(?:\]\])?(?: \d\d?:\d\d)?\)|⏰\uFE0F? ?\d{4}-\d\d-\d\d(?: \d\d?:\d\d)?/y;
const SPACE = new RegExp(`[${SPACES}]`);
const TAG = new RegExp(raw`(?<=\s)#[^${ANY_SIGN}${SPACES}!@#$%^&*(),.?":{}|<>\x60]+`, "uy");
const BLOCK_ID = new RegExp(raw`(?<=\s)\^[A-Za-z0-9-]+(?=${GAP}$)`, "y");

function fieldAt(text: string, start: number): Token | undefined {
  const sign = SIGNS.get(text.codePointAt(start));
  const match = sign && matchAt(sign.rest, text, start + sign.text.length);
  if (!match) return undefined;
  const typed = match[1] ?? "";
  const end = sign.rest.lastIndex;
  // Only a link has anything after its value: a bracket.
  const valueStart = end - typed.length - Number(FIELDS[sign.field].value === "link");
  return {
    type: "field",
    start,
    end,
    sign,
    value: { text: typed, start: valueStart },
  };
}

function piIdAt(text: string, start: number): Token | undefined {
  const id = matchAt(PI_ID, text, start)?.[1];
  if (id === undefined) return undefined;
  return {
    type: "pi-id",
    start,
    end: PI_ID.lastIndex,
    value: { text: id, start: text.indexOf("`", start) + 1 },
  };
}

function inlineFieldAt(text: string, start: number): Token | undefined {
  const match = matchAt(INLINE_FIELD, text, start);
  if (!match) return undefined;
  const [whole, head = "", key = "", padded = "", closing] = match;
  if (closing !== (text[start] === "[" ? "]" : ")")) return undefined;
  let { length } = padded;
  while (SPACE.test(padded.charAt(length - 1))) length--;
  const value = { text: padded.slice(0, length), start: start + head.length };
  return { type: "inline-field", start, end: start + whole.length, key, value };
}

function reminderAt(text: string, start: number): Token | undefined {
  return matchAt(REMINDER, text, start) ? { type: "reminder", start, end: REMINDER.lastIndex } : undefined;
}

function tokenAt(text: string, start: number): Token | undefined {
  switch (text[start]) {
    case "(":
      return piIdAt(text, start) ?? inlineFieldAt(text, start) ?? reminderAt(text, start);
    case "⏰":
      return reminderAt(text, start);
    case "[":
      return inlineFieldAt(text, start);
    case "#":
      return matchAt(TAG, text, start) ? { type: "tag", start, end: TAG.lastIndex } : undefined;
    case "^":
      return matchAt(BLOCK_ID, text, start)
        ? { type: "block-id", start, end: BLOCK_ID.lastIndex }
        : undefined;
    default:
      return fieldAt(text, start);
  }
}

/** Undefined unless `text` starts with a box. */
export function tokenizeLine(text: string): TokenizedLine | undefined {
  const box = BOX.exec(text);
  if (!box) return undefined;
  const tokens: Token[] = [];
  TOKEN_START.lastIndex = box[0].length;
  while (TOKEN_START.test(text)) {
    const token = tokenAt(text, TOKEN_START.lastIndex - 1);
    if (!token) continue;
    tokens.push(token);
    TOKEN_START.lastIndex = token.end;
  }
  return { symbol: box[1] as string, boxEnd: box[0].length, tokens };
}
