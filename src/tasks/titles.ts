// How a section is named: by the title of its heading, however loosely that is typed.

/** A title without case, spaces and signs. */
export function gist(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The headings that a title names: ignoring case, else ignoring signs too, so that "done" finds "Done ✓". */
export function matchTitles<Titled>(
  candidates: readonly Titled[],
  wanted: string,
  titleOf: (candidate: Titled) => string,
): Titled[] {
  const exact = candidates.filter(
    (candidate) => titleOf(candidate).toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (exact.length > 0 || gist(wanted) === "") return exact;
  return candidates.filter((candidate) => gist(titleOf(candidate)) === gist(wanted));
}
