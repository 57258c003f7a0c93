// Gathers all that bears on the claims of some task files: the stored ones, and the other copies of those files.
import { dirname } from "node:path";
import { realPath } from "../../store/paths.ts";
import type { ClaimFinder } from "../../tasks/claim.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { groupBy } from "../../text/group.ts";
import type { TaskFile } from "../files/reader.ts";
import { filesInGit } from "../git/copies.ts";
import { type Repository, repositoryAt, sharedPath } from "../git/repository.ts";
import { lazily, memoized } from "../memo.ts";
import type { Workspace } from "../workspace.ts";
import { lookElsewhere, NOWHERE_ELSE } from "./elsewhere.ts";
import { type JudgedClaims, judgeClaims } from "./judge.ts";
import { type ClaimsPlace, hasRecordsIn, readRecords } from "./records.ts";

export interface PlacedFile extends ClaimsPlace {
  readonly repository: Repository | undefined;
}

const NO_CLAIMS: JudgedClaims = { claims: new Map(), records: new Map(), sources: new Map() };

/** `path` is absolute. */
export function placeOfClaims(path: string, findRepository: typeof repositoryAt = repositoryAt): PlacedFile {
  const copy = realPath(path);
  const repository = findRepository(dirname(copy));
  return { copy, repository, shared: sharedPath(repository, copy) };
}

/** For each of `files`, as things stand now. `ignored` are the ids of stored claims that do not count. */
export function lookUpClaims(
  workspace: Workspace,
  files: readonly TaskFile[],
  ignored: readonly string[] = [],
): Map<TaskDocument, JudgedClaims> {
  const findRepository = memoized(repositoryAt);
  const hasRecords = memoized((folder) => hasRecordsIn(workspace.env, folder));
  const placed = files.map(({ path, document }) => ({
    document,
    place: placeOfClaims(path, findRepository),
  }));
  const judged = new Map<TaskDocument, JudgedClaims>();
  for (const group of groupBy(placed, ({ place }) => place.repository?.root ?? "").values()) {
    const repository = group[0]?.place.repository;
    const own = group.map(({ place, document }) => ({ path: place.copy, text: document.source }));
    const inGit = repository && filesInGit(workspace, repository, own);
    for (const [at, { document, place }] of group.entries()) {
      // A claim is stored before its box is written. So when they are read in this order, no box lacks its record.
      const stored = hasRecords(dirname(place.shared)) ? readRecords(workspace.env, place) : [];
      const records = stored.filter(({ id }) => !ignored.includes(id));
      const file = inGit?.[at];
      const elsewhere = file
        ? lookElsewhere(document, file, new Set(records.map(({ copy }) => copy)))
        : NOWHERE_ELSE;
      const isFree = records.length + elsewhere.boxes.size === 0;
      judged.set(document, isFree ? NO_CLAIMS : judgeClaims(workspace, document, place, records, elsewhere));
    }
  }
  return judged;
}

/** Looks up the claims on all of `files` when it is first asked for one. */
export function claimFinder(workspace: Workspace, files: readonly TaskFile[]): ClaimFinder {
  const judged = lazily(() => lookUpClaims(workspace, files));
  return (doc, task) => judged().get(doc)?.claims.get(task.id);
}
