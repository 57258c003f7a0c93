// Changing tasks in a pipeline: by `checked`, and by `editTask`.
import fc from "fast-check";
import rehypeStringify from "rehype-stringify";
import remarkGithub from "remark-github";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { VFile } from "vfile";
import { describe, expect, test } from "vitest";
import remarkTasks, { editTask, parse, selectTasks, TaskError } from "../../src/index.ts";
import remarkPreserve, { verbatim } from "../../src/remark/preserve.ts";
import { all, first, item, mdxReader, means, paragraph, reader, text } from "../preserve/support.js";
import { runs, tidyText, wildText } from "../support/documents.js";

function options(dialect) {
  let count = 0;
  return { dialect, today: "2027-03-01", createId: () => `New${++count}` };
}

const COMPILERS = [
  ["remarkPreserve", [remarkPreserve]],
  ["remark-stringify", [[remarkStringify, { bullet: "-" }]]],
];

/** The file after `change`, which gets the items that are tasks, the file and the tree. */
function process(input, change, { base = reader, after = [remarkPreserve], dialect } = {}) {
  const plugin = () => (tree, file) => void change(tasksIn(tree), file, tree);
  return base().use(remarkTasks, options(dialect)).use(plugin).use(after).processSync(input);
}

const tasksIn = (tree) => all(tree, "listItem").filter((node) => node.data?.task);

describe.each(COMPILERS)("`checked`, under %s,", (_, after) => {
  const setAll = (source, checked, base) =>
    String(
      process(
        source,
        (nodes) => {
          for (const node of nodes) node.checked = checked;
        },
        { base, after },
      ),
    );

  test.each([
    ...[">", "!", "-", "/", "?", "✓", "👍🏽", "*", "_", "`", "&", "<", ""].map(
      (symbol) => `- [${symbol}] Call 📅 2027-03-05\n`,
    ),
    "- [ ]* Optional\n",
    "- [~]Tight\n",
    "- [>]\n",
    "- [>] **Bold**\n",
    "- [*] Buy 2*3\n",
    "- [!] Defined\n\n[!]: /url\n",
    "- [>] Underlined\n  -\n",
    "- [ ] Underlined\n  -\n",
    "> - [>] Outer\n>   - [ ] Plain\n>   - [-] Inner\n",
  ])("sets the box of %j", (source) => {
    expect(setAll(source, true)).toBe(source.replace(/- \[.*?\]/g, "- [x]"));
    expect(setAll(source, false)).toBe(source.replace(/- \[.*?\]/g, "- [ ]"));
  });

  const inline = (node) => node.children[0].children;
  const strike = (node) => (node.children[0].children = [{ type: "delete", children: inline(node) }]);
  const prepend = (node) => inline(node).unshift(text("URGENT "));

  test.each([
    ["strikes the text", "- [>] b\n", strike, "- [>] ~~b~~\n"],
    ["puts a text first", "- [>] b\n", prepend, "- [>] URGENT b\n"],
    ["does so before Kiro's star", "- [-]* b\n", prepend, "- [-]* URGENT b\n"],
    ["does so before a link's brackets", "- [!] b\n\n[!]: /u\n", prepend, "- [!] URGENT b\n\n[!]: /u\n"],
    ["puts words first", "- [>] b\n", (node) => (inline(node)[0].value = "Do [>]"), "- [>] Do b\n"],
    ["replaces the data", "- [>] b\n", (node) => (node.data = { hProperties: {} }), "- [>] b\n"],
  ])("leaves one box, at the start, if a plugin %s", (_, source, change, expected) => {
    for (const checked of [null, true, false]) {
      const box = checked === null ? "$&" : `- [${checked ? "x" : " "}]`;
      for (const fields of [undefined, {}]) {
        const edit = ([node], file) => {
          change(node);
          node.checked = checked;
          if (fields) editTask(file, node, fields);
        };
        expect(String(process(source, edit, { after }))).toBe(expected.replace(/- \[.\]/, box));
      }
    }
  });

  test.each([
    ["the children of another", (old) => ({ type: "listItem", children: old.children })],
    ["verbatim", () => verbatim("- [>] b")[0].children[0]],
  ])("sets the box of an item made from %s", (_, make) => {
    const change = ([node], _file, tree) => {
      first(tree, "list").children = [Object.assign(make(node), { checked: true })];
    };
    expect(String(process("- [>] b\n", change, { after }))).toBe("- [x] b\n");
  });

  test("finds a box that an earlier plugin moved", () => {
    const base = reader().use(() => (tree) => void strike(first(tree, "listItem")));
    expect(setAll("- [>] b\n", true, base)).toBe("- [x] ~~b~~\n");
  });

  test("sets a box without remark-gfm", () => {
    expect(setAll("- [ ] a\n- [>] b\n", true, unified().use(remarkParse))).toBe("- [x] a\n- [x] b\n");
  });

  test("leaves brackets that follow a real box", () => {
    expect(parse(setAll("- [ ] [ ] a\n", true)).tasks).toMatchObject([
      { symbol: "x", description: expect.stringMatching(/\[ \] a$/) },
    ]);
  });

  test("goes with other changes, and with a plugin that takes the old box out itself", () => {
    const file = process(
      "- [>] a\n- [>] b\n",
      ([a, b], _file, tree) => {
        a.checked = b.checked = true;
        a.children[0].children.at(-1).value = " c";
        b.children = [paragraph("d")];
        first(tree, "list").children.unshift(item("e"));
      },
      { after },
    );
    expect(String(file)).toBe("- e\n- [x] c\n- [x] d\n");
  });
});

