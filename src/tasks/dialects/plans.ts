// The dialects of plans. Pi loads this to look for their files, so they must import no parser.
import { bmadDialect } from "./bmad.ts";
import { conductorDialect } from "./conductor.ts";
import { generalDialect } from "./general.ts";
import { kiroDialect } from "./kiro.ts";
import { openSpecDialect } from "./openspec.ts";
import { ralphDialect } from "./ralph.ts";
import { ralphexDialect } from "./ralphex.ts";
import { specKitDialect } from "./spec-kit.ts";
import { superpowersDialect } from "./superpowers.ts";

/** Where two own a path, the earlier has it. */
export const PLAN_DIALECTS = {
  kiro: kiroDialect,
  "spec-kit": specKitDialect,
  openspec: openSpecDialect,
  conductor: conductorDialect,
  bmad: bmadDialect,
  ralph: ralphDialect,
  ralphex: ralphexDialect,
  superpowers: superpowersDialect,
  plan: generalDialect,
} as const;
