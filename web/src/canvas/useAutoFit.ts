import { getViewportForBounds, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useModel } from "../lib/model";
import { glideMs } from "../lib/motion";
import { useWorkspace } from "../room/context";
import { pick } from "../room/state/diagram";
import { idsOf } from "../views/state/picture";
import { distance, extent, holds, overlap, type Rect, rectOf } from "./geometry/rect";
import { PANEL_WIDTH, SHEET_BELOW } from "./inspector/useFarSide";
import { openingArea, READING_ZOOM } from "./state/opening";
import type { useScene } from "./useScene";

export const MIN_ZOOM = 0.04;
const MAX_FIT_ZOOM = 1.1;
/** Below this, labels cannot be read. */
const LEGIBLE_ZOOM = 0.45;
/** A canvas that is lower than this is a phone's, held sideways. */
const PHONE_HEIGHT = 400;
/** Clear of the toolbar and a highlight's name above, and the controls below. */
const MARGIN = { top: 112, bottom: 84, x: 32 };
const PADDING = { top: `${MARGIN.top}px`, bottom: `${MARGIN.bottom}px`, x: `${MARGIN.x}px` } as const;
/** A found component is shown at this zoom at least. */
const FOUND_ZOOM = 0.9;
/** Clear of the card that says what a failure does. */
const OUTAGE_PADDING = { ...PADDING, top: "190px" } as const;
/** Clear of the preview's banner. */
const PLAN_PADDING = { ...PADDING, bottom: "120px" } as const;

/**
 * Moves the view when the user would otherwise miss something: on opening, for a new plan, when an
 * empty canvas fills, for a flow, decision or finding that is selected, for another view or a search, on request, and when a fitted view is resized.
 * Other people's edits move it only in a view, which they lay out afresh.
 */
