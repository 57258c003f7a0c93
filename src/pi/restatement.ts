// The hidden message that gives the model its place back, at the start of a session and after a compaction.
// Its text is fixed when it is made and it never moves, so it costs no request and keeps the prompt cache.
import type {
  ContextEvent,
  ExtensionAPI,
  ExtensionContext,
  SessionEntry,
} from "@mariozechner/pi-coding-agent";
import { restatement } from "../commands/restatement.ts";
import { entryType } from "./session.ts";

const TYPE = entryType("restatement");
/** Saved in place of a restatement when nothing is unfinished any more. It takes back all earlier ones. */
const WITHDRAWN = "";

type Messages = ContextEvent["messages"];

const isRestatement = (message: Messages[number]): boolean =>
  message.role === "custom" && message.customType === TYPE;

function sinceCompaction(branch: readonly SessionEntry[]): SessionEntry[] {
  return branch.slice(branch.findLastIndex((entry) => entry.type === "compaction") + 1);
}

function textOf(entry: SessionEntry): unknown {
  if (entry.type === "custom" && entry.customType === TYPE) return entry.data;
  return entry.type === "custom_message" && entry.customType === TYPE ? entry.content : undefined;
}

/** Puts `snapshot` after the summary, in place of any restatement that the compaction kept. */
function afterSummary(messages: Messages, snapshot: unknown): Messages {
  const summary = messages.find((message) => message.role === "compactionSummary");
  if (!summary) return messages;
  const { timestamp } = summary;
  return messages.flatMap((message): Messages => {
    if (isRestatement(message) && message.timestamp < timestamp) return [];
    if (message !== summary || typeof snapshot !== "string") return [message];
    return [message, { role: "custom", customType: TYPE, content: snapshot, display: false, timestamp }];
  });
}

/** Leaves out the restatements from before the last withdrawal among `entries`. */
function withoutWithdrawn(messages: Messages, entries: readonly SessionEntry[]): Messages {
  const texts = entries.map(textOf);
  if (!texts.includes(WITHDRAWN)) return messages;
  const { length: later } = texts.slice(texts.lastIndexOf(WITHDRAWN)).filter(Boolean);
  const stale = messages.filter(isRestatement).reverse().slice(later);
  return messages.filter((message) => !stale.includes(message));
}

/** What each format that is on has to say. */
type Parts = (readonly string[])[];

/** Sends the message, unless the model has that very one already. */
export function restate(pi: ExtensionAPI, ctx: ExtensionContext, parts: Parts): void {
  const content = restatement(parts) ?? WITHDRAWN;
  const texts = sinceCompaction(ctx.sessionManager.getBranch()).map(textOf);
  if (content === (texts.findLast((text) => text !== undefined) ?? WITHDRAWN)) return;
  if (content === WITHDRAWN) pi.appendEntry(TYPE, content);
  else pi.sendMessage({ customType: TYPE, content, display: false });
}

/** A message sent after a compaction would cost a request or arrive late, so a snapshot is saved and inserted. */
export function saveSnapshot(pi: ExtensionAPI, parts: Parts): void {
  const content = restatement(parts);
  if (content) pi.appendEntry(TYPE, content);
}

/** The messages of a request, with the snapshot and without what was withdrawn. `undefined` if that changes nothing. */
export function withRestatements(
  messages: Messages,
  ctx: ExtensionContext,
): { messages: Messages } | undefined {
  const entries = sinceCompaction(ctx.sessionManager.getBranch());
  const snapshot = entries
    .filter((entry) => entry.type === "custom")
    .map(textOf)
    .find(Boolean);
  const sent = withoutWithdrawn(afterSummary(messages, snapshot), entries);
  return sent === messages ? undefined : { messages: sent };
}
