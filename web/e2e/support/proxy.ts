import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Fault = "cut" | "stall" | "drop replies";

interface Connection {
  browser: Socket;
  server: Socket;
  /** The method and path of its latest request. */
  request: string;
  /** Writes that a stall holds back. */
  held: (() => void)[];
}

const EVERY_REQUEST = /^/;

/**
 * A TCP proxy between the browser and a suite, which a test breaks as a network would. A fault
 * strikes every connection, or with `only` those whose request, such as "GET /v1/info", matches.
 */
export class NetworkProxy {
  url = "";
  private fault?: { kind: Fault; only: RegExp };
  private readonly connections = new Set<Connection>();
  private readonly listener = createServer((browser) => this.accept(browser));

  /** `target` may be changed, as a load balancer would. New connections go there. */
  constructor(public target: string) {}

  async start(): Promise<this> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.cut();
    this.listener.close();
  }

  /** Closes connections, now and as they are used. */
  cut(only = EVERY_REQUEST): void {
    this.fault = { kind: "cut", only };
    for (const connection of this.connections) if (this.faultOf(connection)) this.close(connection);
  }

  /** Keeps connections open, and passes nothing either way. */
  stall(only = EVERY_REQUEST): void {
    this.fault = { kind: "stall", only };
  }

  /** Lets requests through, and closes each connection as the server answers. */
  dropReplies(only = EVERY_REQUEST): void {
    this.fault = { kind: "drop replies", only };
  }

  /** Ends the fault. What a stall held back is delivered, unless its connection has closed. */
  restore(): void {
    this.fault = undefined;
    for (const { held } of this.connections) for (const write of held.splice(0)) write();
  }

  private accept(browser: Socket): void {
    const server = connect(Number(new URL(this.target).port), "127.0.0.1");
    const connection: Connection = { browser, server, request: "", held: [] };
    this.connections.add(connection);
    browser.on("data", (chunk: Buffer) => {
      connection.request = /^([A-Z]+ \S+) HTTP/.exec(chunk.toString("latin1"))?.[1] ?? connection.request;
      this.pass(connection, server, chunk);
    });
    server.on("data", (chunk: Buffer) => this.pass(connection, browser, chunk));
    server.on("end", () => browser.end());
    browser.on("close", () => this.close(connection));
    for (const socket of [browser, server]) socket.on("error", () => this.close(connection));
  }

  private pass(connection: Connection, to: Socket, chunk: Buffer): void {
    const fault = this.faultOf(connection);
    if (fault === "cut" || (fault === "drop replies" && to === connection.browser)) this.close(connection);
    else if (fault === "stall") connection.held.push(() => to.write(chunk));
    else to.write(chunk);
  }

  private faultOf({ request }: Connection): Fault | undefined {
    return this.fault?.only.test(request) ? this.fault.kind : undefined;
  }

  private close(connection: Connection): void {
    this.connections.delete(connection);
    connection.browser.destroy();
    connection.server.destroy();
  }
}
