// A new description keeps what only looks like part of the old one: its label, dependencies, tags and global filter.

import { quote } from "../../text/plain.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { labelsInPhrases, phrasesIn, withPhrase } from "../line/dependency-phrase.ts";
import { fullDescriptionOf } from "../line/description.ts";
import { markersOf, splitLabel } from "../line/labels.ts";
import type { TaskLine } from "../line/line.ts";
import { splitOwnId } from "../line/own-ids.ts";
import type { Entry } from "../view/entries.ts";
import type { Draft } from "./draft.ts";
import { ownLabelIn, refuseTakenLabel } from "./labelling.ts";

const spaced = (text: string): string => ` ${text.replace(/\s+/g, " ")} `;

/** What stands among the fields looks like a field. A description that is the old one without it can only be meant to drop it. */
function withTailKept({ text, head, tail }: TaskLine, description: string): string {
  const texts = tail.map(({ start, end }) => text.slice(start, end));
  const without = texts.reduce((rest, each) => rest.replaceAll(spaced(each), " "), spaced(description));
  if (without === spaced(text.slice(head.start, head.end))) return description;
  return [description, ...texts.filter((each) => !spaced(description).includes(spaced(each)))].join(" ");
}

/** Likewise for `(depends on T005)`. */
function withPhraseKept(old: TaskLine, description: string): string {
  const labels = labelsInPhrases(old.description);
  const isKept =
    labels.length > 0 &&
    phrasesIn(description).length === 0 &&
    description !== withPhrase(old.description, []);
  return isKept ? withPhrase(description, labels) : description;
}

/** The emphasis that opens, a plan's `Step 2:` or `Task:`, and the emphasis that closes right after it. */
const STEP = /^([*_]*)((?:Step|(?:Sub-?)?task|Phase)(?: \d[\w.]*)?[*_]*:)([*_]*) /i;

/** `**Step 2: Push**` for "Push", where the old words were `**Step 2: Commit**`. */
function withStepKept({ order }: DialectRules, old: TaskLine, description: string): string {
  const [whole, opening = "", step = "", closing] =
    (order && !STEP.test(description) && STEP.exec(old.description)) || [];
  if (!whole) return description;
  if (!opening || closing || step.includes(opening)) return whole + description;
  return /[*_]/.test(description)
    ? `${opening}${step}${opening} ${description}`
    : whole + description + opening;
}

/** Nothing in a plan is renumbered, unless the new description starts with another label. */
function withLabelKept(draft: Draft, { label }: Entry, old: TaskLine, description: string): string {
  const ownId = label === undefined ? undefined : splitOwnId(old.description);
  if (ownId) return splitOwnId(description) ? description : `${ownId.lead.trimEnd()} ${description}`;
  const typed = ownLabelIn(description, draft.dialect);
  if (typed !== undefined && typed !== label) refuseTakenLabel(draft, typed);
  if (
    !draft.dialect.numbersAreLabels ||
    label === undefined ||
    typed !== undefined ||
    splitLabel(description).label === splitLabel(old.description).label
  )
    return description;
  const markers = markersOf(description) === "" ? markersOf(old.description).trim() : "";
  return [splitLabel(old.description).label, markers, description].filter(Boolean).join(" ");
}

/** Without the vault's global filter, the Obsidian Tasks plugin does not see a task. */
export function withRequiredText(description: string, { requiredText }: DialectRules): string {
  return requiredText === undefined || description.includes(requiredText)
    ? description
    : `${requiredText} ${description}`;
}

/** The description to write, for a task that is renamed to `given`. */
export function renamed(draft: Draft, entry: Entry, given: string): string {
  const [{ view, dialect }, old] = [draft, draft.lineOf(entry)];
  const kept = withTailKept(
    old,
    withPhraseKept(old, withLabelKept(draft, entry, old, withStepKept(dialect, old, given))),
  );
  const hadRequiredText = withRequiredText(old.description, dialect) === old.description;
  const description = hadRequiredText ? withRequiredText(kept, dialect) : kept;
  const wrapped = fullDescriptionOf(view, entry).slice(view.lineOf(entry).description.length).trim();
  if (wrapped && description !== old.description)
    draft.warnings.push(`Only the first line was renamed. The text below it stays: ${quote(wrapped)}.`);
  return description;
}
