// Start here. What the title of a plan's section says about its boxes. Only a whole title from a list counts, or a mark
// that is set off from the words. In doubt a section is open work, as `Task 3: Optional parameters` is.

/** `first` is what has to be there before the numbered work. */
export type TitleRole = "criteria" | "optional" | "first";

export interface TitleReading {
  /** `phase 2` for "Phase 2: Shop". A bare `2.` is none. */
  readonly numbering: string | undefined;
  readonly role: TitleRole | undefined;
  /** Whether it is marked as done, or as not done. Most titles say neither. */
  readonly isDone: boolean | undefined;
}

const anyOf = (words: string): string => `(?:${words.split(", ").join("|")})`;
const whole = (words: string): RegExp => new RegExp(`^${anyOf(words)}$`, "iu");

const PART = anyOf(
  "phase, task, step, stage, milestone, iteration, sprint, wave, slice, fase, etapa, étape, schritt, paso, passo, tarea, tarefa, этап, шаг, 阶段, 任务, 步骤, フェーズ, ステップ, タスク",
);
const NUMBER = String.raw`(?:\d+[a-z]?(?:[.-]\d+[a-z]?)*|[a-h]\d*(?=\s*(?:[.:)]|$))|[ivx]+|one|two|three|four|five|six|[一二三四五六七八九十]+)`;
const NUMBERING = new RegExp(
  String.raw`^(?:${PART}\s*#?${NUMBER}(?![\p{L}\d])|[mut]\d+(?:\.\d+)*(?=\s*(?:[.:)]|$))|第[\d一二三四五六七八九十]+(?:阶段|步))[\s.:：)]*`,
  "iu",
);
const BARE_NUMBER = /^\d+(?:\.\d+)*[.):]?\s+/;

const ROLES: Readonly<Record<TitleRole, RegExp>> = {
  criteria: whole(
    "(?:overall |final )?(?:success|acceptance|exit|completion|done) (?:criteria|criterion|checklist), success, success metrics, acceptance, definition of done, dod, done when, verification checklist, critérios de aceit(?:e|ação), criterios de (?:aceptación|éxito), akzeptanzkriterien, 验收标准, 成功标准, 完了条件, 受け入れ条件",
  ),
  optional: whole(
    "(?:optional|future|stretch|deferred)(?: (?:tasks|work|goals?|enhancements?|improvements|features|ideas|extras|considerations))?, nice[ -]to[ -]haves?, out of scope",
  ),
  first: whole(
    "pre-?requisites?, preparation, set-?up, pre-?flight(?: checks?| checklist)?, before you start",
  ),
};

const TICK = /[✅✓✔☑]/u;
const DONE_WORDS = whole("(?:100 ?% )?(?:done|completed?|finished|implemented|shipped), 已完成, 完了");
/** Words of doubt, a share such as 80% or 3/5, an empty box, or a sign of open work. */
const DOUBT =
  /\b(?:not|mostly|partial(?:ly)?|partly|almost|nearly|except|but|pending|awaiting|remaining|in[ -]progress|wip|to-? ?do|planned|next|blocked|needs?|missing|untested|unverified|failing|broken|outstanding|left|ready (?:for|to) (?:implement|execut|dev)\w*)\b|(?<!\d)\d\d? ?%|(?<![\d/])(\d+)\/(?!\1\b)\d+(?![\d/])|\[ \]|[🚧⏳🔄☐⬜🔲⭕❌]/iu;
/** A tick after such a title is a picture of a checklist. */
const LIST_TITLE = /\b(?:tasks|to-? ?dos?|check ?list|criteria)\b/i;

