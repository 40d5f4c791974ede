import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { CommentSchema, ListCommentsResponseSchema } from "../../api/types";
import { drafts } from "../../lib/drafts";
import { Outbox } from "../../room/state/outbox/Outbox";
import { typedText } from "../../room/state/outbox/refusals";
import { ok, refusal, serve } from "../../testing";
import { CommentsModel, places } from "./CommentsModel";
import { openCounts, said, threadsOf } from "./threads";

const comment = (number: number, text: string, fields: MessageInitShape<typeof CommentSchema> = {}) =>
  create(CommentSchema, {
    id: `c${number}`,
    number,
    revision: BigInt(number),
    author: "ann",
    text,
    ...fields,
  });
const never = new Promise<Response>(() => undefined);

async function listing(...comments: ReturnType<typeof comment>[]) {
  const outbox = new Outbox("r");
  const model = new CommentsModel("r", outbox);
  model.follow();
  serve(ok(ListCommentsResponseSchema, { comments }));
  await model.load();
  const threads = () => threadsOf(model.state.stored ?? new Map(), outbox.state.waiting, "ann");
  const texts = () => threads().map((thread) => said(thread).map(({ text }) => text));
  return { outbox, model, threads, texts };
}

test("a listing that the stream has overtaken takes nothing back", async () => {
  const { model, texts } = await listing();
  serve(ok(ListCommentsResponseSchema, { comments: [comment(1, "Old")] }));
  const loading = model.load();
  model.receive(comment(1, "Edited", { revision: 3n }));
  model.receive(comment(2, "New"));
  await loading;
  model.receive(comment(1, "Old"));
  expect(texts()).toEqual([["Edited"], ["New"]]);
});

test("a reply shows at once and reopens its thread, and shows once if the stream is first to bring it", async () => {
  const first = comment(1, "Yes", { on: "api", resolved: true });
  const { model, threads, texts } = await listing(first);
  expect(openCounts(threads()).size).toBe(0);
  serve(never);
  model.reply(first, "Yes");
  expect([texts(), openCounts(threads()).get("api")]).toEqual([[["Yes", "Yes"]], 2]);
  model.receive(comment(2, "Yes", { replyTo: "c1" }));
  expect(texts()).toEqual([["Yes", "Yes"]]);
});

test("a deleted comment stays only as the start of a thread with replies", async () => {
  const deleted = { deleted: true };
  const { texts } = await listing(
    comment(1, "", deleted),
    comment(2, "Kept", { replyTo: "c1" }),
    comment(3, "", deleted),
    comment(4, "", { ...deleted, replyTo: "c3" }),
  );
  expect(texts()).toEqual([["Kept"]]);
});

test("a comment that is refused leaves the list, and its words are kept", async () => {
  const { outbox, model, texts } = await listing();
  serve(refusal(400, "INVALID_ARGUMENT"));
  model.start("gone", "Why two?");
  await vi.waitUntil(() => outbox.state.waiting.length === 0);
  expect([texts(), outbox.state.refused.map(typedText)]).toEqual([[], ["Why two?"]]);
});

test("a reply whose thread is deleted as it is typed moves to the box for a new thread", async () => {
  const { model } = await listing(comment(1, "Why?", { on: "api" }), comment(2, "Cost", { replyTo: "c1" }));
  drafts.set(places.reply("r", "c1"), "Because");
  model.receive(comment(1, "", { on: "api", deleted: true, revision: 3n }));
  expect(drafts.get(places.reply("r", "c1"))).toBe("Because");
  model.receive(comment(2, "", { replyTo: "c1", deleted: true, revision: 4n }));
  expect([drafts.get(places.thread("r")), model.state.subject]).toEqual(["Because", "api"]);
});

test("so does one whose thread was deleted while the room was closed", async () => {
  drafts.set(places.thread("r"), undefined);
  drafts.set(places.reply("r", "c1"), "Kept");
  drafts.set(places.reply("r", "c2"), "Orphaned");
  drafts.set(places.reply("another", "c3"), "Elsewhere");
  await listing(comment(1, "Why?"));
  expect(drafts.under("").map((place) => drafts.get(place))).toEqual(
    expect.arrayContaining(["Kept", "Orphaned", "Elsewhere"]),
  );
  expect(drafts.get(places.thread("r"))).toBe("Orphaned");
});
