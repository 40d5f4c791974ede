import { getViewportForBounds, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { bounds, distance, holds, type Rect, rectOf, routePoints } from "./geometry/rect";
import type { useScene } from "./useScene";

export const MIN_ZOOM = 0.04;
const MAX_FIT_ZOOM = 1.1;
/** Below this, labels cannot be read. */
const LEGIBLE_ZOOM = 0.45;
/** Clear of the toolbar above and the banner below. */
const PADDING = { top: "76px", bottom: "84px", x: "32px" } as const;

/**
 * Moves the view when the user would otherwise miss something: on opening, for a new plan, when an
 * empty canvas fills, on request, and when a fitted view is resized.
 * Other people's edits never move it.
 */
export function useAutoFit({ shown, marks, planId }: ReturnType<typeof useScene>): void {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const requests = useModel(useWorkspace().canvas, (state) => state.fitRequests);
  /** The view last chosen here: unset before the first look, and null while there was nothing to fit. */
  const fitted = useRef<Viewport | null>(undefined);
  const measured = width > 0 && height > 0;
  const items = [...shown.nodes, ...shown.groups];
  const empty = items.length === 0;

  const viewFor = (area: Rect) => getViewportForBounds(area, width, height, MIN_ZOOM, MAX_FIT_ZOOM, PADDING);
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

  const fit = useEffectEvent((what: "all" | "plan" | "unseen") => {
    const all = bounds([...items.map(rectOf), ...routePoints(shown.edges)]);
    const animate = fitted.current !== undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    fitted.current ??= null;
    if (!all || (what === "unseen" && inView(all))) return;
    const closeUp = what === "plan" && viewFor(all).zoom < LEGIBLE_ZOOM;
    const planned = closeUp ? bounds(items.filter(({ id }) => marks.has(id)).map(rectOf)) : undefined;
    fitted.current = viewFor(planned ?? all);
    void flow.setViewport(fitted.current, { duration: animate ? 300 : 0 });
  });

  const refitUnlessMoved = useEffectEvent(() => {
    const [now, chosen] = [flow.getViewport(), fitted.current];
    if (chosen && distance(now, chosen) < 1) fit(planId ? "plan" : "all");
  });

  useEffect(() => refitUnlessMoved(), [width, height]);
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
