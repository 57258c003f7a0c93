// `status`: what needs a person, who does what, and what waits to be merged.
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { HOUR, machine } from "../claims/support.js";
import { fail, ONE, reported, team } from "./support.js";

test("one screen has it all, and --json the same", async () => {
  const { computer, main, fix } = team(
    "- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n- [ ] Delta\n- [ ] Sign #human\n",
  );
  await fix.ok("ask Alpha Why?");
  await fail(fix, "Beta", "No key");
  await fix.ok("done Gamma");
  await fix.ok("take --as ann");
  await fix.ok("add Index");
  computer.clock.ahead = HOUR / 6;
  const text = await main.ok("status");
  expect(text).toMatch(
    /^Needs you \(3\)\n.*Alpha.*asked on fix.*\n +> Why\?\n.*Beta.*failed on fix.*\n +> No key\n.*Sign/,
  );
  expect(text).toMatch(/In progress \(1\)\n.*Delta.*on fix.*ann 10 min/);
  expect(text).toMatch(/Waits to be merged \(1\)\n.*Gamma.*done on fix/);
  expect(text).toMatch(/Added since.*\n.*Index.*added on fix/);
  expect(await main.json("status")).toMatchObject({
    questions: [{ description: "Alpha", branch: "fix", text: "Why?" }],
    failures: [{ description: "Beta", status: "open", branch: "fix", text: "No key" }],
    forPerson: [{ description: "Sign #human" }],
    inProgress: [{ description: "Delta", claim: { holder: "ann" } }],
    unmerged: [{ description: "Gamma", branch: "fix" }],
    plans: [{ finished: 1, total: 6 }],
    warnings: [],
  });
});

test("merged work waits no longer", async () => {
  const { main, fix } = team();
  await fix.ok("done Alpha");
  fix.commit();
  main.git("merge", "--squash", "fix");
  expect(await reported(main, "unmerged")).toEqual([]);
  expect(await reported(main, "finished")).toEqual([["Alpha"]]);
});

test("a long list is cut on the screen, and whole in --json", async () => {
  const folder = machine().folder(Array.from({ length: 30 }, (_, at) => `- [!] Job ${at}\n`).join(""));
  expect(await folder.ok("status")).toMatch(/Needs you \(30\).*… and 22 more/s);
  expect(await reported(folder, "failures")).toHaveLength(30);
});

test("a question or an answer is not taken for the reason of a failure", async () => {
  const { main, fix } = team(ONE);
  await fix.ok("ask Alpha Why?");
  await fix.ok("answer Alpha Because");
  await fail(fix, "Alpha");
  expect(await reported(fix, "failures")).toEqual([["Alpha"]]);
  expect(await reported(main, "failures")).toEqual([["Alpha", "fix"]]);
});

test("a failure keeps its reason where our copy has the same note", async () => {
  const { main, fix } = team("- [ ] Alpha\n");
  await fix.ok(["note", "Alpha", "Began with the form"]);
  await fail(fix, "Alpha", "No key");
  await main.ok(["note", "Alpha", "No key"]);
  expect(await reported(main, "failures")).toEqual([["Alpha", "fix", "No key"]]);
});

test("a task that was added elsewhere is reported with its question, failure or holder", async () => {
  const { main, fix } = team(ONE);
  for (const name of ["Asked", "Broken", "Held", "Over"]) await fix.ok(`add ${name}`);
  await fix.ok("ask Asked Why?");
  await fail(fix, "Broken", "No key");
  await fix.ok("start Held --as ann");
  await fix.ok("done Over");
  expect(await main.json("status")).toMatchObject({
    questions: [{ description: "Asked", addedOn: "fix", text: "Why?" }],
    failures: [{ description: "Broken", branch: "fix", text: "No key" }],
    inProgress: [{ description: "Held", claim: { holder: "ann" } }],
    unmerged: [{ description: "Over" }],
  });
});

test("every plan is counted, and its questions are found", async () => {
  const folder = machine().folder({
    "TODO.md": "- [x] Alpha\n",
    "specs/001-pay/tasks.md": "- [ ] T001 Cards\n  - Question: Which?\n- [x] T002 Cash\n",
  });
  const { plans, questions } = await folder.json("status");
  expect(plans).toMatchObject([
    { finished: 1, total: 2 },
    { finished: 1, total: 1 },
  ]);
  expect(questions).toMatchObject([{ text: "Which?" }]);
});

test.each([
  "a | b <img src=x> <!-- c",
  "[link](http://a.test) ![i](b) www.a.test https://a.test",
  "**bold** _slant_ ~~gone~~ `code` &amp; $x$ a\\*b [^1]",
  "mail ann@a.test and @bob",
])("--markdown keeps %s as text", async (words) => {
  const folder = machine().folder("- [ ] Alpha\n");
  await folder.ok(["ask", "Alpha", words]);
  await folder.ok(["add", words]);
  const tree = unified()
    .use(remarkParse)
    .use(remarkGfm)
    .parse(await folder.ok("status --markdown"));
  // remark makes a link of a bare address however it is escaped. Such a link hides nothing.
  const isBareAddress = ({ type, url, children }) => type === "link" && url.endsWith(children[0].value);
  const nodesIn = (node) =>
    isBareAddress(node) ? node.children : [node, ...(node.children ?? []).flatMap(nodesIn)];
  const nodes = nodesIn(tree);
  expect([...new Set(nodes.map(({ type }) => type))].sort()).toEqual(
    ["heading", "list", "listItem", "paragraph", "root", "strong", "text"].sort(),
  );
  const text = nodes.map(({ value = "" }) => value.replaceAll("\u2060", "")).join("");
  expect(text).toContain(`“${words}”`);
});

test("an added task that was squash-merged and then taken out waits no longer", async () => {
  const { main, fix } = team();
  await fix.ok("add Extra");
  await fix.ok("done Extra");
  fix.commit();
  await main.ok("done Alpha");
  main.commit();
  main.git("merge", "--squash", "fix");
  main.commit();
  await main.ok("rm Extra");
  await fix.ok("add Later");
  expect(await reported(main, "unmerged")).toEqual([]);
  expect((await reported(main, "added")).filter(([, branch]) => branch)).toEqual([["Later", "fix"]]);
});

test("a finished task that a worker has reopened is reported with its question, failure or start", async () => {
  const { main, fix } = team("- [x] Alpha\n- [x] Beta\n- [x] Gamma\n");
  await fix.ok("reopen Alpha");
  await fix.ok("ask Alpha Why?");
  await fail(fix, "Beta", "No key");
  await fix.ok("reopen Gamma");
  await fix.ok("start Gamma");
  expect(await reported(main, "questions")).toEqual([["Alpha", "fix", "Why?"]]);
  expect(await reported(main, "failures")).toEqual([["Beta", "fix", "No key"]]);
  expect(await reported(main, "inProgress")).toEqual([["Gamma", "fix"]]);
  await main.ok("answer Alpha So");
  expect(await fix.ok("take")).toContain("Answer: So");
});

test("--markdown escapes GH-1 as it does #1", async () => {
  const folder = machine().folder("- [ ] Alpha\n");
  await folder.ok(["ask", "Alpha", "Like #1, GH-1 or high-1?"]);
  expect(await folder.ok("status --markdown")).toContain("Like \\#1, GH\\-1 or high-1?");
});
