// One command looks at each copy of a task file several times. This keeps that cheap when the file is large.
import { createFileCache } from "../store/cache.ts";
import { ignoringFailure } from "../store/failure.ts";
import { readCached } from "../store/read.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entries } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { onceForEach } from "../text/once.ts";

/**
 * The same text, but quick to compare. Copies that differ only by ticks have one length, so V8 compares them letter by
 * letter, also as keys of a Map. Once two texts have been names of properties, it compares only their addresses.
 */
export function interned(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0] as string;
}

/** A document shares its entries with the one that a tick makes of it, so that one finds the cache too. */
const cacheBeside = onceForEach((_ours: Entries) => createFileCache());

/** The text of another copy of the file of `doc`, if that can be read. It is decoded again only if its bytes have changed. */
export function readCopy(doc: TaskDocument, path: string): string | undefined {
  const content = ignoringFailure(() => readCached({ cache: cacheBeside(viewOf(doc).entries) }, path));
  return content && interned(content.text);
}
