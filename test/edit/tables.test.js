// Tables, as given / running / produces.
import { describe, expect, test } from "vitest";
import * as md from "../../src/edit/index.ts";
import { parse } from "../../src/index.ts";
import { editing, refusal } from "./support.js";

const lines = (...rows) => `${rows.join("\n")}\n`;
const HEAD = ["| Phase   | Status |", "|---------|--------|"];
const [BUILD, RETRIES] = ["| Build   | done   |", "| Retries | todo   |"];
const PLAN = lines(...HEAD, BUILD, RETRIES);
const dataOf = (source, place = { table: 1 }) => md.get(parse(source), place).data;

test.each([
  ["escapes", "a|b\n-|-\n`x\\|y`|z\\\\|\n", [{ a: "`x|y`", b: "z\\\\" }]],
  [
    "short and long rows",
    "a|b\n-|-\n|1\n|1|2|3|\n",
    [
      { a: "1", b: "" },
      { a: "1", b: "2" },
    ],
  ],
  [
    "columns with one name or none",
    "||a|a|__proto__|\n|-|-|-|-|\n|1|2|3|4|\n",
    JSON.parse('[{"[1]":"1","a[1]":"2","a[2]":"3","__proto__":"4"}]'),
  ],
  ["a template's filter", "a|b\n-|-\n|{{ x | upcase }}|2|\n", [{ a: "{{ x | upcase }}", b: "2" }]],
  ["a loop", "a|b\n-|-\n{% for x in y %}\n|1|2|\n{% endfor %}\nText\n", [{ a: "1", b: "2" }]],
  ["templates in cells", "a|b\n-|-\n{% x %} | {% y %}\n", [{ a: "{% x %}", b: "{% y %}" }]],
  ["a closer", "::: tip\na|b\n-|-\n1|2\n:::\n3|4\n", [{ a: "1", b: "2" }]],
  ["a block id", "> a|b\n> -|-\n> 1|2\n> ^sums\n", [{ a: "1", b: "2" }]],
])("a table with %s is read", (_, source, rows) => {
  expect(dataOf(source)).toEqual(rows);
});

describe("a row", () => {
  const TWO = `## A\n\n${PLAN}\n## B\n\n| Name | a=b |\n|-|-|\n| **Build** | c=d |\n| x=y | |\n`;

  test.each([
    [{ row: "Build" }, 5],
    [{ row: "status = todo" }, 6],
    [{ row: "Build", section: "B" }, 12],
    [{ row: "Build", table: 2 }, 12],
    [{ row: "a=b=c=d" }, 12],
    [{ row: "x=y" }, 13],
    [{ row: "a=b=" }, 13],
  ])("is found by %j", (place, line) => {
    expect(md.get(parse(TWO), place).line).toBe(line);
  });

  test.each([
    ["get", [{ row: "build" }], /nearest: Build \(line 5\); \*\*Build/],
    ["get", [{ row: "Retrie" }], /nearest: Retries/],
    ["get", [{ table: 2, section: "A" }], /1 table\. 1: line 3, Phase \| Status/],
    ["get", [{ row: "Retries[]" }], /No row/],
    ["get", [{ row: "a=b=*" }], /No row/],
    ["get", [{ table: 0 }], /whole number from 1/],
    ["add", [{}, { cells: { Name: "x" } }], /--table from 2 tables/],
    ["set", [{ row: "Retries" }, { cells: { Statu: "x" } }], /nearest: Status/],
    ["set", [{ row: "Retries" }, { cells: { Status: "x", status: "y" } }], /twice/],
    ["set", [{ row: "Retries" }, { cells: { Status: "a\nb" } }], /<br>/],
    ["set", [{ row: "Retries" }, "::: | x"], /table would end/],
    ["set", [{ row: "Retries" }, "# a | b"], /table would end/],
    ["set", [{ row: "Retries" }, "done"], /--cell/],
    ["set", [{ row: "Retries" }, "| a | b | c |"], /at most 2 cells/],
    ["set", [{ table: 1 }, { cells: { Status: "x" } }], /--row/],
    ["set", [{ table: 1 }, "Text"], /one whole table/],
    ["move", [{ row: "Retries" }, { after: "x=y" }], /No row/],
  ])("%s %j is refused", (verb, args, message) => {
    expect(refusal(() => editing(TWO, verb, ...args)).message).toMatch(message);
  });
});

