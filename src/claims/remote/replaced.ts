// `--force`, or reopening a failure, replaces another machine's record, which then leaves the remote. The ledger keeps
// that record, so that an undo can send it back.

import { digest } from "../../store/state-folders.ts";
import { isFinished } from "../../tasks/line/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import type { CallContext } from "../holder.ts";
import type { FileClaims } from "../lookup.ts";
import { recordsInProject } from "../project-records.ts";
import { answeredAmong, ownRecordsOn } from "./drafts.ts";
import {
  type Ledger,
  type OwnRecord,
  onRemote,
  type ReplacedRecord,
  readLedger,
  updateLedger,
} from "./ledger.ts";
import { asItIsNow, type FetchedRecord, refOfTask, stampOf } from "./record.ts";
import { type RefUpdate, removalOf } from "./refs.ts";
import type { Remote } from "./setting.ts";
import { showsRecord } from "./taken-back.ts";
import { descriptionIn } from "./words.ts";

/** The records that go when a task of `document` is set to open. */
export function remoteRecordsToReplace(
  { place: { copy }, remote, ledger, fleet }: FileClaims,
  document: TaskDocument,
  task: Task,
  force: boolean,
): FetchedRecord[] {
  if (!remote || !ledger) return [];
  const hasMovedHere = ({ record, isOutOfSight }: OwnRecord): boolean =>
    !!isOutOfSight &&
    record.status === task.status &&
    descriptionIn(document, asItIsNow(record)) === task.description;
  // A record that our own copy shows follows the box by itself.
  const ofOtherCopies = [
    ...ownRecordsOn(remote, ledger, { copy, document, task }),
    ...ledger.own.filter(hasMovedHere),
  ]
    .filter((own) => own.copy !== copy || !showsRecord(document, task, own.record))
    .flatMap((own) => onRemote(ledger, own) ?? []);
  return [...(fleet?.records.get(task.id) ?? []), ...ofOtherCopies].filter(({ record }) => {
    if (!record) return force;
    const { status, notes, released } = record;
    if (status === "open") return force && (!!released || answeredAmong(notes).length < notes.length);
    return force || status === "failed" || (isFinished(task.status) && status === task.status);
  });
}

/** Notes in the ledger which records are replaced, and gives what the remote has to be told of that. */
export function updatesOfReplaced({ env }: CallContext, remote: Remote): RefUpdate[] {
  const ledger = readLedger(remote);
  const local = recordsInProject(env, remote.repository.root).map(({ record }) => record);
  const replacers = new Map(local.flatMap(({ id, replaces }) => replaces.map((stamp) => [stamp, id])));
  const isReplaced = (each: FetchedRecord): boolean => replacers.has(stampOf(each));

  const known = [
    ...ledger.replaced,
    ...ledger.own.flatMap(({ displaced }) => displaced ?? []),
    ...ledger.records,
  ];
  const replaced = new Map(
    known
      .filter(isReplaced)
      .map((each) => [stampOf(each), { ...each, by: replacers.get(stampOf(each)) as string }]),
  );
  const undone = ledger.replaced.filter(
    (each) => !isReplaced(each) && local.some(({ id }) => id === each.by) && canGoBack(ledger, each),
  );
  const kept = [...replaced.values(), ...undone];
  if (JSON.stringify(kept) !== JSON.stringify(ledger.replaced))
    updateLedger(remote, () => ({ replaced: kept }));
  return [
    ...ledger.records.filter(isReplaced).flatMap((each) => [...answersOf(ledger, each), removalOf(each)]),
    ...undone.map(({ ref, record }) => ({ ref, expected: undefined, record })),
  ];
}

/** To reject work is not to reject the answers that it was given. They stay, in a record beside. */
function answersOf({ records }: Ledger, { record }: FetchedRecord): RefUpdate[] {
  const notes = answeredAmong(record?.notes ?? []);
  if (!record || notes.length === 0) return [];
  const id = digest(record.id).slice(0, record.id.length);
  if (records.some((each) => each.record?.id === id)) return [];
  const answers = { ...record, id, status: "open", released: null, notes } as const;
  return [{ ref: `${refOfTask(record)}-${id}`, expected: undefined, record: answers }];
}

/** Not if it is there already, or someone has taken its task since. The record of our undone start is about to go. */
function canGoBack({ records, own }: Ledger, { ref, record }: ReplacedRecord): boolean {
  const occupant = records.find((each) => each.ref === ref);
  const isWithdrawn = (id: string | undefined): boolean =>
    own.some((each) => each.isOver && each.record.id === id);
  return !!record && !isWithdrawn(record.id) && (!occupant || isWithdrawn(occupant.record?.id));
}
