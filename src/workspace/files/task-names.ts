// The task that a name means among some documents: by its id or label, and otherwise by its words.
import { laterSelf } from "../../merge/versions.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { isFinished, type Status } from "../../tasks/line/status.ts";
import { looseId } from "../../tasks/names/loose.ts";
import { mention } from "../../tasks/names/mention.ts";
import { type Naming, pickTask } from "../../tasks/names/naming.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { asLabel, looksLikeALabel } from "./id-shapes.ts";
import { ownTaskNamed } from "./own-tasks.ts";
import { type FoundTask, writtenId } from "./reader.ts";
import type { Scope } from "./scope.ts";

const SHOWN_CANDIDATES = 20;

export interface NameRules extends Pick<Naming<Task>, "prefers" | "wholeWords"> {
  /** The scope of the call, whose caller's own tasks come before others of the same id or label. */
  readonly scope: Scope;
  /** The name is taken as an id or label alone, and never searched for as a word. */
  readonly isOnlyAnId?: (name: string) => boolean;
  /** A task as one of a list of candidates. `prefix` belongs before its name. */
  readonly describe?: (found: FoundTask, prefix: string) => string;
  /** What names a task's file, where the candidates can be in several. */
  readonly prefixOf?: (path: string) => string;
}

export function isNotFound(error: unknown): error is TaskError {
  return error instanceof TaskError && error.code === "not-found";
}

function tasksCalledIn({ document }: TaskFile, name: string): readonly Task[] {
  const [id, label] = [looseId(name), asLabel(name).toLowerCase()];
  const exact = document.get(id);
  if (exact?.id === id) return [exact];
  const written = document.tasks.filter((task) => writtenId(document, task) === id);
  return written.length > 0 ? written : document.tasks.filter((task) => task.label?.toLowerCase() === label);
}

function describeFound(found: FoundTask, { describe, prefixOf }: NameRules): string {
  const prefix = prefixOf?.(found.path) ?? "";
  return describe?.(found, prefix) ?? prefix + mention(found.task);
}

/** The lines that follow a refusal, one for each candidate. */
export function candidateLines(candidates: readonly FoundTask[], rules: NameRules): string {
  const lines = candidates.slice(0, SHOWN_CANDIDATES).map((found) => `\n  ${describeFound(found, rules)}`);
  return lines.join("") + (candidates.length > SHOWN_CANDIDATES ? "\n  …" : "");
}

/** Every task whose id or label is exactly `name`. */
export function tasksCalled(files: readonly TaskFile[], name: string): FoundTask[] {
  return files.flatMap((file) => tasksCalledIn(file, name).map((task) => ({ ...file, task })));
}

/** The one task that has `name` as its id or label. Several are refused, unless the caller holds just one of them. */
export function byIdOrLabel(
  files: readonly TaskFile[],
  name: string,
  rules: NameRules,
): FoundTask | undefined {
  const candidates = tasksCalled(files, name);
  const [first] = candidates;
  const own = ownTaskNamed(rules.scope, files, name, candidates);
  if (own) return own;
  if (!first || candidates.length === 1) return first;
  // The document's own refusal says which handles to use instead.
  if (files.length === 1) first.document.require(looseId(asLabel(name)));
  const reason = `${quote(name)} names ${candidates.length} tasks. Give one of these names:`;
  throw new TaskError("ambiguous", reason + candidateLines(candidates, rules));
}

/** Other tasks of a plan mention a label, as in `(depends on T005)`, so there it is never taken for a word. */
function isNoWord(files: readonly TaskFile[], name: string, rules: NameRules): boolean {
  const hasLabels = ({ document }: TaskFile): boolean =>
    document.tasks.some((task) => task.label !== undefined);
  return rules.isOnlyAnId?.(name) || (looksLikeALabel(name) && files.some(hasLabels));
}

function descriptionsOf({ description, fullDescription }: Task): string[] {
  return description === fullDescription ? [description] : [description, fullDescription];
}

/** The one task that `name` means by its words, or by an id in the wrong case. */
export function byWords(files: readonly TaskFile[], name: string, rules: NameRules): FoundTask {
  const { prefers, wholeWords } = rules;
  const hasNoWords = isNoWord(files, name, rules);
  const candidates = files.flatMap((file) =>
    file.document.tasks.map((task) => ({ id: task.id, file, task })),
  );
  try {
    const { file, task } = pickTask(candidates, name, {
      wholeWords,
      prefers: prefers && (({ task }) => prefers(task)),
      textsOf: ({ task }) => (hasNoWords ? [] : descriptionsOf(task)),
      describe: ({ file, task }) => describeFound({ ...file, task }, rules),
    });
    return { ...file, task };
  } catch (error) {
    const [only, ...others] = files;
    if (!isNotFound(error)) throw error;
    // For what may be a mistyped id, the document's own refusal says more: it names the nearest tasks.
    if (only && others.length === 0 && !/\s|^\d+$/.test(name)) {
      return { ...only, task: only.document.require(looseId(name)) };
    }
    if (!hasNoWords) throw error;
    throw new TaskError(
      "not-found",
      `No task has the id ${quote(name)}. List the tasks to see what there is.`,
    );
  }
}

export function findInFiles(files: readonly TaskFile[], name: string, rules: NameRules): FoundTask {
  return byIdOrLabel(files, name, rules) ?? byWords(files, name, rules);
}

/** A recurring task and its finished instances have one name. Only reopening is meant for a finished one. */
export function preferredFor(status: Status): (task: Task) => boolean {
  return (task) => isFinished(task.status) === (status === "open");
}

/** A task is found before its file is locked, so someone else may have written since. `now` is the file under the lock. */
export function taskUnderLock({ document, task }: FoundTask, now: TaskDocument): Task {
  if (now.source === document.source) return now.require(task.id);
  const pair = laterSelf(now, task.id, document.source);
  if (pair?.isSure) return now.require(pair.now.id);
  const reason = pair
    ? `Someone has just changed ${mention(task)}, so nothing was done. Look at it again.`
    : `${mention(task)} is no longer in the file where it just was, so nothing was done to it. Look for it again.`;
  throw new TaskError(pair ? "stale-change" : "not-found", reason);
}
