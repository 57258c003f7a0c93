// Says in words what happened between two versions of a todo.txt. An edit sorts the lines, so their places say nothing.
import { type TaskEvent, tellEvents } from "../../merge/summary.ts";
import { groupBy } from "../../text/group.ts";
import { quote } from "../../text/plain.ts";
import { parseTodoTxt } from "../../todotxt/document.ts";
import type { TodoTxtTask } from "../../todotxt/types.ts";

/** The tasks of `tasks` whose lines `others` does not have as often. */
function onlyIn(tasks: readonly TodoTxtTask[], others: readonly TodoTxtTask[]): TodoTxtTask[] {
  const copies = groupBy(others, ({ raw }) => raw);
  return tasks.filter(({ raw }) => !copies.get(raw)?.pop());
}

function verbFor(old: TodoTxtTask, now: TodoTxtTask): string {
  if (old.done !== now.done) return now.done ? "completed" : "reopened";
  if (old.priority === now.priority) return "changed";
  return now.priority ? `set priority to ${now.priority} on` : "cleared priority of";
}

/** Empty if no task has changed. */
export function summarizeTodoTxt(before: string, after: string): string {
  const [old, now] = [parseTodoTxt(before).tasks, parseTodoTxt(after).tasks];
  const gone = groupBy(onlyIn(old, now), ({ text }) => text);
  const events: TaskEvent[] = [];
  const added: TodoTxtTask[] = [];
  // A task that recurs has its next instance with the same text, and it is the done one that was there before.
  for (const task of onlyIn(now, old).sort((a, b) => Number(b.done) - Number(a.done))) {
    const was = gone.get(task.text)?.pop();
    if (was) events.push({ verb: verbFor(was, task), name: task.text });
    else added.push(task);
  }
  const deleted = [...gone.values()].flat();
  const each = (verb: string, tasks: readonly TodoTxtTask[]): TaskEvent[] =>
    tasks.map(({ text }) => ({ verb, name: text }));
  const isRenamed = added.length === 1 && deleted.length === 1;
  const rest = isRenamed
    ? each(`renamed ${quote(deleted[0]?.text ?? "")} to`, added)
    : [...each("added", added), ...each("deleted", deleted)];
  return tellEvents([...events, ...rest]);
}
