// Editors take no lock, so one may write to the old file in the instant between our last look and the rename.
// Holding the old file open is the only way to see such a save, and to rescue it.

import { close, constants, fstatSync, openSync, readSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { checkSize } from "../text/limits.ts";
import { spliceContent } from "./content.ts";
import type { StoreContext } from "./context.ts";
import { ignoringFailure } from "./failure.ts";
import { inferSplices } from "./lines/follow.ts";
import type { LineSyntax } from "./lines/outline.ts";
import { replayChange } from "./lines/replay.ts";
import { decodeContent, type FileContent, readCached, readContent } from "./read.ts";
import { replace } from "./replace.ts";

/** How long an editor is given to finish a save that it has begun. */
const SAVE_MS = 50;

/** As `readCached`, but it waits for a file that was emptied a moment ago: an editor is probably about to fill it. */
export async function readSettled(context: StoreContext, path: string): Promise<FileContent | undefined> {
  const content = readCached(context, path);
  if (content?.text !== "") return content;
  const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (age > SAVE_MS) return content;
  await sleep(SAVE_MS);
  return readCached(context, path);
}

function holdOpen(path: string): number | undefined {
  // Windows does not replace a file that is open, so holding it would fail our own rename. No save is rescued there.
  if (process.platform === "win32") return undefined;
  return ignoringFailure(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
}

/**
 * Runs `swap`, which says whether it replaced the file. `late` is what an editor wrote into the replaced file
 * meanwhile.
 */
export async function catchLateSave(
  path: string,
  swap: () => Promise<boolean>,
): Promise<{ made: boolean; late?: FileContent }> {
  const descriptor = holdOpen(path);
  if (descriptor === undefined) return { made: await swap() };
  try {
    const before = fstatSync(descriptor);
    const made = await swap();
    const after = fstatSync(descriptor);
    if (!made || (after.size === before.size && after.mtimeMs === before.mtimeMs)) return { made };
    await sleep(SAVE_MS);
    const { size } = fstatSync(descriptor);
    checkSize(size, path);
    const bytes = Buffer.alloc(size);
    return { made, late: decodeContent(bytes.subarray(0, readSync(descriptor, bytes, 0, size, 0)), path) };
  } finally {
    // Closing a replaced file frees its blocks on the disk, which is slow, so it is not waited for.
    close(descriptor, () => {});
  }
}

/**
 * Brings an editor's late save, which turned `old` into `late`, into the file. If the save and our change touch
 * the same line, the editor wins. The result is then false, so that our change is planned again on the editor's text.
 */
export async function mergeLateSave(
  syntax: LineSyntax,
  path: string,
  old: FileContent,
  late: FileContent,
): Promise<boolean> {
  const save = { before: old.text, splices: inferSplices(syntax, old.text, late.text) };
  for (;;) {
    const now = readContent(path);
    const { splices, conflicts } = replayChange(save, now?.text ?? "", { syntax });
    const next = now && conflicts.length === 0 ? spliceContent(path, now, splices) : late;
    const attempt = await catchLateSave(path, () => replace(path, now?.bytes, next.bytes));
    if (!attempt.made) continue;
    // This write can be overtaken by yet another save, in just the same way.
    const survives = now && attempt.late ? await mergeLateSave(syntax, path, now, attempt.late) : true;
    return survives && next !== late;
  }
}
