import type { Node as FlowNode } from "@xyflow/react";
import { shallow } from "zustand/shallow";
import type { Edge, Group, Node } from "../../api/types";
import { count } from "../../lib/format";
import { type Annotation, FATES } from "../../review/state/annotations";
import { type Diagram, lineage } from "../../room/state/diagram";
import type { Picture } from "../../views/state/picture";
import { outlineOf } from "../geometry/outline";
import { rectOf } from "../geometry/rect";
import { drawEdge } from "../geometry/route";
import type { Mark } from "./overlay";

export type ShapeNode = FlowNode<
  { node: Node; caption?: string; annotation?: Annotation; renaming: boolean },
  "shape"
>;
export type FrameNode = FlowNode<{ group: Group; annotation?: Annotation; renaming: boolean }, "frame">;
export type CollapsedNode = FlowNode<
  { node: Node; members?: string[]; annotation?: Annotation; renaming: boolean },
  "collapsed"
>;
export type SceneNode = ShapeNode | FrameNode | CollapsedNode;
export type SceneEdge = ReturnType<typeof sceneEdge> & { batch: number };

/** What decides how an element is shown, besides the element itself. */
export interface Decorations {
  marks: ReadonlyMap<string, Mark>;
  selection: ReadonlySet<string>;
  rolledBack: ReadonlySet<string>;
  renaming?: string;
  /** What a flow, a decision or a finding highlights. The style sheet dims the rest, so that need not be redrawn. */
  lit?: ReadonlySet<string>;
  annotations?: ReadonlyMap<string, Annotation>;
  /** The view that the diagram is, if it is one. */
  picture?: Picture;
  /** Lets what is selected be dragged, on a canvas whose nodes otherwise cannot be. */
  dragSelected?: boolean;
}

/** Edges are drawn in batches, so that a drag makes React and the browser go through only a few of them. */
const BATCH = 32;

/** Frames lie under the edges, outer ones lowest. */
const FRAME_Z = -100;
/** A ghost is only a picture. */
const UNTOUCHABLE = {
  selectable: false,
  draggable: false,
  connectable: false,
  focusable: false,
  ariaRole: "img",
} as const;

/**
 * Turns a diagram into the elements to draw. An element whose inputs are unchanged is the
 * same object as last time, so a drag in a large room redraws only what moves.
 */
export class Scene {
  private readonly built = new WeakMap<object, Built>();
  private readonly batches = new Map<string, number>();

  build(diagram: Diagram, decorations: Decorations): { nodes: SceneNode[]; edges: SceneEdge[] } {
    const frames = diagram.groups.map((group) => {
      const depth = lineage(diagram.groups, group.id).length;
      return this.reuse(group, decorations, [depth], (status) => frameNode(group, depth, status));
    });
    const shapes = diagram.nodes.map((node) =>
      this.reuse(node, decorations, [], (status) =>
        (status.standsFor === undefined ? shapeNode : collapsedNode)(node, status),
      ),
    );

    const ends = new Map([...diagram.nodes, ...diagram.groups].map((end) => [end.id, end]));
    const edges = diagram.edges.flatMap((edge) => {
      const [from, to] = [ends.get(edge.source), ends.get(edge.target)];
      return from && to
        ? this.reuse(edge, decorations, [from, to], (status) => ({
            ...sceneEdge(edge, from, to, status),
            batch: this.batchOf(edge),
          }))
        : [];
    });
    return { nodes: [...frames, ...shapes], edges };
  }

  /** An edge stays in its first batch, since moving to another would take the keyboard's focus from it. */
  private batchOf({ id }: Edge): number {
    const batch = this.batches.get(id) ?? Math.floor(this.batches.size / BATCH);
    this.batches.set(id, batch);
    return batch;
  }

