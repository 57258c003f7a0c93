// What the parser of task-line.peggy yields.

/** What follows a sign. An `action` is a word that may be left out. */
export type ValueKind = "none" | "date" | "rule" | "ids" | "id" | "link" | "action";

export interface Value {
  text: string;
  start: number;
}

export type Token = { start: number; end: number } & (
  | { type: "field"; sign: string; value: Value }
  | { type: "pi-id"; value: Value }
  | { type: "inline-field"; key: string; value: Value }
  | { type: "tag" }
  | { type: "block-id" }
);

export interface Line {
  symbol: string;
  boxEnd: number;
  tokens: Token[];
}

/** Undefined unless `input` starts with a box. */
export function parse(input: string, options: { signs: ReadonlyMap<string, ValueKind> }): Line | undefined;
