// `release`: gives a task back, so that anyone can take it.
import { mention } from "../tasks/mention.ts";
import type { Task } from "../tasks/types.ts";
import { checkRelease } from "../workspace/claims/release.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { textArgument } from "./arguments.ts";
import { changeTasks } from "./tasks/change.ts";
import { subjectOf } from "./tasks/request.ts";

export function releaseCommand(call: CommandCall): Promise<Answer> {
  const { workspace, args } = call;
  const manner = { prefers: (task: Task): boolean => task.status === "in-progress" };
  return changeTasks(
    call,
    (doc, own, claims) => {
      const task = subjectOf(doc, own, manner);
      checkRelease(task, claims().get(task.id), workspace.now(), args.force === true);
      return { type: "edit", id: task.id, fields: { status: "open", note: textArgument(args, "note") } };
    },
    { ...manner, headline: ({ task }) => `Released ${mention(task as Task)}.` },
  );
}
