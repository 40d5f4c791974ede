import { useEffect } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { runningInput } from "./state/thread";
import type { Outgoing } from "./state/unsent";
import { AnswerList } from "./UserMessage";

const RETRY_MS = 2000;

/** What the user has sent and the server has not confirmed. It is tried again for as long as it shows. */
export function OutgoingMessage({ outgoing: { answers, text } }: { outgoing: Outgoing }) {
  const { conversation } = useWorkspace();
  const delayed = useModel(conversation, (state) => state.delayed);
  const queued = useModel(conversation, (state) => runningInput(state.session) !== undefined);
  useEffect(() => {
    const retries = setInterval(() => conversation.resend(), RETRY_MS);
    return () => clearInterval(retries);
  }, [conversation]);

  const waiting = queued ? "Will be sent after this reply." : "Sending…";
  return (
    <div className="outgoing">
      {answers.length > 0 && <AnswerList answers={answers} />}
      {text && <p className="said prose">{text}</p>}
      <p className={delayed || queued ? "said aside" : "said aside appear-late"} role="status">
        {delayed ? "Not sent yet. Still trying…" : waiting}{" "}
        <button className="link" onClick={() => conversation.withdraw()}>
          Edit
        </button>
      </p>
    </div>
  );
}
