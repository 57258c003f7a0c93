// What the plugins know about the pipeline that they are in: how it reads and writes Markdown, and which text each
// of its trees came from. The keys of both maps are weak, so nothing outlives its pipeline.
import type { Root } from "mdast";
import type { Options } from "mdast-util-to-markdown";
import { VFile } from "vfile";
import type { MarkdownSyntax, ParsedSource } from "../preserve/reprint.ts";
import type { CompilerOptions } from "../preserve/style.ts";

/** remark-stringify's options, which shape new nodes only and win over the file's own style, and `renumber`. */
export type PreserveOptions = Omit<CompilerOptions, "extensions">;

/** The part of a unified processor that is needed here. */
export interface MarkdownProcessor {
  parse(text: string): unknown;
  data(): object;
  freeze?(): unknown;
}

interface PreserveSetup {
  readonly options: PreserveOptions | null | undefined;
  /** The processor's parser, as it was before remarkPreserve wrapped it. */
  readonly parser: (text: string, file: VFile) => Root;
}

/** For each processor that uses remarkPreserve. */
export const preserveSetups = new WeakMap<object, PreserveSetup>();

/**
 * The text to print a tree from, to be looked up by the tree or by the file. Both are needed, because a plugin may
 * return another tree, and `stringify` may be called without the file.
 */
export const parsedSources = new WeakMap<Root | VFile, ParsedSource>();

/** `file` is the one that is being processed, if there is one. */
export function syntaxOf(processor: MarkdownProcessor, file?: VFile): MarkdownSyntax {
  // Plugins add their syntax when the processor freezes.
  processor.freeze?.();
  const setup = preserveSetups.get(processor);
  const data: { settings?: Options; toMarkdownExtensions?: Options[] } = processor.data();
  return {
    // Trial parses get a file of their own, so that their messages and data stay off the real one.
    parse: (value) =>
      setup
        ? setup.parser(value, new VFile({ ...(file && { cwd: file.cwd, history: file.history }), value }))
        : (processor.parse(value) as Root),
    options: { ...data.settings, ...setup?.options, extensions: data.toMarkdownExtensions ?? [] },
  };
}
