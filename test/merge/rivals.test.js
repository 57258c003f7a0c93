// A task has left its place, or been completed without a trace, and one with its words now stands there.
import { describe, expect, test } from "vitest";
import { parse } from "../../src/index.ts";
import { merge } from "../../src/merge/index.ts";
import { laterSelf } from "../../src/merge/versions.ts";
import { disputes, merges, text } from "./support.js";

const keys = (box, day, more = "") => `- [${box}] Rotate keys 🔁 every week ${more}📅 2027-01-${day}`;

describe.each(["Archive", "Done"])("a recurring task that was completed and put under %s", (heading) => {
  const base = `## Now / ${keys(" ", "01")}`;
  const moved = `## Now / ${keys(" ", "08")} / ## ${heading} / ${keys("x", "01")}`;
  merges("gets its note", base, `${base} /   - Rotated`, moved, `${moved} /   - Rotated`);
  merges("is not started again", base, `## Now / ${keys(">", "01")}`, moved, moved);
  merges("is completed once", base, `## Now / ${keys("x", "01")} / ${keys(" ", "08")}`, moved, moved);

  test("conflicts with a cancel, which leaves the next instance alone", () => {
    const result = merge(...[base, `## Now / ${keys("-", "01")}`, moved].map(text));
    expect(result.clean).toBe(false);
    expect(result.text.match(/.*01-08/g)).toEqual([keys(" ", "08")]);
  });
});

test.each([
  [
    "an open namesake has its old date",
    "## Todo / - [ ] Bill 📅 2027-01-05 / ## Doing",
    "## Todo / - [ ] Bill 📅 2027-02-05 / ## Doing / - [ ] Bill 📅 2027-01-05",
  ],
  [
    "a started namesake has its old date",
    "## Todo / - [ ] Bill 📅 2027-01-05 / ## Doing",
    "## Todo / - [ ] Bill 📅 2027-02-05 / ## Doing / - [>] Bill 📅 2027-01-05",
  ],
  [
    "it was made more specific, and a new task has its old words",
    "## Login / - [ ] Bill / - [ ] Form / ## Shop / - [ ] Cart",
    "## Login / - [ ] Bill for login / - [ ] Form / ## Shop / - [ ] Cart / - [ ] Bill",
  ],
  [
    "it was reworded with its date, and a ticked task has its old words",
    "## Login / - [ ] Bill Ann 📅 2027-01-05 / - [ ] Form / ## Shop",
    "## Login / - [ ] Bill Ann twice 📅 2027-01-05 / - [ ] Form / ## Shop / - [x] Bill Ann",
  ],
  [
    "an open namesake has its old subtask",
    "## Todo / - [ ] Bill /   - [ ] Tag / ## Doing",
    "## Todo / - [ ] Bill /   - [ ] Tag it / ## Doing / - [ ] Bill /   - [ ] Tag",
  ],
  [
    "an open namesake has its old note",
    "## Todo / - [ ] Bill /   - for Ann / ## Doing",
    "## Todo / - [ ] Bill /   - for Bob / ## Doing / - [ ] Bill /   - for Ann",
  ],
  [
    "its date is now that of an older, finished one",
    "## Todo / - [ ] Bill 📅 2027-01-05 / ## Done / - [x] Bill 📅 2026-12-05",
    "## Todo / - [ ] Bill 📅 2027-02-05 / ## Done / - [x] Bill 📅 2027-01-05",
  ],
  [
    "a ticked namesake ends its own list",
    "- [ ] Bill / - [ ] Other",
    "- [ ] Bill / - [ ] Other / - [x] Bill",
  ],
  [
    "its whole list stands ticked under a new heading",
    "## Week / - [ ] Bill / - [ ] Logs",
    "## Week / - [ ] Bill / - [ ] Logs / ## Week 52 / - [x] Bill / - [x] Logs / - [x] Outage",
  ],
])("a tick conflicts if %s", (_, base, side) => {
  const ticked = base.replace("[ ] Bill", "[x] Bill");
  expect(merge(...[base, ticked, side].map(text)).clean).toBe(false);
  expect(merge(...[base, side, ticked].map(text)).clean).toBe(false);
});

