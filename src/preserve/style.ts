// The file's habits, which new nodes follow: for each choice, what the file does most often.
import type { Options } from "mdast-util-to-markdown";
import { everyOrigin, type Origin } from "./origin.ts";

export interface Style {
  readonly options: Options;
  /** Further options for top-level blocks. An underline or a rule needs room that a tight list item lacks. */
  readonly topLevel: Options;
  /** How much further in than its item a nested list starts. */
  readonly nesting: string | undefined;
}

type Habits = { [Name in keyof Options]?: unknown } & { nesting?: string | undefined };

/** `settings` are the user's own choices, and win. */
export function inferStyle(source: string, root: Origin, settings: Options): Style {
  const votes = new Map<string, Map<unknown, number>>();
  for (const origin of everyOrigin(root)) {
    for (const [name, value] of Object.entries(habitsOf(source, origin))) {
      if (value === undefined) continue;
      const counts = votes.get(name) ?? new Map<unknown, number>();
      votes.set(name, counts.set(value, (counts.get(value) ?? 0) + 1));
    }
  }
  const winners = [...votes].map(([name, counts]) => [name, [...counts].sort((a, b) => b[1] - a[1])[0]?.[0]]);
  const habits = Object.fromEntries(winners) as Options & Pick<Habits, "nesting">;
  const { nesting, setext, rule, ...options } = habits;
  if (options.bullet === settings.bulletOther) delete options.bullet;
  const chosen = Object.entries(settings).filter(([, value]) => value !== undefined && value !== null);
  const topLevel = { setext: settings.setext ?? setext, rule: settings.rule ?? rule };
  return { options: { ...options, ...Object.fromEntries(chosen) }, topLevel, nesting };
}

function habitsOf(source: string, origin: Origin): Habits {
  const { node, parent, start, end, marker, padding, margin } = origin;
  const previous = parent?.children[origin.index - 1];
  const text = source.slice(start, end);
  switch (node.type) {
    case "emphasis":
    case "strong":
      return { [node.type]: /^[*_]/.exec(text)?.[0] };
    case "code":
      return { fence: /^[`~]/.exec(text)?.[0] };
    case "heading":
      if (text.startsWith("#")) {
        return { setext: node.depth < 3 ? false : undefined, closeAtx: /[ \t]#+[ \t]*$/.test(text) };
      }
      return { setext: true };
    case "thematicBreak":
      return { rule: text[0], ruleRepetition: text.replace(/\s/g, "").length, ruleSpaces: /\s\S/.test(text) };
    case "link":
    case "image":
      return { quote: node.title ? /(["'])\s*\)$/.exec(text)?.[1] : undefined };
    case "definition":
      return {
        quote: node.title ? /(["'])\s*$/.exec(text)?.[1] : undefined,
        tightDefinitions: previous?.node.type === "definition" ? previous.next === origin.line : undefined,
      };
    case "list":
      return parent?.marker && margin.startsWith(parent.margin) && origin.index > 0
        ? { nesting: margin.slice(parent.margin.length) }
        : {};
    case "listItem":
      return {
        [marker.length > 1 ? "bulletOrdered" : "bullet"]: marker.at(-1),
        listItemIndent: padding === " " ? "one" : "tab",
        incrementListMarker: previous && marker.length > 1 ? previous.marker !== marker : undefined,
      };
    default:
      return {};
  }
}
