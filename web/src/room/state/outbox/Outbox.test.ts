import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ChangeSchema, RoomSchema } from "../../../api/types";
import { notices } from "../../../lib/notices";
import { ok, refusal, section, stubStorage } from "../../../testing";
import { op } from "../ops";
import { Outbox } from "./Outbox";
import { typedText } from "./refusals";
import { roomsWithWrites, WriteStore } from "./WriteStore";

type Network = "up" | "cut" | "stalled" | "losing replies" | (() => Response);

/** Stores each request id once, as the real one does, and refuses any edit that says "bad". */
class Server {
  network: Network = "up";
  answerMs = 0;
  readonly stored: string[] = [];
  private readonly changeIds = new Map<string, string>();

  async fetch(url: string, body: string, signal: AbortSignal): Promise<Response> {
    const { network } = this;
    if (typeof network === "function") return network();
    if (network === "cut") throw new TypeError("failed to fetch");
    await new Promise((resolve, reject) => {
      if (network !== "stalled") setTimeout(resolve, this.answerMs);
      signal.addEventListener("abort", () => reject(signal.reason as Error));
    });
    const answer = this.answer(url, body);
    if (network === "losing replies") throw new TypeError("failed to fetch");
    return answer;
  }

  private answer(url: string, body: string): Response {
    const { requestId, title } = JSON.parse(body) as { requestId: string; title?: string };
    if (title) {
      this.stored.push(`title ${title}`);
      return ok(RoomSchema, { title });
    }
    if (body.includes(" bad")) return refusal(400, "INVALID_ARGUMENT");
    if (!this.changeIds.has(requestId)) {
      this.stored.push(/"(?:label|text)":"([^"]*)"/.exec(body)?.[1] ?? url.replace(/.*changes\//, ""));
      this.changeIds.set(requestId, `c${this.stored.length}`);
    }
    return ok(ChangeSchema, { id: this.changeIds.get(requestId) });
  }
}

let server: Server;
let items: Map<string, string>;

beforeEach(() => {
  vi.useFakeTimers();
  items = stubStorage(2000);
  server = new Server();
  vi.stubGlobal("fetch", (url: string, { body, signal }: { body: string; signal: AbortSignal }) =>
    server.fetch(url, body, signal),
  );
});

afterEach(() => void vi.useRealTimers());

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

function openTab(user = "ann"): Outbox {
  const outbox = new Outbox("r", new WriteStore(user, "r"));
  outbox.resume();
  return outbox;
}

const name = (tab: Outbox, label: string) =>
  tab.add({ kind: "edit", ops: [op.updateNode("a", { label })] }, label);
const undo = (tab: Outbox, target: string) => tab.add({ kind: "undo", target, targetWaits: true }, "Undo");

test.each<[string, Network]>([
  ["a cut connection", "cut"],
  ["a stalled connection", "stalled"],
  ["lost replies", "losing replies"],
  ["a server that is restarting", () => refusal(503, "UNAVAILABLE")],
  ["a proxy's rate limit", () => new Response("slow down", { status: 429 })],
  ["a hotel's sign-in page", () => new Response("<html>")],
  ["an expired token", () => refusal(401, "UNAUTHENTICATED")],
])("edits wait out %s, and are then stored once each, in order", async (_, network) => {
  const tab = openTab();
  server.network = network;
  for (const label of ["one", "two", "three"]) name(tab, label);
  await pass(3600);
  expect(tab.state).toMatchObject({ waiting: { length: 3 }, refused: [], failing: true });

  server.network = "up";
  tab.retryNow();
  await pass(1);
  expect(server.stored).toEqual(["one", "two", "three"]);
  expect(tab.state).toEqual({ waiting: [], refused: [], failing: false });
  expect(items.size).toBe(0);
});

test("an edit that takes the server longer than the first timeout gets through", async () => {
  server.answerMs = 25_000;
  name(openTab(), "slow");
  await pass(70);
  expect(server.stored).toEqual(["slow"]);
});

test("the next tab sends what a closed one left, but only for the same user", async () => {
  const closed = openTab();
  server.network = "losing replies";
  undo(closed, name(closed, "one"));
  name(closed, "two");
  await pass(1);
  closed.pause();
  server.network = "up";

  expect(openTab("bob").state.waiting).toEqual([]);
  expect([roomsWithWrites("ann"), roomsWithWrites("an")]).toEqual([new Set(["r"]), new Set()]);
  openTab();
  await pass(1);
  expect(server.stored).toEqual(["one", "c1/undo", "two"]);
});

test("two tabs keep one order, store nothing twice, and each hear of their own edits", async () => {
  const [left, right] = [openTab(), openTab()];
  const heard: unknown[] = [];
  left.onSettled(({ description }, { change }) => heard.push([description, change?.id]));
  server.network = "cut";
  name(left, "one");
  left.add({ kind: "rename", title: "Old" }, "Old");
  name(right, "two");
  right.add({ kind: "rename", title: "New" }, "New");
  undo(left, name(left, "three"));
  await pass(1);
  left.pause();
  server.network = "up";
  await pass(10);
  left.resume();
  await pass(1);
  expect(server.stored).toEqual(["one", "title Old", "two", "title New", "three", "c5/undo"]);
  expect(heard).toContainEqual(["three", "c5"]);
  expect(items.size).toBe(0);
});

test("a refused edit is set aside with its text, and neither it nor its undo holds up the rest", async () => {
  const tab = openTab();
  const write = (text: string) =>
    tab.add({ kind: "edit", ops: [op.setSection(section("Risks", { text }))] }, "Save");
  undo(tab, write("Too bad"));
  name(tab, "next");
  await pass(1);
  expect(server.stored).toEqual(["next"]);
  expect(openTab().state.refused.map(typedText)).toEqual(["Risks\nToo bad"]);

  expect(notices.state.shown).toHaveLength(1);
  write("Mended");
  await pass(1);
  expect(notices.state.shown).toEqual([]);
  expect([tab.state.refused, items.size]).toEqual([[], 0]);
});

test("an edit that the server keeps failing on is set aside, and can be sent again", async () => {
  const tab = openTab();
  server.network = () => refusal(500, "INTERNAL");
  name(tab, "one");
  await pass(10);
  expect(tab.state).toMatchObject({ waiting: [], refused: { length: 1 } });
  server.network = "up";
  tab.state.refused.forEach((write) => tab.resend(write));
  await pass(1);
  expect([server.stored, tab.state.refused]).toEqual([["one"], []]);
});

test("only an edit that storage could not take is at risk, and it is still sent", async () => {
  const tab = openTab();
  server.network = "cut";
  name(tab, "short");
  expect(tab.atRisk).toBe(false);
  name(tab, "long".repeat(1000));
  expect(tab.atRisk).toBe(true);
  server.network = "up";
  await pass(10);
  expect([server.stored.length, tab.atRisk]).toEqual([2, false]);
});

test("a stored entry that cannot be read is left alone", async () => {
  items.set("charrette.write/ann/r/x", "{");
  items.set("charrette.write/ann/r/y", '{"action": {"kind": "edit", "ops": [{"fromTheFuture": {}}]}}');
  name(openTab(), "one");
  await pass(1);
  expect([server.stored, items.size]).toEqual([["one"], 2]);
});
