// The official MCP clients, connected to a server in a process of its own.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { bundledCli } from "../support/built.js";

export const ERAS = ["old", "new"];

/** `words` start the server. */
export async function connect({ cwd, era = "old", env, name = "test", args = [], words }) {
  const [command, ...rest] = words ?? [process.execPath, bundledCli(), "mcp", ...args];
  const { PATH, XDG_STATE_HOME } = process.env;
  const how = { command, args: rest, cwd, env: { PATH, XDG_STATE_HOME, ...env } };
  const info = { name, version: "1" };
  const client =
    era === "old"
      ? new OldClient(info)
      : new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const transport = new (era === "old" ? OldTransport : StdioClientTransport)(how);
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });

  async function call(name, args, _meta) {
    const {
      content,
      isError = false,
      structuredContent,
    } = await client.callTool({ name, arguments: args, _meta });
    expect([content.map(({ type }) => type), structuredContent]).toEqual([["text"], undefined]);
    return { text: content[0].text, isError };
  }
  const expecting =
    (isError) =>
    async (...request) => {
      const result = await call(...request);
      expect(result.isError, result.text).toBe(isError);
      return result.text;
    };
  return { client, transport, call, ok: expecting(false), fails: expecting(true) };
}

/** Plans, takes, finishes and undoes. `read` gives the text of TODO.md. */
export async function workThrough({ ok }, read) {
  const added = await ok("task_add", { description: "Login", outline: "- Form ⛔ a\n- Schema 🆔 a" });
  const [, schema] = /(\w+) Schema/.exec(added);
  expect(await ok("task_next", {})).toContain(`Took ${schema} "Schema"`);
  expect(await ok("task_next", { done: schema, note: "Two tables" })).toMatch(/^Completed.*Took \w+ "Form"/s);
  expect(read()).toMatch(/\[>\] Form.*\[x\] Schema.*Two tables/s);
  await ok("task_undo", {});
  await ok("task_undo");
  expect(read()).toMatch(/\[ \] Form.*\[>\] Schema[^\n]*\n$/s);
  expect(await ok("task_get", { task_id: schema })).toContain("started by this session");
}
