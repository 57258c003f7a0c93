// Keeps todo.txt in step with the session's branches. Each change by the tool leaves a snapshot in the session's
// history. When the user goes to another branch, the changes of the old one are taken back and those of the new one
// are made again.
import type { SessionEntry, SessionTreeEvent } from "@mariozechner/pi-coding-agent";
import type { LineConflict as Conflict } from "../store/lines/arrange.ts";
import { inferSplices } from "../store/lines/follow.ts";
import { replayChange } from "../store/lines/replay.ts";
import type { RecordedChange as Recorded } from "../store/lines/track.ts";
import { messageOf } from "../text/error.ts";
import { lineEnding } from "../text/lines.ts";
import { count, quote } from "../text/plain.ts";
import { applySplices, invertSplices, type Splice } from "../text/splice.ts";
import type { TodoTxtChange } from "../todotxt/types.ts";
import { TODO_TXT_LINES } from "../workspace/line-syntax.ts";
import { rewriteTodoTxtFile } from "../workspace/todotxt.ts";
import { entryType, type FrontSession } from "./session.ts";

const SNAPSHOT = "todo.txt";
const SKIPPED = "todo.txt-stranded";
const SHOWN_COLLISIONS = 3;
const REDRAW_MS = 250;

/** The file before and after a change, as its difference from the snapshot before it on the branch. */
interface Snapshot {
  /** What others did in between. In the first snapshot, the whole file. */
  readonly outside: readonly Splice[];
  readonly splices: readonly Splice[];
  /** There was no file before. */
  readonly created?: boolean;
}

/** A recorded change, or its reverse, that has to be made to get from one branch to another. */
interface Replay extends Recorded {
  /** The id of the session entry that holds its snapshot. */
  readonly id: string;
  readonly creates?: boolean;
  readonly removes?: boolean;
}

export interface Branches {
  /** `created` says that there was no file before. */
  record(change: TodoTxtChange, created: boolean): void;
  navigate(event: SessionTreeEvent): Promise<void>;
}

function saved<Data>(entries: readonly SessionEntry[], type: string): { id: string; data: Data }[] {
  return entries.flatMap((entry) =>
    entry.type === "custom" && entry.customType === entryType(type)
      ? { id: entry.id, data: entry.data as Data }
      : [],
  );
}

const textAfter = ({ before, splices }: Recorded): string => applySplices(before, splices);

/** The changes on a branch, oldest first. One text is held at a time. */
function* changesOn(branch: readonly SessionEntry[]): Generator<Replay> {
  let text = "";
  for (const { id, data } of saved<Snapshot>(branch, SNAPSHOT)) {
    const move = {
      id,
      before: applySplices(text, data.outside),
      splices: data.splices,
      creates: data.created,
    };
    text = textAfter(move);
    yield move;
  }
}

function onlyOn(branch: readonly SessionEntry[], other: readonly SessionEntry[]): Replay[] {
  const shared = new Set(other.map(({ id }) => id));
  const moves: Replay[] = [];
  for (const move of changesOn(branch)) if (!shared.has(move.id)) moves.push(move);
  return moves;
}

function backwards(move: Replay): Replay {
  const splices = invertSplices(move.before, move.splices);
  return { id: move.id, before: textAfter(move), splices, removes: move.creates };
}

/** The collision of a move with a file that is not there. */
const DELETED: readonly Conflict[] = [{ line: undefined, text: "" }];

/** `undefined` is no file. */
function replayOn(
  move: Replay,
  text: string | undefined,
): { text: string | undefined; conflicts: readonly Conflict[] } {
  if (text === undefined && !move.creates) return { text, conflicts: DELETED };
  const found = text ?? "";
  const { splices, conflicts } = replayChange(move, found, { syntax: TODO_TXT_LINES });
  const result = applySplices(found, splices);
  if (move.removes && result === "") return { text: undefined, conflicts };
  // The final newline may be another program's by now, and the next one to append relies on it.
  const unended = found !== move.before && /[\r\n]$/.test(found) && /[^\r\n\uFEFF]$/.test(result);
  return { text: unended ? result + lineEnding(found) : result, conflicts };
}

