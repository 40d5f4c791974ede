import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { beforeEach, expect, test, vi } from "vitest";
import {
  Author,
  ListSessionsResponseSchema,
  ListTurnsResponseSchema,
  MessageSchema,
  SessionSchema,
  Stage,
  TurnSchema,
} from "../../api/types";
import { drafts } from "../../lib/drafts";
import { newId } from "../../lib/id";
import { notices } from "../../lib/notices";
import { ok, refusal, stubStorage } from "../../testing";
import { ConversationModel, isBusy } from "./ConversationModel";
import { leaveFirstMessage, places } from "./unsent";

type Fields = MessageInitShape<typeof MessageSchema>;
type Sent = Record<string, unknown>;

const QUESTIONS = [{ id: "scale", question: "How many?" }];
const said = (cursor: number, fields: Fields) =>
  create(MessageSchema, { id: `m${cursor}`, cursor: BigInt(cursor), author: Author.USER, ...fields });
const replied = (cursor: number, fields: Fields = {}) => said(cursor, { author: Author.AGENT, ...fields });
const started = (cursor: number, fields: Fields) => ok(TurnSchema, { input: said(cursor, fields) });
const answered = (cursor: number) => started(cursor, { detail: { case: "answers", value: {} } });
const never = () => new Promise<Response>(() => undefined);

/** A server that reads out `stored`, and answers each write with the next of `answers`. */
function server(stored?: MessageInitShape<typeof SessionSchema>) {
  const answers: (Response | Promise<Response>)[] = [];
  const writes: Sent[] = [];
  vi.stubGlobal("fetch", (url: string, { body }: RequestInit) => {
    if (typeof body === "string") {
      writes.push(JSON.parse(body) as Sent);
      return answers.shift() ?? refusal(500, "INTERNAL");
    }
    if (url.includes("/rooms/")) return ok(ListSessionsResponseSchema, { sessions: stored ? [stored] : [] });
    return url.includes("/turns") ? ok(ListTurnsResponseSchema, {}) : ok(SessionSchema, stored ?? {});
  });
  return { answers, writes };
}

/** A page that has just loaded. */
async function opened(onDrawn = vi.fn()) {
  const model = new ConversationModel("r", onDrawn);
  await model.load();
  return model;
}

const say = (model: ConversationModel, text: string) => model.send({ case: "message", value: { text } });
const texts = (model: ConversationModel) => model.state.session?.messages.map(({ text }) => text);
const inBox = () => drafts.get(places.message("r"));

beforeEach(() => {
  stubStorage();
  drafts.belongTo(newId());
});

test("the first message creates the conversation, and nothing else is sent until it is answered", async () => {
  const { answers, writes } = server();
  const model = await opened();
  answers.push(ok(SessionSchema, { id: "s" }), started(1, { text: "A shop" }));
  expect(await Promise.all([say(model, "A shop"), say(model, "A shop")])).toEqual([true, false]);
  expect(writes).toMatchObject([{ allowEdits: true }, { message: { text: "A shop" } }]);
  expect([texts(model), isBusy(model.state)]).toEqual([["A shop"], true]);
  model.receive(replied(2));
  expect(isBusy(model.state)).toBe(false);
});

test.each([
  [503, "UNAVAILABLE"],
  [401, "UNAUTHENTICATED"],
])("after status %i a message is kept, and sent again as the same request", async (status, code) => {
  const { answers, writes } = server({ id: "s" });
  const model = await opened();
  answers.push(refusal(status, code), started(1, { text: "A shop" }));
  await say(model, "A shop");
  expect(model.state).toMatchObject({ delayed: true, outgoing: { text: "A shop" } });

  model.resend();
  await vi.waitUntil(() => !model.state.outgoing);
  expect(writes).toEqual([writes[0], writes[0]]);
  expect([texts(model), inBox()]).toEqual([["A shop"], undefined]);
});