describe("a tick conflicts where nothing shows it, and the namesake elsewhere", () => {
  const [base, ticked] = [" ", "x"].map((box) => `## Todo / - [${box}] Update deps`);
  for (const [name, side] of [
    ["is archived", `${base} / ## Archive / - [x] Update deps`],
    ["is started", `${base} / ## Doing / - [>] Update deps`],
    ["is open under Done", `${base} / ## Done / - [ ] Update deps`],
    ["alone is still undated", `${base} 📅 2027-03-01 / ## Doing / - [ ] Update deps`],
  ]) {
    test(name, () => {
      expect(merge(...[base, ticked, side].map(text)).conflicts).toMatchObject([{ kind: "field" }]);
      expect(merge(...[base, side, ticked].map(text)).conflicts).toMatchObject([{ kind: "field" }]);
    });
  }
});

describe("a tick merges with a template's step that is added", () => {
  const login = (box) => `## Login / - [ ] Form /   - [${box}] Write unit tests`;
  for (const [name, added] of [
    ["under a new heading", "## Billing / - [ ] Write unit tests"],
    ["and finished before a new heading's other work", "## Billing / - [x] Write unit tests / - [ ] Charge"],
    ["and finished under a new task's heading", "## Task 2: Billing / - [x] Write unit tests"],
    ["and finished under a new parent", "- [x] Charge /   - [x] Write unit tests"],
  ])
    merges(name, login(" "), login("x"), `${login(" ")} / ${added}`, `${login("x")} / ${added}`);
});

describe("a recurring task whose dates alone have changed", () => {
  const deleting = (box, day) => keys(box, day, "🏁 delete ");
  disputes(
    "may be the next instance",
    "field",
    deleting(" ", "01"),
    deleting("-", "01"),
    deleting(" ", "08"),
  );
  disputes("also if they follow from its rule", "field", keys(" ", "01"), keys("-", "01"), keys(" ", "08"));
  merges("is else only postponed", keys(" ", "01"), keys("-", "01"), keys(" ", "03"), keys("-", "03"));
  merges(
    "is sure if both sides gave it those dates",
    deleting(" ", "01"),
    deleting("-", "08"),
    deleting(" ", "08"),
    deleting("-", "08"),
  );
});

merges(
  "a task that moves is sure beside a new one that is only somewhat like it",
  "## Todo / - [ ] Add the login form / - [ ] Logo / ## Doing",
  "## Todo / - [x] Add the login form / - [ ] Logo / ## Doing",
  "## Todo / - [ ] Add the signup form / - [ ] Logo / ## Doing / - [ ] Add the login form",
  "## Todo / - [ ] Add the signup form / - [ ] Logo / ## Doing / - [x] Add the login form",
);

