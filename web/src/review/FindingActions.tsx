import { Check, Wrench } from "lucide-react";
import type { Finding } from "../api/types";
import { AskButton } from "../conversation/AskButton";
import { useEditable, useWorkspace } from "../room/context";
import { leavesFocusInPane } from "../ui/focus";
import { fixRequest } from "./state/findings";

/** What an editor can do about a finding. */
export function FindingActions({ finding }: { finding: Finding }) {
  const editable = useEditable();
  const { review } = useWorkspace();
  if (!editable) return null;
  return (
    <div ref={leavesFocusInPane} className="row">
      <AskButton className="button small" request={() => fixRequest(finding)}>
        <Wrench /> Fix this
      </AskButton>
      <button className="button quiet small" onClick={() => review.askReason(finding)}>
        <Check /> Accept
      </button>
    </div>
  );
}
