import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { selectTasks } from "../../src/tasks/ready/query.ts";
import { isOverdue } from "../../src/tasks/ready/readiness.ts";
import { progressOf } from "../../src/tasks/view/family.ts";

const today = "2027-03-10";
const select = (text, filter) => selectTasks(parse(text, { today }), filter).map((task) => task.description);

test.each([
  ["only open tasks", "- [ ] A\n- [>] B\n- [!] C\n- [x] D\n- [-] E", ["A"]],
  ["no unfinished subtask", "- [ ] A\n  - [!] B\n- [ ] C\n  - [x] D\n  - [-] E", ["C"]],
  [
    "no unfinished dependency",
    "- [!] A 🆔 a\n- [-] B 🆔 b\n- [ ] C ⛔ a\n- [ ] D ⛔ b\n- [ ] E ⛔ unknown",
    ["D", "E"],
  ],
  ["nor an ancestor's", "- [ ] A 🆔 a\n- [ ] B ⛔ a\n  - [ ] C\n    - [ ] D", ["A"]],
  ["no finished ancestor", "- [-] A\n  - [ ] B\n    - [ ] C\n- [>] D\n  - [ ] E", ["E"]],
  ["no start ahead", "- [ ] A 🛫 2027-03-11\n- [ ] B 🛫 2027-03-10\n- [ ] C ⏳ 2027-04-01", ["B", "C"]],
  [
    "what is due, then by priority, due date and file order",
    "- [ ] A 🔽 📅 2027-01-01\n- [ ] B\n- [ ] C\n- [ ] D 📅 2027-05-02\n- [ ] E 📅 2027-05-01\n- [ ] F 🔼\n- [ ] G 🔺",
    ["A", "G", "F", "E", "D", "B", "C"],
  ],
  [
    "what is scheduled by today comes first, and for later last",
    "- [ ] A 🔺 ⏳ 2027-03-11\n- [ ] B ⏫\n- [ ] C ⏳ 2027-03-10\n- [ ] D 🔼 ⏳ 2027-04-01 📅 2027-03-10",
    ["D", "C", "B", "A"],
  ],
  [
    "the nearest ancestor's dates and priority, where a task has none",
    "- [ ] A\n- [ ] P 🔺\n  - [ ] Q 🔽\n    - [ ] B\n  - [ ] C\n- [ ] R 📅 2027-03-01\n  - [ ] D\n  - [ ] E 📅 2027-05-01",
    ["D", "C", "E", "A", "B"],
  ],
  ["an own start date beats a parent's", "- [ ] P 🛫 2027-04-01\n  - [ ] A\n  - [ ] B 🛫 2027-03-01", ["B"]],
  [
    "nothing blank or struck through",
    "- [ ] ⏫\n- [ ] ~~A~~ (dropped) #x\n- [ ] <del>B</del>\n- [ ] ~~C\n  wraps~~\n- [ ] ~~P~~\n  - [ ] D\n- [ ] ~~Hire~~ Buy\n- [ ] ~/a and ~/b",
    ["~~Hire~~ Buy", "~/a and ~/b"],
  ],
  [
    "and those hold nothing back",
    "- [ ] A\n  - [ ] ~~B~~ 🆔 b\n  - [ ] \n- [ ] C ⛔ b\n- [ ] D\n  - [ ] \n    - [ ] E",
    ["A", "C", "E"],
  ],
])("ready: %s", (_name, text, expected) => {
  expect(select(text, { ready: true })).toEqual(expected);
});

const TEXT =
  "# Now\n- [ ] Café 🆔 a\n  - [ ] B ⏫\n    - [ ] C\n      - Needs the API key\n# Done ✓\n- [x] D\n";

test.each([
  [{ parent: "a" }, ["B"]],
  [{ parent: "a", includeSubtasks: true }, ["B", "C"]],
  [{ parent: "a", ready: true }, ["C"]],
  [{ parent: null }, ["Café", "D"]],
  [{ priority: "normal", status: "open" }, ["Café", "C"]],
  [{ section: "done" }, ["D"]],
  [{ query: "key api" }, ["C"]],
  [{ query: "CAFE\u0301" }, ["Café"]],
  [{ query: "cafe" }, ["Café"]],
  [{ query: "nééds" }, ["C"]],
  [{ query: ".*" }, []],
])("%j", (filter, expected) => {
  expect(select(TEXT, filter)).toEqual(expected);
});

test("an unknown section is refused with the known ones", () => {
  expect(() => select(TEXT, { section: "Later" })).toThrow(
    'There is no section "Later". Choose from: "Now", "Done ✓".',
  );
});

test("progress and lateness", () => {
  const { tasks } = parse("- [!] A 📅 2027-03-09\n- [ ] B 📅 2027-03-10\n- [x] C 📅 2027-03-09\n- [-] D");
  expect(progressOf(tasks)).toEqual({ finished: 2, total: 4 });
  expect(tasks.map((task) => isOverdue(task, today))).toEqual([true, false, false, false]);
});

test("an unknown priority is refused, since an empty list would look as if there were no work", () => {
  expect(() => selectTasks(parse("- [ ] Ship\n"), { priority: "urgent" })).toThrow(
    'priority cannot be "urgent"',
  );
});

test.each([["todo"], [["open", "todo"]]])("an unknown status is refused too: %j", (status) => {
  expect(() => selectTasks(parse("- [ ] Ship\n"), { status })).toThrow('status cannot be "todo"');
});