describe("a task that may have been reworded, while a new one got its words", () => {
  const base = "## Login / - [ ] Test / - [ ] Form / ## Shop / - [ ] Cart";
  const inPlace = "## Login / - [ ] Test login / - [ ] Form / ## Shop / - [ ] Cart / - [ ] Test";

  function mayBe(before, after) {
    const doc = parse(text(after));
    const { now, alternatives, isSure } = laterSelf(doc, parse(text(before)).tasks[0].id, text(before));
    return { isSure, words: [now, ...alternatives].map(({ id }) => doc.require(id).description) };
  }

  test.each([
    ["its neighbour was deleted", inPlace.replace("- [ ] Form / ", "")],
    ["the new one is started", inPlace.replace(/\[ \] Test$/, "[>] Test")],
    ["both are in one list", "## Login / - [ ] Test login / - [ ] Form / - [ ] Test / ## Shop / - [ ] Cart"],
    [
      "it was indented too",
      inPlace.replace("- [ ] Test login / - [ ] Form", "- [ ] Form /   - [ ] Test login"),
    ],
    [
      "it was moved too",
      "## Login / - [ ] Form / ## Shop / - [ ] Cart / - [ ] Test login / ## Pay / - [ ] Test",
    ],
  ])("may be either if %s", (_, side) => {
    const ticked = base.replace("[ ] Test", "[x] Test");
    expect(merge(...[base, ticked, side].map(text)).clean).toBe(false);
    expect(merge(...[base, side, ticked].map(text)).clean).toBe(false);
    expect(mayBe(base, side)).toEqual({ isSure: false, words: ["Test", "Test login"] });
  });

  test.each([
    ["Test", "## Login / - [ ] Test login / - [ ] Form / ## Shop / - [ ] Cart / - [>] Test"],
    ["Test login", "## Login / - [>] Test login / - [ ] Test / - [ ] Form / ## Shop / - [ ] Cart"],
  ])("is first of all the one that kept its box: %s", (words, side) => {
    const found = mayBe(base.replace("[ ] Test", "[>] Test"), side);
    expect([found.isSure, found.words[0]]).toEqual([false, words]);
  });

  describe.each([
    ["ticks it", inPlace.replace("[ ] Test login", "[x] Test login")],
    ["gives it a note", inPlace.replace("Test login", "Test login /   - Use the mock")],
    ["has other words for it", inPlace.replace("Test login", "Test the sign-in")],
    ["moves it", inPlace.replace("- [ ] Test login / ", "").replace("Cart", "Cart / - [ ] Test login")],
  ])("on both sides, of which one %s", (_, side) => {
    disputes("is not kept twice", "field", base, side, inPlace);
  });
  merges(
    "does not take the like task along where both sides move it",
    base,
    "## Login / - [ ] Form / ## Shop / - [ ] Cart / - [ ] Test",
    inPlace,
    inPlace,
  );
  merges(
    "is sure if it only got a like neighbour, while another task passed it",
    "- [ ] Test / - [ ] Form",
    "- [x] Test / - [ ] Form",
    "- [ ] Form / - [ ] Test login / - [ ] Test",
    "- [ ] Form / - [ ] Test login / - [x] Test",
  );
});

describe("a task that both sides added, where one side deleted its neighbour", () => {
  const base = "- [ ] Logo / - [ ] Add the login form";
  describe.each(["Call Bob", "Add the signup form"])("%s", (words) => {
    const both = `${base} / - [ ] ${words}`;
    disputes("is not kept twice", "field", base, `- [ ] Logo / - [ ] ${words}`, both);
    disputes("nor if it is ticked", "field", base, `- [ ] Logo / - [x] ${words}`, both);
  });
  disputes(
    "is not kept twice if each side deleted one",
    "field",
    "- [ ] Buy milk / - [ ] Logo / - [ ] Pay rent",
    "- [ ] Call Bob / - [ ] Logo / - [ ] Pay rent",
    "- [ ] Buy milk / - [ ] Logo / - [ ] Call Bob",
  );
  merges(
    "is two tasks in two lists",
    `${base} / ## Later`,
    "- [ ] Logo / - [ ] Call Bob / ## Later",
    `${base} / ## Later / - [ ] Call Bob`,
    "- [ ] Logo / - [ ] Call Bob / ## Later / - [ ] Call Bob",
  );
});

