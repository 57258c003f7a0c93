// Task edits beside a site generator's marks: the text before, the edit, and the exact text after.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBlocks, reparseBlocks } from "../../src/markdown/blocks.ts";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";

const OPTIONS = { today: "2027-03-05", createId: () => "abc123" };
const id = (doc, words) => doc.tasks.find(({ description }) => description.startsWith(words)).id;
const plain = (change) => change.document.source.replace(/ \(ID: `\w+`\)| [✅➕] [\d-]+/gu, "");
const add = (place) => (doc) => doc.add({ description: "Plant" }, place?.(doc));
const remove = (words) => (doc) => doc.remove(id(doc, words));

const CONTAINERS = [
  ["::: tip\n", ":::\n"],
  [":::note[Title]\n\n", "  :::\n\nText\n"],
  ["{{< note >}}\n", "{{< /note >}}\n"],
  ['{{% tab "A" %}}\n', "{{% /tab %}}\nText\n"],
  ["{% if a %}\n", "{% endif %}\n"],
  ["{% if a %}\n", "{% else %}\nText\n{% endif %}\n"],
  ["{% if a %}\n", "{% endif %} <!-- a -->\n"],
  ["/// note\n", "///\n"],
  [":::: tabs\n::: tab\n", ":::\n::::\n"],
  ["::: tip\n", ":::\n::: warning\nText\n:::\n"],
  ["Text\n\n", "{: .wide}\n"],
  ["Text\n\n", "!!! note\n    Body\n\n    More\n"],
  ["Text\n\n", '=== "Tab"\n\n    Body\n'],
];

const EDITS = [
  ["add", "- [ ] Dig\n", add(), "- [ ] Dig\n- [ ] Plant\n"],
  ["add a subtask", "- [ ] Dig\n", add((doc) => ({ parent: id(doc, "Dig") })), "- [ ] Dig\n  - [ ] Plant\n"],
  ["remove the last", "- [ ] Buy\n- [ ] Dig\n", remove("Dig"), "- [ ] Buy\n"],
  ["remove the only one", "- [ ] Dig\n", remove("Dig"), ""],
  [
    "move up",
    "- [ ] Buy\n- [ ] Dig\n",
    (doc) => doc.move(id(doc, "Dig"), { before: id(doc, "Buy") }),
    "- [ ] Dig\n- [ ] Buy\n",
  ],
  [
    "move down",
    "- [ ] Buy\n- [ ] Dig\n",
    (doc) => doc.move(id(doc, "Buy"), { after: id(doc, "Dig") }),
    "- [ ] Dig\n- [ ] Buy\n",
  ],
  ["note", "- [ ] Dig\n", (doc) => doc.edit(id(doc, "Dig"), { note: "Deep" }), "- [ ] Dig\n  - Deep\n"],
  ["clear notes", "- [ ] Dig\n  - Deep\n", (doc) => doc.edit(id(doc, "Dig"), { notes: [] }), "- [ ] Dig\n"],
  [
    "recur",
    "- [ ] Dig 🔁 every day 📅 2027-03-05\n",
    (doc) => doc.edit(id(doc, "Dig"), { status: "done" }),
    "- [x] Dig 🔁 every day 📅 2027-03-05\n- [ ] Dig 🔁 every day 📅 2027-03-06\n",
  ],
];

test.each(CONTAINERS.flatMap((around) => EDITS.map(([name, ...rest]) => [name, around, ...rest])))(
  "%s in %j",
  (_name, [above, below], before, edit, after) => {
    expect(plain(edit(parse(above + before + below, OPTIONS)))).toBe(above + after + below);
  },
);

test.each(CONTAINERS)("a task ends before %j closes with %j", (above, below) => {
  const source = `${above}- [ ] Dig\n${below}`;
  const [{ notes, fullDescription, position }] = parse(source).tasks;
  expect([notes, fullDescription, source.slice(position.end.offset)]).toEqual([[], "Dig", `\n${below}`]);
});

