import { type ReactNode, useState } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { useBothSides } from "../room/useOpenPanes";
import { Dialog } from "../ui/Dialog";
import { isBusy } from "./state/ConversationModel";

interface Props {
  className: string;
  /** Writes the message. */
  request: () => string;
  children: ReactNode;
}

/** Sends the agent a request to change the design, from outside the conversation. */
export function AskButton({ className, request, children }: Props) {
  const { conversation, panes } = useWorkspace();
  const bothSides = useBothSides();
  const busy = useModel(conversation, isBusy);
  const [confirming, setConfirming] = useState(false);

  const ask = async () => {
    await conversation.send({ case: "message", value: { text: request() } });
    panes.showConversation(!bothSides);
    panes.bringForward("conversation");
  };
  const allowAndAsk = async () => {
    await conversation.setAllowEdits(true);
    if (conversation.state.allowEdits) await ask();
  };
  return (
    <>
      <button
        className={className}
        title="Asks the agent for a plan, which you approve first"
        disabled={busy}
        onClick={() => (conversation.state.allowEdits ? void ask() : setConfirming(true))}
      >
        {children}
      </button>
      {confirming && (
        <Dialog title="Allow edits for this?" onClose={() => setConfirming(false)}>
          <p>
            Allow edits is off in this conversation, so a plan can only add to the design. Most fixes change
            or remove something. Either way, nothing is drawn until you approve it.
          </p>
          <form method="dialog" className="row end wrap">
            <button className="button" onClick={() => void ask()}>
              Ask without edits
            </button>
            <button className="button primary" onClick={() => void allowAndAsk()}>
              Allow edits and ask
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
