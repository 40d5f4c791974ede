import { Bot } from "lucide-react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";

/** Leads to what the user's coding agent has sent while they were busy in another conversation. */
export function CodingAgentNotice() {
  const { codingAgent, conversation } = useWorkspace();
  const waiting = useModel(codingAgent, (state) => state.waiting);
  if (!waiting) return null;
  return (
    <div className="coding-agent-notice row" role="status">
      <Bot />
      <p className="grow">
        {waiting.undrawnPlan
          ? "Your coding agent has a plan for you."
          : "Your coding agent has questions open."}
      </p>
      <button className="button small" onClick={() => void conversation.open(waiting.id)}>
        Show it
      </button>
    </div>
  );
}