test.each([
  [
    "archive leaves the container whole, and takes no mark for a caption",
    "::: tip\n- [ ] Buy\n- [x] Dig\n:::\n",
    (doc) => doc.archive(),
    "::: tip\n- [ ] Buy\n:::\n\n## Archive\n\n- [x] Dig\n",
  ],
  [
    "a container inside a task goes with it",
    "- [ ] Buy\n- [ ] Dig\n  ::: tip\n  Deep\n  :::\n",
    remove("Dig"),
    "- [ ] Buy\n",
  ],
  [
    "a subtask stays in the container inside its parent",
    "- [ ] Buy\n  ::: tip\n  - [ ] Dig\n  :::\n",
    add((doc) => ({ parent: id(doc, "Buy") })),
    "- [ ] Buy\n  ::: tip\n  - [ ] Dig\n  - [ ] Plant\n  :::\n",
  ],
  [
    "two containers in a row are two lists",
    "::: tip\n- [ ] Dig\n:::\n::: warning\n- [ ] Buy\n:::\n",
    add(),
    "::: tip\n- [ ] Dig\n- [ ] Plant\n:::\n::: warning\n- [ ] Buy\n:::\n",
  ],
  [
    "a section ends at its closer",
    "::: tip\n## Garden\nText\n:::\n\nOutside\n",
    add(() => ({ section: "Garden" })),
    "::: tip\n## Garden\nText\n\n- [ ] Plant\n\n:::\n\nOutside\n",
  ],
  [
    "a quoted container",
    "> ::: tip\n> - [ ] Dig\n> :::\n",
    add(),
    "> ::: tip\n> - [ ] Dig\n> - [ ] Plant\n> :::\n",
  ],
  [
    "an admonition in a task is one note",
    "- [ ] Dig\n\n    !!! note\n\n        Deep\n",
    (doc) => doc.edit(id(doc, "Dig"), { notes: doc.tasks[0].notes.slice(1) }),
    "- [ ] Dig\n",
  ],
  [
    "a tag that closes nothing stays with its task",
    "- [ ] Dig\n{{< figure >}}\n- [ ] Buy\n",
    add(),
    "- [ ] Dig\n{{< figure >}}\n- [ ] Buy\n- [ ] Plant\n",
  ],
  [
    "a stray closer goes with its note",
    "- [ ] Dig\n  - use\n    {% endif %}\n- [ ] Buy\n",
    remove("Dig"),
    "- [ ] Buy\n",
  ],
  [
    "numbers round a tag",
    "1. [ ] Dig\n{% include a %}\n2. [ ] Buy\n",
    remove("Dig"),
    "{% include a %}\n1. [ ] Buy\n",
  ],
  [
    "numbers round a closer",
    "::: tip\n1. [ ] Dig\n:::\n2. [ ] Buy\n",
    remove("Dig"),
    "::: tip\n:::\n\n2. [ ] Buy\n",
  ],
  [
    "the only task of an admonition",
    "- [ ] Buy\n!!! note\n    - [ ] Dig\n",
    remove("Dig"),
    "- [ ] Buy\n!!! note\n",
  ],
])("%s", (_name, before, edit, after) => {
  expect(plain(edit(parse(before, OPTIONS)))).toBe(after);
});

test.each([
  ["  ::: tip\n  x\n  :::\n", "::: tip\nx\n:::"],
  ["\n  ::: tip\n\n  x\n\n  y\n  :::\n", "::: tip\nx\ny\n:::"],
  ["  - use\n    {% raw %}\n    x\n    {% endraw %}\n", "use\n{% raw %}\nx\n{% endraw %}"],
  ["  - use\n    {% endif %}\n", "use\n{% endif %}"],
  ["  - use\n    :::\n", "use\n:::"],
])("%j in a task is one note", (lines, note) => {
  const doc = parse(`- [ ] Dig\n${lines}`, OPTIONS);
  expect(doc.tasks[0].notes).toEqual([note]);
  expect(plain(doc.edit(id(doc, "Dig"), { notes: [] }))).toBe("- [ ] Dig\n");
});

const SHARED = "{{< note >}}\n- [ ] Buy\n- [ ] Dig{{< /note >}}\n";

test.each([
  ["remove", SHARED, remove("Dig")],
  ["move", SHARED, (doc) => doc.move(id(doc, "Dig"), { before: id(doc, "Buy") })],
  ["add", SHARED, add()],
  [
    "remove a note",
    "- [ ] Dig\n  ::: tip\n  - [ ] Buy\n  :::\n",
    (doc) => doc.edit(id(doc, "Dig"), { notes: ["::: tip"] }),
  ],
])("%s is refused where it would part a container's ends", (_name, source, edit) => {
  expect(() => edit(parse(source, OPTIONS))).toThrow(/opens or closes a container/);
});

test("the text that follows a step ends at the closer", () => {
  const source = "### Task 1\n\n::: tip\n- [ ] Dig\n\nDeep\n:::\n";
  const doc = parse(source, { dialect: "superpowers" });
  expect(doc.tasks[0].notes).toEqual(["Deep"]);
  expect(plain(remove("Dig")(doc))).toBe("### Task 1\n\n::: tip\n:::\n");
});

test("a task that has more text below a closer is not removed", () => {
  const doc = parse("::: tip\n- [ ] Dig\n:::\n  - [ ] Deep\n");
  expect(() => remove("Dig")(doc)).toThrow(expect.objectContaining({ code: "unsafe-edit" }));
});

test("a merge of two new tasks keeps one closer", () => {
  const [base, ours, theirs] = ["", "- [ ] Buy\n", "- [ ] Plant\n"].map(
    (more) => `::: tip\n- [ ] Dig\n${more}:::\n`,
  );
  expect(merge(base, ours, theirs).text).toBe("::: tip\n- [ ] Dig\n- [ ] Buy\n- [ ] Plant\n:::\n");
});

test("marks are read the same after an edit as in a fresh text", () => {
  const line = fc.tuple(
    fc.constantFrom("", "", "  ", "    ", "> "),
    fc.constantFrom("- [ ] a", "a", "", "::: tip", ":::", "{% if a %}", "{% endif %}", "!!! note"),
  );
  const text = fc
    .array(line, { maxLength: 8 })
    .map((lines) => lines.map((parts) => `${parts.join("")}\n`).join(""));
  fc.assert(
    fc.property(text, text, text, text, (above, old, now, below) => {
      const edited = reparseBlocks(parseBlocks(above + old + below), above + now + below);
      expect(edited).toEqual(parseBlocks(above + now + below));
    }),
    { seed: 1, numRuns: 200 },
  );
});
