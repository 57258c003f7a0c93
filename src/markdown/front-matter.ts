// Where a text's front matter ends.

const FRONT_MATTER = /^\uFEFF?((---|\+\+\+)[ \t]*(?=[\r\n])[\s\S]*?[\r\n]\2[ \t]*(?:\r\n?|\n|$))/;

/** The whole lines of the YAML or TOML front matter that opens `source`, if it has any. */
export function frontMatterText(source: string): string {
  return FRONT_MATTER.exec(source)?.[1] ?? "";
}
