// One change to tasks of several files, and the answer to any such change.
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { withOpening } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { count, someNames } from "../../text/plain.ts";
import { prefixesInProject } from "../../workspace/files/across.ts";
import type { FoundTask } from "../../workspace/files/reader.ts";
import { taskUnderLock } from "../../workspace/files/task-names.ts";
import {
  type FilesPlan,
  hasDocument,
  type OpenedFile,
  type TextChange,
  updateTogether,
} from "../../workspace/together.ts";
import { type Answer, type AnswerLine, type CommandCall, warningLine } from "../answer.ts";
import { fileName } from "../file-name.ts";
import { editsOf, warningsIn } from "../together.ts";
import { acknowledgeEach, changesSomething, consequences } from "./account.ts";
import { taskLists, withFile } from "./details.ts";
import { inFile } from "./one-file.ts";

/** Plans the change to one file. `tasks` are those of its tasks that were named, and `call` has its path. */
export type PlanForTasks = (doc: TaskDocument, tasks: Task[], call: CommandCall) => Change;

/** The task under the name that reaches it from any file. This is only for a message. */
function withPrefix(prefix: string, task: Task): Task {
  return { ...task, id: prefix + task.id, name: prefix + task.name };
}

function consequencesIn(prefix: () => string, change: Change): AnswerLine[] {
  const [recurred = [], unblocked = [], finishable = []] = [
    change.recurred,
    change.unblocked,
    change.finishable,
  ].map((tasks) => tasks.map((task) => withPrefix(prefix(), task)));
  return consequences({ ...change, recurred, unblocked, finishable, warnings: [] });
}

/** `headline` says what was done. `data` is added to what JSON has of every change. */
export function answerForFiles(
  { workspace, scope, reader }: CommandCall,
  made: FilesPlan<TextChange> & { readonly warnings: readonly string[] },
  headline: string,
  data: object,
): Answer {
  const changed = made.changes.filter(({ change }) => change.splices.length > 0);
  const ofTasks = changed.flatMap(({ path, change }) => (hasDocument(change) ? { path, change } : []));
  const warnings = warningsIn(workspace, made);
  const prefixOf = prefixesInProject(scope);
  const details = { files: changed.map(({ path }) => path), ...taskLists(ofTasks), ...data, warnings };
  return {
    data: reader === "model" ? data : details,
    lines: [
      headline,
      ...ofTasks.flatMap(({ path, change }) => consequencesIn(() => prefixOf(path), change)),
      ...warnings.map((warning) => warningLine(`Warning: ${warning}`)),
    ],
    changes: editsOf(changed),
    prefixOf,
  };
}

export async function changeInFiles(
  call: CommandCall,
  subjects: readonly FoundTask[],
  planOne: PlanForTasks,
  verb: string,
): Promise<Answer> {
  const { workspace, args, dryRun } = call;

  function plan(open: (path: string) => OpenedFile): FilesPlan {
    const changes = [...groupBy(subjects, ({ path }) => path)].map(([path, own]) => {
      const { document } = open(path);
      try {
        const tasks = own.map((subject) => taskUnderLock(subject, document));
        return { path, change: planOne(document, tasks, inFile(call, path)) };
      } catch (error) {
        throw withOpening([`No file was changed. In ${fileName(workspace, path)}:`], error);
      }
    });
    const names = someNames(changes.map(({ path }) => fileName(workspace, path)));
    return { changes, summary: `${verb.toLowerCase()} ${count(subjects.length, "task")} in ${names}` };
  }

  const made = await updateTogether(workspace, plan, { force: args.force === true, dryRun });
  const named = subjects.map(({ task, path }) => withFile(task, path));
  const hasChanged = made.changes.some(({ change }) => changesSomething(change));
  const prefixOf = prefixesInProject(call.scope);
  const namesRepeat = new Set(subjects.map(({ task }) => task.name)).size < subjects.length;
  const shown = subjects.map(({ task, path }) => (namesRepeat ? withPrefix(prefixOf(path), task) : task));
  return answerForFiles(call, made, acknowledgeEach(verb, shown, hasChanged), { named });
}
