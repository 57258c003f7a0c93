// One picture of all copies of a task file: the notes, questions and tasks that other worktrees and branches have added.

import { type ChangedTask, type CopyNews, newsInCopy } from "../merge/news.ts";
import { isFinished } from "../tasks/line/status.ts";
import type { Claim, NoteElsewhere, TaskNews } from "../tasks/ready/claim.ts";
import { questionsOn, wholeNotes } from "../tasks/ready/questions.ts";
import { entryBehind } from "../tasks/ready/standing.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { ancestorsOf } from "../tasks/view/family.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { turnOf } from "../tasks/view/whole-notes.ts";
import { groupBy } from "../text/group.ts";
import { lazily, memoized } from "../text/memo.ts";
import type { SetAside } from "./aside.ts";
import type { FileInGit, OtherCopy } from "./git/copies.ts";
import { editsSince, isAncestor, textIn, upstreams } from "./git/history.ts";
import type { PasteSource } from "./git/pasted.ts";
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
  /** Whether that copy's answers count. */
  mayAnswer(): boolean;
  /** `document` is not the whole file, but only what another machine's record has of it. */
  readonly isExcerpt?: true;
}

export interface FileNews extends TaskNews {
  /** A task that several copies have is given once, for the one where it has come furthest. */
  added(): readonly AddedTasks[];
}

export type ChangeElsewhere = ChangedTask & { readonly copy: OtherCopy };

/** What is known of other machines' copies, which cannot be read. */
export interface MoreNews {
  readonly changes: readonly ChangeElsewhere[];
  added(): readonly AddedTasks[];
}

/** A task that our copy lacks, as one other copy has it. */
interface Twin {
  readonly copy: OtherCopy;
  readonly document: TaskDocument;
  readonly task: Task;
}

function changesOfPasted({ copy, old, idsOf, hasSurelyLeft }: PasteSource): ChangeElsewhere[] {
  return newsInCopy(old, copy.baseText, copy.text)
    .flatMap(({ changed }) => changed)
    .flatMap((each) =>
      idsOf(each.id).map((id, _, { length }) => ({
        ...each,
        id,
        copy,
        isSure: each.isSure && length === 1 && hasSurelyLeft(each.id),
        hasRivals: each.hasRivals || length > 1,
      })),
    );
}

/** For a document of which no other copy is known. */
export function noNews(doc: TaskDocument): FileNews {
  return {
    questionsOf: (task) => questionsOn(doc, task),
    notesOf: () => [],
    lastNoteOn: () => undefined,
    reopeningOf: () => undefined,
    added: () => [],
  };
}

