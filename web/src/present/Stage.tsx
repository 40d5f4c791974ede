import { ReactFlow, ViewportPortal } from "@xyflow/react";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo, useState } from "react";
import { EdgeLayer } from "../canvas/elements/EdgeLayer";
import { NameLayer } from "../canvas/elements/NameLayer";
import { NODE_TYPES, useDistant } from "../canvas/elements/nodeTypes";
import { StepLayer } from "../canvas/elements/StepLayer";
import { Scene, type SceneEdge, type SceneNode } from "../canvas/state/scene";
import { REDUCED_MOTION } from "../lib/motion";
import { useMedia } from "../lib/useMedia";
import { IconButton } from "../ui/IconButton";
import { slideDiagram, stepLight } from "./state/light";
import type { Shown } from "./state/PresentModel";
import { type Camera, MAX_ZOOM } from "./useCamera";

const UNDECORATED = { marks: new Map(), selection: new Set<string>(), rolledBack: new Set<string>() };

/** A slide's picture, drawn as the canvas draws it. It can be zoomed and panned, and takes no other input. */
export function Stage({ shown, camera }: { shown: Shown; camera: Camera }) {
  const { slide, picture } = shown;
  const diagram = useMemo(() => slideDiagram(shown), [shown]);
  const [scene] = useState(() => new Scene());
  const light = useMemo(() => stepLight(shown), [shown]);
  const lit = light?.ids;
  const { nodes, edges } = useMemo(
    () => scene.build(diagram, { ...UNDECORATED, lit, picture }),
    [scene, diagram, lit, picture],
  );
  const distant = useDistant(nodes);
  const link = edges.find((edge) => edge.lit);
  return (
    <>
      <ReactFlow<SceneNode>
        {...camera.gestures}
        ref={makeDrawingInert}
        id="stage"
        className={`${distant ? "distant" : ""} ${lit ? "spotlit" : ""}`}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        nodesDraggable={false}
        nodesConnectable={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        minZoom={0.01}
        maxZoom={MAX_ZOOM}
      >
        <EdgeLayer edges={edges} />
        {light && <StepLayer edges={edges} steps={light.steps} unlabelled />}
        {link && <Traveller key={slide.id} link={link} />}
        <NameLayer nodes={nodes} />
      </ReactFlow>
      {/* A click leaves the focus where it is, so that the space bar still goes on. */}
      <div
        className="slide-zoom row"
        data-zoomed={camera.zoomed}
        onMouseDown={(event) => event.preventDefault()}
      >
        {camera.zoomed && (
          <IconButton icon={Maximize} label="Fit the slide" shortcut="F" onClick={camera.reset} />
        )}
        <IconButton icon={ZoomOut} label="Zoom out" shortcut="-" onClick={camera.zoomOut} />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={camera.zoomIn} />
      </div>
    </>
  );
}

/** The pane behind the drawing still takes gestures. */
function makeDrawingInert(flow: HTMLElement | null): void {
  flow?.querySelector(".react-flow__viewport")?.setAttribute("inert", "");
}

/** A dot that runs along the step's link. */
function Traveller({ link }: { link: SceneEdge }) {
  if (useMedia(REDUCED_MOTION)) return null;
  return (
    <ViewportPortal>
      <div className="traveller" style={{ offsetPath: `path("${link.line}")` }} />
    </ViewportPortal>
  );
}
