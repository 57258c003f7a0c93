// Every public type of `remark-tasks/edit`, with its documentation.
import type { Splice } from "../text/splice.ts";

/** What the functions work on. The documents of `parse`, `read`, `update` and `chain` are such, and give a Change. */
export interface Page<Made = unknown> {
  readonly source: string;
  splice(splices: readonly Splice[]): Made;
}

export type Data = string | number | boolean | null | readonly Data[] | { readonly [key: string]: Data };

/** A section, a table, a row or a key. With `table` or `row`, `section` only says where to look. */
export interface PagePlace {
  /** A title, the end of a path such as `Use > Linux`, or an anchor such as `#linux`. `Linux[2]` is the second of equals. */
  readonly section?: string | undefined;
  /** Only the section's text before its subsections. */
  readonly own?: boolean | undefined;
  /** Counted from 1, in the page or in `section`. */
  readonly table?: number | undefined;
  /** The row's first cell, or `Column=value`. */
  readonly row?: string | undefined;
  /** In the front matter, such as `seo.tags[0]`. */
  readonly key?: string | undefined;
}

/** Names a section beside which a section goes, or a row beside which a row goes. */
export interface Beside {
  readonly before?: string | undefined;
  readonly after?: string | undefined;
}

/** What to write. A string stands for `{ value }`. */
export interface Content {
  /** Markdown for a section, or the text of a key's value. */
  readonly value?: string | undefined;
  /** A section's new title. */
  readonly title?: string | undefined;
  /** For a row, by the names of the columns. */
  readonly cells?: Readonly<Record<string, string>> | undefined;
  /** A key's value with its own type. */
  readonly data?: Data | undefined;
}

/** What stands in a place. */
export interface Found {
  /** As it is written in the page. For a key with a single value, without its quotes. */
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
  /** A key's value, a row as an object, or a table as a list of those. */
  readonly data?: Data;
}

export interface OutlineSection {
  /** The shortest name that means this section alone. */
  readonly name: string;
  readonly title: string;
  /** From 1 to 6. */
  readonly level: number;
  readonly anchor: string;
  /** Its first and last line, with its subsections, counted from 1. */
  readonly line: number;
  readonly lastLine: number;
  /** In characters. */
  readonly size: number;
}

export interface OutlineTable {
  /** What `table` is for it in the whole page. */
  readonly table: number;
  readonly line: number;
  readonly columns: readonly string[];
  /** How many there are below the head. */
  readonly rows: number;
}

export interface Outline {
  readonly sections: readonly OutlineSection[];
  readonly tables: readonly OutlineTable[];
  /** The top-level keys of the front matter. */
  readonly keys: readonly string[];
  /** Why the front matter cannot be read, if it cannot. */
  readonly warnings: readonly string[];
}
