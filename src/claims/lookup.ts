// Start here. Gathers all that bears on the claims of some task files: the stored ones (`records.ts`), and the other
// copies of those files (`elsewhere.ts`). `judge.ts` then decides, and `guard.ts` is how a change meets the result.

import { dirname, join } from "node:path";
import { projectRoot } from "../store/folders.ts";
import { pathFrom, realPath } from "../store/paths.ts";
import type { TaskFile } from "../tasks/file.ts";
import { type ClaimFinder, type Claims, timeAgo } from "../tasks/ready/claim.ts";
import { type Trouble, troublesOf } from "../tasks/ready/troubles.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { groupBy } from "../text/group.ts";
import { lazily, memoized } from "../text/memo.ts";
import { printable } from "../text/plain.ts";
import { setAsideBy } from "./aside.ts";
import { type Elsewhere, lookElsewhere, NOWHERE_ELSE } from "./elsewhere.ts";
import { type FileInGit, filesInGit } from "./git/copies.ts";
import { pasteSources } from "./git/pasted.ts";
import { type Repository, repositoryAt, sharedPath } from "./git/repository.ts";
import type { CallContext } from "./holder.ts";
import { type JudgedClaims, judgeClaims } from "./judge.ts";
import { leasesOf } from "./leases.ts";
import { type FileNews, newsOf, noNews } from "./news.ts";
import { hasMovedTo, recordsInProject } from "./project-records.ts";
import { type ClaimRecord, type ClaimsPlace, hasRecordsIn, readRecords } from "./records.ts";
import { type Fleet, fleetOf, withFleetClaims } from "./remote/fleet.ts";
import { type Ledger, readLedger } from "./remote/ledger.ts";
import { recordsOnFile } from "./remote/matching.ts";
import { hasOnlyLeftOverBoxes } from "./remote/released.ts";
import { type Remote, remoteOf } from "./remote/setting.ts";
import { strayFinder } from "./strays.ts";

export interface PlacedFile extends ClaimsPlace {
  readonly repository: Repository | undefined;
}

/** The claims on one file, and what they were judged from. */
export interface FileClaims extends JudgedClaims {
  readonly place: PlacedFile;
  /** The stored claims of our copy. */
  readonly own: readonly ClaimRecord[];
  readonly elsewhere: Elsewhere;
  readonly news: FileNews;
  /** These three are present if the clone shares its claims through a remote. */
  readonly remote: Remote | undefined;
  readonly ledger: Ledger | undefined;
  readonly fleet: Fleet | undefined;
  /** The same claims and news, without the records of other machines. */
  readonly local: { readonly claims: Claims; news(): FileNews };
  /** What could not be read, a sentence each. */
  readonly warnings: readonly string[];
}

const NO_CLAIMS: JudgedClaims = { claims: new Map(), records: new Map(), sources: new Map() };
const NAMED_BRANCHES = 5;

/** `path` is absolute. */
export function placeOfClaims(path: string, findRepository: typeof repositoryAt = repositoryAt): PlacedFile {
  const copy = realPath(path);
  const repository = findRepository(dirname(copy));
  return { copy, repository, shared: sharedPath(repository, copy) };
}

function warningsOf({ refusal, unreadable, names }: FileInGit): string[] {
  const risk = "so work that was done or begun there may be given out again";
  const more = unreadable.length > NAMED_BRANCHES ? ", …" : "";
  const branches = unreadable.slice(0, NAMED_BRANCHES).join(", ") + more;
  return [
    ...(refusal === undefined ? [] : [`Git cannot read the other branches, ${risk}: ${refusal}`]),
    ...(branches ? [`Git cannot give the text of ${names[0]} on ${branches}, ${risk}.`] : []),
  ].map(printable);
}

/** Another worktree may have renamed the file since it made a claim there. */
function atPresentPath(record: ClaimRecord, file: FileInGit | undefined): ClaimRecord {
  const isMoved = file && file.names.length > 1 && !file.copies.some(({ path }) => path === record.copy);
  const made = isMoved && file.worktreeOf(record.copy);
  const copy = made && file.copies.find(({ worktree }) => worktree?.root === made.root)?.path;
  return copy ? { ...record, copy } : record;
}

