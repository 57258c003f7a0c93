// Writes new Markdown for single nodes. mdast-util-to-markdown is made for whole documents, so it is set up once
// and then told, for each node, where that will stand.
import type { Nodes, Parents, RootContent } from "mdast";
import { type ConstructName, type Join, type Options, type State, toMarkdown } from "mdast-util-to-markdown";
import { guardCellValues } from "./extensions/cell-values.ts";
import { givenBlankLines } from "./given.ts";

/** Where a node will stand, which decides what in it must be escaped. */
export interface NodeSurroundings {
  readonly parent?: Parents | undefined;
  /** The constructs that the node is inside, the outermost first. */
  readonly stack?: readonly ConstructName[];
  /** The text directly before and after the node. */
  readonly before?: string;
  readonly after?: string;
  /** Options for this node alone. */
  readonly options?: Options | undefined;
  /** Gets each text or URL that a handler has escaped, and gives what to write for it. */
  readonly markEscapes?: ((escaped: string, isUrl: boolean) => string) | undefined;
}

export interface NodeWriter {
  readonly options: Options;
  /** Markdown with LF line endings and no margin. */
  write(node: Nodes, surroundings?: NodeSurroundings): string;
  /** Whether two blocks need a blank line between them, even in a tight list item. */
  needsBlankLine(left: Nodes, right: Nodes): boolean;
}

const LITERAL = "remarkPreserveLiteral";

interface LiteralFields {
  readonly type: string;
  readonly value?: string;
  readonly standsFor?: Nodes | undefined;
}

/**
 * A node that is written as exactly `value`. It carries kept source through the handler of a new parent, or takes
 * the place of `standsFor`, a node from `verbatim`.
 */
export function literalNode(value: string, standsFor?: Nodes): RootContent {
  return { type: LITERAL, value, standsFor } as unknown as RootContent;
}

/** The node from `verbatim` that a literal node stands for. Any other node stands for itself. */
export const realNode = (node: Nodes): Nodes => (node as LiteralFields).standsFor ?? node;

/** How many blank lines the pipeline puts between two blocks, if it has a rule for them. */
function blankLinesBetween(left: Nodes, right: Nodes, parent: Parents, state: State): ReturnType<Join> {
  for (const join of state.join.toReversed()) {
    const lines = join(left as never, right as never, parent as never, state);
    if (lines !== undefined && lines !== null) return lines;
  }
  return undefined;
}

const joinLiterals: Join = (left, right, parent, state) => {
  const [above, below] = [realNode(left), realNode(right)];
  const isLiteral = above !== left || below !== right;
  return (
    givenBlankLines(above, below) ?? (isLiteral ? blankLinesBetween(above, below, parent, state) : undefined)
  );
};

/** `options` for a tree that may have literal nodes. */
function withLiterals(options: Options): Options {
  const handlers = { ...options.handlers, [LITERAL]: ({ value }: LiteralFields) => value };
  return { ...options, handlers, join: [...(options.join ?? []), joinLiterals] } as Options;
}

export function createNodeWriter(options: Options): NodeWriter {
  const state = captureState(withLiterals(options));
  guardCellValues(state);
  const { options: configured, safe } = state;
  return {
    options: configured,
    write(node, { parent, stack = [], before = "\n", after = "\n", options: own, markEscapes } = {}) {
      state.safe = (value, config) => {
        const escaped = safe.call(state, value, config);
        return markEscapes?.(escaped, !!state.stack.at(-1)?.startsWith("destination")) ?? escaped;
      };
      state.options = own ? { ...configured, ...own } : configured;
      state.stack = [...stack];
      state.indexStack = parent ? [(parent.children as Nodes[]).indexOf(node)] : [];

      state.bulletLastUsed = undefined;
      return state.handle(node, parent, state, { before, after, now: { line: 1, column: 1 }, lineShift: 0 });
    },
    needsBlankLine(left, right) {
      state.options = configured;
      const parent = { type: "listItem", spread: false, children: [left, right] } as Parents;
      return blankLinesBetween(left, right, parent, state) !== 0;
    },
  };
}

/** The library gives its configured state only to handlers, so this runs it once with a handler that keeps it. */
function captureState(options: Options): State {
  const states: State[] = [];
  const capture = (_node: unknown, _parent: unknown, state: State): string => {
    states.push(state);
    return "";
  };
  const type = "remarkPreserveCapture";
  toMarkdown({ type } as never, { ...options, handlers: { ...options.handlers, [type]: capture } as never });
  return states[0] as State;
}
