// The tool's five actions: from arguments to an operation, and from the outcome to a reply.
import { existsSync } from "node:fs";
import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import { unifiedDiff } from "../../text/diff.ts";
import { TaskError } from "../../text/error.ts";
import {
  selectTodoTxt,
  todoTxtCounts,
  todoTxtLine,
  todoTxtNotes,
  todoTxtPage,
  todoTxtVerb,
} from "../../todotxt/list.ts";
import type {
  TodoTxtChange,
  TodoTxtDocument,
  TodoTxtFields,
  TodoTxtOperation,
  TodoTxtTask,
} from "../../todotxt/types.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "../../workspace/todotxt.ts";
import type { Arguments } from "../arguments.ts";
import type { Reply } from "../format.ts";
import type { Styled } from "../paint.ts";
import type { Session } from "../session.ts";
import type { Branches } from "./branches.ts";
import { drawTask, LONGEST_LINE } from "./draw.ts";
import { NAME, pathOf } from "./format.ts";

/** `details` is saved with every call, so a huge list must not go into it whole. */
const MOST_DETAILS = 500;

interface Request {
  readonly action: string;
  readonly id?: string;
  readonly text?: string;
  readonly priority?: string;
  readonly done?: boolean;
  readonly offset?: number;
}

const refusal = (message: string): TaskError => new TaskError("invalid-argument", message);

const clears = (value: string | undefined): boolean => /^(?:null|none)$/i.test(value ?? "");

function detailsOf(task: TodoTxtTask): object {
  const { id, text, done, priority, created, completed, projects, contexts, metadata, line } = task;
  return { id, text, done, priority, created, completed, projects, contexts, metadata, line };
}

function listed(tasks: readonly TodoTxtTask[], offset = 0): object {
  return { tasks: tasks.slice(offset, offset + MOST_DETAILS).map(detailsOf), count: tasks.length };
}

const drawn = (task: TodoTxtTask, before = ""): Styled => [
  { text: before, color: "toolOutput" },
  ...drawTask(task),
  { text: `  ${task.id}`, color: "dim" },
];

function list(doc: TodoTxtDocument, { id, text, priority, done, offset = 0 }: Request): Reply {
  const filter = { query: text, priority: clears(priority) ? undefined : priority, done };
  const only = id && !clears(id) ? doc.require(id) : undefined;
  const matching = only ? [only] : selectTodoTxt(doc, filter);
  const { shown, foot } = todoTxtPage(matching, offset, only ? Infinity : LONGEST_LINE);
  const matches = matching.length < doc.tasks.length ? ` Matching: ${matching.length}.` : "";
  const head = `${NAME}: ${todoTxtCounts(doc.tasks)}.${matches}`;
  return {
    text: [head, ...shown.map(({ line }) => line), ...foot].join("\n"),
    details: listed(matching, offset),
    lines: [head, ...shown.map(({ task }) => drawn(task)), ...foot],
  };
}

function operationOf({ action, id, text, priority, done }: Request): TodoTxtOperation {
  const fields: TodoTxtFields = { text, priority: clears(priority) ? null : priority, done };
  if (action === "create") {
    if (id && !clears(id)) throw refusal("create takes no id: it makes one. To change a task, use update.");
    if (text === undefined) throw refusal("create needs text: the description, with its tags inline.");
    return { type: "add", fields };
  }
  if (id === undefined) throw refusal(`${action} needs an id. Use list to see the ids.`);
  if (action === "delete") return { type: "remove", id };
  if (action === "complete") return { type: "edit", id, fields: { ...fields, done: done ?? true } };
  if (Object.values(fields).some((value) => value !== undefined)) return { type: "edit", id, fields };
  throw refusal(
    'There is nothing to change: null and "" mean that a field is not given. Give text, priority (the string "null" clears it) or done.',
  );
}

/** Where a model has probably meant something else than it said. */
function hintsFor({ action, text, done }: Request, { task, splices }: TodoTxtChange): string[] {
  if (action === "complete" && done === false && splices.length === 0) {
    return ["done: false reopens. To complete a task, leave done out."];
  }
  const mark = action !== "delete" && text !== undefined && /^\([A-Z]\) /.exec(task?.text ?? "")?.[0];
  return mark
    ? [`${mark}is part of the text. To rank the task, give priority and leave it out of text.`]
    : [];
}

export async function callTool(session: Session, branches: Branches, args: Arguments): Promise<Reply> {
  const request = args as unknown as Request;
  const path = pathOf(session);
  if (request.action === "list") return list(await readTodoTxtFile(session.workspace, path), request);

  const operation = operationOf(request);
  let created = false;
  const edit = (doc: TodoTxtDocument): TodoTxtChange => {
    created = !existsSync(path);
    return doc.apply([operation]);
  };
  const change = await withFileMutationQueue(path, () => updateTodoTxtFile(session.workspace, path, edit));
  branches.record(change, created);

  const task = change.task as TodoTxtTask;
  const verb = `${todoTxtVerb(change, operation)} `;
  const notes = [...todoTxtNotes(change, LONGEST_LINE), ...hintsFor(request, change)];
  return {
    text: [verb + todoTxtLine(task, LONGEST_LINE), ...notes].join("\n"),
    details: { task: detailsOf(task), ...listed(change.document.sorted) },
    lines: [drawn(task, verb), ...notes.map((text): Styled => [{ text, color: "warning" }])],
    diff: unifiedDiff(change.source, change.splices),
  };
}
