// In a table, a pipe ends a cell and a line break ends a row, even inside the quotes of an attribute. A backslash
// escapes nothing there, so both are written as character references. The extensions' handlers do not do that.
import type { Handle, State } from "mdast-util-to-markdown";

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
