// Front matter, as given / running / produces.
import { describe, expect, test } from "vitest";
import { addToKey, listKeys, readKey, removeKey, setKey } from "../../src/edit/keys/index.ts";
import { applySplices, checkSplices } from "../../src/text/splice.ts";

const EDITS = { set: setKey, add: addToKey, rm: removeKey };
const yaml = (text) => `---\n${text}${text && "\n"}---\n\n# A\n`;
const toml = (text) => `+++\n${text}${text && "\n"}+++\n\n# A\n`;

/** `call` is such as "set title". A string as `content` is a value. */
function edited(source, call, content = {}) {
  const [, verb, key] = /^(\w+) (.*)$/s.exec(call);
  const splices = EDITS[verb](source, key, typeof content === "string" ? { value: content } : content);
  expect(checkSplices(source, splices)).toEqual(splices);
  return applySplices(source, splices);
}

function refusal(run) {
  try {
    run();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
}

/** Each row is: given, call, content, produces. It must hold for every line ending. */
function table(page, rows) {
  test.each(rows)("%j: %s %j", (given, call, content, produces) => {
    for (const ending of ["\n", "\r\n", "\r"]) {
      const saved = (text) => page(text).replaceAll("\n", ending);
      expect(edited(saved(given), call, content)).toBe(saved(produces));
    }
  });
}

describe("a YAML value keeps its type and quotes", () => {
  table(yaml, [
    ["a: 'Old'  # tab", "set a", "It's", "a: 'It''s'  # tab"],
    ['a: "Old"', "set a", "New", 'a: "New"'],
    ["a: x", "set a", "8", 'a: "8"'],
    ["a: x", "set a", "no", 'a: "no"'],
    ["a: x", "set a", "12:30", 'a: "12:30"'],
    ["a: x", "set a", "1,000", 'a: "1,000"'],
    ["a: x", "set a", "2024-01-02", 'a: "2024-01-02"'],
    ["a: x", "set a", "", 'a: ""'],
    ["a: x", "set a", "b: c # d", 'a: "b: c # d"'],
    ["a: x", "set a", "C#, https://e.org/?a", "a: C#, https://e.org/?a"],
    ["a: x", "set a", "b\n---\nc: d", 'a: "b\\n---\\nc: d"'],
    ["a: 'x'", "set a", "b\u2028", 'a: "b\\u2028"'],
    ["a: 1.10", "set a", "1.20", "a: 1.20"],
    ["a: 1.10", "set a", "1.1", "a: 1.1"],
    ["a: 1", "set a", "many", "a: many"],
    ["a: 12345", "set a", "01234", 'a: "01234"'],
    ["a: 0644", "set a", "0755", "a: 0755"],
    ["a: yes", "set a", "no", "a: no"],
    ["a: yes", "set a", "false", "a: false"],
    ["a: 2020-01-02", "set a", "2021-03-04 10:00:00 +0200", "a: 2021-03-04 10:00:00 +0200"],
    ["a: 2020-01-02", "set a", { data: "2021-03-04" }, "a: 2021-03-04"],
    ["a: 2020-01-02", "set a", "2021-02-30", 'a: "2021-02-30"'],
    ["a: '1'", "set a", { data: 2 }, "a: 2"],
    ["a:\nb: 1", "set a", "x", "a: x\nb: 1"],
    ["a: # c", "set a", "3", "a: 3 # c"],
    ["a: one\n  two\nb: 1", "set a", "x", "a: x\nb: 1"],
    ["a: {{title}}", "set a", "x", "a: x"],
    ["a: &x 1", "set a", "2", "a: &x 2"],
    ["a: &x 1\nb: *x", "set b", "2", "a: &x 1\nb: 2"],
    ["a: !!str 1", "set a", "2", 'a: !!str "2"'],
    ["a: [x, z]", "set a[1]", "b, c", 'a: [x, "b, c"]'],
    ["a: | # c\n    x\n    # y\nb: 1", "set a", "p\n\n---\n", "a: | # c\n    p\n\n    ---\nb: 1"],
    ["a: >-\n  x\n  y\n\nb: 1", "set a", "p", "a: >-\n  p\n\nb: 1"],
    ["a: >\n  x", "set a", "p\nq", "a: |-\n  p\n  q"],
    ["a: | # c\n  x", "set a", " p", 'a: " p" # c'],
    ["a: |\n  x", "set a", "x", "a: |\n  x"],
  ]);
});

describe("a new YAML key", () => {
  table(yaml, [
    ["", "set a", "true", "a: true"],
    ["# c", "set a", "-3", "# c\na: -3"],
    ["a: 1\n\n# end", "set b", "2024-01-02", "a: 1\nb: 2024-01-02\n\n# end"],
    ["", "set a", "1.10", 'a: "1.10"'],
    ["", "set a", "007", 'a: "007"'],
    ["", "set a", "null", 'a: "null"'],
    ["", "set a", "12345678901234567890", 'a: "12345678901234567890"'],
    ["", "set on", { data: "8" }, '"on": "8"'],
    ["", "set a", { data: 1e21 }, "a: 1.0e+21"],
    ["", "set due date", "x", "due date: x"],
    ["", 'set "a.b"', "x", "a.b: x"],
    ["", "set __proto__.a", "x", "__proto__:\n  a: x"],
    ["s:\n    a: 1", "set t.u.v", "x", "s:\n    a: 1\nt:\n    u:\n        v: x"],
    ["s: # c\nb: 1", "set s.a", "x", "s: # c\n  a: x\nb: 1"],
    ["s: { a: 1 }", "set s.b", "x", "s: { a: 1, b: x }"],
    ["s:\n- a: 1\n- a: 2", "set s[0].b", "x", "s:\n- a: 1\n  b: x\n- a: 2"],
    ["a: |+\n  x\n", "set b", "1", "a: |+\n  x\n\nb: 1"],
    ["  a: 1", "set b", "2", "  a: 1\n  b: 2"],
    ["{}", "set a", "1", "{a: 1}"],
    ["", "set a", { data: [{ b: 1, c: [null] }, []] }, "a:\n  - b: 1\n    c:\n      - null\n  - []"],
  ]);
});

describe("YAML lists and maps", () => {
  table(yaml, [
    ["a: [b,c]", "add a", "d", "a: [b,c,d]"],
    ["a: [ 'b' ]", "add a", "1", "a: [ 'b', '1' ]"],
    ["a: [1, 2,]", "add a", "3", "a: [1, 2, 3,]"],
    ["a: []", "add a", "b, c", 'a: ["b, c"]'],
    ["a: [\n  b,\n  c # d\n]", "add a", "e", "a: [\n  b,\n  c, # d\n  e\n]"],
    ["a: [b]", "add a", "b", "a: [b]"],
    ["a:\n- b # c\n# d\ne: 1", "add a", "f", "a:\n- b # c\n- f\n# d\ne: 1"],
    ["a:", "add a", "b", "a:\n  - b"],
    ["a: [b]", "add c", "d", "a: [b]\nc: [d]"],
    ["a:\n- b", "add c", "d", "a:\n- b\nc:\n- d"],
    [
      "a:\n  - d: 2020-01-02",
      "add a",
      { data: { d: "2021-01-02" } },
      "a:\n  - d: 2020-01-02\n  - d: 2021-01-02",
    ],
    ["a: [b, c, d]", "rm a", "c", "a: [b, d]"],
    ["a: [b, c, b]", "rm a", "b", "a: [c]"],
    ["a: [1, '1']", "rm a", { data: 1 }, "a: ['1']"],
    ["a: [\n  b, # 1\n  c # 2\n]", "rm a", "c", "a: [\n  b # 1\n]"],
    ["a: # c\n  - b\nd: 1", "rm a", "b", "a: [] # c\nd: 1"],
    ["a:\n  - b # 1\n  - b # 2", "rm a[0]", {}, "a:\n  - b # 2"],
    ["# above\na: 1 # beside\nb: 2", "rm a", {}, "# above\nb: 2"],
    ["a:\n  b: 1", "rm a.b", {}, "a: {}"],
    ["a:\n  - b: 1\n    c: 2", "rm a[0].b", {}, "a:\n  - c: 2"],
    ["a: |\n  x\n  # y\nb: 1", "rm a", {}, "b: 1"],
    ["a: 1", "rm a", {}, ""],
    ["a: [\n  # c\n  b\n]", "rm a", "b", "a: [\n  # c\n]"],
    ["b: &b {x: 1}\nc:\n  <<: *b", "set c.x", "2", "b: &b {x: 1}\nc:\n  <<: *b\n  x: 2"],
    ["a: # b\n  # c\n  - d", "rm a", "d", "a: [] # b\n  # c"],
    ["a:\n  - b # 1\n  - c # 2", "set a", { data: ["x", "b", "c"] }, "a:\n  - x\n  - b # 1\n  - c # 2"],
    ["a:\n  v: 1.10 # c\n  w: 1", "set a", { data: { x: 2, v: 1.1 } }, "a:\n  v: 1.10 # c\n  x: 2"],
    ["a:\n  - b", "set a", { data: "c" }, "a: c"],
    ["a: b # c", "set a", { data: ["b"] }, "a: # c\n  - b"],
    ["a.b: 1", "set a.b", "2", "a.b: 2"],
    ["a.b: 1\na:\n  b: 1", 'set "a".b', "2", "a.b: 1\na:\n  b: 2"],
    ["a:\n  b.c: 1", 'set a["b.c"]', "2", "a:\n  b.c: 2"],
  ]);
});

describe("TOML", () => {
  table(toml, [
    ["a = 'x' # c", "set a", "C:\\y", "a = 'C:\\y' # c"],
    ["a = 'x'", "set a", "it's", 'a = "it\'s"'],
    ['a = "x"', "set a", "1", 'a = "1"'],
    ["a = 1.5", "set a", "2", "a = 2.0"],
    ["a = 1", "set a", "99999999999999999999", 'a = "99999999999999999999"'],
    ['a = [\n    # "x",\n]', "add a", "b", 'a = [\n    # "x",\n    "b",\n]'],
    ["a = 2020-01-02", "set a", "2021-01-02T10:00:00Z", "a = 2021-01-02T10:00:00Z"],
    ['a = """\nx\n"""', "set a", "p\nq\n", 'a = """\np\nq\n"""'],
    ['a = """\nx\n"""', "set a", "p\n+++\n", 'a = "p\\n+++\\n"'],
    ["", "set a b", "1.10", '"a b" = "1.10"'],
    ["a = 1 # c\n[e]\nx = 1", "set b", "true", "a = 1 # c\nb = true\n[e]\nx = 1"],
    ["# about e\n[e]", "set b", "1", "b = 1\n# about e\n[e]"],
    ["[e]\n  x = 1\n\n[f]", "set e.y", "2", "[e]\n  x = 1\n  y = 2\n\n[f]"],
    ["e.x = 1\nb = 1", "set e.y", "2", "e.x = 1\ne.y = 2\nb = 1"],
    ["[e.f]\nx = 1", "set e.y", "2", "e.y = 2\n[e.f]\nx = 1"],
    ["a = 1", "add t.tags", "x", 'a = 1\nt.tags = ["x"]'],
    ["e = { x = 1 }", "set e.y", "2", "e = { x = 1, y = 2 }"],
    ["e = { x.y = 1, z = 2 }", "rm e.x.y", {}, "e = { x = {}, z = 2 }"],
    ["a = [\n  'b', # c\n]", "add a", "d", "a = [\n  'b', # c\n  'd',\n]"],
    [
      "[[r]]\nx = 1\n\n[[r]]\nx = 2",
      "add r",
      { data: { x: 3 } },
      "[[r]]\nx = 1\n\n[[r]]\nx = 2\n\n[[r]]\nx = 3",
    ],
    ["[[r]]\nx = 1\n[r.s]\ny = 1\n[[r]]\nx = 2", "rm r[0]", {}, "[[r]]\nx = 2"],
    ["a = 1\n[[r]]\nx = 1", "rm r[0]", {}, "a = 1\nr = []"],
    ["a = 1\n\n[e]\nx = 1\n\n[f]\n\n[e.g]", "rm e", {}, "a = 1\n\n[f]"],
    ["[e]\nx = 1", "rm e.x", {}, "[e]"],
    ["[e]\nx = 1 # c\ny = 2", "set e", { data: { x: 1, z: 3 } }, "[e]\nx = 1 # c\nz = 3"],
  ]);
});

describe("the page around the keys", () => {
  test.each([
    ["", "---\na: 1\n---\n"],
    ["# A", "---\na: 1\n---\n\n# A"],
    ["\n# A\n", "---\na: 1\n---\n\n# A\n"],
    ["\uFEFF# A\r\n", "\uFEFF---\r\na: 1\r\n---\r\n\r\n# A\r\n"],
    ["\uFEFF---\na: 0\n---", "\uFEFF---\na: 1\n---"],
    ["--- \n---\t\nx\n\n---\n", "--- \na: 1\n---\t\nx\n\n---\n"],
    ["\n+++\nb = 1\n+++\n", "\n+++\nb = 1\na = 1\n+++\n"],
    ["\n---\na: 0\n---\n", "\n---\na: 1\n---\n"],
    ["{{< note >}}\n", "---\na: 1\n---\n\n{{< note >}}\n"],
  ])("%j", (given, produces) => expect(edited(given, "set a", "1")).toBe(produces));
});

test("keys are listed and read", () => {
  const page = yaml(
    "v: 1.10\n'a.b': 'It''s'\nl:\n  - 2020-01-02 # c\n  - no\nid: 12345678901234567890\n1.0:",
  );
  expect(listKeys(page)).toEqual(["v", '"a.b"', "l", "id", '"1.0"']);
  expect(listKeys(page).map((key) => readKey(page, key))).toEqual([
    { text: "1.10", line: 2, data: 1.1 },
    { text: "It's", line: 3, data: "It's" },
    { text: "  - 2020-01-02 # c\n  - no", line: 4, data: ["2020-01-02", "no"] },
    { text: "12345678901234567890", line: 7, data: "12345678901234567890" },
    { text: "", line: 8, data: null },
  ]);
  const table = { text: "[e]\nd = 2020-01-02", line: 3, data: { d: "2020-01-02" } };
  expect(readKey(toml("a = 1\n[e]\nd = 2020-01-02"), "e")).toEqual(table);
  expect(listKeys("# A\n")).toEqual([]);
});

describe("refusals", () => {
  const laughs = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join(
    "\n",
  );
  const chain = laughs
    .replace(/, \*a\d+/g, "")
    .replaceAll("[", "[[[[")
    .replaceAll("]", "]]]]");
  const circle = [];
  circle.push(circle);
  test.each([
    [/^broken-front-matter.*line 3.*"a" is repeated/, yaml("a: 1\na: 2"), "set b", "1"],
    [/^broken-front-matter.*line 3/, toml("a = 1\na = 2"), "set b", "1"],
    [/^broken-front-matter.*line 3/, yaml("a: 1\nb: [c"), "set b", "1"],
    [/^broken-front-matter.*line 2.*keys with values/, yaml("Some words"), "set b", "1"],
    [/^broken-front-matter.*&x/, yaml("a: &x [*x]"), "set b", "1"],
    [/^broken-front-matter.*line 1.*above and below/, "---\na: 1\n\n# A\n", "set b", "1"],
    [/^broken-front-matter.*not indented/, " +++\na = 1\n+++\n", "set b", "1"],
    [/^broken-front-matter.*line 3.*"\.\.\."/, "---\na: 1\n...\n", "set b", "1"],
    [/^broken-front-matter.*line 3.*"\.\.\."/, "---\na: 1\n...\n\n# A\n\n---\n", "set b", "1"],
    [/^broken-front-matter.*Only YAML/, '{\n  "a": 1\n}\n', "set b", "1"],
    [/^broken-front-matter.*Only YAML/, "---js\n{ a: 1 }\n---\n", "set b", "1"],
    [/^not-found.*no front matter/, "# A\n", "rm a", {}],
    [/^not-found.*no key s.c. There are: s.a, s.b/, yaml("s: {a: 1, b: 2}"), "rm s.c", {}],
    [/^not-found.*a is a single value/, yaml("a: 1"), "set a.b", "1"],
    [/^not-found.*a list of 1 value/, yaml("a: [b]"), "set a[1]", "1"],
    [/^not-found.*no key a\[0\]/, yaml(""), "set a[0]", "1"],
    [/^not-found.*It holds "b"/, yaml("a: [b]"), "rm a", "c"],
    [/^ambiguous.*"a"."b", "a.b"/, yaml("a.b: 1\na: {b: 2}"), "set a.b", "1"],
    [/^invalid-argument.*no path/, yaml(""), "set a..b", "1"],
    [/^invalid-argument.*holds a list/, yaml("a: [b]"), "set a", "c"],
    [/^invalid-argument.*not a list/, yaml("a: b"), "add a", "c"],
    [/^invalid-argument.*either/, yaml(""), "set a", {}],
    [/^invalid-argument.*either/, yaml(""), "set a", { value: "1", data: 1 }],
    [/^invalid-argument.*JSON/, yaml(""), "set a", { data: [new Date(0)] }],
    [/^invalid-argument.*no null/, toml(""), "set a", { data: null }],
    [/^invalid-text.*half a character/, yaml(""), "set a", "\uD800"],
    [/^unsafe-edit.*anchor/, yaml("a: &x 1\nb: *x"), "set a", "2"],
    [/^unsafe-edit.*anchor/, yaml("a: &x 1\nb: *x"), "rm a", {}],
    [/^unsafe-edit.*alias/, yaml("a: &x {c: 1}\nb: *x"), "set b.c", "2"],
    [/^unsafe-edit.*alias/, yaml("b: &b {t: [x]}\nc:\n  <<: [*b]"), "add c.t", "y"],
    [/^unsafe-edit.*alias/, yaml("b: &b {s: {p: 1}}\nc:\n  <<: *b"), "set c.s.q", "2"],
    [/^ambiguous.*Title/, yaml("Title: a"), "set title", "b"],
    [/^invalid-argument.*true or false/, yaml("draft: true"), "set draft", "no"],
    [/^unsafe-edit.*tag/, yaml("a: !!str 1"), "set a", { data: 2 }],
    [/^too-large.*aliases/, yaml(`a0: &a0 x\n${laughs}`), "set b", "1"],
    [/^too-large.*100,000/, yaml(""), "set a", "x".repeat(100_000)],
    [/^too-deep/, yaml(`a0: &a0 x\n${chain}`), "set b", "1"],
    [/^too-deep/, yaml(`a: ${"[".repeat(20_000)}${"]".repeat(20_000)}`), "set b", "1"],
    [/^too-deep/, toml(`a = ${"[".repeat(20_000)}${"]".repeat(20_000)}`), "set b", "1"],
    [/^too-deep/, yaml(""), "set a", { data: circle }],
  ])("%s", (says, page, call, content) => {
    expect(refusal(() => edited(page, call, content))).toMatch(says);
  });
});
