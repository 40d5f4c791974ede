import { useMemo, useState } from "react";
import { spotlight } from "../document/state/spotlight";
import { usePart } from "../document/useOutline";
import { useModel } from "../lib/model";
import { useChosenFinding } from "../review/hooks";
import { annotate, annotateOutage } from "../review/state/annotations";
import { findingSpotlight } from "../review/state/findings";
import { useShownPreview, useWorkspace } from "../room/context";
import { predict } from "../room/state/predict";
import { move } from "./state/edits";
import { overlay } from "./state/overlay";
import { Scene } from "./state/scene";

/** What the canvas shows: the room or an earlier version of it, then a plan or an update, then any drag. */
export function useScene() {
  const workspace = useWorkspace();
  const { diagram, past, rolledBack } = useModel(workspace.room, (state) => state);
  const { selection, moving, renaming } = useModel(workspace.canvas, (state) => state);
  const update = useModel(workspace.imports, (state) => (past ? undefined : state.update?.preview));
  const preview = useShownPreview() ?? update;
  const highlighted = usePart(useModel(workspace.doc, (state) => state.pointed ?? state.selected));
  const { review, failed, outage } = useModel(workspace.review, (state) => state);
  const finding = useChosenFinding();
  const [scene] = useState(() => new Scene());

  const { diagram: shown, marks } = useMemo(
    () => overlay(past ?? diagram, preview),
    [past, diagram, preview],
  );
  const light = useMemo(
    () => (highlighted ? spotlight(highlighted, shown) : finding && findingSpotlight(finding, shown)),
    [highlighted, finding, shown],
  );
  const reviewed = useMemo(() => annotate(review), [review]);
  const annotations = useMemo(
    () => (failed ? annotateOutage(failed, outage, shown) : reviewed),
    [failed, outage, shown, reviewed],
  );
  const lit = light?.ids;
  const elements = useMemo(
    () =>
      scene.build(predict(shown, move(shown, moving)), {
        marks,
        selection,
        rolledBack,
        renaming,
        lit,
        annotations,
      }),
    [scene, shown, moving, marks, selection, rolledBack, renaming, lit, annotations],
  );
  return { ...elements, shown, marks, light, planId: preview?.planId };
}
