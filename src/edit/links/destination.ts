// What a link's destination says behind its escapes, and how another one is written in the same form.
import { decodeString } from "micromark-util-decode-string";
import type { PageLink } from "./scan.ts";

export interface LinkPlace {
  /** Empty in a link within its page. */
  readonly path: string;
  /** Without its `#`. */
  readonly anchor: string | undefined;
}

const URL_OR_TEMPLATE = /^(?:[a-z][a-z\d+.-]*:|\/\/)|\{[{%]|\$\{|<%/i;
/** The `#` of `&#35;` starts no anchor. */
const PARTS = /^((?:&#\w+;|[^#?])*)([^#]*)(?:#(.*))?$/s;
const WIKI_PARTS = /^([^#]*?)( *)(?:#(.*))?$/s;

const partsOf = (written: string, { form }: PageLink): (string | undefined)[] =>
  (form === "wiki" ? WIKI_PARTS : PARTS).exec(written)?.slice(1) ?? [];

function decoded(text: string, { form, quote }: PageLink): string {
  if (form === "wiki") return quote === "'" ? text.replaceAll("''", "'") : text;
  const plain = decodeString(text);
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** `undefined` for a URL or a template, which is no place among the files. */
export function readDestination(written: string, link: PageLink): LinkPlace | undefined {
  if (link.form !== "wiki" && URL_OR_TEMPLATE.test(written)) return undefined;
  const [path = "", , anchor] = partsOf(written, link);
  return { path: decoded(path, link), anchor: anchor && decoded(anchor, link) };
}

const percentEncoded = (character: string): string =>
  /[()']/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character);

/** Spaces and letters outside ASCII are encoded if `model` has them so, or the form needs it. */
function encoded(text: string, model: string, { form, quote }: PageLink): string {
  if (form === "wiki")
    return quote === "'" ? text.replaceAll("'", "''") : quote ? text.replace(/["\\]/g, "\\$&") : text;
  const keepsSpaces = (form === "angled" && !model.includes("%20")) || model.includes(" ");
  const safe = text
    .replace(/[%#?<>[\]{}"\\|`:\p{Cc}]|&(?=\w+;)/gu, percentEncoded)
    .replace(form === "attribute" ? /['&]/g : /(?!)/g, percentEncoded)
    .replace(keepsSpaces ? /^ | $/g : /[\s()]/g, percentEncoded);
  return /%[c-f][\da-f]/i.test(model) ? safe.replace(/\P{ASCII}/gu, percentEncoded) : safe;
}

/** What stays of the destination keeps its bytes. `undefined` if the link's form cannot hold the path. */
export function writeDestination(written: string, link: PageLink, place: LinkPlace): string | undefined {
  if (link.form === "wiki" && /[#|^[\]]/.test(place.path)) return undefined;
  const [path = "", query = "", anchor] = partsOf(written, link);
  const spellings = new Map([...path.split("/"), anchor ?? ""].map((part) => [decoded(part, link), part]));
  const spelled = (part: string): string => spellings.get(part) ?? encoded(part, written, link);
  const end = place.anchor === undefined ? "" : `#${spelled(place.anchor)}`;
  return place.path.split("/").map(spelled).join("/") + query + end;
}