describe("a list that both sides added", () => {
  describe.each([
    ["a heading", (title, task) => `## ${title} / ${task}`],
    ["a heading with a subsection", (title, task) => `## ${title} / ### Tasks / ${task}`],
    ["a caption", (title, task) => `${title}: /  / ${task} / `],
    ["a paragraph", (title, task) => `This is for ${title}. /  / ${task} / `],
    ["a plain bullet", (title, task) => `- ${title} /   ${task}`],
  ])("under %s", (_, list) => {
    const [old, added] = [list("Sprint 1", "- [x] Logo"), list("Sprint 2", "- [ ] Call Bob")];
    disputes("is not kept twice if one deleted its neighbour", "field", old, added, `${old} / ${added}`);
  });

  test("is not kept twice if one emptied the caption above it", () => {
    const [old, added] = [
      "Now: /  / - [ ] Logo /  / Soon: /  / - [ ] Pay rent",
      "Bugs: /  / - [ ] Fix the crash",
    ];
    const versions = [old, `${old} /  / ${added}`, `Now: /  / ${added}`];
    expect(merge(...versions.map(text))).toMatchObject({ text: text(versions[2]), clean: true });
  });

  const [kept, added] = ["Bugs: /  / - [ ] Logo / ", "Sprint 2: /  / - [ ] Ship"];
  test("is not kept twice below a new caption that has no list", () => {
    const base = `Sprint 1: /  / - [ ] Fix CI /  / ${kept}`;
    const versions = [base, `${base} / Later: /  / ${added}`, `${kept} / ${added}`];
    expect(merge(...versions.map(text)).conflicts[0].message).toContain('its own "Sprint 2:"');
  });

  test("warns of a task that it has twice, if one deleted a twin elsewhere", () => {
    const [login, tests, billing] = [
      "## Login / - [ ] Form",
      "- [ ] Write tests",
      "## Billing / - [ ] Cards",
    ];
    const base = `${login} / ${tests}`;
    const sides = [`${login} / ${billing} / ${tests}`, `${base} / ${billing} / ${tests}`];
    for (const order of [sides, sides.toReversed()]) {
      expect(merge(...[base, ...order].map(text))).toMatchObject({
        text: text(`${login} / ${billing} / ${tests} / ${tests}`),
        warnings: ['Each side put "Write tests" into one list, and the two may be one task. Both are kept.'],
      });
    }
  });

  test("is not kept twice if each side has it in place of another old one", () => {
    const list = (title, task) => `## ${title} / - [ ] ${task} / - [ ] Write tests`;
    const [login, billing] = [list("Login", "Form"), list("Billing", "Cards")];
    const search = "## Search / - [ ] Write tests";
    const versions = [`${login} / ${billing}`, `${search} / ${billing}`, `${login} / ${search}`];
    expect(merge(...versions.map(text)).conflicts[0].message).toContain('its own "Search"');
  });

  const setup = "## Phase 1: Setup / - [ ] Logo";
  disputes(
    "is not kept twice if one renumbered it",
    "field",
    setup,
    `${setup} / ## Phase 2: Search / - [ ] Index posts`,
    `${setup} / ## Phase 3: Search / - [x] Index posts`,
  );
  test("is checked in linear time if one renumbered 2,000 of them", () => {
    const phase = (at, first) => `## Phase ${at + first}: Area ${at} / - [ ] Build part ${at}`;
    const plan = (first) => [setup, ...Array.from({ length: 2000 }, (_, at) => phase(at, first))].join(" / ");
    const timeOf = (theirs) => {
      const start = process.cpuUsage();
      merge(text(setup), text(plan(2)), text(theirs));
      return process.cpuUsage(start).user;
    };
    const withoutConflicts = timeOf(`${plan(2)} / - [ ] Ship`);
    expect(timeOf(plan(3))).toBeLessThan(withoutConflicts * 8);
  });
  merges(
    "is not a heading that one side renamed while the other added a task",
    "## Sprint 1 / - [ ] Logo",
    "## Sprint 2 / - [ ] Logo",
    "## Sprint 1 / - [ ] Logo / - [ ] Call Bob",
    "## Sprint 2 / - [ ] Logo / - [ ] Call Bob",
  );
});

test("two old twins that meet in the archive are no cause for a warning", () => {
  const [login, billing, tests] = ["## Login / - [ ] Form", "## Billing / - [ ] Cards", "- [x] Write tests"];
  const versions = [
    `${login} / ${tests} / ${billing} / ${tests}`,
    `${login} / ${billing} / ${tests} / ## Archive / ${tests}`,
    `${login} / ${tests} / ${billing} / ## Archive / ${tests}`,
  ];
  expect(merge(...versions.map(text))).toMatchObject({
    text: text(`${login} / ${billing} / ## Archive / ${tests} / ${tests}`),
    warnings: [],
  });
});

describe("a phase that is replaced by one with a task of the same words", () => {
  const login = (box) => `## Phase 1: Login / - [ ] Build the form / - [${box}] Write tests`;
  const billing = "## Phase 1: Billing / - [ ] Take cards / - [ ] Write tests";
  disputes("does not get the old one's tick", "field", login(" "), billing, login("x"), [
    billing,
    login("x").replace("Build the form", "Take cards"),
  ]);
  merges(
    "is not a phase that was only renamed",
    login(" "),
    login(" ").replace("Login", "Accounts"),
    login("x"),
    login("x").replace("Login", "Accounts"),
  );
});

