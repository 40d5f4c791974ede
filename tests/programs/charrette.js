// The binary under test. It gets no variables, so it sees no provider's key.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const binary = process.env.CHARRETTE;
if (!binary) throw new Error("CHARRETTE must name a built binary; see ./run");

const folder = join(import.meta.dirname, "../../shared/formats/fixtures");

/** The name and the path of each of the Rust tests' files to import. */
export const fixtures = readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isFile() && !/^\.|\.expected\./.test(entry.name))
  .map(({ name }) => [name, join(folder, name)]);
if (fixtures.length === 0) throw new Error(`${folder} has no files`);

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

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Waits until a request to a process that is starting succeeds. */
export async function waitFor(server, request) {
  const deadline = Date.now() + 60_000;
  while ((await request().catch(() => null)) === null) {
    if (server.exitCode !== null || Date.now() > deadline)
      throw new Error(`${server.spawnfile} did not start`);
    await setTimeout(50);
  }
}

/** Runs `charrette up` on an empty data folder while `use` reads from it. */
export async function withServer(use) {
  const data = await mkdtemp(join(tmpdir(), "charrette-programs-"));
  const options = { env: {}, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(binary, ["up", "--listen", "127.0.0.1:0", "--data", data], options);
  const exited = once(server, "exit");
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  const get = async (path) => {
    const [address] = /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(output);
    const response = await fetch(address + path);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.text();
  };
  try {
    await waitFor(server, () => get("/readyz"));
    await use(get);
  } finally {
    server.kill();
    await exited;
    await rm(data, { recursive: true });
  }
}

/** Every fixture and template, as its name, its room and its export in a JSON format. */
export async function samples(format) {
  const both = async (name, exportAs) => ({
    name,
    room: JSON.parse(await exportAs("json")),
    file: JSON.parse(await exportAs(format)),
  });
  const all = [];
  for (const [name, path] of fixtures) all.push(await both(name, (format) => convert(path, format)));
  await withServer(async (get) => {
    for (const { id } of JSON.parse(await get("/v1/templates")).templates) {
      all.push(await both(id, (format) => get(`/v1/templates/${id}/export?format=${format}`)));
    }
  });
  return all;
}
