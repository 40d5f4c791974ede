import { EyeOff, Focus, Maximize2, Minimize2 } from "lucide-react";
import { Kind } from "../api/types";
import { kindName } from "../canvas/kinds";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { useShownRoom } from "./hooks";
import { kindOf } from "./state/kinds";

/** The views that start from one component or group, in its details. */
export function ViewActions({ id }: { id: string }) {
  const { views } = useWorkspace();
  const { nodes, groups } = useShownRoom();
  const collapsed = useModel(views, (state) => state.picture?.bundles.has(id));
  const focused = useModel(views, ({ spec: { subject } }) => subject && "id" in subject && subject.id === id);
  const group = groups.some((it) => it.id === id);
  const node = nodes.find((it) => it.id === id);
  const kind = node ? kindOf(node) : Kind.UNSPECIFIED;
  if (focused && !group) return null;
  return (
    <div className="view-actions row">
      {!focused && (
        <button
          className="button small grow"
          title="Show only this and its neighbours (Shift+F)"
          onClick={() => views.focus({ case: group ? "group" : "around", id })}
        >
          <Focus /> Focus
        </button>
      )}
      {group && (
        <button
          className="button small grow"
          title="Collapse or expand (X)"
          onClick={() => views.toggleGroup(id)}
        >
          {collapsed ? <Maximize2 /> : <Minimize2 />} {collapsed ? "Expand" : "Collapse"}
        </button>
      )}
      {kind !== Kind.UNSPECIFIED && (
        <button
          className="button small grow"
          title={`Hide every component of the kind ${kindName(kind)}`}
          onClick={() => views.toggleKind(kind)}
        >
          <EyeOff /> Hide this kind
        </button>
      )}
    </div>
  );
}
