// Turns what the file system reports into a refusal that names the cause and the way out.
import { type Stats, statSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, TaskError } from "../text/error.ts";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether nothing is at the path that was asked for. */
export function isMissing(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/**
 * Whether a lock may have been refused only because its last holder is still removing it. Windows reports that
 * as a lack of permission, so only waiting tells the two apart.
 */
export function mayBeContention(error: unknown): boolean {
  return process.platform === "win32" && errorCode(error) === "EPERM";
}

function explain(error: unknown, path: string): string {
  switch (errorCode(error)) {
    case "ENOENT":
    case "ENOTDIR":
      return `the folder ${dirname(path)} does not exist. Create it, or choose another path.`;
    case "EACCES":
    case "EPERM":
      return "permission is denied. Check the permissions of the file and of its folder.";
    case "EROFS":
      return "the file system is read-only. Choose a writable place.";
    case "ENOSPC":
    case "EDQUOT":
      return "the disk is full. Free some space and try again.";
    case "EFBIG":
      return "it would pass the system's limit on file size. Raise the limit and try again.";
    case "EMFILE":
      return "too many files are open. Give fewer at once, or raise the limit with ulimit -n.";
    case "ELOOP":
      return "its symbolic links form a loop. Repair the link.";
    default:
      return `${messageOf(error)}. Remove the cause and try again.`;
  }
}

/** The error to throw for `error`. One that is a `TaskError` already says enough, and is given back. */
export function cannot(verb: "read" | "write", path: string, error: unknown): TaskError {
  if (error instanceof TaskError) return error;
  const code = verb === "read" ? "unreadable" : "unwritable";
  return new TaskError(code, `Cannot ${verb} ${path}: ${explain(error, path)}`, { cause: error });
}

/** What `work` gives, or `undefined` if it throws. For a look that may fail, or housekeeping that is done again later. */
export function ignoringFailure<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** `undefined` if there is nothing at `path`, or it cannot be looked at. */
export function statsOf(path: string): Stats | undefined {
  return ignoringFailure(() => statSync(path, { throwIfNoEntry: false }));
}
