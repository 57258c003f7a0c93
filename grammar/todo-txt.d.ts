// What the parser of todo-txt.peggy yields. Offsets are into the line.

export interface Token {
  /** Without its sign: `A` for `(A)` and for `pri:A`, `home` for `@home`. */
  value: string;
  start: number;
  end: number;
}

export type TagToken = Token & ({ type: "project" | "context" } | { type: "metadata"; key: string });

export interface TaskLine {
  type: "task";
  indent: number;
  /** The `x` of a done task. */
  cross?: Token;
  completed?: Token | null;
  priority: Token | null;
  created: Token | null;
  text: Token;
  tags: TagToken[];
  /** The `pri:` that ends a done task. It is no part of `text` or `tags`. */
  kept?: Token | null;
}

export type Line = { type: "gap" } | { type: "comment"; indent: number } | TaskLine;

/** `input` holds no line ending. */
export function parse(input: string): Line;