export function useAutoFit({
  shown,
  marks,
  light,
  planId,
  picture,
  changing,
}: ReturnType<typeof useScene>): void {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const { canvas, doc, review, panes } = useWorkspace();
  const listing = useModel(panes, (state) => state.viewsOpen);
  const selecting = useModel(canvas, (state) => state.selection.size > 0);
  const request = useModel(canvas, (state) => state.fitRequest);
  const sought = useModel(canvas, (state) => state.sought);
  const part = useModel(doc, (state) => state.selected);
  const selected = useModel(review, (state) => part ?? state.chosen);
  const supposing = useModel(review, (state) => state.failed !== undefined);
  /** The view last chosen here: unset before the first look, and null while there was nothing to fit. */
  const fitted = useRef<Viewport | null>(undefined);
  /** When the view gets there. A pane may open, and so resize the canvas, while it is on its way. */
  const arrival = useRef(0);
  /** Whether the last fit left room for the details, which it takes back when they close. */
  const besideDetails = useRef(false);
  const measured = width > 0 && height > 0;
  const empty = shown.nodes.length + shown.groups.length === 0;
  const phone = width < SHEET_BELOW || height < PHONE_HEIGHT;
  /** Whether the last fit was asked to show everything, however small. */
  const wantsAll = useRef(false);

  const detailsOpen = () => [...idsOf(shown)].some((id) => canvas.state.selection.has(id));
  const viewFor = (area: Rect) => {
    const usual = supposing ? OUTAGE_PADDING : planId ? PLAN_PADDING : PADDING;
    const padding = listing || detailsOpen() ? clearOfPanel(width, height) : usual;
    return getViewportForBounds(area, width, height, MIN_ZOOM, MAX_FIT_ZOOM, padding);
  };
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

  const partOf = (area: Rect) => {
    const nodes = shown.nodes.filter((node) => overlap(rectOf(node), area, 0));
    const space = {
      width: width - 2 * MARGIN.x,
      height: Math.max(height - MARGIN.top - MARGIN.bottom, height / 2),
    };
    return openingArea(area, { ...shown, nodes }, space, phone ? "phone" : "wide");
  };
  const centredOn = (area: Rect) =>
    getViewportForBounds(area, width, height, READING_ZOOM, READING_ZOOM, PADDING);

  const fit = useEffectEvent((what: "all" | "readable" | "view" | "plan" | "unseen" | "lit") => {
    const all = extent(shown);
    // Another view is another picture, so there is nothing to glide over.
    const duration = fitted.current !== undefined && what !== "view" ? glideMs() : 0;
    fitted.current ??= null;
    if (!all) canvas.setPartial(false);
    if (!all || (what === "unseen" && inView(all))) return;
    const closeUp = what === "plan" && viewFor(all).zoom < LEGIBLE_ZOOM;
    const planned = closeUp ? { ...pick(shown, new Set(marks.keys())), edges: [] } : undefined;
    const lit = what === "lit" && light ? pick(shown, light.ids) : undefined;
    const highlighted = lit && extent(lit);
    if (
      highlighted &&
      inView(highlighted) &&
      flow.getZoom() >= Math.min(READING_ZOOM, viewFor(highlighted).zoom)
    )
      return;
    if (!highlighted) wantsAll.current = what === "all" || what === "view";
    const whole = highlighted ?? (planned && extent(planned)) ?? all;
    const opening = highlighted || picture || wantsAll.current ? undefined : partOf(whole);
    canvas.setPartial(opening !== undefined);
    fitted.current = opening ? centredOn(opening) : viewFor(whole);
    besideDetails.current = detailsOpen();
    arrival.current = performance.now() + duration;
    void flow.setViewport(fitted.current, { duration });
  });

  const reveal = useEffectEvent((id: string) => {
    const area = extent(pick(shown, new Set([id])));
    canvas.revealed();
    if (!area) return;
    const closest = Math.max(FOUND_ZOOM, flow.getZoom());
    // It is left to the user from here on: a pane that opens does not fit the whole room again.
    fitted.current = null;
    canvas.setPartial(false);
    const viewport = getViewportForBounds(
      area,
      width,
      height,
      MIN_ZOOM,
      closest,
      clearOfPanel(width, height),
    );
    void flow.setViewport(viewport, { duration: glideMs() });
  });

  const refitUnlessMoved = useEffectEvent(() => {
    const [now, chosen] = [flow.getViewport(), fitted.current];
    if (!chosen || (distance(now, chosen) >= 1 && performance.now() > arrival.current)) return;
    if (selected && light) fit("lit");
    else if (wantsAll.current) fit("all");
    else fit(planId ? "plan" : "readable");
  });

  const followSelected = useEffectEvent(() => {
    if (selected && light) fit("lit");
    else refitUnlessMoved();
  });

  useEffect(() => refitUnlessMoved(), [width, height, listing, supposing]);
  useEffect(() => {
    if (!selecting && besideDetails.current) refitUnlessMoved();
  }, [selecting]);
  useEffect(() => followSelected(), [selected]);
  useEffect(() => {
    if (measured && !empty && fitted.current !== undefined) fit("unseen");
  }, [measured, empty]);
  useEffect(() => {
    if (measured) fit(request.to);
  }, [measured, request]);
  useEffect(() => {
    if (measured && planId) fit("plan");
  }, [measured, planId]);
  useLayoutEffect(() => {
    if (fitted.current !== undefined) fit("view");
  }, [picture?.key]);
  useEffect(() => {
    if (picture) refitUnlessMoved();
  }, [picture]);
  useEffect(() => {
    if (measured && sought && !changing) reveal(sought);
  }, [measured, sought, changing]);
}

/** The padding that leaves room for the details, or the list of views. */
function clearOfPanel(width: number, height: number) {
  if (width < SHEET_BELOW) return { top: "70px", bottom: `${height * 0.6}px`, x: "16px" } as const;
  return {
    top: PADDING.top,
    bottom: PADDING.bottom,
    left: PADDING.x,
    right: `${PANEL_WIDTH + 16}px`,
  } as const;
}
