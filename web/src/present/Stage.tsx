import { ReactFlow, ReactFlowProvider, useReactFlow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { EdgeLayer } from "../canvas/elements/EdgeLayer";
import { NameLayer } from "../canvas/elements/NameLayer";
import { NODE_TYPES, useDistant } from "../canvas/elements/nodeTypes";
import { StepLayer } from "../canvas/elements/StepLayer";
import { extent } from "../canvas/geometry/rect";
import { Scene, type SceneEdge, type SceneNode } from "../canvas/state/scene";
import { glideMs, REDUCED_MOTION } from "../lib/motion";
import { useMedia } from "../lib/useMedia";
import { pick } from "../room/state/diagram";
import { camera } from "./state/camera";
import { slideDiagram, stepLight } from "./state/light";
import type { Shown } from "./state/PresentModel";

const UNDECORATED = { marks: new Map(), selection: new Set<string>(), rolledBack: new Set<string>() };
const GLIDE_MS = 550;

/** A slide's picture, drawn as the canvas draws it. It takes no input. */
export function Stage({ shown }: { shown: Shown }) {
  return (
    <ReactFlowProvider>
      <Drawing shown={shown} />
    </ReactFlowProvider>
  );
}

function Drawing({ shown }: { shown: Shown }) {
  const { slide, picture } = shown;
  const diagram = useMemo(() => slideDiagram(shown), [shown]);
  const [scene] = useState(() => new Scene());
  const light = useMemo(() => stepLight(shown), [shown]);
  const lit = light?.ids;
  const { nodes, edges } = useMemo(
    () => scene.build(diagram, { ...UNDECORATED, lit, picture }),
    [scene, diagram, lit, picture],
  );

  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const element = useRef<HTMLDivElement>(null);
  const framed = useRef<string>(undefined);
  useLayoutEffect(() => {
    const all = extent(diagram);
    if (!all || !element.current || !width || !height) return;
    // A caption that comes with this slide has resized the stage, and React Flow learns of it a frame later.
    const stage = element.current.getBoundingClientRect();
    // It glides within one picture, and cuts to another.
    const duration = framed.current === slide.chapter ? glideMs(GLIDE_MS) : 0;
    framed.current = slide.chapter;
    const viewport = camera(stage, all, lit && extent(pick(diagram, lit)));
    void flow.setViewport(viewport, { duration, interpolate: "linear" });
  }, [flow, diagram, lit, slide.chapter, width, height]);

  const distant = useDistant(nodes);
  const link = edges.find((edge) => edge.lit);
  return (
    <ReactFlow<SceneNode>
      ref={element}
      id="stage"
      inert
      className={`${distant ? "distant" : ""} ${lit ? "spotlit" : ""}`}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      nodesDraggable={false}
      nodesConnectable={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      minZoom={0.01}
      maxZoom={10}
    >
      <EdgeLayer edges={edges} />
      {light && <StepLayer edges={edges} steps={light.steps} unlabelled />}
      {link && <Traveller key={slide.id} link={link} />}
      <NameLayer nodes={nodes} />
    </ReactFlow>
  );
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
