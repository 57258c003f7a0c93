// The dialects of planning tools. Pi loads this to look for their files, so they must import no parser.
import { kiroDialect } from "./kiro.ts";
import { openSpecDialect } from "./openspec.ts";
import { specKitDialect } from "./spec-kit.ts";
import { superpowersDialect } from "./superpowers.ts";

/** Where two own a path, the earlier has it. */
export const PLAN_DIALECTS = {
  kiro: kiroDialect,
  "spec-kit": specKitDialect,
  openspec: openSpecDialect,
  superpowers: superpowersDialect,
} as const;
