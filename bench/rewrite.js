// The least that any safe rewrite of a file must do, which the benchmarks of edits on disk are held against.
import { open, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Reads, writes, flushes, renames, and flushes the folder. With no `encoding`, nothing is decoded. */
export async function bareRewrite(path, encoding) {
  await writeFile(`${path}.tmp`, await readFile(path, encoding), { flush: true });
  await rename(`${path}.tmp`, path);
  if (process.platform === "win32") return;
  const folder = await open(dirname(path));
  await folder.sync().finally(() => folder.close());
}

/**
 * The medians of a bare rewrite of `path` and of `edit`, which take turns. Each runs twice in its turn, and the second
 * run counts: an edit closes files in the background, and that would slow the rewrite that follows it.
 */
export async function timeBesideRewrite(timeInTurns, path, edit) {
  const bare = () => bareRewrite(path);
  const [, against, , ours] = await timeInTurns([bare, bare, edit, edit], 201);
  return { against, ours };
}
