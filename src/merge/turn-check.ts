// Answers are typed in too many forms for the merge's order to be right in all. So the printed result is read again, and a
// task conflicts unless its questions and answers say just what the two sides' changes add up to.
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { TURN, turnOf, wholeNotesOf } from "../tasks/view/whole-notes.ts";
import { foldText } from "../text/fold.ts";
import { firstIndex } from "../text/search.ts";
import { describeNode, type MergeTree } from "./nodes.ts";
import type { PrintedLine } from "./print.ts";
import type { IdentityDispute } from "./resolution.ts";
import type { ThreeVersions, VersionName } from "./sides.ts";
import { partsOfSides, partsWithTurns } from "./turns.ts";

/**
 * Each question, whether it is answered, and each answer with its question and the earlier answers to that.
 * So "MySQL" from one side and "Postgres" from the other do not add up to both, since nothing shows which is the later.
 */
function factsOf(view: View, entry: Entry | undefined): Set<string> {
  const facts = new Set<string>();
  const open: string[] = [];
  const unused = (fact: string): string => {
    let numbered = fact;
    while (facts.has(numbered)) numbered += "\n";
    return numbered;
  };
  let [asked, last] = ["", ""];
  for (const note of entry ? wholeNotesOf(view, entry) : []) {
    const words = foldText(note.replace(TURN, ""));
    const kind = words && turnOf(note);
    if (kind === "question") {
      asked = words;
      last = unused(`question ${words}`);
      open.push(last);
    } else if (kind === "answer") {
      last += `\nanswer ${words}`;
      // Questions with the same words are told apart only by their order, so their answers are counted together too.
      facts.add(unused(`pair ${asked}\n${words}`));
      for (const question of open.splice(0)) facts.add(`answered ${question}`);
    }
    if (kind) facts.add(last);
  }
  return facts;
}

function addsUp({ base, ours, theirs }: ThreeVersions<Set<string>>, merged: Set<string>): boolean {
  const isDue = (fact: string): boolean =>
    base.has(fact) ? ours.has(fact) && theirs.has(fact) : ours.has(fact) || theirs.has(fact);
  return [...ours, ...theirs, ...merged].every((fact) => merged.has(fact) === isDue(fact));
}

export function disputesOfTurns(
  tree: MergeTree,
  views: ThreeVersions<View>,
  printed: readonly PrintedLine[],
  result: View,
): IdentityDispute[] {
  return printed.flatMap(({ start }, line) => {
    const node = start?.node;
    if (!node?.ours?.task || !node.theirs?.task) return [];
    const parts = partsOfSides(node).flatMap(partsWithTurns);
    if (parts.length === 0) return [];
    const factsIn = (version: VersionName): Set<string> => factsOf(views[version], node[version]?.entry);
    const facts = { base: factsIn("base"), ours: factsIn("ours"), theirs: factsIn("theirs") };
    const entry = result.entries.all[firstIndex(result.entries.lines, (each) => each >= line)];
    if (addsUp(facts, factsOf(result, entry))) return [];
    const texts = parts.flatMap((part) => tree.nodeOf(part) ?? []);
    const message = `Each side has its own answers or questions on ${describeNode(node)}.`;
    return { node, kind: "text", message, texts, places: texts.filter((each) => each !== node) };
  });
}
