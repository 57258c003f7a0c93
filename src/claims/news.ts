// One picture of all copies of a task file: the notes, questions and tasks that other worktrees and branches have added.
import { type ChangedTask, type CopyNews, newsInCopy } from "../merge/news.ts";
import { isFinished } from "../tasks/line/status.ts";
import type { Claim, NoteElsewhere, TaskNews } from "../tasks/ready/claim.ts";
import { questionsOn, wholeNotes } from "../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { groupBy } from "../text/group.ts";
import { lazily, memoized } from "../text/memo.ts";
import type { SetAside } from "./aside.ts";
import type { FileInGit, OtherCopy } from "./git/copies.ts";
import { upstreams } from "./git/history.ts";
import type { Leases } from "./leases.ts";
import { claimedTask } from "./marks.ts";
import { type ClaimRecord, isHeld } from "./records.ts";

/** The tasks that one other copy has added, and ours lacks. */
export interface AddedTasks {
  readonly copy: OtherCopy;
  /** That copy's. */
  readonly document: TaskDocument;
  readonly tasks: ReadonlySet<Task>;
  /** By the ids of those that someone holds. */
  readonly claims: ReadonlyMap<string, Claim>;
}

export interface FileNews extends TaskNews {
  /** A task that several copies have is given once, for the one that was changed last. */
  added(): readonly AddedTasks[];
}

type ChangeElsewhere = ChangedTask & { readonly copy: OtherCopy };

/** For a document of which no other copy is known. */
export function noNews(doc: TaskDocument): FileNews {
  return {
    questionsOf: (task) => questionsOn(doc, task),
    notesOf: () => [],
    reopeningOf: () => undefined,
    added: () => [],
  };
}

/** `records` are the stored claims of every copy. */
export function newsOf(
  doc: TaskDocument,
  { git, copies: all }: FileInGit,
  records: readonly ClaimRecord[],
  leases: () => Leases,
  aside: SetAside,
): FileNews {
  const copies = all.filter(({ text, baseText }) => text !== doc.source && text !== baseText);
  if (copies.length === 0) return noNews(doc);
  const newsIn = memoized<CopyNews[], OtherCopy>((copy) => newsInCopy(doc, copy.baseText, copy.text));
  function changesIn(some: readonly OtherCopy[]): Map<string, ChangeElsewhere[]> {
    const found = some.flatMap((copy) =>
      newsIn(copy).flatMap(({ changed }) => changed.map((each) => ({ ...each, copy }))),
    );
    return groupBy(found, ({ id }) => id);
  }
  const changes = lazily(() => changesIn(copies));
  // `take` asks for questions alone, and most copies have none.
  const withQuestions = lazily(() =>
    changesIn(copies.filter(({ text }) => /question[*_]* ?[:：]/i.test(text))),
  );
  const followed = lazily(() => upstreams(git));

  function notesOf(task: Task): NoteElsewhere[] {
    const there = (changes().get(task.id) ?? []).filter(({ isSure }) => isSure);
    const own = there.length > 0 ? wholeNotes(doc, task) : [];
    const notes = there.flatMap(({ copy: { branch }, notes, baseNotes }) =>
      notes.flatMap((text) => (baseNotes.includes(text) || own.includes(text) ? [] : { branch, text })),
    );
    return notes.filter((note, at) => notes.findIndex(({ text }) => text === note.text) === at);
  }

  function claimsIn(copy: OtherCopy, document: TaskDocument): Map<string, Claim> {
    const held = records.filter((record) => record.copy === copy.path && isHeld(record)).toReversed();
    return new Map(
      held.flatMap((record) => {
        const { task } = claimedTask(document, record) ?? {};
        return task && isHeld(task)
          ? [[task.id, leases().claimOfRecord(record, copy.branch, "in-progress")]]
          : [];
      }),
    );
  }

  function added(): AddedTasks[] {
    const seen = new Set<string>();
    const latestFirst = copies.toSorted((a, b) => b.changedAt - a.changedAt);
    return latestFirst.flatMap((copy) =>
      newsIn(copy).flatMap(({ text, added: ids }) => {
        if (ids.length === 0) return [];
        const document = doc.withSource(text);
        const keyOf = ({ id, description, section }: Task): string => `${id} ${section} ${description}`;
        const tasks = ids.flatMap((id) => document.get(id) ?? []).filter((task) => !seen.has(keyOf(task)));
        for (const task of tasks) seen.add(keyOf(task));
        return tasks.length > 0
          ? { copy, document, tasks: new Set(tasks), claims: claimsIn(copy, document) }
          : [];
      }),
    );
  }

  return {
    notesOf,
    added: lazily(added),
    questionsOf(task) {
      const there = (withQuestions().get(task.id) ?? []).map(({ copy, ...change }) => ({
        ...change,
        branch: copy.branch,
        // Anyone can open a pull request from a fork, and an answer is what an agent will act on.
        mayAnswer: () => !copy.isRemote || followed().has(copy.branch),
        mayAsk: () => !aside.covers(task, copy, change.theirId),
      }));
      return questionsOn(doc, task, there);
    },
    reopeningOf(task) {
      const { copy, status } =
        (isFinished(task.status) ? changes().get(task.id) : undefined)?.find(
          (each) => each.isSure && each.baseStatus === task.status && !isFinished(each.status),
        ) ?? {};
      return copy && status && { branch: copy.branch, status };
    },
  };
}
