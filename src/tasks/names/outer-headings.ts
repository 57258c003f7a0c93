// Apart from `titles.ts`, so that a dialect can use it without loading the search for titles.

/** A heading and those that it lies under, outermost first. */
export function withOuterHeadings<Heading extends { readonly parent: Heading | undefined }>(
  heading?: Heading,
): Heading[] {
  return heading ? [...withOuterHeadings(heading.parent), heading] : [];
}