/** Makes the moves in one write, and gives those that collided. */
async function replayAll(
  session: FrontSession,
  path: string,
  moves: readonly Replay[],
): Promise<Map<string, readonly Conflict[]>> {
  const made = await rewriteTodoTxtFile(session.workspace, path, (old) => {
    const collisions = new Map<string, readonly Conflict[]>();
    let text = old;
    let deleted = false;
    for (const move of moves) {
      // A file that someone deleted stays away, even if the branch that is entered once created it.
      const carried: ReturnType<typeof replayOn> = deleted
        ? { text, conflicts: DELETED }
        : replayOn(move, text);
      deleted = carried.conflicts === DELETED;
      if (carried.conflicts.length > 0) collisions.set(move.id, carried.conflicts);
      else text = carried.text;
    }
    return { text, collisions };
  });
  return made.collisions;
}

function collisionText(conflicts: readonly Conflict[]): string {
  const lines = [...new Set(conflicts.flatMap(({ text }) => (text ? quote(text) : [])))];
  if (lines.length === 0) return `todo.txt has been deleted, and was not brought back for this branch.`;
  const more =
    lines.length > SHOWN_COLLISIONS ? ` and ${count(lines.length - SHOWN_COLLISIONS, "more line")}` : "";
  const where = lines.slice(0, SHOWN_COLLISIONS).join(", ") + more;
  return `todo.txt was changed outside this session, and that collides with this branch at ${where}. The file's version was kept.`;
}

/** Pi's terminal clears the chat just after a move, so there a warning must wait to be seen. */
function warn(session: FrontSession, text: string): void {
  if (session.ctx.hasUI && process.stdin.isTTY) setTimeout(() => session.notify(text, "warning"), REDRAW_MS);
  else session.print(text, "warning");
}

export function followBranches(session: FrontSession, path: string): Branches {
  /** The outcome of the newest snapshot, which saves going through the whole branch at each change. */
  let last: { id: string | undefined; text: string } = { id: undefined, text: "" };
  const newest = (): string | undefined => saved(session.ctx.sessionManager.getBranch(), SNAPSHOT).at(-1)?.id;

  function snapshot(change: Recorded, created: boolean): void {
    let previous = last.text;
    if (last.id !== newest()) {
      previous = "";
      for (const move of changesOn(session.ctx.sessionManager.getBranch())) previous = textAfter(move);
    }
    const outside = inferSplices(TODO_TXT_LINES, previous, change.before);
    session.remember(SNAPSHOT, { outside, splices: change.splices, created } satisfies Snapshot);
    last = { id: newest(), text: textAfter(change) };
  }

  return {
    record({ source, splices, repairs, document }, created) {
      if (splices.length === 0 || session.ended.aborted) return;
      if (repairs.length === 0) return snapshot({ before: source, splices }, created);
      // The repairs get a snapshot of their own. If someone later edits a repaired line, only that snapshot collides,
      // and the change that was asked for can still be replayed.
      const before = applySplices(source, repairs);
      snapshot({ before: source, splices: repairs }, false);
      snapshot({ before, splices: inferSplices(TODO_TXT_LINES, before, document.source) }, false);
    },

    async navigate({ oldLeafId }) {
      const history = session.ctx.sessionManager;
      const [from, to] = [oldLeafId ? history.getBranch(oldLeafId) : [], history.getBranch()];
      const way = [...onlyOn(from, to).reverse().map(backwards), ...onlyOn(to, from)];
      // A change that once collided is in the file when it should be out, or the reverse. So it is passed over once.
      const before = saved<string[]>(history.getEntries(), SKIPPED).at(-1)?.data ?? [];
      const skipped = new Set(before);
      const moves: Replay[] = [];
      for (const move of way) {
        if (skipped.has(move.id)) skipped.delete(move.id);
        else moves.push(move);
      }
      if (moves.length > 0) {
        try {
          const collisions = await replayAll(session, path, moves);
          for (const id of collisions.keys()) skipped.add(id);
          if (collisions.size > 0) warn(session, collisionText([...collisions.values()].flat()));
        } catch (error) {
          for (const { id } of moves) skipped.add(id);
          warn(session, `todo.txt did not follow the move to this branch. ${messageOf(error)}`);
        }
      }
      if (String([...skipped]) !== String(before) && !session.ended.aborted) {
        session.remember(SKIPPED, [...skipped]);
      }
    },
  };
}
