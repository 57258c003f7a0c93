// Taking our entries out also takes away the objects, files and folders that are empty then. Sometimes the user had
// those before, as with a file that held only `{}`. Setup notes that beside the skill, and only if it is so.
import { diffChars } from "diff";
import { digest } from "../../store/state-folders.ts";
import { applySplices, type Splice } from "../../text/splice.ts";
import { skillFolder } from "./entries.ts";
import type { Agent } from "./hosts.ts";

const LEFTOVERS_VERSION = 1;

/** What gives a file its original bytes, if taking our entries out has left the text with this digest. */
interface LeftoverText {
  readonly digest: string;
  readonly splices: readonly Splice[];
}

/** Paths start at the project's root. */
export interface Leftovers {
  readonly files: Record<string, LeftoverText>;
  readonly folders: string[];
}

export const leftoversFile = (agent: Agent): string => `${skillFolder(agent)}/before-${agent.name}.json`;

/** A note that cannot be read costs only some empty brackets. */
export function readLeftovers(text: string | undefined): Leftovers {
  try {
    const { version, files, folders } = JSON.parse(text ?? "{}");
    if (version === LEFTOVERS_VERSION) return { files: { ...files }, folders: [...folders] };
  } catch {}
  return { files: {}, folders: [] };
}

/** `undefined` if there is nothing to note. */
export function printLeftovers({ files, folders }: Leftovers): string | undefined {
  if (Object.keys(files).length + folders.length === 0) return undefined;
  return `${JSON.stringify({ version: LEFTOVERS_VERSION, files, folders: [...new Set(folders)] })}\n`;
}

/** Character by character, because the text between two splices may be a token, and the note may be committed. */
export function leftoverBetween(bare: string, original: string): LeftoverText {
  const splices: Splice[] = [];
  let at = 0;
  for (const { value, added, removed } of diffChars(bare, original)) {
    const end = added ? at : at + value.length;
    if (added || removed) splices.push({ start: at, end, text: added ? value : "" });
    at = end;
  }
  return { digest: digest(bare), splices };
}

/** `undefined` is no file. */
export function withLeftover(bare: string, leftover: LeftoverText | undefined): string | undefined {
  return leftover?.digest === digest(bare) ? applySplices(bare, leftover.splices) : bare || undefined;
}