/** `records` are the stored claims of every copy. */
export function newsOf(
  doc: TaskDocument,
  { git, names, head, copies: all }: FileInGit,
  records: readonly ClaimRecord[],
  leases: () => Leases,
  aside: SetAside,
  pastes: readonly PasteSource[],
  more?: MoreNews,
): FileNews {
  const copies = all.filter(({ text, baseText }) => text !== doc.source && text !== baseText);
  if (copies.length + pastes.length === 0 && !more) return noNews(doc);
  const newsIn = memoized<CopyNews[], OtherCopy>((copy) => newsInCopy(doc, copy.baseText, copy.text));
  function changesIn(isWanted: (copy: OtherCopy) => boolean): Map<string, ChangeElsewhere[]> {
    const found = copies
      .filter(isWanted)
      .flatMap((copy) => newsIn(copy).flatMap(({ changed }) => changed.map((each) => ({ ...each, copy }))));
    const ofPasted = pastes.filter(({ copy }) => isWanted(copy)).flatMap(changesOfPasted);
    return groupBy([...found, ...ofPasted, ...(more?.changes ?? [])], ({ id }) => id);
  }
  const changes = lazily(() => changesIn(() => true));
  // `take` asks for questions alone, and most copies have none.
  const withQuestions = lazily(() => changesIn(({ text }) => /question[*_]* ?[:：]/i.test(text)));
  const followed = lazily(() => upstreams(git));
  // Anyone can open a pull request from a fork, and an answer is what an agent will act on.
  const mayAnswer = (copy: OtherCopy): boolean =>
    !copy.isRemote || copy.isDefault === true || followed().has(copy.branch);

  function notesOf(task: Task): NoteElsewhere[] {
    const there = (changes().get(task.id) ?? []).toSorted((a, b) => Number(b.isSure) - Number(a.isSure));
    const own = there.length > 0 ? wholeNotes(doc, task) : [];
    const notes = there.flatMap(({ copy, notes, baseNotes, isSure }) =>
      notes
        .filter((text) => !baseNotes.includes(text) && !own.includes(text))
        .filter((text) => turnOf(text) !== "answer" || mayAnswer(copy))
        .map((text) => ({ branch: copy.branch, text, ...(!isSure && { isDoubtful: true as const }) })),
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

  /** By each line that our commits have written since the merge bases, with `+` in front, those commits. */
  const ourLines = lazily(() => {
    const commit = head();
    const bases = copies.flatMap(({ base }) => base ?? []);
    const edits = commit && bases.length > 0 ? editsSince(git, commit, bases, names) : [];
    const lines = edits.flatMap(({ commit, lines }) => lines.split("\n").map((line) => ({ commit, line })));
    return groupBy(lines, ({ line }) => line);
  });

  /** Tells whether a squash merge has brought a task of `copy` as it is now. Then we lack it because we took it out. */
  function squashTest(copy: OtherCopy, document: TaskDocument): (task: Task) => boolean {
    const lackedAt = memoized((commit: string): Set<string> | undefined => {
      const then = copy.base && !isAncestor(git, commit, copy.base) && textIn(git, commit, names);
      const news = then && newsInCopy(doc.withSource(then), copy.baseText, document.source)[0];
      return news ? new Set(news.added) : undefined;
    });
    return (task) => {
      const { item } = entryBehind(document, task);
      const writings = ourLines().get(`+${viewOf(document).blocks.rows[item.line]?.text}`) ?? [];
      return writings.some(({ commit }) => lackedAt(commit)?.has(task.id) === false);
    };
  }

  /** Asking gives a task back, so its questions and answers say more than a box in progress. A fork's answer says nothing. */
  function furthestOf(twins: readonly Twin[]): Task | undefined {
    const ranked = twins.map(({ copy, document, task }) => {
      const questions = questionsOn(document, task);
      const answered = questions.filter(({ isAnswered }) => isAnswered).length;
      return { task, turns: answered > 0 && !mayAnswer(copy) ? -1 : questions.length + answered };
    });
    return ranked.toSorted(
      (a, b) =>
        Number(isFinished(b.task.status)) - Number(isFinished(a.task.status)) ||
        b.turns - a.turns ||
        Number(b.task.status !== "open") - Number(a.task.status !== "open") ||
        b.task.notes.length - a.task.notes.length,
    )[0]?.task;
  }

  function added(): AddedTasks[] {
    const latestFirst = copies.toSorted((a, b) => b.changedAt - a.changedAt);
    const found = latestFirst.flatMap((copy) =>
      newsIn(copy).flatMap(({ text, added: ids }) => {
        if (ids.length === 0) return [];
        const document = doc.withSource(text);
        const wasHere = squashTest(copy, document);
        // A subtask that was added or changed after its task was set aside is news again.
        const isRejected = (task: Task): boolean =>
          ancestorsOf(document, task)
            .flatMap(({ id }) => doc.get(id) ?? [])
            .some((own) => [own, task].every(({ id }) => aside.covers(own, copy, id)?.overrules));
        const tasks = ids
          .flatMap((id) => document.get(id) ?? [])
          .filter((task) => !wasHere(task) && !isRejected(task));
        return { copy, document, tasks };
      }),
    );
    const keyOf = ({ task: { id, description, section } }: Twin): string => `${id} ${section} ${description}`;
    // A record is later than its branch, and comes first so that it wins a tie.
    const ofRecords = more?.added() ?? [];
    const twins = groupBy(
      [...ofRecords, ...found].flatMap(({ copy, document, tasks }) =>
        [...tasks].map((task) => ({ copy, document, task })),
      ),
      keyOf,
    );
    const furthest = new Set([...twins.values()].map(furthestOf));
    const ofCopies = found.flatMap(({ copy, document, tasks: all }) => {
      const tasks = new Set(all.filter((task) => furthest.has(task)));
      return tasks.size > 0
        ? { copy, document, tasks, claims: claimsIn(copy, document), mayAnswer: () => mayAnswer(copy) }
        : [];
    });
    return [...ofCopies, ...ofRecords.filter(({ tasks }) => [...tasks].some((task) => furthest.has(task)))];
  }

  return {
    notesOf,
    added: lazily(added),
    lastNoteOn(task, branch) {
      const { notes = [], baseNotes = [] } =
        changes()
          .get(task.id)
          ?.find(({ isSure, copy }) => isSure && copy.branch === branch) ?? {};
      const last = notes.at(-1);
      return last && (notes.length > baseNotes.length || !baseNotes.includes(last)) ? last : undefined;
    },
    questionsOf(task) {
      const there = (withQuestions().get(task.id) ?? []).map(({ copy, ...change }) => ({
        ...change,
        branch: copy.branch,
        mayAnswer: () => mayAnswer(copy),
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
