import { TaskError, withOpening } from "../text/error.ts";
import type { Splice } from "../text/splice.ts";
import { commitChange, type StoreOptions } from "./commit.ts";
import type { StoreContext } from "./context.ts";
import { statsOf } from "./failure.ts";
import { sweepJournals } from "./journal/sweep.ts";
import { readSettled } from "./late-save.ts";
import { folderLock, inTurn, pause } from "./lock.ts";
import { realPath } from "./paths.ts";
import { finishChange } from "./together/finish.ts";
import { stopAtUnfinished, UnfinishedChange, unfinishedChanges } from "./together/unfinished.ts";

export type { StoreOptions };

interface PlannedChange {
  readonly splices: readonly Splice[];
  /** The text that the splices should give, if the caller has it. The change is refused if they give another. */
  readonly result?: string | undefined;
  /** The splices take all of the text away, and the file goes too. */
  readonly removed?: true | undefined;
  /** The id of its entry in the journal. With one, even a change of no byte gets an entry, which undo then meets in turn. */
  readonly id?: string | undefined;
  /**
   * A last check, made after the write and under the lock, such as that nobody has claimed the task meanwhile. It is
   * made even if no byte changed. On `false` the old bytes are put back, and the change is planned again.
   */
  readonly mayStand?: (() => boolean) | undefined;
}

const ATTEMPTS = 40;
/**
 * A change may outlast its lock (see keeper.ts) if the file has this many bytes, or if an earlier attempt took this
 * long.
 */
export const LONG_BYTES = 128 * 1024;
const LONG_MS = 500;

/**
 * Runs `attempt` until it gives a result. If it comes upon an unfinished change to several files, that is finished
 * first, with none of the attempt's locks held. `name` is what the attempt changes, for a message.
 */
export async function untilMade<Result>(
  context: StoreContext,
  name: string,
  { onFinished }: StoreOptions,
  attempt: () => Promise<Result | undefined>,
): Promise<Result> {
  const notices: string[] = [];
  for (let count = 0; count < ATTEMPTS; count++) {
    try {
      const result = await attempt();
      if (result !== undefined) return result;
      await pause();
    } catch (error) {
      if (!(error instanceof UnfinishedChange)) throw withOpening(notices, error);
      for (const notice of await finishChange(context, error.note)) {
        notices.push(notice);
        onFinished?.(notice);
      }
    }
  }
  throw new TaskError("locked", `Another program keeps changing ${name}. Try again when it has finished.`);
}

/**
 * Runs `work` with the file's real path, after this process's earlier calls on that file and under its lock.
 * `work` gives `undefined` if the file changed under it, and is then run again.
 */
export async function exclusively<Result>(
  context: StoreContext,
  path: string,
  options: StoreOptions,
  work: (real: string) => Promise<Result | undefined>,
): Promise<Result> {
  const { dryRun, lock } = options;
  const real = realPath(path);
  if (dryRun) return inTurn(real, () => untilMade(context, path, options, () => work(real)));
  function persist(): Promise<Result> {
    let isLong = (statsOf(real)?.size ?? 0) >= LONG_BYTES;
    async function timedWork(): Promise<Result | undefined> {
      stopAtUnfinished(unfinishedChanges(context.env), real);
      const start = performance.now();
      const result = await work(real);
      isLong ||= performance.now() - start > LONG_MS;
      return result;
    }
    // Each attempt takes the lock anew, since a slow attempt may have lost the lock to another writer.
    return untilMade(context, path, options, () =>
      (lock ?? folderLock)(lock ? path : real, timedWork, isLong),
    );
  }
  const result = await context.queue(path, () => inTurn(real, persist));
  sweepJournals(context);
  return result;
}

/**
 * Changes the file at `path` as `plan` says, and gives the plan back. `plan` gets the text on disk now
 * (`undefined` if there is no file), and runs again if that changes before the write. It must not itself
 * wait for another change to the same file.
 */
export function transact<Planned extends PlannedChange>(
  context: StoreContext,
  path: string,
  plan: (text: string | undefined) => Planned | Promise<Planned>,
  options: StoreOptions = {},
): Promise<Planned> {
  return exclusively(context, path, options, async (real) => {
    const old = await readSettled(context, real);
    const planned = await plan(old?.text);
    const { splices, result, removed, id, mayStand } = planned;
    return (await commitChange(context, real, old, { splices, result, removed, id, mayStand }, options))
      ? planned
      : undefined;
  });
}
