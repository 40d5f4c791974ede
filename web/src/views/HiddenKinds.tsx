import { EyeOff } from "lucide-react";
import { useMemo } from "react";
import { KINDS } from "../canvas/kinds";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { useShownRoom } from "./hooks";
import { kindOf } from "./state/kinds";

/** The room's kinds, which can be left out of the view. */
export function HiddenKinds() {
  const { views } = useWorkspace();
  const hidden = useModel(views, (state) => state.spec.hidden);
  const { nodes } = useShownRoom();
  const present = useMemo(() => new Set(nodes.map(kindOf)), [nodes]);
  const offered = KINDS.filter(([kind]) => present.has(kind) || hidden.includes(kind));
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
