import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MemberRole, RoomSchema, SessionSchema } from "../../api/types";
import { CommentsModel } from "../../comments/state/CommentsModel";
import { CodingAgentModel } from "../../conversation/state/CodingAgentModel";
import { ConversationModel } from "../../conversation/state/ConversationModel";
import { ok, refusal } from "../../testing";
import { LiveModel } from "./LiveModel";
import { PresenceModel } from "./PresenceModel";
import { RoomModel } from "./RoomModel";

/** One room and one session, with a stream that the test writes to. */
class Server {
  reachable = true;
  room? = { version: 1n, title: "Shop", role: MemberRole.EDITOR };
  session = { id: "s", allowEdits: true };
  comments: object[] = [];
  /** Where each stream was asked to resume. */
  readonly positions: unknown[] = [];
  stream?: ReadableStreamDefaultController<Uint8Array>;

  answer(url: string, signal?: AbortSignal): Response {
    if (!this.reachable) throw new TypeError("failed to fetch");
    if (!this.room) return refusal(404, "NOT_FOUND");
    if (url === "/v1/rooms/r") return ok(RoomSchema, this.room);
    if (url === "/v1/sessions/s") return ok(SessionSchema, this.session);
    if (url.includes("/comments")) return Response.json({ comments: this.comments });
    if (!url.includes("/events")) return Response.json({});
    this.positions.push(new URLSearchParams(url.split("?")[1]).get("after"));
    const start = (stream: ReadableStreamDefaultController<Uint8Array>) => {
      this.stream = stream;
      signal?.addEventListener("abort", () => stream.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }));
  }

  async emit(event: string, data: object): Promise<void> {
    this.stream?.enqueue(new TextEncoder().encode(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`));
    await pass(0);
  }

  cut(): void {
    this.stream?.error(new TypeError("network error"));
  }
}

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

let server: Server;
let room: RoomModel;
let conversation: ConversationModel;
let comments: CommentsModel;
let live: LiveModel;

beforeEach(async () => {
  vi.useFakeTimers();
  server = new Server();
  vi.stubGlobal("isSecureContext", false);
  vi.stubGlobal("fetch", (url: string, { signal }: { signal?: AbortSignal }) =>
    Promise.resolve().then(() => server.answer(url, signal)),
  );
  room = new RoomModel("r");
  conversation = new ConversationModel("r", () => undefined);
  await room.refresh();
  await conversation.open("s");
  comments = new CommentsModel("r", room.outbox);
  live = new LiveModel(
    room,
    conversation,
    new PresenceModel("r"),
    new CodingAgentModel(conversation),
    comments,
  );
  live.connect();
  await pass(1);
});

afterEach(() => {
  live.disconnect();
  vi.useRealTimers();
});

test("a dropped stream resumes from what the tab holds, and one drop is no outage", async () => {
  const offline = vi.fn();
  live.store.subscribe((state) => void offline(state.offline));
  await server.emit("change", { id: "c2", version: "2" });
  await server.emit("message", { cursor: "1" });
  server.cut();
  await pass(2);
  expect(server.positions).toEqual(["1:0", "2:1"]);
  expect(offline).not.toHaveBeenCalledWith(true);
});

test("a stream that falls silent is replaced", async () => {
  await pass(30);
  await server.emit("unknown", {});
  await pass(30);
  expect(server.positions).toHaveLength(1);
  await pass(15);
  expect(server.positions).toHaveLength(2);
});

test("a title, a role and Allow edits follow the stream", async () => {
  await server.emit("room", { title: "Store", role: "MEMBER_ROLE_VIEWER" });
  await server.emit("session", { id: "s", title: "Caching", allowEdits: false });
  expect(room.state.room).toMatchObject({ title: "Store", role: MemberRole.VIEWER, version: 1n });
  expect(conversation.state).toMatchObject({ allowEdits: false, session: { title: "Caching" } });
});

test("those that changed during an outage are read on return", async () => {
  server.reachable = false;
  server.cut();
  await pass(5);
  expect(live.state.offline).toBe(true);
  server.room = { version: 1n, title: "Store", role: MemberRole.VIEWER };
  server.session.allowEdits = false;
  server.reachable = true;
  await pass(10);
  expect(live.state.offline).toBe(false);
  expect(room.state.room).toMatchObject({ title: "Store", role: MemberRole.VIEWER });
  expect(conversation.state.allowEdits).toBe(false);
});

test("comments follow the stream, and those from an outage are listed on return", async () => {
  await server.emit("comment", { id: "deleted meanwhile" });
  expect([...(comments.state.stored?.keys() ?? [])]).toEqual(["deleted meanwhile"]);
  server.comments = [{ id: "added meanwhile" }];
  server.cut();
  await pass(2);
  expect([...(comments.state.stored?.keys() ?? [])]).toEqual(["added meanwhile"]);
});

test("a read that an event has overtaken does not take the event back", async () => {
  const reading = room.refresh();
  room.receiveInfo({ title: "Store" });
  await reading;
  expect(room.state.room?.title).toBe("Store");
});

test("a room that is gone is not asked for again", async () => {
  server.room = undefined;
  await server.emit("error", { error: { code: "NOT_FOUND", message: "gone" } });
  await pass(1);
  expect(room.state.failure).toBeDefined();
  const answer = vi.spyOn(server, "answer");
  await pass(60);
  expect(answer.mock.calls.filter(([url]) => url.includes("/events"))).toEqual([]);
});
