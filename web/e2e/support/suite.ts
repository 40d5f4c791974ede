import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";

const BINARY = resolve(process.env.CHARRETTE_BIN ?? "../target/debug/charrette");

/** A real `charrette up` on a free port, with a data folder of its own. */
export class Suite {
  url = "";
  private readonly home = mkdtempSync(join(tmpdir(), "charrette-e2e-"));
  private readonly env: Record<string, string>;
  private process?: ChildProcess;

  /** It inherits no variable from the tests, so it can find no provider's key. */
  constructor(settings: Record<string, string> = {}) {
    this.env = { HOME: this.home, NO_COLOR: "1", CHARRETTE_DATA: join(this.home, "data"), ...settings };
  }

  async start(): Promise<this> {
    const child = (this.process = spawn(BINARY, ["up", "--listen", "127.0.0.1:0"], { env: this.env }));
    this.url = await new Promise((found, failed) => {
      let output = "";
      child.stderr.on("data", (chunk: Buffer) => (output += chunk.toString()));
      child.stdout.on("data", (chunk: Buffer) => {
        output += chunk.toString();
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk.toString());
        if (address) found(address[0]);
      });
      child.on("error", failed);
      child.on("exit", () => failed(new Error(`charrette up ended early:\n${output}`)));
    });
    await expect.poll(async () => (await fetch(`${this.url}/readyz`)).status).toBe(200);
    return this;
  }

  async dispose(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
    rmSync(this.home, { recursive: true, force: true });
  }

  token(user: string, name = ""): string {
    return execFileSync(BINARY, ["token", "--user", user, "--name", name], {
      env: this.env,
      encoding: "utf8",
    }).trim();
  }

  /** Calls the HTTP API, to set a scene or to check what was stored. */
  async call<Reply>(method: string, path: string, body?: object, token?: string): Promise<Reply> {
    const headers = {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(`${this.url}/v1${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return JSON.parse(text || "null") as Reply;
  }

  /** Creates a room with these ops applied, and resolves to its id. */
  async createRoom(ops: object[] = [], token?: string): Promise<string> {
    const { id } = await this.call<{ id: string }>("POST", "/rooms", { title: "Shop" }, token);
    if (ops.length > 0) await this.call("POST", `/rooms/${id}/changes`, { ops }, token);
    return id;
  }

  /** Creates a room with a proposal drawn in it, and resolves to its id. */
  async drawRoom(proposal: object, token?: string): Promise<string> {
    const id = await this.createRoom([], token);
    await this.draw(id, proposal, token);
    return id;
  }

  async draw(roomId: string, proposal: object, token?: string): Promise<void> {
    const session = await this.createSession(roomId, token);
    await this.turn(session, { proposal }, token);
    await this.turn(session, { generate: {} }, token);
  }

  async createSession(roomId: string, token?: string): Promise<string> {
    const body = { allowEdits: true };
    return (await this.call<{ id: string }>("POST", `/rooms/${roomId}/sessions`, body, token)).id;
  }

  /** Runs a turn to its end, as another client would. */
  async turn(session: string, input: object, token?: string): Promise<void> {
    const turns = `/sessions/${session}/turns`;
    const { id } = await this.call<{ id: string }>("POST", turns, input, token);
    await expect
      .poll(() => this.call("GET", `${turns}/${id}`, undefined, token))
      .toMatchObject({ status: "TURN_STATUS_COMPLETE" });
  }

  readRoom(id: string): Promise<StoredRoom> {
    return this.call("GET", `/rooms/${id}`);
  }
}

interface StoredRoom {
  nodes: {
    id: string;
    label: string;
    role: string;
    shape: string;
    group: string;
    x: number;
    y: number;
    width: number;
    height: number;
  }[];
  edges: { id: string; source: string; target: string; label: string; delivery: string }[];
  groups: { id: string; label: string; x: number; width: number }[];
}
