import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { convertRoom, freePort, samples, waitFor } from "./charrette.js";

/** Runs Liveblocks' dev server on loopback while `use` calls it. */
async function withLiveblocks(use) {
  const [folder, port] = [await mkdtemp(join(tmpdir(), "charrette-liveblocks-")), await freePort()];
  const bin = join(import.meta.dirname, "node_modules/.bin");
  const flags = ["--host", "127.0.0.1", "--port", port, "--no-check", "--no-persist"];
  const server = spawn(join(bin, "bun"), [join(bin, "liveblocks"), "dev", ...flags], {
    cwd: folder,
    env: { PATH: bin, TMPDIR: folder },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(server, "exit");
  const call = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/v2${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: "Bearer sk_localdev", "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  };
  try {
    await waitFor(server, () => call("/rooms"));
    await use(call);
  } finally {
    server.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
}

/** What Liveblocks carries of a room. Its maps have no order, and routes are made afresh. */
function carried({ title, nodes, groups, edges, flows, decisions, sections }) {
  const byId = (list, describe) => Object.fromEntries(list.map((it) => [it.id, describe(it)]));
  return {
    document: { title, flows, decisions, sections },
    nodes: byId(nodes, (it) => [it.label, it.group, it.kind, it.technology, it.responsibility, it.x, it.y]),
    groups: byId(groups, (it) => [it.label, it.parent]),
    edges: byId(edges, (it) => [it.source, it.target, it.label, it.delivery === "DELIVERY_ASYNC"]),
  };
}

test("every export fills a Liveblocks room, and is read back from it", async (t) => {
  const all = await samples("liveblocks");
  await withLiveblocks(async (call) => {
    for (const [number, { name, room, file }] of all.entries()) {
      await t.test(name, async () => {
        await call("/rooms", { id: `room-${number}`, defaultAccesses: [] });
        const storage = `/rooms/room-${number}/storage`;
        await call(storage, file);
        const [typed, plain] = [await call(storage), await call(`${storage}?format=json`)];
        assert.equal(typed.data.flow.data.nodes.liveblocksType, "LiveMap");
        assert.deepEqual(typed, file);
        for (const stored of [typed, plain]) {
          assert.deepEqual(carried(JSON.parse(convertRoom(stored, "--to", "json"))), carried(room));
        }
      });
    }
  });
});
