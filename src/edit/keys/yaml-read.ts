// YAML as a tree of values that know where they are written.
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, parseDocument, type Scalar } from "yaml";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { offsetPast, pastComments } from "./layout.ts";
import {
  checkKeyDepth,
  KeySyntaxError,
  numberValue,
  type SingleValue,
  stringValue,
  type WrittenGroup,
  type WrittenMember,
  type WrittenValue,
} from "./tree.ts";
import { bareYaml } from "./yaml-scalars.ts";

/** How many characters all aliases together may stand for. A few lines of them can stand for gigabytes. */
const MAX_ALIASED = 1_000_000;

export interface YamlTree {
  readonly root: WrittenGroup;
  /** For each member, the offset after its colon or dash and any anchor or tag on that line. */
  readonly heads: ReadonlyMap<WrittenMember, number>;
}

function singleOf({ tag, type, source, value }: Scalar.Parsed): SingleValue {
  if (!tag && type === "PLAIN") return bareYaml(source) ?? stringValue(source);
  if (typeof value === "number") return numberValue(source, value);
  if (typeof value === "boolean") return { kind: "boolean", text: source, data: value };
  return value === null ? { kind: "null", text: source, data: null } : stringValue(source);
}

export function readYaml(text: string): YamlTree {
  // The library takes no lone CR for a line ending, and its own search for repeated keys is quadratic.
  const options = { prettyErrors: false, uniqueKeys: false, resolveKnownTags: false };
  const { contents, errors } = parseDocument(text.replace(/\r(?!\n)/g, "\n"), options);
  if (errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) checkKeyDepth(Infinity);
  if (errors[0]) throw new KeySyntaxError(errors[0].message, errors[0].pos[0]);

  const heads = new Map<WrittenMember, number>();
  const anchors = new Map<string, { value: WrittenValue; size: number; height: number }>();
  let [aliased, deepest] = [0, 0];

  /** `head` is where the value would start if it were empty. */
  function writtenValue(node: ParsedNode | null, head: number, depth: number): WrittenValue {
    if (!node) return { kind: "null", text: "", data: null, style: "bare", start: head, end: head };
    const [aliasedBefore, deepestBefore] = [aliased, deepest];
    deepest = depth;
    checkKeyDepth(depth);
    if (node.anchor) anchors.delete(node.anchor);
    const value = contentOf(node, head, depth);
    const size = value.end - value.start + aliased - aliasedBefore;
    if (node.anchor) anchors.set(node.anchor, { value, size, height: deepest - depth });
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  function contentOf(node: ParsedNode, head: number, depth: number): WrittenValue {
    const [start, end] = node.range;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw new KeySyntaxError(`No whole value above has the anchor &${node.source}`, start);
      aliased += anchor.size;
      deepest += anchor.height;
      checkKeyDepth(deepest);
      if (aliased <= MAX_ALIASED) return { ...anchor.value, style: "alias", start, end };
      const reason =
        "The front matter's aliases stand for more than the limit of 1,000,000 characters. Use fewer.";
      throw new TaskError("too-large", reason);
    }
    const written = text.slice(start, end);
    if (isScalar(node)) {
      if (start === end) return { ...singleOf(node), style: "bare", start: head, end: head };
      const style = node.type === "PLAIN" ? "bare" : node.type?.startsWith("BLOCK") ? "block" : "quoted";
      return { ...singleOf(node), style, start, end: start + written.replace(/(?:\r\n?|\n)$/, "").length };
    }
    // To YAML, a template's `{{title}}` is a map whose key is a map.
    if (written.startsWith("{{")) return { ...stringValue(written), style: "bare", start, end };

    const members: WrittenMember[] = [];
    const names = new Set<string>();
    const pairs = isSeq(node) ? node.items.map((value) => ({ key: undefined, value })) : node.items;
    let offset = node.flow ? offsetPast(/[[{]/y, text, start) : start;
    for (const { key, value } of pairs) {
      const memberStart = pastComments(text, offsetPast(/,/y, text, pastComments(text, offset)));
      const name = !key ? "" : isScalar(key) ? key.source : text.slice(key.range[0], key.range[1]);
      if (key && names.has(name))
        throw new KeySyntaxError(`The key ${quote(name)} is repeated`, key.range[0]);
      names.add(name);
      if (key?.anchor) writtenValue(key, memberStart, depth + 1);
      const sign = key ? /\s*:/y : node.flow ? /(?:)/y : /-/y;
      const pastSign = offsetPast(sign, text, key?.range[1] ?? memberStart);
      const head = offsetPast(/(?:[ \t]*[&!][^\s,[\]{}]*)*/y, text, pastSign);
      const member = { name, value: writtenValue(value, head, depth + 1), start: memberStart };
      // In `- &a b: 1`, the anchor belongs to the key.
      heads.set(member, head > member.value.start ? pastSign : head);
      members.push(member);
      offset = member.value.end;
    }
    const kind = isMap(node) ? "map" : "list";
    return { kind, members, style: node.flow ? "flow" : "block", start, end: node.flow ? end : offset };
  }

  if (!contents) return { root: { kind: "map", members: [], style: "block", start: 0, end: 0 }, heads };
  const root = writtenValue(contents, 0, 0);
  if (root.kind === "map") return { root, heads };
  throw new KeySyntaxError("It should hold keys with values, such as title: Home", root.start);
}
