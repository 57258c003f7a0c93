// `lint`: reports what looks wrong in the files, and when asked, makes the obvious repairs in one of them first.

import type { TaskDocument } from "../tasks/types.ts";
import { count } from "../text/plain.ts";
import { asChosen } from "../workspace/files/chosen.ts";
import { scopeForLists } from "../workspace/files/reach.ts";
import { onlyFileOf } from "../workspace/files/scope.ts";
import { updateTasks } from "../workspace/tasks.ts";
import { type Answer, type AnswerLine, type CommandCall, warningLine } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { messageData, messageLines } from "./tasks/messages.ts";
import { shownFiles } from "./tasks/shown-files.ts";

const REPAIRS = ["fix", "bullets", "headings"];

function report(name: string, doc: TaskDocument): AnswerLine {
  return { kind: "problems", name, messages: doc.messages, text: messageLines(doc).join("\n") };
}

function check({ workspace, scope, path }: CommandCall): Answer {
  const shown = shownFiles(workspace, scopeForLists(scope));
  const [only] = shown.files.length === 1 ? shown.files : [];
  const reported = only ? [only] : shown.files.filter(({ document }) => document.messages.length > 0);
  const messages = messageData(shown);
  const lines = [
    ...shown.unreadable.map(({ error }) => warningLine(error.message)),
    ...reported.map(({ name, document }) => report(name, document)),
  ];
  return {
    data: { file: only?.path ?? path, messages },
    lines: lines.length > 0 ? lines : [`No problems in ${count(shown.files.length, "task file")}.`],
    hasFindings: messages.length > 0,
  };
}

async function repair({ workspace, scope, args, dryRun }: CommandCall): Promise<Answer> {
  const path = onlyFileOf(scope, `lint --${REPAIRS.find((name) => args[name])}`);
  const name = fileName(workspace, path);
  const fix = (doc: TaskDocument) =>
    doc.fix({ bullets: args.bullets === true, headings: args.headings === true });
  const { source, splices, document: repaired } = await updateTasks(workspace, path, fix, { dryRun });
  const document = asChosen(scope, { path, document: repaired });
  const hasFindings = document.messages.length > 0;
  return {
    data: { messages: messageData({ files: [{ path, document }], unreadable: [] }) },
    lines: [splices.length > 0 ? `Repaired ${name}.` : "Nothing to repair."],
    remarks: hasFindings ? [report(name, document)] : [],
    change: { path, source, splices },
    hasFindings,
  };
}

export async function lintCommand(call: CommandCall): Promise<Answer> {
  return REPAIRS.some((name) => call.args[name]) ? repair(call) : check(call);
}
