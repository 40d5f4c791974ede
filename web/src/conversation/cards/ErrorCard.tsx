import { RotateCw } from "lucide-react";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { isBusy } from "../state/ConversationModel";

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
  const { conversation } = useWorkspace();
  const busy = useModel(conversation, isBusy);
  return (
    <article
      className={`callout row top ${latest && code !== "CANCELLED" ? "danger" : ""}`}
      aria-label="Error"
    >
      <div className="grow">
        <strong>{HEADINGS[code] ?? "That did not work"}</strong>
        <p className="prose">{text}</p>
      </div>
      {latest && (
        <button className="button small" disabled={busy} onClick={() => void conversation.retry(turnId)}>
          <RotateCw /> Retry
        </button>
      )}
    </article>
  );
}
