// Selects tasks over several files, and keeps each with its file.
import type { ClaimFinder } from "../../tasks/claim.ts";
import { offeredTasks } from "../../tasks/outlook.ts";
import { type Filter, selectAcross } from "../../tasks/query.ts";
import type { Task } from "../../tasks/types.ts";
import type { TaskFile } from "./reader.ts";

/** With `ready`, these are the tasks that `take` would choose from. */
export function selectInFiles<File extends TaskFile>(
  files: readonly File[],
  filter: Filter,
  claimOf: ClaimFinder,
): { file: File; task: Task }[] {
  const fileOf = new Map(files.map((file) => [file.document, file]));
  const documents = [...fileOf.keys()];
  const selected = filter.ready ? offeredTasks(documents, filter, claimOf) : selectAcross(documents, filter);
  return selected.map(({ document, task }) => ({ file: fileOf.get(document) as File, task }));
}
