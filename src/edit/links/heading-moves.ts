// Which heading is which after a section is renamed or moved. Titles cannot tell, since they repeat.
import { type Blocks, startOf } from "../../markdown/blocks.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { matchBackwards } from "../../text/match.ts";
import { unsafeEdit } from "../checked.ts";
import type { PageHeading } from "../headings.ts";
import { sectionNamed } from "../section-names.ts";
import { pageHeadings } from "../sections.ts";
import type { Beside } from "../types.ts";
import { type HeadingAt, type MovedAnchors, movedAnchors } from "./anchors.ts";

export interface EditedPage {
  readonly path: string;
  readonly before: Blocks;
  readonly after: Blocks;
}

const isIn = ({ first, last }: LineSpan, line: number): boolean => first <= line && line <= last;

/** `order` has, for each heading of the new text, the one that it was. */
function homesIn(
  { path, after: blocks }: EditedPage,
  order: readonly (PageHeading | undefined)[],
): [PageHeading, HeadingAt][] {
  const headings = pageHeadings(blocks);
  if (headings.length !== order.length)
    throw unsafeEdit("the headings would not be the same ones afterwards");
  return order.flatMap((old, at) =>
    old ? [[old, { path, blocks, heading: headings[at] as PageHeading }]] : [],
  );
}

/** The section may have got a new body too, in which a heading is the old one of the same title. */
export function anchorsAfterRename(page: EditedPage, name: string): MovedAnchors {
  const { path, before, after } = page;
  const { heading, last } = sectionNamed(before, name);
  const [old, now] = [pageHeadings(before), pageHeadings(after)];
  const above = old.filter(({ line }) => line <= heading.line);
  const below = old.filter(({ line }) => line > last);
  const inBody = (all: PageHeading[]): PageHeading[] => all.slice(above.length, all.length - below.length);
  const titles = (all: PageHeading[]): string[] => inBody(all).map(({ title }) => title);
  const kept = matchBackwards(titles(old), titles(now)).map((at) => (at < 0 ? at : above.length + at));
  const homes = new Map(homesIn(page, [...above, ...kept.map((at) => old[at]), ...below]));
  const { title } = (homes.get(heading) as HeadingAt).heading;
  const isRenamed = title !== heading.title;
  return {
    ...movedAnchors({ path, blocks: before }, homes, () => path, [title]),
    titles: isRenamed ? [heading.title] : [],
  };
}

/** For a page that only gains text. `isNew` takes an offset in the page as it is afterwards. */
export function anchorsAfterInsertion(page: EditedPage, isNew: (offset: number) => boolean): MovedAnchors {
  const { path, before, after } = page;
  const old = pageHeadings(before).values();
  const order = pageHeadings(after).map(({ line }) =>
    isNew(startOf(after, line)) ? undefined : old.next().value,
  );
  const titles = pageHeadings(after).flatMap(({ title }, at) => (order[at] ? [] : title));
  return movedAnchors({ path, blocks: before }, new Map(homesIn(page, order)), () => path, titles);
}

/** By path. For a move within a page, `from` and `to` are the same. */
export function anchorsAfterMove(
  from: EditedPage,
  to: EditedPage,
  name: string,
  { before, after }: Beside,
): Map<string, MovedAnchors> {
  const section = sectionNamed(from.before, name);
  const moved = pageHeadings(from.before).filter(({ line }) => isIn(section, line));
  const staying = (page: EditedPage): PageHeading[] =>
    pageHeadings(page.before).filter(({ line }) => page !== from || !isIn(section, line));
  const lineAbove =
    before !== undefined
      ? sectionNamed(to.before, before).first - 1
      : after !== undefined
        ? sectionNamed(to.before, after).last
        : Infinity;
  const order = staying(to).toSpliced(
    staying(to).filter(({ line }) => line <= lineAbove).length,
    0,
    ...moved,
  );
  const homes = new Map([...homesIn(to, order), ...(from === to ? [] : homesIn(from, staying(from)))]);
  const titles = moved.map(({ title }) => title);
  const pathOfLine = (line: number): string => (isIn(section, line) ? to : from).path;
  const anchorsOf = ({ path, before: blocks }: EditedPage, homeOfLine: typeof pathOfLine): MovedAnchors => ({
    ...movedAnchors({ path, blocks }, homes, homeOfLine, titles),
    // A site can make an anchor of anything, such as `::: pkg.Class`, so one that is unknown may have changed pages.
    ...(from !== to && { mayMean: () => true }),
  });
  return new Map([
    [to.path, anchorsOf(to, () => to.path)],
    [from.path, { ...anchorsOf(from, pathOfLine), titles }],
  ]);
}
