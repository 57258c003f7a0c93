// A document with the place that it was read from.
import type { TaskDocument } from "./types.ts";

export interface TaskFile {
  /** Absolute. */
  readonly path: string;
  readonly document: TaskDocument;
}
