// A Pi extension that provides the offline model `scripted/script`.
// The prompt `call <tool> <json>` makes that call, and a session in the test's process can script any reply.
import { randomUUID } from "node:crypto";
import * as ai from "@mariozechner/pi-ai";

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

const textOf = (content) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

function obey({ role, text }) {
  const [, name, json] = (role === "user" && /^call (\S+) *(.*)$/s.exec(text)) || [];
  return name ? { calls: [[name, JSON.parse(json || "{}")]] } : { text: role === "toolResult" ? text : "ok" };
}

export default function scriptedModel(pi) {
  // The older Pi keeps one table of APIs for the whole process.
  const api = `scripted-${randomUUID()}`;
  const model = { id: "script", name: "script", reasoning: false, input: ["text"], cost: FREE };
  pi.registerCommand("ready", { handler: async (_text, ctx) => ctx.ui.notify("Ready!", "warning") });
  pi.registerProvider("scripted", {
    api,
    baseUrl: "scripted:",
    apiKey: "none",
    models: [{ ...model, contextWindow: 1_000_000, maxTokens: 8192 }],
    streamSimple(_model, context) {
      const request = {
        tools: context.tools ?? ai.getCurrentTools?.(context.messages) ?? [],
        systemPrompt: context.systemPrompt ?? ai.getCurrentSystemPrompt(context.messages),
        messages: context.messages
          .filter(({ role }) => role !== "system")
          .map(({ role, content }) => ({ role, text: textOf(content) })),
      };
      const exchange = { request, reply: undefined };
      pi.events.emit("scripted-model", exchange);
      const { text, calls, tokens = 1 } = exchange.reply ?? obey(request.messages.at(-1));
      const reason = calls ? "toolUse" : "stop";
      const stream = ai.createAssistantMessageEventStream();
      // Pi orders messages and compactions by their millisecond, so a reply has to take some time.
      setTimeout(() => {
        const message = {
          role: "assistant",
          api,
          provider: "scripted",
          model: model.id,
          content: calls?.map(([name, args = {}, id = randomUUID()]) => ({
            type: "toolCall",
            id,
            name,
            arguments: args,
          })) ?? [{ type: "text", text }],
          usage: { ...FREE, input: tokens, totalTokens: tokens, cost: { ...FREE, total: 0 } },
          stopReason: reason,
          timestamp: Date.now(),
        };
        stream.push({ type: "start", partial: message });
        stream.push({ type: "done", reason, message });
        stream.end(message);
      }, 2);
      return stream;
    },
  });
}