describe("a heading with new words, of whose tasks one is left", () => {
  const tests = "- [ ] Write tests";
  const tick = (plan) => plan.replace(tests, "- [x] Write tests");
  test.each([
    [
      "in a subsection",
      `## Login / ### Build / - [ ] Form / ### Tests / ${tests}`,
      `## Billing / ### Build / - [ ] Cards / ### Tests / ${tests}`,
    ],
    [
      "in its only subsection",
      `## Login / - [ ] Form / ### Tests / ${tests}`,
      `## Billing / - [ ] Cards / ### Tests / ${tests}`,
    ],
    [
      "in a subsection with new words too",
      `## Task 1: Login / ### Login tests / ${tests}`,
      `## Task 1: Billing / ### Billing tests / ${tests}`,
    ],
    [
      "beside new work, with the rest archived",
      `## Phase 1: Login / - [x] Form / ${tests}`,
      `## Phase 1: Billing / - [ ] Cards / ${tests} / ## Archive / - [x] Form`,
    ],
  ])("does not pass a tick to it %s", (_name, base, replaced) => {
    for (const sides of [
      [replaced, tick(base)],
      [tick(base), replaced],
    ])
      expect(merge(...[base, ...sides].map(text)).conflicts).toMatchObject([{ kind: "field" }]);
  });
  for (const [name, base, renamed] of [
    [
      "if the rest were only archived",
      `## Login / - [x] Form / ${tests}`,
      `## Accounts / ${tests} / ## Archive / - [x] Form`,
    ],
    [
      "if its subsections have kept theirs",
      `# Plan / - [x] Form / ${tests} / ## Later / - [ ] Logo`,
      `# Roadmap / ${tests} / ## Later / - [ ] Logo`,
    ],
  ])
    merges(`passes a tick to it ${name}`, base, renamed, tick(base), tick(renamed));
});

describe("a new phase with the title and a task of an old one", () => {
  const [review, build] = ["## Phase 1: Review / - [ ] Run tests", "## Phase 2: Build / - [ ] Form"];
  const again = "## Phase 3: Review / - [ ] Run tests";
  merges(
    "is added if both sides gave the plan one new title",
    `# Plan / ${review} / ${build}`,
    `# Roadmap / ${review} / ${build} / ${again}`,
    `# Roadmap / ${review} / ${build} ⏫`,
    `# Roadmap / ${review} / ${build} ⏫ / ${again}`,
  );
  merges(
    "is added if the other side moved that task into the old one",
    `${review} / ${build} / - [ ] Lint`,
    `${review} / - [ ] Lint / ${build}`,
    `${review} / ${build} / - [ ] Lint / ## Phase 3: Review / - [ ] Lint`,
    `${review} / - [ ] Lint / ${build} / ## Phase 3: Review / - [ ] Lint`,
  );
});

test("a task that both sides added to the archive is warned of, even below two old twins", () => {
  const [login, billing, tests] = ["## Login / - [ ] Form", "## Billing / - [ ] Cards", "- [x] Write tests"];
  const versions = [
    `${login} / ${tests} / ${billing} / ${tests}`,
    `${login} / ${billing} / ${tests} / ## Archive / ${tests} / ${tests} ✅ 2027-03-01`,
    `${login} / ${tests} / ${billing} / ## Archive / ${tests} / ${tests} ✅ 2027-03-02`,
  ];
  expect(merge(...versions.map(text)).warnings).toEqual([expect.stringContaining('"Write tests"')]);
});

test.each([
  ["two shared tasks", (own, box) => `- [ ] ${own} / - [${box}] Write tests / - [ ] Update the docs`],
  ["a shared parent", (own, box) => `- [ ] Deliver /   - [ ] ${own} /   - [${box}] Write tests`],
])("a phase from the same template does not get the old one's tick: %s", (_, tasks) => {
  const versions = [
    `## Login / ${tasks("Build the form", " ")}`,
    `## Login / ${tasks("Build the form", "x")}`,
    `## Billing / ${tasks("Take cards", " ")}`,
  ];
  expect(merge(...versions.map(text)).conflicts[0]).toMatchObject({ kind: "field" });
});

