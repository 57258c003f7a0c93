// The four providers' APIs, as far as a model that makes one call at a time needs them. `answer` gives the events of a
// streamed reply that makes `call`, or with none ends the turn. `resultOf` finds a call's result in a request.
import { randomUUID } from "node:crypto";

const LAST_WORDS = "That is all.";

const plain = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join("\n") : content);

export const anthropic = {
  prompts: ({ messages }) =>
    messages.filter(({ role }) => role === "user").map(({ content }) => plain(content)),
  resultOf: ({ messages }, id) =>
    plain(messages.flatMap(({ content }) => content).find((part) => part.tool_use_id === id)?.content),
  answer(call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta, stop_reason] = call
      ? [
          { type: "tool_use", id: call.id, name: call.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
          "tool_use",
        ]
      : [{ type: "text", text: "" }, { type: "text_delta", text: LAST_WORDS }, "end_turn"];
    return [
      {
        type: "message_start",
        message: { id: randomUUID(), role: "assistant", model: "test", content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

export const responses = {
  prompts: ({ input }) => input.filter(({ role }) => role === "user").map(({ content }) => plain(content)),
  resultOf: ({ input }, id) => plain(input.find((item) => item.call_id === id && "output" in item)?.output),
  answer(call) {
    const { id, name, namespace, input } = call ?? {};
    const item = call
      ? { type: "function_call", call_id: id, namespace, name, arguments: JSON.stringify(input) }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: LAST_WORDS }] };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: randomUUID() } },
    ];
  },
};

export const google = {
  prompts: ({ contents }) => contents.filter(({ role }) => role === "user").map(({ parts }) => plain(parts)),
  resultOf({ contents }, id) {
    const results = contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse ?? []);
    const { output, error } = results.find((result) => result.id.includes(id))?.response ?? {};
    return output ?? error;
  },
  answer(call) {
    const part = call
      ? { functionCall: { id: call.id, name: call.name, args: call.input } }
      : { text: LAST_WORDS };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

export const chat = {
  prompts: anthropic.prompts,
  resultOf: ({ messages }, id) => plain(messages.find((message) => message.tool_call_id === id)?.content),
  answer(call) {
    const made = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: call.id, type: "function", function: made }] }
      : { content: LAST_WORDS };
    return [
      { id: randomUUID(), choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] },
    ];
  },
};
