// Edits of generated and of real front matter, judged by other parsers' reading of the result.
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse as parseYaml, stringify as stringifyYaml } from "yaml";
import * as md from "../../src/edit/index.ts";
import { parse } from "../../src/index.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { runs } from "../support/documents.js";
import { editing } from "./support.js";

const one = (...values) => fc.constantFrom(...values);
const BODY = "\n# A\n\n---\n";
const PIECES = [
  "a",
  " ",
  "no",
  "1.10",
  "12:30",
  "2020-01-02",
  ": ",
  " #",
  ",",
  "'",
  '"',
  "\\",
  "\n",
  "---",
  "+++",
  "[",
  "{",
  "é",
  "- ",
  "*",
  "~",
];
const text = fc.array(one(...PIECES), { maxLength: 3 }).map((pieces) => pieces.join(""));
const name = one("a", "b", "c", "d e", "f.g");
const { value, map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    fc.integer(),
    fc.boolean(),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("map"),
  ),
  map: fc.dictionary(name, tie("value"), { maxKeys: 3, noNullPrototype: true }),
}));

const yamlStyle = fc.record({
  indent: one(2, 4),
  indentSeq: fc.boolean(),
  collectionStyle: one("any", "any", "flow"),
  defaultStringType: one("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL"),
  defaultKeyType: one("PLAIN"),
  compat: one("yaml-1.1"),
  aliasDuplicateObjects: one(false),
});
const readYaml = (version) => (source) => parseYaml(source, { version }) ?? {};
const LANGUAGES = {
  YAML: { fence: "---", write: stringifyYaml, readers: [readYaml("1.1"), readYaml("1.2")] },
  TOML: { fence: "+++", write: (data) => stringifyToml(data), readers: [parseToml] },
};

const plain = (data) => JSON.parse(JSON.stringify(data));
const isGroup = (data) => typeof data === "object" && data !== null;
const stepsIn = (data) => (Array.isArray(data) ? [...data.keys()] : Object.keys(data));
const pathsIn = (data) =>
  isGroup(data)
    ? stepsIn(data).flatMap((step) => [[step], ...pathsIn(data[step]).map((rest) => [step, ...rest])])
    : [];
const keyOf = (path) => path.map((step) => `[${JSON.stringify(step)}]`).join("");

test.each(Object.entries(LANGUAGES))(
  "%s has the old data with just the one change",
  (_, { fence, write, readers }) => {
    const made = { set: 0, add: 0, remove: 0 };
    const verbs = one("set", "add", "remove");
    const property = fc.property(
      map,
      yamlStyle,
      verbs,
      fc.nat(),
      value,
      one("\n", "\r\n"),
      (data, style, verb, pick, fresh, ending) => {
        const written = `${write(data, style).replace(/\n?$/, "\n")}`;
        fc.pre(
          !written.includes(`\n${fence}`) &&
            readers.every((read) => isDeepStrictEqual(plain(read(written)), data)),
        );
        const source = `${fence}\n# note\n${written}${fence}\n${BODY}`.replaceAll("\n", ending);
        const paths = [...pathsIn(data), ["new"]];
        const path = paths[pick % paths.length];
        const wanted = structuredClone(data);
        const [parent, last] = [path.slice(0, -1).reduce((inner, step) => inner[step], wanted), path.at(-1)];
        const old = parent[last];
        if (verb === "set") parent[last] = fresh;
        else if (verb === "remove") {
          fc.pre(old !== undefined);
          if (Array.isArray(parent)) parent.splice(last, 1);
          else delete parent[last];
        } else {
          fc.pre(old === undefined || (Array.isArray(old) && !isGroup(fresh) && !old.includes(fresh)));
          parent[last] = [...(old ?? []), fresh];
        }

        const result = editing(
          source,
          verb,
          { key: keyOf(path) },
          verb === "remove" ? undefined : { data: fresh },
        );
        const [, keys, body] = result.split(new RegExp(`^[${fence[0]}]{3}${ending}`, "m"), 3);
        expect(result.endsWith(`${fence}\n${BODY}`.replaceAll("\n", ending)) && body).toBe(
          `${ending}# A${ending}${ending}${fence === "---" ? "" : `---${ending}`}`,
        );
        expect(keys).toContain("# note");
        for (const read of readers) expect(plain(read(keys))).toEqual(wanted);
        made[verb]++;
      },
    );
    fc.assert(property, runs(300));
    expect(Math.min(...Object.values(made))).toBeGreaterThan(20);
  },
);

describeCorpus("on every real page", () => {
  test("each key is set back unchanged, and changed with no other byte touched", () => {
    let count = 0;
    for (const { name: file, text: source } of ["flavours", "markdown", "mdx", "plans", "obsidian"].flatMap(
      corpusFiles,
    )) {
      const doc = parse(source);
      for (const top of /\.(md|mdx|markdown)$/.test(file) ? md.outline(doc).keys : []) {
        for (const path of [[], ...pathsIn(md.get(doc, { key: top }).data)]) {
          const key = top + keyOf(path);
          const where = `${file}: ${key}`;
          const { text, data, line } = md.get(doc, { key });
          expect(md.set(doc, { key }, text).splices, where).toEqual([]);
          expect(md.set(doc, { key }, { data }).splices, where).toEqual([]);
          if (isGroup(data)) continue;
          const { document, splices } = md.set(doc, { key }, "§");
          expect(md.get(document, { key }).data, where).toBe("§");
          expect(doc.pointAt(splices[0].start).line - line, where).toBeLessThanOrEqual(1);
          if (!/\s/.test(text) && text !== "")
            expect(
              splices.map(({ start, end }) => source.slice(start, end)),
              where,
            ).toEqual([text]);
          count++;
        }
      }
    }
    expect(count).toBeGreaterThan(100);
  });
});