describe("a phase that has gone, and a new one elsewhere with some of its tasks", () => {
  const [tests, docs, search] = ["- [ ] Write tests", "- [ ] Update docs", "## Search / - [ ] Index"];
  const tick = (plan) => plan.replace(tests, "- [x] Write tests");
  const archive = "## Archive / - [x] Form";
  test.each([
    ["two shared tasks", `- [ ] Form / ${tests} / ${docs}`, `- [ ] Cards / ${tests} / ${docs}`],
    [
      "a shared parent",
      `- [ ] Deliver /   - [ ] Form /   ${tests}`,
      `- [ ] Deliver /   - [ ] Cards /   ${tests}`,
    ],
    [
      "the rest reworded",
      `- [ ] Build the form / ${tests} / ${docs}`,
      `- [ ] Build the billing form / ${tests} / ${docs}`,
    ],
    ["the rest archived", `- [x] Form / ${tests}`, `- [ ] Cards / ${tests} / ${archive}`],
    [
      "a subsection, and the rest archived",
      `- [x] Form / ### Tests / ${tests}`,
      `- [ ] Cards / ### Tests / ${tests} / ${archive}`,
    ],
  ])("does not pass a tick with %s", (_name, login, billing) => {
    const [base, replaced] = [`## Login / ${login} / ${search}`, `${search} / ## Billing / ${billing}`];
    for (const sides of [
      [replaced, tick(base)],
      [tick(base), replaced],
    ])
      expect(merge(...[base, ...sides].map(text)).conflicts[0]).toMatchObject({ kind: "field" });
  });

  test.each([
    ["a like heading in the old one's place", "", "## Logout page / - [ ] Clear cookies / "],
    ["an empty one there", "", "## Logout page / "],
    ["the new one in the place of a like heading", " / ## Pricing page / - [ ] Dark mode", ""],
  ])("does not pass a tick with %s", (_name, last, first) => {
    const base = `# Plan / ## Login page / - [ ] Form / ${tests} / ${docs} / ${search}${last}`;
    const replaced = `# Plan / ${first}${search} / ## Billing page / - [ ] Cards / ${tests} / ${docs}`;
    expect(merge(...[base, replaced, tick(base)].map(text)).conflicts[0]).toMatchObject({ kind: "field" });
  });

  const base = `## Login / - [x] Form / ${tests} / ${docs} / ${search}`;
  for (const [name, moved] of [
    ["has no other work", `${search} / ## Accounts / ${tests} / ${docs} / ${archive}`],
    ["has all its tasks", `${search} / ## Accounts / - [x] Form / ${tests} / ${docs} / - [ ] Logout`],
  ])
    merges(`passes a tick if the new one ${name}`, base, moved, tick(base), tick(moved));

  const replaced = `${search} / ## Billing / - [ ] Cards / ${tests} / ${docs}`;
  merges(
    "passes a tick if both sides have the new one",
    base,
    `${replaced} ⏫`,
    tick(replaced),
    `${tick(replaced)} ⏫`,
  );

  for (const [name, retitled] of [
    ["archived the rest", `# Roadmap / ## Login / ${tests} / ${docs} / ${search} / ${archive}`],
    ["moved it to an old phase", `# Roadmap / ${search} / ${tests} / ${docs} / ## Later / - [x] Form`],
  ])
    merges(
      `passes a tick if the side gave the plan a new title and ${name}`,
      `# Plan / ${base}`,
      retitled,
      `# Plan / ${tick(base)}`,
      tick(retitled),
    );
});

describe("a task that moved within a renamed phase", () => {
  const tests = "- [ ] Write tests / - [ ] Update docs";
  const tick = (plan) => plan.replace("[ ] Write tests", "[x] Write tests");
  const [login, logout] = ["## Login page / - [ ] Form", "## Logout page / - [ ] Clear cookies"];
  test.each([
    ["to a subsection", `${login} / ${tests}`, `${logout} / ### Wrap up / ${tests}`],
    ["out of a subsection", `${login} / ### Wrap up / ${tests}`, `${logout} / ${tests}`],
    ["under a parent", `${login} / ${tests}`, `${logout} / - [ ] Wrap up /   ${tests}`],
  ])("gets no tick if other work was replaced, and it went %s", (_name, base, replaced) => {
    expect(merge(...[base, replaced, tick(base)].map(text)).conflicts[0]).toMatchObject({ kind: "field" });
  });

  const base = `${login} / ${tests}`;
  const renamed = `## Login pages / - [ ] Form / - [ ] Captcha / ### Wrap up / ${tests}`;
  merges("gets its tick if the phase has kept its tasks", base, renamed, tick(base), tick(renamed));
});

