// The binary under test. It gets no variables, so it sees no provider's key.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const binary = process.env.CHARRETTE;
if (!binary) throw new Error("CHARRETTE must name a built binary; see ./run");

/** What `charrette convert` makes of a file. */
export function convert(file, format) {
  return execFileSync(binary, ["convert", file, "--to", format], {
    env: {},
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** What `charrette convert` makes of a room. */
export function convertRoom(room, ...flags) {
  return execFileSync(binary, ["convert", "-", ...flags], {
    env: {},
    encoding: "utf8",
    input: JSON.stringify(room),
    stdio: "pipe",
  });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs `charrette up` on an empty data folder while `use` reads from it. */
export async function withServer(use) {
  const data = await mkdtemp(join(tmpdir(), "charrette-mermaid-"));
  const address = `127.0.0.1:${await freePort()}`;
  const options = { env: {}, stdio: ["ignore", "ignore", "inherit"] };
  const server = spawn(binary, ["up", "--listen", address, "--data", data], options);
  const exited = once(server, "exit");
  const get = async (path) => {
    const response = await fetch(`http://${address}${path}`);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.text();
  };
  try {
    const deadline = Date.now() + 60_000;
    while ((await get("/readyz").catch(() => null)) === null) {
      if (server.exitCode !== null || Date.now() > deadline) throw new Error("charrette up did not start");
      await setTimeout(50);
    }
    await use(get);
  } finally {
    server.kill();
    await exited;
    await rm(data, { recursive: true });
  }
}
