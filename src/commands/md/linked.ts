// A change to some pages together with the links that follow it, and what an answer says of those.

import type { MovedAnchors } from "../../edit/links/anchors.ts";
import type { EditedPage } from "../../edit/links/heading-moves.ts";
import {
  anchorsAfterInsertion,
  anchorsAfterMove,
  anchorsAfterRename,
  blocksOfPage,
  idsIn,
  movedIds,
} from "../../edit/links/index.ts";
import { realPath } from "../../store/paths.ts";
import { chain } from "../../tasks/edit/chain.ts";
import { TaskError } from "../../text/error.ts";
import { clip, count, printable } from "../../text/plain.ts";
import type { ChangeOfFile, OpenedFile, TextChange } from "../../workspace/together.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type AnswerLine, type FileCall, warningLine } from "../answer.ts";
import type { Arguments } from "../definition.ts";
import { fileName } from "../file-name.ts";
import type { PageAction } from "./change.ts";
import { besideGiven } from "./place.ts";
import { followLinks, type Relinked } from "./relink.ts";
import type { Relocation } from "./respell.ts";
import type { Arrival } from "./stranded.ts";

type OpenFile = (path: string) => OpenedFile;

export interface LinkedChanges {
  /** Those that were given, in their order, and then the pages in which only links change. */
  readonly changes: ChangeOfFile<TextChange>[];
  readonly relinked: Relinked;
}

const SHOWN_MENTIONS = 20;
const LONGEST_MENTION = 120;

export function withLinks(
  workspace: Workspace,
  open: OpenFile,
  relocation: Relocation,
  given: readonly ChangeOfFile[],
): LinkedChanges {
  const edited = new Map(given.map(({ path, change }) => [realPath(path), blocksOfPage(change.document)]));
  const relinked = followLinks(workspace, open, relocation, edited);
  const own = given.map((each) => {
    const { path, change } = each;
    const splices = relinked.splices.get(realPath(path));
    if (!splices) return each;
    return {
      ...each,
      change: chain(
        open(path).document,
        () => change,
        (document) => document.splice(splices),
      ),
    };
  });
  const others = [...relinked.splices]
    .filter(([path]) => !edited.has(path))
    .map(
      ([path, splices]) =>
        ({ path, change: { source: open(path).text, splices, warnings: [] }, keepsTasks: true }) as const,
    );
  return { changes: [...own, ...others], relinked };
}

export const editedPage = (open: OpenFile, { path, change }: ChangeOfFile): EditedPage => ({
  path: realPath(path),
  before: blocksOfPage(open(path).document),
  after: blocksOfPage(change.document),
});

/** Whether an edit within a page renames or moves a heading. */
export const movesAnchors = (action: PageAction, args: Arguments): boolean =>
  action === "move" ? args.row === undefined : action === "set" && args.title !== undefined;

/** For the edits of which `movesAnchors` holds. */
export function withAnchorsFollowed(
  { workspace, args }: FileCall,
  open: OpenFile,
  changes: readonly ChangeOfFile[],
): LinkedChanges {
  const section = String(args.section);
  const anchors = changes.flatMap((each): [string, MovedAnchors][] => {
    const page = editedPage(open, each);
    return args.title === undefined
      ? [...anchorsAfterMove(page, page, section, besideGiven(args))]
      : [[page.path, anchorsAfterRename(page, section)]];
  });
  return withLinks(workspace, open, { anchors: new Map(anchors) }, changes);
}

const linkCount = ({ splices }: Relinked): number => [...splices.values()].flat().length;

/** `opening` and then such as `3 links in 2 files`. Empty if no link changes. */
export function linksInWords(relinked: Relinked, opening: string): string {
  const links = linkCount(relinked);
  return links === 0 ? "" : `${opening}${count(links, "link")} in ${count(relinked.splices.size, "file")}`;
}

/** The parts of an answer that tell of links. `warnings` are printed among them. */
export function linkAccount(
  { workspace, reader }: FileCall,
  relinked: Relinked,
  warnings: readonly string[] = [],
): { data: object; lines: AnswerLine[] } {
  const { mentions } = relinked;
  const shown = mentions.slice(0, SHOWN_MENTIONS);
  const more = mentions.length - shown.length;
  const followed = linksInWords(relinked, "Updated ");
  const lines = [
    followed !== "" && `${followed}.`,
    ...warnings.map((warning) => warningLine(`Warning: ${printable(warning)}`)),
    shown.length > 0 &&
      warningLine(`Check ${count(mentions.length, "line")} that may still mean the old place:`),
    ...shown.map(
      ({ file, line, text }) =>
        `  ${fileName(workspace, file)}:${line}: ${printable(clip(text, LONGEST_MENTION))}`,
    ),
    more > 0 && `  And ${more} more.${reader === "person" ? " --json lists them all." : ""}`,
  ];
  const data = {
    links: linkCount(relinked),
    mentions: reader === "person" ? mentions : shown,
  };
  return { data, lines: lines.filter((line) => line !== false) };
}

/** For tasks that move. `given` are the changes to their new and their old file. */
export function withBlocksFollowed(
  workspace: Workspace,
  open: OpenFile,
  given: readonly [to: ChangeOfFile, from: ChangeOfFile],
  isAt: Arrival["isAt"],
): LinkedChanges {
  const [to, from] = [editedPage(open, given[0]), editedPage(open, given[1])];
  const ids = movedIds({ path: from.path, blocks: from.before }, from.after, {
    path: to.path,
    blocks: to.after,
  });
  // `changed` also has headings, and what only looks like an id.
  const doubled = ids.changed.find((id) => idsIn(from.before).has(id) && idsIn(to.before).has(id));
  if (doubled)
    throw new TaskError(
      "ambiguous",
      `That file has the id ${printable(doubled)} already. Change one of the two ids first.`,
    );
  const arrival = { from: from.path, to: to.path, isAt };
  const anchors = new Map([
    [from.path, ids],
    [to.path, anchorsAfterInsertion(to, isAt)],
  ]);
  return withLinks(workspace, open, { anchors, arrival }, given);
}
