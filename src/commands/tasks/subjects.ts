import { mention } from "../../tasks/names/mention.ts";
import type { Task } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import { printable, quote } from "../../text/plain.ts";
import { findAcross, splitName, type TaskByName } from "../../workspace/files/across.ts";
import { looksLikeALabel, looksLikeAnId } from "../../workspace/files/id-shapes.ts";
import { isOwnName } from "../../workspace/files/own-tasks.ts";
import { filesFitting } from "../../workspace/files/path-parts.ts";
import { scopeForNames } from "../../workspace/files/reach.ts";
import type { FoundTask } from "../../workspace/files/reader.ts";
import { readAmong } from "../../workspace/files/scope.ts";
import { byIdOrLabel, isNotFound, tasksCalled } from "../../workspace/files/task-names.ts";
import type { CommandCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { findAdded } from "./added.ts";
import { inFile } from "./one-file.ts";
import { type NamingManner, nameRules } from "./request.ts";

/** The call comes back with the path of the task's file. */
export function findSubject(
  given: CommandCall,
  manner?: NamingManner,
): { call: CommandCall; subject: TaskByName } {
  try {
    const subject = findAcross(String(given.args.task_id), nameRules(given, manner));
    return { call: inFile(given, subject.path), subject };
  } catch (error) {
    const { task, added } = (isNotFound(error) && findAdded(given)) || {};
    if (!task || !added) throw error;
    const { branch, worktree } = added.copy;
    const wayOut = worktree ? `Run this in ${worktree.root}` : "Check that branch out";
    const reason = `${mention(task)} was added on ${branch}, and is not in this copy. ${wayOut}, or merge it first.`;
    throw new TaskError("not-found", printable(reason), { cause: error });
  }
}

/** As `findSubject`, where several ids or labels may stand in place of the name. The call has the first one's file. */
export function findSubjects(
  given: CommandCall,
  manner: NamingManner,
): { call: CommandCall; subjects: FoundTask[] } {
  const [first, ...others] = separateNames(given, manner) ?? [];
  if (first === undefined) {
    const { call, subject } = findSubject(given, manner);
    return { call, subjects: [subject] };
  }
  const rules = { ...nameRules(given), isOnlyAnId: () => true };
  const leader = findAcross(first, rules);
  const followers = others.map((name) => {
    // The first name's file is tried first, except for a name of the caller's own.
    const beside = isOwnName(given.scope, name) ? undefined : byIdOrLabel([leader], name, rules);
    return beside ?? findAcross(name, rules);
  });
  const distinct = new Map([leader, ...followers].map((found) => [`${found.path}:${found.task.id}`, found]));
  return { call: inFile(given, leader.path), subjects: [...distinct.values()] };
}

/** `undefined` if the words are to be taken together. */
function separateNames(call: CommandCall, manner: NamingManner): string[] | undefined {
  const { scope, args, reader } = call;
  const given = String(args.task_id);
  const words = given.split(/[\s,]+/).filter(Boolean);
  if (reader === "model" || words.length < 2) return undefined;
  const isIdShaped = (word: string): boolean =>
    [splitName(word)?.rest ?? word].some((name) => looksLikeALabel(name) || looksLikeAnId(name));
  function isKnown(word: string): boolean {
    const [split, wide] = [splitName(word), scopeForNames(scope)];
    const files = split ? readAmong(scope.reader, filesFitting(wide, split.part)) : wide.read();
    return tasksCalled(files.files, split?.rest ?? word).length > 0;
  }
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

function isWholeDescription({ scope }: CommandCall, text: string): boolean {
  const folded = foldText(text);
  return scopeForNames(scope)
    .read()
    .files.some(({ document }) => document.tasks.some(({ description }) => foldText(description) === folded));
}

/** Without quotes, the name is the first word and the text is the rest. But the name may be meant to go on. */
export function withWholeName(call: CommandCall): CommandCall {
  const { text, ...args } = call.args;
  const name = String(args.task_id);
  const { files } = scopeForNames(call.scope).read();
  if (typeof text !== "string" || tasksCalled(files, name).length > 0 || isWholeDescription(call, name))
    return call;
  const tasks = files.flatMap(({ document }) => document.tasks);
  const taskWith = (words: string): Task | undefined => {
    const phrase = ` ${foldText(words)} `;
    return tasks.find(({ description }) => ` ${foldText(description)} `.includes(phrase));
  };
  if (taskWith(`${name} ${text}`)) return { ...call, args: { ...args, task_id: `${name} ${text}` } };
  const [nextWord] = text.trim().split(/\s/);
  const task = taskWith(`${name} ${nextWord}`);
  if (!task) return call;
  throw invalidArgument(
    `${quote(nextWord ?? "")} could be part of the name of ${mention(task)}, or start the text. Give its id, or its whole description in quotes.`,
  );
}
