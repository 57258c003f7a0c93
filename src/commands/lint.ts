// `lint`: reports what looks wrong in the file, and when asked, makes the obvious repairs first.
import type { TaskDocument } from "../tasks/types.ts";
import { readTasks, updateTasks } from "../workspace/tasks.ts";
import type { Answer, AnswerLine, CommandCall } from "./answer.ts";
import { messageData, messageLines } from "./tasks/messages.ts";

function report(name: string, doc: TaskDocument): AnswerLine {
  return { kind: "problems", name, messages: doc.messages, text: messageLines(doc).join("\n") };
}

export async function lintCommand({ workspace, path, name, args, dryRun }: CommandCall): Promise<Answer> {
  if (!args.fix && !args.bullets) {
    const doc = await readTasks(workspace, path);
    const hasFindings = doc.messages.length > 0;
    return { data: { file: path, messages: messageData(doc) }, lines: [report(name, doc)], hasFindings };
  }
  const repair = (doc: TaskDocument) => doc.fix({ bullets: args.bullets === true });
  const { source, splices, document } = await updateTasks(workspace, path, repair, { dryRun });
  const hasFindings = document.messages.length > 0;
  return {
    data: { messages: messageData(document) },
    lines: [splices.length > 0 ? `Repaired ${name}.` : "Nothing to repair."],
    remarks: hasFindings ? [report(name, document)] : [],
    change: { path, source, splices },
    hasFindings,
  };
}
