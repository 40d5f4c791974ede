import { getViewportForBounds, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { pick } from "../room/state/diagram";
import { bounds, distance, holds, type Rect, rectOf, routePoints } from "./geometry/rect";
import type { useScene } from "./useScene";

export const MIN_ZOOM = 0.04;
const MAX_FIT_ZOOM = 1.1;
/** Below this, labels cannot be read. */
const LEGIBLE_ZOOM = 0.45;
/** A highlight that is in view at this zoom needs no closer look. */
const READING_ZOOM = 0.7;
const GLIDE_MS = 300;
/** Clear of the toolbar and a highlight's name above, and the banner below. */
const PADDING = { top: "112px", bottom: "84px", x: "32px" } as const;
/** Clear of the card that says what a failure does. */
const OUTAGE_PADDING = { ...PADDING, top: "190px" } as const;

/**
 * Moves the view when the user would otherwise miss something: on opening, for a new plan, when an
 * empty canvas fills, for a flow, decision or finding that is selected, on request, and when a fitted view is resized.
 * Other people's edits never move it.
 */
export function useAutoFit({ shown, marks, light, planId }: ReturnType<typeof useScene>): void {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const { canvas, doc, review } = useWorkspace();
  const requests = useModel(canvas, (state) => state.fitRequests);
  const part = useModel(doc, (state) => state.selected);
  const selected = useModel(review, (state) => part ?? state.chosen);
  const failed = useModel(review, (state) => state.failed);
  /** The view last chosen here: unset before the first look, and null while there was nothing to fit. */
  const fitted = useRef<Viewport | null>(undefined);
  /** When the view gets there. A pane may open, and so resize the canvas, while it is on its way. */
  const arrival = useRef(0);
  const measured = width > 0 && height > 0;
  const items = [...shown.nodes, ...shown.groups];
  const empty = items.length === 0;

  const padding = failed ? OUTAGE_PADDING : PADDING;
  const viewFor = (area: Rect) => getViewportForBounds(area, width, height, MIN_ZOOM, MAX_FIT_ZOOM, padding);
  const inView = ({ x, y, ...size }: Rect) =>
    [
      { x, y },
      { x: x + size.width, y: y + size.height },
    ].every((corner) => {
      const { zoom, ...offset } = flow.getViewport();
      return holds(
        { x: 0, y: 0, width, height },
        { x: corner.x * zoom + offset.x, y: corner.y * zoom + offset.y },
      );
    });

  const fit = useEffectEvent((what: "all" | "plan" | "unseen" | "lit") => {
    const all = bounds([...items.map(rectOf), ...routePoints(shown.edges)]);
    const animate = fitted.current !== undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    fitted.current ??= null;
    if (!all || (what === "unseen" && inView(all))) return;
    const closeUp = what === "plan" && viewFor(all).zoom < LEGIBLE_ZOOM;
    const planned = closeUp ? bounds(items.filter(({ id }) => marks.has(id)).map(rectOf)) : undefined;
    const lit = what === "lit" && light ? pick(shown, light.ids) : undefined;
    const highlighted =
      lit && bounds([...lit.nodes.map(rectOf), ...lit.groups.map(rectOf), ...routePoints(lit.edges)]);
    if (
      highlighted &&
      inView(highlighted) &&
      flow.getZoom() >= Math.min(READING_ZOOM, viewFor(highlighted).zoom)
    )
      return;
    fitted.current = viewFor(highlighted ?? planned ?? all);
    const duration = animate ? GLIDE_MS : 0;
    arrival.current = performance.now() + duration;
    void flow.setViewport(fitted.current, { duration });
  });

  const refitUnlessMoved = useEffectEvent(() => {
    const [now, chosen] = [flow.getViewport(), fitted.current];
    if (!chosen || (distance(now, chosen) >= 1 && performance.now() > arrival.current)) return;
    if (selected && light) fit("lit");
    else fit(planId ? "plan" : "all");
  });

  const followSelected = useEffectEvent(() => {
    if (selected && light) fit("lit");
    else refitUnlessMoved();
  });

  useEffect(() => refitUnlessMoved(), [width, height, padding]);
  useEffect(() => followSelected(), [selected]);
  useEffect(() => {
    if (measured && !empty && fitted.current !== undefined) fit("unseen");
  }, [measured, empty]);
  useEffect(() => {
    if (measured) fit("all");
  }, [measured, requests]);
  useEffect(() => {
    if (measured && planId) fit("plan");
  }, [measured, planId]);
}
