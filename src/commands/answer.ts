// What a command is given, and what it answers: its result as data and as lines. A front only draws those.

import type { Todo } from "../board/types.ts";
import type { TaskDocument, TaskMessage } from "../tasks/types.ts";
import type { Progress } from "../tasks/view/family.ts";
import type { Splice } from "../text/splice.ts";
import type { TodoTxtTask } from "../todotxt/types.ts";
import type { Scope } from "../workspace/files/scope.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { TodoPart } from "./board/lines.ts";
import type { ListFilter, ListRow } from "./tasks/rows.ts";

/** A call on one file, of any format. */
export interface FileCall {
  readonly workspace: Workspace;
  /** The absolute path of the file, or of a board's folder. It may not exist. */
  readonly path: string;
  /** How an answer names the file: usually its path from the working folder. */
  readonly name: string;
  /** Decoded: by the parameters' own names, each in its one spelling. What was not given is absent. */
  readonly args: Readonly<Record<string, unknown>>;
  /** A model gets pages of a bounded size and the names of tools. A person gets everything. */
  readonly reader: "person" | "model";
  readonly dryRun: boolean;
}

/** A call of `md`. */
export interface PageCall extends FileCall {
  /** Present if several pages or a pattern were given. `path` is then the first. */
  readonly pages?: readonly string[] | undefined;
}

/** A call on markdown task files. Until the command has chosen among them, `path` is where a new task would go. */
export interface CommandCall extends FileCall {
  readonly scope: Scope;
  /** Sees the file while it is locked for a change, and throws to refuse that. */
  readonly check?: ((doc: TaskDocument) => void) | undefined;
}

/** What a line holds, for a front that can do better than print its text. */
type LineContent =
  | { readonly kind: "warning" | "aside" | "heading" }
  | { readonly kind: "summary"; readonly name: string; readonly progress: Progress; readonly counts: string }
  | {
      readonly kind: "file";
      readonly name: string;
      readonly fileKind: string;
      readonly progress: Progress;
      readonly remark: string;
    }
  | { readonly kind: "fact"; readonly name: string; readonly value: string }
  | { readonly kind: "problems"; readonly name: string; readonly messages: readonly TaskMessage[] }
  | { readonly kind: "row"; readonly row: ListRow }
  | { readonly kind: "todo"; readonly todo: Todo; readonly parts: readonly TodoPart[] }
  | { readonly kind: "todotxt"; readonly task: TodoTxtTask; readonly verb: string };

/** `text` is how a model reads the line. */
export type AnswerLine = string | (LineContent & { readonly text: string });

export interface FileEdit {
  readonly path: string;
  /** The text before. */
  readonly source: string;
  readonly splices: readonly Splice[];
  /** The file goes with its text. */
  readonly removed?: boolean | undefined;
}

export interface Selection {
  readonly filter: ListFilter;
  readonly path: string | undefined;
}

export interface Answer {
  /** For a person, what `--json` prints. For a model, the `details` of the tool's result. */
  readonly data: object;
  readonly lines: readonly AnswerLine[];
  /** A file's own text, for the command line to print in place of lines. A pipe gets it to the byte. */
  readonly text?: string;
  /** What a person may like to see beside the lines, and neither a model nor a pipe needs. */
  readonly remarks?: readonly AnswerLine[];
  /** What a command that writes did to a file, or would do. */
  readonly change?: FileEdit;
  /** The same, for a command that writes several files. */
  readonly changes?: readonly FileEdit[];
  /** For tasks that may be in several files: what to put before a task's name, so that it leads back to that file. */
  readonly prefixOf?: ((path: string) => string) | undefined;
  /** For a list, so that the pane can go on showing it: its filter, and the one file that the filter names, if it does. */
  readonly selection?: Selection;
  /** The command ran, and found something wrong: messages from lint, conflicts in a merge, or nothing to take. */
  readonly hasFindings?: boolean;
}

export function lineText(line: AnswerLine): string {
  return typeof line === "string" ? line : line.text;
}

/** The answer with more to say. JSON has no lines, so there they are among the warnings. */
export function withNotices(answer: Answer, notices: readonly string[]): Answer {
  const { warnings } = answer.data as { warnings?: readonly string[] };
  const data = warnings ? { ...answer.data, warnings: [...warnings, ...notices] } : answer.data;
  return { ...answer, data, lines: [...answer.lines, ...notices] };
}

export function warningLine(text: string): AnswerLine {
  return { kind: "warning", text };
}

/** For news that matters more than the answer itself. */
export function withWarningsFirst(answer: Answer, warnings: readonly string[]): Answer {
  if (warnings.length === 0) return answer;
  const { warnings: own = [] } = answer.data as { warnings?: readonly string[] };
  const lines = warnings.map((warning) => warningLine(`Warning: ${warning}`));
  return {
    ...answer,
    data: { ...answer.data, warnings: [...warnings, ...own] },
    lines: [...lines, ...answer.lines],
  };
}
