// What lies behind a document, for the code that compares its versions or reads its plan.
import type { TaskDocument } from "../types.ts";
import type { View } from "./view.ts";

export const VIEW: unique symbol = Symbol.for("remark-tasks.view");

export function viewOf(document: TaskDocument): View {
  return (document as TaskDocument & { readonly [VIEW]: View })[VIEW];
}
