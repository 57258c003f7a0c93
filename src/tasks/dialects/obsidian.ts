// The dialect of the Obsidian Tasks plugin. It reads a line from its end and stops at the first thing that it
// does not know, so nothing of our own may come after its fields.

import { FIELD_NAMES, type FieldName } from "../line/fields.ts";
import { obsidianComments } from "./obsidian-comments.ts";
import { spellRuleForPlugin } from "./obsidian-rules.ts";
import { datesAsSet, withOwnStatuses } from "./obsidian-settings.ts";
import { piDialect, spellWithSign } from "./pi.ts";
import type { DialectRules } from "./rules.ts";

const PLUGIN_ORDER: readonly FieldName[] = [
  "id",
  "dependsOn",
  "priority",
  "recurrence",
  "onCompletion",
  "created",
  "start",
  "scheduled",
  "due",
  "cancelled",
  "done",
];

export const obsidianDialect: DialectRules = {
  ...piDialect,
  ownsFile: (_blocks, inVault) => inVault,
  // The plugin cannot read past a pi id, so outside a vault a file that has one is not for it.
  fitsTasks: ({ hasPiId, hasEmojiId, usesDataview }) => !hasPiId && (hasEmojiId || usesDataview),
  forFile: (_blocks, { taskFormat, globalFilter, tasksPlugin }) => ({
    ...withOwnStatuses(obsidianDialect, tasksPlugin),
    ...(tasksPlugin && datesAsSet(tasksPlugin)),
    fieldForm: taskFormat === "dataview" ? "dataview" : "sign",
    requiredText: globalFilter?.trim() || undefined,
  }),
  // V8 gives each spread that adds a key a shape of its own, which slows every use. So `forFile` only replaces this one.
  requiredText: undefined,
  hiddenLines: obsidianComments,
  symbols: { ...piDialect.symbols, "in-progress": "/" },
  // The plugin reads `[X]` and `[>]` as open.
  mayCopySymbol: () => false,
  fieldOrder: [...FIELD_NAMES.filter((name) => !PLUGIN_ORDER.includes(name)).reverse(), ...PLUGIN_ORDER],
  spellField: spellWithSign,
  spellRule: spellRuleForPlugin,
  stampsModified: false,
};
