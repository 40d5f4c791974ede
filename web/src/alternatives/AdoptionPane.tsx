import "./alternatives.css";
import { adoptRoom } from "../api/alternatives";
import type { Room } from "../api/types";
import { Warnings } from "../conversation/cards/Warnings";
import { reveal } from "../document/reveal";
import { useDraft } from "../lib/drafts";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { ChangeList } from "../room/ChangeList";
import { useEditable, useWorkspace } from "../room/context";
import { isEmpty } from "../room/state/changes";
import { roomTitle } from "../room/state/diagram";
import type { Update } from "../room/state/UpdateModel";
import { UpdateFrame } from "../room/UpdateFrame";
import { DecisionFields, useWords } from "./DecisionFields";
import { alternativeOf } from "./state/adoption";

/** What adopting another room would change in this one, and the decision to record with it. */
export function AdoptionPane({ update: { change, difference }, from }: { update: Update; from: Room }) {
  const { room, updates, panes } = useWorkspace();
  const editable = useEditable();
  const busy = useModel(updates, (state) => state.busy !== undefined);
  const [words, keepWords] = useWords(room.id, from, "adopt");
  // A copy that catches up with its original decides nothing.
  const isOriginal = from.id === room.state.room?.copiedFrom?.roomId;
  const [decides = !isOriginal, setDecides] = useDraft<boolean>(`${room.id}/adopt/${from.id}/decides`);
  const changes = difference?.changes ?? [];
  const offered = editable && !isEmpty(change);

  const adopt = async () => {
    const verdict = decides ? { decision: words } : { skipDecision: true };
    const request = async (expectedVersion: bigint) =>
      (await adoptRoom(room.id, from, { ...verdict, expectedVersion })).change;
    if (!(await updates.apply(request))) return;
    keepWords(undefined);
    setDecides(undefined);
    const decision = room.state.room?.decisions.findLast(({ id }) => alternativeOf(id) === from.id);
    if (!decides || !decision) return;
    panes.bringForward("document");
    requestAnimationFrame(() => reveal(decision.id));
  };
  const actions = (
    <>
      <button className="button" onClick={() => updates.cancel()}>
        {offered ? "Cancel" : "Close"}
      </button>
      {offered && (
        <button className="button primary" disabled={busy} onClick={() => void adopt()}>
          Adopt
        </button>
      )}
    </>
  );
  return (
    <UpdateFrame label="Adoption preview" title={`Adopt “${roomTitle(from)}”`} actions={actions}>
      <p role="status">
        <strong>{changes.length > 0 ? count(changes.length, "change") : "No change to the design"}.</strong>{" "}
        <span className="muted">
          {isEmpty(change) && "This room has all of that room’s work."}
          {offered && "They are one step in the history, which you can undo."}
          {!isEmpty(change) && !editable && "Only an editor can adopt them."}
        </span>
      </p>
      <Warnings warnings={change.warnings} open />
      {offered && (
        <div className="stack loose verdict">
          <label className="switch">
            <input
              type="checkbox"
              role="switch"
              checked={decides}
              onChange={(event) => setDecides(event.target.checked)}
            />
            Record the decision, with this room as the alternative
          </label>
          {decides && <DecisionFields other={from} words={words} onChange={keepWords} />}
        </div>
      )}
      <ChangeList changes={changes} />
    </UpdateFrame>
  );
}