test.each([
  ["a sign in code", "a|b\n-|-\n`_id`|1\n", "remove", [{ row: "id" }], /No row/],
  ["another case", "a|b\n-|-\n`-v`|1\n", "remove", [{ row: "-V" }], /No row/],
  [
    "a second row of its name",
    "a|b\n-|-\nx|1\nx|2\n",
    "remove",
    [{ row: "x" }],
    /2 rows: \[1\] x \(line 3\); \[2\] x/,
  ],
  ["a head among the rows", "a|b\n-|-\n", "add", [{ table: 1 }, "a|b\n-|-\n1|2"], /only the rows/],
  ["a stray pipe", "a|b\n-|-\nx|[[P|al]]\n", "set", [{ row: "x" }, { cells: { b: "z" } }], /more cells/],
  [
    "a template's filter",
    "a|b\n-|-\nx|1\n",
    "set",
    [{ row: "x" }, { cells: { b: "{{ a | b }}" } }],
    /whole row/,
  ],
  [
    "a loop",
    "a|b\n-|-\nx|1\n{% for a in b %}\ny|2\n{% endfor %}\n",
    "move",
    [{ row: "x" }, { after: "y" }],
    /loop/,
  ],
])("%s makes an edit doubtful", (_, source, verb, args, message) => {
  expect(refusal(() => editing(source, verb, ...args)).message).toMatch(message);
});

const cells = (values) => ({ cells: values });
const [first, table] = [{ row: "1" }, { table: 1 }];