test("a subsection with an old name does not hide that a phase was replaced", () => {
  const tests = "- [ ] Write tests / - [ ] Update docs";
  const base = `## Login / - [ ] Form / ${tests} / ## Search / - [ ] Index / ### Checks / - [ ] Benchmark`;
  const versions = [
    base,
    `## Billing / - [ ] Cards / ### Checks / ${tests}`,
    base.replace("[ ] Write", "[x] Write"),
  ];
  expect(merge(...versions.map(text)).conflicts[0]).toMatchObject({ kind: "field" });
});

test("a template's opening paragraph does not hide that a phase was replaced", () => {
  const phase = (title, own) =>
    `## ${title}\n\nFollow the checklist.\n\n- [ ] ${own}\n- [ ] Write tests\n- [ ] Update docs\n\n`;
  const search = "## Search\n\n- [ ] Index\n\n";
  const base = phase("Login", "Form") + search;
  const ticked = base.replace("[ ] Write", "[x] Write");
  expect(merge(base, search + phase("Billing", "Cards"), ticked).conflicts[0]).toMatchObject({
    kind: "field",
  });
  expect(merge(base, search + phase("Accounts", "Form"), ticked).clean).toBe(true);
});

describe("a renamed title that has kept its tasks was not replaced", () => {
  const tests = "- [ ] Write tests / - [ ] Update docs";
  const search = "## Search / - [ ] Index / - [ ] Rank";
  const tick = (plan) => plan.replace("[ ] Write tests", "[x] Write tests");
  const base = `# Plan v1 / ## Login / - [ ] Form / ${tests} / ${search}`;
  for (const [name, edited] of [
    ["a renamed phase", `# Plan v2 / ## Login page / - [ ] Form / ${tests} / - [ ] Captcha / ${search}`],
    ["a new phase", `# Plan v2 / ## Login / - [ ] Form / ${search} / ## QA / ${tests} / - [ ] Fuzz`],
    [
      "a new subsection",
      `# Plan v1 / ## Login page / - [ ] Form / ### QA / ${tests} / - [ ] Fuzz / ${search}`,
    ],
  ])
    merges(`by ${name} under it that has new work`, base, edited, tick(base), tick(edited));
});

test("a name like that of a Done section does not hide that a phase was replaced", () => {
  const phase = (title, own) => `## ${title}\n\n- [ ] ${own}\n- [ ] Write tests\n- [ ] Update docs\n`;
  const base = phase("Completed orders", "Form");
  const ticked = base.replace("[ ] Write", "[x] Write");
  expect(merge(base, phase("Billing", "Cards"), ticked).conflicts[0]).toMatchObject({ kind: "field" });
});

test.each(["Login", "Completed payments"])("a new phase named like Done may have replaced %s", (name) => {
  const phase = (title, own) => `## ${title}\n\n- [ ] ${own}\n- [ ] Write tests\n- [ ] Update docs\n`;
  const base = phase(name, "Form");
  const ticked = base.replace("[ ] Write", "[x] Write");
  const { conflicts } = merge(base, phase("Completed orders", "Cards"), ticked);
  expect(conflicts[0]).toMatchObject({ kind: "field" });
});

test("a subsection that both sides renamed does not hide that its phase was replaced", () => {
  const phase = (title, own, inner) =>
    `## ${title}\n\n- [ ] ${own}\n\n### Task 1: ${inner}\n\n- [ ] Write tests\n- [ ] Update docs\n`;
  const ticked = phase("Login", "Form", "Checks").replace("[ ] Write", "[x] Write");
  const { conflicts } = merge(phase("Login", "Form", "QA"), phase("Billing", "Cards", "Checks"), ticked);
  expect(conflicts[0]).toMatchObject({ kind: "field" });
});
