// Selects tasks over several files, and keeps each with its file.
import { type Filter, selectAcross } from "../../tasks/query.ts";
import type { Task } from "../../tasks/types.ts";
import type { TaskFile } from "./reader.ts";

export function selectInFiles<File extends TaskFile>(
  files: readonly File[],
  filter: Filter,
): { file: File; task: Task }[] {
  const fileOf = new Map(files.map((file) => [file.document, file]));
  return selectAcross([...fileOf.keys()], filter).map(({ document, task }) => ({
    file: fileOf.get(document) as File,
    task,
  }));
}
