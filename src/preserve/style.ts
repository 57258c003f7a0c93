// Works out the style that new nodes follow. For each choice, such as the bullet, it is what the file does most often.
import type { Options } from "mdast-util-to-markdown";
import { groupBy } from "../text/group.ts";
import { type ContainerLayout, layoutOf } from "./extensions/frame.ts";
import { holdsBlocks, isStandardNode } from "./normalize.ts";
import { allSourceNodes, type SourceNode } from "./source-tree.ts";

export interface PrintStyle {
  /** Options for mdast-util-to-markdown. */
  readonly options: Options;
  /** Options for top-level blocks only. In a tight list item, an underline or a rule of dashes would be misread. */
  readonly topLevel: Options;
  /** How much further in than its item a nested list starts. */
  readonly nesting: string | undefined;
  /** For each type of container that an extension defines. */
  readonly layouts: ReadonlyMap<string, ContainerLayout | undefined>;
  /** Whether a list that counted up is kept in sequence. */
  readonly renumber: boolean;
}

/** remark-stringify's options, and the compiler's own. */
export interface CompilerOptions extends Options {
  /** Keeps a numbered list in sequence when items come, go or move, if it was in sequence before. Off by default. */
  renumber?: boolean | null | undefined;
}

/** The choices that one node shows, by the name of the option. */
type StyleVotes = { [Name in keyof Options]?: unknown } & { nesting?: string | undefined };

/** The first value with the key that most values have. */
function commonest<Value>(values: readonly Value[], keyOf: (value: Value) => unknown): Value | undefined {
  return [...groupBy(values, keyOf).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

/** `settings` are the user's own options, which win over the file's style. */
export function inferPrintStyle(source: string, root: SourceNode, settings: CompilerOptions): PrintStyle {
  const origins = allSourceNodes(root);
  const votes = origins.flatMap((origin) => Object.entries(votesOf(source, origin)));
  const winners = [...groupBy(votes, ([name]) => name).values()].flatMap((cast) => {
    const winner = commonest(cast, ([, value]) => value);
    return winner ? [winner] : [];
  });
  const habits = Object.fromEntries(winners) as Options & Pick<StyleVotes, "nesting">;
  const { nesting, setext, rule, ...options } = habits;
  // mdast-util-to-markdown throws if its two bullets are the same.
  if (options.bullet === settings.bulletOther) delete options.bullet;
  const chosen = Object.entries(settings).filter(([, value]) => value !== undefined && value !== null);
  const topLevel = { setext: settings.setext ?? setext, rule: settings.rule ?? rule };
  const [layouts, renumber] = [usualLayouts(source, origins), !!settings.renumber];
  return { options: { ...options, ...Object.fromEntries(chosen) }, topLevel, nesting, layouts, renumber };
}

function usualLayouts(source: string, origins: readonly SourceNode[]): PrintStyle["layouts"] {
  const containers = origins.filter((origin) => !isStandardNode(origin.node) && holdsBlocks(origin));
  const usual = (ofOneType: SourceNode[]): ContainerLayout | undefined => {
    const layouts = ofOneType.flatMap((origin) => layoutOf(source, origin) ?? []);
    return commonest(layouts, (layout) => JSON.stringify(layout));
  };
  return new Map(
    [...groupBy(containers, ({ node }) => node.type)].map(([type, group]) => [type, usual(group)]),
  );
}

function votesOf(source: string, origin: SourceNode): StyleVotes {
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
        tightDefinitions:
          previous?.node.type === "definition" ? previous.nextLineStart === origin.lineStart : undefined,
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
