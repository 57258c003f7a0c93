// What each task tool does, and what it tells the model and the person.
import { existsSync } from "node:fs";
import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import { acknowledge, consequences, quotedLines } from "../../tasks/account.ts";
import { ancestorsOf, childrenOf } from "../../tasks/family.ts";
import { fitRows, listPage, messageLines } from "../../tasks/list-page.ts";
import { countsText, type Row, rowText, taskRow } from "../../tasks/list-rows.ts";
import type { Change, Operation, Task, TaskDocument } from "../../tasks/types.ts";
import { unifiedDiff } from "../../text/diff.ts";
import { TaskError } from "../../text/error.ts";
import { splitLines } from "../../text/lines.ts";
import { PAGE_LIMIT } from "../../text/page.ts";
import { clip, printable } from "../../text/plain.ts";
import { locateTaskFile } from "../../workspace/locate.ts";
import { createTaskFile, readTasks } from "../../workspace/tasks.ts";
import type { Arguments } from "../arguments.ts";
import type { Reply } from "../format.ts";
import type { Session } from "../session.ts";
import { detailsOf, factsOf } from "./details.ts";
import { drawNote, drawRow } from "./draw.ts";
import { currentFile, perform, type TaskFile, takeBack } from "./file.ts";
import { chooseFile } from "./format.ts";
import { fieldsFrom, filterFrom, placeFrom } from "./request.ts";

type Call = (session: Session, file: TaskFile, args: Arguments) => Promise<Reply>;

const NOTE_ROOM = 200;

/** The rows of `tasks` that fit beside `others` in one result, and a line about those that do not. */
function someRows(doc: TaskDocument, tasks: readonly Task[], others: readonly string[]): [Row[], string[]] {
  const top = tasks[0]?.depth ?? 0;
  const all = tasks.map((task) => taskRow(doc, task, Math.max(0, task.depth - top)));
  const { rows } = fitRows(all, PAGE_LIMIT - NOTE_ROOM - others.join("\n").length);
  const left = tasks.length - rows.length;
  return [rows, left > 0 ? [`${left} more not shown: see task_list.`] : []];
}

function whatWent({ source, task }: Change): string[] {
  const { start, end } = (task as Task).position;
  const lineStart = (start.offset ?? 0) - start.column + 1;
  return [...quotedLines(source.slice(lineStart, end.offset)), "task_undo brings this back."];
}

/** Runs an operation. The model gets the rows only of an outline, whose ids it needs; the person always does. */
async function change(
  session: Session,
  file: TaskFile,
  plan: (doc: TaskDocument) => Operation,
): Promise<Reply> {
  const { change: made, operation } = await perform(file, session.id, plan);
  const { document, task, added, removed } = made;
  const gone = operation.type === "remove" ? whatWent(made) : [];
  const notes = [acknowledge(made, operation), ...gone, ...consequences(made)];
  const stays = task && removed.length === 0 ? [...ancestorsOf(document, task).slice(0, 1), task] : [];
  const [rows, cut] = someRows(document, added.length > 1 ? added : stays, notes);
  const [details] = task && operation.type === "edit" ? detailsOf(document, [task]) : [];
  return {
    text: [...notes, ...(added.length > 1 ? [...rows.map(rowText), ...cut] : [])].join("\n"),
    details: {
      task_id: task?.id,
      task: details,
      task_ids: operation.type === "add" ? added.map(({ id }) => id) : undefined,
    },
    lines: [...notes.map(drawNote), ...rows.map((row) => drawRow(row))],
    diff: unifiedDiff(made.source, made.splices),
  };
}

/** Adds to a refusal which file the next call will use. */
function rethrow(error: unknown, more: string): never {
  throw error instanceof TaskError
    ? new TaskError(error.code, `${error.message} ${more}`, { cause: error })
    : error;
}

