// Something in a text that looks like a task or a field and is not read as one.

/** The messages about a line that may be meant as a task, and is not read as one. */
const HIDING_CODES = [
  "indented-too-far",
  "missing-space",
  "missing-marker",
  "missing-blank-line",
  "unknown-box",
  "escaped-box",
  "unclosed-fence",
  "in-table",
  "in-html",
  "in-front-matter",
  "unboxed-work",
] as const;

/** The `ruleId` of a message. */
export type MessageCode =
  | (typeof HIDING_CODES)[number]
  | "uneven-indent"
  | "no-boxes"
  | "invalid-date"
  | "ambiguous-date"
  | "misplaced-field"
  | "repeated-field"
  | "unknown-field"
  | "unknown-rule"
  | "duplicate-id"
  | "duplicate-label"
  | "unknown-order"
  | "unknown-dependency"
  | "circular-dependency"
  | "finished-parent"
  | "conflict-marker";

/** The new text of a line. */
export interface Repair {
  readonly line: number;
  readonly text: string;
}

export interface Problem {
  readonly code: MessageCode;
  readonly line: number;
  /** Indexes into the line. Without `end`, the problem runs to the end of the line's text. */
  readonly at: number;
  readonly end?: number | undefined;
  readonly reason: string;
  /** Present where there is one obvious repair. */
  readonly repair?: () => readonly Repair[];
}

export function mayHideTask(code: string | undefined): boolean {
  return HIDING_CODES.some((each) => each === code);
}
