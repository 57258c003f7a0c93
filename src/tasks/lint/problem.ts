// Something in a text that looks like a task or a field and is not read as one.
import { VFileMessage } from "vfile-message";
import { type Blocks, startOf } from "../../markdown/blocks.ts";

/** The `ruleId` of a message. */
export type MessageCode =
  | "indented-too-far"
  | "uneven-indent"
  | "missing-space"
  | "missing-marker"
  | "missing-blank-line"
  | "unknown-box"
  | "escaped-box"
  | "unclosed-fence"
  | "in-table"
  | "in-html"
  | "in-front-matter"
  | "no-boxes"
  | "invalid-date"
  | "ambiguous-date"
  | "misplaced-field"
  | "repeated-field"
  | "unknown-field"
  | "unknown-rule"
  | "duplicate-id"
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
  /** An index into the line. */
  readonly at: number;
  readonly reason: string;
  /** Present where there is one obvious repair. */
  readonly repair?: () => readonly Repair[];
}

export function problemMessage(blocks: Blocks, { code, line, at, reason }: Problem): VFileMessage {
  const place = { line: line + 1, column: at + 1, offset: startOf(blocks, line) + at };
  const message = new VFileMessage(reason, { place, ruleId: code, source: "remark-tasks" });
  message.fatal = false;
  return message;
}
