// Changes a field in a node's own syntax and leaves the rest of it: a URL, a heading's depth, a line of code.
import { splitLines } from "../text/lines.ts";
import { matchBackwards } from "../text/match.ts";
import type { Draft } from "./draft.ts";
import { shiftLines, shiftMargin, stripMargin } from "./margin.ts";
import type { Origin } from "./origin.ts";
import type { Page } from "./page.ts";
import { changedFields, field } from "./shape.ts";

/** For each field: what comes before it in the source, and the values that need no escaping there. */
const PLACES: Readonly<Record<string, { readonly before: RegExp; readonly plain: RegExp }>> = {
  url: { before: /\][(:][\s>]*<?$/, plain: /^[^\s\p{Cc}<>()\\|]+$/u },
  title: { before: /\s["'(]$/, plain: /^[^\p{Cc}"'()\\|]+$/u },
  alt: { before: /^!\[$/, plain: /^[\p{L}\p{N} .,'-]+$/u },
  lang: { before: /^[`~]+[ \t]*$/, plain: /^[\w+#.-]+$/ },
  meta: { before: /^[`~]+[ \t]*\S+[ \t]+$/, plain: /^[^\p{Cc}`\\]+$/u },
};

/** The source of a node around its children. Without children, all of it is `head`. */
export interface Shell {
  readonly head: string;
  readonly tail: string;
}

/** The shell of `origin` with the fields of `draft`, at `margin`. Undefined if it must be written anew. */
export function patchShell(page: Page, draft: Draft, origin: Origin, margin: string): Shell | undefined {
  const [first, last] = [origin.children[0], origin.children.at(-1)];
  if ("children" in draft.node && !(first && draft.children[0])) return undefined;
  let shell: Shell | undefined = {
    head: page.source.slice(origin.start, first?.start ?? origin.end),
    tail: page.source.slice(last?.end ?? origin.end, origin.end),
  };
  const names = draft.own === origin.own ? [] : changedFields(origin.node, draft.node);
  if (draft.own !== origin.own && names.length === 0) return undefined;
  for (const name of names) {
    const [old, value] = [field(origin.node, name), field(draft.node, name)];
    if (!shell) break;
    if (name === "depth") shell = withDepth(shell, Number(value));
    else {
      const part: keyof Shell = first ? "tail" : "head";
      const text: string | undefined =
        name === "value"
          ? withLines(page, origin, shell[part], old, value)
          : withValue(shell[part], name, old, value);
      shell = text === undefined ? undefined : { ...shell, [part]: text };
    }
  }
  const shift = (text: string): string => shiftMargin(text, origin.margin, margin);
  return shell && { head: shift(shell.head), tail: shift(shell.tail) };
}

function withValue(text: string, name: string, old: string, value: string): string | undefined {
  const place = PLACES[name];
  if (!place?.plain.test(value) || /&#?\w+;/.test(value)) return undefined;
  if (old === "")
    return name === "lang" && /^[`~]/.test(text) ? text.replace(/^[`~]+/, `$&${value}`) : undefined;
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
    if (place.before.test(text.slice(0, at))) return text.slice(0, at) + value + text.slice(at + old.length);
  }
  return undefined;
}

function withDepth({ head, tail }: Shell, depth: number): Shell | undefined {
  if (!(depth >= 1 && depth <= 6)) return undefined;
  const marks = "#".repeat(depth);
  if (head.startsWith("#")) return { head: head.replace(/#+/, marks), tail: tail.replace(/#+/, marks) };
  return depth > 2 ? undefined : { head, tail: tail.replace(/[=-]/g, depth === 1 ? "=" : "-") };
}

/** Replaces the changed lines of a block whose value is its lines, with or without a fence around them. */
function withLines(page: Page, origin: Origin, text: string, old: string, value: string): string | undefined {
  const { node, margin } = origin;
  const indented = node.type === "code" && !/^[`~]/.test(text);
  const fenced = !indented && node.type !== "html";
  if (node.type === "inlineCode" || (!fenced && value.trim() === "")) return undefined;
  const split = (lines: string): string[] => (lines === "" ? [] : lines.split("\n"));
  const [before, after] = [split(old), split(value)];
  const lines = splitLines((fenced ? "" : margin) + text + page.ending);
  const opening = fenced ? lines.splice(0, 1) : [];
  const body = lines.splice(0, before.length);
  const inner = indented ? `${margin}    ` : margin;
  const spelled = before.every((line, index) => body[index] && stripMargin(body[index].text, inner) === line);
  const fence = /^(?:`+|~+)/.exec(text)?.[0];
  const closesEarly = fenced && fence && after.some((line) => line.trimStart().startsWith(fence));
  if (!spelled || closesEarly || (fenced && lines.length === 0)) return undefined;

  const written = matchBackwards(before, after).map((from, index) => {
    const kept = body[from];
    return kept ? kept.text + kept.ending : shiftLines(after[index] + page.ending, "", inner);
  });
  const result = [...opening.map(whole), ...written, ...lines.map(whole)].join("").replace(/\r?\n$|\r$/, "");
  if (fenced) return result;
  return result.startsWith(margin) ? result.slice(margin.length) : undefined;
}

const whole = (line: { text: string; ending: string }): string => line.text + line.ending;
