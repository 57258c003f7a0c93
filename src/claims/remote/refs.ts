// The only code that uses the network. A record is the message of a commit that has no files and no parent.
import { spawn } from "node:child_process";
import { TaskError } from "../../text/error.ts";
import { clip, printable } from "../../text/plain.ts";
import { textsIn } from "../git/history.ts";
import { runGit } from "../git/run.ts";
import type { FetchedRefs } from "./ledger.ts";
import { type FetchedRecord, LARGEST_RECORD, parseRecord, type RemoteRecord } from "./record.ts";
import type { Remote } from "./setting.ts";

const ON_REMOTE = "refs/remark-tasks/claims/";
const FETCHED = "refs/remark-tasks/fetched/";
const DEFAULT_BRANCH = `${FETCHED}HEAD`;
const RECORDS = `${FETCHED}claims/`;

const TIME_LIMIT_MS = 20_000;
const MOST_RECORDS = 5000;
const LONGEST_REASON = 600;

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
};
/** Whatever the user's settings say, a fetch or a push changes no ref but ours, and runs no hook. */
const PLAIN_GIT = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
const FETCH = ["fetch", "--quiet", "--prune", "--refmap=", "--no-write-fetch-head", "--no-auto-gc"];
const WITHOUT_TAGS = ["--no-tags", "--no-prune-tags"];
const PUSH = ["push", "--quiet", "--no-follow-tags", "--no-signed"];

export interface RefUpdate {
  readonly ref: string;
  /** The commit that the ref must still have, or none if it must not exist. */
  readonly expected: string | undefined;
  /** With none, the ref is removed. */
  readonly record: RemoteRecord | undefined;
}

export const removalOf = ({ ref, commit }: FetchedRecord): RefUpdate => ({
  ref,
  expected: commit,
  record: undefined,
});

interface NetworkFailure {
  readonly reason: string;
  readonly hasTimedOut: boolean;
}

function overNetwork({ git }: Remote, args: readonly string[]): Promise<NetworkFailure | undefined> {
  // In a session of its own, ssh has no terminal to ask on, and it can be ended together with git.
  const detached = process.platform !== "win32";
  const child = spawn("git", [...PLAIN_GIT, ...args], {
    cwd: git.cwd,
    env: { ...git.env, ...NO_PROMPTS },
    stdio: ["ignore", "ignore", "pipe"],
    detached,
    windowsHide: true,
  });
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    said = clip(said + text, LONGEST_REASON);
  });
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      if (child.exitCode === null) process.kill(detached ? -Number(child.pid) : Number(child.pid));
      child.stderr.destroy();
      resolve({ reason: `It gave no answer in ${TIME_LIMIT_MS / 1000} seconds.`, hasTimedOut: true });
    }, TIME_LIMIT_MS);
    function end(reason: string | undefined): void {
      clearTimeout(timer);
      resolve(reason === undefined ? undefined : { reason: printable(reason), hasTimedOut: false });
    }
    child.on("error", ({ message }) => end(`Git cannot be run: ${message}`));
    child.on("close", (status) =>
      end(status === 0 ? undefined : `Git says: ${said.replace(/\s+/g, " ").trim()}`),
    );
  });
}

function outputOf({ git }: Remote, args: readonly string[], input?: string): string {
  const { status, stdout, stderr } = runGit(git, args, input);
  if (status !== 0) throw new TaskError("git", `Git cannot keep the remote's claims: ${printable(stderr)}`);
  return stdout;
}

/**
 * The default branch comes along, because a record is removed once its work is there. The star after HEAD lets the fetch
 * succeed on a remote that has no default branch.
 */
export async function fetchRefs(remote: Remote): Promise<FetchedRefs> {
  const refspecs = [`+${ON_REMOTE}*:${RECORDS}*`, `+HEAD*:${DEFAULT_BRANCH}*`];
  const flags = [...FETCH, ...WITHOUT_TAGS, "--no-recurse-submodules"];
  const failure = await overNetwork(remote, [...flags, "--", remote.target, ...refspecs]);
  if (failure) throw new TaskError("git", `Cannot fetch the claims from ${remote.name}. ${failure.reason}`);

  const format = "--format=%(refname) %(objectname) %(objectsize) %(committerdate:unix)";
  const refs = [
    ...outputOf(remote, ["for-each-ref", format, FETCHED]).matchAll(/^(\S+) (\w+) (\d+) (\d*)/gm),
  ].map(([, name = "", commit = "", size, seconds]) => ({
    name,
    commit,
    size: Number(size),
    time: Number(seconds) * 1000,
  }));
  const ofRecords = refs.filter(({ name }) => name.startsWith(RECORDS));
  if (ofRecords.length > MOST_RECORDS) {
    const reason = `${remote.name} has over ${MOST_RECORDS} refs in ${ON_REMOTE}. Remove those that are not needed.`;
    throw new TaskError("too-large", reason);
  }
  const readable = ofRecords.filter(({ size }) => size <= LARGEST_RECORD).map(({ commit }) => commit);
  const texts = textsIn(remote.git, readable);
  const records = ofRecords.map(({ name, commit, time }): FetchedRecord => {
    const message = texts.get(commit)?.replace(/^.*?\n\n/s, "");
    return { ref: name.slice(RECORDS.length), commit, time, record: parseRecord(message) };
  });
  const branch = refs.find(({ name }) => name === DEFAULT_BRANCH);
  return { records, defaultBranch: branch && { commit: branch.commit, time: branch.time } };
}

/** Each ref changes only if it is still as expected. `written` are the refs as they are if nothing failed. */
export async function pushRefs(
  remote: Remote,
  updates: readonly RefUpdate[],
): Promise<{ written: FetchedRecord[]; failure: NetworkFailure | undefined }> {
  const store = (type: string, text: string): string =>
    outputOf(remote, ["hash-object", "-w", "--stdin", "-t", type], text);
  const tree = store("tree", "");
  const written = updates.flatMap(({ ref, record }) => {
    if (!record) return [];
    const author = `remark-tasks <remark-tasks@invalid> ${Math.floor(record.changed / 1000)} +0000`;
    const commit = store(
      "commit",
      `tree ${tree}\nauthor ${author}\ncommitter ${author}\n\n${JSON.stringify(record)}\n`,
    );
    return { ref, commit, time: record.changed, record };
  });
  const leases = updates.map(({ ref, expected = "" }) => `--force-with-lease=${ON_REMOTE}${ref}:${expected}`);
  const refspecs = updates.map(
    ({ ref }) => `${written.find((each) => each.ref === ref)?.commit ?? ""}:${ON_REMOTE}${ref}`,
  );
  const flags = [...PUSH, "--no-recurse-submodules", ...leases];
  return { written, failure: await overNetwork(remote, [...flags, "--", remote.target, ...refspecs]) };
}
