import { useMemo, useState } from "react";
import { spotlight } from "../document/state/spotlight";
import { usePart } from "../document/useOutline";
import { useModel } from "../lib/model";
import { useChosenFinding } from "../review/hooks";
import { annotate, annotateOutage, withBundleFates } from "../review/state/annotations";
import { findingSpotlight } from "../review/state/findings";
import { useShownPreview, useWorkspace } from "../room/context";
import { EMPTY_DIAGRAM } from "../room/state/diagram";
import { predict } from "../room/state/predict";
import { project } from "../views/state/picture";
import { isWhole } from "../views/state/spec";
import { isChanging } from "../views/state/ViewModel";
import { move } from "./state/edits";
import { overlay } from "./state/overlay";
import { resize } from "./state/resize";
import { Scene } from "./state/scene";

/** What the canvas shows: the room or an earlier version of it, then a view, or else a plan or an update and any drag. */
export function useScene(dragSelected: boolean) {
  const workspace = useWorkspace();
  const { diagram, past, rolledBack } = useModel(workspace.room, (state) => state);
  const { selection, moving, resizing, renaming } = useModel(workspace.canvas, (state) => state);
  const update = useModel(workspace.updates, (state) => (past ? undefined : state.update?.preview));
  const view = useModel(workspace.views, (state) => state);
  const { picture } = view;
  const waiting = useShownPreview() ?? update;
  const preview = isWhole(view.spec) ? waiting : undefined;
  const highlighted = usePart(useModel(workspace.doc, (state) => state.pointed ?? state.selected));
  const { review, failed, outage } = useModel(workspace.review, (state) => state);
  const finding = useChosenFinding();
  const [scene] = useState(() => new Scene());

  const { diagram: whole, marks } = useMemo(
    () => overlay(past ?? diagram, preview),
    [past, diagram, preview],
  );
  const changing = isChanging(view);
  // A link to a view shows nothing until the view arrives, rather than a flash of the whole room.
  const [opening, setOpening] = useState(changing);
  if (opening && !changing) setOpening(false);
  const shown = picture?.diagram ?? (opening ? EMPTY_DIAGRAM : whole);
  const light = useMemo(
    () =>
      project(
        highlighted ? spotlight(highlighted, whole) : finding && findingSpotlight(finding, whole),
        picture,
      ),
    [highlighted, finding, whole, picture],
  );
  const reviewed = useMemo(() => annotate(review, picture?.bundleOf), [review, picture]);
  const annotations = useMemo(
    () =>
      failed
        ? withBundleFates(annotateOutage(failed, outage, whole), picture?.bundles ?? new Map())
        : reviewed,
    [failed, outage, whole, picture, reviewed],
  );
  const lit = light?.ids;
  const decorations = useMemo(
    () => ({ marks, selection, rolledBack, renaming, lit, annotations, picture, dragSelected }),
    [marks, selection, rolledBack, renaming, lit, annotations, picture, dragSelected],
  );
  const elements = useMemo(() => {
    const gesture = resizing ? resize(shown, resizing.id, resizing.to) : move(shown, moving);
    return scene.build(predict(shown, gesture), decorations);
  }, [scene, shown, moving, resizing, decorations]);
  return { ...elements, shown, marks, light, planId: preview?.planId, picture, changing };
}