describe.each([
  [
    "set",
    [
      [
        "a value that does not fit",
        PLAN,
        [{ row: "Build" }, cells({ Status: "in progress" })],
        lines(...HEAD, "| Build   | in progress |", RETRIES),
      ],
      [
        "a short one after that",
        lines(...HEAD, "| Build   | in progress |", RETRIES),
        [{ row: "Build" }, cells({ Status: "done" })],
        PLAN,
      ],
      [
        "nothing",
        PLAN,
        [{ row: "Build" }, cells({ Status: "" })],
        lines(...HEAD, "| Build   |        |", RETRIES),
      ],
      [
        "wide characters",
        PLAN,
        [{ row: "Build" }, cells({ Status: "✅完" })],
        lines(...HEAD, "| Build   | ✅完   |", RETRIES),
      ],
      [
        "right and centre",
        lines("| a |    b |   c   |", "| - | ---: | :---: |", "| 1 |   20 |  abc  |"),
        [first, cells({ b: "3", c: "x" })],
        lines("| a |    b |   c   |", "| - | ---: | :---: |", "| 1 |    3 |   x   |"),
      ],
      [
        "flush left under a right rule",
        "| a | b    |\n| - | ---: |\n| 1 | 20   |\n",
        [first, cells({ b: "3" })],
        "| a | b    |\n| - | ---: |\n| 1 | 3    |\n",
      ],
      [
        "a table that is not aligned",
        "| Foo | Bar |\n| --- | --- |\n| 1 | Long text |\n",
        [first, cells({ Bar: "x" })],
        "| Foo | Bar |\n| --- | --- |\n| 1 | x |\n",
      ],
      [
        "a backslash before the pipe",
        "|a|b|\n|-|-|\n|1|2|\n",
        [first, cells({ a: "c:\\" })],
        "|a|b|\n|-|-|\n|c:\\ |2|\n",
      ],
      [
        "a first cell that would be a list",
        "a | b\n--|--\n1 | 2\n",
        [first, cells({ a: "- x" })],
        "a | b\n--|--\n|- x | 2\n",
      ],
      ["an empty last cell", "a | b\n--|--\n1 | 2\n", [first, cells({ b: "" })], "a | b\n--|--\n1 |  |\n"],
      [
        "a cell that the row lacks",
        "| a | b | c |\n|-|-|-|\n| 1 |\n",
        [first, cells({ c: "x" })],
        "| a | b | c |\n|-|-|-|\n| 1 | | x |\n",
      ],
      ["a whole row", "- a|b\n  -|-\n  1|2", [first, "| 3 | 4 |\n"], "- a|b\n  -|-\n  | 3 | 4 |"],
      ["a whole table", "> a|b\n> -|-\n", [table, "c|d\n-|-\n1|2\n"], "> c|d\n> -|-\n> 1|2\n"],
    ],
  ],
  [
    "add",
    [
      [
        "a first row",
        "1. | a | b |\r\n   |---|---|",
        [{}, cells({ b: "x" })],
        "1. | a | b |\r\n   |---|---|\r\n   |   | x |",
      ],
      [
        "a row before another",
        PLAN,
        [{ before: "Retries" }, cells({ Phase: "Test" })],
        lines(...HEAD, BUILD, "| Test    |        |", RETRIES),
      ],
      ["a row above a note", `${PLAN}A note\n`, [table, "| x | y |"], `${PLAN}| x | y |\nA note\n`],
      ["a row with a filter", PLAN, [table, "| x | {{ a | b }} |"], `${PLAN}| x | {{ a | b }} |\n`],
      [
        "a row above a closer",
        `::: tip\n${PLAN}:::\n`,
        [table, "| x | y |"],
        `::: tip\n${PLAN}| x | y |\n:::\n`,
      ],
      [
        "a row below a loop",
        "a|b\n-|-\n{% for x in y %}\n1|2\n{% endfor %}\n",
        [table, cells({ a: "3", b: "4" })],
        "a|b\n-|-\n{% for x in y %}\n1|2\n{% endfor %}\n3|4\n",
      ],
    ],
  ],
  [
    "move",
    [
      [
        "a row down",
        PLAN.trimEnd(),
        [{ row: "Build" }, { after: "Retries" }],
        lines(...HEAD, RETRIES, BUILD).trimEnd(),
      ],
      ["a row up", PLAN, [{ row: "Retries" }, { before: "Build" }], lines(...HEAD, RETRIES, BUILD)],
      ["a row to where it is", PLAN, [{ row: "Build" }, { after: "Build" }], PLAN],
    ],
  ],
  [
    "remove",
    [
      [
        "the last row above a closer",
        `::: tip\n${PLAN}:::\n`,
        [{ row: "Retries" }],
        lines("::: tip", ...HEAD, BUILD, ":::"),
      ],
      ["a table with a class", `One\n\n${PLAN}{: .wide}\n`, [table], "One\n"],
      ["a table with a block id", `One\n\n${PLAN}\n^id\n`, [table], "One\n"],
      [
        "a table below an example",
        `{% highlight md %}\n\n${PLAN}\n{% endhighlight %}\n\n<!-- prettier-ignore -->\n${PLAN}`,
        [table],
        `{% highlight md %}\n\n${PLAN}\n{% endhighlight %}\n`,
      ],
      ["a table with percent signs", "a|b\n-|-\n| %% |x\n|y|z\n\n## B\nA %% b\n", [table], "## B\nA %% b\n"],
      ["a table above a note", `${PLAN}A note\n`, [table], "A note\n"],
      ["a table", `One\n\n${PLAN}\nTwo\n`, [table], "One\n\nTwo\n"],
      ["a table above a closer", `::: tip\n${PLAN}:::\n`, [table], "::: tip\n:::\n"],
    ],
  ],
])("%s", (verb, cases) => {
  test.each(cases)("%s", (_, source, args, result) => {
    expect(editing(source, verb, ...args)).toBe(result);
  });
});
