import { useMemo, useState } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { predict } from "../room/state/predict";
import { move } from "./state/edits";
import { overlay } from "./state/overlay";
import { Scene } from "./state/scene";

/** What the canvas shows: the room or an earlier version of it, then the plan, then any drag. */
export function useScene() {
  const workspace = useWorkspace();
  const { diagram, past, rolledBack } = useModel(workspace.room, (state) => state);
  const { selection, moving, renaming } = useModel(workspace.canvas, (state) => state);
  const preview = useModel(workspace.preview, (state) => (state.hidden || past ? undefined : state.preview));
  const [scene] = useState(() => new Scene());

  const { diagram: shown, marks } = useMemo(
    () => overlay(past ?? diagram, preview),
    [past, diagram, preview],
  );
  const elements = useMemo(
    () => scene.build(predict(shown, move(shown, moving)), { marks, selection, rolledBack, renaming }),
    [scene, shown, moving, marks, selection, rolledBack, renaming],
  );
  return { ...elements, shown, marks, planId: preview?.planId };
}
