// Runs the binary, and connects the official client to it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const BINARY = process.env.CHARRETTE;
const ANY_PORT = ["--listen", "127.0.0.1:0"];
export const REVISIONS = ["2025-11-25", "2026-07-28"];

/** A new folder. It is removed at the end of the test, once `stop` has ended what uses it. */
export function scratch(test, stop) {
  const folder = mkdtempSync(join(tmpdir(), "charrette-mcp-"));
  test.after(async () => {
    await stop?.();
    rmSync(folder, { recursive: true });
  });
  return folder;
}

/** Starts `charrette up` with no provider's key, and resolves to the URL of its `/mcp`. */
export async function up(test) {
  const data = scratch(test, () => server.kill() && once(server, "exit"));
  const options = { env: { CHARRETTE_DATA: data }, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(BINARY, ["up", ...ANY_PORT], options);
  for await (const line of createInterface(server.stdout)) {
    const origin = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (origin) return `${origin[0]}/mcp`;
  }
  throw new Error("charrette up ended early");
}

/** A client on "stdio" or "http". On stdio, `folder` is the working folder. */
export async function connect(test, transport, revision) {
  const versionNegotiation = revision === REVISIONS[0] ? undefined : { mode: "auto" };
  const client = new Client({ name: "check", version: "1" }, { versionNegotiation });
  const folder = scratch(test, () => client.close());
  const env = { CHARRETTE_DATA: join(folder, ".data") };
  await client.connect(
    transport === "http"
      ? new StreamableHTTPClientTransport(new URL(await up(test)))
      : new StdioClientTransport({ command: BINARY, args: ["mcp", ...ANY_PORT], env, cwd: folder }),
  );
  assert.equal(client.getNegotiatedProtocolVersion(), revision);

  // The client's own callback misses a report that arrives together with the result.
  const [reports, receive] = [[], client.transport.onmessage];
  client.transport.onmessage = (message, extra) => {
    if (message.method === "notifications/progress") reports.push(message.params.message);
    receive(message, extra);
  };

  const called = new Set();
  /** Calls a tool that must succeed. Its `room`, `plan` and `link` lines become fields. */
  async function call(name, input, options) {
    const { content, isError, structuredContent } = await client.callTool(
      { name, arguments: input },
      options,
    );
    const [{ text }, file] = content;
    assert.ok(!isError, text);
    assert.equal(structuredContent, undefined);
    called.add(name);
    const lines = [...text.matchAll(/^(room|plan|link): (\S+)$/gm)].map(([, key, value]) => [key, value]);
    return { text, file, ...Object.fromEntries(lines) };
  }
  return { client, call, called, reports, folder };
}
