// Writes new Markdown for single nodes. mdast-util-to-markdown is made for whole documents, so it is set up once
// and then told, for each node, where that will stand.
import type { Nodes, Parents, RootContent } from "mdast";
import { type ConstructName, type Options, type State, toMarkdown } from "mdast-util-to-markdown";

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
}

export interface NodeWriter {
  readonly options: Options;
  /** Markdown with LF line endings and no margin. */
  write(node: Nodes, surroundings?: NodeSurroundings): string;
  /** Whether two blocks need a blank line between them, even in a tight list item. */
  needsBlankLine(left: Nodes, right: Nodes): boolean;
}

const VERBATIM = "remarkPreserveVerbatim";

/** A node that is written as exactly `value`. It carries kept source through the handler of a new parent. */
export function verbatimNode(value: string): RootContent {
  return { type: VERBATIM, value } as unknown as RootContent;
}

export function createNodeWriter(options: Options): NodeWriter {
  const state = captureState(options);
  const configured = state.options;
  Object.assign(state.handlers, { [VERBATIM]: (node: { value: string }) => node.value });
  return {
    options: configured,
    write(node, { parent, stack = [], before = "\n", after = "\n", options: own } = {}) {
      state.options = own ? { ...configured, ...own } : configured;
      state.stack = [...stack];
      state.indexStack = parent ? [(parent.children as Nodes[]).indexOf(node)] : [];

      state.bulletLastUsed = undefined;
      return state.handle(node, parent, state, { before, after, now: { line: 1, column: 1 }, lineShift: 0 });
    },
    needsBlankLine(left, right) {
      state.options = configured;
      const parent = { type: "listItem", spread: false, children: [left, right] } as Parents;
      for (const join of state.join.toReversed()) {
        const lines = join(left as never, right as never, parent as never, state);
        if (lines !== undefined && lines !== null) return lines !== 0;
      }
      return true;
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
  toMarkdown(verbatimNode(""), {
    ...options,
    handlers: { ...options.handlers, [VERBATIM]: capture } as never,
  });
  return states[0] as State;
}
