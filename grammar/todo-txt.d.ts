// What the parser of todo-txt.peggy yields. Offsets are into the line.

export interface Token {
  /** Without its sign: `A` for `(A)` and for `pri:A`, `home` for `@home`. */
  value: string;
  start: number;
  end: number;
}

export type TagToken = Token & ({ type: "project" | "context" } | { type: "metadata"; key: string });

export interface ParsedTask {
  type: "task";
  indent: number;
  /** The `x` of a done task. */
  doneMark?: Token;
  completed?: Token | null;
  priority: Token | null;
  created: Token | null;
  text: Token;
  tags: TagToken[];
  /** The `pri:` that ends a done task. Its value is `-` for no priority. It is no part of `text` or `tags`. */
  priorityTag?: Token | null;
}

export type ParsedLine = { type: "blank" } | { type: "comment"; indent: number } | ParsedTask;

/** `input` holds no line ending. */
export function parse(input: string): ParsedLine;
