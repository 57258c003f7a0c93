// Tasks without an id, and tasks that share one.
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";

const ids = (text) => parse(text).tasks.map(({ id }) => id);

test("a handle is the same in every version and process", () => {
  expect(ids("- [ ] Borrow a drill\n- [ ] Paint the shed\n")).toEqual(["6BNgsx", "nF2T7q"]);
});

test("it survives changes elsewhere and to anything but the description", () => {
  expect(ids("# New\n\n1. [ ] Other\n   * [x] Borrow a drill ⏫\n")[1]).toBe("6BNgsx");
});

test("a twin's handle finds nothing once its twin comes or goes", () => {
  const twins = ids("- [ ] A\n- [ ] A\n");
  expect(new Set([...twins, ...ids("- [ ] A\n"), ...ids("- [ ] A\n- [ ] A\n- [ ] A\n")]).size).toBe(6);
});

test("twins in different sections keep their handles when a third appears in another", () => {
  const text = "# One\n- [ ] A\n# Two\n- [ ] A\n";
  expect(ids(`# Zero\n- [ ] A\n${text}`).slice(1)).toEqual(ids(text));
});

test("a handle gives way to an id that is written", () => {
  const doc = parse("- [ ] Borrow a drill\n- [ ] Other (ID: `6BNgsx`)\n");
  expect(doc.get("6BNgsx").description).toBe("Other");
  expect(doc.get(doc.tasks[0].id)).toBe(doc.tasks[0]);
});

test("when twins change places, the one that moved has its handle written", () => {
  const doc = parse("- [x] A\n- [ ] A\n");
  const [first, second] = doc.tasks;
  const { document, task } = doc.move(first.id, { after: second.id });
  expect(document.source).toBe(`- [ ] A\n- [x] A (ID: \`${first.id}\`)\n`);
  expect([task.id, document.get(second.id)]).toEqual([first.id, undefined]);
});

test("in one apply, ids mean what they meant at the start", () => {
  const doc = parse("- [ ] A\n- [ ] A\n- [ ] A\n");
  const [first, , third] = doc.tasks;
  const change = doc.apply([
    { type: "remove", id: first.id },
    { type: "edit", id: third.id, fields: { status: "done" } },
  ]);
  expect(change.document.source).toBe("- [ ] A\n- [x] A\n");
  expect(() =>
    doc.apply([
      { type: "remove", id: first.id },
      { type: "remove", id: first.id },
    ]),
  ).toThrow(/earlier operation/);
});

test("a rename gives the current handle", () => {
  expect(parse("- [ ] Borrow a drill\n").edit("6BNgsx", { description: "Paint the shed" }).task.id).toBe(
    "nF2T7q",
  );
});

test("an id is written so that a picture stays one", () => {
  const doc = parse("- [ ] Empty the bin 🗑️\n- [ ] Leave\n");
  const [bin, leave] = doc.tasks;
  const { document } = doc.edit(leave.id, { dependsOn: [bin.id] });
  expect(document.source).toBe(`- [ ] Empty the bin 🗑️ 🆔 ${bin.id}\n- [ ] Leave ⛔ ${bin.id}\n`);
});

test("a handle does not depend on how an accent is encoded", () => {
  expect(ids("- [ ] Cafe\u0301\n")).toEqual(ids("- [ ] Caf\u00E9\n"));
});

test("ids match exactly, else ignoring case if only one does", () => {
  const doc = parse("- [ ] A 🆔 ab\n- [ ] B 🆔 AB\n- [ ] C 🆔 Cd\n");
  expect(["AB", "Ab", "cD"].map((id) => doc.get(id)?.description)).toEqual(["B", undefined, "C"]);
});

test("a shared id is refused with its holders, and an unknown one with the nearest tasks", () => {
  const doc = parse("- [ ] Docs 🆔 twice\n- [ ] Tests 🆔 twice\n- [ ] A\n- [ ] B\n- [ ] Ship 🆔 Ship01\n");
  const [docs, tests] = doc.tasks;
  expect(() => doc.remove("twice")).toThrow(`${docs.id} "Docs", ${tests.id} "Tests"`);
  expect(() => doc.remove("Shpi01")).toThrow('Nearest: Ship01 "Ship"');
  expect(() => doc.remove("tests")).toThrow(`Nearest: ${tests.id} "Tests"`);
});

test("twins with other dates never inherit each other's handle", () => {
  const rent = (...months) => ids(months.map((month) => `- [ ] Pay rent 📅 2027-0${month}-01\n`).join(""));
  const [january, february] = rent(1, 2);
  expect(rent(2, 3)[0]).toBe(february);
  expect(rent(2, 3)).not.toContain(january);
});

test.each([
  (name) => `# ${name}\n## Tests\n- [ ] A\n`,
  (name) => `**${name}**\n\n- [ ] A\n\n`,
  (name) => `${name}:\n- [ ] A\n`,
  (name) => `- ${name}\n  - [ ] A\n`,
  (name) => `- [ ] ${name}\n  - [ ] Tests\n    - [ ] A\n`,
])("a twin's handle stays with its whole path: %#", (group) => {
  const textOf = (names) => names.map(group).join("");
  const handles = (doc) => doc.tasks.filter(({ description }) => description === "A").map(({ id }) => id);
  const doc = parse(textOf(["One", "Two"]));
  const [one, two] = handles(doc);
  for (const later of [parse(textOf(["Two", "Six"])), doc.withSource(textOf(["Two", "Six"]))]) {
    expect(handles(later)[0]).toBe(two);
    expect(handles(later)).not.toContain(one);
  }
});

test("the id that keeps a picture one does not switch the dialect", () => {
  const doc = parse("- [ ] Reach the 🏁\n- [ ] Leave\n");
  const { document } = doc.edit(doc.tasks[1].id, { dependsOn: [doc.tasks[0].id] });
  expect([document.dialect, parse(document.source).dialect]).toEqual(["pi", "pi"]);
  expect(parse("- [ ] Reach 🆔 a 🏁 keep\n").dialect).toBe("obsidian");
});