  private reuse<Element>(
    item: { id: string },
    decorations: Decorations,
    others: unknown[],
    make: (status: Status) => Element,
  ): Element {
    const last = this.built.get(item);
    const isInPlace = last?.others.every((other, index) => other === others[index]);
    if (isInPlace && last?.decorations === decorations) return last.element as Element;
    const status = statusOf(item.id, decorations);
    const element =
      isInPlace && last && shallow(last.status, status) ? (last.element as Element) : make(status);
    this.built.set(item, { decorations, status, others, element });
    return element;
  }
}

/** An element, and what it was made from. */
interface Built {
  decorations: Decorations;
  status: Status;
  others: unknown[];
  element: unknown;
}

type Status = ReturnType<typeof statusOf>;

function statusOf(
  id: string,
  { marks, selection, rolledBack, renaming, lit, annotations, picture, dragSelected }: Decorations,
) {
  const mark = marks.get(id);
  const className = rolledBack.has(id) ? "rolled-back" : mark?.effect;
  return {
    className,
    caption: mark?.caption,
    selected: selection.has(id),
    draggable: dragSelected === true && selection.has(id),
    renaming: renaming === id,
    lit: lit?.has(id) ?? false,
    annotation: annotations?.get(id),
    neighbour: picture?.neighbours.has(id) ?? false,
    /** How many components or links a bundle holds. */
    standsFor: picture?.bundles.get(id)?.length,
    members: picture?.bundles.get(id),
  };
}

export function classes({ className, lit, annotation, neighbour, standsFor }: Status): string {
  const inView = [neighbour && "neighbour", standsFor && "bundle"];
  return [className, annotation?.fate, annotation?.findings?.worst, lit && "lit", ...inView]
    .filter(Boolean)
    .join(" ");
}

function spoken(name: string, { className, caption, annotation, neighbour }: Status): string {
  const remarks = [
    caption ?? (className === "added" && "planned"),
    neighbour && "neighbour",
    annotation?.fate && FATES[annotation.fate],
    annotation?.findings?.text,
    annotation?.load,
  ];
  const remark = remarks.filter(Boolean).join("; ");
  return remark ? `${name} (${remark})` : name;
}

function common(id: string, name: string, status: Status) {
  const { className, selected, draggable } = status;
  return {
    id,
    className: classes(status),
    selected,
    ariaLabel: spoken(name, status),
    ...(draggable && { draggable }),
    ...(className === "added" && UNTOUCHABLE),
  };
}

/** Without `measured`, React Flow would measure a node again each time it changes. */
function placement(item: Node | Group) {
  const { x, y, width, height } = rectOf(item);
  return { position: { x, y }, width, height, measured: { width, height } };
}

function shapeNode(node: Node, status: Status): ShapeNode {
  return {
    ...common(node.id, node.label, status),
    ...placement(node),
    // The plan decides where a node that it changes will be.
    ...(status.className === "changed" && { draggable: false }),
    type: "shape",
    data: { node, caption: status.caption, annotation: status.annotation, renaming: status.renaming },
  };
}

function collapsedNode(node: Node, status: Status): CollapsedNode {
  const { members, annotation, renaming } = status;
  return {
    ...common(node.id, `Collapsed group ${node.label}, ${node.kicker}`, status),
    ...placement(node),
    type: "collapsed",
    data: { node, members, annotation, renaming },
  };
}

function frameNode(group: Group, depth: number, status: Status): FrameNode {
  return {
    ...common(group.id, `Group ${group.label}`, status),
    ...placement(group),
    type: "frame",
    zIndex: FRAME_Z + depth,
    // Only the title takes the pointer, so that dragging inside a frame still pans.
    style: { pointerEvents: "none" },
    data: { group, annotation: status.annotation, renaming: status.renaming },
  };
}

function sceneEdge(edge: Edge, from: Node | Group, to: Node | Group, status: Status) {
  const what = status.standsFor ? count(status.standsFor, "connection") : edge.label;
  const name = `${from.label} to ${to.label}${what && `: ${what}`}`;
  return {
    ...status,
    ...drawEdge(edge, outlineOf(from), outlineOf(to)),
    edge,
    ariaLabel: spoken(name, status),
  };
}
