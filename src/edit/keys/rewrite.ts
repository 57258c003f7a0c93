// From the keys that are wanted to the splices that give them. Nothing counts until it has been read again.
import { frontMatterText } from "../../markdown/front-matter.ts";
import { TaskError } from "../../text/error.ts";
import { applySplices, type Splice, tighten } from "../../text/splice.ts";
import { type FencedKeys, parseFenced } from "./fences.ts";
import { textAt } from "./layout.ts";
import {
  isValueGroup,
  type KeyValue,
  type ParsedKeys,
  type ValueMember,
  valuePrint,
  type WrittenMember,
  type WrittenValue,
} from "./tree.ts";

/** Changes `old` member by member. It gives `undefined` if `old` has to be replaced as a whole. */
function splicesWithin(keys: ParsedKeys, old: WrittenValue, wanted: KeyValue): Splice[] | undefined {
  if (wanted === old) return [];
  if (!isValueGroup(old) || !isValueGroup(wanted) || old.kind !== wanted.kind || old.style === "alias")
    return undefined;
  const removed = new Set(old.members);
  const added = new Map<WrittenMember | undefined, ValueMember[]>();
  const splices: Splice[][] = [];
  let after: WrittenMember | undefined;
  for (const member of wanted.members) {
    const { was, value } = member;
    if (was && removed.delete(was)) {
      const inner = splicesWithin(keys, was.value, value) ?? keys.replace(old, was, value);
      if (!inner) return undefined;
      splices.push(inner);
      after = was;
    } else if (!added.get(after)?.push(member)) added.set(after, [member]);
  }
  const own = removed.size + added.size > 0 ? keys.regroup(old, { removed, added }) : [];
  return own && [...splices.flat(), ...own];
}

function readsAs(source: string, fences: FencedKeys, wanted: KeyValue): boolean {
  const { fence = "---", text } = fences;
  const whole = `${fence}\n${text}${fence}\n`;
  try {
    const { root } = parseFenced(source, fences);
    return frontMatterText(whole) === whole && valuePrint(root, true) === valuePrint(wanted, true);
  } catch (error) {
    if (error instanceof TaskError && error.code === "broken-front-matter") return false;
    throw error;
  }
}

/** The splices of `source` after which its front matter holds `wanted`. */
export function rewriteKeys(
  source: string,
  fences: FencedKeys,
  keys: ParsedKeys,
  wanted: KeyValue,
): Splice[] {
  if (wanted === keys.root) return [];
  const { fence, start, ending } = fences;
  const splices = (splicesWithin(keys, keys.root, wanted) ?? [])
    .map((splice) => ({ ...splice, text: splice.text.replaceAll("\n", ending) }))
    .filter((splice) => splice.text !== "" || splice.start < splice.end)
    .sort((one, other) => one.start - other.start || one.end - other.end);
  const areApart = splices.every((splice, index) => splice.start >= (splices[index - 1]?.end ?? 0));
  const text = areApart ? applySplices(fences.text, splices) : undefined;
  if (text === undefined || !readsAs(source, { ...fences, text }, wanted)) {
    const cause = /(?:^|\s)(?:[&!]\S|[|>]\d?\+)/.test(fences.text)
      ? " An &anchor that is used elsewhere, a !tag or a |+ block can cause this."
      : "";
    const reason = `The front matter would not read back with just this change, so nothing was changed.${cause} Edit it by hand.`;
    throw new TaskError("unsafe-edit", reason);
  }
  if (fence) {
    const inPage = (splice: Splice): Splice => ({
      ...splice,
      start: start + splice.start,
      end: start + splice.end,
    });
    return tighten(fences.text, splices).map(inPage);
  }
  const gap = /^[^\r\n]/.test(source.charAt(start)) ? ending : "";
  return [textAt(start, `---${ending}${text}---${ending}${gap}`)];
}
