// Generators of markdown for the property tests.
import fc from "fast-check";

const SEED = Number(process.env.SEED ?? 20270305);

/** RUNS multiplies the number of cases, for a longer search by hand. */
export const runs = (count) => ({ seed: SEED, numRuns: count * Number(process.env.RUNS ?? 1) });

const one = (...values) => fc.constantFrom(...values);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

const PREFIXES = [
  "",
  "",
  "",
  " ",
  "  ",
  "  ",
  "   ",
  "    ",
  "      ",
  "\t",
  "\t\t",
  "> ",
  ">",
  ">   ",
  "  > ",
];
const MARKERS = [
  "- ",
  "- ",
  "- ",
  "* ",
  "+ ",
  "1. ",
  "2. ",
  "10) ",
  "-\t",
  "-   ",
  "-      ",
  "- - ",
  "- > ",
  "-",
];
const TEXTS = [
  "[ ] a",
  "[ ] b",
  "[x] c",
  "[>] d 📅 2027-03-05",
  "[ ] e (ID: `Aa0001`)",
  "[ ]",
  "[P] f",
  "text",
  "",
];
const BLOCKS = [
  ...["", "", "", "", "text", "# Head", "## Done", "---", "===", "-", "***", "```", "~~~", "<div>", "</div>"],
  ...[
    "<!--",
    "-->",
    "<pre>",
    "a | b",
    "-|-",
    "[a]: /url",
    '"title"',
    "[^1]: note",
    "+++",
    "[ ] bare",
    "\uFEFF",
  ],
];

/** A line that may do anything to the structure around it. */
export const wildLine = fc.oneof(
  { weight: 3, arbitrary: joined(one(...PREFIXES), one(...MARKERS), one(...TEXTS)) },
  { weight: 2, arbitrary: joined(one(...PREFIXES), one(...BLOCKS)) },
  { weight: 1, arbitrary: one("") },
);

const saved = (lines) =>
  fc
    .tuple(lines, one("", "", "", "\uFEFF"), one("\n", "\n", "\r\n", "mixed"), fc.boolean())
    .map(([texts, bom, ending, isClosed]) => {
      const endingOf = (at) => (ending === "mixed" ? ["\n", "\r\n"][(at * 7) % 3 === 0 ? 1 : 0] : ending);
      return (
        bom + texts.map((text, at) => text + (at < texts.length - 1 || isClosed ? endingOf(at) : "")).join("")
      );
    });

export const wildText = (maxLength = 14) => saved(fc.array(wildLine, { maxLength, size: "max" }));

const ANNOTATIONS = [
  "",
  "",
  "",
  " ⏫",
  " 📅 2027-03-05",
  "  🔁 weekly",
  " #tag ^block",
  " 🔁 daily 🏁 delete",
];

const { task } = fc.letrec((tie) => ({
  task: fc.record({
    text: joined(
      one("[ ] ", "[ ] ", "[x] ", "[>] ", "[X] "),
      one("Tests", "Docs", "Ship it", "Ask `why`", "读"),
      one(...ANNOTATIONS),
    ),
    id: one("", "", "pi"),
    extra: one([], [], [], ["wrapped"], ["- a note"], ["```", "\tcode", "", "```"], ["", "More."]),
    children: fc.oneof({ maxDepth: 3, depthSize: "small" }, one([]), fc.array(tie("task"), { maxLength: 3 })),
  }),
}));

const list = fc.record({
  above: one([], ["## Now", ""], ["## Done"], ["Some prose:"], ["<details>", ""]),
  marker: one("-", "-", "*", "+", "1.", "9)"),
  step: one("", "    ", "\t"),
  quote: one("", "", "", "> "),
  isLoose: one(false, false, true),
  tasks: fc.array(task, { minLength: 1, maxLength: 4 }),
});

function listLines({ above, marker, step, quote, isLoose, tasks }, nextId) {
  const write = (siblings, indent, first) =>
    siblings.flatMap(({ text, id, extra, children }, at) => {
      const mark = first.replace(/\d+/, (number) => Number(number) + at);
      const inner = indent + (quote || !step ? " ".repeat(mark.length + 1) : step);
      const own = id ? text.replace(/( \^block)?$/, ` (ID: \`${nextId()}\`)$1`) : text;
      const body = extra.map((line) => line && indent + " ".repeat(mark.length + 1) + line);
      return [
        ...(isLoose && at > 0 ? [""] : []),
        `${indent}${mark} ${own}`,
        ...body,
        ...write(children, inner, "-"),
      ];
    });
  const gap = above.at(-1) && marker === "9)" ? [""] : [];
  return [
    ...above,
    ...gap,
    ...write(tasks, "", marker).map((line) => (quote + line).trimEnd()),
    "",
    "The end.",
    "",
  ];
}

/** A file as a person might keep it, in any of the usual styles, with many repeated descriptions. */
export const tidyText = saved(
  fc.array(list, { minLength: 1, maxLength: 3 }).map((lists) => {
    let count = 0;
    return lists
      .flatMap((each) => listLines(each, () => `Id${String(++count).padStart(4, "0")}`))
      .slice(0, -3);
  }),
);
