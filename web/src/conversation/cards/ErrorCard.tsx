import { RotateCw } from "lucide-react";
import type { TurnInput } from "../../api/sessions";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { isBusy } from "../state/ConversationModel";
import { retryInput } from "../state/thread";

const HEADINGS: Partial<Record<string, string>> = {
  USAGE_LIMIT: "Usage limit reached",
  BUSY: "The model is busy",
  TIMEOUT: "That took too long",
  CANCELLED: "Stopped",
  MODEL_SETUP: "The model is not set up",
  ROOM_GONE: "The room is gone",
  ROOM_FULL: "The room is full",
  FORBIDDEN: "You no longer have access",
};

/** A failed turn. It changed nothing, so the latest one can simply be sent again. */
export function ErrorCard({
  text,
  code,
  turnId,
  latest,
}: {
  text: string;
  code: string;
  turnId: string;
  latest: boolean;
}) {
  const { conversation, preview } = useWorkspace();
  const busy = useModel(conversation, isBusy);
  const session = useModel(conversation, (state) => state.session);
  const shown = useModel(preview, (state) => state.preview);
  const again = latest && session ? retryInput(session, turnId, shown) : undefined;
  const retry = (input: TurnInput) => (input.case === "generate" ? preview.draw() : conversation.send(input));
  return (
    <article
      className={`callout row top ${latest && code !== "CANCELLED" ? "danger" : ""}`}
      aria-label="Error"
    >
      <div className="grow">
        <strong>{HEADINGS[code] ?? "That did not work"}</strong>
        <p className="prose">{text}</p>
      </div>
      {again && (
        <button className="button small" disabled={busy} onClick={() => void retry(again)}>
          <RotateCw /> Retry
        </button>
      )}
    </article>
  );
}
