import fc from "fast-check";
import { expect, test } from "vitest";
import { textsAt, versionsAfter } from "../../src/store/journal/versions.ts";
import { applySplices } from "../../src/text/splice.ts";

test("a version rebuilt in pieces equals one rebuilt a change at a time", () => {
  const cuts = fc.array(fc.tuple(fc.nat(6), fc.nat(3), fc.string({ maxLength: 6 })), { maxLength: 4 });
  const property = fc.property(fc.array(fc.tuple(cuts, cuts), { minLength: 1 }), (changes) => {
    let text = "";
    const edit = (some) => {
      let end = 0;
      const splices = some.map(([skip, length, inserted]) => {
        const start = Math.min(end + skip, text.length);
        end = Math.min(start + length, text.length);
        return { start, end, text: inserted };
      });
      text = applySplices(text, splices);
      return splices;
    };
    const chain = changes.map(([theirs, ours]) => ({ outside: edit(theirs), splices: edit(ours) }));
    const rebuilt = chain.flatMap((_, index) => Object.values(textsAt(chain, index)));
    expect([...versionsAfter(chain, -1, "", text)].map((step) => step.text)).toEqual([...rebuilt, text]);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
