import { expect, test } from "vitest";
import { ListTurnsResponseSchema, PreviewSchema, RoomSchema, SessionSchema } from "../../api/types";
import { notices } from "../../lib/notices";
import { RoomModel } from "../../room/state/RoomModel";
import { ok, refusal, serve } from "../../testing";
import { ConversationModel } from "./ConversationModel";
import { PreviewModel } from "./PreviewModel";

const session = { id: "s", undrawnPlan: { id: "p" } };

async function previewing(answer: Response): Promise<PreviewModel> {
  serve(ok(RoomSchema, { version: 4n }), ok(SessionSchema, session), ok(ListTurnsResponseSchema, {}), answer);
  const room = new RoomModel("r");
  const conversation = new ConversationModel("r", () => undefined);
  await room.refresh();
  await conversation.open("s");
  const preview = new PreviewModel(room, conversation);
  await preview.reload();
  return preview;
}

test("a draw that finds the room changed previews again, says so, and does not try again", async () => {
  const preview = await previewing(ok(PreviewSchema, { planId: "p", roomVersion: 4n }));
  const asked = serve(
    refusal(409, "ABORTED"),
    ok(SessionSchema, session),
    ok(RoomSchema, { version: 5n }),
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
