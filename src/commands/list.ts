// `list` and `next`: the tasks that match a filter, as a tree or flat.
import { existsSync } from "node:fs";
import { progressOf } from "../tasks/family.ts";
import { selectTasks } from "../tasks/query.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { readTasks } from "../workspace/tasks.ts";
import { type Answer, type AnswerLine, type CommandCall, warningLine } from "./answer.ts";
import { taskDetails } from "./tasks/details.ts";
import { messageData, messageLines } from "./tasks/messages.ts";
import { listPage } from "./tasks/page.ts";
import { filterFrom } from "./tasks/request.ts";
import { countsText, isFlat, listRowsOf, rowLine } from "./tasks/rows.ts";

const NEXT_TASKS = 5;

function pageForModel(call: CommandCall, doc: TaskDocument): Answer {
  const { path, name, args } = call;
  const title = existsSync(path) ? name : `${name} (not created yet)`;
  const { head, rows, foot, tasks, count } = listPage(
    doc,
    filterFrom(doc, call),
    title,
    Number(args.offset ?? 0),
  );
  return { data: { tasks: taskDetails(doc, tasks), count }, lines: [head, ...rows.map(rowLine), ...foot] };
}

function wholeList(call: CommandCall, doc: TaskDocument): Answer {
  const { path, name, args } = call;
  const filter = filterFrom(doc, call);
  const matching = selectTasks(doc, filter);
  const tasks = matching.slice(Number(args.offset ?? 0)).slice(0, Number(args.limit ?? Infinity));
  const counts = countsText(doc.tasks);
  const lines: AnswerLine[] = [
    { kind: "summary", name, progress: progressOf(doc.tasks), counts, text: `${name}: ${counts}.` },
    ...[...listRowsOf(doc, tasks, filter)].map(rowLine),
  ];
  if (tasks.length === 0 && isFlat(filter))
    lines.push(filter.ready ? "No task is ready." : "No task matches.");
  if (tasks.length < matching.length)
    lines.push({ kind: "aside", text: `${tasks.length} of ${matching.length} shown.` });
  return {
    data: { file: path, count: matching.length, tasks, messages: messageData(doc) },
    lines: [...lines, ...messageLines(doc).map(warningLine)],
  };
}

export async function listCommand(call: CommandCall): Promise<Answer> {
  const doc = await readTasks(call.workspace, call.path);
  return call.reader === "model" ? pageForModel(call, doc) : wholeList(call, doc);
}

export function nextCommand(call: CommandCall): Promise<Answer> {
  return listCommand({ ...call, args: { limit: NEXT_TASKS, ...call.args, ready: true } });
}
