// Public files and the examples of the specifications: round trips, and how far each kind of change reaches.
import { VFile } from "vfile";
import { expect, test } from "vitest";
import { corpusFiles, describeCorpus, specExamples } from "../support/corpus.js";
import { LOCAL_CHANGES, picker } from "./changes.js";
import { forcesOtherMarkers, isLocal, withoutMarkers } from "./locality.js";
import { means, nodesOf, preserving, reprinting, withoutPositions } from "./support.js";

const TRIES = Number(process.env.PRESERVE_TRIES ?? 100);

describeCorpus("with no change", () => {
  test.each([
    ["example", specExamples],
    ["file", () => corpusFiles("markdown")],
  ])("every %s comes back byte for byte", (_, load) => {
    for (const { name, text } of load()) {
      const file = new VFile(Buffer.from(text));
      const tree = preserving.parse(file);
      expect(preserving.stringify(tree, file), name).toBe(text);
      expect(preserving.stringify(withoutPositions(tree), file), `${name}, as a copy`).toBe(text);
    }
  });
});

describeCorpus("with one change", () => {
  let parsed;
  /** Each file is parsed once, and stands for the source of every copy of its tree. */
  const files = () => {
    parsed ??= corpusFiles("markdown").map(({ name, text }) => {
      const file = new VFile(text);
      return { name, text, file, tree: preserving.parse(file) };
    });
    return parsed;
  };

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