describe("editTask", () => {
  const WEEKLY = "- [>] Water __all__ 🔁 every week 📅 2027-03-05\n- [ ] Rest\n";
  const done = { status: "done" };

  test.each(COMPILERS)("stamps a task and adds its next instance, under %s", (name, after) => {
    const all = name === "remarkPreserve" ? "__all__" : "**all**";
    expect(String(process(WEEKLY, ([node], file) => editTask(file, node, done), { after }))).toBe(
      `- [x] Water ${all} ✅ 2027-03-01 🔁 every week 📅 2027-03-05\n- [ ] Water ${all} 🔁 every week 📅 2027-03-12\n- [ ] Rest\n`,
    );
  });

  test.each(COMPILERS)("writes a field as the file does, under %s", (_, after) => {
    const source = "- [>] a [due:: 2027-03-05]\n";
    const doc = parse(source, options());
    const file = process(source, ([node], file) => editTask(file, node, done), { after });
    expect(String(file)).toBe(doc.edit(doc.tasks[0].id, done).document.source);
    expect(String(file)).toContain("[completion:: 2027-03-01]");
  });

  test("keeps the node, and keeps the tasks on the tree and the file current", () => {
    expect.assertions(6);
    process(WEEKLY, ([node, rest], file, tree) => {
      expect(selectTasks(file.data.taskDocument, { status: "open" })).toEqual([rest.data.task]);
      const change = editTask(file, node, done);
      expect(node).toMatchObject({
        checked: true,
        data: { task: change.task },
        position: { start: { line: 1 } },
      });
      expect(tasksIn(tree).indexOf(rest)).toBe(2);
      expect(tasksIn(tree).map(({ data }) => data.task)).toEqual(file.data.tasks);
      expect(file.data.taskDocument).toBe(change.document);
      expect(selectTasks(file.data.taskDocument, { status: "open" })).toEqual([
        ...change.recurred,
        rest.data.task,
      ]);
    });
  });

  test("keeps what plugins change before, between and after its calls", () => {
    const source = "Title\n===\n\n+ [ ] See #12 🔁 daily 📅 2027-03-05\n+ [>] b\n+ [!] c\n";
    const file = process(source, ([a, b, c], file, tree) => {
      first(tree, "text").value = "Plan";
      remarkGithub({ repository: "x/y" })(tree, file);
      const link = first(a, "link");
      editTask(file, a, done);
      expect(first(a, "link")).toBe(link);
      b.checked = true;
      c.children[0].children.at(-1).value = " d";
      editTask(file, c, { priority: "high" });
      expect(b.data.task.status).toBe("done");
      tree.children.push(paragraph("End"));
    });
    const see = "See [#12](https://github.com/x/y/issues/12)";
    expect(String(file)).toBe(
      `Plan\n===\n\n+ [x] ${see} ✅ 2027-03-01 🔁 daily 📅 2027-03-05\n+ [ ] ${see} 🔁 daily 📅 2027-03-06\n+ [x] b\n+ [!] d ⏫\n\nEnd\n`,
    );
  });

  const [LINK12, LINK13] = [12, 13].map((n) => `[#${n}](https://github.com/x/y/issues/${n})`);
  const link = remarkGithub.bind(undefined, { repository: "x/y" });

  test.each([
    [
      "- [ ] a\n  - see #12\n  - old\n",
      ({ notes }) => ({ notes: notes.slice(0, 1) }),
      `- [ ] a\n  - see ${LINK12}\n`,
    ],
    [
      "- [ ] a\n  - see #12\n  - see #13\n",
      ({ notes }) => ({ notes: [`${notes[1]} too`, "New"] }),
      `- [ ] a\n  - see ${LINK13} too\n  - New\n`,
    ],
    [
      "- [ ] Fix #12\n",
      (task) => ({ description: `${task.description} today` }),
      `- [ ] Fix ${LINK12} today\n`,
    ],
    ["- [>] Fix #12 and #13\n", () => ({ description: "Close #12." }), `- [>] Close ${LINK12}.\n`],
    ["- [ ] Fix #12\n", () => ({ description: `Fix ${LINK12} now` }), `- [ ] Fix ${LINK12} now\n`],
    ["- [ ] Fix #12\n", () => ({ description: "Other words" }), "- [ ] Other words\n"],
  ])("keeps a plugin's links in fields that come from data.task: %j", (source, fieldsOf, expected) => {
    const edit = ([node], file) => editTask(file, node, fieldsOf(node.data.task));
    expect(String(process(source, edit, { base: reader().use(link) }))).toBe(expected);
    const linkFirst = (nodes, file, tree) => [link()(tree, file), edit(nodes, file)];
    expect(String(process(source, linkFirst))).toBe(expected);
  });

  test("keeps the words and notes that a plugin added, and brings back none that it removed", () => {
    const file = process("- [ ] a\n  - b\n  - c\n", ([node], file) => {
      const { description, notes } = node.data.task;
      first(node, "text").value = "URGENT a";
      first(node, "list").children.shift();
      first(node, "list").children.push(item("d"), item("e"));
      editTask(file, node, { description: `${description} today`, notes: [...notes, "f"] });
    });
    expect(String(file)).toBe("- [ ] URGENT a today\n  - c\n  - d\n  - e\n  - f\n");
  });

  test("refuses a text that keeps part of what a plugin changed, and then takes a fresh one", () => {
    const file = process("- [ ] a b\n", ([node], file) => {
      node.children[0].children = [{ type: "delete", children: node.children[0].children }];
      const edit = () => editTask(file, node, { description: node.data.task.description.replace("b", "c") });
      expect(edit).toThrow(expect.objectContaining({ code: "stale-change" }));
      edit();
    });
    expect(String(file)).toBe("- [ ] ~~a c~~\n");
  });

  test.each([
    ["an item", (node) => node],
    ["its paragraph", (node) => ({ ...node })],
  ])("edits the first place if %s is in the tree twice", (_, repeat) => {
    const file = process("- [ ] a\n- [ ] b\n", ([node], file, tree) => {
      first(tree, "list").children.push(repeat(node));
      editTask(file, node, { ...done, priority: "high" });
    });
    expect(String(file)).toBe("- [x] a ⏫\n- [ ] b\n- [ ] a\n");
  });

  test("takes an item that a plugin has just added", () => {
    const file = process("+ [ ] a\n", (_nodes, file, tree) => {
      const added = [item("b", false), ...verbatim("- [>] [[c]]")[0].children];
      first(tree, "list").children.push(...added);
      for (const node of added) editTask(file, node, { due: "2027-04-01" });
    });
    expect(String(file)).toBe("+ [ ] a\n+ [ ] b 📅 2027-04-01\n+ [>] [[c]] 📅 2027-04-01\n");
  });

  test("tells twins apart, and removes the one that is deleted on completion", () => {
    const twin = "- [ ] a 🆔 x 🏁 delete\n";
    expect.assertions(2);
    const file = process(twin.repeat(4), (nodes, file, tree) => {
      editTask(file, nodes[0], done);
      expect(tasksIn(tree).map((node) => nodes.indexOf(node))).toEqual([1, 2, 3]);
    });
    expect(parse(String(file)).tasks).toHaveLength(3);
  });

  test("shows in HTML", () => {
    const change = ([a, b], file) => [editTask(file, a, done), editTask(file, b, { status: "failed" })];
    expect(
      String(process("- [>] a\n- [x] b\n", change, { after: [remarkRehype, rehypeStringify] }))
        .split("\n")
        .slice(1, 3),
    ).toEqual([
      '<li class="task-list-item" data-status="done"><input type="checkbox" checked disabled> a</li>',
      '<li class="task-list-item" data-status="failed"><input type="checkbox" disabled> b</li>',
    ]);
  });

  test("works inside MDX elements", () => {
    const source = "<Tabs>\n\t<Tab a='b'>\n\t\t- [>] c\n\t</Tab>\n</Tabs>\n\n<Box>\n\n- [ ] d\n\n</Box>\n";
    const change = ([c, d], file) => [editTask(file, d, { note: "e" }), editTask(file, c, done)];
    expect(String(process(source, change, { base: mdxReader }))).toBe(
      source.replace("[>]", "[x]").replace("d\n", "d\n  - e\n"),
    );
  });

  test("adds a line inside a directive", () => {
    const change = ([node], file) => editTask(file, node, { note: "c" });
    expect(String(process(":::a\n- [ ] b\n:::\n", change, { base: mdxReader }))).toBe(
      ":::a\n- [ ] b\n  - c\n:::\n",
    );
  });

  test.each(["<A>\n\t- [ ] b\n</A>\n"])(
    "adds no line where plain markdown reads %j differently",
    (source) => {
      expect(() =>
        process(source, ([node], file) => editTask(file, node, { note: "c" }), { base: mdxReader }),
      ).toThrow(
        expect.objectContaining({ code: "unsafe-edit", message: expect.stringMatching(/Put blank lines/) }),
      );
    },
  );

  test.each([{ description: "Close the {" }, { note: "Keep it <3 kB" }])(
    "refuses %j, which is an error in MDX, and can go on",
    (fields) => {
      const change = ([a, b], file) => {
        expect(() => editTask(file, a, fields)).toThrow(expect.objectContaining({ code: "invalid-text" }));
        editTask(file, b, done);
        editTask(file, a, { description: "Close the `{`" });
      };
      expect(String(process("- [ ] a\n- [ ] b\n", change, { base: mdxReader }))).toBe(
        "- [ ] Close the `{`\n- [x] b\n",
      );
    },
  );

  const FORMULA = "$$\n- [ ] formula\n$$\n";
  test.each([
    ["one more", `- [>] a\n\n${FORMULA}\n- [>] b\n`, { note: "c" }],
    ["none", "<A>\n\t- [>] a\n\t- [>] b\n</A>\n", {}],
    ["another", `<A>\n\t- [>] a\n</A>\n\n${FORMULA}\n- [>] b\n`, { note: "c" }],
  ])("keeps to the pipeline's tasks where plain markdown sees %s", (_, source, fields) => {
    const changes = [
      () => {},
      (node) => (node.checked = true),
      (node) => node.children.push(paragraph("More")),
    ];
    for (const change of changes) {
      const edit = ([a, b], file, tree) => {
        change(a);
        editTask(file, b, { ...done, ...fields });
        expect(tasksIn(tree)).toEqual([a, b]);
        expect(file.data.tasks).toEqual([a.data.task, b.data.task]);
      };
      expect(String(process(source, edit, { base: mdxReader }))).toContain("- [x] b\n");
    }
  });

  test("keeps an HTML block that nothing closes as it is", () => {
    const source = "- [ ] a\n  <!--\nb\n";
    expect(String(process(source, ([node], file) => editTask(file, node, done)))).toBe(
      source.replace("[ ]", "[x]"),
    );
  });

  test("keeps the byte order mark of a file of bytes", () => {
    const file = process(new VFile(Buffer.from("\uFEFF- [>] a\r\n")), ([node], file) =>
      editTask(file, node, done),
    );
    expect(file.value).toBe("\uFEFF- [x] a\r\n");
  });

  test("refuses what doc.edit refuses and what is no task of the file, and changes nothing", () => {
    const source = "- [ ] a\n- plain\n";
    const refusal = (code) => expect.objectContaining({ name: "TaskError", code });
    const file = process(source, ([node], file, tree) => {
      expect(() => editTask(file, node, { due: "2027-02-30" })).toThrow(refusal("invalid-date"));
      expect(() => editTask(file, all(tree, "listItem")[1], done)).toThrow(refusal("not-found"));
      expect(() => editTask(file, structuredClone(node), done)).toThrow(refusal("not-found"));
      expect(() => editTask(new VFile(source), node, done)).toThrow(refusal("invalid-argument"));
    });
    expect(String(file)).toBe(source);
  });

  test("parses a few lines for each edit, and not the file", () => {
    let parsed = 0;
    const base = reader().use(function () {
      const { parser } = this;
      this.parser = (text, file) => {
        parsed += text.length;
        return parser(text, file);
      };
    });
    const source = `- [ ] all\n${Array.from({ length: 60 }, (_, index) => `\t- [ ] task ${index} 🔁 daily\n`).join("")}`;
    const file = process(
      source,
      ([, ...nodes], file) => {
        for (const node of nodes) {
          first(node, "text").value = `my ${first(node, "text").value}`;
          editTask(file, node, done);
        }
      },
      { base },
    );
    expect(String(file).match(/\[ \] my task/g)).toHaveLength(60);
    expect(parsed).toBeLessThan(source.length * 25);
  });

  const FIELDS = [
    ...["done", "done", "done", "open", "in-progress", "cancelled"].map((status) => () => ({ status })),
    () => ({ description: "See [[Page]] and _this_ 2*3" }),
    () => ({ due: "2027-04-01", priority: "high" }),
    () => ({ note: "A [note]", status: "done" }),
    () => ({ notes: [] }),
    () => ({ notes: ["First", "Second"] }),
    () => ({ recurrence: "every day", onCompletion: "delete", status: "done" }),
    (other) => ({ dependsOn: [other.id] }),
  ];
  const DIALECT_FILES = {
    kanban:
      "---\nkanban-plugin: board\n---\n\n## Next\n\n- [ ] a @{2027-03-05}\n\n## Doing\n\n- [ ] b\n\t- [ ] c\n- [ ] d\n\n## Done\n\n**Complete**\n\n",
    obsidian:
      "- [ ] a [repeat:: every day] [due:: 2027-03-05]\n- [/] b [id:: x]\n\t- [ ] c  [priority:: high]\n",
    "spec-kit": "## Phase 1: Setup\n\n- [ ] T001 a\n- [ ] T002 [P] b\n- [ ] T003 [US1] c (depends on T001)\n",
    kiro: "- [ ] 1. a\n  - [-] 1.1 b\n    - _Requirements: 1.1_\n  - [ ]* 1.2 c\n\n- [ ] 2. d\n",
  };
  const steps = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...FIELDS), fc.nat()), {
    minLength: 1,
    maxLength: 4,
  });

  /** What `act` gives, or the code of its refusal. */
  function outcomeOf(act) {
    try {
      return act();
    } catch (error) {
      if (error instanceof TaskError) return error.code;
      throw error;
    }
  }

  test.each([
    ["tidy", tidyText, undefined, 100],
    ["wild", wildText(), undefined, 100],
    ...Object.entries(DIALECT_FILES).map(([dialect, text]) => [dialect, fc.constant(text), dialect, 20]),
  ])("gives the text and the tasks of doc.edit, on %s files", (_, texts, dialect, count) => {
    let edits = 0;
    const property = fc.property(texts, steps, (source, steps) => {
      let doc = parse(source, options(dialect));
      fc.pre(doc.tasks.length > 0 && (!!dialect || !/^\uFEFF?(---|\+\+\+)/.test(source)));
      const file = process(
        source,
        (_nodes, file, tree) => {
          for (const [index, fieldsFor, other] of steps) {
            const { tasks } = doc;
            if (tasks.length === 0) return;
            const [at, fields] = [index % tasks.length, fieldsFor(tasks[other % tasks.length])];
            const wanted = outcomeOf(() => doc.edit(tasks[at].id, fields));
            const nodes = tasksIn(tree);
            const attempt = () => outcomeOf(() => editTask(file, nodes[at], fields));
            let got = attempt();
            if (got.warnings?.[0]?.includes("call editTask once more")) got = attempt();
            expect(nodes.filter((node) => !tasksIn(tree).includes(node))).toHaveLength(
              wanted.removed?.length ?? 0,
            );
            expect(got.splices ?? got).toEqual(wanted.splices ?? wanted);
            doc = wanted.document ?? doc;
            if (wanted.splices?.length > 0) edits++;
            expect(tasksIn(tree).map(({ data }) => data.task)).toEqual(doc.tasks);
            expect(means(doc.source, tree), doc.source).toBe(true);
          }
        },
        { dialect },
      );
      expect(String(file)).toBe(doc.source);
    });
    const { seed, numRuns } = runs(count);
    fc.assert(property, { seed, numRuns });
    expect(edits).toBeGreaterThan(numRuns);
  });
});

