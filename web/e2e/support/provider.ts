import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Step = "analyze" | "plan" | "repair";
type Answer = (response: ServerResponse) => Promise<void> | void;

/** A scripted stand-in for an OpenAI-compatible model server, on loopback. */
export class Provider {
  private readonly script = new Map<Step, Answer[]>();
  private outage?: { status: number; code: string };
  private readonly server = createServer((request, response) => void this.handle(request, response));

  /** Resolves to the base URL. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  reset(): void {
    this.script.clear();
    this.recover();
  }

  /** Answers the next call for `step`. */
  reply(step: Step, content: object): void {
    this.replyInPart(step, content, "")();
  }

  /** Streams the next answer for `step` as far as `marker`, and the rest when the returned function is called. */
  replyInPart(step: Step, content: object, marker: string): () => void {
    const text = JSON.stringify(content);
    const cut = text.indexOf(marker);
    const gate = new AbortController();
    const released = once(gate.signal, "abort");
    const answer: Answer = async (response) => {
      const send = (data: object) =>
        response.write(`data: ${JSON.stringify({ model: "stand-in", ...data })}\n\n`);
      response.writeHead(200, { "content-type": "text/event-stream" });
      send({ choices: [{ index: 0, delta: { content: text.slice(0, cut) } }] });
      await released;
      send({ choices: [{ index: 0, delta: { content: text.slice(cut) }, finish_reason: "stop" }] });
      send({ choices: [], usage: { prompt_tokens: 900, completion_tokens: 300 } });
      response.end("data: [DONE]\n\n");
    };
    this.script.set(step, [...(this.script.get(step) ?? []), answer]);
    return () => gate.abort();
  }

  /** Fails every call until `recover`. */
  fail(status: number, code: string): void {
    this.outage = { status, code };
  }

  recover(): void {
    this.outage = undefined;
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = (await json(request).catch(() => ({}))) as {
      response_format?: { json_schema?: { name: Step } };
    };
    const step = body.response_format?.json_schema?.name;
    const answer = step && !this.outage && this.script.get(step)?.shift();
    if (answer) return answer(response);
    const { status, code } = this.outage ?? { status: 400, code: "not_in_the_script" };
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify({ error: { message: `raw provider text: ${code}`, type: code, code } }));
  }
}
