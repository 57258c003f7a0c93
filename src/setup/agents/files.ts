// The files that one run of setup changes. All are read and worked out first, so that a refusal writes none of them.
import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { cannot } from "../../store/failure.ts";
import { foldersUpFrom, isFolder, namesIn } from "../../store/folders.ts";
import { isUnder, realPath } from "../../store/paths.ts";
import { readContent } from "../../store/read.ts";
import { checkWritable, replace } from "../../store/replace.ts";
import { TaskError } from "../../text/error.ts";

/** `undefined` is no file. */
export interface SetupFile {
  /** A real path. */
  readonly path: string;
  readonly before: string | undefined;
  after: string | undefined;
}

export interface SetupPlan {
  /** The project's real path. */
  readonly root: string;
  /** Only those that change. */
  readonly files: readonly SetupFile[];
  /** Folders that stay even if they are empty afterwards, because they were there before setup. */
  readonly keptFolders: readonly string[];
  readonly warnings: readonly string[];
}

export interface OpenFiles {
  /** Two names that lead to one file, as when one folder of skills is a link to the other, give one object. */
  open(name: string): SetupFile;
  changed(): SetupFile[];
}

/** `root` is a real path, and names start there. */
export function openFiles(root: string): OpenFiles {
  const files = new Map<string, SetupFile>();
  return {
    open(name) {
      const path = realPath(join(root, name));
      if (!isUnder(root, path)) {
        const reason = `${name} leads to ${path}, which is outside the project. Nothing was written. Replace the link with a file or folder of the project's own.`;
        throw new TaskError("unwritable", reason);
      }
      const inTheWay = foldersAbove(root, path).find((folder) => existsSync(folder) && !isFolder(folder));
      if (inTheWay) {
        const reason = `${inTheWay} is a file, and ${name} needs a folder there. Nothing was written. Move or delete that file, and run setup again.`;
        throw new TaskError("unwritable", reason);
      }
      const before = readContent(path)?.text;
      const file = files.get(path) ?? { path, before, after: before };
      files.set(path, file);
      return file;
    },
    changed: () => [...files.values()].filter(({ before, after }) => before !== after),
  };
}

/** The folders above a file, nearest first, up to but without the root. */
export function foldersAbove(root: string, path: string): string[] {
  return foldersUpFrom(dirname(path)).filter((folder) => isUnder(root, folder));
}

export function isEmptyFolder(folder: string): boolean {
  return isFolder(folder) && namesIn(folder).length === 0;
}

function checkCanWrite({ path }: SetupFile): void {
  try {
    checkWritable(path);
    checkWritable(foldersUpFrom(dirname(path)).find((folder) => existsSync(folder)) as string);
  } catch (error) {
    throw cannot("write", path, error);
  }
}

const bytesOf = (text: string | undefined): Buffer | undefined =>
  text === undefined ? undefined : Buffer.from(text);

async function swap(
  { root, keptFolders }: SetupPlan,
  path: string,
  from: string | undefined,
  to: string | undefined,
): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw cannot("write", path, error);
  }
  if (!(await replace(path, bytesOf(from), bytesOf(to))))
    throw new TaskError(
      "stale-change",
      `${path} changed while setup ran, so nothing was written. Run it again.`,
    );
  for (const folder of to === undefined ? foldersAbove(root, path) : []) {
    if (isEmptyFolder(folder) && !keptFolders.includes(folder)) rmdirSync(folder);
  }
}

/** All or none. Settings can hold secrets, so they are not copied into the undo journal. */
export async function writeFiles(plan: SetupPlan): Promise<void> {
  plan.files.forEach(checkCanWrite);
  const written: SetupFile[] = [];
  try {
    for (const file of plan.files) {
      await swap(plan, file.path, file.before, file.after);
      written.unshift(file);
    }
  } catch (error) {
    for (const { path, before, after } of written) await swap(plan, path, after, before);
    throw error;
  }
}