const open: Call = async (session, before, { path }) => {
  const target = await Promise.resolve()
    .then(() => locateTaskFile(session.workspace, String(path)))
    .catch((error) => rethrow(error, `The task tools still use ${before.name}.`));
  // Chosen even if it cannot be read, so that the calls that follow do not land in another file.
  chooseFile(session, target);
  const { name } = await currentFile(session);
  try {
    const created = await withFileMutationQueue(target, () => createTaskFile(session.workspace, target));
    const doc = await readTasks(session.workspace, target);
    const head = `${created ? "Created" : "Opened"} ${printable(name)}: ${countsText(doc.tasks)}.`;
    return { text: [head, ...messageLines(doc)].join("\n"), details: { path: target } };
  } catch (error) {
    return rethrow(error, "It stays the open file until task_open or task_close.");
  }
};

const close: Call = async (session) => {
  chooseFile(session, undefined);
  const { name } = await currentFile(session);
  return {
    text: `Closed, with every change saved. The task tools now use the project's ${printable(name)}.`,
  };
};

const get: Call = async (session, file, args) => {
  const doc = await readTasks(file.workspace, file.path);
  const task = doc.require(String(args.task_id));
  const notes = task.notes.flatMap((note) => splitLines(note).map((line) => `> ${printable(line.text)}`));
  const facts = factsOf(file, doc, task, session.id);
  const all = [
    `${task.id} ${printable(task.description)}`,
    ...facts,
    ...(notes.length > 0 ? ["notes:", ...notes] : []),
  ];
  const shown = clip(all.join("\n"), PAGE_LIMIT - 2 * NOTE_ROOM);
  const { start, end } = task.position;
  const lines = shown.split("\n");
  if (shown !== all.join("\n")) lines.push(`The rest is in the file, lines ${start.line}-${end.line}.`);
  if (task.children.length > 0) lines.push("subtasks:");
  const [rows, cut] = someRows(doc, childrenOf(doc, task), lines);
  return {
    text: [...lines, ...rows.map(rowText), ...cut].join("\n"),
    details: { task: detailsOf(doc, [task])[0] },
    lines: [
      drawRow(taskRow(doc, task, 0)),
      ...lines.slice(1).map(drawNote),
      ...rows.map((row) => drawRow(row)),
    ],
  };
};

const list: Call = async (_session, file, args) => {
  const doc = await readTasks(file.workspace, file.path);
  const name = existsSync(file.path) ? file.name : `${file.name} (not created yet)`;
  const page = listPage(doc, filterFrom(doc, args), name, Number(args.offset ?? 0));
  return {
    text: page.text,
    details: { tasks: detailsOf(doc, page.tasks), count: page.count },
    lines: [drawNote(page.head), ...page.rows.map((row) => drawRow(row)), ...page.foot.map(drawNote)],
  };
};

const undo: Call = async (session, file) => {
  const { before, splices, removed, warnings } = await takeBack(file, session.id);
  const diff = unifiedDiff(before, splices);
  const changed = (sign: string, title: string): string[] => {
    const lines = diff.split("\n").filter((line) => line.startsWith(sign) && line.slice(1).trim() !== "");
    return lines.length > 0 ? [title, ...quotedLines(lines.map((line) => line.slice(1)).join("\n"))] : [];
  };
  const outcome = removed
    ? ", which had created it"
    : splices.length === 0
      ? ", already reversed by hand"
      : "";
  const head = `Undid the last change to ${printable(file.name)}${outcome}.`;
  return {
    text: [head, ...changed("-", "Taken out:"), ...changed("+", "Put back:"), ...warnings].join("\n"),
    diff,
  };
};

export const CALLS: Readonly<Record<string, Call>> = {
  task_open: open,
  task_add: (session, file, args) =>
    change(session, file, (doc) => ({ type: "add", fields: fieldsFrom(args), place: placeFrom(doc, args) })),
  task_edit: (session, file, args) =>
    change(session, file, () => ({ type: "edit", id: String(args.task_id), fields: fieldsFrom(args) })),
  task_move: (session, file, args) => {
    const id = String(args.task_id);
    return change(session, file, (doc) =>
      args.delete ? { type: "remove", id } : { type: "move", id, place: placeFrom(doc, args) },
    );
  },
  task_get: get,
  task_list: list,
  task_close: close,
  task_undo: undo,
};
