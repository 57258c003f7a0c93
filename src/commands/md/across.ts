// `md mv` and `md move --to`: a page or a section goes to another file, and links follow.
import { lstatSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { UNGUARDED } from "../../claims/guard.ts";
import {
  anchorsAfterMove,
  blocksOfPage,
  transferSection,
  withoutSpareDefinitions,
} from "../../edit/links/index.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { isFolder } from "../../store/folders.ts";
import { realPath } from "../../store/paths.ts";
import { describeClaim, keepsTaken } from "../../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { matchBackwards } from "../../text/match.ts";
import { quote } from "../../text/plain.ts";
import { composeSplices, followOffset, type Span } from "../../text/splice.ts";
import { locateNewPage, locatePage } from "../../workspace/page.ts";
import { expandPath } from "../../workspace/project.ts";
import { type ChangeOfFile, type OpenedFile, updateTogether } from "../../workspace/together.ts";
import type { Answer, FileCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";
import { editsOf, warningsIn } from "../together.ts";
import { editInWords } from "./change.ts";
import { editedPage, type LinkedChanges, linkAccount, linksInWords, withLinks } from "./linked.ts";
import { besideGiven, placeGiven } from "./place.ts";

const OWN_URL = /^(?:slug|permalink|url|id)\s*[:=]/m;

const moduleOf = (page: string, name: string): string =>
  name.startsWith(".") ? join(dirname(realPath(page)), name) : name;

/** A claim, a dependency and an id each name a task within its file. */
function checkTasks({ document, claims }: OpenedFile, { start, end }: Span, target: TaskDocument): void {
  const leaves = ({ spans }: Task): boolean => start <= spans.status.start && spans.status.start < end;
  if (!document.tasks.some(leaves)) return;
  for (const task of document.tasks) {
    const claim = claims().claims.get(task.id);
    if (leaves(task) && keepsTaken(claim) && claim.status === "in-progress") {
      const reason = `${quote(task.description)} is claimed (${describeClaim(claim, () => "earlier")}), so nothing was moved. Finish or release it first.`;
      throw new TaskError("unsafe-edit", reason);
    }
    if (leaves(task) && task.spans.id && target.get(task.id))
      throw new TaskError(
        "unsafe-edit",
        `Both files have a task with the id ${quote(task.id)}. Give one of them another first.`,
      );
    const cut = task.dependsOn
      .map((id) => document.get(id))
      .find((other) => other && leaves(other) !== leaves(task));
    if (!cut) continue;
    const reason = `${quote(task.description)} depends on ${quote(cut.description)}, and only one of them would move. Put them in one section, or take the dependency away first.`;
    throw new TaskError("unsafe-edit", reason);
  }
}

async function moveAcross(
  call: FileCall,
  to: string,
  words: string,
  plan: (open: (path: string) => OpenedFile) => LinkedChanges,
): Promise<Answer> {
  const { workspace, path, dryRun } = call;
  function planNamed(open: (path: string) => OpenedFile) {
    // It may have gone while its lock was awaited.
    if (!open(path).exists) locatePage(workspace, path);
    const planned = plan(open);
    return {
      ...planned,
      summary: words.replace("Moved", "moved") + linksInWords(planned.relinked, ", with "),
    };
  }
  const made = await updateTogether(workspace, planNamed, { dryRun });
  const warnings = [...warningsIn(workspace, made), ...made.relinked.warnings];
  const { data, lines } = linkAccount(call, made.relinked, warnings);
  return {
    data: { to, files: made.changes.map((each) => each.path), ...data, warnings },
    lines: [`${words}.`, ...lines],
    changes: editsOf(made.changes),
  };
}

export async function mdMvCommand(call: FileCall): Promise<Answer> {
  const { workspace, path, name, args } = call;
  if (lstatSync(path).isSymbolicLink())
    throw invalidArgument(
      `${name} is a symbolic link. Move the file that it points to, or use the shell's mv.`,
    );
  if (args.to === undefined) throw invalidArgument("mv needs to: the new path, or a folder.");
  const given = String(args.to);
  const isInto = /[\\/]$/.test(given) || isFolder(expandPath(workspace, given));
  if (!isInto && extname(given) === "")
    throw invalidArgument(
      `There is no folder ${quote(given)}. Give ${quote(`${given}/`)} to make it, or a path that ends in .md.`,
    );
  const to = locateNewPage(workspace, isInto ? join(given, basename(path)) : given);
  const toName = fileName(workspace, to);

  return moveAcross(call, to, `Moved ${name} to ${toName}`, (open) => {
    if (open(to).exists || lstatSync(to, { throwIfNoEntry: false }))
      throw invalidArgument(
        `${toName} exists, and nothing is overwritten. Choose another name, or delete it first.`,
      );
    const { document } = open(path);
    const whole = { start: 0, end: document.source.length };
    checkTasks(open(path), whole, open(to).document);
    const paths = { from: realPath(path), to: realPath(to) };
    const page = { ...paths, hasOwnUrl: OWN_URL.test(frontMatterText(document.source)) };
    const change = open(to).document.splice([{ start: 0, end: 0, text: document.source }]);
    const { changes, relinked } = withLinks(
      workspace,
      open,
      { page, arrival: { ...paths, isAt: () => true } },
      [{ path: to, change, created: true, guard: UNGUARDED }],
    );
    const removal: ChangeOfFile = { path, change: document.splice([{ ...whole, text: "" }]), removed: true };
    return { changes: changes.toSpliced(1, 0, removal), relinked };
  });
}

/** `to` is absolute, and another file than the call's. */
export function moveSectionTo(call: FileCall, to: string): Promise<Answer> {
  const { workspace, path, name, args } = call;
  const { section, ...rest } = placeGiven(args);
  if (section === undefined || Object.keys(rest).length > 0)
    throw invalidArgument(
      "Only a whole section can move to another file. Give --section, and no other place.",
    );
  const beside = besideGiven(args);
  const words = `${editInWords("move", { section })} from ${name} to ${fileName(workspace, to)}`;

  return moveAcross(call, to, words, (open) => {
    const [source, target] = [open(path).document, open(to).document];
    const { removal, insertion, left, arrived } = transferSection(
      blocksOfPage(source),
      section,
      blocksOfPage(target),
      beside,
      (inSource, inTarget) => moduleOf(path, inSource) === moduleOf(to, inTarget),
    );
    checkTasks(open(path), left, target);
    const leaving = { path, change: source.splice(removal.splices) };
    const arriving = { path: to, change: target.splice(insertion.splices), guard: UNGUARDED };
    const anchors = anchorsAfterMove(editedPage(open, leaving), editedPage(open, arriving), section, beside);
    const isAt = (offset: number): boolean => arrived.start <= offset && offset < arrived.end;
    const arrival = { from: realPath(path), to: realPath(to), isAt };
    const { changes, relinked } = withLinks(workspace, open, { anchors, arrival }, [arriving, leaving]);

    const { change } = changes[0] as ChangeOfFile;
    const relinks = relinked.splices.get(arrival.to) ?? [];
    const span = {
      start: followOffset(relinks, arrived.start) ?? 0,
      end: followOffset(relinks, arrived.end) ?? 0,
    };
    const relinkedPage = blocksOfPage(change.document);
    const spare = withoutSpareDefinitions(relinkedPage, span, removal.blocks);
    const whole = target.splice(composeSplices(change.splices, change.document.source, spare.splices));
    const oldLines = matchBackwards(
      relinkedPage.rows.map(({ text }) => text),
      spare.blocks.rows.map(({ text }) => text),
    );
    const mentions = relinked.mentions
      .map((each) =>
        each.file === arrival.to ? { ...each, line: oldLines.indexOf(each.line - 1) + 1 } : each,
      )
      .filter(({ line }) => line > 0);
    return { changes: changes.with(0, { ...arriving, change: whole }), relinked: { ...relinked, mentions } };
  });
}
