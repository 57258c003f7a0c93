// Adds one task.
import type { Slot } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/lead.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { readLine, type TaskLine } from "../line.ts";
import { rewrite } from "../rewrite.ts";
import type { Draft, Mark } from "./draft.ts";
import { dependencyValue, specValue } from "./links.ts";
import { addNote } from "./note.ts";
import { put } from "./place.ts";
import type { Request } from "./request.ts";
import { withStatus } from "./stamps.ts";

const EMPTY = readLine("[ ]") as TaskLine;

export function addTask(draft: Draft, request: Request, slot: Slot): Mark {
  const { description, status = "open", note, dependsOn, spec } = request;
  if (description === undefined) throw new TaskError("invalid-argument", "A new task needs a description.");
  const created = request.values.created === undefined ? draft.today : request.values.created;
  const changes = withStatus(draft, status, false, { ...request.values, created, id: draft.freshId() });
  const { line } = rewrite(EMPTY, { ...changes, description }, draft.dialect);

  const mark = draft.markAt(put(draft, slot, newItem(line.text), `add ${quote(description)} there`));
  draft.record("added", mark);
  if (status === "in-progress") draft.record("started", mark);
  if (dependsOn) draft.write(mark, { values: { dependsOn: dependencyValue(draft, mark, dependsOn) } });
  if (spec) draft.write(mark, { values: { spec: specValue(draft, mark) } });
  if (note !== undefined) addNote(draft, mark, note);
  return mark;
}
