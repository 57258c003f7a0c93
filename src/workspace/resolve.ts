// The task file that a given path stands for.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isFolder } from "../store/folders.ts";
import { TaskError } from "../text/error.ts";
import { absolute, ownTaskFile } from "./locate.ts";

/** The task file that a user means by `path`: a folder's TODO.md, or a .md file. It may not exist yet. */
export async function resolveTaskFile(path: string, cwd: string): Promise<string> {
  const target = absolute(path, cwd);
  if (isFolder(target)) return ownTaskFile(target);
  const isMarkdown = /\.(?:md|markdown)$/i.test(target);
  if (isMarkdown && isFolder(dirname(target))) return target;
  if (existsSync(target)) {
    throw new TaskError("invalid-argument", `${target} is not a markdown file. Give a folder or a .md file.`);
  }
  const folder = isMarkdown ? dirname(target) : target;
  throw new TaskError("not-found", `The folder ${folder} does not exist. Create it, or choose another path.`);
}
