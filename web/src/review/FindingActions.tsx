import { Check, Wrench } from "lucide-react";
import { useState } from "react";
import type { Finding } from "../api/types";
import { AskButton } from "../conversation/AskButton";
import { useEditable } from "../room/context";
import { AcceptDialog } from "./AcceptDialog";
import { fixRequest } from "./state/findings";

/** What an editor can do about a finding. */
export function FindingActions({ finding }: { finding: Finding }) {
  const editable = useEditable();
  const [accepting, setAccepting] = useState(false);
  if (!editable) return null;
  return (
    <div className="row">
      <AskButton className="button small" request={() => fixRequest(finding)}>
        <Wrench /> Fix this
      </AskButton>
      <button className="button quiet small" onClick={() => setAccepting(true)}>
        <Check /> Accept
      </button>
      {accepting && <AcceptDialog finding={finding} onClose={() => setAccepting(false)} />}
    </div>
  );
}
