// Several ids or labels in place of one task's name, as in `done T001 T002`.
import { ancestorsOf } from "../../tasks/family.ts";
import { mention, mentions } from "../../tasks/mention.ts";
import type { Operation, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import { printable, quote } from "../../text/plain.ts";
import { findAcross, splitName } from "../../workspace/files/across.ts";
import { looksLikeALabel, looksLikeAnId } from "../../workspace/files/id-shapes.ts";
import { settleRequest } from "../../workspace/files/placing.ts";
import { scopeForNames } from "../../workspace/files/reach.ts";
import { findInFiles, holdersOf } from "../../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";
import { type ChangeManner, changeFile, changeTasks } from "./change.ts";
import { withFile } from "./details.ts";
import { nameRules, subjectOf } from "./request.ts";

const NAMED_TASKS = 8;

/** `undefined` if the words are to be taken together. */
function separateNames(call: CommandCall, manner: ChangeManner): string[] | undefined {
  const { scope, args, reader } = call;
  const given = String(args.task_id);
  const words = given.split(/[\s,]+/).filter(Boolean);
  if (reader === "model" || words.length < 2) return undefined;
  const isIdShaped = (word: string): boolean =>
    [splitName(word)?.rest ?? word].some((name) => looksLikeALabel(name) || looksLikeAnId(name));
  const isKnown = (word: string): boolean => holdersOf(scopeForNames(scope).read().files, word).length > 0;
  // Other tasks mention ids and labels, as in "(depends on T001, T002)", so those are not searched for together.
  if (
    words.every(isIdShaped) &&
    words.some((word) => isKnown(word) || /\p{L}.*\d|:/u.test(word)) &&
    !isWholeDescription(call, given)
  )
    return words;
  if (!words.some(isKnown) || isWholeDescription(call, given)) return undefined;
  if (words.every(isKnown) && given.includes(",")) return words;
  let together: Task;
  try {
    together = findAcross(given, nameRules(call, manner)).task;
  } catch (error) {
    const fitsNone = error instanceof TaskError && error.code === "not-found";
    return fitsNone || words.every(isKnown) ? words : undefined;
  }
  if (!words.every(isKnown)) return undefined;
  const reason = `${quote(given)} could be ${words.length} tasks, or the words of ${mention(together)}. Give ${printable(words.join(","))} or ${together.name}.`;
  throw new TaskError("ambiguous", reason);
}

export function isWholeDescription({ scope }: CommandCall, text: string): boolean {
  const folded = foldText(text);
  return scopeForNames(scope)
    .read()
    .files.some(({ document }) => document.tasks.some(({ description }) => foldText(description) === folded));
}

/**
 * Does `operationFor` on the task that the call names, or on each of several, as one change. `verb` starts the line that
 * says what was done to several.
 */
export async function changeEach(
  call: CommandCall,
  operationFor: (task: Task, doc: TaskDocument, own: CommandCall) => Operation,
  manner: ChangeManner & { readonly verb: string },
): Promise<Answer> {
  const words = separateNames(call, manner);
  if (!words)
    return changeTasks(call, (doc, own) => operationFor(subjectOf(doc, own, manner), doc, own), manner);

  const rules = { ...nameRules(call), isOnlyAnId: () => true };
  const settled = settleRequest(
    words.map((word) => [word, word] as const),
    undefined,
    rules,
  );
  const path = settled.path as string;
  const name = fileName(call.workspace, path);
  const file = call.scope.reader.read(path);
  const stray = words.find((word) => holdersOf([file], settled.names[word] ?? word).length === 0);
  const strayPath = stray && findAcross(stray, rules).path;
  if (strayPath && strayPath !== path) {
    const reason = `${quote(stray)} is in ${fileName(call.workspace, strayPath)}, not in ${name}. A change is to one file, so give each file's tasks in a command of their own.`;
    throw invalidArgument(reason);
  }
  let tasks: Task[] = [];
  const plan = (document: TaskDocument, own: CommandCall): Operation[] => {
    tasks = [
      ...new Set(
        words.map((word) => findInFiles([{ path, document }], settled.names[word] ?? word, rules).task),
      ),
    ];
    const isWithinAnother = (task: Task): boolean =>
      ancestorsOf(document, task).some((above) => tasks.includes(above));
    // A subtask is finished before its parent, and goes with a parent that is deleted.
    return tasks
      .toSorted((a, b) => b.depth - a.depth)
      .flatMap((task) =>
        [operationFor(task, document, own)].filter(({ type }) => type !== "remove" || !isWithinAnother(task)),
      );
  };
  const headline: ChangeManner["headline"] = ({ splices }) =>
    splices.length > 0
      ? `${manner.verb} ${mentions(tasks, NAMED_TASKS)}.`
      : "Nothing changed: they are that way already.";
  const answer = await changeFile({ ...call, path, name }, plan, {
    headline,
  });
  return { ...answer, data: { ...answer.data, named: tasks.map((task) => withFile(task, path)) } };
}
