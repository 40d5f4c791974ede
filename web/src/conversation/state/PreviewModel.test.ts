import { create } from "@bufbuild/protobuf";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  ChangeSchema,
  ListTurnsResponseSchema,
  MemberRole,
  PreviewSchema,
  RoomSchema,
  SessionSchema,
} from "../../api/types";
import { notices } from "../../lib/notices";
import { RoomModel } from "../../room/state/RoomModel";
import { ok, refusal, serve } from "../../testing";
import { ConversationModel } from "./ConversationModel";
import { PreviewModel } from "./PreviewModel";

const role = MemberRole.EDITOR;
const session = { id: "s", undrawnPlan: { id: "p" } };

async function waitingPlan() {
  serve(ok(RoomSchema, { version: 4n, role }), ok(SessionSchema, session), ok(ListTurnsResponseSchema, {}));
  const room = new RoomModel("r");
  const conversation = new ConversationModel("r", () => undefined);
  await room.refresh();
  await conversation.open("s");
  return { room, conversation };
}

async function previewing(answer: Response): Promise<PreviewModel> {
  const { room, conversation } = await waitingPlan();
  serve(answer);
  const preview = new PreviewModel(room, conversation);
  await preview.reload();
  return preview;
}

test("a draw that finds the room changed previews again, says so, and does not try again", async () => {
  const preview = await previewing(ok(PreviewSchema, { planId: "p", roomVersion: 4n }));
  const asked = serve(
    refusal(409, "ABORTED"),
    ok(SessionSchema, session),
    ok(RoomSchema, { version: 5n, role }),
    ok(PreviewSchema, { planId: "p", roomVersion: 5n }),
  );
  await preview.draw();
  const turns = asked.filter(({ url }) => url.endsWith("/turns"));
  expect(turns.map(({ body }) => JSON.parse(String(body)) as unknown)).toMatchObject([
    { generate: { planId: "p", expectedVersion: "4" } },
  ]);
  expect(preview.state.preview?.roomVersion).toBe(5n);
  expect(notices.state.shown.at(-1)?.text).toContain("Nothing was drawn");
});

test("a plan that could not be previewed is not drawn, until it has been", async () => {
  const preview = await previewing(refusal(500, "INTERNAL"));
  expect(preview.state.failure).toBeDefined();
  const asked = serve(ok(PreviewSchema, { planId: "p" }));
  await preview.draw();
  expect(asked).toEqual([]);
  await preview.reload();
  expect(preview.state).toMatchObject({ preview: { planId: "p" }, failure: undefined });
});

test("a preview that fails is asked for again by itself", async () => {
  const { room, conversation } = await waitingPlan();
  serve(refusal(429, "RESOURCE_EXHAUSTED"), ok(PreviewSchema, { planId: "p" }));
  const preview = new PreviewModel(room, conversation);
  onTestFinished(preview.follow());
  await vi.waitFor(() => expect(preview.state.preview?.planId).toBe("p"), { timeout: 4000 });
  expect(preview.state.failure).toBeUndefined();
});

test("the preview follows the room, and goes once its plan is drawn or the user may not draw", async () => {
  const { room, conversation } = await waitingPlan();
  const at = (roomVersion: bigint) => ok(PreviewSchema, { planId: "p", roomVersion });
  const shows = (version: bigint) =>
    vi.waitFor(() => expect(preview.state.preview?.roomVersion).toBe(version));
  const asked = serve(at(4n), at(6n), at(6n));
  const preview = new PreviewModel(room, conversation);
  onTestFinished(preview.follow());
  for (const version of [5n, 6n]) room.receive(create(ChangeSchema, { version }));
  await shows(6n);
  expect(asked).toHaveLength(2);

  room.receiveInfo({ role: MemberRole.VIEWER });
  expect(preview.state.preview).toBeUndefined();
  room.receiveInfo({ role });
  await shows(6n);
  room.receive(create(ChangeSchema, { version: 7n, planId: "p" }));
  expect(preview.state.preview).toBeUndefined();
});
