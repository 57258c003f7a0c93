// A merged Kanban board has its lanes, one archive below a rule, and one block of settings, in that order.
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { resolved, text } from "./support.js";

const board = (blocks) => text(["--- / kanban-plugin: board / ---", ...blocks].join(" / ¶ / "));
const lane = (title, ...cards) => [`## ${title}`, cards.join(" / ")].filter(Boolean).join(" / ¶ / ");
const done = (...cards) => lane("Done", "**Complete**", ...cards);
const archive = (...cards) => `*** / ¶ / ${lane("Archive", ...cards)}`;
const settings = (json) => `%% kanban:settings / \`\`\` / ${json} / \`\`\` / %%`;

const [A, B, OLD] = ["- [x] Pay rent", "- [x] Book a train", "- [x] Old"];
const [TODO, LATER, SOON] = [lane("Todo", "- [ ] Call"), lane("Later", "- [ ] N"), lane("Soon", "- [ ] M")];
const [USUAL, WIDE, NARROW] = ["{}", '{"lane-width":400}', '{"lane-width":200}'].map(settings);
const BASE = [TODO, done(A), USUAL];
const ARCHIVED = [TODO, done(), archive(A), USUAL];

test.each(
  [
    [
      "an archive and a lane",
      BASE,
      ARCHIVED,
      [TODO, done(A), LATER, USUAL],
      [TODO, done(), LATER, archive(A), USUAL],
    ],
    [
      "two lanes",
      BASE,
      [TODO, done(A), LATER, USUAL],
      [TODO, done(A), SOON, USUAL],
      [TODO, done(A), LATER, SOON, USUAL],
      [TODO, done(A), SOON, LATER, USUAL],
    ],
    [
      "two lanes above an old archive",
      ARCHIVED,
      [TODO, done(), LATER, archive(A), USUAL],
      [TODO, done(), SOON, archive(A), USUAL],
      [TODO, done(), LATER, SOON, archive(A), USUAL],
      [TODO, done(), SOON, LATER, archive(A), USUAL],
    ],
    [
      "two archives",
      [TODO, done(A, B), USUAL],
      [TODO, done(B), archive(A), USUAL],
      [TODO, done(A), archive(B), USUAL],
      [TODO, done(), archive(A, B), USUAL],
      [TODO, done(), archive(B, A), USUAL],
    ],
    [
      "an archive in place of the last lane, and a lane below that one",
      [TODO, done(A), USUAL],
      [TODO, archive(A), USUAL],
      [TODO, done(A), LATER, USUAL],
      [TODO, LATER, archive(A), USUAL],
    ],
    ["an archive and a setting", BASE, ARCHIVED, [TODO, done(A), WIDE], [TODO, done(), archive(A), WIDE]],
    ["the first settings and a lane", [TODO], [TODO, WIDE], [TODO, LATER], [TODO, LATER, WIDE]],
    ["the first settings twice", [TODO], [TODO, WIDE], [TODO, LATER, WIDE], [TODO, LATER, WIDE]],
    [
      "a lane that was below the archive stays there",
      [TODO, archive(OLD), SOON, USUAL],
      [TODO, LATER, archive(OLD), SOON, USUAL],
      [TODO, archive(OLD), SOON, WIDE],
      [TODO, LATER, archive(OLD), SOON, WIDE],
    ],
  ].map(([name, base, ours, theirs, ...results]) => [
    name,
    [base, ours, theirs].map(board),
    results.map(board),
  ]),
)("%s", (_, [base, ours, theirs], [result, swapped = result]) => {
  expect(merge(base, ours, theirs)).toMatchObject({ clean: true, text: result });
  expect(merge(base, theirs, ours)).toMatchObject({ clean: true, text: swapped });
});

test("two changes of the settings conflict in one block", () => {
  const result = merge(
    ...[BASE, [TODO, done(), archive(A), WIDE], [TODO, done(A), LATER, NARROW]].map(board),
  );
  expect(result.conflicts).toMatchObject([{ kind: "text" }]);
  expect([resolved(result.text, "ours"), resolved(result.text, "theirs")]).toEqual(
    [WIDE, NARROW].map((each) => board([TODO, done(), LATER, archive(A), each])),
  );
});

test("an archive that one side emptied away comes back with its rule", () => {
  const sides = [
    [TODO, done(A), USUAL],
    [TODO, done(), archive(OLD, A), USUAL],
  ];
  const result = merge(...[[TODO, done(A), archive(OLD), USUAL], ...sides].map(board));
  expect(result.conflicts).toMatchObject([{ kind: "delete" }]);
  expect(resolved(result.text, "theirs")).toBe(board([TODO, done(), archive(A), USUAL]));
});
