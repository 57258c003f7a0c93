// `list` and `next`: the tasks that match a filter, as a tree or flat, in one file or across several.
import { existsSync } from "node:fs";
import type { WorkState } from "../tasks/ready/outlook.ts";
import { blockersOf } from "../tasks/ready/readiness.ts";
import { prefixesInProject } from "../workspace/files/across.ts";
import { scopeForLists, scopeForMine, scopeForNext } from "../workspace/files/reach.ts";
import { mainCheckoutNotice } from "../workspace/task-file.ts";
import {
  type Answer,
  type AnswerLine,
  type CommandCall,
  warningLine,
  withNotices,
  withWarningsFirst,
} from "./answer.ts";
import { taskDetails, withFile } from "./tasks/details.ts";
import { type Listing, listingOf, listingRows, stretchesOf } from "./tasks/listing.ts";
import { messageData, problemLines } from "./tasks/messages.ts";
import { narrowed } from "./tasks/one-file.ts";
import { moreFilesNotice } from "./tasks/other-files.ts";
import { listPage } from "./tasks/page.ts";
import { filterFrom } from "./tasks/request.ts";
import { isFlat, rowLine } from "./tasks/rows.ts";
import { claimIn, fetchNotices, shownFiles, tally } from "./tasks/shown-files.ts";

const NEXT_TASKS = 5;

/** For a list of what is ready: whether anything is, and if not, why. */
function outlookOf({
  shown,
  filter,
  found,
}: Listing): { state: WorkState; reason: string | undefined } | undefined {
  if (!filter.ready) return undefined;
  if (found.length > 0) return { state: "ready", reason: undefined };
  const { state, reason } = shown.outlook(filter);
  return { state, reason };
}

function pageForModel({ args }: CommandCall, listing: Listing, notice: readonly string[]): Answer {
  const { shown } = listing;
  const isMissing = shown.files.some(({ path }) => !existsSync(path)) && shown.files.length === 1;
  const titled = isMissing
    ? { ...listing, shown: { ...shown, title: `${shown.title} (not created yet)` } }
    : listing;
  const reason = outlookOf(listing)?.reason;
  const { head, rows, foot, found } = listPage(
    titled,
    Number(args.offset ?? 0),
    reason ? [reason, ...notice] : notice,
  );
  const tasks = stretchesOf(found).flatMap(({ file, tasks }) => (file.added ? [] : taskDetails(file, tasks)));
  return { data: { tasks, count: listing.found.length }, lines: [head, ...rows.map(rowLine), ...foot] };
}

function wholeList({ path, args }: CommandCall, listing: Listing, notice: readonly string[]): Answer {
  const { shown, filter, found: matching } = listing;
  const found = matching.slice(Number(args.offset ?? 0)).slice(0, Number(args.limit ?? Infinity));
  const [name, { progress, counts }] = [shown.title, tally(shown)];
  const lines: AnswerLine[] = [
    { kind: "summary", name, progress, counts, text: `${name}: ${counts}.` },
    ...[...listingRows(listing, found)].map(rowLine),
  ];
  const outlook = outlookOf(listing);
  if (found.length === 0 && isFlat(filter))
    lines.push(
      outlook?.reason ? `No task is ready (${outlook.state}). ${outlook.reason}` : "No task matches.",
    );
  const asides = [
    ...(found.length < matching.length ? [`${found.length} of ${matching.length} shown.`] : []),
    ...notice,
  ];
  const files = shown.files.map((file) => file.path);
  return {
    data: {
      file: files.length === 1 ? files[0] : path,
      files,
      count: matching.length,
      ...outlook,
      // Only JSON needs these, and in a large list they take as long as its rows.
      get tasks() {
        return found.map(({ file, task }) => ({
          ...withFile(task, file.path),
          blockedBy: blockersOf(file.document, task).map((blocker) => blocker.name),
          claim: claimIn(shown, file, task),
          notesElsewhere: shown.claimOf.newsOf(file.document).notesOf(task),
          reopenedOn: shown.claimOf.newsOf(file.document).reopeningOf(task)?.branch,
          addedOn: file.added?.copy.branch,
        }));
      },
      messages: messageData(shown),
    },
    lines: [
      ...lines,
      ...asides.map((text) => ({ kind: "aside", text }) as const),
      ...problemLines(shown).map(warningLine),
    ],
  };
}

export async function listCommand(given: CommandCall): Promise<Answer> {
  const { workspace, args } = given;
  // A parent, or a section with its file in front, leaves only one file to list.
  const inOne = narrowed(given);
  const call = inOne ?? given;
  const scope = inOne
    ? given.scope
    : (args.ready ? scopeForNext : args.mine ? scopeForMine : scopeForLists)(given.scope);
  const shown = shownFiles(
    workspace,
    scope,
    inOne && { files: [scope.reader.read(inOne.path)], unreadable: [] },
  );
  const { document } = shown.files[0] ?? scope.reader.read(call.path);
  const listing = listingOf(shown, filterFrom(document, call));
  const notice = inOne
    ? []
    : [
        ...moreFilesNotice({ ...call, scope }),
        ...(document.source === "" && !existsSync(call.path) ? mainCheckoutNotice(call.path) : []),
      ];
  const answer = (call.reader === "model" ? pageForModel : wholeList)(call, listing, notice);
  const isOnlyFile = inOne ? inOne.path === scope.only : shown.files.length === 1;
  const prefixOf = isOnlyFile ? undefined : prefixesInProject(scope);
  return withWarningsFirst(
    {
      ...withNotices(answer, fetchNotices(shown)),
      prefixOf,
      selection: { filter: listing.filter, path: inOne?.path },
    },
    shown.claimOf.warnings(),
  );
}

export function nextCommand(call: CommandCall): Promise<Answer> {
  return listCommand({ ...call, args: { limit: NEXT_TASKS, ...call.args, ready: true } });
}
