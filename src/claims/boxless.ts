// In a plan whose program counts boxes, a task that is taken keeps `[ ]`. Its claim stands in for the box.
import type { Environment } from "../store/context.ts";
import { withHeld } from "../tasks/document.ts";
import type { TaskFile } from "../tasks/file.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { placeOfClaims } from "./lookup.ts";
import { claimedTask } from "./marks.ts";
import { holdsByClaimAlone, isHeld, readOwnRecords } from "./records.ts";

/** The document, in which each task that has been started in this copy is in progress. */
export function withClaimsAsBoxes(env: Environment, { path, document }: TaskFile): TaskDocument {
  if (!holdsByClaimAlone(document)) return document;
  const records = readOwnRecords(env, placeOfClaims(path)).filter(isHeld);
  return withHeld(
    document,
    records.flatMap((record) => claimedTask(document, record)?.task.id ?? []),
  );
}
