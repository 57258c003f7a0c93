// What has to follow tasks into another file: the links in them and to them, and their spec files.
import { UNGUARDED } from "../../claims/guard.ts";
import { MAY_BE_RELATIVE } from "../../tasks/transfer/definitions.ts";
import type { Transfer } from "../../tasks/transfer/index.ts";
import type { Change, Task } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { clip } from "../../text/plain.ts";
import type { Span, Splice } from "../../text/splice.ts";
import { specPath } from "../../workspace/specs.ts";
import type { ChangeOfFile, OpenedFile, TextChange } from "../../workspace/together.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";
import { queueImport } from "../queue.ts";

type Open = (path: string) => OpenedFile;

const LONGEST_MENTION = 120;
/** As in `^id`, `<a id="x">`, `{#id}` and `to="#id"`. */
const MAY_HAVE_ANCHOR = /\^|\s(?:id|name)=|(?:\{:?\s*|["'])#/i;
const MAY_HAVE_HEADING = /^[ \t>]*(?:#+\s|[-=]+[ \t]*$)/m;

const isIn = (among: readonly Span[], offset: number): boolean =>
  among.some(({ start, end }) => start <= offset && offset < end);

/** Where the text that some splices write stands once they are made. */
function writtenSpans(splices: readonly Splice[]): Span[] {
  let growth = 0;
  return splices.map(({ start, end, text }) => {
    const span = { start: start + growth, end: start + growth + text.length };
    growth += text.length - (end - start);
    return span;
  });
}

/** A new `Bugs` above an old one takes `#bugs` from it, and one in a task's notes takes its anchor along. */
const mayShiftAnchors = (arrived: Change, left: Change): boolean =>
  arrived.splices.some(({ end, text }) => end < arrived.source.length && MAY_HAVE_HEADING.test(text)) ||
  left.splices.some(({ start, end }) => MAY_HAVE_HEADING.test(left.source.slice(start, end)));

interface ChangesWithLinks {
  readonly left: ChangeOfFile;
  readonly arrived: ChangeOfFile;
  /** To each other note that links to a block of the moved text. */
  readonly linking: readonly ChangeOfFile<TextChange>[];
  /** Of links that may not have followed. */
  readonly warnings: readonly string[];
}

export async function withLinksFollowing(
  workspace: Workspace,
  open: Open,
  from: string,
  to: string,
  { left, arrived, moved }: Transfer,
): Promise<ChangesWithLinks> {
  const text = arrived.splices.map((splice) => splice.text).join("\n");
  const given = [
    { path: to, change: arrived },
    { path: from, change: left },
  ] as const;
  if (!MAY_HAVE_ANCHOR.test(text) && !MAY_BE_RELATIVE.test(text) && !mayShiftAnchors(arrived, left))
    return { arrived: given[0], left: given[1], linking: [], warnings: [] };

  const { withBlocksFollowed } = await queueImport(() => import("../md/linked.ts"));
  // An archive writes in several places, with old text between them. A spec file is copied, so its link stays as it is.
  const [spans, specs] = [
    writtenSpans(arrived.splices),
    [...moved.values()].flatMap((task) => task.spans.spec ?? []),
  ];
  const isAt = (offset: number): boolean => isIn(spans, offset) && !isIn(specs, offset);
  const { changes, relinked } = withBlocksFollowed(workspace, open, given, isAt);
  const [inTarget, inSource, ...linking] = changes;
  const mentions = relinked.mentions.map(
    ({ file, line, text }) =>
      `Check ${fileName(workspace, file)}:${line}, which may still mean the old place: ${clip(text, LONGEST_MENTION)}`,
  );
  return {
    arrived: inTarget as ChangeOfFile,
    left: inSource as ChangeOfFile,
    linking,
    warnings: [...relinked.warnings, ...mentions],
  };
}

/** The transfer's `selves` once links have followed. That can change a task's handle, but not its place among the tasks. */
export function selvesAfterLinks(made: Transfer, left: Change, arrived: Change): Map<Task, Task> {
  const pairs = (before: Change, after: Change): [Task, Task][] =>
    before.document.tasks.map((task, at) => [task, after.document.tasks[at] as Task]);
  const now = new Map([...pairs(made.left, left), ...pairs(made.arrived, arrived)]);
  return new Map([...made.selves].map(([old, task]) => [old, now.get(task) as Task]));
}

/** A spec file lies beside its list, so it is copied when the folder differs. The old one stays, as any page may link to it. */
export function specsFollowing(
  workspace: Workspace,
  open: Open,
  from: string,
  to: string,
  tasks: readonly Task[],
): ChangeOfFile[] {
  return [...new Map(tasks.map((task) => [task.spec, task]))].flatMap(([name, task]): ChangeOfFile[] => {
    const [old, path] = [from, to].map((list) => specPath(workspace, list, task));
    if (!name || !old || !path || old === path || !open(old).exists) return [];
    const [{ document }, there] = [open(old), open(path)];
    const text = document.source;
    if (there.exists && there.document.source !== text) {
      const reason = `Its spec file has to go along, but ${fileName(workspace, path)} has another text. Keep one of the two first.`;
      throw new TaskError("invalid-place", reason);
    }
    const line = text.split("\n").findIndex((each) => MAY_BE_RELATIVE.test(each)) + 1;
    const warnings = [
      `This is a copy of ${fileName(workspace, old)}, which stays because other pages may link to it. Delete that if none does.`,
      ...(line > 0
        ? [`Its links were not rewritten for this folder. Check them, from line ${line} on.`]
        : []),
    ];
    const written = there.document.splice(there.exists ? [] : [{ start: 0, end: 0, text }]);
    return [
      { path, change: { ...written, warnings }, created: there.exists ? undefined : true, guard: UNGUARDED },
    ];
  });
}