/** For files that are all in one repository, or all in none. */
function lookUpTogether(
  context: CallContext,
  files: readonly { readonly document: TaskDocument; readonly place: PlacedFile }[],
  repository: Repository | undefined,
  ignored: readonly string[],
): [TaskDocument, FileClaims][] {
  const root = repository?.root ?? projectRoot(realPath(context.cwd));
  const inProject = recordsInProject(context.env, root);
  const straysOf = strayFinder({ ...context, cwd: root }, inProject);
  const named = files.map(({ document, place }) => ({
    document,
    place,
    name: pathFrom(root, place.copy),
    otherNames: inProject
      .filter((each) => each.record.copy === join(root, each.name))
      .filter((each) => hasMovedTo(each, inProject, place.copy, () => document))
      .map(({ name }) => name),
  }));
  const worktrees = inProject.flatMap(({ worktree }) => worktree ?? []);
  const remote = remoteOf(context, repository);
  const ledger = remote && readLedger(remote);
  const inGit = repository && filesInGit(context, repository, named, worktrees, ledger?.defaultBranch);
  const hasRecords = memoized((folder) => hasRecordsIn(context.env, folder));

  return named.map(({ document, place: present, name, otherNames }, at) => {
    const file = inGit?.[at];
    const names = file?.names ?? [name, ...otherNames];
    // A claim under a name that only git suggests keeps its task taken, but does not become one of this copy's.
    const renamed = names.slice(1).map((other) => ({
      copy: otherNames.includes(other) ? join(root, other) : present.copy,
      shared: sharedPath(repository, join(root, other)),
    }));
    const place = { renamed, ...present };
    // A claim is stored before its box is written. The records are read after the copies, so no box lacks its record.
    const stored =
      renamed.length > 0 || hasRecords(dirname(place.shared)) ? readRecords(context.env, place) : [];
    const records = stored
      .filter(({ id }) => !ignored.includes(id))
      .map((record) => atPresentPath(record, file));
    const aside = setAsideBy(document, records);
    const pastes = file ? pasteSources(document, file) : [];
    const elsewhere = file
      ? lookElsewhere(document, file, new Set(records.map(({ copy }) => copy)), aside, pastes)
      : NOWHERE_ELSE;
    const strays = straysOf(document, names);
    const isFree = records.length + strays.length + elsewhere.boxes.size + elsewhere.copies.length === 0;
    const judged = isFree ? NO_CLAIMS : judgeClaims(context, document, place, records, strays, elsewhere);
    const own = records.filter(({ copy }) => copy === place.copy);
    const leases = lazily(() => leasesOf(context, records));
    const fleet =
      file &&
      ledger &&
      fleetOf(
        document,
        recordsOnFile(document, file, ledger, records),
        context.now().getTime(),
        (task, record) => hasOnlyLeftOverBoxes(document, file, elsewhere, task, record),
      );
    const newsWith = (more?: Fleet): FileNews =>
      file ? newsOf(document, file, records, leases, aside, pastes, more) : noNews(document);
    const claims = fleet ? withFleetClaims(judged.claims, fleet) : judged.claims;
    const local = { claims: judged.claims, news: lazily(() => newsWith()) };
    const warnings = file ? warningsOf(file) : [];
    const news = newsWith(fleet);
    return [
      document,
      {
        claims,
        records: judged.records,
        sources: judged.sources,
        place,
        own,
        elsewhere,
        news,
        remote,
        ledger,
        fleet,
        local,
        warnings,
      },
    ];
  });
}

/** For each of `files`, as things stand now. `ignored` are the ids of stored claims that do not count. */
export function lookUpClaims(
  context: CallContext,
  files: readonly TaskFile[],
  ignored: readonly string[] = [],
): Map<TaskDocument, FileClaims> {
  const findRepository = memoized(repositoryAt);
  const placed = files.map(({ path, document }) => ({
    document,
    place: placeOfClaims(path, findRepository),
  }));
  const groups = [...groupBy(placed, ({ place }) => place.repository?.root ?? "").values()];
  return new Map(
    groups.flatMap((group) => lookUpTogether(context, group, group[0]?.place.repository, ignored)),
  );
}

export interface ClaimLookup extends ClaimFinder {
  newsOf(document: TaskDocument): FileNews;
  /** Which branches could not be read. */
  warnings(): string[];
  /** With a remote, such as "claims on origin were fetched 2 hours ago". */
  ages(now: Date): string[];
  of(document: TaskDocument): FileClaims | undefined;
}

function ageOf({ remote, ledger }: FileClaims, now: Date): string[] {
  if (!remote) return [];
  const when =
    ledger?.fetchedAt === undefined
      ? "not fetched yet"
      : `fetched ${timeAgo(new Date(ledger.fetchedAt), now)}`;
  return [`claims on ${remote.name} were ${when}`];
}

export function finderOf(judged: () => ReadonlyMap<TaskDocument, FileClaims>): ClaimLookup {
  const of = (document: TaskDocument): FileClaims | undefined => judged().get(document);
  return Object.assign((doc: TaskDocument, task: Task) => of(doc)?.claims.get(task.id), {
    of,
    newsOf: (document: TaskDocument) => of(document)?.news ?? noNews(document),
    warnings: () => [...new Set([...judged().values()].flatMap((each) => each.warnings))],
    ages: (now: Date) => [...new Set([...judged().values()].flatMap((each) => ageOf(each, now)))],
  });
}

/** The open questions and the failures of the tasks that only other copies of a file have. */
export function troublesOfAdded(document: TaskDocument, claimOf: ClaimLookup): Trouble[] {
  return claimOf
    .newsOf(document)
    .added()
    .flatMap((added) =>
      [...added.tasks]
        .flatMap((task) => troublesOf(added.document, task, claimOf))
        .map((trouble) => ({ ...trouble, branch: added.copy.branch })),
    );
}

/** Looks up the claims on all of `files` when it is first asked for one. */
export function claimFinder(context: CallContext, files: readonly TaskFile[]): ClaimLookup {
  return finderOf(lazily(() => lookUpClaims(context, files)));
}