describe("a next instance", () => {
  const source = "- [ ] Water 🔁 every day 📅 2027-03-01\n  - [ ] Ferns\n- [ ] Dig\n";
  const finishAll = () => (tree, file) =>
    visit(tree, "listItem", (node) => void editTask(file, node, { status: "done" }));
  const states = ({ data }) => data.tasks.map(({ description, status }) => `${description} ${status}`).join();

  test("stays open when `visit` comes to it", () => {
    const file = reader().use(remarkTasks, options()).use(finishAll).use(remarkPreserve).processSync(source);
    expect(states(file)).toBe("Water done,Ferns done,Water open,Dig done");
  });

  test("takes other edits, and is finished when that is asked again", () => {
    process(source, ([water], file, tree) => {
      editTask(file, water, { status: "done" });
      const next = first(tree, "list").children[1];
      expect(editTask(file, next, { due: "2027-04-01" }).task.due).toBe("2027-04-01");
      const { splices, warnings } = editTask(file, next, { status: "done" });
      expect([splices, warnings]).toEqual([[], [expect.stringContaining("left open")]]);
      expect(editTask(file, next, { status: "done" }).recurred[0].due).toBe("2027-04-02");
    });
  });
});

test("a closer stays last through a plugin's new item and edits of tasks", () => {
  const file = process("::: tip\n- [ ] Dig\n:::\n", ([dig], file, tree) => {
    const plant = item("Plant", false);
    first(tree, "list").children.push(plant);
    editTask(file, dig, { note: "Deep" });
    editTask(file, plant, { note: "Beans" });
    first(tree, "list").children.push(item("Water", false));
  });
  expect(String(file)).toBe("::: tip\n- [ ] Dig\n  - Deep\n- [ ] Plant\n  - Beans\n- [ ] Water\n:::\n");
});
