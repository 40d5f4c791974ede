import { EyeOff } from "lucide-react";
import { Kind } from "../api/types";
import { KINDS } from "../canvas/kinds";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { useShownRoom } from "./hooks";
import { isComponent } from "./state/summary";

/** The kinds that can be left out of the view. */
export function HiddenKinds() {
  const { views } = useWorkspace();
  const hidden = useModel(views, (state) => state.spec.hidden);
  const stated = new Set(
    useShownRoom()
      .nodes.filter(isComponent)
      .map(({ kind }) => kind),
  );
  // The server infers a kind that is not stated, so then any of them may be in the room.
  const offered = KINDS.filter(
    ([kind]) => stated.has(kind) || stated.has(Kind.UNSPECIFIED) || hidden.includes(kind),
  );
  if (offered.length === 0) return null;
  return (
    <>
      <h3 className="eyebrow">Hide</h3>
      <div className="chips" role="group" aria-label="Hide">
        {offered.map(([kind, name]) => (
          <button
            key={kind}
            className="chip"
            aria-pressed={hidden.includes(kind)}
            onClick={() => views.toggleKind(kind)}
          >
            {hidden.includes(kind) && <EyeOff />} {name}
          </button>
        ))}
      </div>
    </>
  );
}
