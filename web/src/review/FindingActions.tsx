import { Check, Wrench } from "lucide-react";
import { useState } from "react";
import type { Finding } from "../api/types";
import { isBusy } from "../conversation/state/ConversationModel";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { useBothSides } from "../room/useOpenPanes";
import { Dialog } from "../ui/Dialog";
import { AcceptDialog } from "./AcceptDialog";
import { fixRequest } from "./state/findings";

/** What an editor can do about a finding. */
export function FindingActions({ finding }: { finding: Finding }) {
  const { conversation, panes } = useWorkspace();
  const editable = useEditable();
  const bothSides = useBothSides();
  const busy = useModel(conversation, isBusy);
  const [dialog, setDialog] = useState<"accept" | "edits">();
  if (!editable) return null;

  const close = () => setDialog(undefined);
  const ask = async () => {
    if (!(await conversation.send({ case: "message", value: { text: fixRequest(finding) } }))) return;
    panes.showConversation(!bothSides);
    panes.bringForward("conversation");
  };
  const allowAndAsk = async () => {
    await conversation.setAllowEdits(true);
    if (conversation.state.allowEdits) await ask();
  };
  return (
    <div className="row">
      <button
        className="button small"
        title="Asks the agent for a plan, which you approve first"
        disabled={busy}
        onClick={() => (conversation.state.allowEdits ? void ask() : setDialog("edits"))}
      >
        <Wrench /> Fix this
      </button>
      <button className="button quiet small" onClick={() => setDialog("accept")}>
        <Check /> Accept
      </button>
      {dialog === "accept" && <AcceptDialog finding={finding} onClose={close} />}
      {dialog === "edits" && (
        <Dialog title="Allow edits for this fix?" onClose={close}>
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
    </div>
  );
}
