// What a section is for, as far as its title says: new work, finished work, or the archive.
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { titleWords } from "./titles.ts";

const ARCHIVE = /^archive[ds]?(?: (?:tasks|items|todos|work|done|completed))?(?: (?:q?\d[\d.]*))*$/;
const DONE = /^(?:done|completed)(?: |$)/;
const CONDITION = /^(?:done|completed) (?:only )?(?:when|if|once|means|looks like)(?: |$)/;
const CRITERIA =
  /^(?:done checklist|(?:done|completed) (?:(?:exit|acceptance|success|completion) )?(?:criteri(?:a|on)|conditions?|definition))(?! met\b)(?: |$)/;

/** Without case, signs, or a remark in brackets. */
const plainTitle = (title: string): string => titleWords(title.replace(/\(.*?\)/g, "")).join(" ");

/** "Archive", "Archived tasks" or "Archive 2026", but not "Archive migration", which is work to do. */
export function isArchiveTitle(title: string): boolean {
  // Archiving asks this of every heading, and most titles are plainly something else.
  if (/^[\w ]*$/.test(title) && !/archive/i.test(title)) return false;
  return ARCHIVE.test(plainTitle(title));
}

export function isArchived(heading: Heading | undefined): boolean {
  return withAncestors(heading).some(({ title }) => isArchiveTitle(title));
}

/** Whether a heading is over finished work, or lies under one that is. */
export function holdsFinishedWork(heading: Heading | undefined): boolean {
  return isArchived(heading) || withAncestors(heading).some(({ title }) => DONE.test(plainTitle(title)));
}

/** As `holdsFinishedWork`, but not for a title such as "Done when" or "Done (exit criteria)", which takes no new task and yet lists work to do. */
export function recordsFinishedWork(heading: Heading): boolean {
  const isDone = ({ title }: Heading): boolean =>
    DONE.test(plainTitle(title)) &&
    !CONDITION.test(plainTitle(title)) &&
    !CRITERIA.test(titleWords(title).join(" "));
  return isArchived(heading) || withAncestors(heading).some(isDone);
}

export function isInbox(heading: Heading): boolean {
  return ["todo", "inbox", "backlog"].includes(titleWords(heading.title).join("")) && !isArchived(heading);
}
