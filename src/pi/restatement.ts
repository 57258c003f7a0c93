// The hidden message that gives the model its place back, at the start of a session and after a compaction.
// Its text is fixed when it is made and it never moves, so it costs no request and keeps the prompt cache.
import type { ContextEvent, ExtensionAPI, SessionEntry } from "@mariozechner/pi-coding-agent";
import { queueImport } from "../commands/queue.ts";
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

/** Gives the function that asks for a new restatement with the next prompt. */
export function keepRestating(pi: ExtensionAPI, gather: () => Promise<(readonly string[])[]>): () => void {
  async function compose(): Promise<string | undefined> {
    const { restatement } = await queueImport(() => import("../commands/restatement.ts"));
    return restatement(await gather());
  }

  // It waits for the first prompt, so that it includes what the person did before typing one.
  let due = true;
  const restateAgain = (): void => {
    due = true;
  };
  pi.on("session_tree", restateAgain);
  pi.on("input", async (_event, ctx) => {
    if (!due || !ctx.isIdle()) return;
    due = false;
    const content = (await compose()) ?? WITHDRAWN;
    const texts = sinceCompaction(ctx.sessionManager.getBranch()).map(textOf);
    if (content === (texts.findLast((text) => text !== undefined) ?? WITHDRAWN)) return;
    if (content === WITHDRAWN) pi.appendEntry(TYPE, content);
    else pi.sendMessage({ customType: TYPE, content, display: false });
  });

  // A message sent at this point would cost a request or arrive late, so a snapshot is saved and inserted.
  pi.on("session_compact", async () => {
    const content = await compose();
    if (content) pi.appendEntry(TYPE, content);
  });
  pi.on("context", ({ messages }, ctx) => {
    const entries = sinceCompaction(ctx.sessionManager.getBranch());
    const snapshot = entries
      .filter((entry) => entry.type === "custom")
      .map(textOf)
      .find(Boolean);
    const sent = withoutWithdrawn(afterSummary(messages, snapshot), entries);
    return sent === messages ? undefined : { messages: sent };
  });
  return restateAgain;
}