/** One in code after a word, as in "Parse `[x]`", is what the title is about. */
const TICKED_BOX = /(?<![a-z] `)\[x\]/gi;
const BRACKETS = /[([（【]([^()[\]（）【】]*)[)\]）】]/g;
/** A piece starts at an emoji, or after a dash. */
const BETWEEN_PIECES = /(?<!\p{So}|\uFE0F|\u200D)(?=\p{So})|\s[-–—|]+\s|(?<=^(?:DONE|COMPLETED?)):/u;
const DATE = /(?:\bon )?\d{4}-\d\d-\d\d/g;
/** `1/15/2027`, `Jan 15, 2027`, `15 January 2027`, `5/5 tasks` or `100%`. */
const DATE_OR_FULL_COUNT =
  /(?:\bon )?(?:\d+\/\d+\/|(?:\d\d? )?\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?,? )?)\d{4}|\b(\d+)\/\1\b(?: tasks| steps)?|\b100 ?%/gi;
const SIGNS_AROUND = /^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/gu;

const wordsOf = (piece: string): string => piece.replace(DATE, "").replace(SIGNS_AROUND, "");

/** Brackets that are among a title's words, as in `f(x)` or "Add the (optional) cache", are no mark. */
function isSetOff(before: string, after: string): boolean {
  if (!/[a-z]/i.test(before.slice(-1)) && !/^ ?\p{L}/u.test(after)) return true;
  // "Phase 1 [DONE] Room" has only its number in front. The end of a long title is enough to tell.
  const name = wordsOf(before.slice(-80)).replace(BARE_NUMBER, "").replace(NUMBERING, "");
  return name === "" || isDoneMark(name);
}

/** `Base`, `✅ Done` and `Week 1` for "**Base** ✅ Done (Week 1)". What stood in brackets comes last. */
function piecesOf(markdown: string): { outside: string[]; inBrackets: string[] } {
  const text = markdown
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(TICKED_BOX, "(done)")
    .replace(/[*_`~]/g, "");
  const inBrackets: string[] = [];
  const outside = text.replace(BRACKETS, (all: string, inside: string, at: number) => {
    if (!isSetOff(text.slice(0, at), text.slice(at + all.length)) && !DOUBT.test(inside)) return all;
    inBrackets.push(inside);
    return " ";
  });
  return { outside: outside.split(BETWEEN_PIECES).filter((piece) => piece.trim() !== ""), inBrackets };
}

function isDoneMark(mark: string): boolean {
  const words = wordsOf(mark);
  return words === "" ? TICK.test(mark) : DONE_WORDS.test(words);
}

/** Whether what follows `Status:` says done, or not done. "Planning complete" says neither. */
export function readStatus(status: string): boolean | undefined {
  const { outside, inBrackets } = piecesOf(status.replace(/[.,;:] .*/, ""));
  const [first = ""] = [...outside, ...inBrackets];
  return DOUBT.test(status) ? false : isDoneMark(first) || /^x$/i.test(status.trim()) || undefined;
}

/** Whether a status is a done mark and no more, but for a date or a full count. "Complete (design only)" is not. */
export function isPlainlyDone(status: string): boolean {
  const mark = status.replace(TICKED_BOX, "✓").replace(DATE_OR_FULL_COUNT, "");
  return !DOUBT.test(status) && isDoneMark(mark.replace("(no changes needed)", ""));
}

/** Under a task, "Verification:" names its checks. A section of that name may be any work. */
export function isCheckOfTask(title: string): boolean {
  return /^(?:verif(?:y|ication)|evidence to capture)$/i.test(wordsOf(title));
}

export function readTitle(title: string): TitleReading {
  const { outside, inBrackets } = piecesOf(title);
  const named = outside.find((piece) => wordsOf(piece) !== "" && !isDoneMark(piece)) ?? "";
  const words = wordsOf(named).replace(BARE_NUMBER, "");
  const prefix = NUMBERING.exec(words)?.[0];
  const name = words.slice(prefix?.length ?? 0);
  const marks = [...outside.filter((piece) => piece !== named), ...inBrackets];

  // `Task 6: Future` is about a type of that name, where `Phase 6: Future` is for later.
  const isSubject = /^(?:task|step)/i.test(prefix ?? "") && !/\W/.test(name);
  const isOptional = [isSubject ? "" : name, ...marks.map(wordsOf)].some((each) => ROLES.optional.test(each));
  const byName = (["criteria", "first"] as const).find((role) => !prefix && ROLES[role].test(name));
  const isPicture = (mark: string): boolean =>
    !prefix && wordsOf(mark) === "" && (byName === "criteria" || LIST_TITLE.test(name));
  const isMarkedDone =
    marks.some((mark) => isDoneMark(mark) && !isPicture(mark)) ||
    (prefix !== undefined && (TICK.test(named) || /^\W*~~.*~~\W*$/.test(title)));
  return {
    numbering: prefix && wordsOf(prefix).toLowerCase(),
    role: isOptional ? "optional" : byName,
    isDone: marks.some((mark) => DOUBT.test(mark)) ? false : isMarkedDone || undefined,
  };
}
