import "./saving.css";
import { CloudCheck, CloudOff, CloudUpload, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { Dialog } from "../ui/Dialog";
import { useWorkspace } from "./context";
import { RefusedEdits } from "./RefusedEdits";
import { mayEdit } from "./state/diagram";
import { StrandedBadge } from "./StrandedTexts";

/** Whether the server has everything that the user did here. */
export function SaveStatus() {
  const { room, live, conversation } = useWorkspace();
  const editor = useModel(room, (state) => mayEdit(state.room));
  const { waiting, refused, failing } = useModel(room.outbox, (state) => state);
  const offline = useModel(live, (state) => state.offline) || failing;
  const sending = useModel(conversation, (state) => state.outgoing !== undefined);
  const [listing, setListing] = useState(false);
  if (listing && refused.length === 0) setListing(false);
  const saving = waiting.length > 0 || sending;
  return (
    <span className="save-status">
      {/* Only an outage is announced. Every edit passes through Saving and Saved. */}
      <span role="status">{offline && <Offline waiting={waiting.length} />}</span>
      {!offline && (saving || (editor && refused.length === 0)) && (
        <span className="badge calm">
          {saving ? <CloudUpload /> : <CloudCheck />}
          <span className="save-words">{saving ? "Saving…" : "Saved"}</span>
        </span>
      )}
      {refused.length > 0 && (
        <button className="badge danger" onClick={() => setListing(true)}>
          <TriangleAlert />
          <span className="save-words">{count(refused.length, "edit")} not saved</span>
          <span className="save-count" aria-hidden data-count={refused.length} />
        </button>
      )}
      {!editor && <StrandedBadge />}
      {listing && (
        <Dialog title="Edits that the server refused" onClose={() => setListing(false)}>
          <RefusedEdits room={room} />
        </Dialog>
      )}
    </span>
  );
}

function Offline({ waiting }: { waiting: number }) {
  return (
    <span
      className="badge warning"
      title="Edits are kept in this browser, and sent when the connection is back."
    >
      <CloudOff />
      <span className="save-words">Offline{waiting > 0 && ` · ${count(waiting, "edit")} waiting`}</span>
      {waiting > 0 && <span className="save-count" aria-hidden data-count={waiting} />}
    </span>
  );
}
