// The extensions whose syntax is known well enough to change one part of it and leave the rest as it was written.
import type { OwnSyntax, SyntaxEdit } from "../context.ts";
import { patchExpression, patchInlineMath } from "./code.ts";
import { patchDirective } from "./directive.ts";
import { patchElement } from "./jsx.ts";

/** Takes a node's own syntax as the source has it, and gives it with the new fields, or undefined if it cannot. */
type ExtensionPatch = (edit: SyntaxEdit, old: OwnSyntax) => OwnSyntax | undefined;

export const EXTENSION_PATCHES: Readonly<Record<string, ExtensionPatch>> = {
  mdxJsxFlowElement: patchElement,
  mdxJsxTextElement: patchElement,
  mdxFlowExpression: patchExpression,
  mdxTextExpression: patchExpression,
  containerDirective: patchDirective,
  leafDirective: patchDirective,
  textDirective: patchDirective,
  inlineMath: patchInlineMath,
};