test("a stalled message is sent after a reload, unless it had arrived", async () => {
  const first = server({ id: "s" });
  first.answers.push(never());
  void say(await opened(), "A shop");
  await vi.waitUntil(() => first.writes.length > 0);

  const second = server({ id: "s" });
  second.answers.push(never());
  await opened();
  await vi.waitUntil(() => second.writes.length > 0);
  expect(second.writes).toEqual(first.writes);

  const third = server({ id: "s", cursor: 1n, messages: [said(1, { text: "A shop" })] });
  expect([(await opened()).state.outgoing, third.writes]).toEqual([undefined, []]);
});

test("the stream confirms a message whose reply is lost", async () => {
  server({ id: "s" }).answers.push(never());
  const model = await opened();
  void say(model, "A shop");
  model.receive(said(1, { text: "A shop" }));
  model.receive(replied(2));
  expect(isBusy(model.state)).toBe(false);
});

test("a message from the home page is sent as the room opens", async () => {
  server().answers.push(ok(SessionSchema, { id: "s" }), started(1, { text: "A shop" }));
  leaveFirstMessage("r", "A shop");
  const model = await opened();
  await vi.waitFor(() => expect(texts(model)).toEqual(["A shop"]));
});

test("a refused message returns to the box, before what was typed since", async () => {
  server({ id: "s" }).answers.push(refusal(400, "TURN_RUNNING"));
  const model = await opened();
  const sent = say(model, "A shop");
  drafts.set(places.message("r"), "with search");
  expect([await sent, inBox(), isBusy(model.state)]).toEqual([false, "A shop\n\nwith search", false]);
  expect(notices.state.shown.at(-1)?.text).toContain("still working");
});

test("a message for a conversation that has gone returns to the box", async () => {
  server({ id: "s" }).answers.push(refusal(503, "UNAVAILABLE"));
  await say(await opened(), "A shop");
  server();
  expect([(await opened()).state.outgoing, inBox()]).toEqual([undefined, "A shop"]);
});

async function withPickAndMessage() {
  const { answers, writes } = server({ id: "s", openQuestions: QUESTIONS });
  const model = await opened();
  drafts.set(places.picks("s"), { "How many?": "Millions" });
  answers.push(answered(1), started(3, { text: "On AWS" }));
  await say(model, "On AWS");
  return { model, writes };
}

test("picked answers go before a message, which follows their reply", async () => {
  const { model, writes } = await withPickAndMessage();
  expect(writes).toMatchObject([{ answers: { answers: [{ questionId: "scale", answer: "Millions" }] } }]);
  expect(drafts.get(places.picks("s"))).toBeUndefined();
  model.receive(replied(2));
  await vi.waitUntil(() => !model.state.outgoing);
  expect(writes[1]).toMatchObject({ message: { text: "On AWS" } });
  expect(writes[1]?.requestId).not.toBe(writes[0]?.requestId);
});

test("if the answers' turn fails, the message returns to the box", async () => {
  const { model, writes } = await withPickAndMessage();
  model.receive(replied(2, { detail: { case: "errorCode", value: "BUSY" } }));
  expect([inBox(), writes.length, isBusy(model.state)]).toEqual(["On AWS", 1, false]);
});

test("a result is reported once, and progress that comes after its reply is dropped", async () => {
  server({ id: "s" });
  const onDrawn = vi.fn();
  const model = await opened(onDrawn);
  const result = replied(1, { turnId: "t", detail: { case: "result", value: { changeId: "c" } } });
  model.receive(result);
  model.receive(result);
  model.progress("t", { stage: Stage.PLANNING });
  expect([onDrawn.mock.calls, model.state.progress]).toEqual([[["c"]], {}]);
});

test("Allow edits goes back if it is not saved", async () => {
  server({ id: "s", allowEdits: true }).answers.push(refusal(403, "PERMISSION_DENIED"));
  const model = await opened();
  await model.setAllowEdits(false);
  expect(model.state.allowEdits).toBe(true);
});

test("a conversation that loads late does not replace the one chosen since", async () => {
  server({ id: "s" });
  const model = new ConversationModel("r", vi.fn());
  await Promise.all([model.load(), model.open()]);
  expect(model.state).toMatchObject({ loading: false, session: undefined });
});
