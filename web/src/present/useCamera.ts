import { type OnMove, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { extent } from "../canvas/geometry/rect";
import { glideMs } from "../lib/motion";
import { pick } from "../room/state/diagram";
import { camera, isZoomed } from "./state/camera";
import { slideDiagram, stepLight } from "./state/light";
import type { Shown } from "./state/PresentModel";

export type Camera = ReturnType<typeof useCamera>;

export const MAX_ZOOM = 6;
const GLIDE_MS = 550;
const RETURN_MS = 200;
const ZOOM_STEP = 1.6;

interface Framing {
  slide: Shown["slide"];
  viewport: Viewport;
  /** The zoom that shows the whole picture. */
  wholeZoom: number;
}

/** Frames each slide on the stage. Once the user zooms it, it is theirs to pan until the next slide. */
export function useCamera(shown: Shown | undefined, stage: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const framing = useRef<Framing>(undefined);
  const framingAtStart = useRef<Framing>(undefined);
  const [zoomedSlide, setZoomedSlide] = useState<string>();
  if (zoomedSlide !== undefined && zoomedSlide !== shown?.slide.id) setZoomedSlide(undefined);
  const zoomed = zoomedSlide !== undefined;

  const frame = useEffectEvent(() => {
    if (!shown || !stage.current || !width || !height) return;
    const [{ slide }, diagram, lit] = [shown, slideDiagram(shown), stepLight(shown)?.ids];
    const all = extent(diagram);
    if (!all) return;
    // A caption that comes with this slide has resized the stage, and React Flow learns of it a frame later.
    const size = stage.current.getBoundingClientRect();
    // It glides within one picture, and cuts to another.
    const duration = framing.current?.slide.chapter === slide.chapter ? glideMs(GLIDE_MS) : 0;
    const viewport = camera(size, all, lit && extent(pick(diagram, lit)));
    framing.current = { slide, viewport, wholeZoom: camera(size, all).zoom };
    if (!zoomed) void flow.setViewport(viewport, { duration, interpolate: "linear" });
  });
  useLayoutEffect(() => frame(), [shown, width, height]);

  const reset = () => {
    setZoomedSlide(undefined);
    if (framing.current) void flow.setViewport(framing.current.viewport, { duration: glideMs(RETURN_MS) });
  };
  /** Keeps the user's zoom, or else goes back to the slide's own. Returns whether it is kept. */
  const settle = (zoom: number) => {
    const now = framing.current;
    const kept = now !== undefined && isZoomed(zoom, now.viewport.zoom, now.wholeZoom);
    if (kept) setZoomedSlide(now.slide.id);
    else reset();
    return kept;
  };
  const zoomBy = (factor: number) => {
    const zoom = Math.max(framing.current?.wholeZoom ?? 0, Math.min(flow.getZoom() * factor, MAX_ZOOM));
    if (settle(zoom)) void flow.zoomTo(zoom, { duration: glideMs(RETURN_MS) });
  };
  const onMoveStart: OnMove = (gesture) => {
    if (gesture) framingAtStart.current = framing.current;
  };
  const onMoveEnd: OnMove = (gesture, { zoom }) => {
    // A tap or a swipe may have turned the slide, which then has its own framing.
    if (gesture && framingAtStart.current?.slide.id === framing.current?.slide.id) settle(zoom);
  };
  return {
    zoomed,
    reset,
    zoomIn: () => zoomBy(ZOOM_STEP),
    zoomOut: () => zoomBy(1 / ZOOM_STEP),
    gestures: { onMoveStart, onMoveEnd },
  };
}
