// In a table, a pipe ends a cell and a line break ends a row, even inside the quotes of an attribute. A backslash
// escapes nothing there, so both are written as character references. The extensions' handlers do not do that.
import type { Handle, State } from "mdast-util-to-markdown";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";

export const withCellReferences = (text: string): string =>
  text.replace(/[|\n]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Handlers may escape the `&` of a reference, so it goes through them as this. The `=` makes them quote the value. */
const HIDDEN = "\uFDD1=";

const hide = (value: unknown): unknown =>
  typeof value === "string"
    ? value.replace(/[|\n]/g, (character) => HIDDEN + withCellReferences(character).slice("&#".length))
    : value;

/** An element has a list of attributes, in which one without a name is code. A directive has them by name. */
function hideInAttributes(attributes: object): object {
  return Array.isArray(attributes)
    ? attributes.map((one) => (one.name ? { ...one, value: hide(one.value) } : one))
    : Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, hide(value)]));
}

/** Makes the handlers of elements and directives write values that fit in a cell. */
export function guardCellValues(state: State): void {
  const handlers: Record<string, Handle | undefined> = state.handlers;
  for (const type of ["mdxJsxTextElement", "textDirective"]) {
    const handle = handlers[type];
    if (!handle) continue;
    const guarded: Handle = (node, ...rest) =>
      state.stack.includes("tableCell") && node.attributes
        ? handle({ ...node, attributes: hideInAttributes(node.attributes) }, ...rest).replaceAll(HIDDEN, "&#")
        : handle(node, ...rest);
    // The handler's `peek` has to come along.
    handlers[type] = Object.assign(guarded, handle);
  }
}

/** In JavaScript: a comment, a string, a template without code in it, or a pipe outside these. */
const QUOTED_OR_PIPE = /\/\*.*?\*\/|(["'])(?:\\.|(?!\1)[^\\])*\1|`(?:\\.|\$(?!\{)|[^`\\$])*`|\\.|\|/gs;

/** In a string, `\|` is a pipe to JavaScript and ends no cell. An operator has no other spelling. */
function codeForCell(code: string): string {
  return code.replace(QUOTED_OR_PIPE, (part) => {
    if (part !== "|") return part.replace(/\\.|\|/gs, (sign) => (sign === "|" ? "\\|" : sign));
    const reason = `The expression ${quote(`{${code}}`)} cannot stand in a table, because its | would end the cell. Use ?? or a ? b : c, or export the value above the table and name it here.`;
    throw new TaskError("invalid-text", reason);
  });
}

interface MayHoldCode {
  readonly type: string;
  readonly value?: unknown;
  readonly attributes?: readonly MayHoldCode[];
}

/** An expression or an element of MDX as it can stand in a cell. It is the same node if its code has no bare pipe. */
export function withEscapedPipes<Node extends { readonly type: string }>(node: Node): Node {
  const { type, value, attributes }: MayHoldCode = node;
  if (attributes) {
    const escaped = attributes.map(withEscapedPipes);
    return escaped.every((one, index) => one === attributes[index]) ? node : { ...node, attributes: escaped };
  }
  const isCode = typeof value === "string" && type.includes("Expression");
  const isNested = !!value && typeof value === "object";
  const escaped = isCode ? codeForCell(value) : isNested ? withEscapedPipes(value as MayHoldCode) : value;
  return escaped === value ? node : { ...node, value: escaped };
}
