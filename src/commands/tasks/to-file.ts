// `move --to` and `archive --to`: tasks go to another file with their claims, spec files and links, as one change.
import { dirname } from "node:path";
import { carryClaims, checkMovable, keepClaims } from "../../claims/carry.ts";
import type { GuardedChange } from "../../claims/guard.ts";
import { placeOfClaims } from "../../claims/lookup.ts";
import { isHeld } from "../../claims/records.ts";
import { isFolder } from "../../store/folders.ts";
import { realPath } from "../../store/paths.ts";
import { unfinishedChanges } from "../../store/together/unfinished.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { mention } from "../../tasks/names/mention.ts";
import { cutDependency, type TwoDocuments } from "../../tasks/transfer/checks.ts";
import { type Transfer, transferFinished, transferTask } from "../../tasks/transfer/index.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError, withOpening } from "../../text/error.ts";
import { count } from "../../text/plain.ts";
import { checkInBounds } from "../../workspace/bounds.ts";
import { vaultOf } from "../../workspace/documents.ts";
import { isSearchedInVault, searchVault } from "../../workspace/files/discovery.ts";
import { type FoundTask, writtenId } from "../../workspace/files/reader.ts";
import { homeIn, readAmong } from "../../workspace/files/scope.ts";
import { taskUnderLock } from "../../workspace/files/task-names.ts";
import { formatOfPath } from "../../workspace/locate.ts";
import { expandPath, isMarkdown, taskFileIn } from "../../workspace/project.ts";
import {
  type FilesPlan,
  type OpenedFile,
  type TextChange,
  updateTogether,
} from "../../workspace/together.ts";
import type { Answer, CommandCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";
import { withFile } from "./details.ts";
import { selvesAfterLinks, specsFollowing, withLinksFollowing } from "./following.ts";
import { inFile, narrowed } from "./one-file.ts";
import { placeFrom } from "./request.ts";
import { placeOf } from "./rows.ts";
import { answerForFiles } from "./several-files.ts";

/** The file that `to` names, unless it is the call's own. A folder means the file in which `add` would put a task. */
export function otherFile({ workspace, scope, path, args }: CommandCall): string | undefined {
  const given = expandPath(workspace, String(args.to));
  if (/[\\/]$/.test(String(args.to)) && !isFolder(given))
    throw invalidArgument(
      `There is no folder ${fileName(workspace, given)}. Make it first, or give a .md file in it.`,
    );
  const target = isFolder(given) ? homeIn(scope.reader.around, given, taskFileIn(given)) : given;
  if (!target)
    throw invalidArgument(`${fileName(workspace, given)} is a folder of plans. Give one of its files.`);
  checkInBounds(workspace, target);
  if (!isMarkdown(target) || [given, target].some((each) => formatOfPath(workspace, each) !== "tasks"))
    throw invalidArgument(`${fileName(workspace, given)} is not a markdown task file. Give a .md file.`);
  return realPath(target) === realPath(path) ? undefined : target;
}

/** A task that leaves its vault is out of reach for the vault's other notes. */
function checkOtherNotes(
  { scope: { reader } }: CommandCall,
  vault: string,
  from: OpenedFile,
  tasks: Task[],
): void {
  const byId = new Map(
    tasks.flatMap((task) => (task.spans.id ? [[writtenId(from.document, task), task]] : [])),
  );
  const notes = byId.size > 0 ? searchVault(reader.around, vault).filter((path) => path !== from.path) : [];
  for (const { document } of readAmong(reader, notes).files)
    for (const dependent of document.tasks) {
      const id = dependent.dependsOn.find((each) => byId.has(each) && !document.get(each));
      if (id) throw cutDependency(dependent, byId.get(id) as Task);
    }
}

/** A task that enters a vault must not bring an id that one of its notes has. `to` is the note that it goes to. */
function checkNewIds({ workspace, scope }: CommandCall, from: OpenedFile, to: string, tasks: Task[]): void {
  for (const task of tasks) {
    const id = writtenId(from.document, task);
    const other = id && scope.reader.inOtherNote(to, id);
    if (!other) continue;
    const reason = `${mention(task)} would share its id with a task in ${fileName(workspace, other.path)}. Change one of the two ids first.`;
    throw new TaskError("ambiguous", reason);
  }
}

/** Of `1. [>] Test` and `2. [>] Test`, the bytes cannot show which one left, so an undo could swap their claims. */
function checkHeldTwins({ source, tasks: all }: TaskDocument, tasks: readonly Task[]): void {
  const isNumbered = ({ position }: Task): boolean => /\d/.test(source.charAt(position.start.offset ?? 0));
  const staying = all.filter((each) => isHeld(each) && isNumbered(each) && !tasks.includes(each));
  const task = tasks.find(
    (each) => isHeld(each) && staying.some((twin) => twin.description === each.description),
  );
  if (task)
    throw new TaskError(
      "ambiguous",
      `${mention(task)} and another task with its words are both in progress. Reword one of them first.`,
    );
}

/** `say` gives the start of the journal's summary, such as `moved Ab3x9Z "Call home"`. */
function carryOut(
  call: CommandCall,
  path: string,
  transfer: (documents: TwoDocuments) => Transfer,
  say: (made: Transfer) => string,
): Promise<FilesPlan<TextChange> & Transfer & { readonly warnings: readonly string[] }> {
  const { workspace, scope, dryRun } = call;
  const { around } = scope.reader;
  // An id holds in a vault only while its note is among those that are searched.
  const [vault, otherVault] = [call.path, path].map((each) => {
    const folder = vaultOf(around, each)?.folder;
    return folder && isSearchedInVault(around, folder, each) ? folder : undefined;
  });
  const sharesFolder = dirname(realPath(call.path)) === dirname(realPath(path));
  const sharesIds = vault !== undefined && vault === otherVault;

  async function plan(open: (path: string) => OpenedFile): Promise<FilesPlan<TextChange> & Transfer> {
    const [from, to] = [open(call.path), open(path)];
    const made = transfer({ from: from.document, to: to.document, sharesIds, sharesFolder });
    const tasks = [...made.moved.keys()];
    if (vault && !sharesIds) checkOtherNotes(call, vault, from, tasks);
    checkHeldTwins(from.document, tasks);
    if (otherVault && !sharesIds) checkNewIds(call, from, path, tasks);
    if (!tasks.every(({ status }) => isFinished(status)))
      checkMovable(tasks, from.claims().claims, workspace.now());

    const { left, arrived, linking, warnings } = await withLinksFollowing(
      workspace,
      open,
      from.path,
      to.path,
      made,
    );
    const selves = selvesAfterLinks(made, left.change, arrived.change);
    const moved = new Map(tasks.map((task) => [task, selves.get(task) as Task]));
    const keep = (file: OpenedFile, { document }: Change): GuardedChange =>
      keepClaims(
        workspace,
        placeOfClaims(file.path),
        () => file.document,
        () => document,
        (task) => (moved.has(task) ? undefined : selves.get(task)),
      );
    const inTarget = keep(to, arrived.change);
    const carried = carryClaims(workspace, from, { path, document: arrived.change.document }, (task) =>
      moved.get(task),
    );
    return {
      left: left.change,
      arrived: arrived.change,
      moved,
      selves,
      warnings,
      changes: [
        { ...arrived, guard: { ...carried, finish: () => inTarget.finish() && carried.finish() } },
        { ...left, guard: keep(from, left.change) },
        ...linking,
        ...specsFollowing(workspace, open, from.path, path, tasks),
      ],
      summary: `${say(made)} from ${call.name} to ${fileName(workspace, path)}`,
    };
  }

  // A move that was killed is finished first, and then something has moved even if this one is refused.
  const mayFinishMove = unfinishedChanges(workspace.env).length > 0;
  return updateTogether(workspace, plan, { dryRun }).catch((error: unknown) => {
    throw mayFinishMove ? error : withOpening([`Nothing was moved to ${fileName(workspace, path)}.`], error);
  });
}

export async function moveToFile(call: CommandCall, subject: FoundTask, path: string): Promise<Answer> {
  const there = narrowed(call, path) ?? inFile(call, path);
  function transfer(documents: TwoDocuments): Transfer {
    call.check?.(documents.from);
    return transferTask(documents, taskUnderLock(subject, documents.from).id, placeFrom(documents.to, there));
  }
  const made = await carryOut(call, path, transfer, () => `moved ${mention(subject.task)}`);
  const task = made.moved.values().next().value as Task;
  const place = placeOf(made.arrived.document, task);
  const renamed = task.name === subject.task.name ? "" : ` It is now ${task.name}.`;
  const headline = `Moved ${mention(subject.task)} to ${there.name}${place ? `, ${place}` : ""}.${renamed}`;
  const data = call.reader === "model" ? { task_id: task.id } : { task: withFile(task, path) };
  return answerForFiles(call, made, headline, data);
}

export async function archiveToFile(call: CommandCall, path: string): Promise<Answer> {
  const amount = ({ arrived }: Transfer): string => count(arrived.moved.length, "task");
  const made = await carryOut(call, path, transferFinished, (each) => `archived ${amount(each)}`);
  const headline = `Archived ${amount(made)} in ${fileName(call.workspace, path)}.`;
  return answerForFiles(call, made, made.moved.size > 0 ? headline : "Nothing to archive.", {});
}
