// `--force`, or reopening a failure, replaces another machine's record, which then leaves the remote. The ledger keeps
// that record, so that an undo can send it back.

import type { CallContext } from "../holder.ts";
import { recordsInProject } from "../project-records.ts";
import { type Ledger, type ReplacedRecord, readLedger, updateLedger } from "./ledger.ts";
import { type FetchedRecord, stampOf } from "./record.ts";
import { type RefUpdate, removalOf } from "./refs.ts";
import type { Remote } from "./setting.ts";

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
    ...ledger.records.filter(isReplaced).map(removalOf),
    ...undone.map(({ ref, record }) => ({ ref, expected: undefined, record })),
  ];
}

/** Not if it is there already, or someone has taken its task since. The record of our undone start is about to go. */
function canGoBack({ records, own }: Ledger, { ref, record }: ReplacedRecord): boolean {
  const occupant = records.find((each) => each.ref === ref);
  const isLeaving = own.some((each) => each.isOver && each.record.id === occupant?.record?.id);
  return record !== undefined && (!occupant || isLeaving);
}
