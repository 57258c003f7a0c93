// Public files and the examples of the specifications: round trips, and how far each kind of change reaches.
import { VFile } from "vfile";
import { expect, test } from "vitest";
import { corpusFiles, describeCorpus, specExamples } from "../support/corpus.js";
import { LOCAL_CHANGES, picker } from "./changes.js";
import { forcesOtherMarkers, isLocal, withoutMarkers } from "./locality.js";
import { means, nodesOf, paragraph, preserving, reprinting, withoutPositions } from "./support.js";

const TRIES = 100 * Number(process.env.RUNS ?? 1);

/** Each text is parsed once, and its file stands for the source of every copy of its tree. */
function parsedOnce(load) {
  let parsed;
  return () => {
    parsed ??= load().map(({ name, text }) => {
      const file = new VFile(Buffer.from(text));
      return { name, text, file, tree: preserving.parse(file) };
    });
    return parsed;
  };
}

const examples = parsedOnce(specExamples);
const files = parsedOnce(() => corpusFiles("markdown"));

/** A letter that the corpus does not have. */
const MARK = "Ж";

/**
 * Puts MARK in place of one letter in every text, piece of code, URL and title, and tells how many there were.
 * No subtree with a word in it can then be copied whole, so the printer has to put each together from its parts.
 */
function markEveryValue(node, source) {
  const written = source.slice(node.position?.start.offset, node.position?.end.offset);
  // Another letter would make these something else: another tag, or a link that leads nowhere.
  const isBareLink = node.type === "link" && !(node.position && written.startsWith("["));
  if (node.type === "html" || isBareLink || (node.referenceType ?? "full") !== "full") return 0;
  let count = 0;
  for (const name of ["value", "url", "title", "alt"]) {
    // The tree has an image's description without its markup, so a change to it cannot keep that.
    if (!node[name] || (name === "alt" && !written.startsWith(`![${node.alt}]`))) continue;
    // The first letter of a word of plain letters. After `&`, it could decide where a bare URL ends.
    node[name] = node[name].replace(/(?<![\p{L}\p{N}&])[a-z](?=[a-z]*(?![\p{L}\p{N}]))/iu, MARK);
    if (node[name].includes(MARK)) count++;
  }
  return (node.children ?? []).reduce((sum, child) => sum + markEveryValue(child, source), count);
}

describeCorpus.each([
  ["example", examples],
  ["file", files],
])("every %s", (_, load) => {
  test("with a letter changed in each node, comes back with those letters and no other byte changed", () => {
    let printed = 0;
    for (const { name, text, file, tree: original } of load()) {
      const tree = structuredClone(original);
      const marks = markEveryValue(tree, text.replace(/^\uFEFF/, ""));
      const output = preserving.stringify(tree, file);
      // The marks can only have come from the printer, and not from the shortcut for an unchanged tree.
      expect(output.split(MARK).length - 1, name).toBe(marks);
      expect(
        output.replaceAll(MARK, (_, offset) => text[offset]),
        name,
      ).toBe(text);
      if (marks > 0) printed++;
    }
    expect(printed).toBeGreaterThan(load().length * 0.8);
  });

  test("with no word to change, keeps its lines below a new paragraph", () => {
    for (const { name, text, file, tree: original } of load()) {
      const tree = structuredClone(original);
      if (markEveryValue(tree, text) > 0 || tree.children.length === 0) continue;
      tree.children.splice(tree.children[0].type === "yaml" ? 1 : 0, 0, paragraph(MARK));
      const output = preserving.stringify(tree, file);
      expect(output, name).toContain(MARK);
      expect(isLocal(text, output, { inserted: true }), `${name}\n${output}`).toBe(true);
    }
  });

  test("with no change, comes back byte for byte", () => {
    for (const { name, text, file, tree } of load()) {
      expect(preserving.stringify(tree, file), name).toBe(text);
      expect(preserving.stringify(withoutPositions(tree), file), `${name}, as a copy`).toBe(text);
    }
  });
});

describeCorpus("with one change", () => {
  test.each(Object.entries(LOCAL_CHANGES))(
    "%s: at least 99 in 100 tries change no other line",
    (_, change) => {
      const pick = picker(1);
      const suitable = files().filter(({ tree }) => nodesOf(tree).some(change.suits));
      const strays = [];
      for (let tries = 0; tries < TRIES; ) {
        const { name, text, file, tree: original } = pick(suitable);
        const tree = structuredClone(original);
        const touched = change(tree, pick);
        const output = preserving.stringify(tree, file);
        const forced = forcesOtherMarkers(tree, text);
        const local = forced
          ? isLocal(withoutMarkers(text), withoutMarkers(output), touched)
          : isLocal(text, output, touched);
        if (!local) strays.push(`${name}:${touched.node.position?.start.line}`);
        if (!forced) tries++;
        // A test of locality alone would pass a compiler that changes nothing.
        if (tries % 10 === 0 && nodesOf(tree).length < 500 && !means(output, tree)) {
          expect(means(reprinting.stringify(tree), tree), name).toBe(false);
        }
      }
      expect(strays.length, strays.join("\n")).toBeLessThanOrEqual(TRIES / 100);
    },
  );
});
