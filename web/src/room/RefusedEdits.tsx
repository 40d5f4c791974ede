import "./saving.css";
import { useModel } from "../lib/model";
import { mayEdit } from "./state/diagram";
import { typedText } from "./state/outbox/refusals";
import type { Write } from "./state/outbox/write";
import type { RoomModel } from "./state/RoomModel";

/** What the server refused and why, with the words to copy. */
export function RefusedEdits({ room }: { room: RoomModel }) {
  const refused = useModel(room.outbox, (state) => state.refused);
  const editor = useModel(room, (state) => mayEdit(state.room) && !state.failure);
  if (refused.length === 0) return null;
  return (
    <div className="refused stack">
      <ul className="stack">
        {refused.map((write) => (
          <Refused key={write.id} write={write} />
        ))}
      </ul>
      <div className="row end">
        <button className="button" onClick={() => refused.forEach((write) => room.outbox.discard(write))}>
          {refused.length > 1 ? "Discard them" : "Discard it"}
        </button>
        {editor && (
          <button className="button primary" onClick={() => refused.forEach((write) => room.resend(write))}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}

function Refused({ write }: { write: Write }) {
  const text = typedText(write);
  return (
    <li className="callout">
      <strong>Not saved: {write.description}</strong>
      <p>{write.refusal}</p>
      {text && <textarea className="input" aria-label="What you typed" readOnly value={text} />}
    </li>
  );
}
